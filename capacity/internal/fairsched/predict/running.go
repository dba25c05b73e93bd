package predict

import (
	"fmt"
	"maps"
	"slices"

	"caplint/capacity/internal/admission"
	"caplint/capacity/internal/fairsched/allocate"
	"caplint/capacity/internal/fairsched/tree"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/submission"
)

const (
	// maxReplayedNodes is the largest cluster on which each ApplicationMaster is played by heartbeats.
	maxReplayedNodes = 100
	// maxHeartbeats bounds the nodes times the running applications that ask for containers.
	maxHeartbeats = 50_000_000
)

type runningIn struct {
	path  string
	count int
}

func (p *predictor) findRunningQueues() error {
	for _, name := range slices.Sorted(maps.Keys(p.Job.Running)) {
		switch placed := p.place(submission.Submission{Queue: tree.WithRoot(name)}); {
		case placed.Queue != nil:
			p.running = append(p.running, runningIn{placed.Queue.Path, p.Job.Running[name]})
		case placed.Refusal != nil && p.queues.File.Queues[tree.WithRoot(name)] != nil && p.queues.AtPath(tree.WithRoot(name)) == nil:
			p.Note("No application can be put in %s first: %s.", name, placed.Refusal.Message)
		case placed.Refusal != nil:
			return fmt.Errorf("no application can be running in %s: %s", name, placed.Refusal.Message)
		default:
			return fmt.Errorf("no application can be running in %s: that queue is not known", name)
		}
	}
	return nil
}

// planHeartbeats decides how closely the running applications are played, and refuses more than can be.
func (p *predictor) planHeartbeats() error {
	var nodes, running int64
	for _, g := range p.NodeGroups {
		nodes += int64(g.Count)
	}
	for _, r := range p.running {
		running += int64(r.count)
	}
	if p.Job.Task.Wanted != nil && nodes*running > maxHeartbeats {
		return fmt.Errorf("%d running applications on %d nodes are more than caplint plays: their product may be %d", running, nodes,
			maxHeartbeats)
	}
	if p.queues.OrderMatters && running > 0 {
		p.replays = nodes <= maxReplayedNodes
		p.Note("In Hadoop %s the fair shares of busy queues can change with their order, and with them the AM limits.", p.Release)
	}
	return nil
}

// replayAMShare finds what the AM share allows by heartbeats, for the releases in which each AM can change the fair shares.
func (p *predictor) replayAMShare(bounds []allocate.Bound) {
	i := slices.IndexFunc(bounds, func(b allocate.Bound) bool { return b.Word == limitedby.AMShare })
	if i < 0 {
		return
	}
	others := allocate.Tightest(slices.Delete(slices.Clone(bounds), i, i+1), true).Allows
	s := p.busyCluster()
	started := p.runFirst(s, s.Queue(p.Leaf), "", *p.AM, nil, min(others, fit.MaxRunning))
	if started < others || started > bounds[i].Allows {
		bounds[i].Allows = started
	}
}

// busyCluster returns a cluster with the running applications on it, or nil if a figure is unknown.
func (p *predictor) busyCluster() *allocate.Simulation {
	s := allocate.New(p.queues)
	own, _ := p.queues.UserLimit(p.Job.User)
	others, _ := p.queues.UserLimit(p.Job.RunningUser)
	if s == nil || s.Queue(p.Leaf) == nil || own == nil || others == nil || !isPlayable(p.AM) {
		return nil
	}
	for _, r := range p.running {
		leaf := p.queues.AtPath(r.path)
		am, started := stageAM(p.queues, r.path, leaf, p.Job.AM), 0
		switch {
		case am.Accepted == refusal.No:
		case s.Queue(leaf) == nil || !isPlayable(am.Container):
			return nil
		default:
			task := admission.Admit(p.Cluster, p.Tree, p.Job.Task, leaf).Container
			started = p.runFirst(s, s.Queue(leaf), p.Job.RunningUser, *am.Container, task, r.count)
		}
		if started < r.count {
			p.Note("Of the applications put in %s first, %d of %d started.", r.path, started, r.count)
		}
	}
	if len(p.running) > 0 && mayPreempt(s) {
		p.Note(preemptionNotModelled)
	}
	return s
}

// runFirst submits applications like the job, and returns how many of them start. With no task they ask for nothing more.
func (p *predictor) runFirst(
	s *allocate.Simulation, leaf *allocate.Queue, user string, am resource.Resource, task *resource.Resource, count int,
) (started int) {
	wanted := 0
	if p.Job.Task.Wanted != nil && isPlayable(task) {
		wanted = *p.Job.Task.Wanted
	}
	for ; count > 0 && (wanted > 0 || p.replays); count-- {
		app := s.Submit(leaf, user, am)
		s.Settle()
		if !app.AMStarts {
			return started + s.StartMasters(leaf, user, am, count-1)
		}
		started++
		if wanted > 0 {
			s.Request(app, *task, wanted)
			s.Settle()
		}
		// Once one of them goes short, so would those behind it.
		if app.Pending > 0 {
			wanted = 0
		}
	}
	return started + s.StartMasters(leaf, user, am, count)
}

// blameOthers names the leaf that holds what the job is owed, if the bound stops it within its own leaf's fair share.
func (p *predictor) blameOthers(s *allocate.Simulation, b allocate.Bound, size resource.Resource, limit *fit.Limit) {
	short, owed := s.Owed(s.Queue(p.Leaf), size, b.Allows+1, b)
	if !owed {
		return
	}
	borrower := short.Borrower()
	if borrower.Leaf == nil {
		return
	}
	p.HeldByQueue = borrower.Leaf.Path
	limit.Reason = fmt.Sprintf("%s is below its fair share, and %s: %s holds what it is owed.", p.Queue, reason(b, size), p.HeldByQueue)
	if starved := starvation(s, borrower); starved != "" {
		limit.Reason = fmt.Sprintf("%s does not get its fair share: %s", p.Queue, starved)
	}
}
