package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// admitOld finds the job's queue on MRv1 and early YARN, which have no mappings.
func (r *placer) admitOld() {
	if r.m.release.Has(release.MRv1) {
		r.admitToSlotQueue()
	} else if r.m.Scheduler == SchedulerCapacity {
		r.admitToEarlyQueue()
	}
}

// admitToSlotQueue mirrors JobTracker.submitJob, which knows the queues under every scheduler.
func (r *placer) admitToSlotQueue() {
	names, list := r.m.slotQueueNames()
	if !list.Known() {
		return
	}
	if !slices.Contains(names, r.Queue) {
		refusal := Refusal{
			Code: ruleid.JobQueueMissing, Message: fmt.Sprintf("there is no queue %q", r.Queue),
			Hadoop: fmt.Sprintf("Queue \"%s\" does not exist", r.Queue),
			Remedy: fmt.Sprintf("Add it to %s, or submit to a queue that is listed there.", list.Key), Setting: list,
		}
		if i := slices.IndexFunc(names, func(name string) bool { return strings.TrimSpace(name) == r.Queue }); i >= 0 {
			blameListSpaces(&refusal, names[i], list)
		}
		r.refuse(refusal)
		return
	}
	if i := slices.IndexFunc(r.m.Queues, func(q *Queue) bool { return q.Name == r.Queue }); i >= 0 {
		r.Placement.Queue = r.m.Queues[i]
	}
	if state, s := r.m.slotQueueState(r.Queue); state == Stopped {
		r.refuse(Refusal{
			Code: ruleid.JobQueueStopped, Message: fmt.Sprintf("queue %s is stopped", r.Queue),
			Hadoop: fmt.Sprintf("Queue \"%s\" is not running", r.Queue), Remedy: "Set its state to RUNNING, or submit to another queue.", Setting: s,
		})
		return
	}
	conf := r.m.Conf(ResourceManager)
	if r.User == "" || !conf.Get("mapred.acls.enabled").Bool(false) {
		return
	}
	s := conf.Get("mapred.queue." + r.Queue + ".acl-submit-job")
	if r.m.release.Has(release.SlotQueueLimits) {
		r.step("mapred-queue-acls.xml is not read here; an ACL in it wins over one in mapred-site.xml.")
	}
	if s.Exists() && s.Known() && r.m.ParseACL(s).admits(r.User, r.Groups) == "" {
		r.refuseOldAccess(r.Queue, s, "")
	}
}

// admitToEarlyQueue mirrors CapacityScheduler.addApplication and LeafQueue.submitApplication.
func (r *placer) admitToEarlyQueue() {
	q := r.m.earlyQueue(r.Queue)
	switch {
	case q == nil && slices.ContainsFunc(r.m.Queues, func(q *Queue) bool { return !q.Leaf && len(q.Children) == 0 }):
		return // The list of queues is unknown, or already refused.
	case q == nil || !q.Leaf:
		refusal := Refusal{
			Code: ruleid.JobQueueMissing, Message: fmt.Sprintf("there is no queue %q", r.Queue),
			Hadoop: "Application submitted to unknown queue: " + r.Queue,
			Remedy: "Submit to a leaf queue, by its short name.", Setting: r.m.Queues[0].Setting("queues"),
		}
		if q != nil {
			refusal.Message, refusal.Hadoop = fmt.Sprintf("%s is a parent queue", q.Path), "Application submitted to non-leaf queue: "+r.Queue
		}
		r.refuse(refusal)
		return
	}
	r.Placement.Queue = q
	admitted := r.User == ""
	for at := q; at != nil; at = at.Parent {
		admitted = admitted || r.m.QueueACL(at, SubmitACL).admits(r.User, r.Groups) != ""
		if at.State == Stopped {
			r.refuse(Refusal{
				Code: ruleid.JobQueueStopped, Message: fmt.Sprintf("%s is stopped", at.Path),
				Hadoop: fmt.Sprintf("Queue %s is STOPPED. Cannot accept submission of application", at.Path),
				Remedy: "Set its state to RUNNING, or submit to another queue.", Setting: at.Setting("state"),
			})
			return
		}
	}
	if !admitted {
		r.refuseOldAccess(q.Path, q.Setting(SubmitACL), fmt.Sprintf("User %s cannot submit applications to queue %s", r.User, q.Path))
	}
}

func (r *placer) refuseOldAccess(queue string, acl Setting, hadoop string) {
	r.refuse(Refusal{
		Code: ruleid.JobACLDenied, Message: fmt.Sprintf("%s may not submit to %s", r.User, queue), Hadoop: hadoop,
		Remedy: fmt.Sprintf("Add %s, or one of the user's groups after a space, to %s.", r.User, acl.Key), Setting: acl,
	})
}

// earlyQueue finds a queue by its short name, which is all that these releases take. Of two with one name,
// the one that is finished last wins: a later queue, or an ancestor.
func (m *Model) earlyQueue(name string) *Queue {
	var found *Queue
	for _, q := range m.Queues {
		if q.Name == name && (found == nil || !strings.HasPrefix(q.Path, found.Path+".")) {
			found = q
		}
	}
	return found
}

// oldQueueName lets a question name a queue by its path, though a job on early YARN must give the short name.
func (m *Model) oldQueueName(asked string) string {
	for _, q := range m.Queues {
		if q.Path == asked && m.earlyQueue(q.Name) == q {
			return q.Name
		}
	}
	return asked
}
