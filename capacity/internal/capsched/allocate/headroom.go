package allocate

import (
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A headroomCheck is what the queues' maximums and the user limit say to one more container.
type headroomCheck struct {
	// limit is the one that denies the container, or makes it need a reservation.
	limit  BindingLimit
	denied bool
	// needsUnreserve is set if the container may come only in place of a reservation that covers shortfall.
	needsUnreserve bool
	shortfall      resource.Resource
	// mayNotReserve is set if the container may come, but a reservation may not.
	mayNotReserve bool
}

func deniedBy(limit string, q *QueueState) headroomCheck {
	return headroomCheck{limit: BindingLimit{limit, q.Queue}, denied: true}
}

// checkHeadroom walks from root to the application's leaf. borrowed is Hadoop's IGNORE_PARTITION_EXCLUSIVITY.
func (s *Simulation) checkHeadroom(app *App, partition int, borrowed bool) headroomCheck {
	switch {
	case s.Has(release.ChecksHeadroom):
		return s.checkByHeadroom(app, partition, borrowed)
	case s.Has(release.PassesLimitsDown):
		return s.checkByLimit(app, partition)
	}
	return s.checkByFraction(app, partition)
}

// checkByHeadroom mirrors AbstractCSQueue.canAssignToThisQueue, LeafQueue.canAssignToUser and checkHeadroom.
func (s *Simulation) checkByHeadroom(app *App, p int, borrowed bool) headroomCheck {
	leaf, size, mayUnreserve := app.queue, app.ask.Size, s.unreservesIn(p)
	limit := s.total(p)
	if borrowed {
		limit = s.total(0)
	}
	var ceiling resource.Resource
	for i, q := range leaf.fromRoot {
		if i > 0 {
			if !borrowed {
				limit = resource.Subtract(limit, s.blockedAhead(leaf.fromRoot[i-1], q, limit, p))
			}
			limit = s.childLimit(leaf.fromRoot[i-1], q, limit, p)
		}
		ceiling = s.total(p)
		if !borrowed {
			ceiling = s.calc.Lesser(s.cluster, q.maximum[p], limit)
		}
		reserved := q.reserved
		switch {
		case q == leaf && app.notFirst:
			// The leaf first tries an application that has reserved nothing, and gives up there.
			reserved = resource.Resource{}
		case q == leaf:
			reserved = app.reservedIn(0)
		}
		if s.compare(q.used[p], ceiling) >= 0 && (!mayUnreserve || s.compare(resource.Subtract(q.used[p], reserved), ceiling) >= 0) {
			return deniedBy(limitedby.QueueMaximum, q)
		}
	}
	leaf.parentLimit, leaf.offered = limit, true

	check := headroomCheck{limit: BindingLimit{limitedby.QueueMaximum, leaf.Queue}}
	var overUserLimit resource.Resource
	if userLimit := s.userLimit(app, p, borrowed); s.compare(app.user.used[p], userLimit) > 0 {
		// Hadoop looks at the default partition here, whichever the node is in.
		if !mayUnreserve || s.compare(resource.Subtract(app.user.used[0], app.reservedIn(0)), userLimit) > 0 {
			return deniedBy(limitedby.UserLimit, leaf)
		}
		overUserLimit, check.limit.Name = resource.Subtract(app.user.used[p], userLimit), limitedby.UserLimit
	}
	headroom := resource.Subtract(ceiling, leaf.used[p])
	if s.lacksHeadroom(app, headroom, p) {
		return deniedBy(limitedby.QueueMaximum, leaf)
	}
	check.shortfall = s.calc.Greater(s.cluster, resource.Subtract(size, headroom), overUserLimit)
	check.needsUnreserve = s.compare(check.shortfall, resource.Resource{}) > 0
	if s.Has(release.ShortInAnyType) {
		check.needsUnreserve = !s.calc.FitsIn(check.shortfall, resource.Resource{})
	}
	return check
}

// lacksHeadroom mirrors RegularContainerAllocator.checkHeadroom.
func (s *Simulation) lacksHeadroom(app *App, headroom resource.Resource, p int) bool {
	if s.unreservesIn(p) {
		headroom = resource.Add(headroom, app.reservedIn(p))
	}
	return s.Has(release.HeadroomInEveryType) && !s.calc.FitsIn(app.ask.Size, headroom) || s.compare(headroom, app.ask.Size) < 0
}

// childLimit mirrors ParentQueue.getResourceLimitsOfChild: the parent's limit, less what the child's siblings hold.
func (s *Simulation) childLimit(parent, child *QueueState, limit resource.Resource, p int) resource.Resource {
	if s.Has(release.HeadroomInEveryType) {
		limit = s.calc.Lesser(s.cluster, limit, parent.maximum[p])
	}
	if !parent.used[p].Equal(child.used[p]) {
		limit = resource.Add(resource.Subtract(limit, parent.used[p]), child.used[p])
	}
	if !s.Has(release.HeadroomInEveryType) {
		limit = s.calc.Lesser(s.cluster, limit, child.wholeMaximum[p])
	}
	return s.calc.RoundDown(limit, s.step)
}

// refusesCommit mirrors LeafQueue.accept and AbstractCSQueue.accept. swaps says that a reservation goes as the container comes.
func (s *Simulation) refusesCommit(app *App, p int, borrowed, swaps bool) (BindingLimit, bool) {
	if !s.Has(release.CommitsProposals) {
		return BindingLimit{}, false
	}
	held, added := app.user.used[p], app.ask.Size
	if swaps {
		held, added = resource.Subtract(held, added), resource.Resource{}
	}
	if s.compare(held, s.userLimit(app, p, borrowed)) > 0 {
		return BindingLimit{limitedby.UserLimit, app.queue.Queue}, true
	}
	for _, q := range app.queue.fromRoot {
		ceiling := q.maximum[p]
		if borrowed {
			ceiling = s.total(p)
		}
		if !s.calc.FitsIn(resource.Add(q.used[p], added), ceiling) {
			return BindingLimit{limitedby.QueueMaximum, q.Queue}, true
		}
	}
	return BindingLimit{}, false
}

// checkByLimit mirrors 2.7, where a parent must have room for the minimum allocation, and the leaf for the container.
func (s *Simulation) checkByLimit(app *App, p int) headroomCheck {
	leaf, limit := app.queue, s.total(0)
	var check headroomCheck
	for i, q := range leaf.fromRoot {
		if i > 0 {
			limit = s.childLimit(leaf.fromRoot[i-1], q, limit, 0)
		}
		ceiling, needed, reserved := q.maximum[p], s.step, q.reserved
		if p == 0 {
			ceiling = s.calc.Lesser(s.cluster, ceiling, limit)
		}
		if q == leaf {
			needed, reserved = app.ask.Size, app.reservedIn(0)
			leaf.parentLimit, leaf.offered = limit, true
		}
		after := resource.Add(q.used[p], needed)
		switch {
		case s.compare(after, ceiling) <= 0:
		case !s.unreservesIn(p) || s.compare(resource.Subtract(after, reserved), ceiling) > 0:
			return deniedBy(limitedby.QueueMaximum, q)
		case q == leaf:
			check = headroomCheck{limit: BindingLimit{limitedby.QueueMaximum, q.Queue}, shortfall: resource.Subtract(after, ceiling)}
		}
	}
	if held, userLimit := app.user.used[p], s.userLimit(app, p, false); s.compare(held, userLimit) > 0 {
		if !s.unreserves || s.compare(resource.Subtract(held, app.reservedInAll()), userLimit) > 0 {
			return deniedBy(limitedby.UserLimit, leaf)
		}
		check = headroomCheck{limit: BindingLimit{limitedby.UserLimit, leaf.Queue},
			shortfall: s.calc.Greater(s.cluster, check.shortfall, resource.Subtract(held, userLimit))}
	}
	check.needsUnreserve = s.compare(check.shortfall, resource.Resource{}) > 0
	return check
}

// checkByFraction mirrors 2.2 to 2.6, which compare a queue's fraction of the cluster with its absolute maximum capacity.
func (s *Simulation) checkByFraction(app *App, p int) headroomCheck {
	leaf := app.queue
	var check headroomCheck
	for _, q := range leaf.fromRoot[:len(leaf.fromRoot)-1] {
		if s.calc.Divide(s.cluster, q.used[p], s.total(p)) >= q.Shares[p].AbsoluteMaxCapacity {
			if !s.unreserves ||
				s.calc.Divide(s.cluster, resource.Subtract(q.used[0], q.reserved), s.cluster) > q.Shares[0].AbsoluteMaxCapacity {
				return deniedBy(limitedby.QueueMaximum, q)
			}
			check = headroomCheck{limit: BindingLimit{limitedby.QueueMaximum, q.Queue}, needsUnreserve: true}
		}
	}
	// 2.6 lets reservations count as free here, without giving one up.
	var free resource.Resource
	slack := 0.0
	if s.Has(release.UnreservesToPlace) {
		slack = 1e-4
	}
	if s.unreserves {
		free = app.reservedInAll()
	}
	after, maximum := resource.Add(leaf.used[p], app.ask.Size), leaf.Shares[p].AbsoluteMaxCapacity
	// A leaf that may use any label has none in common with the node, and so is not checked there.
	if (p == 0 || !queue.HasAnyLabel(leaf.Queue)) && float64(s.calc.Divide(s.cluster, after, s.total(p))) > float64(maximum)+slack {
		if p != 0 || s.calc.Divide(s.cluster, resource.Subtract(after, free), s.total(p)) > maximum {
			return deniedBy(limitedby.QueueMaximum, leaf)
		}
		check.mayNotReserve = true
	}
	if userLimit := s.userLimit(app, p, false); s.compare(app.user.used[p], userLimit) > 0 {
		if !s.unreserves || s.compare(resource.Subtract(app.user.used[0], free), userLimit) > 0 {
			return deniedBy(limitedby.UserLimit, leaf)
		}
		check.mayNotReserve = true
	}
	return check
}
