package capacity

import (
	"cmp"
	"fmt"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const defaultQueueName = "default"

// A Submission is what placement rules and ACLs know of an application.
type Submission struct {
	// Queue is the queue asked for, by path or short name. Empty means "default".
	Queue string
	// With no User, placement rules and ACLs are skipped.
	User string
	// Groups are the user's groups, the primary one first. With none, the user has one of the user's own name.
	Groups []string
	// Application is the application's name.
	Application string
}

// A Placement is where a submission lands, and whether its user may submit there.
type Placement struct {
	// Queue is nil if the submission is refused before it has one, or, with no Refusal, if the
	// queue hangs on something that we do not have. It may be auto-created.
	Queue   *Queue
	Created bool
	Refusal *Refusal
	// Steps tell which rule and ACL decided, a sentence each.
	Steps []string
}

// A placer follows one submission through the ResourceManager.
type placer struct {
	Submission
	Placement Placement
	m         *Model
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

// Place follows the placement rules and ACLs for a submission. The Model returned is m, or a copy
// in which the auto-created queue exists.
func (m *Model) Place(s Submission) (Placement, *Model) {
	r := &placer{Submission: s, m: m}
	r.Queue = cmp.Or(r.Queue, defaultQueueName)
	r.Application = cmp.Or(r.Application, "N/A") // YarnConfiguration.DEFAULT_APPLICATION_NAME
	if r.User != "" && len(r.Groups) == 0 {
		r.Groups = []string{r.User}
		r.step("No group is given, so %s is taken to be in the group %s alone.", r.User, r.User)
	}
	if m.release.Has(release.MRv1 | release.EarlyYARN) {
		r.admitOld()
	} else if to, known := r.runMappings(); known && r.Placement.Refusal == nil {
		r.admit(to)
	}
	return r.Placement, r.m
}

func (r *placer) step(format string, args ...any) {
	r.Placement.Steps = append(r.Placement.Steps, fmt.Sprintf(format, args...))
}

func (r *placer) refuse(refusal Refusal) {
	refusal.Effect = StopsJob
	r.Placement.Refusal = &refusal
}

func (r *placer) refuseMapped(p *Mapping, message, hadoop string) {
	r.refuse(Refusal{Code: ruleid.MappingRejectsJob, Setting: p.Setting, Span: p.Span, Message: message, Hadoop: hadoop,
		Remedy: "Put a mapping for this job before that one, or give it a queue that it can use."})
}

func (r *placer) override() bool { return r.m.Conf(QueueScheduler).Get(MappingOverrideKey).Bool(false) }

// runMappings mirrors PlacementManager.placeApplication.
func (r *placer) runMappings() (to *mappedQueue, known bool) {
	if r.User == "" {
		return nil, true
	}
	if why := r.m.placement.unknown; why != "" {
		r.step("The job's queue is unknown: %s.", why)
		return nil, false
	}
	for _, list := range r.m.placement.lists {
		switch {
		case list.Class != "":
			r.step("The job's queue is unknown: the placement rule %s is not Hadoop's own.", list.Class)
			return nil, false
		case r.m.release.Has(release.MappingRuleEngine):
			to = r.runEngine(list.Mappings)
		default:
			to = r.runClassic(list.Mappings)
		}
		// Before 3.1 the user-group rule always has an answer, if only the job's own queue.
		if to != nil || r.Placement.Refusal != nil || !r.m.release.Has(release.MappingParents) {
			break
		}
	}
	return to, true
}
