package predict

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"caplint/capacity/internal/admission"
	"caplint/capacity/internal/fairsched/allocate"
	"caplint/capacity/internal/fairsched/placement"
	"caplint/capacity/internal/fairsched/tree"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/submission"
	"caplint/capacity/internal/workload"
)

const (
	// maxContainers is the most that the jobs of one workload may be able to hold, since each takes a heartbeat.
	maxContainers = 20_000_000
	// maxBusySiblings bounds the leaves with jobs in one parent, since each that gets busy has their shares divided again.
	maxBusySiblings = 2000
	// maxHints bounds the notes on jobs that land elsewhere than their names seem to mean.
	maxHints = 5
)

// A player plays one workload.
type player struct {
	*workload.Outcome
	work   workload.Workload
	queues *tree.Tree
	*allocate.Simulation
	// apps has one entry for each job, which is nil until it arrives, and for good if it is refused.
	apps []*allocate.App
	// entered holds the paths of the leaves that have had a job.
	entered map[string]bool
	// toAsk are the jobs that have arrived, and have yet to ask for their containers.
	toAsk []int
}

// Simulate plays jobs that arrive in turn, by instantaneous fair shares and with preemption off.
func Simulate(t *tree.Tree, rules []placement.Rule, w workload.Workload) (*workload.Outcome, error) {
	if w.State != nil {
		return workload.Unanswered(w, stateNotModelled), nil
	}
	p := &player{
		Outcome: workload.Unanswered(w, ""), work: w, queues: t, apps: make([]*allocate.App, len(w.Jobs)), entered: map[string]bool{},
	}
	p.createQueues(rules)
	for i := range w.Jobs {
		if why := p.admit(i, t, rules); why != "" {
			return workload.Unanswered(w, why), nil
		}
	}
	p.Simulation = allocate.New(p.queues)
	if p.Simulation == nil || !p.knowsQueues() {
		return workload.Unanswered(w, whyUnknown(t)), nil
	}
	if err := p.checkSize(); err != nil {
		return nil, err
	}
	p.run()
	if p.Endless {
		return workload.Unanswered(w, unknownSetting), nil
	}
	p.report()
	return p.Outcome, nil
}

func submissionOf(job fit.Job) submission.Submission {
	return submission.Submission{Queue: cmp.Or(job.Queue, job.AM.Queue.Value), User: job.User, Groups: job.Groups}
}

// createQueues creates the jobs' queues all at once, unless one is in another's way. One by one, each costs a new tree.
func (p *player) createQueues(rules []placement.Rule) {
	var paths []string
	for _, job := range p.work.Jobs {
		if path, _ := placement.Route(p.queues, rules, submissionOf(job)); path != "" && p.queues.AtPath(path) == nil {
			paths = append(paths, path)
		}
	}
	if len(paths) == 0 {
		return
	}
	if grown, obstacle := p.queues.WithLeaves(paths...); obstacle == nil {
		p.queues = grown
	}
}

// admit places a job and checks its requests. It returns a sentence if what becomes of them is unknown.
func (p *player) admit(i int, declared *tree.Tree, rules []placement.Rule) (whyUnknown string) {
	job, out := p.work.Jobs[i], &p.Jobs[i]
	asked := submissionOf(job)
	if asksForLabel(job) {
		return labelsNotModelled
	}
	placed, grown := placement.Place(p.queues, rules, asked)
	p.queues = grown
	if placed.Refusal != nil {
		workload.Refuse(out, placed.Refusal, limitedby.Submission)
		return ""
	}
	if placed.Queue == nil || job.Queue == "" && !job.AM.Queue.Known() {
		return fmt.Sprintf("The queue of %s is unknown. Name it, and the user.", out.Name)
	}
	out.Queue = placed.Queue.Path
	if len(p.Notes) < maxHints {
		if hint := placement.Hint(declared, asked.Queue, placed.Queue); hint != "" && !slices.Contains(p.Notes, hint) {
			p.Notes = append(p.Notes, hint)
		}
	}
	before := declared
	if p.entered[out.Queue] {
		before = grown
	}
	p.entered[out.Queue] = true
	am, task := stageAM(before, asked.Queue, placed.Queue, job.AM), admission.Admit(grown.Cluster, grown.Tree, job.Task, placed.Queue)
	out.Accepted, out.AM, out.Container = refusal.Yes, am.Container, task.Container
	switch limit, _ := grown.UserLimit(job.User); {
	case am.Accepted == refusal.No:
		workload.Refuse(out, am.Refusal, am.LimitedBy)
	case limit == nil || !isPlayable(am.Container) || task.Accepted != refusal.No && !isPlayable(task.Container):
		return unknownSetting
	case task.Accepted == refusal.No:
		workload.Refuse(out, task.Refusal, task.LimitedBy)
	}
	return ""
}

func (p *player) knowsQueues() bool {
	for _, q := range p.queues.Queues {
		if p.Queue(q) == nil {
			return false
		}
	}
	return true
}

// wanted is how many containers a job asks for.
func (p *player) wanted(i int) int {
	return min(*cmp.Or(p.Jobs[i].Wanted, new(math.MaxInt)), maxContainers+1)
}

func (p *player) checkSize() error {
	siblings := map[*queue.Queue]int{}
	for path := range p.entered {
		parent := p.queues.AtPath(path).Parent
		siblings[parent]++
		if siblings[parent] > maxBusySiblings {
			return fmt.Errorf("jobs in more than %d queues of %s are more than caplint simulates", maxBusySiblings, parent.Path)
		}
	}
	var asked, room int64
	for i, job := range p.Jobs {
		if job.Container != nil {
			asked, room = asked+int64(p.wanted(i)), max(room, p.Calculator().HowMany(p.Total, *job.Container))
		}
	}
	if min(asked, room) > maxContainers {
		return fmt.Errorf("these jobs could hold more than the %d containers that caplint simulates", maxContainers)
	}
	return nil
}

func (p *player) run() {
	for i, job := range p.Jobs {
		if job.AM != nil {
			p.apps[i], p.toAsk = p.Submit(p.Queue(p.queues.AtPath(job.Queue)), job.User, *job.AM), append(p.toAsk, i)
			p.settle(!p.work.Together)
		}
		if p.work.Progress != nil {
			p.work.Progress(i+1, len(p.Jobs))
		}
	}
	p.ask()
	p.settle(true)
}

// settle plays rounds until one changes nothing. If asking is set, each new ApplicationMaster asks after its round.
func (p *player) settle(asking bool) {
	for p.Round() {
		if asking {
			p.ask()
		}
	}
}

func (p *player) ask() {
	waiting := p.toAsk[:0]
	for _, i := range p.toAsk {
		if !p.apps[i].AMStarts {
			waiting = append(waiting, i)
		} else if size := p.Jobs[i].Container; size != nil {
			p.Request(p.apps[i], *size, p.wanted(i))
		}
	}
	p.toAsk = waiting
}
