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

// A Job is a job as it is submitted to one leaf.
type Job struct {
	Queue *QueueState
	// Task is nil if the job's containers are refused or unknown.
	AM, Task *Ask
	// AMCharge is what each ApplicationMaster takes of the AM share.
	AMCharge resource.Resource
	// Unmanaged is set if the ApplicationMaster runs outside the cluster, and so takes no container.
	Unmanaged bool
}

// Submit takes one application through the queue's gates. Its ApplicationMaster asks for a node, and no node has answered yet.
func (s *Simulation) Submit(job *Job, u *User) *App {
	if why := s.rejection(job.Queue, u); why.Name != "" {
		return &App{job: job, queue: job.Queue, user: u, gate: why, am: demand{ask: job.AM}}
	}
	app := s.accept(job, u)
	if job.Queue.heartbeats {
		job.Queue.recountUsers()
	}
	s.startAttempt(app)
	return app
}

func (s *Simulation) accept(job *Job, u *User) *App {
	app := &App{job: job, queue: job.Queue, user: u, id: len(s.apps)}
	s.apps = append(s.apps, app)
	for _, q := range job.Queue.fromRoot {
		q.applications++
	}
	s.resetAttempt(app)
	return app
}

func (s *Simulation) resetAttempt(app *App) {
	app.am, app.task = demand{app: app, ask: app.job.AM}, demand{app: app, ask: app.job.Task}
	app.stage, app.magnitude, app.attempt = parked, 0, s.attempts
	s.attempts++
}

// startAttempt mirrors CapacityScheduler.addApplicationAttempt, and the request for the ApplicationMaster that follows.
func (s *Simulation) startAttempt(app *App) {
	app.queue.addUser(app.user)
	if !s.unpark(app) {
		s.parked = append(s.parked, app)
	}
	if !app.job.Unmanaged {
		s.setPending(&app.am, 1)
	}
}

// unpark lets an application on to the AM share, if max-parallel-apps allows it.
func (s *Simulation) unpark(app *App) bool {
	q := app.queue
	app.gate = s.parallelLimit(q, app.user)
	if app.gate.Name != "" {
		return false
	}
	s.countRunnable(app, 1)
	i := len(q.waiting)
	for i > 0 && q.waiting[i-1].id > app.id {
		i--
	}
	app.stage, q.waiting = waiting, slices.Insert(q.waiting, i, app)
	q.lastActivation.tried = min(q.lastActivation.tried, i)
	q.addUser(app.user)
	s.activateWaiting(q)
	return true
}

func (s *Simulation) countRunnable(app *App, n int) {
	for _, q := range app.queue.fromRoot {
		q.runnable += n
	}
	*app.user.runnable += n
	app.queue.countApplications(app.user, n, 0)
	s.touch(app.queue)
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
func (s *Simulation) parallelLimit(q *QueueState, u *User) BindingLimit {
	if *u.runnable >= u.maxParallel {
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

// RejectionRefusal words a submission that a count of applications turns away.
func (s *Simulation) RejectionRefusal(app *App) *refusal.Refusal {
	q, why, u := app.queue, app.gate, app.user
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
