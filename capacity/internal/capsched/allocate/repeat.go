package allocate

import (
	"slices"
	"sort"

	"caplint/capacity/internal/resource"
)

// A roundLog is what one round of heartbeats did.
type roundLog struct {
	// version is the simulation's as the round began.
	version int
	// content lists the demands that wanted no more nodes than they had reserved.
	content []*demand
	demand  *demand
	// placed lists the nodes that took containers, and how many each took.
	placed []nodeCount
	// irregular is set if the round did more than place containers for one demand, and lent if some went to a shared node.
	irregular, lent bool
	// waited is set if only a count of missed heartbeats kept an application from a shared node.
	waited bool
	// recounted is set if such a count started again. In a round that changes nothing, it always will.
	recounted bool
}

type nodeCount struct{ node, count int }

func (r *roundLog) log(d *demand, node int, borrowed bool) {
	r.irregular = r.irregular || r.demand != nil && r.demand != d
	r.demand, r.lent = d, r.lent || borrowed
	if last := len(r.placed) - 1; last >= 0 && r.placed[last].node == node {
		r.placed[last].count++
	} else {
		r.placed = append(r.placed, nodeCount{node, 1})
	}
}

// skipRound counts a round without playing it, if the last one changed nothing and no reservation comes to starve in this one.
func (s *Simulation) skipRound() bool {
	starves := func(d *demand) bool { return s.starves(d, s.reReservations(d)+len(d.reservations)) }
	if s.round.version != s.version || s.lends || s.everyHeartbeat || slices.ContainsFunc(s.round.content, starves) {
		return false
	}
	s.skippedRounds++
	return true
}

// repeatRound plays a lone application's regular round again in one step, as many times as no node fills up
// and no limit comes into reach. That makes the cost grow with the nodes, not with the containers.
func (s *Simulation) repeatRound() {
	r, d := &s.round, s.round.demand
	if r.irregular || r.lent && (r.waited || r.recounted) || d == nil || d.pending == 0 || s.asking > 1 || s.everyHeartbeat {
		return
	}
	perRound, total := make([]int, len(s.Partitions)), 0
	most := d.pending
	for _, at := range r.placed {
		node := &s.nodes[at.node]
		perRound[node.partition] += at.count
		total += at.count
		most = min(most, s.room(node, d.ask)/at.count)
	}
	most = min(most, (d.pending-len(d.reservations)-1)/total)
	rounds := sort.Search(max(most, 0), func(n int) bool { return !s.isClearAfter(d, perRound, n+1) })
	for p, count := range perRound {
		if count > 0 && s.calc.Dominant && len(s.Partitions) > 1 {
			rounds = s.withinUserLimit(d, p, count*rounds) / count
		}
	}
	if rounds == 0 {
		return
	}
	for _, at := range r.placed {
		s.place(d, at.node, at.count*rounds)
	}
	for p, count := range perRound {
		s.charge(d.app, p, resource.Times(d.ask.Size, int64(count*rounds)))
	}
	if s.monitor != nil {
		s.keepRounds(d, rounds)
	}
	s.skippedRounds += rounds
}

// withinUserLimit returns how many of n more containers come before the user limit first binds. That limit is picked
// by shares of the partition and compared by shares of the cluster, so it can bind at one count and not at a larger one.
func (s *Simulation) withinUserLimit(d *demand, p, n int) (within int) {
	q, u := d.app.queue, d.app.user
	queueRatio, userRatio := q.usageRatio[p], u.usageRatio[p]
	for ; within < n && s.compare(u.used[p], s.userLimit(d, p, p != d.ask.Partition)) <= 0; within++ {
		s.chargeUser(q, u, p, d.ask.Size)
	}
	s.chargeUser(q, u, p, resource.Times(d.ask.Size, int64(-within)))
	q.usageRatio[p], u.usageRatio[p] = queueRatio, userRatio
	return within
}

// keepRounds records the containers of repeated rounds in the order in which they would have come.
func (s *Simulation) keepRounds(d *demand, rounds int) {
	for range rounds {
		for _, at := range s.round.placed {
			for range at.count {
				d.app.keep(s.newContainer(d, at.node, d.ask.Size))
			}
		}
	}
}

// isClearAfter reports whether no limit would touch the demand after that many more rounds.
func (s *Simulation) isClearAfter(d *demand, perRound []int, rounds int) bool {
	app := d.app
	for p, count := range perRound {
		if count == 0 {
			continue
		}
		amount, borrowed := resource.Times(d.ask.Size, int64(count*rounds)), p != d.ask.Partition
		queueRatio, userRatio := app.queue.usageRatio[p], app.user.usageRatio[p]
		s.charge(app, p, amount)
		candidates := s.candidates(p, borrowed)
		_, refused := s.refusesCommit(d, p, borrowed, false)
		s.charge(app, p, resource.Times(amount, -1))
		app.queue.usageRatio[p], app.user.usageRatio[p] = queueRatio, userRatio
		if len(candidates) == 0 || candidates[0].needsUnreserve || refused {
			return false
		}
	}
	return true
}
