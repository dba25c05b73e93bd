package allocate

import (
	"caplint/capacity/internal/fairsched/share"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
)

// update mirrors FairScheduler.update, for the queues whose shares can have changed.
func (s *Simulation) update() { s.divide(s.root) }

func (s *Simulation) divide(q *Queue) {
	if q.Leaf || !q.stale && !q.staleBelow {
		return
	}
	if q.stale {
		claims, before := make([]*share.Claim, len(q.active)), make([]resource.Resource, len(q.active))
		for i, child := range q.active {
			claims[i], before[i] = &child.Claim, child.Share
		}
		s.Endless = share.Divide(s.Cluster, q.OrderingPolicy, claims, q.Share) == share.NeverEnds || s.Endless
		for i, child := range q.active {
			child.stale = child.stale || !child.Share.Equal(before[i])
		}
	}
	q.stale, q.staleBelow = false, false
	for _, child := range q.active {
		s.divide(child)
	}
}

// reorder leaves the active queues in the order in which a heartbeat does, where their shares depend on it.
// It reports whether any has moved.
func (s *Simulation) reorder(q *Queue) bool {
	if !s.Tree.OrderMatters {
		return false
	}
	q.stale = sortBy(q.active, s.comparator(q.OrderingPolicy)) || q.stale
	for _, child := range q.active {
		q.staleBelow = s.reorder(child) || q.staleBelow
	}
	return !q.Leaf && (q.stale || q.staleBelow)
}

// fairShareOf returns an application's part of its leaf's share.
func (s *Simulation) fairShareOf(app *App) resource.Resource {
	leaf := app.Queue
	switch {
	case leaf.OrderingPolicy == queue.PolicyFIFO:
		leaf.apps[0].Share = leaf.Share
	case leaf.stale:
		claims := make([]*share.Claim, len(leaf.apps))
		for i, each := range leaf.apps {
			claims[i] = &each.Claim
		}
		share.Divide(s.Cluster, leaf.OrderingPolicy, claims, leaf.Share)
		leaf.stale = false
	}
	return app.Share
}
