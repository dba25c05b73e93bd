package allocate

import (
	"slices"

	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// An activation is what a leaf's waiting applications were held against. While only more users come, none of them gets further.
type activation struct {
	parentLimit  resource.Resource
	users, tried int
}

// activateWaiting mirrors LeafQueue.activateApplications.
func (s *Simulation) activateWaiting(q *QueueState) {
	last := q.lastActivation
	if !last.parentLimit.Equal(q.parentLimit) || q.sharers() < last.users {
		last.tried = 0
	}
	// Hadoop works the user's limit out once for each partition, with the weight of whoever comes first.
	var weighedBy map[int]*User
	still := q.waiting[:last.tried]
	for _, app := range q.waiting[last.tried:] {
		p := s.amSharePartition(app.job)
		first := weighedBy[p]
		if first == nil {
			first = app.user
		}
		app.gate = BindingLimit{s.amShareLimit(app, first), q.Queue}
		if app.gate.Name != limitedby.AMShare && len(q.waiting) > 1 && weighedBy[p] == nil {
			if weighedBy == nil {
				weighedBy = map[int]*User{}
			}
			weighedBy[p] = first
		}
		if app.gate.Name == "" {
			s.activate(app)
		} else {
			still = append(still, app)
		}
	}
	q.waiting, q.lastActivation = still, activation{q.parentLimit, q.sharers(), len(still)}
}

func (s *Simulation) activate(app *App) {
	app.stage, app.gate, app.queue.active = active, BindingLimit{}, append(app.queue.active, app)
	s.chargeAMShare(app, 1)
	s.setAsking(app, app.am.pending > 0)
	if app.job.Unmanaged {
		app.hasAM, s.toAsk = true, append(s.toAsk, app)
	}
}

func (s *Simulation) chargeAMShare(app *App, n int) {
	q, u, p := app.queue, app.user, s.amSharePartition(app.job)
	amount := resource.Times(app.job.AMCharge, int64(n))
	q.amUsed[p], u.amUsed[p] = resource.Add(q.amUsed[p], amount), resource.Add(u.amUsed[p], amount)
	q.countApplications(u, 0, n)
	s.touch(q)
}

func (s *Simulation) amSharePartition(job *Job) int {
	if s.Has(release.AMLimitPerPartition) {
		return job.AM.Partition
	}
	return 0
}

// amShareLimit returns the limit that keeps an application waiting, or "". A queue's first always gets through.
func (s *Simulation) amShareLimit(app *App, weighedBy *User) string {
	job, u := app.job, app.user
	q, p := job.Queue, s.amSharePartition(job)
	if s.Has(release.CountsActiveApplications) {
		switch {
		case len(q.active) >= *q.MaxActiveApplications:
			return limitedby.AMShare
		case u.active >= *q.MaxActiveApplicationsPerUser:
			return limitedby.UserAMShare
		}
		return ""
	}
	if len(q.active) == 0 || s.compare(q.amUsed[p], resource.Resource{}) <= 0 && s.Has(release.AMLimitPerPartition) {
		return ""
	}
	switch limits := s.amShare(q, p, weighedBy); {
	case !s.withinAMShare(resource.Add(q.amUsed[p], job.AMCharge), limits.queue):
		return limitedby.AMShare
	case !s.withinAMShare(resource.Add(u.amUsed[p], job.AMCharge), limits.user):
		return limitedby.UserAMShare
	}
	return ""
}

func (s *Simulation) withinAMShare(held, limit resource.Resource) bool {
	if s.Has(release.ShortInAnyType) {
		return s.calc.FitsIn(held, limit)
	}
	return s.compare(held, limit) <= 0
}

// An amShareCache holds a leaf's limits on ApplicationMasters, and what they were worked out for.
type amShareCache struct {
	base, queue, user resource.Resource
	filled, offered   bool
	parentLimit       resource.Resource
	partition, users  int
	userName          string
}

// amShare returns the limits as they stand. They shrink as the leaf's siblings take what it could have grown into.
func (s *Simulation) amShare(q *QueueState, p int, u *User) amShareCache {
	c := &q.amShare
	if c.filled && c.offered == q.offered && c.parentLimit.Equal(q.parentLimit) && c.partition == p && c.userName == u.name &&
		c.users == q.sharers() {
		return *c
	}
	busy := *q.Queue
	if q.offered {
		queue.Internal(&busy).IdleLimit, busy.Shares = new(q.parentLimit), slices.Clone(q.Shares)
		busy.Shares[p].AMLimit = s.ams.QueueLimit(&busy, p, &s.cluster)
	}
	*c = amShareCache{filled: true, offered: q.offered, parentLimit: q.parentLimit, partition: p, userName: u.name, users: q.sharers(),
		base: *s.ams.Base(&busy, p, &s.cluster), queue: *busy.Shares[p].AMLimit, user: *busy.Shares[p].AMLimit}
	if own := s.ams.UserLimit(&busy, p, u.name, c.users); own != nil {
		c.user = *own
	}
	return *c
}
