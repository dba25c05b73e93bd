package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	monitorSwitchKey = "yarn.resourcemanager.scheduler.monitor.enable"
	preemptionPrefix = "yarn.resourcemanager.monitor.capacity.preemption."
	preemptionClass  = "org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy"
)

// checkSchedulerSettings parses what CapacityScheduler.initScheduler reads besides queues and container sizes.
func (b *treeBuilder) checkSchedulerSettings() {
	const async = "schedule-asynchronously."
	isAsync := b.has(release.AsyncScheduling) && b.global(async+"enable").Bool(b.has(release.AsyncByDefault))
	readsAsync := isAsync || b.has(release.AlwaysReadsAsyncInterval)
	if readsAsync {
		b.m.readLong(b.global(async+"scheduling-interval-ms"), 0, StopsStart)
	}
	for _, integer := range []struct {
		suffix string
		read   bool
	}{
		{async + "maximum-threads", readsAsync && b.has(release.GlobalScheduling)},
		{async + "maximum-pending-backlogs", isAsync && b.has(release.AsyncBacklogLimit)},
		{"per-node-heartbeat.maximum-container-assignments", b.has(release.GlobalScheduling)},
		{"per-node-heartbeat.maximum-offswitch-assignments", b.has(release.OffSwitchLimit)},
	} {
		if integer.read {
			b.m.readInt(b.global(integer.suffix), 0, StopsStart)
		}
	}
	if b.has(release.MultiNodePolicies) {
		b.checkMultiNodePolicies()
	}
	if b.has(release.SchedulerStores) {
		b.checkStore()
	}
	if daemon := b.m.Conf(ResourceManager); daemon.Get(monitorSwitchKey).Bool(false) {
		b.checkMonitors(daemon.Get("yarn.resourcemanager.scheduler.monitor.policies"))
	}
}

// checkLocalityDelays parses what each leaf reads of the scheduler's own settings.
func (b *treeBuilder) checkLocalityDelays() {
	b.m.readInt(b.global("node-locality-delay"), 0, StopsStart)
	if b.has(release.GlobalScheduling) {
		b.m.readInt(b.global("rack-locality-additional-delay"), 0, StopsStart)
	}
}

func (b *treeBuilder) checkStore() {
	s := b.m.Conf(ResourceManager).Get("yarn.scheduler.configuration.store.class")
	stores := []string{"file", "memory", "leveldb", "zk"}
	if b.has(release.FileSystemSchedulerStore) {
		stores = append(stores, "fs")
	}
	switch {
	case !s.IsSet(), !b.known(s), s.Value == "file", s.Value == "memory":
	case slices.Contains(stores, s.Value):
		b.m.noteOnce(fmt.Sprintf(
			"Queues are kept in the %s store (%s), which capacity-scheduler.xml only seeds; the cluster's may differ.", s.Value, s.Where()))
	default:
		r := Refusal{
			Code: ruleid.UnknownSchedulerStore, Setting: s,
			Message: fmt.Sprintf("%q is not a configuration store", s.Value),
			Hadoop:  "Invalid configuration store class: " + s.Value,
			Remedy:  "Write one of " + strings.Join(stores, ", ") + ".",
		}
		if meant := strings.ToLower(jvm.Trim(s.Value)); slices.Contains(stores, meant) {
			r.Changes = []Change{{Setting: s, Value: meant}}
		}
		b.refuse(r)
	}
}

// checkMonitors loads the scheduling monitors. Vendors add their own to Hadoop's packages, so any whole class name may load.
func (b *treeBuilder) checkMonitors(list Setting) {
	if !b.known(list) {
		return
	}
	for _, class := range list.Strings() {
		if !b.has(release.UntrimmedMonitorPolicies) {
			class = jvm.Trim(class)
		}
		switch {
		case class == preemptionClass:
			b.checkPreemptionSettings()
		case class == "":
		case !strings.Contains(class, ".") || class != jvm.Trim(class):
			b.refuseClass(list, class, "Failed to find class of specified policy="+class, preemptionClass)
		}
	}
}

// checkPreemptionSettings parses what ProportionalCapacityPreemptionPolicy reads as it starts.
func (b *treeBuilder) checkPreemptionSettings() {
	conf := b.m.Conf(ResourceManager)
	fractions := []string{"max_ignored_over_capacity", "natural_termination_factor", "total_preemption_per_round"}
	if b.has(release.IntraQueuePreemptionOrder) {
		conf = b.conf
		fractions = append(fractions, "intra-queue-preemption.max-allowable-limit", "intra-queue-preemption.minimum-threshold")
		b.checkPreemptionOrder(conf.Get(preemptionPrefix + "intra-queue-preemption.preemption-order-policy"))
	}
	for _, suffix := range fractions {
		b.m.readFloat(conf.Get(preemptionPrefix+suffix), 0, StopsStart)
	}
	for _, suffix := range []string{"max_wait_before_kill", "monitoring_interval"} {
		b.m.readLong(conf.Get(preemptionPrefix+suffix), 0, StopsStart)
	}
}

func (b *treeBuilder) checkPreemptionOrder(s Setting) {
	if order := strings.ToUpper(s.Value); s.IsSet() && b.known(s) && order != "USERLIMIT_FIRST" && order != "PRIORITY_FIRST" {
		b.refuse(Refusal{
			Code: ruleid.InvalidPolicy, Setting: s,
			Message: fmt.Sprintf("%q is no order for preemption within a queue", s.Value),
			Hadoop:  "No enum constant " + preemptionClass + ".IntraQueuePreemptionOrderPolicy." + order,
			Remedy:  "Write userlimit_first or priority_first.",
		})
	}
}
