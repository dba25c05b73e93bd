package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/rules/internal/keys"
)

// A keyCase is a configuration, as conftest.Files takes it, and every finding of the key rules on it:
// "severity rule", then " -> " and what its fix writes, if it has one.
type keyCase struct {
	name, hadoop string
	items, want  []string
}

func keyFindings(t testing.TB, in capacity.Input) []lint.Finding {
	t.Helper()
	m, err := capacity.Resolve(in)
	if err != nil {
		t.Fatal(err)
	}
	own := keys.KeyRules()
	return slices.DeleteFunc(lint.Run(m, linked(own)), func(f lint.Finding) bool {
		return !slices.ContainsFunc(own, func(r lint.Rule) bool { return r.ID == f.Rule })
	})
}

// linked returns the rules of a list as All has them.
func linked(list []lint.Rule) []lint.Rule {
	return slices.DeleteFunc(All(), func(r lint.Rule) bool {
		return !slices.ContainsFunc(list, func(listed lint.Rule) bool { return listed.ID == r.ID })
	})
}

func runKeyCases(t *testing.T, cases []keyCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			var got []string
			for _, f := range keyFindings(t, capacity.Input{Release: c.hadoop, Files: conftest.Files(c.items...)}) {
				// Most cases have a mapred-site.xml, and are not about the framework's name.
				if f.Rule == "jobs-run-locally" && !strings.Contains(strings.Join(c.want, " "), f.Rule) {
					continue
				}
				line := f.Severity.String() + " " + f.Rule
				for _, change := range f.Changes {
					line += " -> " + change.Key + change.Value
					if change.Remove {
						line += "removed"
					} else if change.Key+change.Value == "" {
						line += change.File
					}
				}
				got = append(got, strings.ReplaceAll(line, capacity.SchedulerPrefix, ""))
			}
			if !slices.Equal(got, c.want) {
				t.Errorf("got  %q\nwant %q", got, c.want)
			}
		})
	}
}

func lines(items ...string) []string { return items }

func withTree(items ...string) []string {
	return append(lines("root.queues=default,eng", "root.default.capacity=50", "root.eng.capacity=50",
		"root.eng.queues=batch", "root.eng.batch.capacity=100"), items...)
}

func TestKeyNames(t *testing.T) {
	runKeyCases(t, []keyCase{
		{"typo in the prefix", "3.3", lines("yarn-site.xml", "yran.nodemanager.resource.memory-mb=4096"),
			lines("warning key-misspelt -> yarn.nodemanager.resource.memory-mb")},
		{"punctuation and case", "3.3", lines("yarn.NodeManager.resource.memory.mb=4096"),
			lines("warning key-misspelt -> yarn.nodemanager.resource.memory-mb")},
		{"typo in mapreduce", "3.3", lines("mapredcue.job.reduces=2"), lines("warning key-misspelt -> mapreduce.job.reduces")},
		{"old prefix on a new key", "3.3", lines("mapred.job.reduces=2"), lines("warning key-misspelt -> mapreduce.job.reduces")},
		{"typo of an old name", "3.3", lines("mapred.reduce.task=2"), lines("warning key-misspelt -> mapreduce.job.reduces")},
		{"typo before an ID", "3.3", lines("yarn.resourcemanager.hostnme.rm1=a"),
			lines("warning key-misspelt -> yarn.resourcemanager.hostname.rm1")},
		{"right key set too", "3.3", lines("mapreduce.job.reduce=2", "mapreduce.job.reduces=2"), lines("info key-misspelt -> removed")},
		{"a typo is not also a missing key", "2.7",
			lines("mapreduce.framework.name=yarn", "yarn.nodemanager.aux-service=mapreduce_shuffle"),
			lines("warning key-misspelt -> yarn.nodemanager.aux-services")},
		{"other projects", "3.3",
			lines("yarn-site.xml", "spark.shuffle.service.port=7337", "ranger.plugin.yarn.service.name=a",
				"hive.exec.parallel=true", "yarn.nodemanager.resource.io-spindles=4"), nil},
		{"a variable", "3.3", lines("yarn.nodemanager.local-dir=/a", "yarn.nodemanager.local-dirs=${yarn.nodemanager.local-dir}/b"), nil},
		{"slots by their later name", "2.7", lines("mapreduce.tasktracker.map.tasks.maximum=8"), lines("warning key-of-mrv1 -> removed")},
		{"harmless MRv1 key", "3.3", lines("mapred.job.tracker=jt:8021"), lines("info key-of-mrv1 -> removed")},
		{"YARN's name on MRv1", "1.2", lines("mapreduce.job.reduces=4"), lines("warning key-too-new -> mapred.reduce.tasks")},
		{"later default on an older release", "2.7",
			withTree("yarn.scheduler.capacity.rack-locality-additional-delay=-1", "root.eng.acl_application_max_priority=*"),
			lines("info key-too-new", "info key-too-new")},
		{"a vendor may have ported it", "2.6.0-cdh5.16.2", lines("yarn.nodemanager.recovery.supervised=true"), lines("info key-too-new")},
		{"key of 0.23", "3.3", withTree("yarn.scheduler.capacity.maximum-allocation-mb=4096"),
			lines("warning key-removed -> yarn.scheduler.maximum-allocation-mb")},
	})
}

func TestQueueKeys(t *testing.T) {
	runKeyCases(t, []keyCase{
		{"suffix", "3.3", withTree("root.eng.maximum-capcity=60"), lines("warning key-misspelt -> root.eng.maximum-capacity")},
		{"dot for hyphen", "3.3", withTree("root.eng.maximum.capacity=60"), lines("warning key-misspelt -> root.eng.maximum-capacity")},
		{"before a label", "3.3", withTree("root.eng.accessible-node-lables.gpu.capacity=60"),
			lines("warning key-misspelt -> root.eng.accessible-node-labels.gpu.capacity")},
		{"global key on a queue", "3.3", withTree("root.eng.node-locality-delay=3"), lines("warning key-misspelt -> node-locality-delay")},
		{"one-letter queue is no typo", "3.3", withTree("root.b.capacity=0", "root.b.state=STOPPED", "root.b.c.capacity=100"),
			lines("warning queue-unlisted")},
		{"paths in the list", "3.3", lines("root.queues=root.a", "root.a.capacity=100"), nil},
		{"numbered siblings", "3.3", lines("root.queues=team1", "root.team1.capacity=100", "root.team2.state=RUNNING"),
			lines("warning queue-unlisted")},
		{"parent left out", "3.3", withTree("root.batch.user-limit-factor=3"),
			lines("warning queue-path-wrong -> root.eng.batch.user-limit-factor")},
		{"case of the name", "3.3", withTree("root.Eng.maximum-capacity=70"),
			lines("warning queue-path-wrong -> root.eng.maximum-capacity")},
		{"root left out, nothing lost", "3.4", withTree("yarn.scheduler.capacity.default.minimum-user-limit-percent=100"),
			lines("info queue-path-wrong -> root.default.minimum-user-limit-percent")},
		{"created on demand", "3.4",
			lines("root.queues=a", "root.a.capacity=1w", "root.a.auto-queue-creation-v2.enabled=true", "root.a.bob.capacity=2w",
				"root.a.*.auto-queue-creation-v2.template.capacity=2w"), nil},
		{"template without its switch", "3.4", withTree("root.eng.auto-queue-creation-v2.template.capacity=2w"),
			lines("warning switch-off")},
		{"boolean", "3.3", withTree("root.eng.disable_preemption=yes"), lines("warning invalid-boolean -> true")},
		{"MRv1", "1.2", lines("mapred.jobtracker.taskScheduler=org.apache.hadoop.mapred.CapacityTaskScheduler",
			"mapred.job.tracker=jt:8021",
			"mapred.capacity-scheduler.queue.default.capacity=100", "mapred.capacity-scheduler.queue.etl.capacity=10"),
			lines("warning queue-unlisted")},
		{"under the fair scheduler", "3.3",
			withTree("root.x.capcity=1",
				"yarn.resourcemanager.scheduler.class=org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler"),
			lines("info scheduler-not-in-use")},
	})
}

func TestKeyPlaces(t *testing.T) {
	runKeyCases(t, []keyCase{
		{"default loaded later", "3.3", lines("yarn-site.xml", "mapreduce.shuffle.port=7000"),
			lines("warning key-in-wrong-file -> mapred-site.xml")},
		{"worker's key in core-site", "3.3", lines("core-site.xml", "yarn.nodemanager.vmem-pmem-ratio=4"),
			lines("warning key-in-wrong-file -> yarn-site.xml")},
		{"minimum is read from the scheduler's file in 2.7", "2.7",
			withTree("capacity-scheduler.xml", "yarn.scheduler.minimum-allocation-mb=256"), nil},
		{"queues under the shipped file", "3.3", lines("yarn-site.xml", "root.queues=a"),
			lines("warning key-in-wrong-file -> capacity-scheduler.xml")},
		{"two files", "3.3", withTree("yarn-site.xml", "root.eng.capacity=40"), lines("warning key-repeated -> removed")},
		{"the same number twice", "3.3", withTree("root.eng.capacity=50.0"), nil},
		{"Tez overrides the site files", "3.3", lines("mapreduce.job.reduces=2", "tez-site.xml", "mapreduce.job.reduces=3"), nil},
	})
}

func TestOverridesAreChecked(t *testing.T) {
	found := keyFindings(t, capacity.Input{Release: "3.3", Files: conftest.Files(), Overrides: map[string]string{
		"yarn.nodemanager.resource.memory.mb": "4096", "yarn.acl.enable": "yes",
	}})
	if len(found) != 2 {
		t.Errorf("got %+v", found)
	}
}

func TestWorkersOwnFilesAreChecked(t *testing.T) {
	worker := conftest.Files("yarn.nodemanager.resource.memory.mb=4096", "yarn.nodemanager.delete.debug-delay-sec=10m",
		"yarn.nodemanager.pmem-check-enabled=no")
	var got []string
	for _, f := range keyFindings(t,
		capacity.Input{Release: "3.3", Files: conftest.Files(), Nodes: []capacity.Nodes{{Count: 1}, {Count: 2, Files: worker}}}) {
		got = append(got, f.Severity.String()+" "+f.Rule)
	}
	want := lines("warning key-misspelt", "error invalid-number", "warning invalid-boolean")
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSecretsAreNotQuoted(t *testing.T) {
	found := keyFindings(t, capacity.Input{Release: "3.3", Files: conftest.Files(
		"yarn.federation.state-store.sql.password=hunter1", "yarn.federation.state-store.sql.password=hunter2",
		"mapreduce.map.java.opts=-Ddb.password=hunter3", "mapreduce.map.java.opts=-Ddb.password=hunter4",
	)})
	repeats := 0
	for _, f := range found {
		if strings.Contains(f.Message+f.Remedy, "hunter") {
			t.Errorf("%s quotes a secret: %s", f.Rule, f.Message)
		}
		if f.Rule == "key-repeated" {
			repeats++
		}
	}
	if repeats != 2 {
		t.Errorf("got %d repeats, want 2", repeats)
	}
}

// Every default that Hadoop has, in its files or its code, is a value that the rules must accept.
func TestEveryDefaultIsQuiet(t *testing.T) {
	for _, r := range release.All() {
		var items []string
		for name := range r.Keys() {
			k, _ := r.Key(name)
			if k.Default != "" && !strings.Contains(name, "*") &&
				capacity.UsualFile(name) != capacity.CapacityScheduler && !keys.IsMRv1Key(r, name) {
				items = append(items, name+"="+k.Default)
			}
		}
		m, err := capacity.Resolve(capacity.Input{Release: r.String(), Files: conftest.Files(items...)})
		if err != nil || len(items) < 50 {
			t.Fatalf("%v: %d defaults, %v", r, len(items), err)
		}
		for _, f := range lint.Run(m, linked(keys.KeyRules())) {
			if f.Severity > lint.Info {
				t.Errorf("%v: %s: %s", r, f.Rule, f.Message)
			}
		}
		// The rules pass over a copied default, so its type is checked here.
		for d := range r.Defaults("") {
			if fault, found := m.ValueFault(m.Conf(capacity.JobClient).Get(d.Key)); found {
				t.Errorf("%v: %s", r, fault.Message)
			}
		}
	}
}

func BenchmarkUnknownKeys(b *testing.B) {
	for _, n := range []int{5_000, 50_000} {
		items := withTree()
		for i := range n / 2 {
			items = append(items, fmt.Sprintf("yarn.nodemanager.resource.memory-%d=1", i), fmt.Sprintf("root.eng.q%d.capacity%d=1", i, i%2))
		}
		m, err := capacity.Resolve(capacity.Input{Release: "3.4", Files: conftest.Files(items...)})
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				lint.Run(m, linked(keys.KeyRules()))
			}
		})
	}
}
