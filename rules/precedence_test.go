package rules

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/lint"
)

func TestPrecedenceNamesRulesAndHasNoCircle(t *testing.T) {
	done := map[string]bool{}
	var visit func(r *lint.Rule, path []string)
	visit = func(r *lint.Rule, path []string) {
		switch {
		case r == nil:
			t.Fatalf("%s gives way to a rule that does not exist", path[len(path)-1])
		case slices.Contains(path, r.ID):
			t.Fatalf("a circle: %v, %s", path, r.ID)
		case done[r.ID]:
			return
		}
		for _, cause := range r.GivesWayTo {
			visit(cause, append(path, r.ID))
		}
		done[r.ID] = true
	}
	for _, r := range All() {
		visit(&r, nil)
	}
}

// clashing gives keys with values, good and bad, that several rules have something to say about.
func clashing() map[string][]string {
	return map[string][]string{
		"mapreduce.framework.name":                          {"yarn", "Yarn", "local", ""},
		"mapreduce.map.java.opts":                           {"-Xmx700m", "-Xmx800MB", "-Xmx4g", "-Xmx90m", "-Xmx${heap}m"},
		"mapred.child.java.opts":                            {"-Xmx1020m", "-Xmx3g", "Xmx1g"},
		"mapreduce.map.memory.mb":                           {"1024", "0", "-5", "1100", "99999", "2g", "6000"},
		"mapreduce.task.io.sort.mb":                         {"100", "900", "4000", "x"},
		"mapreduce.map.sort.spill.percent":                  {"0.8", "80", "${spill}"},
		"mapreduce.reduce.shuffle.merge.percent":            {"0.66", "0.1", "-1"},
		"mapreduce.job.queuename":                           {"a", "nosuch"},
		"yarn.nodemanager.aux-services":                     {"mapreduce_shuffle", "mapreduce.shuffle", "spark"},
		"yarn.nodemanager.aux-services.spark.class":         {"org.apache.hadoop.mapred.ShufleHandler"},
		"yarn.nodemanager.resource.memory-mb":               {"8192", "2048", "512", "8G"},
		"yarn.nodemanager.vmem-pmem-ratio":                  {"2.1", "0.5", "two"},
		"yarn.nodemanager.vmem-check-enabled":               {"true", "no"},
		"yarn.scheduler.maximum-allocation-mb":              {"8192", "1024", "100"},
		"root.a.capacity":                                   {"50", "0.001", "50%", "40"},
		"root.a.maximum-capacity":                           {"100", "150", "50", "5"},
		"root.a.user-limit-factor":                          {"1", "0", "-3", "x"},
		"root.a.maximum-allocation-mb":                      {"4096", "0"},
		"root.a.maximum-am-resource-percent":                {"0.1", "20", "-1"},
		"yarn.scheduler.capacity.queue-mappings":            {"u:x:a", "g:x:gone", "x"},
		"yarn.resourcemanager.scheduler.monitor.enable":     {"true", "ture"},
		"yarn.resourcemanager.connect.retry-interval.ms":    {"1000", "99999999", "-1"},
		"yarn.scheduler.capacity.maximum-applications":      {"1", "10000", "-1"},
		"yarn.app.mapreduce.am.resource.mb":                 {"1536", "9000"},
		"yarn.nodemanager.resource.detect-hardware-capable": {"true"},
	}
}

// randomMistakes sets some keys once or twice, and now and then in the wrong file.
func randomMistakes(random *rand.Rand) []string {
	items, strays := []string{"root.queues=a,b", "root.a.capacity=50", "root.b.capacity=50"}, []string{capacity.CoreSite}
	values := clashing()
	for _, key := range slices.Sorted(maps.Keys(values)) {
		for range max(random.IntN(8)-5, 0) {
			item := key + "=" + values[key][random.IntN(len(values[key]))]
			if random.IntN(8) == 0 {
				strays = append(strays, item)
			} else {
				items = append(items, item)
			}
		}
	}
	return append(items, strays...)
}

func modelOf(t *testing.T, hadoop string, items ...string) *capacity.Model {
	t.Helper()
	m, err := capacity.Resolve(capacity.Input{Release: hadoop, Files: conftest.Files(items...), Nodes: []capacity.Nodes{{Count: 2}}})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func described(findings ...[]lint.Finding) []string {
	var lines []string
	for _, f := range slices.Concat(findings...) {
		lines = append(lines, fmt.Sprint(f.Severity, " ", f.Rule, " ", f.Setting.Key, " ", f.Span.Start, " ", f.Message))
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestRulesDoNotDependOnEachOther(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for i := range 200 {
		items := randomMistakes(random)
		m := modelOf(t, []string{"2.7", "2.10", "3.3.6", "3.4.1"}[i%4], items...)
		all := All()
		found := lint.Run(m, all)
		random.Shuffle(len(all), func(a, b int) { all[a], all[b] = all[b], all[a] })
		cut := random.IntN(len(all))
		for name, got := range map[string][]string{
			"shuffled":               described(lint.Run(m, all)),
			"each half with one off": described(lint.Run(m, all[:cut]), lint.Run(m, all[cut:])),
		} {
			if want := described(found); !slices.Equal(got, want) {
				t.Fatalf("%s, on %q:\ngot  %q\nwant %q", name, items, got, want)
			}
		}

		// Where no rule gives way, each error that comes to light has another error on one of its keys.
		failed := map[string]bool{}
		for _, f := range found {
			failed[f.Setting.Key] = failed[f.Setting.Key] || f.Severity == lint.Error
		}
		for i := range all {
			all[i].GivesWayTo = nil
		}
		for _, f := range lint.Run(m, all) {
			explained := slices.ContainsFunc(append(f.Related, f.Setting), func(s capacity.Setting) bool { return failed[s.Key] })
			if f.Severity == lint.Error && !explained {
				t.Fatalf("on %q, no error stands for: %s", items, f.Message)
			}
		}
	}
}

func TestOneFindingForEachMistake(t *testing.T) {
	const opts = "mapreduce.map.java.opts="
	sound := []string{
		"mapreduce.framework.name=yarn", "yarn.nodemanager.aux-services=mapreduce_shuffle", "yarn.nodemanager.vmem-check-enabled=false",
	}
	for want, items := range map[string][]string{
		"invalid-jvm-option key-repeated":              {opts + "-Xmx700m", opts + "-Xmx800MB"},
		"heap-exceeds-container key-repeated":          {opts + "-Xmx700m", opts + "-Xmx4g"},
		"heap-exceeds-container sort-buffer-too-large": {opts + "-Xmx1100m", "mapreduce.task.io.sort.mb=1500"},
		"request-above-maximum":                        {"mapreduce.map.memory.mb=99999", opts + "-Xmx99990m"},
		"zero-memory-request":                          {"mapreduce.map.memory.mb=0", opts + "-Xmx2g"},
	} {
		var got []string
		for _, f := range lint.Run(modelOf(t, "2.10", slices.Concat(sound, items)...), All()) {
			if f.Severity >= lint.Warning {
				got = append(got, f.Rule)
			}
		}
		if slices.Sort(got); strings.Join(got, " ") != want {
			t.Errorf("%q gives %q, want %s", items, got, want)
		}
	}
}
