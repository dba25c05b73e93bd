package capacity

import (
	"fmt"
	"testing"

	"caplint/capacity/internal/capsched/limits"
	"caplint/capacity/internal/queue"
)

func figureText[T any](p *T) string {
	if p == nil {
		return "unknown"
	}
	return fmt.Sprint(*p)
}

const (
	countingVCores = ".resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator ; "
	sixtyForty     = "root.queues=a,b ; " + twoLeaves
	absoluteLeaves = "root.queues=a,b ; root.a.capacity=[memory=20480,vcores=10] ; root.b.capacity=[memory=20480,vcores=10] ; "
	labelledLeaves = sixtyForty +
		"yarn.node-labels.enabled=true ; root.accessible-node-labels.x.capacity=100 ; root.a.accessible-node-labels.x.capacity=100 ; "
)

// queueCluster is 80 GB and 40 vcores in the default partition, and 20 GB in "x" if it is labelled.
func queueCluster(labelled bool) []Nodes {
	nodes := []Nodes{{Count: 4, Size: Resource{MemoryMB: 20480, VCores: 10}}}
	if labelled {
		nodes = append(nodes, Nodes{Count: 1, Label: "x", Size: Resource{MemoryMB: 20480, VCores: 10}})
	}
	return nodes
}

func TestQueueFigures(t *testing.T) {
	applications := func(_ *Model, q *Queue) string {
		return figureText(q.MaxApplications) + "/" + figureText(q.MaxApplicationsPerUser)
	}
	active := func(_ *Model, q *Queue) string {
		return figureText(q.MaxActiveApplications) + "/" + figureText(q.MaxActiveApplicationsPerUser)
	}
	amLimit := func(_ *Model, q *Queue) string { return figureText(q.Shares[0].AMLimit) }
	userAMLimit := func(users int) func(*Model, *Queue) string {
		return func(m *Model, q *Queue) string {
			return figureText(limits.NewAMLimiter(m.master.Cluster, m.master.Tree()).UserLimit(q, 0, "kim", users))
		}
	}
	allocation := func(_ *Model, q *Queue) string { return figureText(q.MaxAllocation) }
	lifetimes := func(_ *Model, q *Queue) string { return fmt.Sprint(q.DefaultLifetime, "/", q.MaxLifetime) }
	state := func(_ *Model, q *Queue) string { return q.State }
	preemption := func(_ *Model, q *Queue) string { return fmt.Sprint(q.PreemptionDisabled) }

	for _, c := range []struct {
		name, settings, queue string
		figure                func(*Model, *Queue) string
		want                  map[string]string // by releases
	}{
		{"share of applications", sixtyForty + "root.a.minimum-user-limit-percent=25",
			"root.a", applications, map[string]string{"-": "6000/1500"}},
		{"factor above 1", sixtyForty + "root.a.user-limit-factor=2", "root.a",
			applications, map[string]string{"-2.6": "6000/12000", "2.7-": "6000/6000"}},
		{"factor of -1", sixtyForty + "root.a.user-limit-factor=-1", "root.a",
			applications, map[string]string{"-3.3": "6000/-6000", "3.4.1-": "6000/6000"}},
		{"limit for every queue", sixtyForty + ".global-queue-max-application=20000", "root.a", applications,
			map[string]string{"-2.8": "6000/6000", "2.9-3.3": "20000/20000", "3.4.1-": "10000/10000"}},
		{"absolute with its own limit", absoluteLeaves + "root.a.maximum-applications=7", "root.a", applications,
			map[string]string{"3.1": "2500/2500", "3.2-": "7/7"}},
		{"absolute with the limit for every queue", absoluteLeaves + ".global-queue-max-application=400", "root.a", applications,
			map[string]string{"3.1": "2500/2500", "3.2-": "100/100"}},
		{"no node registers", absoluteLeaves +
			".global-queue-max-application=400 ; yarn.scheduler.minimum-allocation-vcores=11 ; yarn.scheduler.maximum-allocation-vcores=11",
			"root.a", applications, map[string]string{"3.1-3.3": "400/400"}},
		{"largest share of any label", labelledLeaves + "root.a.priority=0", "root.a", applications,
			map[string]string{"2.6-3.3": "6000/6000", "3.4.1-": "10000/10000"}},
		{"plan ignores the cluster's limit",
			sixtyForty + "root.a.reservable=true ; .maximum-applications=100", "root.a.a-default", applications,
			map[string]string{"2.9-3.3": "6000/6000", "3.4.1-": "60/60"}},
		{"factor written as NaN", sixtyForty + "root.a.user-limit-factor=NaN", "root.a", applications, map[string]string{"-": "6000/0"}},
		{"AM percent written as NaN", sixtyForty + ".maximum-am-resource-percent=NaN",
			"root.a", amLimit, map[string]string{"2.6-": "0 MB, 0 vcores"}},
		{"bad factor", sixtyForty + "root.a.user-limit-factor=x", "root.a", applications, map[string]string{"-": "6000/unknown"}},

		{"active applications", sixtyForty + "root.a.maximum-capacity=75",
			"root.a", active, map[string]string{"-2.5": "6/5", "2.6-": "unknown/unknown"}},
		{"AM limit follows the maximum", sixtyForty + "root.a.maximum-capacity=70", "root.a", amLimit,
			map[string]string{"-2.5": "unknown", "2.6-": "6144 MB, 1 vcore"}},
		{"AM limit past an int", sixtyForty + countingVCores + ".maximum-am-resource-percent=1e9", "root.a", amLimit, map[string]string{
			"2.6-2.7": "-2147482624 MB, 2147483647 vcores", "2.8-": "81920000000000 MB, 2147483647 vcores"}},
		{"AM limit in vcores", sixtyForty + countingVCores + ".maximum-am-resource-percent=0.5", "root.b", amLimit,
			map[string]string{"2.6-": "40960 MB, 20 vcores"}},
		{"plan's default queue", sixtyForty + "root.a.reservable=true",
			"root.a.a-default", amLimit, map[string]string{"2.9-": "0 MB, 0 vcores"}},
		{"user's AM limit follows the guarantee", sixtyForty + "root.b.priority=0",
			"root.b", userAMLimit(1), map[string]string{"2.6-": "4096 MB, 1 vcore"}},
		{"users share it", sixtyForty + "root.b.minimum-user-limit-percent=10",
			"root.b", userAMLimit(4), map[string]string{"2.6-": "1024 MB, 1 vcore"}},
		{"the queue's limit caps it", sixtyForty + "root.b.user-limit-factor=10", "root.b", userAMLimit(1),
			map[string]string{"2.6-2.7": "32768 MB, 1 vcore", "2.8-": "8192 MB, 1 vcore"}},

		{"allocation is inherited",
			oneBranch + "root.p.maximum-allocation-mb=2048 ; yarn.scheduler.maximum-allocation-vcores=4", "root.p.a", allocation,
			map[string]string{"-3.2": "8192 MB, 4 vcores", "3.3-": "2048 MB, 4 vcores"}},
		{"bytes, and no vcores", oneLeaf + "root.a.maximum-allocation=memory=4096",
			"root.a", allocation, map[string]string{"3.3-": "0 MB, 0 vcores"}},
		{"lifetimes are inherited",
			oneBranch + "root.p.default-application-lifetime=90 ; root.p.a.maximum-application-lifetime=60", "root.p.a", lifetimes,
			map[string]string{"-2.8": "-1/-1", "2.9-": "60/60"}},
		{"state is inherited", oneBranch + "root.p.state=STOPPED", "root.p.a", state, map[string]string{"-2.8": Running, "2.9-": Stopped}},
		{"preemption is inherited", oneBranch + monitorSwitchKey + "=true ; root.p.disable_preemption=true", "root.p.a", preemption,
			map[string]string{"-2.6": "false", "2.7-": "true"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for releases, want := range c.want {
				for _, name := range queueReleases(t, releases) {
					m := resolveQueueCase(t, name, c.settings, queueCluster(false)...)
					q, _ := m.FindQueue(c.queue)
					if got := c.figure(m, q); got != want {
						t.Errorf("%s: got %s, want %s", name, got, want)
					}
				}
			}
		})
	}
}

func TestAMPercentOfALabel(t *testing.T) {
	const key = "root.a.accessible-node-labels.x.maximum-am-resource-percent"
	for _, name := range queueReleases(t, "2.8-") {
		m := resolveQueueCase(t, name, labelledLeaves+key+"=0.5", queueCluster(true)...)
		a, b := m.Queues[1], m.Queues[2]
		if percent, s := m.AMPercent(a, "x"); percent != 0.5 || s.Key != SchedulerPrefix+key || a.Shares[1].AMLimit.MemoryMB != 10240 {
			t.Errorf("%s: a has %v from %s, and %v", name, percent, s.Key, a.Shares[1].AMLimit)
		}
		if percent, _ := m.AMPercent(b, "x"); percent != 0 {
			t.Errorf("%s: b names no label, yet has %v", name, percent)
		}
	}
}

func TestQueueLimitsWithNoNodeCount(t *testing.T) {
	q := resolveQueueCase(t, "3.4.1", sixtyForty+"root.a.priority=1").Queues[1]
	if q.Shares[0].AMLimit != nil || figureText(q.MaxApplications) != "6000" {
		t.Errorf("AM limit %v, applications %s", q.Shares[0].AMLimit, figureText(q.MaxApplications))
	}
}

func TestSettingsBehindLimits(t *testing.T) {
	const settings = oneBranch + ".user-limit-factor=2 ; .global-queue-max-application=5 ; root.p.maximum-allocation-mb=2048"
	for name, want := range map[string][3]string{
		"2.7.7": {SchedulerPrefix + "root.p.a.user-limit-factor",
			SchedulerPrefix + "maximum-applications", "yarn.scheduler.maximum-allocation-mb"},
		"3.4.1": {SchedulerPrefix + "user-limit-factor",
			SchedulerPrefix + "global-queue-max-application", SchedulerPrefix + "root.p.maximum-allocation-mb"},
	} {
		m := resolveQueueCase(t, name, settings)
		q := m.Queues[2]
		got := [3]string{m.SettingOrGlobal(q, queue.UserLimitFactorKey).Key,
			m.ApplicationsSetting(q).Key, m.MaxAllocationSetting(q, MemoryType).Key}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
