// Package mrv1 is the JobTracker's task scheduler, in Hadoop 0.20 and 1.
package mrv1

import (
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/oldsched"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/scheduler"
	"caplint/capacity/internal/slot"
	"caplint/capacity/internal/submission"
)

// A Scheduler is a JobTracker's task scheduler.
type Scheduler struct {
	*cluster.Cluster
	// SlotMemory holds the memory settings.
	SlotMemory *slot.Memory
	tree       *queue.Tree
}

// A builder reads what the JobTracker reads as it starts.
type builder struct {
	*Scheduler
	log *refusal.Log
}

// Start fills the cluster in, and sets the queues up.
func Start(c *cluster.Cluster, log *refusal.Log) (*Scheduler, error) {
	b := &builder{Scheduler: &Scheduler{Cluster: c, tree: queue.NewTree(c.Set)}, log: log}
	b.resolveTaskScheduler()
	if err := b.resolveTaskTrackers(); err != nil {
		return nil, err
	}
	b.resolveSlotMemory()
	b.resolveSlotQueues()
	return b.Scheduler, nil
}

// Queues returns the queues, which are flat.
func (sc *Scheduler) Queues() *queue.Tree { return sc.tree }

// Container returns the memory of the slots that a task takes. It is nil unless tasks are scheduled by memory.
func (sc *Scheduler) Container(r request.Request) *resource.Resource {
	accepted, _ := sc.checkJobMemory(r)
	task, known := sc.slotTask(r)
	if accepted != refusal.Yes || !known || !task.placeable || !sc.schedulesByMemory() {
		return nil
	}
	return &resource.Resource{MemoryMB: int64(task.charged) * sc.SlotMemory.Of(r.Kind).Slot.MB}
}

// Place finds the job's queue. MRv1 has no mappings.
func (sc *Scheduler) Place(s submission.Submission) (submission.Placement, scheduler.Scheduler) {
	r := submission.NewAttempt(s)
	sc.admitToSlotQueue(r)
	return r.Placement, sc
}

// Predict answers in tasks.
func (sc *Scheduler) Predict(job fit.Job, _ fit.Counts) (*fit.Fit, error) {
	p, placed, err := oldsched.NewPrediction(sc.Cluster, sc, job)
	if err != nil {
		return nil, err
	}
	if placed {
		(&predictor{Prediction: p, scheduler: sc}).predictSlots()
	}
	return &p.Fit, nil
}
