package capacity

import (
	"caplint/capacity/internal/acl"
	"caplint/capacity/internal/capsched/limits"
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

// UserAccess describes a leaf in the model's i-th partition. It is nil but for a leaf of the Capacity Scheduler of 2.2 or later.
func (m *Model) UserAccess(q *Queue, i int) *UserAccess {
	if m.master.Capacity() == nil || !q.Leaf || i >= len(q.Shares) {
		return nil
	}
	a := &UserAccess{Preemptible: Yes}
	a.Share, a.Maximum = limits.UserMaximum(m.master.Cluster, q, i)
	a.Submitters, a.SubmittersKnown = acl.Submitters(m.master.Set, q)
	monitor := m.Conf(ResourceManager).Get("yarn.resourcemanager.scheduler.monitor.enable")
	observes := m.Conf(QueueScheduler).Get("yarn.resourcemanager.monitor.capacity.preemption.observe_only")
	switch {
	case !monitor.Known() || monitor.Bool(false) && (!observes.Known() || !q.InheritedSetting("disable_preemption").Known()):
		a.Preemptible = Unknown
	case q.PreemptionDisabled || observes.Bool(false):
		a.Preemptible = No
	}
	return a
}
