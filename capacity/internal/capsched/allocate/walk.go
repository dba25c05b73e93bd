package allocate

import (
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A walk goes down the queues in the scheduler's order, and shows a node to each request that the limits let through.
// Which requests those are does not depend on the node, so one walk serves all nodes until something changes.
type walk struct {
	version, partition int
	// borrowed is Hadoop's IGNORE_PARTITION_EXCLUSIVITY, and asked the partition whose requests count.
	borrowed bool
	asked    int
	// node is -1 for a walk that only looks, and records its denials.
	node       int
	candidates []candidate
	// seen is how many candidates have passed the node over before this walk. complete is set if all of them are listed.
	seen     int
	complete bool
}

// A candidate is a request that the limits let through.
type candidate struct {
	*demand
	headroomCheck
}

// A denial is why a walk passed a queue or an application over.
type denial struct {
	version, partition int
	BindingLimit
	// blocker is the application for which a leaf kept its headroom.
	blocker *App
}

func (d denial) isCurrent(s *Simulation, partition int) bool {
	return d.version == s.version && d.partition == partition
}

// A turn is what came of a queue's turn in a walk.
type turn uint8

const (
	passed turn = iota
	taken
	// blocked is QUEUE_LIMIT: a request is larger than its leaf's headroom, which then stays free.
	blocked
)

func (w *walk) isCurrent(s *Simulation, partition int) bool {
	return w.version == s.version && w.partition == partition
}

func (w *walk) isBarren() bool { return w.complete && len(w.candidates) == 0 }

// offer shows the node to the applications, and reports whether one of them went for it.
func (s *Simulation) offer(i int, borrowed bool) bool {
	w, p, seen := &s.walks[0], int(s.nodes[i].partition), 0
	if borrowed {
		w = &s.walks[1]
	}
	if w.isCurrent(s, p) && !s.everyHeartbeat {
		for k := range w.candidates {
			if s.assign(&w.candidates[k], i, borrowed) {
				return true
			}
		}
		if w.complete {
			return false
		}
		seen = len(w.candidates)
	}
	s.walks[1].version = 0
	*w = walk{version: s.version, partition: p, borrowed: borrowed, node: i, candidates: w.candidates[:0], seen: seen}
	w.complete = s.walkRoot(w) != taken
	return !w.complete
}

// candidates lists the requests that a node of the partition would be shown to.
func (s *Simulation) candidates(partition int, borrowed bool) []candidate {
	w := walk{partition: partition, borrowed: borrowed, node: -1}
	s.walkRoot(&w)
	return w.candidates
}

func (s *Simulation) walkRoot(w *walk) turn {
	if !w.borrowed {
		w.asked = w.partition
	}
	if !s.asks(s.root, w) {
		return passed
	}
	result, _ := s.walkParent(s.root, s.total(w.asked), w)
	return result
}

func (s *Simulation) asks(q *QueueState, w *walk) bool {
	return q.pending[w.asked] > 0 && (w.asked == 0 || q.CanAccess(s.Partitions[w.asked].Name))
}

// ceiling is getCurrentLimitResource.
func (s *Simulation) ceiling(q *QueueState, limit resource.Resource, w *walk) resource.Resource {
	if w.borrowed {
		return s.total(w.partition)
	}
	return s.calc.Lesser(s.cluster, q.maximum[w.partition], limit)
}

// staysFull is the rest of canAssignToThisQueue, for a queue at its ceiling that could give up what is reserved.
func (s *Simulation) staysFull(q *QueueState, ceiling, reserved resource.Resource, p int) bool {
	return !s.unreservesIn(p) || s.compare(resource.Subtract(q.used[p], reserved), ceiling) >= 0
}

// walkParent mirrors ParentQueue.assignContainers. It also returns the headroom that a blocked queue keeps from its later siblings.
func (s *Simulation) walkParent(q *QueueState, limit resource.Resource, w *walk) (result turn, kept resource.Resource) {
	p, ceiling := w.partition, s.ceiling(q, limit, w)
	if s.Has(release.ChecksHeadroom) && s.compare(q.used[p], ceiling) >= 0 &&
		s.staysFull(q, ceiling, resource.Resource{MemoryMB: q.reserved[0].MemoryMB, VCores: q.reserved[0].VCores}, p) {
		s.deny(w, &q.denials[p], limitedby.QueueMaximum, q, nil)
		return passed, kept
	}
	if s.Has(release.HeadroomInEveryType) {
		limit = s.calc.Lesser(s.cluster, limit, q.maximum[p])
	}
	for _, child := range q.children[p] {
		if !s.asks(child, w) {
			continue
		}
		var childResult turn
		var childKept resource.Resource
		if childLimit := s.childLimit(q, child, resource.Subtract(limit, kept), p); child.Leaf {
			childResult, childKept = s.walkLeaf(child, childLimit, w)
		} else {
			childResult, childKept = s.walkParent(child, childLimit, w)
		}
		switch childResult {
		case taken:
			return taken, kept
		case blocked:
			result, kept = blocked, resource.Add(kept, s.calc.Greater(s.cluster, childKept, resource.Resource{}))
		}
	}
	if !s.Has(release.BlocksLeafHeadroom) {
		kept = resource.Subtract(ceiling, q.used[p])
	}
	return result, kept
}

// childLimit mirrors ParentQueue.getResourceLimitsOfChild: the parent's limit, less what the child's siblings hold.
func (s *Simulation) childLimit(parent, child *QueueState, limit resource.Resource, p int) resource.Resource {
	limit = resource.Add(resource.Subtract(limit, parent.used[p]), child.used[p])
	if !s.Has(release.HeadroomInEveryType) {
		limit = s.calc.Lesser(s.cluster, limit, child.wholeMaximum[p])
	}
	return s.calc.RoundDown(limit, s.step)
}

// walkLeaf mirrors LeafQueue.assignContainers. It also returns the leaf's headroom.
func (s *Simulation) walkLeaf(q *QueueState, limit resource.Resource, w *walk) (turn, resource.Resource) {
	p, ceiling := w.partition, s.ceiling(q, limit, w)
	headroom := resource.Subtract(ceiling, q.used[p])
	s.reorder(q)
	apps, full := q.asking, s.Has(release.ChecksHeadroom) && s.compare(q.used[p], ceiling) >= 0
	switch {
	case full && s.staysFull(q, ceiling, q.reserved[0], p):
		s.deny(w, &q.denials[p], limitedby.QueueMaximum, q, nil)
		return passed, headroom
	case full:
		// The leaf gives up at the first application that has too little reserved, whether or not that asks for anything.
		apps = q.inOrder()
	case len(q.active) > 0 && s.Has(release.ChecksHeadroom):
		q.visit(limit, w)
	}
	for _, app := range apps {
		if full {
			if s.staysFull(q, ceiling, app.reservedIn(0), p) {
				s.deny(w, &q.denials[p], limitedby.QueueMaximum, q, nil)
				break
			}
			q.visit(limit, w)
		}
		d := app.demand()
		if d.pending == 0 || d.ask.Partition != w.asked || w.borrowed && !d.ask.Borrows {
			continue
		}
		check := s.checkHeadroom(d, headroom, w)
		switch {
		case check.blocks:
			s.deny(w, &q.denials[p], limitedby.QueueMaximum, q, app)
			return blocked, headroom
		case check.denied:
			s.deny(w, &app.denial, check.limit, check.of, nil)
		case s.show(w, candidate{d, check}):
			return taken, headroom
		}
	}
	return passed, headroom
}

// visit is what computeUserLimitAndSetHeadroom leaves behind, by which the leaf later works out its AM share.
func (q *QueueState) visit(limit resource.Resource, w *walk) {
	if w.node >= 0 {
		q.parentLimit, q.offered = limit, true
		q.recountUsers()
	}
}

// show lists a candidate, and reports whether it goes for the walk's node.
func (s *Simulation) show(w *walk, c candidate) bool {
	w.candidates = append(w.candidates, c)
	n := len(w.candidates)
	return w.node >= 0 && n > w.seen && s.assign(&w.candidates[n-1], w.node, w.borrowed)
}

func (s *Simulation) deny(w *walk, at *denial, limit string, of *QueueState, blocker *App) {
	if w.node < 0 {
		*at = denial{s.version, w.partition, BindingLimit{limit, of.Queue}, blocker}
	}
}
