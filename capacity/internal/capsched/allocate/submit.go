package allocate

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// An SubmitResult is what became of one submission.
type SubmitResult struct {
	// App is set if the ApplicationMaster runs. If not, stop says why.
	App      *App
	Limit    BindingLimit
	Rejected bool
}

// A Job is a job as it is submitted to one leaf.
type Job struct {
	Queue *QueueState
	// Task is nil if the job's containers are refused or unknown.
	AM, Task *Ask
	// AMCharge is what each ApplicationMaster takes of the AM share.
	AMCharge resource.Resource
	// noNode is set once an ApplicationMaster found no node. Those after it would find none either.
	noNode *BindingLimit
}

// Submit takes one application through the queue's gates, and starts its ApplicationMaster if it can.
func (s *Simulation) Submit(job *Job, u *User, named bool) SubmitResult {
	q := job.Queue
	if why := s.rejection(q, u); why.Name != "" {
		return SubmitResult{Limit: why, Rejected: true}
	}
	for _, at := range q.fromRoot {
		at.applications++
	}
	if why := s.parallelLimit(q, u, named); why.Name != "" {
		return SubmitResult{Limit: why}
	}
	for _, at := range q.fromRoot {
		at.runnable++
	}
	u.applications++
	if named {
		s.runnable[u.name]++
	}
	if limit := s.amShareLimit(job, u); limit != "" {
		return SubmitResult{Limit: BindingLimit{limit, q.Queue}}
	}
	p := s.amSharePartition(job)
	q.active++
	u.active++
	q.amUsed[p], u.amUsed[p] = resource.Add(q.amUsed[p], job.AMCharge), resource.Add(u.amUsed[p], job.AMCharge)
	if job.noNode == nil {
		// Fair ordering puts first whoever holds least, and a new application holds nothing.
		app := &App{queue: q, user: u, notFirst: q.active > 1 && q.OrderingPolicy != "fair"}
		s.Request(app, job.AM, 1)
		if app.Pending == 0 {
			app.notFirst = q.active > 1
			return SubmitResult{App: app}
		}
		job.noNode = new(s.BindingLimit(app))
	}
	return SubmitResult{Limit: *job.noNode}
}

// rejection mirrors CapacityScheduler.isSystemAppsLimitReached and LeafQueue.validateSubmitApplication.
func (s *Simulation) rejection(q *QueueState, u *User) BindingLimit {
	root := q.fromRoot[0]
	switch {
	case root.applications >= s.maxApplications:
		return BindingLimit{limitedby.Applications, root.Queue}
	case s.admitsAll(q):
	case q.applications >= *q.MaxApplications:
		return BindingLimit{limitedby.Applications, q.Queue}
	case u.applications >= *q.MaxApplicationsPerUser:
		return BindingLimit{limitedby.UserApplications, q.Queue}
	}
	return BindingLimit{}
}

func (s *Simulation) admitsAll(q *QueueState) bool {
	return s.Has(release.ManagedLeavesAdmitAll) && q.Dynamic && q.Parent.AutoCreation == queue.ManagedCreation
}

// parallelLimit mirrors CSMaxRunningAppsEnforcer.checkRunnabilityWithUpdate.
func (s *Simulation) parallelLimit(q *QueueState, u *User, named bool) BindingLimit {
	if u.maxParallel <= 0 || named && s.runnable[u.name] >= u.maxParallel {
		return BindingLimit{limitedby.UserParallelApps, q.Queue}
	}
	for _, at := range q.fromRoot {
		if at.MaxParallelApps != nil && at.runnable >= *at.MaxParallelApps {
			return BindingLimit{limitedby.ParallelApps, at.Queue}
		}
	}
	return BindingLimit{}
}

// UserMaxParallelApps mirrors CapacitySchedulerConfiguration.getMaxParallelAppsForUser.
// With an error, Hadoop throws as the application arrives, or the value is unknown.
func UserMaxParallelApps(c *cluster.Cluster, user string) (int, conf.Setting, error) {
	settings := c.Conf(conf.QueueScheduler)
	all := settings.Get(conf.SchedulerPrefix + "user.max-parallel-apps")
	if !c.Has(release.ParallelAppLimits) {
		return math.MaxInt32, all, nil
	}
	n, err := all.Int(math.MaxInt32)
	if own := settings.Get(conf.SchedulerPrefix + "user." + user + ".max-parallel-apps"); user != "" && own.Exists() && err == nil {
		ownLimit, err := jvm.ParseInt(own.Value)
		return int(ownLimit), own, err
	}
	return n, all, err
}

func (s *Simulation) amSharePartition(job *Job) int {
	if s.Has(release.AMLimitPerPartition) {
		return job.AM.Partition
	}
	return 0
}

// amShareLimit mirrors LeafQueue.activateApplications, which always lets a queue's first application through.
func (s *Simulation) amShareLimit(job *Job, u *User) string {
	q, p := job.Queue, s.amSharePartition(job)
	if s.Has(release.CountsActiveApplications) {
		switch {
		case q.active >= *q.MaxActiveApplications:
			return limitedby.AMShare
		case u.active >= *q.MaxActiveApplicationsPerUser:
			return limitedby.UserAMShare
		}
		return ""
	}
	if q.active == 0 || s.compare(q.amUsed[p], resource.Resource{}) <= 0 && s.Has(release.AMLimitPerPartition) {
		return ""
	}
	switch limits := s.amShare(q, p, u); {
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
	partition         int
	userName          string
}

// amShare returns the limits as they stand. They shrink as the leaf's siblings take what it could have grown into.
func (s *Simulation) amShare(q *QueueState, p int, u *User) amShareCache {
	c := &q.amShare
	if c.filled && c.offered == q.offered && c.parentLimit.Equal(q.parentLimit) && c.partition == p && c.userName == u.name {
		return *c
	}
	busy := *q.Queue
	if q.offered {
		queue.Internal(&busy).IdleLimit, busy.Shares = new(q.parentLimit), slices.Clone(q.Shares)
		busy.Shares[p].AMLimit = s.ams.QueueLimit(&busy, p, &s.cluster)
	}
	*c = amShareCache{filled: true, offered: q.offered, parentLimit: q.parentLimit, partition: p, userName: u.name,
		base: *s.ams.Base(&busy, p, &s.cluster), queue: *busy.Shares[p].AMLimit, user: *busy.Shares[p].AMLimit}
	// No user is active as an application arrives: it has yet to ask for anything, and those before it have all they want.
	if own := s.ams.UserLimit(&busy, p, u.name, 0); own != nil {
		c.user = *own
	}
	return *c
}

// BindingLimit names what keeps an application from its next container.
func (s *Simulation) BindingLimit(app *App) BindingLimit {
	shortOf := map[string]int{}
	for i := range s.nodes {
		node := &s.nodes[i]
		if node.partition != app.ask.Partition {
			continue
		}
		if s.room(node, app.ask) > 0 && app.lastLimit.Name != "" {
			if app.lastLimit.Name == limitedby.QueueMaximum {
				return BindingLimit{limitedby.QueueMaximum, s.tightestQueue(app.queue, app.ask).Queue}
			}
			return app.lastLimit
		}
		types := s.calc.Counted()
		if at := slices.IndexFunc(types, func(t string) bool {
			return node.free.Get(t) < max(app.ask.Size.Get(t), s.step.Get(t))
		}); at >= 0 {
			shortOf[limitedby.Resource(types[at])]++
		}
	}
	word := limitedby.NoNodes
	for _, candidate := range []string{limitedby.Memory, limitedby.VCores, limitedby.OtherResource} {
		if shortOf[candidate] > shortOf[word] {
			word = candidate
		}
	}
	return BindingLimit{Name: word}
}

// tightestQueue returns the queue, at or above the leaf, whose maximum leaves room for the fewest
// such containers. Root is no limit of its own, and a child that is no tighter than its parent is not to blame.
func (s *Simulation) tightestQueue(leaf *QueueState, ask *Ask) *QueueState {
	tightest := leaf.fromRoot[1]
	for _, q := range leaf.fromRoot[2:] {
		if s.queueRoom(q, ask) < s.queueRoom(tightest, ask) {
			tightest = q
		}
	}
	return tightest
}

func (s *Simulation) queueRoom(q *QueueState, ask *Ask) int {
	return int(max(s.calc.HowMany(resource.Subtract(q.maximum[ask.Partition], q.used[ask.Partition]), ask.Size), 0))
}

// RejectionRefusal words a submission that a count of applications turns away.
func (s *Simulation) RejectionRefusal(q *QueueState, why BindingLimit, u *User) *refusal.Refusal {
	r := &refusal.Refusal{Code: ruleid.JobQueueFull, Effect: refusal.StopsJob, Setting: q.Setting("maximum-applications"),
		Remedy: fmt.Sprintf("Raise %s.", q.Key("maximum-applications"))}
	switch {
	case why.Queue.Parent == nil:
		r.Setting = s.Conf(conf.QueueScheduler).Get(conf.SchedulerPrefix + "maximum-applications")
		r.Message = fmt.Sprintf("the cluster takes at most %d applications", s.maxApplications)
		r.Hadoop, r.Remedy = "Maximum system application limit reached,cannot accept submission of application",
			fmt.Sprintf("Raise %s.", r.Setting.Key)
	case why.Name == limitedby.Applications:
		r.Message = fmt.Sprintf("queue %s takes at most %d applications", q.Path, *q.MaxApplications)
		r.Hadoop = fmt.Sprintf("Queue %s already has %d applications, cannot accept submission of application", q.Path, q.applications)
	default:
		r.Message = fmt.Sprintf("queue %s takes at most %d applications from one user", q.Path, *q.MaxApplicationsPerUser)
		r.Hadoop = fmt.Sprintf("Queue %s already has %d applications from user %s cannot accept submission of application",
			q.Path, u.applications, cmp.Or(u.name, "USER"))
	}
	return r
}
