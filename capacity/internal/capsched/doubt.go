package capsched

import (
	"fmt"
	"slices"

	"caplint/capacity/internal/acl"
	"caplint/capacity/internal/capsched/placement"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
)

// withdrawDoubtful takes back a prediction that rests on an unknown setting which the scheduler has read as if it were unset.
func (sc *Scheduler) withdrawDoubtful(f *fit.Fit, job fit.Job) {
	if f.Accepted == refusal.Unknown && f.AMStarts == refusal.Unknown && f.OneUser == nil && f.ManyUsers == nil {
		return
	}
	left := fit.Fit{Queue: f.Queue, AM: f.AM, Container: f.Container, Steps: f.Steps}
	s, found := sc.unknownRoute(job)
	if !found && f.AMStarts != refusal.No {
		s, found = sc.unknownGate(sc.Queues().AtPath(f.Queue), job)
		// What is refused in an open queue is refused in any.
		if f.Accepted == refusal.No {
			left.Accepted, left.Refusal, left.Containers, left.LimitedBy = f.Accepted, f.Refusal, f.Containers, f.LimitedBy
		}
	}
	if found {
		left.Notes = []string{fmt.Sprintf("Whether the job starts depends on %s, which is unknown (%s).", s.Key, s.Where())}
		*f = left
	}
}

// unknownFor returns an unknown setting on which it depends whether the job starts in the queue at path.
func (sc *Scheduler) unknownFor(path string, job fit.Job) (conf.Setting, bool) {
	if s, found := sc.unknownRoute(job); found {
		return s, true
	}
	return sc.unknownGate(sc.Queues().AtPath(path), job)
}

// unknownRoute returns an unknown setting that may send the job to another queue or partition.
func (sc *Scheduler) unknownRoute(job fit.Job) (conf.Setting, bool) {
	var settings []conf.Setting
	if lists, _ := sc.Rules.MappingLists(); job.User != "" && len(lists) > 0 {
		settings = append(settings, sc.Conf(conf.QueueScheduler).Get(placement.MappingOverrideKey))
	}
	if job.Label == "" && sc.Has(release.LabelsNodes) {
		settings = append(settings, job.AM.Label, job.Task.Label)
	}
	return firstUnknown(settings)
}

// unknownGate returns an unknown setting that may keep the job out of its leaf, or from starting there.
func (sc *Scheduler) unknownGate(leaf *queue.Queue, job fit.Job) (conf.Setting, bool) {
	const parallel = "max-parallel-apps"
	var settings []conf.Setting
	if job.User != "" && sc.Has(release.SubmitACLSwitch) {
		settings = append(settings, sc.Conf(conf.ResourceManager).Get(acl.EnableKey))
	}
	if leaf != nil && job.Label == "" && sc.Has(release.LabelsNodes) {
		settings = append(settings, leaf.InheritedSetting(queue.DefaultLabelKey))
	}
	for q := leaf; q != nil; q = q.Parent {
		settings = append(settings, queue.Peek(q, "state"))
		if sc.Has(release.ParallelAppLimits) {
			settings = append(settings, sc.Queues().SettingOrGlobal(q, parallel))
		}
	}
	if sc.Has(release.ParallelAppLimits) {
		c := sc.Conf(conf.QueueScheduler)
		settings = append(settings, c.Get(conf.SchedulerPrefix+"user."+parallel), c.Get(conf.SchedulerPrefix+"user."+job.User+"."+parallel))
	}
	return firstUnknown(settings)
}

func firstUnknown(settings []conf.Setting) (conf.Setting, bool) {
	i := slices.IndexFunc(settings, func(s conf.Setting) bool { return s.Needs != "" })
	if i < 0 {
		return conf.Setting{}, false
	}
	return settings[i], true
}
