package allocate

import (
	"slices"

	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// userLimit mirrors UsersManager.computeUserLimit. A user who holds no more than this gets another container.
func (s *Simulation) userLimit(app *App, p int, borrowed bool) resource.Resource {
	q, c := app.queue, s.calc
	whole, required := s.userLimitScale(p, app.ask.Size)
	consumed := q.used[0]
	if s.Has(release.ChecksHeadroom) {
		consumed = c.ScaleUp(whole, float64(q.usageRatio[p]), s.step)
	}
	current := c.Greater(whole, q.guarantee[p], required)
	if c.Compare(whole, consumed, current) >= 0 {
		current = resource.Add(consumed, required)
	}
	held, weights := s.activeUsage(app, p)
	evenShare := c.DivideCeil(current, int64(weights))
	switch {
	case s.Has(release.LimitsByActiveUsage):
		evenShare = c.DivideCeilFloat(resource.Add(held, required), weights)
	case s.Has(release.QueueUserWeights):
		evenShare = c.DivideCeilFloat(current, weights)
	}
	leastShare := c.DivideCeil(resource.Multiply(current, float64(q.MinimumUserLimitPercent)), 100)
	ceiling := whole
	if !borrowed {
		ceiling = s.userCeiling(q, p, app.ask.Size)
	}
	return s.weighted(c.Lesser(whole, c.Greater(whole, evenShare, leastShare), ceiling), app.user)
}

// userLimitScale returns what shares are measured against, and the least that a queue counts as having.
func (s *Simulation) userLimitScale(p int, size resource.Resource) (whole, required resource.Resource) {
	if s.Has(release.ChecksHeadroom) {
		return s.total(p), s.step
	}
	return s.cluster, size
}

// userCeiling is the guarantee times user-limit-factor, which no user limit exceeds.
func (s *Simulation) userCeiling(q *QueueState, p int, size resource.Resource) resource.Resource {
	if s.hasNoUserCeiling(q, p) {
		return q.wholeMaximum[p]
	}
	return resource.Multiply(s.userCeilingBase(q, p, size), float64(q.UserLimitFactor))
}

func (s *Simulation) userCeilingBase(q *QueueState, p int, size resource.Resource) resource.Resource {
	whole, required := s.userLimitScale(p, size)
	return s.calc.Greater(whole, q.guarantee[p], required)
}

func (s *Simulation) hasNoUserCeiling(q *QueueState, p int) bool {
	return s.Has(release.UserLimitFactorOff) && (q.UserLimitFactor == -1 || resource.IsZero(q.guarantee[p]))
}

// weighted rounds a limit up to whole steps, and applies the user's weight.
func (s *Simulation) weighted(limit resource.Resource, u *User) resource.Resource {
	limit = s.calc.RoundUp(limit, s.step)
	if u.weight == 1 {
		return limit
	}
	return s.calc.ScaleDown(limit, float64(u.weight), s.step)
}

// activeUsage sums what the users who still ask for containers in the application's queue hold, and their weights.
func (s *Simulation) activeUsage(app *App, p int) (held resource.Resource, weights float32) {
	held, weights = app.user.used[p], app.user.weight
	counted := []*User{app.user}
	for _, other := range s.pendingApps {
		if other.queue == app.queue && !slices.Contains(counted, other.user) {
			counted = append(counted, other.user)
			held, weights = resource.Add(held, other.user.used[p]), weights+other.user.weight
		}
	}
	return held, weights
}
