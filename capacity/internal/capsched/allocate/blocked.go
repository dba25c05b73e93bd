package allocate

import (
	"cmp"
	"slices"

	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// blockedAhead mirrors ParentQueue.assignContainersToChildQueues: a queue whose request exceeds its headroom
// keeps that headroom from the siblings that come after it. With a nil child, all the children count.
func (s *Simulation) blockedAhead(parent, child *QueueState, limit resource.Resource, p int) (blocked resource.Resource) {
	if len(s.pendingApps) < 2 {
		return blocked
	}
	var asking []*QueueState
	depth := len(parent.fromRoot)
	for _, app := range s.pendingApps {
		line := app.queue.fromRoot
		if app.ask.Partition == p && len(line) > depth && line[depth-1] == parent && !slices.Contains(asking, line[depth]) {
			asking = append(asking, line[depth])
		}
	}
	slices.SortFunc(asking, func(a, b *QueueState) int { return s.offerOrder(a, b, p) })
	for _, q := range asking {
		if q == child {
			break
		}
		blocked = resource.Add(blocked, s.blockedIn(q, s.childLimit(parent, q, resource.Subtract(limit, blocked), p), p))
	}
	return blocked
}

// blockedIn returns the headroom that the queue keeps for a request that it cannot serve.
func (s *Simulation) blockedIn(q *QueueState, limit resource.Resource, p int) resource.Resource {
	ceiling := s.calc.Lesser(s.cluster, q.maximum[p], limit)
	if s.compare(q.used[p], ceiling) >= 0 {
		return resource.Resource{}
	}
	headroom := resource.Subtract(ceiling, q.used[p])
	if !q.Leaf {
		below := s.blockedAhead(q, nil, limit, p)
		if s.Has(release.BlocksLeafHeadroom) || below.Equal(resource.Resource{}) {
			return below
		}
		return headroom
	}
	for _, app := range s.pendingApps {
		if app.queue == q && app.ask.Partition == p &&
			s.compare(app.user.used[p], s.userLimit(app, p, false)) <= 0 && s.lacksHeadroom(app, headroom, p) {
			return headroom
		}
	}
	return resource.Resource{}
}

// offerOrder mirrors PriorityUtilizationQueueOrderingPolicy, which orders siblings for a node.
func (s *Simulation) offerOrder(a, b *QueueState, p int) int {
	x, y := a.Shares[p].AbsoluteCapacity, b.Shares[p].AbsoluteCapacity
	if (x > 0) != (y > 0) {
		return cmp.Compare(y, x)
	}
	usage := func(q *QueueState) float32 {
		switch {
		case q.used[p].Equal(resource.Resource{}):
			return 0
		case x > 0:
			return s.calc.Divide(s.total(p), q.used[p], q.guarantee[p])
		}
		return s.calc.Divide(s.total(p), q.used[p], s.total(p))
	}
	usedA, usedB := usage(a), usage(b)
	if a.Parent.OrderingPolicy == "priority-utilization" && a.Priority != b.Priority && (usedA < 1) == (usedB < 1) {
		return cmp.Compare(b.Priority, a.Priority)
	}
	if order := cmp.Or(cmp.Compare(usedA, usedB), cmp.Compare(y, x)); order != 0 {
		return order
	}
	return cmp.Compare(slices.Index(a.Parent.Children, a.Queue), slices.Index(a.Parent.Children, b.Queue))
}
