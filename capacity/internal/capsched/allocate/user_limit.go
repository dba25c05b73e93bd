package allocate

import (
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A limitMode is one of the user limits that a leaf keeps for each partition.
type limitMode uint8

const (
	ofActiveUsers limitMode = iota
	whenBorrowing
	// ofAllUsers is what preemption within the queue goes by.
	ofAllUsers
)

type cachedLimit struct {
	usersVersion int
	limit        resource.Resource
}

// userLimit returns the limit of the demand's user. A user who holds no more than this gets another container.
func (s *Simulation) userLimit(d *demand, p int, borrowed bool) resource.Resource {
	mode := ofActiveUsers
	if borrowed {
		mode = whenBorrowing
	}
	return s.weighted(s.sharedUserLimit(d.app.queue, p, mode, d.ask.Size), d.app.user)
}

// sharedUserLimit mirrors UsersManager.getComputedResourceLimitForActiveUsers, which keeps a limit until a user's state changes.
func (s *Simulation) sharedUserLimit(q *QueueState, p int, mode limitMode, size resource.Resource) resource.Resource {
	cached := &q.limits[p][mode]
	if cached.usersVersion != q.usersVersion || !s.Has(release.ChecksHeadroom) {
		*cached = cachedLimit{q.usersVersion, s.computeUserLimit(q, p, mode, size)}
	}
	return cached.limit
}

// computeUserLimit mirrors UsersManager.computeUserLimit.
func (s *Simulation) computeUserLimit(q *QueueState, p int, mode limitMode, size resource.Resource) resource.Resource {
	c := &s.calc
	whole, required := s.userLimitScale(p, size)
	consumed := q.used[0]
	if s.Has(release.ChecksHeadroom) {
		consumed = c.ScaleUp(whole, float64(q.usageRatio[p]), s.step)
	}
	current := c.Greater(whole, q.guarantee[p], required)
	if c.Compare(whole, consumed, current) >= 0 {
		current = resource.Add(consumed, required)
	}
	var evenShare resource.Resource
	switch {
	case mode == ofAllUsers:
		evenShare = c.DivideCeilFloat(current, float32(q.allWeights))
	case s.Has(release.LimitsByActiveUsage):
		evenShare = c.DivideCeilFloat(resource.Add(q.activeUsed[p], required), float32(q.activeWeights))
	case s.Has(release.QueueUserWeights):
		evenShare = c.DivideCeilFloat(current, float32(q.activeWeights))
	default:
		evenShare = c.DivideCeil(current, int64(q.activeUsers))
	}
	leastShare := c.DivideCeil(resource.Multiply(current, float64(q.MinimumUserLimitPercent)), 100)
	ceiling := whole
	if mode != whenBorrowing {
		ceiling = s.userCeiling(q, p, size)
	}
	return c.RoundUp(c.Lesser(whole, c.Greater(whole, evenShare, leastShare), ceiling), s.step)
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

// weighted applies the user's weight to a limit that is in whole steps.
func (s *Simulation) weighted(limit resource.Resource, u *User) resource.Resource {
	if u.weight == 1 {
		return limit
	}
	return s.calc.ScaleDown(limit, float64(u.weight), s.step)
}
