// Package startup finds the files and values, outside the scheduler's, on which a daemon fails as it starts.
package startup

import (
	"maps"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
)

// CheckFiles records a refusal for each file that a process would fail to load, with that process's effect.
// It reports whether the master daemon's files load.
func CheckFiles(set *conf.Set, log *refusal.Log) (loads bool) {
	loads = true
	master := conf.ResourceManager
	if readsSchedulerFile(set) {
		master = conf.QueueScheduler
	}
	for _, reader := range []struct {
		process conf.Process
		effect  refusal.Effect
	}{{master, refusal.StopsStart}, {conf.NodeManager, refusal.StopsNode},
		{conf.TezClient, refusal.StopsJob}, {conf.HiveSession, refusal.StopsJob}, {conf.SparkClient, refusal.StopsJob}} {
		for _, name := range set.Conf(reader.process).Files() {
			if failure := set.Files[name].Failure(); failure != nil {
				log.RefuseFile(failure, reader.effect)
				loads = loads && reader.effect != refusal.StopsStart
			}
		}
	}
	if failure := set.Files[conf.MappingRulesJSON].Failure(); failure != nil && master == conf.QueueScheduler {
		log.RefuseFile(failure, refusal.StopsStart)
		loads = false
	}
	if loads && master == conf.QueueScheduler && set.Files[conf.CapacityScheduler] == nil &&
		!set.Conf(master).Get(conf.SchedulerPrefix+"root.queues").MayBeSet() {
		log.NoteOnce(
			"There is no capacity-scheduler.xml, so the one that Hadoop ships is used: one queue, default, with the whole cluster.")
	}
	if dependsOnUnread(set, master) {
		log.Undecided = true
	}
	for _, name := range slices.Sorted(maps.Keys(set.Files)) {
		if d := set.Files[name]; d != nil {
			for _, note := range d.Notes {
				log.NoteOnce(note)
			}
		}
	}
	return loads
}

// readsSchedulerFile reports whether the scheduler is, or may extend, the capacity scheduler.
func readsSchedulerFile(set *conf.Set) bool {
	if set.AllocationsAlone() {
		return false
	}
	c := set.Conf(conf.ResourceManager)
	if set.Has(release.MRv1) {
		return strings.Contains(c.Get("mapred.jobtracker.taskScheduler").Value, "CapacityTaskScheduler")
	}
	class := c.Get("yarn.resourcemanager.scheduler.class").Text("")
	if class == "" {
		return !set.Has(release.EarlyYARN)
	}
	return !strings.HasSuffix(class, ".FairScheduler") && !strings.HasSuffix(class, ".FifoScheduler")
}
