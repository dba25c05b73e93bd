package mrv1

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/acl"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/oldsched"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/submission"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// admitToSlotQueue mirrors JobTracker.submitJob, which knows the queues under every scheduler.
func (sc *Scheduler) admitToSlotQueue(r *submission.Attempt) {
	names, list := sc.slotQueueNames()
	if !list.Known() {
		return
	}
	if !slices.Contains(names, r.Queue) {
		refused := refusal.Refusal{
			Code: ruleid.JobQueueMissing, Message: fmt.Sprintf("there is no queue %q", r.Queue),
			Hadoop: fmt.Sprintf("Queue \"%s\" does not exist", r.Queue),
			Remedy: fmt.Sprintf("Add it to %s, or submit to a queue that is listed there.", list.Key), Setting: list,
		}
		if i := slices.IndexFunc(names, func(name string) bool { return strings.TrimSpace(name) == r.Queue }); i >= 0 {
			oldsched.BlameListSpaces(&refused, names[i], list)
		} else {
			refused.Message += submission.DidYouMean(sc.Queues(), r.Queue)
		}
		r.Refuse(refused)
		return
	}
	if i := slices.IndexFunc(sc.tree.Queues, func(q *queue.Queue) bool { return q.Name == r.Queue }); i >= 0 {
		r.Placement.Queue = sc.tree.Queues[i]
	}
	if state, s := sc.slotQueueState(r.Queue); state == queue.Stopped {
		r.Refuse(refusal.Refusal{
			Code: ruleid.JobQueueStopped, Message: fmt.Sprintf("queue %s is stopped", r.Queue),
			Hadoop: fmt.Sprintf("Queue \"%s\" is not running", r.Queue),
			Remedy: "Set its state to RUNNING, or submit to another queue.", Setting: s,
		})
		return
	}
	settings := sc.Conf(conf.ResourceManager)
	if r.User == "" || !settings.Get("mapred.acls.enabled").Bool(false) {
		return
	}
	s := settings.Get("mapred.queue." + r.Queue + ".acl-submit-job")
	if sc.Has(release.SlotQueueLimits) {
		r.Step("mapred-queue-acls.xml is not read here; an ACL in it wins over one in mapred-site.xml.")
	}
	if s.Exists() && s.Known() && acl.Admits(acl.Parse(sc.Set, s), r.User, r.Groups) == "" {
		oldsched.RefuseAccess(r, r.Queue, s, "")
	}
}
