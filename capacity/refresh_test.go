package capacity

import (
	"slices"
	"strings"
	"testing"

	"caplint/capacity/internal/queue"
)

func refreshTree(more ...string) []string {
	return slices.Concat([]string{"root.queues=default,etl", "root.default.capacity=50", "root.etl.capacity=50"}, more)
}

type refreshCase struct {
	name      string
	old, next []string
	want      byRelease
}

func refreshCases() []refreshCase {
	const removed, moved, converted, lowered = "refresh-queue-removed",
		"refresh-queue-moved", "refresh-queue-converted", "refresh-allocation-lowered"
	const stop, dominant = "root.etl.state=STOPPED",
		SchedulerPrefix + "resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
	of := func(pairs ...string) []string { return pairs }
	gone := func(pairs ...string) []string {
		return append(pairs, "root.queues=default", "root.default.capacity=100")
	}
	child := func(pairs ...string) []string {
		return append(pairs, "root.etl.queues=nightly", "root.etl.nightly.capacity=100")
	}
	maximum := func(mb string) []string { return of("yarn.scheduler.maximum-allocation-mb=" + mb) }
	policy := func(rest string) []string {
		return of(SchedulerPrefix+queue.MultiNodeKey+rest, SchedulerPrefix+queue.MultiNodeKey+".usage.class=org.apache.hadoop.Missing")
	}
	managed := of("root.etl.auto-create-child-queue.enabled=true")
	return []refreshCase{
		{"new shares", nil, of("root.default.capacity=30", "root.etl.capacity=70"), byRelease{"2.2 2.7 2.10 3.3 3.5": ""}},
		{"bad shares", nil, of("root.etl.capacity=70"), byRelease{"2.7 3.5": "capacity-sum"}},
		{"running queue removed", nil, gone(), byRelease{"2.2 2.7 2.10 3.3 3.5": removed}},
		{"subtree removed", child(), gone(), byRelease{"2.10 3.5": removed}},
		{"stopped queue removed", of(stop), gone(), byRelease{"2.8": removed, "2.9 3.0 3.5": ""}},
		{"stopped and removed at once", nil, gone(stop), byRelease{"2.10 3.0": removed, "3.1 3.3 3.5": ""}},
		{"state in lower case", nil, gone("root.etl.state=stopped"), byRelease{"3.3 3.5": removed}},
		{"child of a parent stopped at once", child(), gone(stop), byRelease{"3.3 3.5": removed}},
		{"moved", of(stop),
			of("root.queues=default,batch", "root.batch.capacity=50", "root.batch.queues=etl", "root.batch.etl.capacity=100"),
			byRelease{"2.6 3.3 3.5": "", "2.7 2.10 3.2": moved}},
		{"running leaf to parent", nil, child(), byRelease{"2.2 2.7 2.10 3.3 3.5": converted}},
		{"stopped leaf to parent", of(stop), child(), byRelease{"2.8": converted, "2.9 3.5": ""}},
		{"stopped and converted at once", nil, child(stop), byRelease{"2.10 3.1": converted, "3.2 3.5": ""}},
		{"converted below a parent stopped at once", nil, child("root.state=STOPPED"), byRelease{"3.3": converted, "3.4.1": ""}},
		{"parent to leaf", child("root.etl.nightly.state=STOPPED"), nil, byRelease{"2.10 3.5": ""}},
		{"leaf to managed", nil, managed, byRelease{"3.0": "", "3.1 3.5": converted}},
		{"managed to leaf", append(of(stop), managed...), nil, byRelease{"3.1 3.5": converted}},
		{"parent's state taken out", child(stop), child("root.etl.nightly.state=RUNNING"),
			byRelease{"2.8": "", "2.9 3.3 3.5": "refresh-parent-stopped"}},
		{"parent started", child(stop), child("root.etl.state=RUNNING", "root.etl.nightly.state=RUNNING"), byRelease{"2.9 3.5": ""}},
		{"queue's maximum lowered", nil, of("root.etl.maximum-allocation-vcores=2"), byRelease{"2.6": "", "2.7 3.3 3.5": lowered}},
		{"cluster's maximum lowered", maximum("8192"), maximum("4096"), byRelease{"2.7 2.9 3.0": "", "2.10 3.1 3.5": lowered}},
		{"cluster's maximum newly set", nil, maximum("4096"), byRelease{"2.6": "", "2.7 3.0 3.5": lowered}},
		{"cluster's maximum raised", nil, maximum("16384"), byRelease{"2.7 3.5": ""}},
		{"maximum in a file that is not re-read", append(of(MapredSite), maximum("16384")...), append(of(MapredSite), maximum("16384")...),
			byRelease{"2.9": "", "2.10 3.3": lowered}},
		{"resource type added", of(dominant), of(dominant, "yarn.resource-types=yarn.io/gpu"),
			byRelease{"2.10 3.3 3.5": "refresh-resource-type"}},
		{"resource type removed", of(dominant, "yarn.resource-types=yarn.io/gpu"), of(dominant), byRelease{"3.3 3.5": lowered}},
		{"calculator is not re-read", nil, of(SchedulerPrefix + "resource-calculator=org.apache.hadoop.Missing"), byRelease{"2.7 3.5": ""}},
		{"modes that mix only in the order of the file", nil,
			of("root.queues=etl,default", "root.etl.capacity=100", "root.default.capacity=[memory=2048,vcores=1]"),
			byRelease{"3.3": "", "3.4.1": "mixed-capacity-modes"}},
		{"policy that is only listed", nil, policy(".names=usage"), byRelease{"3.5": ""}},
		{"policy that is chosen", nil, policy("=usage"), byRelease{"3.5": "invalid-policy"}},
		{"mapping to a missing queue", nil, of(mapped("u:a:batch")), byRelease{"2.7 3.5": "mapping-target"}},
	}
}

func TestRefresh(t *testing.T) {
	for _, c := range refreshCases() {
		c.want.each(t, c.name, func(t *testing.T, hadoop string) string {
			plan := placementModel(t, hadoop, refreshTree(c.old...)).PlanRefresh(placementModel(t, hadoop, refreshTree(c.next...)))
			if want := len(plan.Refusals) == 0; (plan.Accepted == Yes) != want || (len(plan.Steps) == 0) != want {
				t.Errorf("verdict %v and steps %q with %d refusals", plan.Accepted, plan.Steps, len(plan.Refusals))
			}
			return refusalCodes(plan.Refusals)
		})
	}
}

func TestRefreshSteps(t *testing.T) {
	moved := refreshTree("root.queues=default,batch", "root.batch.capacity=50", "root.batch.queues=etl", "root.batch.etl.capacity=100")
	byRelease{"2.7": "Stop Drain restart", "3.2": "Stop Drain Remove refresh",
		"3.5": "Stop Drain refresh"}.each(t, "move", func(t *testing.T, hadoop string) string {
		var words []string
		for _, step := range placementModel(t, hadoop, refreshTree()).PlanRefresh(placementModel(t, hadoop, moved)).Steps {
			word, _, labelled := strings.Cut(step, ":")
			if !labelled {
				word = map[bool]string{true: "restart", false: "refresh"}[strings.Contains(step, "restart")]
			}
			words = append(words, word)
		}
		return strings.Join(words, " ")
	})
}

func TestRefreshKeepsWhatOnlyARestartChanges(t *testing.T) {
	old := placementModel(t, "3.3", refreshTree("root.etl.state=STOPPED"))
	plan := old.PlanRefresh(placementModel(t, "3.3", refreshTree("yarn.scheduler.minimum-allocation-mb=512")))
	if plan.Accepted != Yes || plan.After.Allocation.Minimum.MemoryMB != 1024 ||
		plan.After.master.Tree().AtPath("root.etl").State != Stopped {
		t.Errorf("got %+v", plan)
	}
}

func TestRefreshWithoutAVerdict(t *testing.T) {
	const fair = "yarn.resourcemanager.scheduler.class=org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler"
	for name, pair := range map[string][2]*Model{
		"old does not start": {placementModel(t, "3.3", refreshTree("root.etl.capacity=1")), placementModel(t, "3.3", refreshTree())},
		"upgrade":            {placementModel(t, "3.3", refreshTree()), placementModel(t, "3.5", refreshTree())},
		"fair before 2.6":    {placementModel(t, "2.5", refreshTree(fair)), placementModel(t, "2.5", refreshTree(fair))},
		"unknown value": {placementModel(t, "3.3", refreshTree()),
			placementModel(t, "3.3", refreshTree("root.etl.capacity=${env.SHARE}"))},
	} {
		if plan := pair[0].PlanRefresh(pair[1]); plan.Accepted != Unknown || len(plan.Notes) == 0 {
			t.Errorf("%s: got %+v", name, plan)
		}
	}
}

func TestRefreshOnMRv1(t *testing.T) {
	model := func(hadoop, names, share string) *Model {
		m, err := Resolve(Input{Release: hadoop, Overrides: map[string]string{
			"mapred.jobtracker.taskScheduler": "org.apache.hadoop.mapred.CapacityTaskScheduler", "mapred.queue.names": names,
			"mapred.capacity-scheduler.queue.default.capacity": share, "mapred.capacity-scheduler.queue.etl.capacity": "50",
		}})
		if err != nil {
			t.Fatal(err)
		}
		return m
	}
	if plan := model("1.2.1", "default,etl",
		"50").PlanRefresh(model("1.2.1", "default", "100")); refusalCodes(plan.Refusals) != "refresh-queue-removed" || !plan.Restart {
		t.Errorf("1.2.1: got %+v", plan)
	}
	if plan := model("0.20.2", "default,etl", "50").PlanRefresh(model("0.20.2", "default", "100")); plan.Accepted != Unknown {
		t.Errorf("0.20.2: got %+v", plan)
	}
}
