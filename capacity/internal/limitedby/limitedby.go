// Package limitedby holds the words that say what limits a count, as JSON's limited_by has them.
package limitedby

import "caplint/capacity/internal/resource"

// The words for any count of containers.
const (
	Memory            = "memory"
	VCores            = "vcores"
	OtherResource     = "other-resource"
	MaximumAllocation = "maximum-allocation"
	InvalidRequest    = "invalid-request"
	NodeRefused       = "node-refused"
	Label             = "label"
	QueueMaximum      = "queue-maximum"
)

// The further words that say what limits a job or its applications.
const (
	Submission       = "submission"
	NoNodes          = "no-nodes"
	Requested        = "requested"
	UserLimit        = "user-limit"
	AMShare          = "am-share"
	UserAMShare      = "user-am-share"
	ParallelApps     = "max-parallel-apps"
	UserParallelApps = "user-max-parallel-apps"
	Applications     = "maximum-applications"
	UserApplications = "user-maximum-applications"
)

// The words for a job that another keeps waiting though nodes have room.
const (
	// JobAhead is an earlier job of the same leaf, whose request is larger than the leaf's headroom.
	JobAhead = "job-ahead"
	// BlockedQueue is another leaf with such a job, for which its headroom stays free.
	BlockedQueue = "blocked-queue"
)

// The words that say what limits a count on MRv1.
const (
	// Slots is the slots of the nodes.
	Slots = "slots"
	// QueueSlots is a queue's share, where it truncates to no slot and 0.20 passes the queue over.
	QueueSlots = "queue-slots"
)

// Resource returns the word for a node that is short of a resource type.
func Resource(resourceType string) string {
	switch resourceType {
	case resource.MemoryType:
		return Memory
	case resource.VCoresType:
		return VCores
	}
	return OtherResource
}
