package queues

import (
	"fmt"
	"math"

	"caplint/capacity"
	"caplint/lint"
	"caplint/rules/internal/check"
)

func isZero(n *int) bool { return n != nil && *n <= 0 }

func checkNoApplications(p *lint.Pass) {
	m := p.Model
	var causes sharedCauses
	for _, q := range runningLeaves(p) {
		if !isZero(q.MaxApplications) && !isZero(q.MaxApplicationsPerUser) &&
			!isZero(q.MaxActiveApplicationsPerUser) && !isZero(q.MaxParallelApps) {
			continue
		}
		f := noApplicationsFinding(m, q)
		causes.add(f.Setting.Key, func() lint.Finding { return f })
	}
	causes.report(p)
}

// noApplicationsFinding gives info where a plain 0 shows that the queue is meant to be closed.
func noApplicationsFinding(m *capacity.Model, q *capacity.Queue) lint.Finding {
	share := q.Shares[0]
	own, system := q.Setting("maximum-applications"), m.ApplicationsSetting(q)
	factor, _ := userLimitFactorSetting(m, q)
	percent := m.SettingOrGlobal(q, "minimum-user-limit-percent")
	f := lint.Finding{Effect: capacity.StopsJob}
	switch {
	case isZero(q.MaxParallelApps):
		f.Message = fmt.Sprintf("%s may run %d applications at once, so its jobs are accepted and never start", q.Path, *q.MaxParallelApps)
		f.Setting, f.Severity = m.SettingOrGlobal(q, "max-parallel-apps"), lint.Info
		f.Remedy = "Raise the limit, unless the queue is meant to hold its jobs back."
	case isZero(q.MaxApplications) && (own.IsSet() || !(share.AbsoluteCapacity > 0)):
		f.Message = fmt.Sprintf("%s takes 0 applications, so every job is refused", q.Path)
		f.Setting, f.Severity, f.Remedy = own, lint.Info, "Raise the limit, unless the queue is meant to be closed."
		if !own.IsSet() {
			f.Message += ": the limit follows from its capacity, which is 0"
			f.Setting, f.Remedy = *share.Capacity, "Give it some capacity, unless it is meant to be closed."
		}
		// A queue with a maximum of its own is meant to run on what is idle. Tools write 100 on closed queues too.
		if !own.IsSet() && share.MaxCapacity.IsSet() && share.RelativeMaxCapacity > 0 && share.RelativeMaxCapacity < 1 {
			f.Severity, f.Remedy = lint.Warning, fmt.Sprintf("Set %s, or give the queue some capacity.", own.Key)
		}
	case isZero(q.MaxApplications):
		f.Message = fmt.Sprintf("%s takes 0 applications, so every job is refused: %s of maximum-applications (%s) truncates to 0",
			q.Path, check.SharePercent(share.AbsoluteCapacity), system.Text("10000"))
		f.Setting, f.Related = check.RankSettings(system, *share.Capacity)
		f.Remedy = fmt.Sprintf("Raise %s to at least %.0f, or give the queue more capacity.",
			system.Key, math.Floor(1/float64(share.AbsoluteCapacity))+1)
	case isZero(q.MaxApplicationsPerUser):
		f.Message = fmt.Sprintf("a user of %s may have 0 applications, so every job is refused: %s",
			q.Path, userPartText(q, *q.MaxApplications))
		f.Setting, f.Related = check.RankSettings(factor, percent, own, *share.Capacity)
		f.Remedy = "Raise minimum-user-limit-percent, user-limit-factor or maximum-applications."
	default:
		f.Message = fmt.Sprintf("a user of %s may have 0 active applications, so jobs are accepted and never start: %s",
			q.Path, userPartText(q, *q.MaxActiveApplications))
		f.Setting, f.Related = check.RankSettings(percent, factor)
		f.Remedy = "Raise minimum-user-limit-percent, user-limit-factor or maximum-am-resource-percent."
	}
	return f
}

func userPartText(q *capacity.Queue, applications int) string {
	return fmt.Sprintf("%d x %v%% x a user-limit-factor of %v truncates to less than 1",
		applications, q.MinimumUserLimitPercent, q.UserLimitFactor)
}

// amShare returns the leaf's part for ApplicationMasters, and the setting to change for it.
func amShare(m *capacity.Model, q *capacity.Queue) (float32, capacity.Setting) {
	percent, s := m.AMPercent(q, "")
	if !s.Exists() {
		s = m.Conf(capacity.QueueScheduler).Get(capacity.SchedulerPrefix + "maximum-am-resource-percent")
	}
	return percent, s
}

func checkAMShareAboveOne(p *lint.Pass) {
	m := p.Model
	reported := map[string]bool{}
	for _, q := range openLeaves(m) {
		if !(q.AMShare() > 1) {
			continue
		}
		percent, s := amShare(m, q)
		if reported[s.Key] || p.Flagged(s.Key) {
			continue
		}
		reported[s.Key] = true
		f := lint.Finding{
			Message: fmt.Sprintf("the share for ApplicationMasters is a fraction, so %v is %s: "+
				"they can fill a queue and leave no room for their tasks", percent, check.SharePercent(percent)),
			Remedy: "Write a fraction below 1, such as 0.5 for half.", Setting: s,
		}
		if percent >= 5 && percent < 100 {
			f.Remedy = fmt.Sprintf("For %v%%, write %v.", percent, percent/100)
			f.Changes = []capacity.Change{{Setting: s, Value: fmt.Sprint(percent / 100)}}
		}
		p.Report(f)
	}
}

func checkAMShareOneApplication(p *lint.Pass) {
	m := p.Model
	requests := check.RequestsOf(p)
	am := check.ContainerOf(p, check.RequestOfKind(requests, capacity.KindAM))
	task := check.ContainerOf(p, check.RequestOfKind(requests, capacity.KindMap))
	if am == nil || task == nil {
		return
	}
	job := capacity.Resource{MemoryMB: am.MemoryMB + task.MemoryMB, VCores: am.VCores + task.VCores}
	var causes sharedCauses
	for _, q := range runningLeaves(p) {
		s := &q.Shares[0]
		byCount := q.MaxActiveApplications != nil && *q.MaxActiveApplications == 1
		// The first ApplicationMaster starts whatever the limit. Memory is what holds the second back under either calculator.
		bySize := s.AMLimit != nil && s.AMLimit.MemoryMB < 2*am.MemoryMB && m.Holds(*s.AMLimit, *am) < 2
		if !byCount && !bySize || s.Maximum == nil || m.Holds(*s.Maximum, job) < 2 || isZero(q.MaxApplications) || q.AMShare() >= 0.5 {
			continue
		}
		percent, setting := amShare(m, q)
		causes.add(setting.Key, func() lint.Finding {
			why := fmt.Sprintf("a share of %v for ApplicationMasters allows one", percent)
			if bySize {
				why = fmt.Sprintf("its ApplicationMasters may hold %d MB (a share of %v), and each takes %d MB",
					s.AMLimit.MemoryMB, percent, am.MemoryMB)
			}
			return lint.Finding{
				Message: fmt.Sprintf("%s runs one application at a time, though it has room for %d: %s",
					q.Path, m.Holds(*s.Maximum, job), why),
				Remedy:  fmt.Sprintf("Raise %s, for example to 0.5, or ask for a smaller ApplicationMaster.", setting.Key),
				Setting: setting, Changes: check.SettingTo(setting, capacity.CapacityScheduler, "0.5"),
			}
		})
	}
	causes.report(p)
}
