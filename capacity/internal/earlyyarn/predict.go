package earlyyarn

import (
	"fmt"
	"math"
	"slices"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/oldsched"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/phrase"
	"caplint/internal/release"
)

// An predictor fills in one Fit.
type predictor struct {
	*oldsched.Prediction
	scheduler *Scheduler
}

// maxContainers bounds the containers that a prediction places one by one.
const maxContainers = 50_000_000

// earlierUse is what earlier applications have taken of a queue, or of one user's limits in it.
type earlierUse struct {
	submitted, active int
	heldMB            int64
}

func (p *predictor) predict() {
	am, task := p.scheduler.admit(p.Job.AM), p.scheduler.admit(p.Job.Task)
	p.AM, p.Container = am.Container, task.Container
	p.AddSteps("AM", am.Steps)
	p.AddSteps("Task", task.Steps)
	if am.Refusal != nil {
		p.RefuseJob(am.Refusal, am.LimitedBy)
		return
	}
	p.Accepted, p.Refusal = min(am.Accepted, task.Accepted), task.Refusal
	if task.Refusal != nil {
		p.Accepted, p.Containers, p.LimitedBy = refusal.No, new(0), task.LimitedBy
	}
	c := p.idleUsage()
	if c == nil {
		return
	}
	ofQueue, user := p.runEarlier(c)
	p.ApplicationLimits = slices.Concat(p.containerLimits(c, p.Leaf, user.heldMB, p.AM.MemoryMB),
		p.applicationLimits(p.Leaf, ofQueue, user))
	if p.RefuseFull(fmt.Sprintf("Queue %s already has %d applications, cannot accept submission of application",
		p.Queue, ofQueue.submitted)) {
		return
	}
	p.CountApplications()
	if p.OneUser == nil {
		return
	}
	p.AMStarts = refusal.Yes
	if *p.OneUser == 0 {
		p.AMStarts, p.Containers, p.LimitedBy = refusal.No, new(0), p.OneUserLimitedBy
	} else if p.Container != nil {
		c.place(p.Leaf, 1, p.AM.MemoryMB, false)
		p.runTasks(c, user.heldMB+p.AM.MemoryMB)
	}
}

// idleUsage returns nil, with a note, if the counts cannot be known.
func (p *predictor) idleUsage() *usage {
	sc, total := p.scheduler, p.scheduler.Partitions[0].Total
	known := func(q *queue.Queue) bool {
		return q.Shares[0].Guaranteed != nil && q.Shares[0].Maximum != nil &&
			q.MaxActiveApplicationsPerUser != nil && q.MaxApplicationsPerUser != nil
	}
	switch {
	case p.Leaf == nil:
		p.NoteQueuesNotModelled()
	case total == nil || total.MemoryMB == 0:
		p.Note("The counts are unknown without the number and size of the nodes: give --nodes.")
	case p.AM == nil || !known(p.Leaf) || slices.ContainsFunc(p.Earlier, func(e oldsched.Earlier) bool { return !known(e.Queue) }):
		p.Note("The counts depend on a value that is unknown or refused.")
	case total.MemoryMB/sc.Allocation.Increment.MemoryMB > maxContainers || total.MemoryMB > math.MaxInt32:
		p.Note("The cluster is larger than this release can count: it adds memory in a Java int.")
	default:
		return sc.newUsage()
	}
	return nil
}

// runEarlier starts the applications that are there first, and returns what they take of the job's queue and user.
func (p *predictor) runEarlier(c *usage) (ofQueue, user earlierUse) {
	for _, e := range p.Earlier {
		var all, own earlierUse
		grants := func(mb int64) int {
			n, _ := c.queueGrants(e.Queue, mb)
			return min(n, c.userGrants(e.Queue, own.heldMB, mb))
		}
		for all.active < min(e.Count, *e.Queue.MaxApplications, *e.Queue.MaxActiveApplications) {
			if p.Job.RunningUser == "" {
				own = earlierUse{}
			}
			if own.active >= min(*e.Queue.MaxActiveApplicationsPerUser, *e.Queue.MaxApplicationsPerUser) {
				break
			}
			all.active, own.active = all.active+1, own.active+1
			if c.place(e.Queue, min(1, grants(p.AM.MemoryMB)), p.AM.MemoryMB, false) == 0 {
				break
			}
			own.heldMB += p.AM.MemoryMB
			if wanted := p.Job.Task.Wanted; wanted != nil && p.Container != nil {
				mb := p.Container.MemoryMB
				own.heldMB += int64(c.place(e.Queue, min(*wanted, grants(mb)), mb, false)) * mb
			}
		}
		all.submitted, own.submitted = e.Count, e.Count
		if p.Job.RunningUser != "" {
			all.submitted = min(e.Count, *e.Queue.MaxApplicationsPerUser)
		}
		if e.Queue == p.Leaf {
			ofQueue = all
			if p.OwnsEarlier() {
				user = own
			}
		}
	}
	return ofQueue, user
}

func (p *predictor) runTasks(c *usage, heldMB int64) {
	mb := p.Container.MemoryMB
	p.ContainerLimits = append(p.containerLimits(c, p.Leaf, heldMB, mb), p.RequestedLimit()...)
	p.Containers, p.LimitedBy = oldsched.Tightest(p.ContainerLimits, true)
	ofQueue, user := &p.ContainerLimits[1], &p.ContainerLimits[2]
	placed := c.place(p.Leaf, min(*ofQueue.Allows, *user.Allows), mb, true)
	if placed >= *p.Containers {
		return
	}
	for i := range p.ContainerLimits {
		p.ContainerLimits[i].Binds = false
	}
	_, p.LimitedBy = oldsched.Tightest(p.ContainerLimits[1:3], true)
	p.Containers = &placed
	p.Note("A node with too little room is reserved, which counts against the queue. " +
		"The count is for nodes that take one container each in turn.")
}

// containerLimits lists what the nodes, the maximums and the user limit allow of containers of one size, in that order.
func (p *predictor) containerLimits(c *usage, q *queue.Queue, heldMB, mb int64) []fit.Limit {
	room := c.room(mb)
	nodes := fit.Limit{
		Name: limitedby.Memory, Allows: &room, Setting: p.scheduler.NodeGroups[0].Sources[resource.MemoryType],
		Arithmetic: fmt.Sprintf("What is free on %s holds %d of %d MB.", phrase.Count(len(c.free), "node"), room, mb),
	}
	grants, by := c.queueGrants(q, mb)
	share := by.Shares[0]
	ofQueue := fit.Limit{Name: limitedby.QueueMaximum, Allows: &grants, Setting: *share.MaxCapacity}
	ofQueue.Arithmetic = fmt.Sprintf("%s may reach %v%% of %d MB (%s) and holds %d MB: room for %d of %d MB.",
		by.Path, oldsched.PercentOf(share.AbsoluteMaxCapacity), c.totalMB, share.MaxCapacity.Where(), c.used[by], grants, mb)
	if grants == math.MaxInt32 {
		ofQueue.Arithmetic = "Neither the queue nor one above it has a maximum."
		grants = int(min(c.totalMB/mb+int64(len(c.free)), math.MaxInt32))
	} else if share.MaxCapacity.IsSet() && share.MaxCapacity.Text("") != "100" {
		ofQueue = fit.RaisedBy(ofQueue, "100")
	}
	factor := q.Setting("user-limit-factor")
	user := fit.Limit{Name: limitedby.UserLimit, Allows: new(c.userGrants(q, heldMB, mb)), PerUser: true, Setting: factor}
	user.Arithmetic = fmt.Sprintf("%d MB guaranteed × a user-limit-factor of %v (%s) rounds to %d MB. "+
		"The user holds %d MB, and gets one more while not above that: %d of %d MB.",
		q.Shares[0].Guaranteed.MemoryMB, q.UserLimitFactor, factor.Where(), c.userLimit(q, mb), heldMB, *user.Allows, mb)
	return []fit.Limit{nodes, ofQueue, fit.RaisedBy(user, fullUserFactor(q))}
}

func (p *predictor) applicationLimits(q *queue.Queue, inQueue, user earlierUse) []fit.Limit {
	settings := p.scheduler.Conf(conf.QueueScheduler)
	share, system := settings.Get(conf.SchedulerPrefix+"maximum-am-resource-percent"),
		settings.Get(conf.SchedulerPrefix+"maximum-applications")
	unit, part := p.scheduler.Allocation.Minimum.MemoryMB, q.Shares[0].AbsoluteMaxCapacity
	if p.scheduler.Has(release.ActiveApplicationsTruncate) {
		unit, part = amUnitMB, q.Shares[0].AbsoluteCapacity
	}
	active := fmt.Sprintf("%v%% of the cluster / %d MB × %v (%s), and at least 1,",
		oldsched.PercentOf(part), unit, queue.Internal(q).AMPercent, share.Where())
	accepted := fmt.Sprintf("%v%% of %s (%s)", oldsched.PercentOf(q.Shares[0].AbsoluteCapacity), system.Text("10000"), system.Where())
	perUser := func(n *int) string {
		return fmt.Sprintf("%d × a minimum user limit of %v%% × a user-limit-factor of %v",
			*n, q.MinimumUserLimitPercent, q.UserLimitFactor)
	}
	limits := []fit.Limit{
		oldsched.ApplicationLimit(limitedby.AMShare, q.MaxActiveApplications, inQueue.active, share, active),
		oldsched.ApplicationLimit(limitedby.UserAMShare,
			q.MaxActiveApplicationsPerUser, user.active, share, perUser(q.MaxActiveApplications)),
		oldsched.ApplicationLimit(limitedby.Applications, q.MaxApplications, inQueue.submitted, system, accepted),
		oldsched.ApplicationLimit(limitedby.UserApplications, q.MaxApplicationsPerUser, user.submitted, system, perUser(q.MaxApplications)),
	}
	if queue.Internal(q).AMPercent < 0.5 {
		limits[0], limits[1] = fit.RaisedBy(limits[0], "0.5"), fit.RaisedBy(limits[1], "0.5")
	}
	return limits
}

// fullUserFactor is the user-limit factor that lets one user reach the whole cluster.
func fullUserFactor(q *queue.Queue) string {
	if share := q.Shares[0].AbsoluteCapacity; share > 0 {
		return fmt.Sprint(math.Ceil(max(1/float64(share)-1e-4, float64(q.UserLimitFactor)+1)))
	}
	return ""
}
