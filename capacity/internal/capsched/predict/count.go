package predict

import (
	"math"

	"caplint/capacity/internal/capsched/allocate"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/phrase"
)

// runJob plays the job on a fresh cluster: its ApplicationMaster, and then all the containers that it can get.
func (p *predictor) runJob() {
	s, job := p.busyCluster()
	if s == nil {
		return
	}
	u := s.User(job.Queue, p.Job.User)
	p.ApplicationLimits = p.applicationLimits(s, job, u)
	result := s.Submit(job, u, true)
	if result.App == nil {
		p.Accepted, p.AMStarts, p.Containers, p.LimitedBy = refusal.Yes, refusal.No, new(0), result.Limit.Name
		markBinding(p.ApplicationLimits, result.Limit)
		if p.Refusal != nil {
			p.Note("Once its ApplicationMaster ran, the job would be refused: %s.", p.Refusal.Message)
		}
		p.Refusal = nil
		if result.Rejected {
			p.Accepted, p.Refusal = refusal.No, s.RejectionRefusal(job.Queue, result.Limit, u)
		}
		return
	}
	p.AMStarts = refusal.Yes
	if job.Task == nil {
		return
	}
	p.Accepted = refusal.Yes
	app, wanted := result.App, math.MaxInt32
	p.ContainerLimits = append(p.ContainerLimits, s.ContainerLimits(job, u, p.Job.Task)...)
	if p.Job.Task.Wanted != nil {
		wanted = *p.Job.Task.Wanted
	}
	s.Request(app, job.Task, wanted)
	why := allocate.BindingLimit{Name: limitedby.Requested}
	if app.Pending > 0 {
		why = s.BindingLimit(app)
	}
	p.Containers, p.LimitedBy = new(app.Containers()), why.Name
	markBinding(p.ContainerLimits, why)
	p.noteOrder(app)
}

// countApplications submits applications one by one until one does not start.
func (p *predictor) countApplications(want fit.Counts) {
	count := func(many bool) (*int, string) {
		s, job := p.busyCluster()
		if s == nil {
			return nil, ""
		}
		u := s.User(job.Queue, p.Job.User)
		if p.ApplicationLimits == nil && p.explains {
			p.ApplicationLimits = p.applicationLimits(s, job, u)
		}
		anyone := s.User(job.Queue, "")
		for n := range fit.MaxRunning + 1 {
			// Of many users, the job's own comes first, unless that user's applications run already.
			named := !many || n == 0 && (p.Job.RunningUser == "" || p.Job.RunningUser != p.Job.User)
			if !named {
				u = s.NewUser(anyone)
			}
			if result := s.Submit(job, u, named); result.App == nil {
				markBinding(p.ApplicationLimits, result.Limit)
				return &n, result.Limit.Name
			}
		}
		p.Note("More than %d such applications would run at once, which is as far as caplint counts.", fit.MaxRunning)
		return nil, ""
	}
	if want.OneUser {
		p.OneUser, p.OneUserLimitedBy = count(false)
	}
	if want.ManyUsers {
		p.ManyUsers, p.ManyUsersLimitedBy = count(true)
	}
}

// markBinding marks the limit that stopped a count.
func markBinding(limits []fit.Limit, why allocate.BindingLimit) {
	isNodes := func(name string) bool {
		return name == limitedby.Memory || name == limitedby.VCores || name == limitedby.OtherResource || name == limitedby.NoNodes
	}
	isOfCluster := func(l *fit.Limit) bool { return l.Setting.Key == conf.SchedulerPrefix+queue.ApplicationsKey }
	for i := range limits {
		l := &limits[i]
		switch {
		case isNodes(l.Name) && isNodes(why.Name):
			l.Name, l.Binds = why.Name, true
		case l.Name == why.Name && (l.Name != limitedby.Applications || isOfCluster(l) == (why.Queue.Parent == nil)):
			l.Binds = true
		}
	}
}

// noteOrder says where the count is not plain arithmetic.
func (p *predictor) noteOrder(app *allocate.App) {
	borrowed := app.BorrowedContainers()
	if borrowed > 0 {
		p.Note("%d of the containers are on idle nodes of non-exclusive labels, where the queue's maximum and user limit do not apply. "+
			"They can be preempted when those labels are asked for.", borrowed)
	}
	least := math.MaxInt
	for _, l := range p.ContainerLimits {
		if l.Allows != nil {
			least = min(least, *l.Allows)
		}
	}
	if n := app.ReservationCount(); n > 0 && borrowed == 0 && app.Containers() != least {
		p.Note("The job reserves %s with too little room left, and reservations count against its limits.", phrase.Count(n, "node"))
	}
	// With nodes of one size, and a count that one limit gives outright, the order makes no difference.
	if borrowed > 0 || app.Containers() != least || len(p.NodeGroups) > 1 && p.LimitedBy != limitedby.Requested || len(p.running) > 0 {
		p.Note("The count can depend on the order of heartbeats. " +
			"This is the figure for nodes that heartbeat round-robin, in the order given.")
	}
}

func (p *predictor) applicationLimits(s *allocate.Simulation, job *allocate.Job, u *allocate.User) []fit.Limit {
	return append(p.AdmissionLimits(p.Job.AM, p.stage(p.Job.AM, p.Leaf, true).Result), s.ApplicationLimits(job, u)...)
}
