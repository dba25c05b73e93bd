package capacity

import (
	"slices"
	"strings"
	"testing"

	"caplint/capacity/internal/cluster"
	"caplint/internal/conftest"
	"caplint/internal/release"
)

// queueReleases expands "2.6-2.9 3.3-" into the modelled releases from 2.2 that it covers, in the order of their numbers.
func queueReleases(t *testing.T, ranges string) []string {
	t.Helper()
	var names []string
	for span := range strings.FieldsSeq(ranges) {
		from, to, isRange := strings.Cut(span, "-")
		if !isRange {
			to = from
		}
		first, last := release.V2_2, release.Newest
		for name, end := range map[*string]*release.Release{&from: &first, &to: &last} {
			if *name == "" {
				continue
			}
			var err error
			*end, err = release.Lookup(*name)
			if err != nil {
				t.Fatal(err)
			}
		}
		for r := first; r <= last; r++ {
			names = append(names, r.String())
		}
	}
	return names
}

// queueFiles takes pairs with " ; " between them. A key that starts with "." is the scheduler's own.
func queueFiles(settings string) Files {
	items := []string{"yarn.resourcemanager.scheduler.class=" + cluster.SchedulerPackage + "capacity.CapacityScheduler"}
	for item := range strings.SplitSeq(settings, " ; ") {
		if rest, isOwn := strings.CutPrefix(item, "."); isOwn {
			item = SchedulerPrefix + rest
		}
		items = append(items, item)
	}
	return conftest.Files(items...)
}

func resolveQueueCase(t *testing.T, name, settings string, nodes ...Nodes) *Model {
	t.Helper()
	m, err := Resolve(Input{Release: name, Files: queueFiles(settings), Nodes: nodes})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

const (
	oneLeaf     = "root.queues=a ; root.a.capacity=100 ; "
	twoLeaves   = "root.a.capacity=60 ; root.b.capacity=40 ; "
	oneBranch   = "root.queues=p ; root.p.capacity=100 ; root.p.queues=a ; root.p.a.capacity=100 ; "
	oneManaged  = "root.queues=a,m ; root.a.capacity=50 ; root.m.capacity=50 ; root.m.auto-create-child-queue.enabled=true ; "
	oneFlexible = "root.queues=a,f ; root.a.capacity=50 ; root.f.capacity=50 ; root.f.auto-queue-creation-v2.enabled=true ; "
	labelOnA    = "root.accessible-node-labels.x.capacity=100 ; root.a.accessible-node-labels.x.capacity=100 ; "
	withGPUs    = ".resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator ; " +
		"yarn.resource-types=yarn.io/gpu ; " +
		"yarn.resource-types.yarn.io/gpu.maximum-allocation=4 ; "
)

// Each case is refused in the given releases, once, and starts in all others.
var queueRefusalCases = []struct{ name, settings, releases, code, key string }{
	{"no list", "root.a.capacity=100", "-", "root-without-queues", "root.queues"},
	{"only commas", "root.queues=,, ; root.a.capacity=100", "-", "root-without-queues", "root.queues"},
	{"root creates all", "root.auto-queue-creation-v2.enabled=true", "-3.3", "root-without-queues", "root.queues"},
	{"root manages all", "root.auto-create-child-queue.enabled=true", "-3.3", "root-without-queues", "root.queues"},
	{"space after comma", twoLeaves + "root.queues=a, b", "-2.6", "malformed-queue-list", "root.queues"},
	{"empty item", twoLeaves + "root.queues=a,,b,", "", "", ""},
	{"blank item", twoLeaves + "root.queues=a,b,\n", "-", "malformed-queue-list", "root.queues"},
	{"blank list", oneLeaf + "root.a.queues=\n", "-", "malformed-queue-list", "root.a.queues"},
	{"space for comma", twoLeaves + "root.queues=a b", "-", "malformed-queue-list", "root.queues"},
	{"paths listed", twoLeaves + "root.queues=root.a,root.b", "-", "malformed-queue-list", "root.queues"},
	{"listed twice", twoLeaves + "root.queues=a,b,a", "-", "malformed-queue-list", "root.queues"},
	{"listed twice and adds up", "root.queues=a,a ; root.a.capacity=50", "-3.2", "malformed-queue-list", "root.queues"},
	{"dot in a name", "root.queues=a.b ; root.a.b.capacity=100", "", "", ""},
	{"same leaf name", "root.queues=a,p ; root.a.capacity=50 ; root.p.capacity=50 ; root.p.queues=a ; root.p.a.capacity=100",
		"-3.2", "duplicate-leaf-name", "root.p.queues"},
	{"parent hides a leaf's name", "root.queues=p,q ; root.p.capacity=50 ; root.p.queues=p ; root.p.p.capacity=100 ; " +
		"root.q.capacity=50 ; root.q.queues=p ; root.q.p.capacity=100", "", "", ""},
	{"reservable leaf", oneLeaf + "root.a.reservable=true", "", "", ""},
	{"reservable parent", oneBranch + "root.p.reservable=true", "2.6-", "reservable-parent", "root.p.reservable"},
	{"reservable and managed", oneManaged + "root.m.reservable=true", "3.4.1-", "reservable-parent", "root.m.reservable"},

	{"lower-case state", oneLeaf + "root.a.state=stopped", "", "", ""},
	{"padded state", oneLeaf + "root.a.state=RUNNING\n", "-", "invalid-queue-state", "root.a.state"},
	{"draining", oneLeaf + "root.a.state=DRAINING", "-", "invalid-queue-state", "root.a.state"},
	{"running under stopped", oneBranch + "root.state=STOPPED ; root.p.a.state=RUNNING",
		"2.9-", "running-under-stopped-parent", "root.p.a.state"},

	{"root's labels are ignored", oneLeaf + "root.accessible-node-labels=x ; root.a.accessible-node-labels=y", "", "", ""},
	{"label beyond parent", oneBranch + "root.p.accessible-node-labels=x ; root.p.a.accessible-node-labels=x, y",
		"2.6-", "label-outside-parent", "root.p.a.accessible-node-labels"},
	{"any label under none", oneBranch + "root.p.accessible-node-labels=  ; root.p.a.accessible-node-labels=*",
		"2.6-", "label-outside-parent", "root.p.a.accessible-node-labels"},
	{"default label", oneLeaf + "root.a.accessible-node-labels=x ; root.a.default-node-label-expression=x && y",
		"2.6-", "default-label-inaccessible", "root.a.default-node-label-expression"},
	{"inherited default label", oneBranch + "root.p.accessible-node-labels=x ; root.p.default-node-label-expression=y",
		"2.6-", "default-label-inaccessible", "root.p.default-node-label-expression"},
	{"default label not inherited", oneLeaf + "root.default-node-label-expression=y ; root.a.accessible-node-labels=x", "", "", ""},
	{"label key cut short", oneLeaf + "root.a.accessible-node-labels.x=100",
		"2.6-", "incomplete-label-key", "root.a.accessible-node-labels.x"},
	{"the same off the tree", oneLeaf + "root.z.accessible-node-labels.x=100",
		"3.4.1-", "incomplete-label-key", "root.z.accessible-node-labels.x"},
	{"label key with no queue", oneLeaf + labelOnA + ".accessible-node-labels.x.capacity=100",
		"3.4.1-", "incomplete-label-key", "accessible-node-labels.x.capacity"},

	{"memory above cluster", oneBranch + "root.p.maximum-allocation-mb=8193",
		"2.7-", "queue-allocation-above-cluster", "root.p.maximum-allocation-mb"},
	{"vcores above cluster", oneLeaf + "root.a.maximum-allocation-vcores=99",
		"2.7-", "queue-allocation-above-cluster", "root.a.maximum-allocation-vcores"},
	{"above parent only", oneBranch + "root.p.maximum-allocation-mb=2048 ; root.p.a.maximum-allocation-mb=4096", "", "", ""},
	{"cluster maximum in this file",
		oneLeaf + "root.a.maximum-allocation-mb=9000 ; capacity-scheduler.xml ; yarn.scheduler.maximum-allocation-mb=9000", "", "", ""},
	{"cluster maximum by resource type",
		oneLeaf + "root.a.maximum-allocation-mb=9000 ; yarn.resource-types.memory-mb.maximum-allocation=9000",
		"2.7-2.9 3.0", "queue-allocation-above-cluster", "root.a.maximum-allocation-mb"},
	{"cluster maximum among resource types",
		oneLeaf + "root.a.maximum-allocation-mb=9000 ; resource-types.xml ; yarn.scheduler.maximum-allocation-mb=9000",
		"2.7-2.9 3.0", "queue-allocation-above-cluster", "root.a.maximum-allocation-mb"},
	{"new key above cluster", oneLeaf + "root.a.maximum-allocation=memory=9 g,vcores=1",
		"3.3-", "queue-allocation-above-cluster", "root.a.maximum-allocation"},
	{"new key hides the old", oneLeaf + "root.a.maximum-allocation=memory=99999,vcores=1, ; root.a.maximum-allocation-mb=9000",
		"2.7-3.2", "queue-allocation-above-cluster", "root.a.maximum-allocation-mb"},
	{"binary unit", oneLeaf + "root.a.maximum-allocation=memory=4Gi", "3.3-", "invalid-queue-allocation", "root.a.maximum-allocation"},
	{"brackets", oneLeaf + "root.a.maximum-allocation=[memory=4G,vcores=1]",
		"3.3-", "invalid-queue-allocation", "root.a.maximum-allocation"},
	{"undeclared type", oneLeaf + "root.a.maximum-allocation=memory=4G,gpu=1",
		"3.3-", "invalid-queue-allocation", "root.a.maximum-allocation"},
	{"GPUs within", oneLeaf + withGPUs + "root.a.maximum-allocation=memory=4G,gpu=4", "", "", ""},
	{"GPUs above", oneLeaf + withGPUs + "root.a.maximum-allocation=memory=4G,gpu=5",
		"3.3-", "queue-allocation-above-cluster", "root.a.maximum-allocation"},

	{"lifetimes", oneLeaf + "root.a.maximum-application-lifetime=60 ; root.a.default-application-lifetime=61",
		"2.9-", "default-lifetime-above-maximum", "root.a.default-application-lifetime"},
	{"default lifetime alone", oneLeaf + "root.a.default-application-lifetime=61",
		"2.9 3.0", "default-lifetime-above-maximum", "root.a.default-application-lifetime"},
	{"inherited default is cut",
		oneBranch + "root.p.default-application-lifetime=61 ; root.p.a.maximum-application-lifetime=60", "", "", ""},
	{"root's lifetimes", oneLeaf + "root.maximum-application-lifetime=60 ; root.default-application-lifetime=61",
		"2.10 3.1-3.3", "default-lifetime-above-maximum", "root.default-application-lifetime"},

	{"inherited weight", twoLeaves + "root.queues=a,b ; root.user-settings.kim.weight=2",
		"2.8-", "user-weight-out-of-range", "root.user-settings.kim.weight"},
	{"overridden weight",
		oneLeaf + "root.user-settings.kim.weight=9 ; root.a.user-settings.kim.weight=4 ; root.a.minimum-user-limit-percent=25", "", "", ""},
	{"dotted user", oneLeaf + "root.a.user-settings.kim.lee.weight=-1",
		"3.4.1-", "user-weight-out-of-range", "root.a.user-settings.kim.lee.weight"},
	{"global user limit", oneLeaf + "root.a.user-settings.kim.weight=2 ; .minimum-user-limit-percent=50",
		"2.8-3.3", "user-weight-out-of-range", "root.a.user-settings.kim.weight"},
	{"fractional user limit", oneLeaf + "root.a.minimum-user-limit-percent=12.5",
		"-3.3", "invalid-number", "root.a.minimum-user-limit-percent"},
	{"parent's user limit", oneBranch + "root.p.user-limit-factor=x", "", "", ""},
	{"parent's AM percent", oneBranch + "root.p.maximum-am-resource-percent=x",
		"2.8-", "invalid-number", "root.p.maximum-am-resource-percent"},
	{"unread global limit", oneLeaf + "root.a.maximum-applications=5 ; .maximum-applications=x",
		"3.4.1-", "invalid-number", "maximum-applications"},
	{"padded parallel apps", oneLeaf + "root.a.max-parallel-apps= 5", "3.3-", "invalid-number", "root.a.max-parallel-apps"},
	{"priority", oneBranch + "root.p.priority=high", "2.9-", "invalid-number", "root.p.priority"},
	{"application priority", oneLeaf + "root.a.default-application-priority=high",
		"2.8-", "invalid-number", "root.a.default-application-priority"},
	{"creation depth", oneBranch + "root.p.auto-queue-creation-v2.maximum-queue-depth=x",
		"3.4.1-", "invalid-number", "root.p.auto-queue-creation-v2.maximum-queue-depth"},

	{"leaf's policy on a parent", oneBranch + "root.p.ordering-policy=fair", "2.9-", "invalid-policy", "root.p.ordering-policy"},
	{"parent's policy on a leaf", oneLeaf + "root.a.ordering-policy=utilization", "2.8-", "invalid-policy", "root.a.ordering-policy"},
	{"policy by class", oneLeaf + "root.a.ordering-policy=" + cluster.SchedulerPackage + "policy.FairOrderingPolicy", "", "", ""},
	{"parent's policy by class",
		oneBranch + "root.p.ordering-policy=" + cluster.SchedulerPackage + "capacity.policy.PriorityUtilizationQueueOrderingPolicy",
		"2.9-", "invalid-policy", "root.p.ordering-policy"},
	{"partition policy", oneLeaf + "root.a.ordering-policy=fifo-with-partitions",
		"2.8-2.9 3.0", "invalid-policy", "root.a.ordering-policy"},
	{"pending policy", oneLeaf + "root.a.ordering-policy=fifo-for-pending-apps", "2.8-3.0", "invalid-policy", "root.a.ordering-policy"},
	{"multi-node default chosen", oneLeaf + ".multi-node-sorting.policy=default",
		"3.2-", "invalid-policy", "multi-node-sorting.policy.default.class"},
	{"multi-node default listed", oneLeaf + ".multi-node-sorting.policy.names=default", "", "", ""},
	{"multi-node class", oneLeaf + ".multi-node-sorting.policy.names=x ; .multi-node-sorting.policy.x.class=ResourceUsage",
		"3.2-", "invalid-policy", "multi-node-sorting.policy.x.class"},
	{"multi-node interval",
		oneLeaf + ".multi-node-sorting.policy.names=default ; .multi-node-sorting.policy.default.sorting-interval.ms=-1",
		"3.2-", "invalid-policy", "multi-node-sorting.policy.default.sorting-interval.ms"},
	{"management policy", oneManaged + "root.m.auto-create-child-queue.management-policy=x",
		"3.1-", "invalid-policy", "root.m.auto-create-child-queue.management-policy"},
	{"template label", oneManaged + labelOnA +
		"root.m.leaf-queue-template.accessible-node-labels.x.capacity=10",
		"3.1-", "label-outside-parent", "root.m.leaf-queue-template.accessible-node-labels.x.capacity"},
	{"template label with access", oneManaged + labelOnA +
		"root.m.accessible-node-labels=x ; root.m.leaf-queue-template.accessible-node-labels.x.capacity=10", "", "", ""},
	{"template AM percent", oneManaged + "root.m.leaf-queue-template.maximum-am-resource-percent=x",
		"3.1-", "invalid-number", "root.m.leaf-queue-template.maximum-am-resource-percent"},
	{"template read late", oneManaged + "root.m.leaf-queue-template.user-limit-factor=x", "", "", ""},

	{"locality delay", oneLeaf + ".node-locality-delay=x", "-", "invalid-number", "node-locality-delay"},
	{"rack delay", oneLeaf + ".rack-locality-additional-delay=x", "2.9-", "invalid-number", "rack-locality-additional-delay"},
	{"off-switch limit", oneLeaf + ".per-node-heartbeat.maximum-offswitch-assignments=x",
		"2.8-", "invalid-number", "per-node-heartbeat.maximum-offswitch-assignments"},
	{"heartbeat limit", oneLeaf + ".per-node-heartbeat.maximum-container-assignments=x",
		"2.9-", "invalid-number", "per-node-heartbeat.maximum-container-assignments"},
	{"async interval", oneLeaf + ".schedule-asynchronously.scheduling-interval-ms=5ms",
		"2.4-3.3 3.5", "invalid-number", "schedule-asynchronously.scheduling-interval-ms"},
	{"store", oneLeaf + "yarn.scheduler.configuration.store.class=fs", "2.9-3.1",
		"unknown-scheduler-store", "yarn.scheduler.configuration.store.class"},
	{"padded monitor", oneLeaf + monitorSwitchKey + "=true ; yarn.resourcemanager.scheduler.monitor.policies= " + preemptionClass,
		"3.1-3.3", "invalid-policy", "yarn.resourcemanager.scheduler.monitor.policies"},
	{"preemption wait", oneLeaf + monitorSwitchKey + "=true ; " + preemptionPrefix + "max_wait_before_kill=15s",
		"-", "invalid-number", preemptionPrefix + "max_wait_before_kill"},
	{"preemption off", oneLeaf + preemptionPrefix + "max_wait_before_kill=15s", "", "", ""},
}

func TestQueueRefusals(t *testing.T) {
	for _, c := range queueRefusalCases {
		t.Run(c.name, func(t *testing.T) {
			refusing := queueReleases(t, c.releases)
			for _, name := range queueReleases(t, "-") {
				m := resolveQueueCase(t, name, c.settings)
				var got, want []string
				for _, r := range m.Refusals {
					got = append(got, r.Code+" "+strings.TrimPrefix(r.Setting.Key, SchedulerPrefix))
					if r.Message == "" || r.Hadoop == "" || r.Remedy == "" {
						t.Errorf("%s: a text is missing from %+v", name, r)
					}
				}
				starts := Yes
				if slices.Contains(refusing, name) {
					want, starts = []string{c.code + " " + c.key}, No
				}
				if !slices.Equal(got, want) || m.Starts != starts {
					t.Errorf("%s: verdict %d with %q, want %d with %q", name, m.Starts, got, starts, want)
				}
			}
		})
	}
}

func TestQueueChangesMendTheirRefusal(t *testing.T) {
	mended := 0
	for _, c := range queueRefusalCases {
		for _, name := range queueReleases(t, c.releases) {
			refusals := resolveQueueCase(t, name, c.settings).Refusals
			if len(refusals) == 0 || len(refusals[0].Changes) == 0 {
				continue
			}
			edits := map[string]string{}
			for _, change := range refusals[0].Changes {
				edits[change.Setting.Key] = change.Value
			}
			m, err := Resolve(Input{Release: name, Files: queueFiles(c.settings), Overrides: edits})
			if err != nil {
				t.Fatal(err)
			}
			mended++
			if slices.ContainsFunc(m.Refusals, func(r Refusal) bool { return r.Code == c.code }) {
				t.Errorf("%s on %s: %v leaves %+v", c.name, name, edits, m.Refusals)
			}
		}
	}
	if mended == 0 {
		t.Error("no refusal came with changes")
	}
}
