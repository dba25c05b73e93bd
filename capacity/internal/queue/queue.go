// Package queue holds a queue with its shares, the tree of queues, and the look-up of a queue's settings.
package queue

import (
	"slices"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/slot"
)

// The states that a queue can be given.
const (
	Running = "RUNNING"
	Stopped = "STOPPED"
)

// AnyLabel, as a queue's only label, gives it access to every partition.
const AnyLabel = "*"

// An AutoCreation is the way in which a parent gains children as jobs arrive.
type AutoCreation uint8

// The kinds of auto-creation.
const (
	NoAutoCreation AutoCreation = iota
	// ManagedCreation is auto-create-child-queue.enabled, with its leaf-queue-template.
	ManagedCreation
	// FlexibleCreation is auto-queue-creation-v2.enabled, which a dynamic parent has without asking.
	FlexibleCreation
)

// A Queue is one queue of the Capacity or the Fair Scheduler. A nil pointer or a NaN is a figure that is unknown.
type Queue struct {
	// Path is "root.a.b"; on MRv1, where queues are flat, it is the Name.
	Path, Name string
	Parent     *Queue
	Children   []*Queue
	// Leaf is false for a parent, also one that has no children until they are auto-created.
	Leaf         bool
	AutoCreation AutoCreation
	// Dynamic is set on a queue that no file lists: it was auto-created, or serves a Reservable parent.
	Dynamic bool
	// Reservable is set on a plan queue. It is a parent whose one child, NAME-default, has all of its capacity.
	Reservable bool
	// State is Running or Stopped, or "" if it is unknown.
	State string
	// Shares has one entry for each of Model.Partitions, in their order.
	Shares []Share
	// Labels are the partitions that the queue may use besides the default one, sorted, or AnyLabel alone.
	Labels []string
	// DefaultLabel is the label expression of requests that name none.
	DefaultLabel string
	// MaxApplications and MaxApplicationsPerUser bound a leaf's running and pending applications.
	MaxApplications, MaxApplicationsPerUser *int
	// MaxActiveApplications and MaxActiveApplicationsPerUser stand in for the AM limit in releases that have none.
	MaxActiveApplications, MaxActiveApplicationsPerUser *int
	// MaxParallelApps bounds the running applications at and below the queue. It is nil where nothing does.
	MaxParallelApps *int
	// UserLimitFactor and MinimumUserLimitPercent are set on a leaf.
	UserLimitFactor, MinimumUserLimitPercent float32
	// MaxAllocation is the largest container that the queue grants, before the largest node caps it.
	MaxAllocation *resource.Resource
	// MaxLifetime and DefaultLifetime bound an application, in seconds, if they are above 0.
	MaxLifetime, DefaultLifetime int64
	Priority                     int
	// OrderingPolicy orders a leaf's applications ("fifo", "fair") or a parent's children ("utilization").
	OrderingPolicy string
	// PreemptionDisabled and IntraQueuePreemptionDisabled are also set if preemption is off for the whole cluster.
	PreemptionDisabled, IntraQueuePreemptionDisabled bool
	// Slots is set on MRv1.
	Slots *slot.QueueSlots
	// Fair is set under the Fair Scheduler. There a share's Guaranteed is the steady fair share, a leaf's MaxApplications
	// is its maxRunningApps where it has one, and OrderingPolicy is "fair", "drf" or "fifo".
	Fair *Fair

	conf *conf.Conf
	// keys are the user's keys that start with the queue's prefix, sorted. If hasAllKeys is set, no other has a value.
	keys       []string
	hasAllKeys bool
	// sources are the key prefixes from which an auto-created queue takes its settings, the strongest first.
	sources []string

	internal Details
}

// Details are what the Capacity Scheduler keeps of a queue beyond its public fields.
type Details struct {
	// ConfiguredLabels are the labels named in the queue's accessible-node-labels.LABEL.* keys, sorted, without "".
	ConfiguredLabels []string
	// Incomplete is set if the list of children is unknown or faulty, so that their sum means nothing.
	Incomplete bool
	// AMPercent is the queue's own, and LabelAMPercents has one for each of ConfiguredLabels.
	AMPercent       float32
	LabelAMPercents []float32
	// UserLimitsUnknown tells a user limit that is unknown from one that is written as NaN.
	UserLimitsUnknown bool
	// Weights are the user weights that the queue itself sets, sorted by user.
	Weights []UserWeight
	// IdleLimit is how much of the default partition its parent lets the queue take on an idle cluster.
	IdleLimit *resource.Resource
}

// Internal returns the queue's Details. It is no method, since Queue is public and they are not.
func Internal(q *Queue) *Details { return &q.internal }

// CanAccess reports whether the queue may use the partition. Where that is unknown, it may.
func (q *Queue) CanAccess(label string) bool {
	if label == "" || HasAnyLabel(q) {
		return true
	}
	_, found := slices.BinarySearch(q.Labels, label)
	return found
}

// HasAnyLabel reports whether the queue may use every partition.
func HasAnyLabel(q *Queue) bool { return len(q.Labels) == 1 && q.Labels[0] == AnyLabel }

// New returns a queue that looks its settings up in c. It is not yet among its parent's children.
func New(c *conf.Conf, parent *Queue, name string) *Queue {
	q := &Queue{Path: name, Name: name, Parent: parent, conf: c}
	if parent != nil {
		q.Path = parent.Path + "." + name
	}
	return q
}

// AMShare is AMPercent in the default partition, without the cost of finding its setting.
func (q *Queue) AMShare() float32 { return q.internal.AMPercent }

// UserSlots returns the most slots that the only user of an MRv1 queue may hold, for tasks of that many slots each
// (CapacitySchedulerQueue.assignSlotsToJob). It is nil if that is unknown, and in 0.20, which has no such limit.
func (q *Queue) UserSlots(kind string, perTask int) *int {
	if q.Slots == nil {
		return nil
	}
	return Truncate(float32(float32(max(q.Slots.Guaranteed.Of(kind), perTask)) * q.UserLimitFactor))
}

// A UserWeight is one user-settings.USER.weight.
type UserWeight struct {
	User    string
	Weight  float32
	Setting conf.Setting
}
