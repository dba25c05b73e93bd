package capacity

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"caplint/capacity/internal/cluster"
	"caplint/internal/conftest"
)

// resolveOld expands "q.a.capacity" to an MRv1 queue's key, and selects the release's capacity scheduler.
func resolveOld(t *testing.T, release string, nodes int, pairs ...string) *Model {
	t.Helper()
	all := []string{taskSchedulerKey + "=org.apache.hadoop.mapred.CapacityTaskScheduler"}
	if strings.HasPrefix(release, "0.23") {
		all = []string{cluster.SchedulerClassKey + "=" + cluster.SchedulerPackage + "capacity.CapacityScheduler", "root.capacity=100"}
	}
	for _, pair := range pairs {
		if rest, found := strings.CutPrefix(pair, "q."); found {
			pair = slotSchedulerPrefix + "queue." + rest
		}
		all = append(all, pair)
	}
	m, err := Resolve(Input{Release: release, Files: conftest.Files(all...), Nodes: []Nodes{{Count: nodes}}})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

type oldRefusalCase struct {
	release, pairs string
	// hadoop is the one refusal's message, or "" if Hadoop starts.
	hadoop string
}

func checkOldRefusals(t *testing.T, cases []oldRefusalCase) {
	t.Helper()
	for _, c := range cases {
		var got []string
		m := resolveOld(t, c.release, 2, strings.Split(c.pairs, ";")...)
		for _, r := range m.Refusals {
			got = append(got, r.Hadoop)
		}
		if strings.Join(got, " | ") != c.hadoop || (m.Starts == Yes) != (c.hadoop == "") {
			t.Errorf("%s with %s: starts %v with %q, want %q", c.release, c.pairs, m.Starts, got, c.hadoop)
		}
	}
}

func TestJobTrackerRefusals(t *testing.T) {
	const abc, one = "mapred.queue.names=a,b,c;", "q.default.capacity=100;"
	checkOldRefusals(t, []oldRefusalCase{
		{"0.20.2", abc + "q.a.capacity=15.3;q.b.capacity=64.3;q.c.capacity=20.4", "Sum of queue capacities over 100% at 100.00001"},
		{"0.20.2", abc + "q.a.capacity=30", ""},
		{"0.20.2", one + "q.default.maximum-capacity=150", ""},
		{"0.20.2", "q.default.capacity=50%", "Illegal capacity for queue default of -1.0"},
		{"0.20.2", one + "q.default.maximum-initialized-jobs-per-user=0", "Invalid maximum jobs per user configuration 0"},
		{"0.20.2", one + "mapred.capacity-scheduler.init-poll-interval=0", "Invalid initializater poller interval 0"},
		{"0.20.2", "mapred.queue.names=,", "java.lang.NullPointerException"},
		{"1.2.1", abc + "q.a.capacity=33.3;q.b.capacity=33.1;q.c.capacity=33.6", "Sum of queue capacities not 100% at 99.99999"},
		{"1.2.1", abc + "q.a.capacity=50;q.b.capacity=50;q.c.capacity=0.6", ""},
		{"1.2.1", "mapred.queue.names=a, b;q.a.capacity=50;q.b.capacity=50", "Queue ' b' doesn't have configured capacity!"},
		{"1.2.1", one + "q.default.maximum-capacity=101", "Illegal maximum-capacity for queue default of 101.0"},
		{"1.2.1", one + "q.default.maximum-capacity=all", ""},
		{"1.2.1", one + "q.default.maximum-initialized-active-tasks=500", "Illegal queue configuration for queue 'default'"},
		{"1.2.1", one + "mapred.queue.default.state=running", "No enum constant org.apache.hadoop.mapred.Queue.QueueState.running"},
		{"1.2.1", abc + "q.a.capacity=50;q.b.capacity=25;q.c.capacity=25;mapred.capacity-scheduler.default-minimum-user-limit-percent=0",
			"Invalid user limit : 0 for queue : a"},
	})
}

func TestSlotsTruncate(t *testing.T) {
	m := resolveOld(t, "1.2.1", 2, "mapred.queue.names=a,b,c", "q.a.capacity=50", "q.b.capacity=40", "q.c.capacity=10")
	var got []string
	for _, q := range m.Queues {
		got = append(got, fmt.Sprint(q.Slots.ExactMap, q.Slots.Guaranteed.Map, q.Slots.Nearest.Map))
	}
	if want := []string{"2 2 2", "1.6 1 2", "0.4 0 0"}; !slices.Equal(got, want) {
		t.Errorf("exact, given and nearest are %q, want %q", got, want)
	}
	m = resolveOld(t, "0.20.2", 15, "mapred.queue.names=a,b,c,d", "q.a.capacity=50")
	if got := m.Queues[1].Slots.Guaranteed.Map; got != 4 {
		t.Errorf("one of three queues that share 15 slots gets %d, want 4", got)
	}
}

const fourSlotKeys = "q.default.capacity=100;mapred.cluster.map.memory.mb=100;mapred.cluster.reduce.memory.mb=100;" +

	"mapred.cluster.max.map.memory.mb=400;mapred.cluster.max.reduce.memory.mb=400;mapred.job.reduce.memory.mb=100;"

func shownCount(n *int) string {
	if n == nil {
		return "?"
	}
	return fmt.Sprint(*n)
}

func TestTasksPerTracker(t *testing.T) {
	const twoKeys = "q.default.capacity=100;mapred.cluster.map.memory.mb=100;" +
		"mapred.cluster.max.map.memory.mb=200;mapred.job.map.memory.mb=199"
	for _, c := range []struct{ release, pairs, slotsAndTasks string }{
		{"0.20.2", twoKeys, "2 2"},
		{"1.2.1", twoKeys, "1 2"},
		{"0.20.2", "q.default.capacity=100;mapred.job.map.memory.mb=512", "-512 2"},
		{"1.2.1", fourSlotKeys + "mapred.job.map.memory.mb=199", "2 1"},
		{"1.2.1", fourSlotKeys + "mapred.job.map.memory.mb=400", "4 0"},
		{"1.2.1", fourSlotKeys + "mapred.job.map.memory.mb=401", "? 0"},
		{"1.2.1", fourSlotKeys + "mapred.job.map.memory.mb= 100 ", "? 0"},
		{"1.2.1", fourSlotKeys + "mapred.job.map.memory.mb=0", "0 ?"},
		{"0.20.2", fourSlotKeys + "mapred.job.map.memory.mb=0", "0 2"},
		{"1.2.1", fourSlotKeys + "mapred.job.map.memory.mb=400;mapred.task.maxvmem=104857600", "1 2"},
	} {
		m := resolveOld(t, c.release, 1, strings.Split(c.pairs, ";")...)
		packings, err := m.Pack(m.Requests()[0], "")
		if err != nil {
			t.Fatal(err)
		}
		if got := shownCount(packings[0].SlotsPerTask) + " " + shownCount(packings[0].PerNode); got != c.slotsAndTasks {
			t.Errorf("%s with %s: slots a task and tasks a node are %s, want %s", c.release, c.pairs, got, c.slotsAndTasks)
		}
	}
	if mb, watched := resolveOld(t, "0.20.2", 1, strings.Split(twoKeys, ";")...).NodeGroups[0].TaskBudget(); !watched ||
		mb<<20 != 207618048 {
		t.Errorf("the TaskTracker's budget is %d MB (watched: %v), want 198", mb, watched)
	}
}

type oldFitCase struct {
	release string
	nodes   int
	pairs   string
	running map[string]int
	// want is the containers, their limit, and the applications of one user and of many.
	want string
}

func checkOldFits(t *testing.T, cases []oldFitCase) {
	t.Helper()
	for _, c := range cases {
		m := resolveOld(t, c.release, c.nodes, strings.Split(c.pairs, ";")...)
		job, err := m.ConfiguredJob(MapReduce)
		if err != nil {
			t.Fatal(err)
		}
		job.Running = c.running
		f, err := m.Fit(job)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join([]string{shownCount(f.Containers), f.LimitedBy, shownCount(f.OneUser), shownCount(f.ManyUsers)},
			" "); got != c.want {
			t.Errorf("%s with %s: got %q, want %q", c.release, c.pairs, got, c.want)
		}
	}
}

func TestFitInSlots(t *testing.T) {
	const small = "mapred.queue.names=default,b;q.default.capacity=10;q.b.capacity=90"
	const half = "mapred.queue.names=default,b;q.default.capacity=50;q.b.capacity=50"
	checkOldFits(t, []oldFitCase{
		{"0.20.2", 2, small, nil, "0 queue-slots 0 0"},
		{"0.20.2", 5, small, nil, "10 slots 10 10"},
		{"1.2.1", 2, small, nil, "1 user-limit 1 4"},
		{"1.2.1", 2, small + ";q.default.maximum-capacity=20;q.default.user-limit-factor=10", nil, "4 slots 4 4"},
		{"1.2.1", 4, half + ";q.default.user-limit-factor=0.2", nil, "0 user-limit 0 0"},
		{"1.2.1", 4, half + ";q.default.maximum-capacity=70;q.default.user-limit-factor=10", nil, "5 queue-maximum 5 5"},
		{"1.2.1", 4, half, map[string]int{"b": 7}, "1 slots 1 1"},
		{"1.2.1", 4, half + ";mapred.capacity-scheduler.maximum-system-jobs=4", map[string]int{"default": 2}, "0 max-parallel-apps 0 0"},
		{"1.2.1", 2, "mapred.queue.names=default,b;q.default.capacity=0;q.b.capacity=100", nil, "0 maximum-applications 0 0"},
		{"1.2.1", 2, half + ";mapred.queue.default.state=STOPPED", nil, "0 submission 0 0"},
		{"1.2.1", 2, half + ";mapred.job.queue.name=c", nil, "0 submission 0 0"},
		{"1.2.1", 0, half, nil, "?  ? ?"},
	})
}
