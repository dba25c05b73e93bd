package capacity

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/fittest"
)

const usePreemption = "yarn.resourcemanager.scheduler.monitor.enable=true"

func busyJob(m *Model, queue, user string, containers int, mb int64) Job {
	job := jobOf(m, 1024, mb, 1)
	job.Queue, job.User, job.Task.Wanted = queue, user, &containers
	return job
}

func simulated(t testing.TB, m *Model, w Workload) *Outcome {
	t.Helper()
	o, err := m.Simulate(w)
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestFitIsTheOneJobCase(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(5, 6)), 0
	for i := range 300 {
		in, job := fittest.Random(random)
		job.Running = nil
		m, err := Resolve(in)
		if err != nil {
			t.Fatal(err)
		}
		o := simulated(t, m, Workload{Jobs: []Job{job}})
		if o.Unknown != "" {
			continue
		}
		f, err := m.master.Scheduler.Predict(job, fit.Counts{Containers: true})
		if got := o.Jobs[0]; err != nil || *got.Containers != *f.Containers || got.LimitedBy != f.LimitedBy {
			t.Fatalf("case %d on %s: simulate gives %d (%s), fit %s, %v", i, m.Release, *got.Containers, got.LimitedBy, fitOutcome(f), err)
		}
		compared++
	}
	if compared < 100 {
		t.Errorf("only %d cases were compared", compared)
	}
}

func TestSimulateSaysWhatStopsTheSecondJob(t *testing.T) {
	const free, policy = "root.a.user-limit-factor=10", "yarn.resourcemanager.monitor.capacity.preemption."
	for _, c := range []struct {
		name, queue   string
		settings      []string
		want, starved string
	}{
		{"a borrower", "b", []string{free}, "0 memory root.a", "preemption is off"},
		{"a protected borrower", "b", []string{free, usePreemption, "root.a.disable_preemption=true"}, "0 memory root.a", "disable_"},
		{"the dead zone", "b", []string{free, usePreemption}, "35 memory root.a", "max_ignored_over_capacity"},
		{"no dead zone", "b", []string{free, usePreemption, policy + "max_ignored_over_capacity=0"}, "39 memory ", ""},
		{"a long wait", "b", []string{free, usePreemption, policy + "max_wait_before_kill=600000"}, "35 memory root.a", "ignores"},
		{"too small a pass", "b", []string{free, usePreemption, policy + "total_preemption_per_round=0.01"}, "0 memory root.a", "one pass"},
		{"another user", "a", []string{free}, "0 memory ann", ""},
		{"a queue's maximum", "a", []string{free, "root.a.maximum-capacity=60"}, "0 queue-maximum ann", ""},
		{"the AM share", "a", []string{"root.a.maximum-am-resource-percent=0.01"}, "0 am-share ann", ""},
		{"max-parallel-apps", "a", []string{"root.a.max-parallel-apps=1"}, "0 max-parallel-apps ", ""},
		{"the user limit", "b", []string{"root.b.user-limit-factor=0.5"}, "20 user-limit ", ""},
	} {
		m := sizedModel(t, "3.4.1", []Nodes{nodesOf(10, 8192, 8)}, halves(c.settings...)...)
		o := simulated(t, m, Workload{Jobs: []Job{busyJob(m, "a", "ann", 200, 1024), busyJob(m, c.queue, "bob", 200, 1024)}})
		job, starved := o.Jobs[1], o.Queues[2].Starved
		if got := fmt.Sprint(*job.Containers, " ", job.LimitedBy, " ", job.HeldByQueue, job.HeldByUser); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
		if (starved == "") != (c.starved == "") || !strings.Contains(starved, c.starved) {
			t.Errorf("%s: root.b is starved by %q, want %q", c.name, starved, c.starved)
		}
	}
}

func TestSimulateSaysWhatIsNotModelled(t *testing.T) {
	for release, setting := range map[string]string{
		"2.7.7": "root.a.user-limit-factor=1", "3.1.4": "root.a.user-limit-factor=1",
		"3.4.1": SchedulerPrefix + "lazy-preemption-enabled=true", "3.5.0": "yarn.resourcemanager.scheduler.monitor.policies=${env.POLICY}",
	} {
		m := sizedModel(t, release, []Nodes{nodesOf(2, 8192, 8)}, halves(usePreemption, setting)...)
		if o := simulated(t, m, Workload{Jobs: []Job{busyJob(m, "a", "ann", 2, 1024)}}); o.Unknown == "" || o.Jobs[0].Containers != nil {
			t.Errorf("%s with %s has counts: %+v", release, setting, o)
		}
	}
}

func TestSimulateRefusesWhatIsPastItsLimits(t *testing.T) {
	for want, c := range map[string]struct {
		nodes   Nodes
		setting string
		jobs    int
	}{
		"10001 jobs":           {nodesOf(1, 8192, 8), usePreemption, MaxJobs + 1},
		"3200000 containers":   {nodesOf(50_000, 65536, 8), usePreemption, 1},
		"rounds of heartbeats": {nodesOf(1, 1<<30, 8), usePreemption, 1},
		"monitoring intervals": {nodesOf(1, 8192, 8), "yarn.resourcemanager.monitor.capacity.preemption.monitoring_interval=1", 1},
	} {
		m := sizedModel(t, "3.4.1", []Nodes{c.nodes}, halves(usePreemption, c.setting)...)
		_, err := m.Simulate(Workload{Jobs: slices.Repeat([]Job{busyJob(m, "a", "ann", 1<<30, 1024)}, c.jobs)})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

// The search gives what trying one count after another does.
func TestNodesToAddAreTheFewest(t *testing.T) {
	random, added := rand.New(rand.NewPCG(7, 8)), 0
	for i := range 40 {
		start, like := nodesOf(1+random.IntN(3), 8192, 8), nodesOf(0, 6144+1024*random.Int64N(20), 8)
		settings := halves(fmt.Sprint("root.a.user-limit-factor=", 1+random.IntN(3)))
		m := sizedModel(t, "3.4.1", []Nodes{start}, settings...)
		var w Workload
		for k := range 1 + random.IntN(4) {
			queue := []string{"a", "b"}[random.IntN(2)]
			w.Jobs = append(w.Jobs, busyJob(m, queue, fmt.Sprint("u", k), random.IntN(30), 1024*(1+random.Int64N(5))))
		}
		g, err := m.NodesToAdd(w, like)
		if err != nil || g.Nodes == nil {
			t.Fatalf("case %d: %+v, %v", i, g, err)
		}
		for grown := m; !simulated(t, grown, w).IsSatisfied(); {
			like.Count++
			grown = sizedModel(t, "3.4.1", []Nodes{start, like}, settings...)
		}
		if *g.Nodes != like.Count {
			t.Errorf("case %d: got %d nodes, want %d", i, *g.Nodes, like.Count)
		}
		added += like.Count
	}
	if added < 200 {
		t.Errorf("only %d nodes were added in all", added)
	}
}

// With 2 GPUs on the labelled node, the user limit binds after one container and would not after five. Hadoop 3.3.6 places one.
func TestUserLimitThatBindsOnlyEarly(t *testing.T) {
	node := func(count int, mb, vcores, gpus int64, label string) Nodes {
		return Nodes{Count: count, Label: label, Size: Resource{MemoryMB: mb, VCores: vcores, Other: map[string]int64{"yarn.io/gpu": gpus}}}
	}
	m := sizedModel(t, "3.3.6", []Nodes{node(4, 1216, 4, 8, ""), node(1, 2816, 32, 2, "x")}, halves(useLabels, useDominant,
		"yarn.resource-types=yarn.io/gpu", "yarn.scheduler.minimum-allocation-mb=128", "root.accessible-node-labels.x.capacity=100",
		"root.a.accessible-node-labels.x.capacity=19", "root.b.accessible-node-labels.x.capacity=81",
		"root.a.minimum-user-limit-percent=25", "root.a.user-limit-factor=4")...)
	job := jobOf(m, 128, 512, 2)
	job.Label = "x"
	if f, err := m.Fit(job); err != nil || *f.Containers != 1 {
		t.Error(fitOutcome(f), err)
	}
}

// BenchmarkSimulate has two jobs for every five nodes, in 50 leaves, which together want more than there is.
func BenchmarkSimulate(b *testing.B) {
	for _, preempts := range []bool{false, true} {
		for _, nodes := range []int{500, 5000} {
			b.Run(fmt.Sprint("preemption=", preempts, "/", nodes), func(b *testing.B) {
				m, w := largeWorkload(b, nodes, preempts)
				for b.Loop() {
					simulated(b, m, w)
				}
			})
		}
	}
}

func largeWorkload(b *testing.B, nodes int, preempts bool) (m *Model, w Workload) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	settings := []string{"root.queues=d0,d1,d2,d3,d4,d5,d6,d7,d8,d9", SchedulerPrefix + "maximum-am-resource-percent=0.3",
		fmt.Sprint("yarn.resourcemanager.scheduler.monitor.enable=", preempts)}
	var leaves []string
	for i := range 10 {
		parent := fmt.Sprint("root.d", i)
		settings = append(settings, parent+".capacity=10", parent+".queues=q0,q1,q2,q3,q4")
		for k := range 5 {
			leaf := fmt.Sprint(parent, ".q", k)
			leaves = append(leaves, leaf)
			settings = append(settings, fmt.Sprint(leaf, ".capacity=", 10+5*k), leaf+".user-limit-factor="+pick("1", "2", "4"),
				leaf+".minimum-user-limit-percent="+pick("25", "100"), leaf+".ordering-policy="+pick("fifo", "fair"))
		}
	}
	m = sizedModel(b, "3.4.1", []Nodes{nodesOf(nodes, 65536, 32)}, settings...)
	for range nodes * 2 / 5 {
		mb := []int64{2048, 2048, 4096, 8192}[random.IntN(4)]
		job := busyJob(m, pick(leaves...), fmt.Sprint("u", random.IntN(60)), 20+random.IntN(181), mb)
		job.AM = job.AM.With(MemoryType, 2048)
		w.Jobs = append(w.Jobs, job)
	}
	return m, w
}
