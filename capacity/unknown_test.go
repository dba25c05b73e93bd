package capacity_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/xmlconf"
)

// decisiveItems are settings, good and bad, on which verdicts and counts turn.
func decisiveItems() []string {
	const scheduler, calculator = capacity.SchedulerPrefix, "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
	return []string{
		"root.a.capacity=60", "root.a.maximum-capacity=50", "root.a.state=STOPPED", "root.state=STOPPED", "root.a.user-limit-factor=2",
		"root.a.minimum-user-limit-percent=25", "root.a.maximum-applications=0", "root.a.maximum-am-resource-percent=0.5",
		"root.a.maximum-allocation-mb=1024", "root.a.max-parallel-apps=1", "root.a.queues=c", "root.acl_submit_applications=x",
		"root.acl_administer_queue=x", "root.a.default-node-label-expression=gpu", "root.a.accessible-node-labels=gpu",
		scheduler + "maximum-applications=1", scheduler + "maximum-am-resource-percent=0.3",
		scheduler + "resource-calculator=" + calculator,
		scheduler + "queue-mappings=u:ann:b", scheduler + "queue-mappings-override.enable=true", scheduler + "user-limit-factor=3",
		"yarn.acl.enable=true", "yarn.admin.acl=x", "yarn.node-labels.enabled=true", "yarn.resourcemanager.ha.enabled=true",
		"yarn.scheduler.minimum-allocation-mb=1536", "yarn.scheduler.maximum-allocation-mb=1500",
		"yarn.scheduler.maximum-allocation-vcores=1", "yarn.nodemanager.resource.memory-mb=20000", "yarn.nodemanager.resource.cpu-vcores=2",
		"mapreduce.map.memory.mb=3000", "mapreduce.map.cpu.vcores=2", "mapreduce.map.java.opts=-Xmx3g",
		"yarn.app.mapreduce.am.resource.mb=4000", "mapreduce.job.queuename=b", "mapreduce.job.node-label-expression=gpu",
	}
}

// claims returns all that the model says, by name, and leaves out what it calls unknown.
func claims(t *testing.T, in capacity.Input, user string) map[string]string {
	t.Helper()
	m, err := capacity.Resolve(in)
	if err != nil {
		t.Fatal(err)
	}
	said := map[string]string{}
	say := func(name string, known bool, value any) {
		if known {
			said[name] = fmt.Sprint(value)
		}
	}
	say("starts", m.Starts != capacity.Unknown, m.Starts)
	for _, r := range m.Refusals {
		say(r.Code, true, "refused")
	}
	job, _ := m.ConfiguredJob(capacity.MapReduce)
	job.User = user
	f, err := m.Fit(job)
	if err != nil || m.Starts == capacity.No {
		return said
	}
	say("accepted", f.Accepted != capacity.Unknown, f.Accepted)
	say("AM starts", f.AMStarts != capacity.Unknown, f.AMStarts)
	for name, n := range map[string]*int{"containers": f.Containers, "one user": f.OneUser, "many users": f.ManyUsers} {
		if n != nil {
			said[name] = fmt.Sprint(*n)
		}
	}
	return said
}

// Whatever is said with one setting hidden, as an unknown value or in a file that may set more, holds with it in view.
func TestNothingIsClaimedOfWhatIsHidden(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	failed := map[string]bool{}
	for range 800 {
		items, more := []string{"root.queues=a,b", "root.a.capacity=50", "root.b.capacity=50", "mapreduce.job.queuename=a"}, decisiveItems()
		random.Shuffle(len(more), func(i, j int) { more[i], more[j] = more[j], more[i] })
		items = append(items, more[:1+random.IntN(12)]...)
		in := capacity.Input{
			Release: []string{"2.7", "2.10", "3.3.6", "3.4.1"}[random.IntN(4)],
			Files:   conftest.Files(items...), Nodes: []capacity.Nodes{{Count: 3}},
		}
		user := []string{"", "ann"}[random.IntN(2)]
		truth := claims(t, in, user)
		key, _, _ := strings.Cut(items[len(items)-1], "=")
		how := hide(in.Files, key, random.IntN(3))
		said := claims(t, in, user)
		for _, name := range slices.Sorted(maps.Keys(said)) {
			want, stated := truth[name]
			// Of a daemon that does not start, only refusals are compared.
			moot := !stated && said[name] != "refused" && truth["starts"] == fmt.Sprint(capacity.No)
			if said[name] != want && !moot && !failed[key+how] {
				failed[key+how] = true
				t.Errorf("%s %s: %s is %s, want %q; on %s with %q", key, how, name, said[name], want, in.Release, items[4:])
			}
		}
	}
}

func hide(files capacity.Files, key string, way int) (how string) {
	isHidden := func(p xmlconf.Property) bool {
		return strings.TrimPrefix(p.Name, capacity.SchedulerPrefix) == key || p.Name == key
	}
	for _, d := range files {
		for i := slices.IndexFunc(d.Properties, isHidden); i >= 0 && i < len(d.Properties); i++ {
			switch p := &d.Properties[i]; {
			case !isHidden(*p):
			case way == 0:
				p.Value, p.Needs, how = "{{ x }}", "x", "as a placeholder"
			case way == 1:
				d.Needs, how = "x", "in an open file"
			default:
				d.Patterns, how = []xmlconf.Pattern{{p.Name[:len(p.Name)-1], ""}}, "behind a templated name"
			}
		}
		if way > 0 {
			d.Properties = slices.DeleteFunc(d.Properties, isHidden)
		}
	}
	return how
}

func TestASkippedFileMaySetAnything(t *testing.T) {
	skipped := capacity.SkippedFile{File: "yarn-site.xml", Reason: "it is too large", StandsFor: capacity.YarnSite}
	m, err := capacity.Resolve(capacity.Input{Release: "3.3.6", Skipped: []capacity.SkippedFile{skipped}})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{"yarn-site.xml was not read (it is too large)"}
	if m.Starts != capacity.Unknown || m.Allocation.Maximum != nil || len(m.Queues) > 1 || !slices.Equal(m.Unread(), want) {
		t.Errorf("starts: %v, maximum: %v, %d queues, unread: %q", m.Starts, m.Allocation.Maximum, len(m.Queues), m.Unread())
	}
}
