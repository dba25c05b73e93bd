package placement

import (
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/submission"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// A placer follows one submission through the ResourceManager.
type placer struct {
	*submission.Attempt
	rules *Rules
	// createQueue auto-creates the leaf at a path, or says why the scheduler cannot.
	createQueue func(path string) (*queue.Queue, *refusal.Refusal)
}

// A mappedQueue mirrors ApplicationPlacementContext.
type mappedQueue struct {
	parent, leaf string
	by           *Mapping
}

func (to *mappedQueue) path() string {
	if to.parent == "" {
		return to.leaf
	}
	return to.parent + "." + to.leaf
}

// Place follows the rules and the ACLs for a submission. It calls create for a queue that is to be auto-created.
func (rs *Rules) Place(s submission.Submission, create func(path string) (*queue.Queue, *refusal.Refusal)) submission.Placement {
	r := &placer{Attempt: submission.NewAttempt(s), rules: rs, createQueue: create}
	if to, known := r.runMappings(); known && r.Placement.Refusal == nil {
		r.admit(to)
	}
	return r.Placement
}

func (r *placer) refuseMapped(p *Mapping, message, hadoop string) {
	r.Refuse(refusal.Refusal{Code: ruleid.MappingRejectsJob, Setting: p.Setting, Span: p.Span, Message: message, Hadoop: hadoop,
		Remedy: "Put a mapping for this job before that one, or give it a queue that it can use."})
}

func (r *placer) override() bool {
	return r.rules.Conf(conf.QueueScheduler).Get(MappingOverrideKey).Bool(false)
}

// runMappings mirrors PlacementManager.placeApplication.
func (r *placer) runMappings() (to *mappedQueue, known bool) {
	if r.User == "" {
		return nil, true
	}
	if why := r.rules.unknown; why != "" {
		r.Step("The job's queue is unknown: %s.", why)
		return nil, false
	}
	for _, list := range r.rules.lists {
		switch {
		case r.rules.partialTree:
			r.Step("The job's queue is unknown: the queue tree is not whole.")
			return nil, false
		case list.Class != "":
			r.Step("The job's queue is unknown: the placement rule %s is not Hadoop's own.", list.Class)
			return nil, false
		case r.rules.Has(release.MappingRuleEngine):
			to = r.runEngine(list.Mappings)
		default:
			to = r.runFirstMatch(list.Mappings)
		}
		// Before 3.1 the user-group rule always has an answer, if only the job's own queue.
		if to != nil || r.Placement.Refusal != nil || !r.rules.Has(release.MappingParents) {
			break
		}
	}
	return to, true
}
