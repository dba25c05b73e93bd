package fit

import "caplint/capacity/internal/resource"

// A State is what a running cluster's leaves hold, as far as /ws/v1/cluster/scheduler tells.
type State struct {
	// Source names the saved reply.
	Source string
	// Total is the size of the default partition, or nil if the reply does not give it.
	Total  *resource.Resource
	Leaves []LeafState
}

// A LeafState is what one leaf holds and asks for in one partition.
type LeafState struct {
	Path, Partition string
	// Reserved is part of what the users hold.
	Reserved, Pending resource.Resource
	// Containers includes ApplicationMasters. Either count is 0 if the reply does not give it.
	Containers, PendingContainers int
	Users                         []UserState
}

// A UserState is what one user holds in a leaf.
type UserState struct {
	Name string
	// Used includes AMUsed.
	Used, AMUsed resource.Resource
	// Active applications are within the AM share, and Waiting ones are not.
	Active, Waiting int
	// Asks is set if the user has requests outstanding.
	Asks bool
}
