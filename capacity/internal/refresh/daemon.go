package refresh

import (
	"slices"
	"strings"

	"caplint/capacity/internal/capsched/placement"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/master"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/slot"
	"caplint/internal/release"
)

// A daemon holds what the refreshes of the ResourceManager and of the JobTracker differ in.
type daemon struct {
	name, command string
	// missingQueue is the format of Hadoop's error for a queue that is gone.
	missingQueue string
	// reads reports whether the capacity scheduler's refresh takes a key up.
	reads func(set *conf.Set, key string) bool
	// keep puts into the input what the running daemon does not read again.
	keep func(running *master.Master, in *cluster.Input)
}

func daemonOf(set *conf.Set) daemon {
	if set.Has(release.MRv1) {
		return daemon{"JobTracker", "hadoop mradmin -refreshQueues",
			"Couldn't find queue '%s' during refresh!", jobTrackerReads, keepJobTracker}
	}
	return daemon{"ResourceManager", "yarn rmadmin -refreshQueues",
		"%s cannot be found during refresh!", resourceManagerReads, keepResourceManager}
}

// Command returns the release's command that re-reads the queues, or "" if it has none.
func Command(m *master.Master) string {
	if !m.Has(release.QueueRefresh) {
		return ""
	}
	return daemonOf(m.Set).command
}

// Reads reports whether a refresh of the queues takes the key up, provided that it is in a file which a refresh reads.
func Reads(m *master.Master, key string) bool {
	if m.RunsFair() {
		return allocfile.IsOverrideKey(key)
	}
	return m.Has(release.QueueRefresh) && m.SchedulerKind == cluster.SchedulerCapacity && daemonOf(m.Set).reads(m.Set, key)
}

func hasAnyPrefix(key string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

func jobTrackerReads(_ *conf.Set, key string) bool {
	return hasAnyPrefix(key, "mapred.capacity-scheduler.", "mapred.queue.") && !strings.HasPrefix(key, "mapred.capacity-scheduler.init-") ||
		strings.HasPrefix(key, "mapred.cluster.") && strings.HasSuffix(key, ".memory.mb")
}

// keepSetting overrides a key with the value that the running process has, or else with the fallback.
func keepSetting(running *master.Master, in *cluster.Input, p conf.Process, key, fallback string) {
	in.Overrides[key] = fallback
	if s := running.Conf(p).Get(key); s.Exists() {
		in.Overrides[key] = s.Value
	}
}

func keepJobTracker(running *master.Master, in *cluster.Input) {
	keepSetting(running, in, conf.ResourceManager, "mapred.jobtracker.taskScheduler", "")
	keepSetting(running, in, conf.NodeManager, slot.CountKey(request.KindMap), "")
	keepSetting(running, in, conf.NodeManager, slot.CountKey(request.KindReduce), "")
	in.Nodes = running.Input.Nodes
}

func keepResourceManager(running *master.Master, in *cluster.Input) {
	keepSetting(running, in, conf.ResourceManager, cluster.SchedulerClassKey, "")
	if running.Has(release.ResourceCalculators) {
		keepSetting(running, in, conf.QueueScheduler, cluster.CalculatorKey, cluster.DefaultCalculator)
	}
	if running.Has(release.RefreshRefusedByStore) {
		keepSetting(running, in, conf.ResourceManager, "yarn.scheduler.configuration.store.class", "file")
	}
	in.Nodes = slices.Clone(running.Input.Nodes)
	if len(in.Nodes) == 0 {
		in.Nodes = make([]cluster.Nodes, 1)
	}
	for i := range min(len(in.Nodes), len(running.NodeGroups)) {
		if size := running.NodeGroups[i].Size; size != nil {
			in.Nodes[i].Size = *size
		}
	}
}

func resourceManagerReads(set *conf.Set, key string) bool {
	has := func(prefixes ...string) bool { return hasAnyPrefix(key, prefixes...) }
	switch {
	case has(conf.SchedulerPrefix+"resource-calculator",
		conf.SchedulerPrefix+"schedule-asynchronously.", conf.SchedulerPrefix+"multi-node-placement-enabled",
		conf.SchedulerPrefix+"multi-node-sorting.policy.",
		conf.SchedulerPrefix+"minimum-allocation", conf.SchedulerPrefix+"maximum-allocation"):
		return false
	case has(conf.SchedulerPrefix+"per-node-heartbeat.multiple-assignments-enabled",
		conf.SchedulerPrefix+"per-node-heartbeat.maximum-container-assignments"):
		return set.Has(release.RefreshReadsAssignments)
	case has("yarn.resourcemanager.monitor.capacity.preemption."):
		return set.Has(release.RefreshReadsPreemption) && !strings.HasSuffix(key, ".monitoring_interval")
	case has("yarn.resourcemanager.scheduler.monitor."):
		return set.Has(release.RefreshRestartsMonitors)
	case has("yarn.scheduler.maximum-allocation-"):
		return set.Has(release.RefreshGuardsMaxAllocation)
	case has("yarn.resource-types.") && strings.HasSuffix(key, ".maximum-allocation"):
		return set.Has(release.RefreshReadsAfresh)
	}
	return has(conf.SchedulerPrefix, placement.PlacementRulesKey)
}
