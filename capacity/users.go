package capacity

import (
	"caplint/capacity/internal/acl"
	"caplint/capacity/internal/capsched/limits"
	"caplint/capacity/internal/capsched/preempt"
	"caplint/capacity/internal/fairsched/tree"
)

// A UserAccess is what a leaf offers one user.
type UserAccess struct {
	// Share, a fraction of the partition, and Maximum are how far the leaf's only user can grow. The last container may pass them.
	Share   float32
	Maximum *Resource
	// Submitters joins every ACL that lets a user submit. Its Setting admits everyone, or is why SubmittersKnown is false.
	Submitters      ACL
	SubmittersKnown bool
	// Preemptible says whether what the leaf holds above its guarantee can be taken back.
	Preemptible Verdict
}

// UserAccess describes a leaf in the model's i-th partition.
// It is nil but for a leaf of the Fair Scheduler, or of the Capacity Scheduler of 2.2 or later.
func (m *Model) UserAccess(q *Queue, i int) *UserAccess {
	if q.Fair != nil && q.Leaf {
		return m.fairAccess(q)
	}
	if m.master.Capacity() == nil || !q.Leaf || i >= len(q.Shares) {
		return nil
	}
	a := &UserAccess{Preemptible: Yes}
	a.Share, a.Maximum = limits.UserMaximum(m.master.Cluster, q, i)
	a.Submitters, a.SubmittersKnown = acl.Submitters(m.master.Set, q)
	switch enabled, err := preempt.Enabled(m.master.Cluster); {
	case err != nil || enabled && !q.InheritedSetting("disable_preemption").Known():
		a.Preemptible = Unknown
	case !enabled || q.PreemptionDisabled:
		a.Preemptible = No
	}
	return a
}

// fairAccess has no limit for one user but the maximums, as the Fair Scheduler has none.
func (m *Model) fairAccess(q *Queue) *UserAccess {
	a := &UserAccess{Share: 1, Maximum: tree.Reach(q), Preemptible: Yes}
	for at := q; at != nil; at = at.Parent {
		a.Share = min(a.Share, at.Shares[0].AbsoluteMaxCapacity)
	}
	a.Submitters, a.SubmittersKnown = acl.Submitters(m.master.Set, q)
	switch preemption := m.Conf(ResourceManager).Get(FairPreemptionKey); {
	case !preemption.Known() || preemption.Bool(false) && !q.Fair.Setting(FairAllowsPreemption).Known():
		a.Preemptible = Unknown
	case q.PreemptionDisabled:
		a.Preemptible = No
	}
	return a
}
