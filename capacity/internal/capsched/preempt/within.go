package preempt

import (
	"cmp"
	"slices"

	"caplint/capacity/internal/resource"
)

// An appShare is what the policy works out for one application in one partition (TempAppPerPartition).
type appShare struct {
	*App
	user *userShare
	// place is its place in the leaf's own order.
	place int
	// selected is what other selectors take from it, and ideal what it should hold, both without its AM.
	used, am, selected, ideal resource.Resource
	// wants is what it should get from others, spare what it could give, and toTake what it does give.
	wants, spare, toTake resource.Resource
}

// A userShare is the same for a user (TempUserPerPartition). Its used and limit leave out the user's AMs.
type userShare struct {
	used, am, limit, selected, ideal resource.Resource
	// left is what the user still holds as containers are picked.
	left resource.Resource
	// drained is set once all that the user holds above the limit is spoken for.
	drained bool
}

// selectWithinQueues mirrors IntraQueueCandidatesSelector, for applications of one priority.
func (p *Policy) selectWithinQueues() {
	for _, leaf := range p.underserved {
		if leaf.UsedCapacity >= p.withinThreshold && !leaf.queue.IntraQueuePreemptionDisabled {
			p.shareWithin(leaf)
		}
	}
	p.deductSelected()
	for _, leaf := range p.underserved {
		var toObtain resource.Resource
		for _, app := range leaf.apps {
			toObtain = resource.Add(toObtain, app.toTake)
		}
		for _, app := range slices.Backward(leaf.apps) {
			if !resource.IsZero(app.toTake) {
				p.takeWithin(app, leaf.partition, &toObtain)
			}
		}
	}
}

// takeWithin mirrors preemptFromLeastStarvedApp.
func (p *Policy) takeWithin(app *appShare, partition int, toObtain *resource.Resource) {
	u := app.user
	for _, c := range slices.Backward(app.Tasks) {
		switch {
		case p.isSelected(c) || c.Partition != partition:
		case p.isAmbiguous(c.Leaf):
			p.selection.Throws = true
			return
		case !p.anyAboveZero(*toObtain):
			return
		case p.userLimitFirst && p.compare(resource.Subtract(u.left, c.Size), resource.Add(u.limit, u.am)) <= 0:
			return
		case p.try(c, toObtain, p.withinConservative):
			u.left = resource.Subtract(u.left, c.Size)
		}
	}
}

// shareWithin mirrors FifoIntraQueuePreemptionPlugin.computeAppsIdealAllocation. It lists the most deserving application first.
func (p *Policy) shareWithin(leaf *share) {
	apps := leaf.queue.Apps()
	if len(apps) < 2 {
		return
	}
	var ams resource.Resource
	leaf.apps, ams = p.appShares(apps, leaf.partition)
	slices.SortFunc(leaf.apps, func(a, b *appShare) int {
		switch {
		case leaf.queue.OrderingPolicy != "fair" || !p.userLimitFirst:
		case a.user == b.user:
			return cmp.Compare(a.place, b.place)
		case !a.user.used.Equal(b.user.used):
			return cmp.Or(p.compare(a.user.used, b.user.used), 1)
		}
		return cmp.Compare(a.ID, b.ID)
	})
	p.dealToApps(leaf, resource.Subtract(resource.Subtract(leaf.Used, leaf.toTake), ams))
	p.findSpare(leaf)
	for _, taker := range leaf.apps {
		if p.isPositive(taker.wants) {
			for _, giver := range slices.Backward(leaf.apps) {
				p.match(taker, giver)
			}
		}
	}
}

// appShares mirrors createTempAppForResCalculation. It also returns what the active applications take of the AM share.
func (p *Policy) appShares(apps []App, partition int) (shares []*appShare, ams resource.Resource) {
	users := map[*User]*userShare{}
	for i := range apps {
		app := &apps[i]
		u := users[app.User]
		if u == nil {
			u = &userShare{used: app.User.Used[partition], left: app.User.Used[partition], limit: app.User.Limit[partition]}
			users[app.User] = u
		}
		sh := &appShare{App: app, user: u, place: i, used: app.Used[partition]}
		charge := app.AMCharge[partition]
		if app.AM != nil {
			sh.am = charge
		}
		if app.Active {
			ams, u.am = resource.Add(ams, charge), resource.Add(u.am, charge)
			u.used, u.limit = resource.Subtract(u.used, charge), resource.Subtract(u.limit, charge)
		}
		shares = append(shares, sh)
	}
	return shares, ams
}

// dealToApps mirrors calculateIdealAssignedResourcePerApp.
func (p *Policy) dealToApps(leaf *share, left resource.Resource) {
	for _, app := range leaf.apps {
		if !p.isPositive(left) || p.withinConservative && !p.allAboveZero(left) {
			return
		}
		u := app.user
		for _, c := range p.selection.candidates {
			asked := c.Partition
			if c.Borrowed {
				asked = 0
			}
			if c.App == app.ID && asked == leaf.partition {
				app.selected, u.selected = resource.Add(app.selected, c.Size), resource.Add(u.selected, c.Size)
			}
		}
		if p.compare(u.ideal, u.limit) >= 0 {
			continue
		}
		keeps := resource.Subtract(resource.Subtract(app.used, app.am), app.selected)
		app.ideal = p.calc.Lesser(p.total, resource.Add(keeps, app.Pending[leaf.partition]), resource.Subtract(u.limit, u.ideal))
		app.ideal = p.calc.Lesser(p.total, left, app.ideal)
		u.ideal = resource.Add(u.ideal, app.ideal)
		if p.compare(app.ideal, keeps) > 0 {
			app.wants = resource.Subtract(app.ideal, keeps)
		}
		left = resource.AtLeastZero(resource.Subtract(left, app.ideal))
	}
}

// findSpare mirrors calculateToBePreemptedResourcePerApp.
func (p *Policy) findSpare(leaf *share) {
	var limit resource.Resource
	if most := resource.Multiply(leaf.guarantee, float64(p.withinLimit)); p.compare(most, leaf.toTake) > 0 {
		limit = resource.Subtract(most, leaf.toTake)
	}
	limit = p.calc.Lesser(p.total, limit, p.allowed)
	for _, app := range slices.Backward(leaf.apps) {
		if !p.isPositive(limit) || !p.isPositive(app.used) {
			continue
		}
		spare := resource.Subtract(app.used, resource.Add(app.ideal, resource.Add(app.selected, app.am)))
		if p.userLimitFirst {
			spare = resource.Subtract(spare, *p.cluster.Allocation.Minimum)
		}
		app.spare = p.calc.Lesser(p.total, resource.AtLeastZero(spare), limit)
		limit = resource.AtLeastZero(resource.Subtract(limit, app.spare))
	}
}

// match mirrors one step of validateOutSameAppPriorityFromDemand: an application takes only from another user's.
func (p *Policy) match(taker, giver *appShare) {
	u := giver.user
	if u == taker.user || !p.isPositive(giver.spare) || p.compare(giver.spare, giver.toTake) <= 0 || resource.IsZero(taker.wants) {
		return
	}
	amount := resource.Subtract(giver.spare, giver.toTake)
	switch {
	case p.compare(u.used, u.limit) > 0:
		var over resource.Resource
		if !u.drained {
			over = resource.Subtract(resource.Subtract(u.used, u.selected), u.limit)
		}
		if p.compare(over, amount) < 0 {
			amount, u.drained = over, true
		}
	case p.userLimitFirst:
		return
	}
	if p.isPositive(amount) {
		amount = p.calc.Lesser(p.total, taker.wants, amount)
		taker.wants, giver.toTake = resource.Subtract(taker.wants, amount), resource.Add(giver.toTake, amount)
	}
}
