package allocate

import (
	"cmp"
	"fmt"
	"slices"

	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/workload"
	"caplint/internal/phrase"
)

// Stop words what keeps an application from its ApplicationMaster or its next container, and names who holds what it is owed.
func (s *Simulation) Stop(app *App) workload.Stop {
	why, other := s.findLimit(app)
	stop, ask := workload.Stop{LimitedBy: why.Name}, app.demand().ask
	switch why.Name {
	case limitedby.Requested:
	case limitedby.UserLimit:
		s.explainUserLimit(&stop, app)
	case limitedby.QueueMaximum:
		q, limit := s.queues[why.Queue], s.queueLimit(app.queue, ask)
		stop.Reason = fmt.Sprintf("%s is at its maximum of %s", q.Path, s.ReadableShare(q.maximum[ask.Partition]))
		stop.Arithmetic, stop.Setting = limit.Arithmetic, limit.Setting
		s.findHolder(&stop, app, q)
	case limitedby.JobAhead:
		stop.Reason, stop.HeldByUser = "a job ahead of it in the queue waits for a container that does not fit", other.user.label
		stop.Arithmetic = fmt.Sprintf("%s serves no later job while one asks for more (%s) than the queue may still take.",
			why.Queue.Path, other.demand().ask.Size)
	case limitedby.BlockedQueue:
		stop.Reason, stop.HeldByQueue = why.Queue.Path+" keeps the free space for a container that it cannot place", why.Queue.Path
		stop.Arithmetic = fmt.Sprintf("%s comes first and asks for more (%s) than it may still take, so what it may take stays free.",
			why.Queue.Path, other.demand().ask.Size)
		stop.Setting = *why.Queue.Shares[ask.Partition].MaxCapacity
	case limitedby.NoNodes:
		stop.Reason = "no node takes it" + phrase.InPartition(s.Partitions[ask.Partition].Name)
	case limitedby.Memory, limitedby.VCores, limitedby.OtherResource:
		s.explainNodes(&stop, app)
	default:
		s.explainGate(&stop, app)
	}
	return stop
}

// ReadableShare words the type in which an amount is the largest share of the cluster.
func (s *Simulation) ReadableShare(r resource.Resource) string { return readable(s.dominantType(r), r) }

func (s *Simulation) explainUserLimit(stop *workload.Stop, app *App) {
	q, u, d := app.queue, app.user, app.demand()
	p := d.ask.Partition
	limit := s.userLimit(d, p, false)
	stop.Reason = fmt.Sprintf("%s is at the user limit of %s", cmp.Or(u.name, "its user"), s.ReadableShare(limit))
	if s.compare(limit, s.weighted(s.calc.RoundUp(s.userCeiling(q, p, d.ask.Size), s.step), u)) >= 0 {
		ceiling := s.userLimitOn(q, u, d.ask)
		stop.Arithmetic, stop.Setting = ceiling.Arithmetic, ceiling.Setting
		return
	}
	stop.Setting = s.tree.SettingOrGlobal(q.Queue, "minimum-user-limit-percent")
	stop.Arithmetic = fmt.Sprintf("%s asking in %s share what they hold evenly, down to %v%% of the queue each "+
		"(minimum-user-limit-percent, %s). This one holds %s.", phrase.Count(q.activeUsers, "user"), q.Path,
		q.MinimumUserLimitPercent, stop.Setting.Where(), s.ReadableShare(u.used[p]))
}

func (s *Simulation) explainNodes(stop *workload.Stop, app *App) {
	ask := app.demand().ask
	p, name := ask.Partition, resource.MemoryType
	for _, counted := range s.calc.Counted() {
		if limitedby.Resource(counted) == stop.LimitedBy && ask.Size.Get(counted) > 0 {
			name = counted
		}
	}
	stop.Reason = fmt.Sprintf("no node has %s free", readable(name, ask.Size))
	if nodes := s.shortageOf(ask); nodes.hasRoom || nodes.reserved {
		stop.Reason = "what the nodes have left is kept for others"
	}
	placed := resource.Subtract(s.root.used[p], s.root.reserved[p])
	stop.Arithmetic = fmt.Sprintf("Containers hold %s of %s%s, and reservations %s.", readable(name, placed), readable(name, s.total(p)),
		phrase.InPartition(s.Partitions[p].Name), readable(name, s.root.reserved[p]))
	s.findHolder(stop, app, s.root)
}

// explainGate words the limits on the number of applications.
func (s *Simulation) explainGate(stop *workload.Stop, app *App) {
	q, user := app.queue, cmp.Or(app.user.name, "its user")
	var limits []fit.Limit
	switch stop.LimitedBy {
	case limitedby.AMShare:
		stop.Reason, limits = "the AM share of "+q.Path+" is used up", s.activationLimits(app.job, app.user)
		p := s.amSharePartition(app.job)
		stop.HeldByUser = s.largestUser(q, app.user, func(u *User) resource.Resource { return u.amUsed[p] })
	case limitedby.UserAMShare:
		stop.Reason, limits = user+" has used up one user's AM share", s.activationLimits(app.job, app.user)
	case limitedby.ParallelApps:
		stop.Reason, limits = app.gate.Queue.Path+" is at its max-parallel-apps", s.parallelLimits(q, app.user)
	case limitedby.UserParallelApps:
		stop.Reason, limits = user+" is at one user's max-parallel-apps", s.parallelLimits(q, app.user)
	default:
		refused := s.RejectionRefusal(app)
		stop.Reason, stop.Setting = refused.Message, refused.Setting
	}
	if i := slices.IndexFunc(limits, func(l fit.Limit) bool { return l.Name == stop.LimitedBy }); i >= 0 {
		stop.Arithmetic, stop.Setting = limits[i].Arithmetic, limits[i].Setting
	}
}

// findHolder names the leaf below a full queue that has borrowed most, if the application's own is
// short of its guarantee. Otherwise it names the user who holds most of the application's own leaf.
func (s *Simulation) findHolder(stop *workload.Stop, app *App, full *QueueState) {
	leaf, ask := app.queue, app.demand().ask
	p := ask.Partition
	if s.compare(resource.Subtract(leaf.used[p], leaf.reserved[p]), leaf.guarantee[p]) < 0 {
		borrowers := s.borrowers(full, p)
		if i := slices.IndexFunc(borrowers, func(q *QueueState) bool { return q != leaf }); i >= 0 {
			stop.HeldByQueue = borrowers[i].Path
		}
	}
	if stop.HeldByQueue == "" {
		stop.HeldByUser = s.largestUser(leaf, app.user, func(u *User) resource.Resource { return u.used[p] })
	}
}

// borrowers lists the leaves below a queue that are above their guarantees, the furthest first.
func (s *Simulation) borrowers(below *QueueState, p int) []*QueueState {
	survey, key := s.currentSurvey(), queueIn{below, p}
	if known, seen := survey.borrowers[key]; seen {
		return known
	}
	over := func(q *QueueState) resource.Resource { return resource.Subtract(q.used[p], q.guarantee[p]) }
	isWithin := func(q *QueueState) bool { return s.compare(over(q), resource.Resource{}) <= 0 }
	found := slices.DeleteFunc(slices.Collect(below.leaves), isWithin)
	slices.SortStableFunc(found, func(a, b *QueueState) int { return s.compare(over(b), over(a)) })
	survey.borrowers[key] = found
	return found
}

// largestUser names the user of a leaf who has most of something, if that is more than the given user has.
func (s *Simulation) largestUser(leaf *QueueState, than *User, amount func(*User) resource.Resource) string {
	largest := than
	for _, app := range leaf.active {
		if s.compare(amount(app.user), amount(largest)) > 0 {
			largest = app.user
		}
	}
	if largest == than {
		return ""
	}
	return largest.label
}

// Owner returns the application's leaf and user.
func (app *App) Owner() (*queue.Queue, string) { return app.queue.Queue, app.user.name }

// Pending returns what the applications of each leaf still ask for in a partition.
func (s *Simulation) Pending(partition int) map[*queue.Queue]resource.Resource {
	pending := map[*queue.Queue]resource.Resource{}
	for _, app := range s.apps {
		if d := app.demand(); d.ask.Partition == partition {
			for _, q := range app.queue.fromRoot {
				amount := resource.Add(pending[q.Queue], resource.Times(d.ask.Size, int64(d.pending)))
				pending[q.Queue] = resource.MinEach(amount, s.total(partition))
			}
		}
	}
	return pending
}

// HasTaskWithin reports whether preemption could find a container of at most that size in a leaf, ApplicationMasters apart.
func (s *Simulation) HasTaskWithin(leaf *queue.Queue, size resource.Resource) bool {
	return slices.ContainsFunc(s.queues[leaf].active, func(app *App) bool {
		return len(app.tasks) > 0 && s.calc.FitsIn(app.tasks[0].Size, size)
	})
}
