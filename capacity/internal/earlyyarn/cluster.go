package earlyyarn

import (
	"math"
	"sort"

	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
)

// An usage is a cluster of early YARN as it fills. Nodes take one container each in turn.
type usage struct {
	scheduler *Scheduler
	totalMB   int64
	free      []int64
	next      int
	// used holds the memory of each queue, with all below it.
	used map[*queue.Queue]int64
}

func (sc *Scheduler) newUsage() *usage {
	c := &usage{scheduler: sc, totalMB: sc.Partitions[0].Total.MemoryMB, used: map[*queue.Queue]int64{}}
	for _, g := range sc.NodeGroups {
		for i := 0; g.Registers && i < g.Count; i++ {
			c.free = append(c.free, g.Size.MemoryMB)
		}
	}
	return c
}

// room counts the containers that the nodes can still hold.
func (c *usage) room(mb int64) int {
	var n int64
	for _, free := range c.free {
		n += free / mb
	}
	return int(min(n, math.MaxInt32))
}

// queueGrants counts the containers that the maximums still allow, and returns the queue whose maximum is the tightest.
// A leaf tests what it would hold, and a parent what it holds, so a parent can overshoot by one (assignToQueue).
func (c *usage) queueGrants(leaf *queue.Queue, mb int64) (int, *queue.Queue) {
	grants, by := math.MaxInt32, leaf
	for q := leaf; q != nil; q = q.Parent {
		if !c.scheduler.hasMaximum(q) {
			continue
		}
		limit := q.Shares[0].AbsoluteMaxCapacity
		n := sort.Search(math.MaxInt32, func(n int) bool {
			held := c.used[q] + int64(n)*mb
			if q == leaf {
				return float32(held+mb)/float32(c.totalMB) > limit
			}
			return float32(held)/float32(c.totalMB) >= limit
		})
		if n < grants {
			grants, by = n, q
		}
	}
	return grants, by
}

// userLimit mirrors LeafQueue.computeUserLimit for the only user who is asking.
func (c *usage) userLimit(q *queue.Queue, mb int64) int64 {
	step := c.scheduler.Allocation.Increment.MemoryMB
	capacity := max(resource.StepUp(q.Shares[0].Guaranteed.MemoryMB, step), mb)
	return resource.StepUp(int64(jvm.Int(float32(float32(capacity)*q.UserLimitFactor))), step)
}

// userGrants counts the containers that a user who holds so much still gets. The limit is tested
// before the request is added, so the last one passes it (assignToUser).
func (c *usage) userGrants(q *queue.Queue, held, mb int64) int {
	limit := c.userLimit(q, mb)
	if held > limit {
		return 0
	}
	return int(min((limit-held)/mb+1, math.MaxInt32))
}

// place puts up to n containers on the nodes, and returns how many found room. With reserves set, a node that has
// some room but too little is reserved for a container, which counts among the n.
func (c *usage) place(q *queue.Queue, n int, mb int64, reserves bool) (placed int) {
	reserved := map[int]bool{}
	for missed := 0; n > 0 && missed < len(c.free); c.next = (c.next + 1) % len(c.free) {
		switch free := &c.free[c.next]; {
		case *free >= mb:
			*free -= mb
			placed, n, missed = placed+1, n-1, 0
		case reserves && *free >= c.scheduler.Allocation.Increment.MemoryMB && !reserved[c.next]:
			reserved[c.next] = true
			n, missed = n-1, 0
		default:
			missed++
		}
	}
	for ; q != nil; q = q.Parent {
		c.used[q] += int64(placed) * mb
	}
	return placed
}
