package predict

import (
	"slices"

	"caplint/capacity/internal/capsched/allocate"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/internal/release"
)

// busyCluster returns a cluster with the running applications on it, and the job. Both are nil if a figure is unknown.
func (p *predictor) busyCluster() (*allocate.Simulation, *allocate.Job) {
	s := allocate.New(p.Cluster, p.Tree)
	if s == nil {
		p.Note("The counts are unknown without the number and size of the nodes. Give them with --nodes.")
		return nil, nil
	}
	for _, user := range []string{p.Job.User, p.Job.RunningUser} {
		if _, setting, err := allocate.UserMaxParallelApps(p.Cluster, user); err != nil {
			p.Note("The counts are unknown: %s (%s) is not a whole number.", setting.Key, setting.Where())
			return nil, nil
		}
	}
	if p.Has(release.MultiNodePolicies) &&
		p.Conf(conf.QueueScheduler).Get(conf.SchedulerPrefix+"multi-node-placement-enabled").Bool(false) {
		p.Note("Multi-node placement is on, and is not modelled: the counts are those of one node's heartbeat at a time.")
	}
	jobs := map[string]*allocate.Job{p.Leaf.Path: p.submittedJob(s, p.Leaf)}
	if jobs[p.Leaf.Path] == nil {
		p.Note("The counts are unknown: they depend on a setting that is invalid or unknown. caplint lint names it.")
		return nil, nil
	}
	for _, r := range p.running {
		if jobs[r.path] == nil {
			q, _ := p.Tree.Find(r.path)
			jobs[r.path] = p.submittedJob(s, q)
		}
		started := p.runFirst(s, jobs[r.path], r.count)
		if started < r.count {
			p.Note("Of the applications put in %s first, %d of %d started.", r.path, started, r.count)
		}
	}
	return s, jobs[p.Leaf.Path]
}

// runFirst submits applications that precede the job, and returns how many of them start.
func (p *predictor) runFirst(s *allocate.Simulation, job *allocate.Job, count int) (started int) {
	if job == nil {
		return 0
	}
	u, named := s.User(job.Queue, p.Job.RunningUser), p.Job.RunningUser != ""
	satisfied := true
	for range count {
		if !named {
			u = s.NewUser(u)
		}
		result := s.Submit(job, u, named)
		if result.Rejected {
			break
		}
		if result.App == nil {
			continue
		}
		// Once one of them goes short, so would those behind it.
		started++
		if satisfied && job.Task != nil && p.Job.Task.Wanted != nil {
			s.Request(result.App, job.Task, *p.Job.Task.Wanted)
			satisfied = result.App.Pending == 0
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
		shared := slices.ContainsFunc(p.Partitions, func(p cluster.Partition) bool { return !p.Exclusive })
		return &allocate.Ask{Size: *staged.Container, Partition: p.PartitionIndex(staged.label),
			Borrows: shared && staged.label == "" && (!isAM || lendsToAMs)}
	}
	job := &allocate.Job{Queue: s.Queue(q), AM: ask(p.Job.AM, true), Task: ask(p.Job.Task, false)}
	if job.Queue == nil || job.AM == nil || q.Parent == nil {
		return nil
	}
	job.AMCharge = p.stage(p.Job.AM, q, true).Submitted
	if s.Has(release.CountsRawAM) {
		job.AMCharge = *p.Job.AM.Size
	}
	return job
}
