package placement

import (
	"fmt"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/submission"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// admit mirrors RMAppManager.createAndPopulateNewRMApp and then CapacityScheduler.addApplication.
func (r *placer) admit(to *mappedQueue) {
	name := r.Queue
	switch {
	case to == nil:
	case r.rules.Has(release.MappingRuleEngine):
		name = to.path()
	case r.rules.Has(release.MappingParents) && strings.EqualFold(name, to.leaf):
		// Hadoop keeps the job's own name for the queue, whatever its case.
	default:
		name = to.leaf
	}
	q, ambiguous := r.rules.tree.Lookup(name)
	if q != nil && to != nil && to.parent != "" && !strings.HasSuffix(q.Path, to.path()) {
		r.Step("The scheduler looks for the queue by the name %s, and finds %s.", name, q.Path)
	}
	guard := q
	switch {
	case q == nil:
		q = r.create(name, ambiguous, to)
		if q == nil {
			return
		}
		guard = q
	case q.Reservable && len(q.Children) == 1:
		r.Step("%s is reservable, so a job with no reservation goes to %s.", q.Path, q.Children[0].Name)
		q, name = q.Children[0], q.Children[0].Name
	case queue.Internal(q).Incomplete && len(q.Children) == 0:
		r.Step("Whether %s is a leaf is unknown.", q.Path)
		return
	case !q.Leaf:
		r.Refuse(refusal.Refusal{Code: ruleid.JobQueueMissing, Setting: q.Setting("queues"),
			Message: fmt.Sprintf("%s is a parent queue, and takes no jobs", q.Path),
			Remedy:  "Name a leaf queue.", Hadoop: "to non-leaf queue: " + name})
		return
	}
	r.Placement.Queue = q
	if r.User != "" {
		r.checkAccess(guard, name)
	}
	for at := q; at != nil && r.Placement.Refusal == nil; at = at.Parent {
		switch {
		case at != q && at.Name == name:
			r.Refuse(refusal.Refusal{Code: ruleid.JobQueueMissing, Setting: at.Setting("queues"),
				Message: fmt.Sprintf("%s is also the name of the parent %s", name, at.Path),
				Remedy:  "Give the queue another name.", Hadoop: "Cannot submit application to non-leaf queue: " + name})
		case at.State == queue.Stopped:
			r.Refuse(refusal.Refusal{Code: ruleid.JobQueueStopped,
				Setting: at.InheritedSetting("state"), Message: fmt.Sprintf("the queue %s is stopped", at.Path),
				Remedy: "Set its state to RUNNING, or name another queue.",
				Hadoop: "Queue " + at.Path + " is STOPPED. Cannot accept submission of application"})
		}
	}
	if r.Placement.Created && r.Placement.Refusal == nil && to != nil && !r.rules.Has(release.MappingRuleEngine) {
		r.findCreatedQueue(name, ambiguous, to)
	}
}

// findCreatedQueue mirrors RMAppAttemptImpl.ScheduleTransition, which looks a new queue up by the job's name
// for it to get the AM's node label. A Submission names no label of its own.
func (r *placer) findCreatedQueue(name string, ambiguous []*queue.Queue, to *mappedQueue) {
	problem, remedy := "which differs in case", fmt.Sprintf("Write %s, or let the job name no queue.", to.leaf)
	switch {
	case len(ambiguous) > 0:
		problem, remedy = fmt.Sprintf("which is ambiguous (%s)", queue.ListPaths(ambiguous)),
			"Map the job to a name that no other queue has."
	case name == to.leaf:
		return
	}
	r.Refuse(refusal.Refusal{Code: ruleid.JobQueueMissing, Setting: to.by.Setting, Span: to.by.Span,
		Message: fmt.Sprintf("%s is created for the job, and is then looked for by the name %s, %s", r.Placement.Queue.Path, name, problem),
		Remedy:  remedy, Hadoop: "Could not find queue for application : " + name})
}

// create mirrors CapacityScheduler.getOrCreateQueueFromPlacementContext for a queue that does not exist.
func (r *placer) create(name string, ambiguous []*queue.Queue, to *mappedQueue) *queue.Queue {
	engine := r.rules.Has(release.MappingRuleEngine)
	above, leaf, _ := splitTarget(name)
	if to != nil {
		above, leaf = to.parent, to.leaf
	}
	parent, _ := r.rules.tree.Lookup(above)
	if parent != nil {
		above = parent.Path
	}
	managed := parent != nil && parent.AutoCreation == queue.ManagedCreation
	switch {
	case len(ambiguous) > 0 && (engine || !managed):
	case managed && to == nil && r.User == "" && len(r.rules.lists) > 0:
		r.Step("%s creates queues only for mapped jobs; with no user given, a mapping is taken to match.", above)
		return r.addQueue(above + "." + leaf)
	case managed && to == nil && engine:
		r.Refuse(refusal.Refusal{Code: ruleid.JobQueueMissing, Setting: r.rules.Conf(conf.QueueScheduler).Get(QueueMappingsKey),
			Message: fmt.Sprintf("%s creates queues only for jobs that a mapping sends there", above),
			Remedy:  "Add a mapping, and let the job name no queue.",
			Hadoop: "to specified queue : " + name +
				" is prohibited. Verify automatic queue mapping for user exists in " + QueueMappingsKey})
		return nil
	case engine && to == nil && !strings.HasPrefix(name, "root.") && r.rules.flexibleAncestor(above) != nil:
		r.Refuse(refusal.Refusal{Code: ruleid.JobQueueMissing,
			Setting: r.rules.flexibleAncestor(above).Setting("auto-queue-creation-v2.enabled"),
			Message: fmt.Sprintf("the job names the new queue %s by a part of its path, and is then looked for under that name", name),
			Remedy:  "Give the full path, from root.", Hadoop: "Could not find queue for application : " + name})
		return nil
	case managed && to != nil, engine && leaf != "" && r.rules.flexibleAncestor(above) != nil:
		return r.addQueue(above + "." + leaf)
	}
	if r.rules.partialTree {
		r.Step("The job's queue is unknown: the queue tree is not whole.")
		return nil
	}
	problem, remedy := r.rules.explainMissingQueue(name, ambiguous)
	refused := refusal.Refusal{Code: ruleid.JobQueueMissing, Message: "the job goes to the queue " + problem, Remedy: remedy,
		Setting: r.rules.Conf(conf.QueueScheduler).Get(conf.SchedulerPrefix + "root.queues"), Hadoop: "to unknown queue: " + name}
	if len(ambiguous) > 0 {
		refused.Hadoop = "to ambiguous queue: " + name + " please use full queue path instead."
	}
	if to != nil {
		refused.Setting, refused.Span = to.by.Setting, to.by.Span
	}
	r.Refuse(refused)
	return nil
}

func (r *placer) addQueue(path string) *queue.Queue {
	q, refused := r.createQueue(path)
	if refused != nil {
		r.Refuse(*refused)
	}
	if q != nil {
		r.Placement.Created = true
		r.Step("%s does not exist, and is created for the job.", q.Path)
	}
	return q
}

// flexibleAncestor returns the nearest queue that exists at or above a path, if it creates queues by auto-queue-creation-v2.
func (rs *Rules) flexibleAncestor(path string) *queue.Queue {
	for ; path != ""; path, _, _ = splitTarget(path) {
		if q, _ := rs.tree.Lookup(path); q != nil {
			if q.AutoCreation == queue.FlexibleCreation {
				return q
			}
			break
		}
	}
	return nil
}

// explainMissingQueue continues "names the queue ...", and gives the remedy.
func (rs *Rules) explainMissingQueue(name string, ambiguous []*queue.Queue) (problem, remedy string) {
	if len(ambiguous) > 0 {
		return fmt.Sprintf("%s, which is ambiguous (%s)", name, queue.ListPaths(ambiguous)), "Give the queue's full path."
	}
	_, short, _ := splitTarget(name)
	switch q, _ := rs.tree.Lookup(short); {
	case q != nil && !rs.Has(release.SubmissionByPath):
		return fmt.Sprintf("%s, but %s knows queues by their short names only", name, rs.Release), fmt.Sprintf("Write %s.", short)
	case q != nil:
		return name + ", which does not exist", fmt.Sprintf("Write %s, if that is the queue that you mean.", q.Path)
	}
	return name + ", which does not exist" + submission.DidYouMean(rs.tree, name), "Name a queue that exists, or add this one."
}
