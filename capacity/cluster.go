package capacity

import (
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/resource"
)

// Allocation holds the rules by which the scheduler sizes containers.
type Allocation = cluster.Allocation

// Bounds are the settings that size containers in one resource type.
type Bounds = cluster.Bounds

// Input is all that a Model depends on.
type Input = cluster.Input

// A Scheduler is the kind of scheduler that the configuration selects.
type Scheduler = cluster.SchedulerKind

// The schedulers. The queues of the Capacity Scheduler are modelled, and from 2.6 on those of the Fair Scheduler.
const (
	SchedulerCapacity = cluster.SchedulerCapacity
	SchedulerFair     = cluster.SchedulerFair
	SchedulerFIFO     = cluster.SchedulerFIFO
	SchedulerOther    = cluster.SchedulerOther
)

// MaxNodes is the most workers that an Input may describe.
const MaxNodes = cluster.MaxNodes

// Nodes describes a group of like workers.
type Nodes = cluster.Nodes

// A NodeGroup is a group of workers as the master sees it.
type NodeGroup = cluster.NodeGroup

// A Partition is the nodes that carry one label. The default partition's name is "".
type Partition = cluster.Partition

// The names of the two resource types that every release has.
const (
	MemoryType = resource.MemoryType
	VCoresType = resource.VCoresType
)

// A Resource is an amount of memory, vcores and any other resource types.
type Resource = resource.Resource

// VirtualMemoryLimit returns the virtual memory, in MB, at which a NodeManager kills a container of the given size.
// It reports false if that is not checked, or if a setting is invalid or unknown.
func VirtualMemoryLimit(nodeManager *Conf, containerMB int64) (mb int64, enforced bool) {
	return cluster.VirtualMemoryLimit(nodeManager, containerMB)
}
