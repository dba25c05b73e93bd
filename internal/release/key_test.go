package release

import (
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestKey(t *testing.T) {
	const queue = "yarn.scheduler.capacity.root.a.b."
	for _, c := range []struct {
		release  Release
		name     string
		want     Type
		reader   Reader
		fallback string
	}{
		{V3_3, "yarn.nodemanager.vmem-check-enabled", Bool, NodeManager, "true"},
		{V3_3, "yarn.resourcemanager.scheduler.address", Address, ResourceManager, "${yarn.resourcemanager.hostname}:8030"},
		{V3_3, "yarn.resourcemanager.scheduler.address.rm2", Address, ResourceManager, ""},
		{V3_3, "yarn.scheduler.capacity.node-locality-delay", Int, Scheduler, "40"},
		{V2_7, "yarn.scheduler.capacity.node-locality-delay", Int, Scheduler, "-1"},
		{V3_3, "mapreduce.shuffle.port", Int, NodeManager, "13562"},
		{V3_3, "mapreduce.jobhistory.max-age-ms", Long, HistoryServer, "604800000"},
		{V3_3, "mapred.reduce.tasks", Int, Client, "1"},
		{V3_3, "yarn.nodemanager.aux-services.spark_shuffle.class", Class, NodeManager, ""},
		{V3_3, "mapreduce.map.resource.yarn.io/gpu", Text, Client, ""},
		{V3_3, "yarn.am.liveness-monitor.expiry-interval-ms", Long, ResourceManager, "600000"},
		{V3_5, "yarn.http.policy", Word, NodeManager, "HTTP_ONLY"},
		{V3_3, queue + "minimum-user-limit-percent", Int, Scheduler, "100"},
		{V3_4_1, queue + "minimum-user-limit-percent", Float, Scheduler, ""},
		{V3_3, queue + "accessible-node-labels.gpu.maximum-am-resource-percent", Float, Scheduler, ""},
		{V3_3, queue + "user-settings.first.last.weight", Float, Scheduler, ""},
		{V3_3, queue + "leaf-queue-template.user-limit-factor", Float, Scheduler, "1.0"},
		{V3_4_1, queue + "*.auto-queue-creation-v2.leaf-template.disable_preemption", Bool, Scheduler, ""},
		{V1_2_1, "mapred.tasktracker.map.tasks.maximum", Int, NodeManager, "2"},
		{V1_2_1, "mapred.capacity-scheduler.queue.etl.user-limit-factor", Float, Scheduler, ""},
	} {
		k, ok := c.release.Key(c.name)
		if !ok || k.Type != c.want || !k.ReadBy(c.reader) || k.Default != c.fallback {
			t.Errorf("%v: Key(%s) = %+v, %v", c.release, c.name, k, ok)
		}
	}
}

func TestKeysThatAReleaseLacks(t *testing.T) {
	for name, r := range map[string]Release{
		"yarn.nodemanager.vmem-check":                                 V3_3,
		"yarn.scheduler.capacity.a.capacity":                          V3_3,
		"yarn.scheduler.capacity.root.a.max-parallel-apps":            V3_2,
		"yarn.scheduler.capacity.root.a.leaf-queue-template.capacity": V2_10,
		"yarn.nodemanager.aux-services..class":                        V3_3,
		"mapred.capacity-scheduler.queue.a.maximum-capacity":          V0_20_2,
		"yarn.resourcemanager.address":                                V1_2_1,
		"":                                                            V3_3,
		strings.Repeat("yarn.", 10000):                                V3_3,
	} {
		if k, ok := r.Key(name); ok {
			t.Errorf("%v: Key(%.80s) = %+v", r, name, k)
		}
	}
}

func TestFirstAndLastRelease(t *testing.T) {
	if got := ReleasesWith("yarn.scheduler.capacity.minimum-allocation-mb"); got != EarlyYARN {
		t.Errorf("releases with the early minimum: %b", got)
	}
	if got := QueueKeyReleases("auto-queue-creation-v2.template.capacity"); got != since(V3_4_1) {
		t.Errorf("releases with flexible templates: %b", got)
	}
}

func TestRange(t *testing.T) {
	for r, want := range map[Range]struct {
		in, out []float32
		words   string
	}{
		"[0,1]":   {[]float32{0, 1}, []float32{-0.1, 1.01}, "from 0 to 1"},
		"(0,1]":   {[]float32{0.01, 1}, []float32{0, 2}, "above 0 and at most 1"},
		"[1,)":    {[]float32{1, 1e9}, []float32{0}, "at least 1"},
		"(0.99,)": {[]float32{1}, []float32{0.99}, "above 0.99"},
	} {
		if slices.ContainsFunc(want.out, r.Contains) || slices.ContainsFunc(want.in, func(n float32) bool { return !r.Contains(n) }) ||
			r.String() != want.words {
			t.Errorf("%s (%s) does not hold just %v", string(r), r, want.in)
		}
	}
}

func TestFailures(t *testing.T) {
	faults := func(r Release, key string) (all []Fault) {
		for _, f := range r.Failures(key) {
			all = append(all, f.Fault)
		}
		slices.Sort(all)
		return all
	}
	if got := faults(V2_7, "yarn.resourcemanager.am.max-attempts"); !slices.Equal(got, []Fault{Malformed, Negative, Zero}) {
		t.Errorf("got %v", got)
	}
	got := V3_3.Failures("yarn.scheduler.fair.max.assign")
	if len(got) != 1 || got[0].Scheduler != "fair" || got[0].Daemon != ResourceManager {
		t.Errorf("got %+v", got)
	}
	if got := faults(V3_3, "mapreduce.job.reduces"); got != nil {
		t.Errorf("got %v", got)
	}
}

// The search needs sorted lines, and a misspelt release in the curated table would silently match nothing.
func TestTablesAreWellFormed(t *testing.T) {
	for _, text := range []string{
		defaultsText, deprecatedText, oldNamesText, generatedKeysText, curatedKeysText, startupText, classesText, signedText,
	} {
		if lines := strings.SplitAfter(text, "\n"); lines[len(lines)-1] != "" || !slices.IsSorted(lines[:len(lines)-1]) {
			t.Errorf("the table that starts %.40q is not sorted lines", text)
		}
		for row := range table(text).from("") {
			for name := range strings.FieldsFuncSeq(row.releases, func(r rune) bool { return r == ',' || r == '-' }) {
				if Named(name) == count {
					t.Errorf("%s: unknown release %q", row.key, name)
				}
			}
			if len(row.key) >= longestKey || !slices.Contains(slices.Collect(table(text).of(row.key)), row) {
				t.Errorf("%s cannot be found", row.key)
			}
		}
	}
}

func TestCuratedRowsApply(t *testing.T) {
	for row := range table(curatedKeysText).from("") {
		if !addsKey(row) && ReleasesWith(row.key)&row.span() == 0 {
			t.Errorf("%s corrects a key that no release has", row.key)
		}
		if limits := row.field(3); strings.ContainsAny(limits, "[(") {
			low, high := Range(limits).ends()
			if _, err := strconv.ParseFloat(low, 32); err != nil || high != "" && !Range(limits).Contains(mustFloat(t, high)) {
				t.Errorf("%s: bad range %s", row.key, limits)
			}
		}
	}
}

func mustFloat(t *testing.T, text string) float32 {
	t.Helper()
	f, err := strconv.ParseFloat(text, 32)
	if err != nil {
		t.Fatal(err)
	}
	return float32(f)
}

func BenchmarkKey(b *testing.B) {
	for b.Loop() {
		V3_4_1.Key("yarn.nodemanager.vmem-pmem-ratio")
	}
}
