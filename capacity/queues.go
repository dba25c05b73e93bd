package capacity

import (
	"caplint/capacity/internal/capsched/share"
	"caplint/capacity/internal/mrv1"
	"caplint/capacity/internal/queue"
)

// The states that a queue can be given.
const (
	Running = queue.Running
	Stopped = queue.Stopped
)

// AnyLabel, as a queue's only label, gives it access to every partition.
const AnyLabel = queue.AnyLabel

// An AutoCreation is the way in which a parent gains children as jobs arrive.
type AutoCreation = queue.AutoCreation

// The kinds of auto-creation.
const (
	NoAutoCreation = queue.NoAutoCreation
	// ManagedCreation is auto-create-child-queue.enabled, with its leaf-queue-template.
	ManagedCreation = queue.ManagedCreation
	// FlexibleCreation is auto-queue-creation-v2.enabled, which a dynamic parent has without asking.
	FlexibleCreation = queue.FlexibleCreation
)

// A Queue is one queue of the scheduler. A nil pointer or a NaN is a figure that is unknown.
type Queue = queue.Queue

// A Mode is the way in which a capacity is written.
type Mode = queue.Mode

// The modes.
const (
	// PercentMode is a percentage of the parent. A queue with no capacity has 0%.
	PercentMode = queue.PercentMode
	// WeightMode is a weight among siblings, such as 3w.
	WeightMode = queue.WeightMode
	// AbsoluteMode is an amount, such as [memory=8192,vcores=4].
	AbsoluteMode = queue.AbsoluteMode
	// MixedMode is a vector whose resources differ in mode, such as [memory=50%,vcores=2w].
	MixedMode = queue.MixedMode
)

// A Share is a queue's part of one partition, as the ResourceManager holds it once the nodes have
// registered. A fraction is NaN, and a resource nil, where it is unknown.
type Share = queue.Share

// An UnreadCapacity is a capacity or maximum that Hadoop accepts, but does not read as it is written.
type UnreadCapacity = share.UnreadCapacity

// FindQueue looks a queue up by path or by short name. If several queues have that short name it returns
// nil and those queues, but for releases that know queues by short name alone, where the last set up wins.
func (m *Model) FindQueue(name string) (q *Queue, ambiguous []*Queue) {
	return m.master.Tree().Find(name)
}

// LegacyQueueMode reports whether capacities follow the rules that predate capacity vectors.
func (m *Model) LegacyQueueMode() bool { return m.master.Tree().LegacyQueueMode() }

// LabelShare returns the queue's share of a partition, also of one that has no nodes. The model must use labels.
func (m *Model) LabelShare(q *Queue, label string) Share {
	return m.master.Capacity().Shares.Of(q, label)
}

// SettingOrGlobal returns the setting behind a leaf's user-limit-factor, minimum-user-limit-percent,
// maximum-am-resource-percent or max-parallel-apps: its own, unless the one for all queues is set and applies.
func (m *Model) SettingOrGlobal(q *Queue, suffix string) Setting {
	return m.master.Tree().SettingOrGlobal(q, suffix)
}

// AMPercent returns the part of the leaf's resources in a partition that ApplicationMasters may hold, and its setting.
// It is 0 in a partition that none of the leaf's keys names.
func (m *Model) AMPercent(q *Queue, label string) (float32, Setting) {
	return m.master.Tree().AMPercent(q, label)
}

// ApplicationsSetting returns the setting that the leaf's MaxApplications is, or is a part of.
func (m *Model) ApplicationsSetting(q *Queue) Setting { return m.master.Tree().ApplicationsSetting(q) }

// MaxAllocationSetting returns the setting that gives the queue's MaxAllocation in one resource type.
func (m *Model) MaxAllocationSetting(q *Queue, resource string) Setting {
	return m.master.Tree().MaxAllocationSetting(q, resource)
}

// CreationRefusals returns the reasons for which parents that auto-create queues could not create their
// first leaf, but for the template's capacities. Hadoop starts all the same.
func (m *Model) CreationRefusals() []Refusal {
	if s := m.master.Capacity(); s != nil {
		return s.CreationRefusals()
	}
	return nil
}

// SlotQueueSetting returns the setting of an MRv1 queue whose key ends in suffix, such as "capacity".
func (m *Model) SlotQueueSetting(q *Queue, suffix string) Setting {
	return mrv1.QueueSetting(m.master.Set, q, suffix)
}

// SlotUserLimitFactor returns the setting that gives an MRv1 queue its user-limit factor.
func (m *Model) SlotUserLimitFactor(q *Queue) Setting {
	return mrv1.UserLimitFactor(m.master.Set, q)
}
