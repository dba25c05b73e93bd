package allocate

import (
	"caplint/capacity/internal/capsched/preempt"
	"caplint/internal/release"
)

const (
	// quietRounds is how many rounds in a row must change nothing before the cluster counts as settled.
	quietRounds = 3
	// mostRoundsForLending bounds the further rounds, one for each node, that a cluster with a non-exclusive label gets.
	mostRoundsForLending = 50
)

// Heartbeats plays rounds, in each of which every node heartbeats once, until nothing more happens.
func (s *Simulation) Heartbeats() {
	patience := quietRounds
	if s.lends {
		patience += min(len(s.nodes), mostRoundsForLending)
	}
	s.askAgain()
	for quiet := 0; quiet < patience && s.root != nil; {
		if s.skipRound() {
			quiet++
			continue
		}
		before := s.changes
		s.round = roundLog{version: s.version, placed: s.round.placed[:0], content: s.round.content[:0]}
		for i := s.nextNode(0); i < len(s.nodes); i = s.nextNode(i + 1) {
			s.heartbeat(i)
		}
		switch {
		case s.changes > before:
			quiet = 0
			s.repeatRound()
			s.askAgain()
		case s.round.waited && !s.round.recounted:
			// An application is counting its way to a shared node.
		case s.reservations == 0:
			return
		default:
			quiet++
		}
	}
}

// nextNode skips the nodes whose heartbeats would do nothing.
func (s *Simulation) nextNode(i int) int {
	if i >= len(s.nodes) || s.everyHeartbeat {
		return i
	}
	node, first := &s.nodes[i], i
	switch {
	case s.root.pending[node.partition] == 0 && (s.root.pending[0] == 0 || s.Partitions[node.partition].Exclusive):
		first = int(node.runEnd)
	case s.walks[0].isCurrent(s, int(node.partition)) && s.walks[0].complete:
		first = s.firstTaken(i)
	}
	first = s.open.next(first, len(s.nodes))
	if s.reservations == 0 {
		return first
	}
	return s.reserved.next(i, first)
}

// firstTaken returns the first node from i on that a candidate of the latest walk might take.
func (s *Simulation) firstTaken(i int) int {
	node := &s.nodes[i]
	if w := &s.walks[1]; !s.Partitions[node.partition].Exclusive && (!w.isCurrent(s, int(node.partition)) || !w.isBarren()) {
		return i
	}
	first := int(node.runEnd)
	for k := range s.walks[0].candidates {
		c := &s.walks[0].candidates[k]
		if c.ask.Borrows || s.mayReserve(c) {
			return i
		}
		first = min(first, max(i, s.firstWithRoom(c.ask)))
	}
	return first
}

// heartbeat mirrors CapacityScheduler.allocateContainersToNode.
func (s *Simulation) heartbeat(i int) {
	node := &s.nodes[i]
	if node.keptFor != nil {
		s.serveReservation(i)
		if s.Has(release.ReservationEndsHeartbeat) {
			return
		}
	}
	for range s.perHeartbeat {
		if node.keptFor != nil || !s.open.has(i) {
			return
		}
		before := s.changes
		if !s.offer(i, false) && !s.Partitions[node.partition].Exclusive {
			s.offer(i, true)
		}
		if s.changes == before {
			return
		}
	}
}

func (s *Simulation) mayReserve(c *candidate) bool {
	limited := s.unreserves && (c.needsUnreserve || c.mayNotReserve)
	return !limited && s.wantsMore(c.demand)
}

// assign mirrors RegularContainerAllocator.assignContainer and the commit that follows it.
// It reports whether the candidate went for the node, which ends the offer even if the commit fails.
func (s *Simulation) assign(c *candidate, i int, borrowed bool) bool {
	d, node := c.demand, &s.nodes[i]
	p, hasRoom := int(node.partition), s.hasRoom(i, d.ask)
	if d.ask.Partition == 0 {
		d.missed++
	}
	if borrowed && d.missed < len(s.nodes) {
		s.round.waited = true
		return false
	}
	var givenUp *preempt.Container
	switch {
	case !hasRoom && !s.mayReserve(c) || !s.couldEverHold(node, d.ask.Size):
		return false
	case hasRoom && s.unreservesIn(p) && (c.needsUnreserve || !s.wantsMore(d)):
		givenUp = s.reservationToGiveUp(d, &c.headroomCheck)
		if givenUp == nil {
			return false
		}
	}
	if p == 0 {
		d.missed, s.round.recounted = 0, true
	}
	if _, refused := s.refusesCommit(d, p, borrowed, givenUp != nil); refused {
		return true
	}
	if !hasRoom {
		s.reserve(d, i)
		return true
	}
	if givenUp != nil {
		s.unreserve(d, givenUp)
	}
	s.place(d, i, 1)
	s.charge(d.app, p, d.ask.Size)
	if s.monitor != nil {
		d.app.keep(s.newContainer(d, i, d.ask.Size))
	}
	s.round.log(d, i, borrowed)
	return true
}
