package queues

import (
	"fmt"
	"math"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/rules/internal/check"
)

func checkParentMaximum(p *lint.Pass) {
	m := p.Model
	ofCapacity := release.Named(m.Release).Has(release.MaximumOfParentCapacity)
	var causes sharedCauses
	for _, q := range m.Queues {
		if q.Parent == nil || q.Parent.Parent == nil || q.Dynamic || refusedSharesOf(p).queues[q] {
			continue
		}
		own, parent := q.Shares[0], q.Parent.Shares[0]
		if !own.MaxCapacity.IsSet() || own.ConfiguredMax != nil || hasMaximum(own) != capacity.Yes || hasMaximum(parent) != capacity.No ||
			!(parent.AbsoluteCapacity < parent.AbsoluteMaxCapacity) || p.Flagged(own.MaxCapacity.Key) {
			continue
		}
		fraction := own.AbsoluteMaxCapacity / parent.AbsoluteMaxCapacity
		if !ofCapacity && !(fraction < 1) || isUnknown(fraction) {
			continue
		}
		causes.add(q.Parent.Path, func() lint.Finding { return parentMaximumFinding(m, q, ofCapacity) })
	}
	causes.report(p)
}

// hasMaximum tells a maximum that is set from one that is absent or -1.
func hasMaximum(s capacity.Share) capacity.Verdict {
	text := s.MaxCapacity.Text("-1")
	switch {
	case !s.MaxCapacity.Known():
		return capacity.Unknown
	case text == "-1" || text == "-1.0":
		return capacity.No
	}
	return capacity.Yes
}

func parentMaximumFinding(m *capacity.Model, q *capacity.Queue, ofCapacity bool) lint.Finding {
	own, parent := q.Shares[0], q.Parent.Shares[0]
	reach := check.SharePercent(own.AbsoluteMaxCapacity) + " of the cluster"
	if own.Maximum != nil {
		reach += fmt.Sprintf(" (%d MB)", own.Maximum.MemoryMB)
	}
	f := lint.Finding{
		Message: fmt.Sprintf("%s has a maximum capacity of %s and its parent has none, so in Hadoop %s it can take %s",
			q.Path, own.MaxCapacity.Text(""), m.Release, reach),
		Remedy:  fmt.Sprintf("Set %s to what the parent may take, or to 100 if it may take everything.", parent.MaxCapacity.Key),
		Setting: *parent.MaxCapacity, Related: []capacity.Setting{*own.MaxCapacity},
	}
	if ofCapacity {
		f.Message += fmt.Sprintf(": this release counts from the parent's capacity of %s, not from its maximum",
			check.SharePercent(parent.AbsoluteCapacity))
		f.Remedy = fmt.Sprintf("Set %s before an upgrade: from 0.23.1 the same line counts from the parent's maximum, which is then 100%%.",
			parent.MaxCapacity.Key)
	} else {
		f.Message += fmt.Sprintf(": the maximum counts from the %s that the parent can reach, not from its guaranteed %s",
			check.SharePercent(parent.AbsoluteMaxCapacity), check.SharePercent(parent.AbsoluteCapacity))
	}
	return f
}

// eachKnownShare calls visit for each share of a running leaf that is above 0, and of a known size.
func eachKnownShare(p *lint.Pass, visit func(q *capacity.Queue, s *capacity.Share, total capacity.Resource)) {
	m := p.Model
	if m.Allocation.Minimum == nil {
		return
	}
	for _, q := range runningLeaves(p) {
		for i := range q.Shares {
			s, total := &q.Shares[i], m.Partitions[i].Total
			if s.Guaranteed != nil && total != nil && total.MemoryMB > 0 && s.AbsoluteCapacity > 0 && q.CanAccess(s.Partition) &&
				!p.Flagged(s.Capacity.Key) && !p.Flagged(s.MaxCapacity.Key) {
				visit(q, s, *total)
			}
		}
	}
}

// leastPercent is the share of a total that holds the amount, rounded up to a hundredth of a percent.
func leastPercent(amount, total int64) string {
	return check.SharePercent(float32(math.Ceil(float64(amount)*1e4/float64(total)) / 1e4))
}

func checkBelowOneContainer(p *lint.Pass) {
	eachKnownShare(p, func(q *capacity.Queue, s *capacity.Share, total capacity.Resource) {
		least := p.Model.Allocation.Minimum.MemoryMB
		if s.Guaranteed.MemoryMB >= least || total.MemoryMB < least {
			return
		}
		p.Report(lint.Finding{
			Severity: nodeSizeSeverity(p.Model),
			Message: fmt.Sprintf("%s is guaranteed %s of %d MB%s, which is %d MB: less than one container of %d MB",
				q.Path, check.SharePercent(s.AbsoluteCapacity), total.MemoryMB, phrase.InPartition(s.Partition),
				s.Guaranteed.MemoryMB, least),
			Remedy: fmt.Sprintf("Give it at least %s of the nodes, or add nodes. Until then all that it runs is borrowed.",
				leastPercent(least, total.MemoryMB)),
			Setting: *s.Capacity,
		})
	})
}

func checkQueueWithoutVCores(p *lint.Pass) {
	eachKnownShare(p, func(q *capacity.Queue, s *capacity.Share, total capacity.Resource) {
		if s.Guaranteed.VCores > 0 || total.VCores == 0 || s.Guaranteed.MemoryMB < p.Model.Allocation.Minimum.MemoryMB {
			return
		}
		p.Report(lint.Finding{
			Severity: nodeSizeSeverity(p.Model),
			Message: fmt.Sprintf("%s is guaranteed %d MB%s and none of the %d vcores, because Hadoop truncates its share",
				q.Path, s.Guaranteed.MemoryMB, phrase.InPartition(s.Partition), total.VCores),
			Remedy: fmt.Sprintf("Give it at least one vcore, which is %s of the nodes, or offer more vcores.",
				leastPercent(1, total.VCores)),
			Setting: *s.Capacity,
		})
	})
}

// nodeSizeSeverity lowers a finding about the cluster's size to info where the size of a node is only Hadoop's default.
func nodeSizeSeverity(m *capacity.Model) lint.Severity {
	for _, g := range m.NodeGroups {
		if s, configured := g.Sources[capacity.MemoryType]; configured && !s.IsSet() {
			return lint.Info
		}
	}
	return lint.Warning
}

// userLimitFactorSetting returns the setting in force, which may be one for all queues, and the queue's own.
func userLimitFactorSetting(m *capacity.Model, q *capacity.Queue) (inForce, own capacity.Setting) {
	if check.MRv1(m) {
		return m.SlotUserLimitFactor(q), m.SlotQueueSetting(q, "user-limit-factor")
	}
	return m.SettingOrGlobal(q, "user-limit-factor"), q.Setting("user-limit-factor")
}

func userReach(q *capacity.Queue) (reach, ceiling float32) {
	s := &q.Shares[0]
	return s.AbsoluteCapacity * q.UserLimitFactor, min(s.AbsoluteMaxCapacity, 1)
}

// checkUserLimitFactor gives a finding to each queue whose maximum is written out, and one to all the others.
// Where the queues are many it is the cluster's policy, and they all make one.
func checkUserLimitFactor(p *lint.Pass) {
	const many = 20
	var held []*capacity.Queue
	for _, q := range runningLeaves(p) {
		// Who chose a factor other than 1 and no maximum knows what the factor does.
		reach, ceiling := userReach(q)
		if reach > 0 && reach < ceiling*0.99 && (q.UserLimitFactor == 1 || q.Shares[0].MaxCapacity.IsSet()) {
			held = append(held, q)
		}
	}
	var causes sharedCauses
	for _, q := range held {
		cause := ""
		if q.Shares[0].MaxCapacity.IsSet() && len(held) <= many {
			cause = q.Path
		}
		causes.add(cause, func() lint.Finding { return userLimitFinding(p.Model, q, cause != "") })
	}
	causes.report(p)
}

func userLimitFinding(m *capacity.Model, q *capacity.Queue, alone bool) lint.Finding {
	s := q.Shares[0]
	reach, ceiling := userReach(q)
	_, own := userLimitFactorSetting(m, q)
	needed := fmt.Sprint(math.Ceil(float64(ceiling/s.AbsoluteCapacity)*10-1e-3) / 10)
	f := lint.Finding{
		Message: fmt.Sprintf("one user of %s stops at %s of the cluster, though the queue may grow to %s: its user-limit-factor is %v",
			q.Path, check.SharePercent(reach), check.SharePercent(ceiling), q.UserLimitFactor),
		Remedy:  fmt.Sprintf("Set %s to %s to let one user reach the maximum.", own.Key, needed),
		Setting: own, Related: []capacity.Setting{*s.MaxCapacity, *s.Capacity},
	}
	if alone && q.UserLimitFactor == 1 {
		f.Changes = check.SettingTo(own, capacity.CapacityScheduler, needed)
	}
	return f
}
