package predict

import (
	"cmp"
	"fmt"
	"math"

	"caplint/capacity/internal/capsched/allocate"
	"caplint/capacity/internal/capsched/preempt"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/scheduler"
	"caplint/capacity/internal/workload"
	"caplint/internal/release"
)

const (
	// MaxRounds is the most rounds of heartbeats that it may take them to fill a node.
	MaxRounds = 10_000

	allItCanGet = math.MaxInt32
)

// An arrival is one job of a workload.
type arrival struct {
	predictor *predictor
	// job is nil if it is refused before it reaches its queue, and app until it has arrived.
	job    *allocate.Job
	app    *allocate.App
	wanted int
}

// A run plays a workload.
type run struct {
	*cluster.Cluster
	*workload.Outcome
	workload   workload.Workload
	tree       *queue.Tree
	simulation *allocate.Simulation
	preemption *preempt.Settings
	arrivals   []arrival
	// jobOf gives an application's place in arrivals.
	jobOf map[*allocate.App]int
	// endless is set while the killing goes on.
	endless bool
}

// Workload plays several jobs under the Capacity Scheduler.
func Workload(c *cluster.Cluster, s scheduler.Scheduler, w workload.Workload) (*workload.Outcome, error) {
	if !c.Has(release.SimulatesJobs) {
		return workload.Unanswered(w, "Several jobs at once are modelled on Hadoop 2.10, and from 3.1 on."), nil
	}
	s, err := withLeavesOf(c, s, w.State)
	if err != nil {
		return nil, err
	}
	r := &run{Cluster: c, Outcome: workload.Unanswered(w, ""), workload: w, jobOf: map[*allocate.App]int{}}
	r.placeJobs(s)
	if unknown := r.setUp(); unknown != nil {
		r.Unknown = fmt.Sprintf("The counts are unknown: %v.", unknown)
		return r.Outcome, nil
	}
	if err := r.play(); err != nil {
		return nil, err
	}
	r.describe()
	return r.Outcome, nil
}

// placeJobs finds each job's queue and sizes. All auto-created queues exist from the start.
func (r *run) placeJobs(s scheduler.Scheduler) {
	for i, job := range r.workload.Jobs {
		p := &predictor{Prediction: fit.Prediction{Cluster: r.Cluster, Tree: s.Queues(), Job: job}, scheduler: s}
		if p.placeJob() && p.stageAM() {
			p.stageTask()
		}
		s = p.scheduler
		out := &r.Jobs[i]
		out.Queue, out.Partition, out.AM, out.Container = cmp.Or(p.Queue, out.Queue), p.Partition, p.AM, p.Container
		if p.Refusal != nil {
			workload.Refuse(out, p.Refusal, p.LimitedBy)
			out.AMStarts = p.AMStarts
		}
		r.arrivals = append(r.arrivals, arrival{predictor: p, wanted: *cmp.Or(job.Task.Wanted, new(allItCanGet))})
	}
	r.tree = s.Queues()
}

// setUp makes the idle cluster. Its error says why the counts are unknown.
func (r *run) setUp() (err error) {
	users := []string{""}
	for _, job := range r.workload.Jobs {
		users = append(users, job.User)
	}
	r.simulation, err = newSimulation(r.Cluster, r.tree, users...)
	if err != nil {
		return err
	}
	for i := range r.arrivals {
		a, p := &r.arrivals[i], r.arrivals[i].predictor
		if p.AMStarts == refusal.No {
			continue
		}
		if p.Leaf != nil {
			p.Tree, p.Leaf = r.tree, r.tree.AtPath(p.Leaf.Path)
			a.job = p.submittedJob(r.simulation, p.Leaf)
		}
		if a.job == nil || a.job.Task == nil && p.Refusal == nil {
			return fmt.Errorf("the queue or size of %s depends on a setting that is invalid or unknown. caplint lint names it",
				r.Jobs[i].Name)
		}
	}
	if placesOnManyNodes(r.Cluster) {
		r.Notes = append(r.Notes, multiNodeNote)
	}
	r.preemption, err = preempt.Read(r.Cluster, r.tree)
	return err
}

// checkSize refuses jobs that would take too long, before they start.
func checkSize(c *cluster.Cluster, arrivals []arrival) error {
	calc := c.Calculator()
	var wanted, fitting int64
	sized := map[*allocate.Ask]int64{}
	for _, a := range arrivals {
		if a.job == nil || a.job.Task == nil {
			continue
		}
		ask := a.job.Task
		if _, done := sized[ask]; !done {
			sized[ask], fitting = 0, max(fitting, calc.HowMany(*c.Total(), ask.Size))
			for _, g := range c.NodeGroups {
				if g.Registers {
					sized[ask] = max(sized[ask], calc.HowMany(*g.Size, ask.Size))
				}
			}
		}
		if rounds := min(sized[ask], int64(a.wanted)); rounds > MaxRounds {
			return fmt.Errorf("containers of %s take %d rounds of heartbeats to fill a node, and caplint plays at most %d",
				ask.Size, rounds, MaxRounds)
		}
		wanted += int64(a.wanted)
	}
	if n := min(wanted, fitting); n > workload.MaxContainers {
		return fmt.Errorf("the jobs could hold %d containers, and caplint simulates at most %d", n, workload.MaxContainers)
	}
	return nil
}

func (r *run) play() error {
	if err := checkSize(r.Cluster, r.arrivals); err != nil {
		return err
	}
	s, w := r.simulation, r.workload
	r.Settles, r.Preempts = refusal.Yes, r.preemption != nil
	if r.Preempts {
		if err := s.Preempt(r.preemption); err != nil {
			return err
		}
	}
	if w.State != nil {
		r.Notes = append(r.Notes, stateNotes(r.Cluster, w.State)...)
		if err := restore(s, r.tree, w.State); err != nil {
			return err
		}
		if err := r.settle(""); err != nil {
			return err
		}
	}
	for i := range r.arrivals {
		if w.Progress != nil {
			w.Progress(i, len(r.arrivals))
		}
		r.submit(i)
		if err := r.settle(r.Jobs[i].Name); err != nil {
			return err
		}
	}
	if !w.Together {
		return nil
	}
	for _, a := range r.arrivals {
		r.request(a)
	}
	return r.settle("")
}

func (r *run) submit(i int) {
	s, a := r.simulation, &r.arrivals[i]
	if a.job == nil {
		return
	}
	u := s.User(a.job.Queue, r.Jobs[i].User)
	if r.Jobs[i].User == "" {
		u = s.NewUser(u)
		u.Rename(workload.UserOf(r.Jobs[i].Name))
	}
	a.app = s.Submit(a.job, u)
	r.jobOf[a.app] = i
	if !r.workload.Together {
		r.request(*a)
	}
}

func (r *run) request(a arrival) {
	if a.app != nil && a.job.Task != nil {
		r.simulation.Request(a.app, a.wanted)
	}
}

// settle lets the cluster settle after an arrival, and records what preemption takes.
func (r *run) settle(arrived string) error {
	settled, err := r.simulation.Settle()
	r.endless = settled.Endless
	if r.endless {
		r.Settles = refusal.No
	}
	for _, loss := range settled.Losses {
		leaf, user := loss.App.Owner()
		taken := workload.Preemption{Arrival: arrived, Queue: leaf.Path, User: user, Containers: loss.Containers, AMs: loss.AMs,
			First: loss.First, Last: loss.Last, Endless: r.endless && loss.Recurs}
		if i, isJob := r.jobOf[loss.App]; isJob {
			job := &r.Jobs[i]
			taken.Job, taken.User = job.Name, job.User
			job.Killed, job.AMKills = job.Killed+loss.Containers, job.AMKills+loss.AMs
		}
		r.Preemptions = append(r.Preemptions, taken)
	}
	return err
}
