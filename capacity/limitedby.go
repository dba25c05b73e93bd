package capacity

import "caplint/capacity/internal/limitedby"

// The words that say what limits a count. docs/commands.md lists them.
const (
	LimitMemory            = limitedby.Memory
	LimitVCores            = limitedby.VCores
	LimitOtherResource     = limitedby.OtherResource
	LimitMaximumAllocation = limitedby.MaximumAllocation
	LimitInvalidRequest    = limitedby.InvalidRequest
	LimitNodeRefused       = limitedby.NodeRefused
	LimitLabel             = limitedby.Label
	LimitQueueMaximum      = limitedby.QueueMaximum
)

// The further words that say what limits a job or its applications.
const (
	LimitSubmission       = limitedby.Submission
	LimitNoNodes          = limitedby.NoNodes
	LimitRequested        = limitedby.Requested
	LimitUser             = limitedby.UserLimit
	LimitAMShare          = limitedby.AMShare
	LimitUserAMShare      = limitedby.UserAMShare
	LimitParallelApps     = limitedby.ParallelApps
	LimitUserParallelApps = limitedby.UserParallelApps
	LimitApplications     = limitedby.Applications
	LimitUserApplications = limitedby.UserApplications
	LimitJobAhead         = limitedby.JobAhead
	LimitBlockedQueue     = limitedby.BlockedQueue
)

// The words that say what limits a count on MRv1.
const (
	// LimitSlots is the slots of the nodes.
	LimitSlots = limitedby.Slots
	// LimitQueueSlots is a queue's share, where it truncates to no slot and 0.20 passes the queue over.
	LimitQueueSlots = limitedby.QueueSlots
)
