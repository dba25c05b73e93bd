package allocate

import (
	"fmt"
	"math"
	"sort"
	"strconv"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// ApplicationLimits works out each limit on the queue's running applications alone, on top of those that are there first.
func (s *Simulation) ApplicationLimits(job *Job, u *User) []fit.Limit {
	q := job.Queue
	var limits []fit.Limit
	if !job.Unmanaged {
		limits = []fit.Limit{s.nodeLimit(job.AM), s.queueLimit(q, job.AM), s.userLimitOn(q, u, job.AM)}
	}
	counted := len(limits)
	limits = append(limits, s.activationLimits(job, u)...)
	limits = append(limits, s.parallelLimits(q, u)...)
	limits = append(limits, s.acceptanceLimits(q)...)
	for i := range limits[counted:] {
		l := &limits[counted+i]
		if n := s.takenOf(l.Name, q, u); n > 0 {
			l.Allows, l.Arithmetic = new(max(*l.Allows-n, 0)), fmt.Sprintf("%s Those before it take %d.", l.Arithmetic, n)
			if l.Reason != "" {
				l.Reason += fmt.Sprintf(" It is shared with the %d before it.", n)
			}
		}
	}
	return limits
}

// takenOf returns how many of the applications that a limit allows are there already.
func (s *Simulation) takenOf(limit string, q *QueueState, u *User) int {
	switch limit {
	case limitedby.AMShare:
		return len(q.active)
	case limitedby.UserAMShare:
		return u.active
	case limitedby.ParallelApps:
		return q.runnable
	case limitedby.UserParallelApps:
		return *u.runnable
	case limitedby.Applications:
		return q.applications
	}
	return u.applications
}

// activationLimits words the AM share of the queue and of one user.
func (s *Simulation) activationLimits(job *Job, u *User) []fit.Limit {
	if s.Has(release.CountsActiveApplications) {
		return s.activeApplicationLimits(job.Queue)
	}
	q, part := job.Queue, s.amSharePartition(job)
	label := s.Partitions[part].Name
	share := s.amShare(q, part, u)
	percent, setting := s.tree.AMPercent(q.Queue, label)
	// fill returns how many AMs a limit holds, the type that decides it, and the arithmetic.
	fill := func(limit resource.Resource) (*int, string, string) {
		n := sort.Search(math.MaxInt32, func(n int) bool { return !s.withinAMShare(resource.Times(job.AMCharge, int64(n+1)), limit) })
		name := s.scarcest(limit, job.AMCharge)
		sum := fmt.Sprintf("%d / %d = %d.", limit.Get(name), job.AMCharge.Get(name), n)
		if size := job.AMCharge.Get(name); size == 0 || limit.Get(name)/size != int64(n) {
			name = s.dominantType(limit)
			sum = fmt.Sprintf("%d AMs are within that share of the cluster.", n)
		}
		if n == 0 {
			sum += " A queue's first application starts anyway."
		}
		return new(max(n, 1)), name, sum
	}
	allows, name, sum := fill(share.queue)
	ofQueue := fit.Limit{Name: limitedby.AMShare, Allows: allows, Setting: q.LabelSetting(label, "maximum-am-resource-percent"),
		Arithmetic: fmt.Sprintf("AMs may hold %v (maximum-am-resource-percent, %s) of %s, or %d in whole steps: %s",
			percent, setting.Where(), resource.AmountText(name, share.base.Get(name)), share.queue.Get(name), sum)}
	// reason sets a share against what one AM takes of it.
	reason := func(whose string, limit resource.Resource, name, why string) string {
		text := fmt.Sprintf("%s ApplicationMasters may hold %s, and each takes %s. That is a maximum-am-resource-percent of %v (%s) of %s.",
			whose, readable(name, limit), readable(name, job.AMCharge), percent, setting.Where(), why)
		if !s.withinAMShare(job.AMCharge, limit) {
			text += " Only the first starts regardless."
		}
		return text
	}
	ofQueue.Reason = reason("The queue's", share.queue, name, readable(name, share.base))
	// Twice the share, or else enough for one more application.
	needed := float64(s.calc.Ratio(resource.Times(job.AMCharge, int64(*allows+1)), share.base))
	largerPercent := ""
	if raised := min(math.Ceil(100*max(2*float64(percent), needed)-1e-4)/100, 1); raised > float64(percent) {
		largerPercent = strconv.FormatFloat(raised, 'f', -1, 64)
	}

	allows, name, sum = fill(share.user)
	factor := s.tree.SettingOrGlobal(q.Queue, "user-limit-factor")
	times := fmt.Sprintf(" × %v (user-limit-factor, %s)", q.UserLimitFactor, factor.Where())
	if s.tree.HasNoUserLimitFactor(q.Queue) {
		times = ""
	}
	user := fit.Limit{Name: limitedby.UserAMShare, Allows: allows, PerUser: true, Setting: q.Setting("user-limit-factor"),
		Arithmetic: fmt.Sprintf("One user's AMs may hold %v of the guaranteed %s%s, or %d in whole steps: %s",
			percent, resource.AmountText(name, q.guarantee[part].Get(name)), times, share.user.Get(name), sum)}
	user.Reason = reason("One user's", share.user, name, "the guaranteed "+readable(name, q.guarantee[part])+times)
	raising := s.factorToMaximum(q, part, job.AM.Size)
	switch {
	case share.user.Equal(share.queue):
		user.Arithmetic, user.Reason = "One user's AMs may hold all of the queue's AM share.", ofQueue.Reason
		fallthrough
	case raising == "" || q.UserLimitFactor == -1:
		user.Setting, raising = ofQueue.Setting, largerPercent
	}
	return []fit.Limit{fit.RaisedBy(ofQueue, largerPercent), fit.RaisedBy(user, raising)}
}

// activeApplicationLimits words the releases that count applications, whatever their size.
func (s *Simulation) activeApplicationLimits(q *QueueState) []fit.Limit {
	percent, setting := s.tree.AMPercent(q.Queue, "")
	raised := ""
	if percent < 1 {
		raised = strconv.FormatFloat(float64(min(2*percent, 1)), 'f', -1, 32)
	}
	own := q.Setting("maximum-am-resource-percent")
	return []fit.Limit{
		fit.RaisedBy(fit.Limit{Name: limitedby.AMShare, Allows: q.MaxActiveApplications, Setting: own,
			Arithmetic: fmt.Sprintf("%v (maximum-am-resource-percent, "+
				"%s) of the queue's maximum, in minimum allocations, is %d. The AM's own size plays no part.",
				percent, setting.Where(), *q.MaxActiveApplications)}, raised),
		fit.RaisedBy(fit.Limit{Name: limitedby.UserAMShare, Allows: q.MaxActiveApplicationsPerUser, PerUser: true, Setting: own,
			Reason: fmt.Sprintf("One user may run %d in %s, by a maximum-am-resource-percent of %v (%s) and the queue's user limits.",
				*q.MaxActiveApplicationsPerUser, q.Path, percent, setting.Where()),
			Arithmetic: fmt.Sprintf("The same of its guarantee × %v%% (minimum-user-limit-percent) × %v (user-limit-factor) is %d.",
				q.MinimumUserLimitPercent, q.UserLimitFactor, *q.MaxActiveApplicationsPerUser)}, raised),
	}
}

func (s *Simulation) parallelLimits(leaf *QueueState, u *User) (limits []fit.Limit) {
	var tightest *fit.Limit
	for _, q := range leaf.fromRoot {
		if q.MaxParallelApps == nil || *q.MaxParallelApps == math.MaxInt32 {
			continue
		}
		if allows := max(*q.MaxParallelApps-(q.runnable-leaf.runnable), 0); tightest == nil || allows < *tightest.Allows {
			setting := s.tree.SettingOrGlobal(q.Queue, "max-parallel-apps")
			tightest = new(fit.RaisedBy(fit.Limit{Name: limitedby.ParallelApps, Allows: &allows, Setting: setting,
				Arithmetic: fmt.Sprintf("%s runs at most %d at once (%s).", q.Path, *q.MaxParallelApps, setting.Where())},
				fit.Doubled(*q.MaxParallelApps)))
		}
	}
	if tightest != nil {
		limits = append(limits, *tightest)
	}
	if most, setting, _ := UserMaxParallelApps(s.Cluster, u.name); most < math.MaxInt32 {
		limits = append(limits,
			fit.RaisedBy(fit.Limit{Name: limitedby.UserParallelApps, Allows: new(max(most, 0)), PerUser: true, Setting: setting,
				Arithmetic: fmt.Sprintf("One user runs at most %d at once, in all queues together (%s).", most, setting.Where())},
				fit.Doubled(most)))
	}
	return limits
}

// acceptanceLimits words the bounds on running and waiting applications together.
func (s *Simulation) acceptanceLimits(q *QueueState) (limits []fit.Limit) {
	root, own := q.fromRoot[0], q.Setting("maximum-applications")
	system := s.Conf(conf.QueueScheduler).Get(conf.SchedulerPrefix + "maximum-applications")
	if left := s.maxApplications - (root.applications - q.applications); s.maxApplications < math.MaxInt32 &&
		(left <= *q.MaxApplications || s.admitsAll(q)) {
		limits = append(limits, fit.RaisedBy(fit.Limit{Name: limitedby.Applications, Allows: new(max(left, 0)), Setting: system,
			Arithmetic: fmt.Sprintf("The cluster accepts %d, running and waiting (%s).", s.maxApplications, system.Where())},
			fit.Doubled(s.maxApplications)))
		if left == *q.MaxApplications && !own.Exists() {
			return append(limits, s.userAcceptanceLimit(q.Queue, own))
		}
	}
	if s.admitsAll(q) {
		return limits
	}
	source := own.Where()
	if n, _ := own.Int(-1); n < 0 {
		general := s.tree.ApplicationsSetting(q.Queue)
		source = "from " + general.Key + ", " + general.Where()
	}
	return append(limits, fit.RaisedBy(fit.Limit{Name: limitedby.Applications, Allows: q.MaxApplications, Setting: own,
		Arithmetic: fmt.Sprintf("%s accepts %d, running and waiting (%s).", q.Path, *q.MaxApplications, source)},
		fit.Doubled(max(*q.MaxApplications, 5))),
		s.userAcceptanceLimit(q.Queue, own))
}

func (s *Simulation) userAcceptanceLimit(q *queue.Queue, own conf.Setting) fit.Limit {
	limit := fit.Limit{Name: limitedby.UserApplications, Allows: new(max(*q.MaxApplicationsPerUser, 0)), PerUser: true, Setting: own,
		Arithmetic: "One user may have all of those.",
		Reason:     fmt.Sprintf("%s accepts %d from one user, running and waiting.", q.Path, max(*q.MaxApplicationsPerUser, 0))}
	if *q.MaxApplicationsPerUser != *q.MaxApplications {
		limit.Arithmetic = fmt.Sprintf("One user may have %d × %v%% (minimum-user-limit-percent) × %v (user-limit-factor) = %d.",
			*q.MaxApplications, q.MinimumUserLimitPercent, q.UserLimitFactor, *q.MaxApplicationsPerUser)
	}
	if part := float64(q.MinimumUserLimitPercent/100) * float64(q.UserLimitFactor); part > 0 {
		return fit.RaisedBy(limit, fit.Doubled(max(*q.MaxApplications, int(min(math.Ceil(1/part), math.MaxInt32)))))
	}
	return limit
}
