package capacity

import (
	"fmt"
	"strings"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// admit mirrors RMAppManager.createAndPopulateNewRMApp and then CapacityScheduler.addApplication.
func (r *placer) admit(to *mappedQueue) {
	name := r.Queue
	switch {
	case to == nil:
	case r.m.release.Has(release.MappingRuleEngine):
		name = to.path()
	case r.m.release.Has(release.MappingParents) && strings.EqualFold(name, to.leaf):
		// Hadoop keeps the job's own name for the queue, whatever its case.
	default:
		name = to.leaf
	}
	q, ambiguous := r.m.schedulerQueue(name)
	if q != nil && to != nil && to.parent != "" && !strings.HasSuffix(q.Path, to.path()) {
		r.step("The scheduler looks for the queue by the name %s, and finds %s.", name, q.Path)
	}
	guard := q
	switch {
	case q == nil:
		if q = r.create(name, ambiguous, to); q == nil {
			return
		}
		guard = q
	case q.Reservable && len(q.Children) == 1:
		r.step("%s is reservable, so a job with no reservation goes to %s.", q.Path, q.Children[0].Name)
		q, name = q.Children[0], q.Children[0].Name
	case !q.Leaf:
		r.refuse(Refusal{Code: ruleid.JobQueueMissing, Setting: q.Setting("queues"), Message: fmt.Sprintf("%s is a parent queue, and takes no jobs", q.Path),
			Remedy: "Name a leaf queue.", Hadoop: "to non-leaf queue: " + name})
		return
	}
	r.Placement.Queue = q
	if r.User != "" {
		r.checkAccess(guard, name)
	}
	for at := q; at != nil && r.Placement.Refusal == nil; at = at.Parent {
		switch {
		case at != q && at.Name == name:
			r.refuse(Refusal{Code: ruleid.JobQueueMissing, Setting: at.Setting("queues"), Message: fmt.Sprintf("%s is also the name of the parent %s", name, at.Path),
				Remedy: "Give the queue another name.", Hadoop: "Cannot submit application to non-leaf queue: " + name})
		case at.State == Stopped:
			r.refuse(Refusal{Code: ruleid.JobQueueStopped, Setting: at.InheritedSetting("state"), Message: fmt.Sprintf("the queue %s is stopped", at.Path),
				Remedy: "Set its state to RUNNING, or name another queue.", Hadoop: "Queue " + at.Path + " is STOPPED. Cannot accept submission of application"})
		}
	}
	if r.Placement.Created && r.Placement.Refusal == nil && to != nil && !r.m.release.Has(release.MappingRuleEngine) {
		r.findCreatedQueue(name, ambiguous, to)
	}
}

// findCreatedQueue mirrors RMAppAttemptImpl.ScheduleTransition, which looks a new queue up by the job's name
// for it to get the AM's node label. A Submission names no label of its own.
func (r *placer) findCreatedQueue(name string, ambiguous []*Queue, to *mappedQueue) {
	problem, remedy := "which differs in case", fmt.Sprintf("Write %s, or let the job name no queue.", to.leaf)
	switch {
	case len(ambiguous) > 0:
		problem, remedy = fmt.Sprintf("which is ambiguous (%s)", listQueuePaths(ambiguous)), "Map the job to a name that no other queue has."
	case name == to.leaf:
		return
	}
	r.refuse(Refusal{Code: ruleid.JobQueueMissing, Setting: to.by.Setting, Span: to.by.Span,
		Message: fmt.Sprintf("%s is created for the job, and is then looked for by the name %s, %s", r.Placement.Queue.Path, name, problem),
		Remedy:  remedy, Hadoop: "Could not find queue for application : " + name})
}

// create mirrors CapacityScheduler.getOrCreateQueueFromPlacementContext for a queue that does not exist.
func (r *placer) create(name string, ambiguous []*Queue, to *mappedQueue) *Queue {
	engine := r.m.release.Has(release.MappingRuleEngine)
	above, leaf, _ := splitTarget(name)
	if to != nil {
		above, leaf = to.parent, to.leaf
	}
	parent, _ := r.m.schedulerQueue(above)
	if parent != nil {
		above = parent.Path
	}
	managed := parent != nil && parent.AutoCreation == ManagedCreation
	switch {
	case len(ambiguous) > 0 && (engine || !managed):
	case managed && to == nil && r.User == "" && len(r.m.placement.lists) > 0:
		r.step("%s creates queues only for mapped jobs; with no user given, a mapping is taken to match.", above)
		return r.addQueue(above + "." + leaf)
	case managed && to == nil && engine:
		r.refuse(Refusal{Code: ruleid.JobQueueMissing, Setting: r.m.Conf(QueueScheduler).Get(QueueMappingsKey),
			Message: fmt.Sprintf("%s creates queues only for jobs that a mapping sends there", above), Remedy: "Add a mapping, and let the job name no queue.",
			Hadoop: "to specified queue : " + name + " is prohibited. Verify automatic queue mapping for user exists in " + QueueMappingsKey})
		return nil
	case engine && to == nil && !strings.HasPrefix(name, "root.") && r.m.flexibleAncestor(above) != nil:
		r.refuse(Refusal{Code: ruleid.JobQueueMissing, Setting: r.m.flexibleAncestor(above).Setting("auto-queue-creation-v2.enabled"),
			Message: fmt.Sprintf("the job names the new queue %s by a part of its path, and is then looked for under that name", name),
			Remedy:  "Give the full path, from root.", Hadoop: "Could not find queue for application : " + name})
		return nil
	case managed && to != nil, engine && leaf != "" && r.m.flexibleAncestor(above) != nil:
		return r.addQueue(above + "." + leaf)
	}
	if r.m.placement.partialTree {
		r.step("The job's queue is unknown: the queue tree is not whole.")
		return nil
	}
	problem, remedy := r.m.explainMissingQueue(name, ambiguous)
	refusal := Refusal{Code: ruleid.JobQueueMissing, Message: "the job goes to the queue " + problem, Remedy: remedy,
		Setting: r.m.Conf(QueueScheduler).Get(SchedulerPrefix + "root.queues"), Hadoop: "to unknown queue: " + name}
	if len(ambiguous) > 0 {
		refusal.Hadoop = "to ambiguous queue: " + name + " please use full queue path instead."
	}
	if to != nil {
		refusal.Setting, refusal.Span = to.by.Setting, to.by.Span
	}
	r.refuse(refusal)
	return nil
}

func (r *placer) addQueue(path string) *Queue {
	grown, q, refusal := r.m.withDynamicQueue(path)
	if refusal != nil {
		r.refuse(*refusal)
	}
	if q != nil {
		r.m, r.Placement.Created = grown, true
		r.step("%s does not exist, and is created for the job.", q.Path)
	}
	return q
}

// flexibleAncestor returns the nearest queue that exists at or above a path, if it creates queues by auto-queue-creation-v2.
func (m *Model) flexibleAncestor(path string) *Queue {
	for ; path != ""; path, _, _ = splitTarget(path) {
		if q, _ := m.schedulerQueue(path); q != nil {
			if q.AutoCreation == FlexibleCreation {
				return q
			}
			break
		}
	}
	return nil
}

// explainMissingQueue continues "names the queue ...", and gives the remedy.
func (m *Model) explainMissingQueue(name string, ambiguous []*Queue) (problem, remedy string) {
	if len(ambiguous) > 0 {
		return fmt.Sprintf("%s, which is ambiguous (%s)", name, listQueuePaths(ambiguous)), "Give the queue's full path."
	}
	_, short, _ := splitTarget(name)
	switch q, _ := m.schedulerQueue(short); {
	case q != nil && !m.release.Has(release.SubmissionByPath):
		return fmt.Sprintf("%s, but %s knows queues by their short names only", name, m.Release), fmt.Sprintf("Write %s.", short)
	case q != nil:
		return name + ", which does not exist", fmt.Sprintf("Write %s, if that is the queue that you mean.", q.Path)
	}
	return name + ", which does not exist", "Name a queue that exists, or add this one."
}
