package allocate

import (
	"math"

	"caplint/capacity/internal/fairsched/share"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// Round updates the fair shares and lets each node heartbeat once. It reports whether that changed anything.
func (s *Simulation) Round() bool {
	if s.root == nil {
		return false
	}
	s.registerNodes()
	s.update()
	before := s.changes
	// idle holds the kinds of node for which nothing was found, and for which nothing will be until something changes.
	type kind struct{ memory, vcores, freeMemory, freeVCores int64 }
	idle := map[kind]bool{}
	for i := range s.nodes {
		if len(s.root.asking) == 0 && s.reservedNodes == 0 {
			break
		}
		n, changes := &s.nodes[i], s.changes
		k, plain := kind{n.size.MemoryMB, n.size.VCores, n.free.MemoryMB, n.free.VCores}, n.reservedFor == nil && len(n.free.Other) == 0
		if plain && idle[k] {
			continue
		}
		s.heartbeat(n)
		if s.changes != changes {
			clear(idle)
		} else if plain {
			idle[k] = true
		}
	}
	// Hadoop's comparators are not all consistent, so a new order counts as a change only after a round that made one.
	moved := s.reorder(s.root) && s.changes+s.submitted != s.reorderedAt
	s.reorderedAt = s.changes + s.submitted
	return moved || s.changes != before
}

// Settle plays rounds until one changes nothing.
func (s *Simulation) Settle() {
	for changed := true; changed; {
		changed = s.Round()
	}
}

// heartbeat mirrors FairScheduler.attemptScheduling.
func (s *Simulation) heartbeat(n *node) {
	if app := n.reservedFor; app == nil || !s.stillWants(app, n) {
		s.unreserve(n)
		s.fill(n)
	} else if resource.FitsIn(app.Size, n.free) && s.withinAMShare(app) {
		s.unreserve(n)
		s.place(app, n)
	}
	s.free = resource.Subtract(s.Total, s.root.Used)
}

// stillWants is FSAppAttempt.isValidReservation.
func (s *Simulation) stillWants(app *App, n *node) bool {
	return app.Pending > 0 && n.forAM != app.AMStarts &&
		(!s.Has(release.FairReservesWithinMaximum) || fitsInMaximum(app.Queue, app.Size)) &&
		(!s.Has(release.FairKeepsWithinMaximum) || s.withinAMShare(app))
}

func (s *Simulation) fill(n *node) {
	before := n.free
	for count := 1; s.offer(s.root, n) && s.assignsMultiple && n.reservedFor == nil; count++ {
		if s.assignsHalf && !resource.FitsIn(resource.Subtract(before, n.free), resource.Multiply(before, 0.5)) ||
			!s.assignsHalf && 0 < s.maxAssign && s.maxAssign <= count {
			return
		}
	}
}

// offer offers the node to those below a queue in their order, and reports whether one took or reserved it.
func (s *Simulation) offer(q *Queue, n *node) bool {
	if !resource.FitsIn(q.Used, q.Maximum) {
		return false
	}
	if q.unsorted {
		order := s.comparator(q.OrderingPolicy)
		sortBy(q.asking, order)
		sortBy(q.waiting, order)
		q.unsorted = false
	}
	for _, child := range q.asking {
		if s.offer(child, n) {
			return true
		}
	}
	for _, app := range q.waiting {
		if s.offerTo(app, n) {
			return true
		}
	}
	return false
}

// offerTo mirrors FSAppAttempt.assignContainer.
func (s *Simulation) offerTo(app *App, n *node) bool {
	fits := resource.FitsIn(app.Size, n.free)
	checksMaximum := s.Has(release.FairKeepsWithinMaximum) || !fits && s.Has(release.FairReservesWithinMaximum)
	if !fits && !s.mayReserve(app, n) || checksMaximum && !fitsInMaximum(app.Queue, app.Size) || !s.withinAMShare(app) {
		return false
	}
	if fits {
		s.place(app, n)
		return true
	}
	n.reservedFor, n.forAM = app, !app.AMStarts
	app.ReservedNodes++
	s.reservedNodes++
	s.changes++
	return true
}

func fitsInMaximum(leaf *Queue, size resource.Resource) bool {
	for q := leaf; q != nil; q = q.above {
		if !resource.FitsIn(resource.Add(q.Used, size), q.Maximum) {
			return false
		}
	}
	return true
}

func (s *Simulation) withinAMShare(app *App) bool {
	leaf := app.Queue
	return app.AMStarts || resource.FitsIn(resource.Add(leaf.AMUsed, app.Size), share.AMLimit(s.Cluster, leaf.Queue, leaf.Share, s.free))
}

// mayReserve joins FSAppAttempt.hasContainerForNode, isReservable and reservationExceedsThreshold.
func (s *Simulation) mayReserve(app *App, n *node) bool {
	if app.Size.MemoryMB > n.size.MemoryMB || s.Has(release.FairNodeMustFitEveryType) && !resource.FitsIn(app.Size, n.size) {
		return false
	}
	if !s.Has(release.FairLimitsReservations) {
		return true
	}
	calculator := s.Calculator()
	calculator.Dominant = app.Queue.OrderingPolicy == queue.PolicyDRF
	if float64(app.ReservedNodes) >= math.Ceil(float64(float32(len(s.nodes))*s.reservableNodes)) ||
		calculator.Compare(s.Total, app.Size, s.reservationThreshold) < 0 {
		return false
	}
	return !s.Has(release.FairReservesWhenStarved) || calculator.Divide(s.Total, app.Used, s.fairShareOf(app)) < 1
}

func (s *Simulation) unreserve(n *node) {
	if n.reservedFor == nil {
		return
	}
	n.reservedFor.ReservedNodes--
	n.reservedFor = nil
	s.reservedNodes--
	s.changes++
}

func (s *Simulation) place(app *App, n *node) {
	n.free, app.Used = resource.Subtract(n.free, app.Size), resource.Add(app.Used, app.Size)
	charge(app.Queue, app.Size)
	if app.AMStarts {
		app.Containers++
	} else {
		app.AMStarts, app.Queue.AMUsed = true, resource.Add(app.Queue.AMUsed, app.Size)
	}
	moveBack(app.Queue.waiting, app, s.comparator(app.Queue.OrderingPolicy))
	for q := app.Queue; q.above != nil; q = q.above {
		moveBack(q.above.asking, q, s.comparator(q.above.OrderingPolicy))
	}
	app.Pending--
	if app.Pending == 0 {
		satisfied(app)
	}
	s.changes++
}
