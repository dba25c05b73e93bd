package tree

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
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
func (b *builder) checkSchedulerSettings() {
	const async = "schedule-asynchronously."
	isAsync := b.Has(release.AsyncScheduling) && b.global(async+"enable").Bool(b.Has(release.AsyncByDefault))
	readsAsync := isAsync || b.Has(release.AlwaysReadsAsyncInterval)
	if readsAsync {
		b.log.Long(b.global(async+"scheduling-interval-ms"), 0, refusal.StopsStart)
	}
	for _, integer := range []struct {
		suffix string
		read   bool
	}{
		{async + "maximum-threads", readsAsync && b.Has(release.GlobalScheduling)},
		{async + "maximum-pending-backlogs", isAsync && b.Has(release.AsyncBacklogLimit)},
		{"per-node-heartbeat.maximum-container-assignments", b.Has(release.GlobalScheduling)},
		{"per-node-heartbeat.maximum-offswitch-assignments", b.Has(release.OffSwitchLimit)},
	} {
		if integer.read {
			b.log.Int(b.global(integer.suffix), 0, refusal.StopsStart)
		}
	}
	if b.Has(release.MultiNodePolicies) {
		b.checkMultiNodePolicies()
	}
	if b.Has(release.SchedulerStores) {
		b.checkStore()
	}
	if daemon := b.Conf(conf.ResourceManager); daemon.Get(monitorSwitchKey).Bool(false) {
		b.checkMonitors(daemon.Get("yarn.resourcemanager.scheduler.monitor.policies"))
	}
}

// checkLocalityDelays parses what each leaf reads of the scheduler's own settings.
func (b *builder) checkLocalityDelays() {
	b.log.Int(b.global("node-locality-delay"), 0, refusal.StopsStart)
	if b.Has(release.GlobalScheduling) {
		b.log.Int(b.global("rack-locality-additional-delay"), 0, refusal.StopsStart)
	}
}

func (b *builder) checkStore() {
	s := b.Conf(conf.ResourceManager).Get("yarn.scheduler.configuration.store.class")
	stores := []string{"file", "memory", "leveldb", "zk"}
	if b.Has(release.FileSystemSchedulerStore) {
		stores = append(stores, "fs")
	}
	switch {
	case !s.IsSet(), !b.known(s), s.Value == "file", s.Value == "memory":
	case slices.Contains(stores, s.Value):
		b.log.NoteOnce(fmt.Sprintf(
			"Queues are kept in the %s store (%s), which capacity-scheduler.xml only seeds; the cluster's may differ.", s.Value, s.Where()))
	default:
		r := refusal.Refusal{
			Code: ruleid.UnknownSchedulerStore, Setting: s,
			Message: fmt.Sprintf("%q is not a configuration store", s.Value),
			Hadoop:  "Invalid configuration store class: " + s.Value,
			Remedy:  "Write one of " + strings.Join(stores, ", ") + ".",
		}
		if meant := strings.ToLower(jvm.Trim(s.Value)); slices.Contains(stores, meant) {
			r.Changes = []refusal.Change{{Setting: s, Value: meant}}
		}
		b.refuse(r)
	}
}

// checkMonitors loads the scheduling monitors. Vendors add their own to Hadoop's packages, so any whole class name may load.
func (b *builder) checkMonitors(list conf.Setting) {
	if !b.known(list) {
		return
	}
	for _, class := range list.Strings() {
		if !b.Has(release.UntrimmedMonitorPolicies) {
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
func (b *builder) checkPreemptionSettings() {
	settings := b.Conf(conf.ResourceManager)
	fractions := []string{"max_ignored_over_capacity", "natural_termination_factor", "total_preemption_per_round"}
	if b.Has(release.IntraQueuePreemptionOrder) {
		settings = b.conf
		fractions = append(fractions, "intra-queue-preemption.max-allowable-limit", "intra-queue-preemption.minimum-threshold")
		b.checkPreemptionOrder(settings.Get(preemptionPrefix + "intra-queue-preemption.preemption-order-policy"))
	}
	for _, suffix := range fractions {
		b.log.Float(settings.Get(preemptionPrefix+suffix), 0, refusal.StopsStart)
	}
	for _, suffix := range []string{"max_wait_before_kill", "monitoring_interval"} {
		b.log.Long(settings.Get(preemptionPrefix+suffix), 0, refusal.StopsStart)
	}
}

func (b *builder) checkPreemptionOrder(s conf.Setting) {
	if order := strings.ToUpper(s.Value); s.IsSet() && b.known(s) && order != "USERLIMIT_FIRST" && order != "PRIORITY_FIRST" {
		b.refuse(refusal.Refusal{
			Code: ruleid.InvalidPolicy, Setting: s,
			Message: fmt.Sprintf("%q is no order for preemption within a queue", s.Value),
			Hadoop:  "No enum constant " + preemptionClass + ".IntraQueuePreemptionOrderPolicy." + order,
			Remedy:  "Write userlimit_first or priority_first.",
		})
	}
}
