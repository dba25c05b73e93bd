package preempt

import (
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
)

// A Snapshot is the scheduler as the policy sees it. Queues that never had a job may be left out.
type Snapshot struct {
	Root *Queue
	// ReservedNodes lists the nodes that are kept for a container.
	ReservedNodes func() []Node
}

// A Queue is what a queue holds and asks for.
type Queue struct {
	*queue.Queue
	Children []*Queue
	// Usage has one entry for each partition.
	Usage []Usage
	// Changed says that Usage, here or below, is not what it was in the last snapshot. Select clears it.
	Changed bool
	// Apps lists a leaf's runnable applications in the order in which it serves them.
	Apps func() []App

	// shares is what the policy works out, for each partition.
	shares []share
}

// Usage is what a queue holds and asks for in one partition.
type Usage struct {
	// Used includes reservations. Pending is what the user limits would let through, and Unreserved that less reservations.
	Used, Pending, Unreserved resource.Resource
	// UsedCapacity is Used as a fraction of the guarantee.
	UsedCapacity float32
}

// An App is one application. Its slices of resources have one entry for each partition.
type App struct {
	// ID rises with the time of submission.
	ID   int
	User *User
	// Active is set if it is within the AM share, of which it then takes AMCharge.
	Active                  bool
	Used, Pending, AMCharge []resource.Resource
	// AM is nil until it is placed. Tasks are oldest first.
	AM                  *Container
	Tasks, Reservations []*Container
}

// A User is what one user holds in a leaf, and may hold if all its users count, in each partition.
type User struct{ Used, Limit []resource.Resource }

// A Container is placed or reserved.
type Container struct {
	// App is its application's ID, and Serial rises with each container of that application.
	App, Serial     int
	Leaf            *Queue
	Node, Partition int
	Size            resource.Resource
	// Borrowed is set on a node of a non-exclusive partition that it did not ask for.
	AM, Borrowed, Reserved bool

	// selectedIn is the last run of Select that picked it, and markedAt the time of its first warning, or 0.
	selectedIn int
	markedAt   int64
}

// A Node is one that is reserved.
type Node struct {
	Free        resource.Resource
	Reservation *Container
	Tasks       []*Container
}
