package queues

import (
	"fmt"
	"math"
	"slices"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/rules/internal/check"
)

func preemptionSetting(m *capacity.Model, suffix string) capacity.Setting {
	return m.Conf(capacity.QueueScheduler).Get(preemptionPrefix + suffix)
}

func canBorrow(s capacity.Share) bool { return s.AbsoluteMaxCapacity > s.AbsoluteCapacity*1.0001 }

// lender returns a running leaf at or below q, other than the borrower, that has a guarantee in the partition.
func lender(q, borrower *capacity.Queue, partition int) *capacity.Queue {
	if q.Leaf && q != borrower && q.State == capacity.Running && q.Shares[partition].AbsoluteCapacity > 0 {
		return q
	}
	for _, child := range q.Children {
		if found := lender(child, borrower, partition); found != nil {
			return found
		}
	}
	return nil
}

// checkDeadZone finds a leaf that can fill a parent, or the partition, and still be within max_ignored_over_capacity.
func checkDeadZone(p *lint.Pass, policy *capacity.PreemptionPolicy) {
	setting := preemptionSetting(p.Model, "max_ignored_over_capacity")
	for _, q := range runningLeaves(p) {
		for i, share := range q.Shares {
			reach := min(float64(share.AbsoluteMaxCapacity), float64(share.AbsoluteCapacity)*(1+policy.DeadZone))
			filled := q
			for filled.Parent != nil && float64(filled.Parent.Shares[i].AbsoluteMaxCapacity) <= reach {
				filled = filled.Parent
			}
			starved := lender(filled, q, i)
			if starved == nil || q.PreemptionDisabled || !q.CanAccess(share.Partition) || p.Flagged(setting.Key) {
				continue
			}
			lent := float64(filled.Shares[i].AbsoluteMaxCapacity/share.AbsoluteCapacity) - 1
			p.Report(lint.Finding{
				Message: fmt.Sprintf("once %s fills %s%s, %s gets nothing back: that is %s%% above the guarantee, "+
					"and preemption ignores %s%%",
					q.Path, filled.Path, phrase.InPartition(share.Partition), starved.Path,
					phrase.Percent(float32(lent), 2), phrase.Percent(float32(policy.DeadZone), 6)),
				Remedy:  fmt.Sprintf("Lower max_ignored_over_capacity to 0, or keep room with a lower maximum-capacity on %s.", q.Path),
				Setting: setting, Related: []capacity.Setting{*share.Capacity}, Subject: q.Path + share.Partition,
			})
		}
	}
}

// checkProtectedBorrower finds the queues whose disable_preemption also protects what they borrow.
func checkProtectedBorrower(p *lint.Pass, _ *capacity.PreemptionPolicy) {
	leaves, reported := runningLeaves(p), map[string]bool{}
	// Where no borrower can be preempted, preemption-cannot-act says so.
	if !slices.ContainsFunc(leaves, func(q *capacity.Queue) bool { return !q.PreemptionDisabled && canBorrow(q.Shares[0]) }) {
		return
	}
	for _, q := range leaves {
		share := q.Shares[0]
		if !q.PreemptionDisabled || !canBorrow(share) {
			continue
		}
		setting := q.InheritedSetting("disable_preemption")
		if reported[setting.Key] || p.Flagged(setting.Key) {
			continue
		}
		reported[setting.Key] = true
		p.Report(lint.Finding{
			Message: fmt.Sprintf("%s may grow from %s%% to %s%% of the cluster, and preemption never gives that back to its owners",
				q.Path, phrase.Percent(share.AbsoluteCapacity, 3), phrase.Percent(share.AbsoluteMaxCapacity, 3)),
			Remedy:  "If the other queues' guarantees are to hold, lower its maximum-capacity to its capacity.",
			Setting: setting, Related: []capacity.Setting{*share.MaxCapacity},
		})
	}
}

// checkContainerAboveRound finds the largest configured container, if one pass may not take as much.
func checkContainerAboveRound(p *lint.Pass, policy *capacity.PreemptionPolicy) {
	m := p.Model
	total, setting := m.Cluster(), preemptionSetting(m, "total_preemption_per_round")
	borrows := func(q *capacity.Queue) bool { return !q.PreemptionDisabled && slices.ContainsFunc(q.Shares, canBorrow) }
	if total == nil || total.MemoryMB == 0 || p.Flagged(setting.Key) || !slices.ContainsFunc(runningLeaves(p), borrows) {
		return
	}
	var largest capacity.Request
	var mb int64
	for _, r := range m.Requests() {
		if packings, err := m.Pack(r, ""); err == nil && !r.IsAM() && len(packings) > 0 {
			if size := packings[0].Container; size != nil && size.MemoryMB > mb {
				largest, mb = r, size.MemoryMB
			}
		}
	}
	perRound := int64(float64(total.MemoryMB) * float64(policy.PerRound))
	if mb <= perRound {
		return
	}
	enabled := m.Conf(capacity.ResourceManager).Get("yarn.resourcemanager.scheduler.monitor.enable")
	enough := min(math.Floor(100*float64(mb)/float64(total.MemoryMB))+1, 100) / 100
	p.Report(lint.Finding{
		Message: fmt.Sprintf("one pass of preemption may take %s, so it never takes %s of %s: it kills a smaller ApplicationMaster "+
			"in its place, or nothing", phrase.Memory(perRound), largest.Subject(), phrase.Memory(mb)),
		Remedy:  fmt.Sprintf("Raise total_preemption_per_round to at least %v.", enough),
		Setting: setting, Related: []capacity.Setting{largest.Memory, enabled},
	})
}

// checkBalanceWait follows cleanupStaledPreemptionCandidates, which forgets a warning after twice max_wait_before_kill.
func checkBalanceWait(p *lint.Pass, policy *capacity.PreemptionPolicy) {
	const balance = "preemption-to-balance-queue-after-satisfied."
	setting := preemptionSetting(p.Model, balance+"max-wait-before-kill")
	lastPassBeforeKill := (policy.BalanceWaitMS - 1) / policy.IntervalMS * policy.IntervalMS
	if !policy.Balances || lastPassBeforeKill <= 2*policy.WaitMS || p.Flagged(setting.Key) {
		return
	}
	p.Report(lint.Finding{
		Message: fmt.Sprintf("preemption to balance queues never kills: it waits %d ms, and a warning is forgotten after %d ms",
			policy.BalanceWaitMS, 2*policy.WaitMS),
		Remedy:  fmt.Sprintf("Lower %smax-wait-before-kill to %d, twice max_wait_before_kill.", balance, 2*policy.WaitMS),
		Setting: setting, Related: []capacity.Setting{preemptionSetting(p.Model, balance+"enabled")},
	})
}

// checkAmbiguousLeaf finds a leaf that the policy looks up by a short name which another queue has too.
func checkAmbiguousLeaf(p *lint.Pass, policy *capacity.PreemptionPolicy) {
	if !policy.WithinQueues && !policy.Balances {
		return
	}
	setting := preemptionSetting(p.Model, "intra-queue-preemption.enabled")
	if !policy.WithinQueues {
		setting = preemptionSetting(p.Model, "preemption-to-balance-queue-after-satisfied.enabled")
	}
	named := map[string][]string{}
	for _, q := range p.Model.Queues {
		named[q.Name] = append(named[q.Name], q.Path)
	}
	for _, q := range runningLeaves(p) {
		exposed := !q.IntraQueuePreemptionDisabled || !q.PreemptionDisabled && slices.ContainsFunc(q.Shares, canBorrow)
		if paths := named[q.Name]; len(paths) > 1 && exposed && check.ReleasesWith(release.SubmissionByPath)(p.Model) {
			delete(named, q.Name)
			p.Report(lint.Finding{
				Message: fmt.Sprintf("%s have one short name, so each pass of preemption that picks a container of %s "+
					"throws, and takes nothing",
					phrase.Some(paths, 3), q.Path),
				Remedy:  "Give the queues different names, or turn this setting off.",
				Setting: setting, Subject: q.Name,
			})
		}
	}
}
