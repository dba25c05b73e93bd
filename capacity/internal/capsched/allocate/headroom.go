package allocate

import (
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A headroomCheck is what the queues' maximums and the user limit say to one more container.
type headroomCheck struct {
	// limit is the one that denies the container, or makes it need a reservation, and of the queue that has it.
	limit string
	of    *QueueState
	// denied passes the application over, and blocks all that come after it in the leaf as well.
	denied, blocks bool
	// needsUnreserve is set if the container may come only in place of a reservation that covers shortfall.
	needsUnreserve bool
	// mayNotReserve is set if the container may come, but a reservation may not.
	mayNotReserve bool
	shortfall     resource.Resource
}

func deniedBy(limit string, q *QueueState) headroomCheck {
	return headroomCheck{limit: limit, of: q, denied: true}
}

// checkHeadroom holds a request against the limits. The releases that know no headroom go from root to the leaf for each.
func (s *Simulation) checkHeadroom(d *demand, headroom resource.Resource, w *walk) headroomCheck {
	switch {
	case s.Has(release.ChecksHeadroom):
		return s.checkByHeadroom(d, headroom, w)
	case s.Has(release.PassesLimitsDown):
		return s.checkByLimit(d, w)
	}
	return s.checkByFraction(d, w.partition)
}

// checkByHeadroom mirrors LeafQueue.canAssignToUser and RegularContainerAllocator.checkHeadroom.
func (s *Simulation) checkByHeadroom(d *demand, headroom resource.Resource, w *walk) headroomCheck {
	app, p, size := d.app, w.partition, d.ask.Size
	check, mayUnreserve := headroomCheck{limit: limitedby.QueueMaximum, of: app.queue}, s.unreservesIn(p)
	var overUserLimit resource.Resource
	if userLimit := s.userLimit(d, p, w.borrowed); s.compare(app.user.used[p], userLimit) > 0 {
		// Hadoop looks at the default partition here, whichever the node is in.
		if !mayUnreserve || s.compare(resource.Subtract(app.user.used[0], app.reservedIn(0)), userLimit) > 0 {
			return deniedBy(limitedby.UserLimit, app.queue)
		}
		overUserLimit, check.limit = resource.Subtract(app.user.used[p], userLimit), limitedby.UserLimit
	}
	within := headroom
	if mayUnreserve {
		within = resource.Add(headroom, app.reservedIn(p))
	}
	if s.Has(release.HeadroomInEveryType) && !s.calc.FitsIn(size, within) || s.compare(within, size) < 0 {
		return headroomCheck{blocks: true}
	}
	check.shortfall = s.calc.Greater(s.cluster, resource.Subtract(size, headroom), overUserLimit)
	if s.Has(release.ShortInAnyType) {
		check.needsUnreserve = !s.calc.FitsIn(check.shortfall, resource.Resource{})
	} else {
		check.needsUnreserve = s.compare(check.shortfall, resource.Resource{}) > 0
	}
	return check
}

// refusesCommit mirrors LeafQueue.accept and AbstractCSQueue.accept. swaps says that a reservation goes as the container comes.
func (s *Simulation) refusesCommit(d *demand, p int, borrowed, swaps bool) (BindingLimit, bool) {
	if !s.Has(release.CommitsProposals) {
		return BindingLimit{}, false
	}
	app := d.app
	held, added := app.user.used[p], d.ask.Size
	if swaps {
		held, added = resource.Subtract(held, added), resource.Resource{}
	}
	if s.compare(held, s.userLimit(d, p, borrowed)) > 0 {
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
func (s *Simulation) checkByLimit(d *demand, w *walk) headroomCheck {
	app, p := d.app, w.partition
	leaf, limit := app.queue, s.total(0)
	var check headroomCheck
	for i, q := range leaf.fromRoot {
		if i > 0 {
			limit = s.childLimit(leaf.fromRoot[i-1], q, limit, 0)
		}
		ceiling, needed, reserved := q.maximum[p], s.step, q.reserved[0]
		if p == 0 {
			ceiling = s.calc.Lesser(s.cluster, ceiling, limit)
		}
		if q == leaf {
			needed, reserved = d.ask.Size, app.reservedIn(0)
			leaf.visit(limit, w)
		}
		after := resource.Add(q.used[p], needed)
		switch {
		case s.compare(after, ceiling) <= 0:
		case !s.unreservesIn(p) || s.compare(resource.Subtract(after, reserved), ceiling) > 0:
			return deniedBy(limitedby.QueueMaximum, q)
		case q == leaf:
			check = headroomCheck{limit: limitedby.QueueMaximum, of: q, shortfall: resource.Subtract(after, ceiling)}
		}
	}
	if held, userLimit := app.user.used[p], s.userLimit(d, p, false); s.compare(held, userLimit) > 0 {
		if !s.unreserves || s.compare(resource.Subtract(held, app.reservedInAll()), userLimit) > 0 {
			return deniedBy(limitedby.UserLimit, leaf)
		}
		check = headroomCheck{limit: limitedby.UserLimit, of: leaf,
			shortfall: s.calc.Greater(s.cluster, check.shortfall, resource.Subtract(held, userLimit))}
	}
	check.needsUnreserve = s.compare(check.shortfall, resource.Resource{}) > 0
	return check
}

// checkByFraction mirrors 2.2 to 2.6, which compare a queue's fraction of the cluster with its absolute maximum capacity.
func (s *Simulation) checkByFraction(d *demand, p int) headroomCheck {
	app, leaf := d.app, d.app.queue
	var check headroomCheck
	for _, q := range leaf.fromRoot[:len(leaf.fromRoot)-1] {
		if s.calc.Divide(s.cluster, q.used[p], s.total(p)) >= q.Shares[p].AbsoluteMaxCapacity {
			if !s.unreserves ||
				s.calc.Divide(s.cluster, resource.Subtract(q.used[0], q.reserved[0]), s.cluster) > q.Shares[0].AbsoluteMaxCapacity {
				return deniedBy(limitedby.QueueMaximum, q)
			}
			check = headroomCheck{limit: limitedby.QueueMaximum, of: q, needsUnreserve: true}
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
	after, maximum := resource.Add(leaf.used[p], d.ask.Size), leaf.Shares[p].AbsoluteMaxCapacity
	// A leaf that may use any label has none in common with the node, and so is not checked there.
	if (p == 0 || !queue.HasAnyLabel(leaf.Queue)) && float64(s.calc.Divide(s.cluster, after, s.total(p))) > float64(maximum)+slack {
		if p != 0 || s.calc.Divide(s.cluster, resource.Subtract(after, free), s.total(p)) > maximum {
			return deniedBy(limitedby.QueueMaximum, leaf)
		}
		check.mayNotReserve = true
	}
	if userLimit := s.userLimit(d, p, false); s.compare(app.user.used[p], userLimit) > 0 {
		if !s.unreserves || s.compare(resource.Subtract(app.user.used[0], free), userLimit) > 0 {
			return deniedBy(limitedby.UserLimit, leaf)
		}
		check.mayNotReserve = true
	}
	return check
}
