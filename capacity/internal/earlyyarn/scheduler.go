// Package earlyyarn is the scheduler of Hadoop 0.23, which has whole percentages and no vcores.
package earlyyarn

import (
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/oldsched"
	"caplint/capacity/internal/packing"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/scheduler"
	"caplint/capacity/internal/submission"
)

// An Scheduler is the capacity or FIFO scheduler of 0.23.
type Scheduler struct {
	*cluster.Cluster
	tree *queue.Tree
}

// An builder reads what the ResourceManager reads as it starts.
type builder struct {
	*Scheduler
	log *refusal.Log
	// leaves holds the leaves so far, by short name.
	leaves map[string]*queue.Queue
}

// Start fills the cluster in, and sets the queues up.
func Start(c *cluster.Cluster, log *refusal.Log) (*Scheduler, error) {
	sc := &Scheduler{Cluster: c, tree: queue.NewTree(c.Set)}
	b := &builder{Scheduler: sc, log: log, leaves: map[string]*queue.Queue{}}
	b.resolveScheduler()
	b.resolveAllocation()
	if err := b.resolveNodes(); err != nil {
		return nil, err
	}
	if c.SchedulerKind == cluster.SchedulerCapacity {
		b.add(nil, "root")
	}
	request.RecordRefusals(sc.Requests(), log)
	return sc, nil
}

// Queues returns the queues.
func (sc *Scheduler) Queues() *queue.Tree { return sc.tree }

// Requests returns MapReduce's requests.
func (sc *Scheduler) Requests() []request.Request { return request.OnEarlyYARN(sc.Cluster) }

// Container returns the size to which the request is rounded.
func (sc *Scheduler) Container(r request.Request) *resource.Resource { return sc.admit(r).Container }

// Pack fills a node of each group with the request.
func (sc *Scheduler) Pack(r request.Request, leaf *queue.Queue) []packing.Packing {
	return packing.Pack(sc.Cluster, r, sc.admit(r), leaf)
}

// Place finds the job's queue. These releases have no mappings.
func (sc *Scheduler) Place(s submission.Submission) (submission.Placement, scheduler.Scheduler) {
	r := submission.NewAttempt(s)
	if sc.SchedulerKind == cluster.SchedulerCapacity {
		sc.admitToQueue(r)
	}
	return r.Placement, sc
}

// Predict works out each limit on the job by itself.
func (sc *Scheduler) Predict(job fit.Job, _ fit.Counts) (*fit.Fit, error) {
	p, placed, err := oldsched.NewPrediction(sc.Cluster, sc, job)
	if err != nil {
		return nil, err
	}
	if placed {
		(&predictor{Prediction: p, scheduler: sc}).predict()
	}
	return &p.Fit, nil
}
