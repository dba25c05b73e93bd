package keys

import (
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// mrv1Successors says what takes the place of the MRv1 keys that people expect something of, by a part of their names.
var mrv1Successors = [...]struct{ part, remedy string }{
	{"tasks.maximum", "YARN has no slots. Tasks per node follow from yarn.nodemanager.resource.memory-mb and mapreduce.map.memory.mb."},
	{"cluster.max.", "The largest container is yarn.scheduler.maximum-allocation-mb."},
	{"jobtracker.max", "The largest container is yarn.scheduler.maximum-allocation-mb, and a queue's limits bound its jobs."},
	{"cluster.map", "The smallest container is yarn.scheduler.minimum-allocation-mb."},
	{"cluster.reduce", "The smallest container is yarn.scheduler.minimum-allocation-mb."},
	{"capacity-scheduler.", "Queues are set up under yarn.scheduler.capacity.root."},
	{"fairscheduler.", "The fair scheduler's keys start with yarn.scheduler.fair."},
	{"mapred.queue.names", "Queues are listed in yarn.scheduler.capacity.root.queues."},
	{"taskscheduler", "The scheduler is chosen by yarn.resourcemanager.scheduler.class."},
}

// IsMRv1Key reports whether a key is for the JobTracker or a TaskTracker, in a release that has neither.
// Some are still read by the job client, to no effect on a cluster.
func IsMRv1Key(r release.Release, name string) bool {
	if !r.Has(release.YARN) || !strings.HasPrefix(name, "mapred") {
		return false
	}
	if d, ok := release.V2_2.Deprecation(name); ok {
		name = d.New[0]
	}
	if name == "mapreduce.tasktracker.indexcache.mb" || name == "mapreduce.jobtracker.split.metainfo.maxsize" {
		return false // The shuffle service and the ApplicationMaster took these over.
	}
	if slices.ContainsFunc([]string{
		"mapreduce.jobtracker.", "mapreduce.tasktracker.", "mapred.jobtracker.", "mapred.tasktracker.", "mapred.capacity-scheduler.",
		"mapred.fairscheduler.", "mapred.queue.", "mapreduce.cluster.mapmemory.",
		"mapreduce.cluster.reducememory.", "mapreduce.job.jvm.numtasks",
	}, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) {
		return true
	}
	with := release.ReleasesWith(name)
	return with != 0 && !slices.ContainsFunc(release.All(), func(other release.Release) bool {
		return other.Has(release.YARN) && other.Has(with)
	})
}

func checkMRv1Keys(p *lint.Pass) {
	warned := map[bool]bool{}
	eachUnread(p, mrv1Key, func(s *propertySet, prop unreadProperty) {
		if s.repeatsDefault(prop.rawProperty) {
			return
		}
		f := prop.findingAtName()
		f.Message = prop.Name + " is for MRv1's JobTracker and TaskTrackers, and does nothing on YARN"
		f.Remedy, f.Changes, f.Severity = "Remove it.", prop.removal(), lint.Info
		for _, successor := range mrv1Successors {
			if strings.Contains(strings.ToLower(prop.Name), successor.part) {
				f.Remedy, f.Severity = successor.remedy, lint.Warning
				break
			}
		}
		// Files that name a JobTracker may serve MRv1 as well. In those that size YARN's nodes, the old sizes are only left over.
		servesBoth := s.model.Conf(capacity.JobClient).Get("mapred.job.tracker").IsSet() && !check.SubmitsMapReduceToYARN(s.model)
		ofQueues := strings.Contains(prop.Name, "scheduler.") || strings.Contains(prop.Name, ".queue.")
		leftOver := !ofQueues && s.model.Conf(capacity.NodeManager).Get("yarn.nodemanager.resource.memory-mb").IsSet()
		// All the keys of queues are one mistake, and all those of sizes another.
		if servesBoth || leftOver || warned[ofQueues] {
			f.Severity = lint.Info
		}
		warned[ofQueues] = warned[ofQueues] || f.Severity == lint.Warning
		p.Report(f)
	})
}
