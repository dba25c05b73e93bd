package predict

import (
	"errors"
	"fmt"
	"slices"

	"caplint/capacity/internal/capsched/allocate"
	"caplint/capacity/internal/capsched/preempt"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/internal/release"
)

var (
	errNoNodes = errors.New("the number and size of the nodes are not known. Give them with --nodes")
	errInvalid = errors.New("they depend on a setting that is invalid or unknown. caplint lint names it")
)

const multiNodeNote = "Multi-node placement is on, and is not modelled: the counts are those of one node's heartbeat at a time."

// newSimulation returns an idle cluster on which those users can submit. Its error says why the counts are unknown.
func newSimulation(c *cluster.Cluster, tree *queue.Tree, users ...string) (*allocate.Simulation, error) {
	s := allocate.New(c, tree)
	if s == nil {
		return nil, errNoNodes
	}
	for _, user := range users {
		if _, setting, err := allocate.UserMaxParallelApps(c, user); err != nil {
			return nil, fmt.Errorf("%s (%s) is not a whole number", setting.Key, setting.Where())
		}
	}
	return s, nil
}

func placesOnManyNodes(c *cluster.Cluster) bool {
	return c.Has(release.MultiNodePolicies) &&
		c.Conf(conf.QueueScheduler).Get(conf.SchedulerPrefix+"multi-node-placement-enabled").Bool(false)
}

// busyCluster returns a cluster with all on it that is there first, and the job. Both are nil if a figure is unknown.
func (p *predictor) busyCluster() (*allocate.Simulation, *allocate.Job) {
	s, err := newSimulation(p.Cluster, p.Tree, p.Job.User, p.Job.RunningUser)
	if errors.Is(err, errNoNodes) {
		p.Note(fit.NodesUnknown)
		return nil, nil
	}
	var job *allocate.Job
	if err == nil {
		job = p.submittedJob(s, p.Leaf)
		err = p.fill(s, job)
	}
	if err != nil {
		p.Note("The counts are unknown: %v.", err)
		return nil, nil
	}
	if placesOnManyNodes(p.Cluster) {
		p.Note(multiNodeNote)
	}
	return s, job
}

// fill puts the saved state and the running applications on the cluster.
func (p *predictor) fill(s *allocate.Simulation, job *allocate.Job) error {
	if job == nil {
		return errInvalid
	}
	if !p.isBusy() {
		return nil
	}
	if err := p.startPreemption(s, job); err != nil {
		p.Note("The counts leave preemption out: %v.", err)
	}
	if p.Job.State != nil {
		if err := restore(s, p.Tree, p.Job.State); err != nil {
			return err
		}
		s.Heartbeats()
		for _, note := range stateNotes(p.Cluster, p.Job.State) {
			p.Note("%s", note)
		}
	}
	for _, r := range p.running {
		first := job
		if r.path != p.Leaf.Path {
			first = p.submittedJob(s, p.Tree.AtPath(r.path))
		}
		if started := p.runFirst(s, first, r.count); started < r.count {
			p.Note("Of the applications put in %s first, %d of %d started.", r.path, started, r.count)
		}
	}
	return nil
}

func (p *predictor) isBusy() bool { return len(p.running) > 0 || p.Job.State != nil }

func (p *predictor) startPreemption(s *allocate.Simulation, job *allocate.Job) (err error) {
	p.preemption, err = preempt.Read(p.Cluster, p.Tree)
	if err == nil && p.preemption != nil && job.Task != nil {
		err = checkSize(p.Cluster, []arrival{{job: job, wanted: allItCanGet}})
	}
	if err == nil && p.preemption != nil {
		err = s.Preempt(p.preemption)
	}
	if err != nil {
		p.preemption, p.preemptionUnknown = nil, true
	}
	return err
}

// runFirst submits applications that precede the job, and returns how many of them start.
func (p *predictor) runFirst(s *allocate.Simulation, job *allocate.Job, count int) (started int) {
	if job == nil {
		return 0
	}
	u := s.User(job.Queue, p.Job.RunningUser)
	for range count {
		if p.Job.RunningUser == "" {
			u = s.NewUser(u)
		}
		app := s.Submit(job, u)
		if app.Rejected() {
			break
		}
		if job.Task != nil && p.Job.Task.Wanted != nil {
			s.Request(app, *p.Job.Task.Wanted)
		}
		s.Heartbeats()
		if app.HasAM() {
			started++
		}
	}
	return started
}

// submittedJob returns the job as the leaf would take it, or nil if its ApplicationMaster is refused or a figure is unknown.
func (p *predictor) submittedJob(s *allocate.Simulation, q *queue.Queue) *allocate.Job {
	ask := func(r request.Request, isAM bool) *allocate.Ask {
		staged := p.stage(r, q, isAM)
		if staged.Accepted != refusal.Yes || staged.Container == nil {
			return nil
		}
		lendsToAMs := s.Has(release.LabelsAMs) &&
			p.Conf(conf.ResourceManager).Get("yarn.resourcemanager.node-labels.am.allow-non-exclusive-allocation").Bool(false)
		borrows := sharesNodes(p.Cluster) && staged.label == "" && (!isAM || lendsToAMs)
		return s.Ask(*staged.Container, p.PartitionIndex(staged.label), borrows)
	}
	job := &allocate.Job{Queue: s.Queue(q), AM: ask(p.Job.AM, true), Task: ask(p.Job.Task, false), Unmanaged: p.Job.AM.Unmanaged}
	if job.Queue == nil || job.AM == nil || q.Parent == nil {
		return nil
	}
	job.AMCharge = p.stage(p.Job.AM, q, true).Submitted
	if s.Has(release.CountsRawAM) && !job.Unmanaged {
		job.AMCharge = *p.Job.AM.Size
	}
	return job
}

func sharesNodes(c *cluster.Cluster) bool {
	return slices.ContainsFunc(c.Partitions, func(p cluster.Partition) bool { return !p.Exclusive })
}
