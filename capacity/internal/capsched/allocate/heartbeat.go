package allocate

import (
	"slices"
	"sort"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A roundLog is what one round of heartbeats did.
type roundLog struct {
	app *App
	// placed lists the nodes that took containers, and how many each took.
	placed []nodeCount
	// irregular is set if the round did more than place containers for one application.
	irregular bool
	// waiting lists the applications that only their count of missed heartbeats kept from a shared node.
	waiting []*App
	// recounted is set if such a count started again. In a round that changes nothing, it always will.
	recounted bool
}

type nodeCount struct{ node, count int }

// Request has the application ask for containers, and lets the nodes heartbeat until nothing more happens.
func (s *Simulation) Request(app *App, ask *Ask, count int) {
	n := len(s.Partitions)
	app.ask, app.Pending, app.placed, app.reservations = ask, count, make([]int, n), make([][]int, n)
	app.missed, app.lastLimit, app.unableToReserve = 0, BindingLimit{}, 0
	if count > 0 {
		s.pendingApps = append(s.pendingApps, app)
	}
	for len(s.pendingApps) > 0 {
		before := s.changes
		s.round = roundLog{placed: s.round.placed[:0]}
		for i := s.nextNode(0); i < len(s.nodes) && len(s.pendingApps) > 0; i = s.nextNode(i + 1) {
			s.heartbeat(i)
		}
		switch {
		case s.changes > before:
			s.repeatRound()
		case len(s.round.waiting) == 0 || s.round.recounted:
			return
		default:
			for _, waiting := range s.round.waiting {
				waiting.missed = len(s.nodes)
			}
		}
	}
}

// nextNode skips the nodes at the front that have nothing for a lone application, so that
// thousands of ApplicationMasters do not each pass all those that are full.
func (s *Simulation) nextNode(i int) int {
	if len(s.pendingApps) != 1 || s.pendingApps[0].ask.Borrows {
		return i
	}
	app := s.pendingApps[0]
	ask := app.ask
	for ask.firstOpenNode < len(s.nodes) &&
		(s.nodes[ask.firstOpenNode].partition != ask.Partition || !s.isOpen(&s.nodes[ask.firstOpenNode])) {
		ask.firstOpenNode++
	}
	for ask.firstFittingNode < len(s.nodes) &&
		(s.nodes[ask.firstFittingNode].partition != ask.Partition || s.room(&s.nodes[ask.firstFittingNode], ask) == 0) {
		ask.firstFittingNode++
	}
	if s.wantsMore(app) {
		return max(i, ask.firstOpenNode)
	}
	return max(i, ask.firstFittingNode)
}

// isOpen reports whether the scheduler looks at the node at all.
func (s *Simulation) isOpen(node *nodeState) bool {
	if s.Has(release.NodeNeedsEveryMinimum) {
		return s.calc.HowMany(node.free, s.step) > 0
	}
	return s.compare(node.free, s.step) >= 0
}

// room returns how many more such containers the node takes.
func (s *Simulation) room(node *nodeState, ask *Ask) int {
	if !s.isOpen(node) {
		return 0
	}
	n := s.calc.HowMany(node.free, ask.Size)
	for name, least := range s.step.Other {
		if needs := ask.Size.Other[name]; s.calc.Dominant && 0 < needs && needs < least {
			n = min(n, cluster.WhileMinimumLeft(node.free.Other[name], needs, least))
		}
	}
	return int(max(n, 0))
}

// wantsMore is shouldAllocOrReserveNewContainer. Where no reservation is ever given up, an
// application that starves asks for ever more nodes, so in the end it is never held back.
func (s *Simulation) wantsMore(app *App) bool {
	return !s.unreserves || app.Pending > app.ReservationCount()
}

// heartbeat mirrors CapacityScheduler.allocateContainersToNode.
func (s *Simulation) heartbeat(i int) {
	node := &s.nodes[i]
	for range s.perHeartbeat {
		if node.reserved || !s.isOpen(node) {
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

// offer shows the node to each application in turn, and reports whether one of them went for it.
func (s *Simulation) offer(i int, borrowed bool) bool {
	node := &s.nodes[i]
	for _, app := range s.pendingApps {
		matches := app.ask.Partition == node.partition
		if borrowed {
			matches = app.ask.Borrows
		}
		if matches && s.assign(app, i, borrowed) {
			if app.Pending == 0 {
				s.retire(app)
			}
			return true
		}
	}
	return false
}

// assign mirrors RegularContainerAllocator.assignContainer and the commit that follows it.
func (s *Simulation) assign(app *App, i int, borrowed bool) bool {
	node := &s.nodes[i]
	p, hasRoom := node.partition, s.room(node, app.ask) > 0
	if !hasRoom && !app.ask.Borrows && (!s.wantsMore(app) || app.unableToReserve == s.changes+1) {
		return false
	}
	denied := func(why BindingLimit) bool {
		if !hasRoom {
			app.unableToReserve = s.changes + 1
		} else if !borrowed {
			app.lastLimit = why
		}
		return false
	}
	check := s.checkHeadroom(app, p, borrowed)
	if check.denied {
		return denied(check.limit)
	}
	if app.ask.Partition == 0 {
		app.missed++
	}
	if borrowed && app.missed < len(s.nodes) {
		if !slices.Contains(s.round.waiting, app) {
			s.round.waiting = append(s.round.waiting, app)
		}
		return false
	}
	if !s.couldEverHold(node, app.ask.Size) {
		return false
	}
	from := -1
	switch {
	case !hasRoom && (!s.wantsMore(app) || s.unreserves && (check.needsUnreserve || check.mayNotReserve)):
		return denied(check.limit)
	case hasRoom && s.unreservesIn(p) && (check.needsUnreserve || !s.wantsMore(app)):
		from = s.reservationToGiveUp(app, p, check)
		if from < 0 {
			return denied(check.limit)
		}
	}
	if p == 0 {
		app.missed, s.round.recounted = 0, true
	}
	if why, refused := s.refusesCommit(app, p, borrowed, from >= 0); refused {
		denied(why)
		return true
	}
	if !hasRoom {
		s.reserve(app, i)
		return true
	}
	if from >= 0 {
		s.unreserve(app, from)
	}
	s.place(app, node, 1)
	s.charge(app, p, 1)
	s.round.log(app, i)
	return true
}

func (s *Simulation) couldEverHold(node *nodeState, size resource.Resource) bool {
	switch {
	case s.Has(release.NodeMustFitEveryType):
		return s.calc.FitsIn(size, *node.group.Size)
	case s.Has(release.PassesLimitsDown):
		return s.compare(size, *node.group.Size) <= 0
	}
	return resource.FitsIn(size, *node.group.Size)
}

func (s *Simulation) unreservesIn(partition int) bool {
	return s.unreserves && (partition == 0 || s.Has(release.UnreservesOnLabels) || !s.Has(release.PassesLimitsDown))
}

// reservationToGiveUp mirrors FiCaSchedulerApp.getNodeIdToUnreserve. It returns a partition, or -1.
func (s *Simulation) reservationToGiveUp(app *App, partition int, check headroomCheck) int {
	covers := s.calc.FitsIn(check.shortfall, app.ask.Size)
	if !s.Has(release.ChecksHeadroom) {
		covers = s.compare(check.shortfall, app.ask.Size) <= 0
	}
	switch {
	case check.needsUnreserve && !covers:
		return -1
	case len(app.reservations[partition]) > 0:
		return partition
	}
	return slices.IndexFunc(app.reservations, func(nodes []int) bool { return len(nodes) > 0 })
}

// retire retires an application that has all that it asked for. Its nodes drop their reservations when they next heartbeat.
func (s *Simulation) retire(app *App) {
	for p := range app.reservations {
		for len(app.reservations[p]) > 0 {
			s.unreserve(app, p)
		}
	}
	s.pendingApps = slices.DeleteFunc(s.pendingApps, func(other *App) bool { return other == app })
}

func (r *roundLog) log(app *App, node int) {
	r.irregular = r.irregular || r.app != nil && r.app != app
	r.app = app
	if last := len(r.placed) - 1; last >= 0 && r.placed[last].node == node {
		r.placed[last].count++
	} else {
		r.placed = append(r.placed, nodeCount{node, 1})
	}
}

// repeatRound plays a regular round again in one step, as many times as no node fills up and no
// limit comes into reach. That makes the cost grow with the nodes, not with the containers.
func (s *Simulation) repeatRound() {
	app := s.round.app
	if s.round.irregular || app == nil || app.Pending == 0 || s.everyRound {
		return
	}
	perRound, total := make([]int, len(s.Partitions)), 0
	most := app.Pending
	for _, at := range s.round.placed {
		node := &s.nodes[at.node]
		perRound[node.partition] += at.count
		total += at.count
		most = min(most, s.room(node, app.ask)/at.count)
	}
	most = min(most, (app.Pending-app.ReservationCount()-1)/total)
	rounds := sort.Search(max(most, 0), func(n int) bool { return !s.isClearAfter(app, perRound, n+1) })
	for _, at := range s.round.placed {
		s.place(app, &s.nodes[at.node], at.count*rounds)
	}
	for p, count := range perRound {
		s.charge(app, p, count*rounds)
	}
}

// isClearAfter reports whether no limit would touch the application after that many more rounds.
func (s *Simulation) isClearAfter(app *App, perRound []int, rounds int) bool {
	for p, count := range perRound {
		if count == 0 {
			continue
		}
		queueRatio, userRatio := app.queue.usageRatio[p], app.user.usageRatio[p]
		s.charge(app, p, count*rounds)
		borrowed := p != app.ask.Partition
		check := s.checkHeadroom(app, p, borrowed)
		_, refused := s.refusesCommit(app, p, borrowed, false)
		s.charge(app, p, -count*rounds)
		app.queue.usageRatio[p], app.user.usageRatio[p] = queueRatio, userRatio
		if check.denied || check.needsUnreserve || refused {
			return false
		}
	}
	return true
}
