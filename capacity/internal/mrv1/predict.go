package mrv1

import (
	"fmt"
	"math"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/oldsched"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/slot"
	"caplint/internal/phrase"
	"caplint/internal/release"
)

// A predictor works out each limit on a job's tasks by itself.
type predictor struct {
	*oldsched.Prediction
	scheduler *Scheduler
}

// slotUse counts the tasks that earlier jobs hold: in all, in the job's queue, and for the job's user.
type slotUse struct{ cluster, queue, user, queueJobs, userJobs int }

// predictSlots answers in tasks. MRv1 has no ApplicationMaster, so a job starts when the scheduler initialises it.
func (p *predictor) predictSlots() {
	sc, r := p.scheduler, p.Job.Task
	p.Steps = append(p.Steps, r.Steps...)
	var refused *refusal.Refusal
	p.Accepted, refused = sc.checkJobMemory(r)
	if refused != nil {
		p.RefuseJob(refused, slotRefusalWord(refused))
		return
	}
	task, known := sc.slotTask(r)
	p.Steps, p.Container = append(p.Steps, task.steps...), sc.Container(r)
	use := slotUse{}
	if known && sc.Partitions[0].Slots != nil {
		use = p.earlierSlotUse(task)
	}
	jobLimits := p.slotJobLimits(use)
	p.ApplicationLimits = jobLimits
	if p.RefuseFull("rejected since queue already has too many jobs") {
		return
	}
	switch {
	case !known || sc.Partitions[0].Slots == nil:
		p.Note("The counts are unknown without the number of nodes and their slots: give --nodes.")
		return
	case task.occupies == 0:
		p.Note("A task of no slots counts against no limit, so the scheduler hands out such tasks without bound.")
		return
	case sc.SchedulerKind != cluster.SchedulerCapacity && sc.SchedulerKind != cluster.SchedulerFIFO:
		p.Note("This scheduler's limits are not modelled, so the counts are unknown. caplint containers shows what fits on a node.")
		return
	}
	limits := p.slotLimits(p.Leaf, task, use)
	p.ContainerLimits = append(append(p.ContainerLimits, limits...), p.RequestedLimit()...)
	p.ApplicationLimits = append(limits, jobLimits...)
	if waiting, why := oldsched.Tightest(jobLimits, true); waiting != nil && *waiting == 0 {
		p.AMStarts, p.Containers, p.LimitedBy = refusal.No, new(0), why
	} else {
		p.Containers, p.LimitedBy = oldsched.Tightest(p.ContainerLimits, true)
		if p.Containers != nil {
			p.AMStarts = refusal.Yes
		}
	}
	p.CountApplications()
	p.Note("MRv1 has no ApplicationMaster: a job counts as running while it holds one task.")
	p.noteReservations(task)
}

// earlierSlotUse gives each earlier job one task, or as many as the job asks for, as far as its limits allow.
func (p *predictor) earlierSlotUse(task slotTask) (use slotUse) {
	if task.occupies == 0 {
		return use
	}
	each := 1
	if p.Job.Task.Wanted != nil {
		each = *p.Job.Task.Wanted
	}
	for _, e := range p.Earlier {
		tasks := e.Count * each
		for _, l := range p.slotLimits(e.Queue, task, slotUse{cluster: use.cluster}) {
			switch {
			case l.Allows == nil:
			case l.PerUser && p.Job.RunningUser == "":
				tasks = min(tasks, e.Count**l.Allows)
			default:
				tasks = min(tasks, *l.Allows)
			}
		}
		use.cluster += tasks
		if e.Queue == p.Leaf {
			use.queue, use.queueJobs = use.queue+tasks, use.queueJobs+e.Count
		}
	}
	if p.OwnsEarlier() {
		use.user, use.userJobs = use.queue, use.queueJobs
	}
	return use
}

// slotLimits lists the limits on tasks in a queue, which is nil under the FIFO scheduler.
func (p *predictor) slotLimits(q *queue.Queue, task slotTask, use slotUse) []fit.Limit {
	sc, kind := p.scheduler, p.Job.Task.Kind
	limits := []fit.Limit{p.nodeSlotLimit(task, use.cluster)}
	if q == nil {
		return limits
	}
	if q.Slots == nil {
		return append(limits, fit.Limit{Name: limitedby.QueueSlots, Arithmetic: "The queue's share is unknown."})
	}
	share, total := q.Shares[0], sc.Partitions[0].Slots.Of(kind)
	guaranteed := fmt.Sprintf("%v%% (%s) of %d slots truncates to %d",
		oldsched.PercentOf(share.AbsoluteCapacity), share.Capacity.Where(), total, q.Slots.Guaranteed.Of(kind))
	if !sc.Has(release.SlotQueueLimits) {
		if q.Slots.Guaranteed.Of(kind) == 0 {
			limits = append(limits, fit.Limit{Name: limitedby.QueueSlots, Allows: new(0),
				Setting: *share.Capacity, Arithmetic: guaranteed + ", and a queue of no slots is passed over."})
		}
		return limits
	}
	if maximum := q.Slots.Max(kind); maximum != nil && *maximum > 0 {
		l := tasksLimit(limitedby.QueueMaximum, *maximum, task, use.queue,
			fmt.Sprintf("%v%% (%s) of %d slots truncates to %d",
				oldsched.PercentOf(share.AbsoluteMaxCapacity), share.MaxCapacity.Where(), total, *maximum))
		l.Setting = *share.MaxCapacity
		limits = append(limits, fit.RaisedBy(l, "100"))
	}
	user := fit.Limit{Name: limitedby.UserLimit, Arithmetic: "The user-limit factor is unknown."}
	if slots := q.UserSlots(kind, task.occupies); slots != nil {
		user = tasksLimit(limitedby.UserLimit, *slots, task, use.user,
			fmt.Sprintf("%s; that, or one task if it is more, × a user-limit-factor of %v (%s) is %d slots",
				guaranteed, q.UserLimitFactor, UserLimitFactor(sc.Set, q).Where(), *slots))
	}
	user.PerUser, user.Setting = true, QueueSetting(sc.Set, q, "user-limit-factor")
	wholeCluster := fmt.Sprint(math.Ceil(float64(total) / float64(max(q.Slots.Guaranteed.Of(kind), task.occupies))))
	return append(limits, fit.RaisedBy(user, wholeCluster))
}

func tasksLimit(name string, slots int, task slotTask, taken int, arithmetic string) fit.Limit {
	if task.occupies > 1 {
		arithmetic += fmt.Sprintf(", / %d a task = %d", task.occupies, slots/task.occupies)
	}
	if taken > 0 {
		arithmetic += fmt.Sprintf(", less the %d that run", taken)
	}
	return fit.Limit{Name: name, Allows: new(max(slots/task.occupies-taken, 0)), Arithmetic: arithmetic + "."}
}

func (p *predictor) nodeSlotLimit(task slotTask, taken int) fit.Limit {
	const listed = 4
	kind := p.Job.Task.Kind
	var terms []string
	l, room := fit.Limit{Name: limitedby.Slots}, 0
	for _, g := range p.scheduler.NodeGroups {
		if g.Slots == nil {
			continue
		}
		slots, s := g.Slots.Of(kind), g.Conf.Get(slot.CountKey(kind))
		each := *task.perNode(slots)
		room += g.Count * each
		if len(terms) == 0 {
			l.Setting = s
			l = fit.RaisedBy(l, fmt.Sprint((each+1)*task.occupies))
		}
		if len(terms) < listed {
			terms = append(terms,
				fmt.Sprintf("%s × %d (%s, %s)", phrase.Count(g.Count, "node"), each, phrase.Count(slots, "slot"), s.Where()))
		} else if len(terms) == listed {
			terms = append(terms, "the other groups")
		}
	}
	l.Allows, l.Arithmetic = new(max(room-taken, 0)), fmt.Sprintf("%s = %d", strings.Join(terms, " + "), room)
	if taken > 0 {
		l.Arithmetic += fmt.Sprintf(", less the %d that run", taken)
	}
	l.Arithmetic += "."
	return l
}

// slotJobLimits lists the limits on jobs of 1.x: those that are initialised, and those that are accepted.
func (p *predictor) slotJobLimits(use slotUse) []fit.Limit {
	q := p.Leaf
	if q == nil || !p.scheduler.Has(release.SlotQueueLimits) {
		return nil
	}
	s := p.scheduler.Conf(conf.QueueScheduler).Get(slotSchedulerPrefix + "maximum-system-jobs")
	jobs := fmt.Sprintf("%v%% of %s system jobs (%s)", oldsched.PercentOf(q.Shares[0].AbsoluteCapacity), s.Text("5000"), s.Where())
	userJobs := fmt.Sprintf("%s × a minimum user limit of %v%%", jobs, q.MinimumUserLimitPercent)
	const accepted = ", rounded up, × init-accept-jobs-factor"
	return []fit.Limit{
		oldsched.ApplicationLimit(limitedby.ParallelApps, q.MaxActiveApplications, use.queueJobs, s, jobs),
		oldsched.ApplicationLimit(limitedby.UserParallelApps, q.MaxActiveApplicationsPerUser, use.userJobs, s, userJobs),
		oldsched.ApplicationLimit(limitedby.Applications, q.MaxApplications, use.queueJobs, s, jobs+accepted),
		oldsched.ApplicationLimit(limitedby.UserApplications, q.MaxApplicationsPerUser, use.userJobs, s, userJobs+accepted),
	}
}

func (p *predictor) noteReservations(task slotTask) {
	if !p.scheduler.Has(release.SlotQueueLimits) || !task.placeable {
		return
	}
	for _, g := range p.scheduler.NodeGroups {
		if g.Slots == nil {
			continue
		}
		if slots := g.Slots.Of(p.Job.Task.Kind); slots > task.occupies && slots%task.occupies != 0 {
			p.Note("A node's spare slots are reserved, and charged as a whole task. " +
				"The count is for nodes that take one task each in turn; in another order it may be lower.")
		}
	}
}
