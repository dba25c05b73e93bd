package predict

import (
	"cmp"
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
	app := s.Submit(job, u)
	first := p.settle(s)
	if !app.HasAM() {
		why := s.BindingLimit(app)
		p.Accepted, p.AMStarts, p.Containers, p.LimitedBy = refusal.Yes, refusal.No, new(0), why.Name
		markBinding(p.ApplicationLimits, why)
		p.ApplicationLimits = p.blameOthers(p.ApplicationLimits, s, app, first)
		if p.Refusal != nil {
			p.Note("Once its ApplicationMaster ran, the job would be refused: %s.", p.Refusal.Message)
		}
		p.Refusal = nil
		if app.Rejected() {
			p.Accepted, p.Refusal = refusal.No, s.RejectionRefusal(app)
		}
		return
	}
	p.AMStarts = refusal.Yes
	if job.Task == nil {
		return
	}
	p.Accepted = refusal.Yes
	p.ContainerLimits = append(p.ContainerLimits, s.ContainerLimits(job, u, p.Job.Task)...)
	s.Request(app, *cmp.Or(p.Job.Task.Wanted, new(allItCanGet)))
	second := p.settle(s)
	why := s.BindingLimit(app)
	p.Containers, p.LimitedBy = new(app.Containers()), why.Name
	markBinding(p.ContainerLimits, why)
	p.ContainerLimits = p.blameOthers(p.ContainerLimits, s, app, first.Then(second))
	p.noteOrder(app)
}

func (p *predictor) settle(s *allocate.Simulation) allocate.Settlement {
	settled, err := s.Settle()
	if err != nil {
		p.Note("The counts are those of one moment: %v.", err)
	}
	return settled
}

// countApplications submits applications one by one until one does not start.
func (p *predictor) countApplications(want fit.Counts) {
	count := func(many bool) (*int, string) {
		// Of many users, the job's own comes first, unless that user's applications run already.
		ownFirst := !many || p.Job.RunningUser == "" || p.Job.RunningUser != p.Job.User
		if ownFirst && p.AMStarts == refusal.No && p.preemption == nil {
			return new(0), p.LimitedBy // The job was that first application.
		}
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
			if many && (n > 0 || !ownFirst) {
				u = s.NewUser(anyone)
			}
			app := s.Submit(job, u)
			s.Heartbeats()
			if !app.HasAM() {
				p.settle(s)
			}
			if !app.HasAM() {
				why := s.BindingLimit(app)
				markBinding(p.ApplicationLimits, why)
				return &n, why.Name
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
	if borrowed > 0 || app.Containers() != least || len(p.NodeGroups) > 1 && p.LimitedBy != limitedby.Requested || p.isBusy() {
		p.Note("The count can depend on the order of heartbeats. " +
			"This is the figure for nodes that heartbeat round-robin, in the order given.")
	}
}

func (p *predictor) applicationLimits(s *allocate.Simulation, job *allocate.Job, u *allocate.User) []fit.Limit {
	return append(p.AdmissionLimits(p.Job.AM, p.stage(p.Job.AM, p.Leaf, true).Result), s.ApplicationLimits(job, u)...)
}
