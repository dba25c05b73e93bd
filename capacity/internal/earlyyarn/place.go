package earlyyarn

import (
	"fmt"
	"slices"

	"caplint/capacity/internal/acl"
	"caplint/capacity/internal/oldsched"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/submission"
	"caplint/internal/ruleid"
)

// admitToQueue mirrors CapacityScheduler.addApplication and LeafQueue.submitApplication.
func (sc *Scheduler) admitToQueue(r *submission.Attempt) {
	q := oldsched.ByShortName(sc.tree, r.Queue)
	switch {
	case q == nil && slices.ContainsFunc(sc.tree.Queues, func(q *queue.Queue) bool { return !q.Leaf && len(q.Children) == 0 }):
		return // The list of queues is unknown, or already refused.
	case q == nil || !q.Leaf:
		refused := refusal.Refusal{
			Code:    ruleid.JobQueueMissing,
			Message: fmt.Sprintf("there is no queue %q%s", r.Queue, submission.DidYouMean(sc.tree, r.Queue)),
			Hadoop:  "Application submitted to unknown queue: " + r.Queue,
			Remedy:  "Submit to a leaf queue, by its short name.", Setting: sc.tree.Queues[0].Setting("queues"),
		}
		if q != nil {
			refused.Message, refused.Hadoop = fmt.Sprintf("%s is a parent queue", q.Path),
				"Application submitted to non-leaf queue: "+r.Queue
		}
		r.Refuse(refused)
		return
	}
	r.Placement.Queue = q
	admitted := r.User == ""
	for at := q; at != nil; at = at.Parent {
		admitted = admitted || acl.Admits(acl.OfQueue(sc.Set, at, acl.Submit), r.User, r.Groups) != ""
		if at.State == queue.Stopped {
			r.Refuse(refusal.Refusal{
				Code: ruleid.JobQueueStopped, Message: fmt.Sprintf("%s is stopped", at.Path),
				Hadoop: fmt.Sprintf("Queue %s is STOPPED. Cannot accept submission of application", at.Path),
				Remedy: "Set its state to RUNNING, or submit to another queue.", Setting: at.Setting("state"),
			})
			return
		}
	}
	if !admitted {
		oldsched.RefuseAccess(r, q.Path, q.Setting(acl.Submit),
			fmt.Sprintf("User %s cannot submit applications to queue %s", r.User, q.Path))
	}
}
