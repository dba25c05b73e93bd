// Package predict answers for jobs under the Fair Scheduler: it places them, checks their requests and plays them.
package predict

import (
	"slices"

	"caplint/capacity/internal/admission"
	"caplint/capacity/internal/fairsched/allocate"
	"caplint/capacity/internal/fairsched/placement"
	"caplint/capacity/internal/fairsched/tree"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/submission"
)

// A predictor fills in one Fit.
type predictor struct {
	fit.Prediction
	// queues has the queues of the running applications and the job's, also where they had to be created.
	queues *tree.Tree
	rules  []placement.Rule
	// running gives the applications that are there first, in order.
	running []runningIn
	// replays is set if each ApplicationMaster is to be played by heartbeats.
	replays bool
}

// Job predicts what the Fair Scheduler does with a job.
func Job(t *tree.Tree, rules []placement.Rule, job fit.Job) (*fit.Fit, error) {
	p := &predictor{Prediction: fit.Prediction{Cluster: t.Cluster, Tree: t.Tree, Job: job}, queues: t, rules: rules}
	if err := p.findRunningQueues(); err != nil {
		return nil, err
	}
	if err := p.planHeartbeats(); err != nil {
		return nil, err
	}
	asked, known := p.AskedQueue(job.AM.Queue)
	if !known {
		return &p.Fit, nil
	}
	before := p.queues
	p.RecordPlacement(p.place(submission.Submission{Queue: asked, User: job.User, Groups: job.Groups}))
	if hint := placement.Hint(before, asked, p.Leaf); hint != "" {
		p.Note("%s", hint)
	}
	switch {
	case p.Leaf == nil || p.Refusal != nil:
	case asksForLabel(job):
		p.Note(labelsNotModelled)
	case p.RecordAM(stageAM(before, asked, p.Leaf, job.AM)):
		task := admission.Admit(p.Cluster, p.Tree, job.Task, p.Leaf)
		p.RecordTask(task)
		p.Accepted = task.Accepted
		p.play()
	}
	return &p.Fit, nil
}

// IdleApplications returns how many such applications run at once in a leaf of an idle cluster, for one user and for many.
func IdleApplications(t *tree.Tree, leaf *queue.Queue, r request.Request) (oneUser, manyUsers *int) {
	am := stageAM(t, leaf.Path, leaf, r)
	if am.Accepted == refusal.No {
		return new(0), new(0)
	}
	s := allocate.New(t)
	if limit, _ := t.UserLimit(""); s == nil || s.Queue(leaf) == nil || limit == nil || !isPlayable(am.Container) {
		return nil, nil
	}
	s.Activate(s.Queue(leaf))
	bounds := s.ApplicationBounds(s.Queue(leaf), "", *am.Container)
	return countOf(allocate.Tightest(bounds, false)), countOf(allocate.Tightest(bounds, true))
}

func countOf(b allocate.Bound) *int { return new(min(b.Allows, fit.MaxRunning)) }

func (p *predictor) place(s submission.Submission) submission.Placement {
	placed, grown := placement.Place(p.queues, p.rules, s)
	p.queues, p.Tree = grown, grown.Tree
	return placed
}

func (p *predictor) play() {
	if p.Job.State != nil {
		p.Note(stateNotModelled)
		return
	}
	s := p.busyCluster()
	if s == nil {
		p.Note("%s", whyUnknown(p.queues))
		return
	}
	leaf := s.Queue(p.Leaf)
	s.Activate(leaf)
	bounds := s.ApplicationBounds(leaf, p.Job.User, *p.AM)
	if p.replays {
		p.replayAMShare(bounds)
	}
	one, many := allocate.Tightest(bounds, false), allocate.Tightest(bounds, true)
	if s.Endless {
		p.Note(unknownSetting)
		return
	}
	p.OneUser, p.OneUserLimitedBy, p.ManyUsers, p.ManyUsersLimitedBy = countOf(one), one.Word, countOf(many), many.Word
	for _, b := range bounds {
		limit := describe(s, b, *p.AM, p.Job.User, "AM")
		limit.Binds = b == one || b == many
		if b == one && one.Allows == 0 {
			p.blameOthers(s, b, *p.AM, &limit)
		}
		p.ApplicationLimits = append(p.ApplicationLimits, limit)
	}
	if one.Allows == 0 {
		p.AMStarts, p.Containers, p.LimitedBy = refusal.No, new(0), one.Word
		if p.Refusal != nil {
			p.Note("If its AM did start, its containers would be refused: %s.", p.Refusal.Message)
			p.Accepted, p.Refusal = refusal.Yes, nil
		}
		return
	}
	p.AMStarts = refusal.Yes
	if p.Accepted == refusal.Yes && isPlayable(p.Container) {
		s.Submit(leaf, p.Job.User, *p.AM)
		s.Settle()
		p.countContainers(s, leaf)
	}
}

// countContainers needs no heartbeats: those that were there first have taken all that they can.
func (p *predictor) countContainers(s *allocate.Simulation, leaf *allocate.Queue) {
	bounds := s.ContainerBounds(leaf, *p.Container)
	if wanted := p.Job.Task.Wanted; wanted != nil {
		bounds = append(bounds, allocate.Bound{Word: limitedby.Requested, Allows: *wanted})
	}
	// On a tie, the job has what it asked for, or a maximum would hold it back on any number of nodes.
	reversed := slices.Clone(bounds)
	slices.Reverse(reversed)
	tightest := allocate.Tightest(reversed, false)
	p.Containers, p.LimitedBy = &tightest.Allows, tightest.Word
	for _, b := range bounds {
		limit := describe(s, b, *p.Container, p.Job.User, "container")
		if b.Word == limitedby.Requested {
			limit.Setting = p.Job.Task.Count
		}
		limit.Binds = b == tightest
		if limit.Binds {
			p.blameOthers(s, b, *p.Container, &limit)
		}
		p.ContainerLimits = append(p.ContainerLimits, limit)
	}
}
