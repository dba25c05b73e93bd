package queues

import (
	"fmt"

	"caplint/capacity"
	"caplint/lint"
	"caplint/rules/internal/check"
	"caplint/rules/internal/containers"
)

func checkQueueTooSmall(p *lint.Pass) {
	m := p.Model
	requests := check.RequestsOf(p)
	job := capacity.Job{AM: check.RequestOfKind(requests, capacity.KindAM), Task: check.RequestOfKind(requests, capacity.KindMap)}
	am, task := check.ContainerOf(p, job.AM), check.ContainerOf(p, job.Task)
	if am == nil || task == nil || len(m.Partitions) == 0 || m.Partitions[0].Total == nil || m.Partitions[0].Total.MemoryMB == 0 ||
		job.Task.Label.Exists() || job.AM.Label.Exists() || p.Flagged(job.AM.Memory.Key) || p.Flagged(job.Task.Memory.Key) {
		return
	}
	both := capacity.Resource{MemoryMB: am.MemoryMB + task.MemoryMB, VCores: am.VCores + task.VCores}
	needs := fmt.Sprintf("an ApplicationMaster and one map task need %s", containers.CountedSize(m, both))
	if total := *m.Partitions[0].Total; m.Holds(total, both) == 0 {
		f := lint.Finding{
			Message: fmt.Sprintf("the whole cluster has %s and %s, so a job starts and then hangs",
				containers.CountedSize(m, total), needs),
			Remedy: "Give the nodes more, or ask for a smaller ApplicationMaster.",
		}
		f.Setting, f.Related = check.RankSettings(m.NodeGroups[0].Sources[capacity.MemoryType], job.AM.Memory, job.Task.Memory)
		p.Report(f)
		return
	}
	usual := queueOfJob(m, job.Task)
	var causes sharedCauses
	for _, q := range runningLeaves(p) {
		s := &q.Shares[0]
		switch {
		case s.Maximum == nil || !(s.AbsoluteMaxCapacity > 0) || isZero(q.MaxApplications) || q.DefaultLabel != "":
		case m.Holds(*s.Maximum, both) == 0:
			limit := limitingMaximum(q)
			causes.add(limit.Key, func() lint.Finding {
				f := lint.Finding{
					Severity: nodeSizeSeverity(m),
					Message: fmt.Sprintf("%s can grow to %s and %s, so such a job never gets to run a task",
						q.Path, containers.CountedSize(m, *s.Maximum), needs),
					Remedy: fmt.Sprintf("Let it reach at least %s of the cluster, or ask for smaller containers.",
						leastPercent(both.MemoryMB, m.Partitions[0].Total.MemoryMB)),
					Setting: limit,
				}
				if both.MemoryMB <= s.Maximum.MemoryMB {
					f.Remedy = fmt.Sprintf("Let it reach at least %d vcores.", both.VCores)
				}
				// Another queue may be meant for smaller jobs, if it holds two of the smallest containers.
				if q != usual && s.Maximum.MemoryMB >= 2*m.Allocation.Minimum.MemoryMB {
					f.Severity = lint.Info
				}
				return f
			})
		case q == usual && s.Guaranteed != nil && q.UserLimitFactor > 0 &&
			float32(s.Guaranteed.MemoryMB)*q.UserLimitFactor < float32(both.MemoryMB):
			checkUserLimit(p, q, job, needs)
		}
	}
	causes.report(p)
}

// limitingMaximum returns the nearest maximum, from the queue upwards, that takes something away.
func limitingMaximum(q *capacity.Queue) capacity.Setting {
	at := q
	for at.Parent != nil &&
		!(at.Shares[0].MaxCapacity.IsSet() && at.Shares[0].AbsoluteMaxCapacity < at.Parent.Shares[0].AbsoluteMaxCapacity) {
		at = at.Parent
	}
	if at.Parent == nil {
		at = q
	}
	return *at.Shares[0].MaxCapacity
}

// checkUserLimit asks the model, as the user limit differs by release. That is too slow to do for every queue.
func checkUserLimit(p *lint.Pass, q *capacity.Queue, job capacity.Job, needs string) {
	m := p.Model
	job.Queue = q.Path
	fit, err := m.Predict(job, capacity.CountContainers)
	if err != nil || fit.Accepted != capacity.Yes || !isZero(fit.Containers) || fit.LimitedBy != capacity.LimitUser {
		return
	}
	s := q.Shares[0]
	factor, own := userLimitFactorSetting(m, q)
	p.Report(lint.Finding{
		Severity: nodeSizeSeverity(m),
		Message: fmt.Sprintf("one user of %s is held to about %d MB x a user-limit-factor of %v, and %s, so a job starts and then hangs",
			q.Path, s.Guaranteed.MemoryMB, q.UserLimitFactor, needs),
		Remedy:  fmt.Sprintf("Raise %s, or the queue's capacity.", own.Key),
		Setting: factor, Related: []capacity.Setting{*s.Capacity},
	})
}

func checkTooFewSlots(p *lint.Pass) {
	for _, r := range check.RequestsOf(p) {
		checkSlotLimits(p, r)
	}
}

// checkSlotLimits finds the queues of 1.2 whose maximum or user limit is below one task.
func checkSlotLimits(p *lint.Pass, r capacity.Request) {
	m := p.Model
	packing := check.PackingsOf(m, r)[0]
	if packing.SlotsPerTask == nil || *packing.SlotsPerTask < 1 || p.Flagged(r.Memory.Key) {
		return
	}
	slots := *packing.SlotsPerTask
	for _, q := range runningLeaves(p) {
		if q.Slots == nil || isZero(q.MaxApplications) {
			continue
		}
		f := lint.Finding{Subject: r.Kind}
		maximum, user := q.Slots.Max(r.Kind), q.UserSlots(r.Kind, slots)
		if maximum != nil && *maximum > 0 && *maximum < slots {
			f.Message = fmt.Sprintf("queue %s may hold %d %s slots", q.Name, *maximum, r.Kind)
			f.Setting, f.Remedy = *q.Shares[0].MaxCapacity, "Raise its maximum capacity, or ask for less memory."
		} else if user != nil && *user < slots {
			f.Message = fmt.Sprintf("a user of queue %s may hold %d %s slots (a user-limit-factor of %v, truncated)",
				q.Name, *user, r.Kind, q.UserLimitFactor)
			f.Setting, f.Remedy = m.SlotUserLimitFactor(q), "Raise its user-limit-factor to 1 or more."
		} else {
			continue
		}
		f.Message += fmt.Sprintf(" and %s takes %d, so its job is accepted and never ends", r.Subject(), slots)
		p.Report(f)
	}
}
