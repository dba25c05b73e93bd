package fit

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/capacity/internal/admission"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/submission"
)

// NodesUnknown is the note of a scheduler that has no nodes to play on.
const NodesUnknown = "The counts are unknown without the number and size of the nodes. Give them with --nodes."

// A Prediction is a Fit while a scheduler fills it in.
type Prediction struct {
	Fit
	*cluster.Cluster
	// Tree holds the job's queue and those of the running applications, also where they are auto-created.
	Tree *queue.Tree
	Job  Job
	// Leaf is the job's leaf. It is nil under a scheduler whose queues are not modelled.
	Leaf *queue.Queue
}

// RecordAM records what the scheduler makes of the ApplicationMaster's request, and reports whether it is accepted.
func (p *Prediction) RecordAM(am admission.Result) bool {
	p.AM = am.Container
	p.AddSteps("AM", am.Steps)
	if am.Accepted == refusal.No {
		p.RefuseJob(am.Refusal, am.LimitedBy)
		p.ApplicationLimits = p.AdmissionLimits(p.Job.AM, am)
	}
	return am.Accepted == refusal.Yes
}

// RecordTask records what the scheduler makes of the request for the job's containers.
func (p *Prediction) RecordTask(task admission.Result) {
	p.Container = task.Container
	p.AddSteps("Container", task.Steps)
	p.ContainerLimits = p.AdmissionLimits(p.Job.Task, task)
	if r := p.Job.Task; r.Kind == request.KindSparkExecutor && r.Wanted == nil {
		p.Note("%s is not set, so this counts all the executors that the job could get.", r.Count.Key)
	}
	if task.Accepted == refusal.No {
		p.Accepted, p.Refusal, p.Containers, p.LimitedBy = refusal.No, task.Refusal, new(0), task.LimitedBy
	}
}

// AskedQueue returns the queue that the job asks for: the one given, or else the one that its settings name.
// It reports false, with a note, if that is unknown.
func (p *Prediction) AskedQueue(configured conf.Setting) (string, bool) {
	if p.Job.Queue != "" {
		return p.Job.Queue, true
	}
	if !configured.Known() {
		p.Note("The job's queue is unknown: %s (%s) has no known value.", configured.Key, configured.Where())
		return "", false
	}
	return configured.Value, true
}

// RecordPlacement records where the job lands, or why it is turned away.
func (p *Prediction) RecordPlacement(placed submission.Placement) {
	p.Leaf, p.Steps = placed.Queue, placed.Steps
	if p.Leaf != nil {
		p.Queue = p.Leaf.Path
	}
	if placed.Refusal != nil {
		p.RefuseJob(placed.Refusal, limitedby.Submission)
	}
}

// NoteQueuesNotModelled says why a scheduler gives no counts.
func (p *Prediction) NoteQueuesNotModelled() {
	p.Note("This scheduler's queues are not modelled on this release, so the counts are unknown. " +
		"caplint containers shows what fits on a node.")
}

// AsAM returns a request that is used for an ApplicationMaster as one of that kind.
func AsAM(r request.Request) request.Request {
	if !r.IsAM() {
		r.Kind = request.KindAM
	}
	return r
}

// Note adds a note, once.
func (p *Prediction) Note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(p.Notes, note) {
		p.Notes = append(p.Notes, note)
	}
}

// RefuseJob records that no such application gets as far as the queue.
func (p *Prediction) RefuseJob(r *refusal.Refusal, word string) {
	p.Accepted, p.AMStarts, p.Refusal = refusal.No, refusal.No, r
	p.Containers, p.OneUser, p.ManyUsers = new(0), new(0), new(0)
	p.LimitedBy, p.OneUserLimitedBy, p.ManyUsersLimitedBy = word, word, word
}

// AddSteps adds the steps of one request, each after the request's name.
func (p *Prediction) AddSteps(subject string, steps []string) {
	for _, step := range steps {
		p.Steps = append(p.Steps, subject+": "+step)
	}
}

// AdmissionLimits returns the maximum allocation as the first of a request's limits.
func (p *Prediction) AdmissionLimits(r request.Request, staged admission.Result) []Limit {
	if staged.Accepted == refusal.No {
		limit := Limit{Name: staged.LimitedBy, Binds: true, Allows: new(0), Setting: staged.Refusal.Setting,
			Arithmetic: strings.ToUpper(staged.Refusal.Message[:1]) + staged.Refusal.Message[1:] + "."}
		if c := staged.Raise; c.Setting.Key != "" {
			limit.Setting, limit.raisingValue = c.Setting, c.Value
		}
		return []Limit{limit}
	}
	if r.Size == nil || staged.Maximum == nil {
		return nil
	}
	s, where := p.Allocation.Bounds[resource.MemoryType].Maximum, ""
	switch memory := staged.Maximum.MemoryMB; {
	case memory < p.Allocation.Effective.MemoryMB:
		s = p.Tree.MaxAllocationSetting(p.Leaf, resource.MemoryType)
	case !p.Allocation.Effective.Equal(*p.Allocation.Maximum):
		where = ", capped by the largest node"
	}
	maximum := resource.Zip(*staged.Maximum, *r.Size, func(most, asked int64) int64 {
		if most == math.MaxInt64 {
			return asked
		}
		return most
	})
	return []Limit{{Name: limitedby.MaximumAllocation, Setting: s,
		Arithmetic: fmt.Sprintf("%s is within %s (%s%s).", r.Size, maximum, s.Where(), where)}}
}
