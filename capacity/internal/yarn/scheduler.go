// Package yarn is what all schedulers of Hadoop 2.2 and later do alike. It stands alone for those whose queues are not modelled.
package yarn

import (
	"caplint/capacity/internal/admission"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/packing"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/scheduler"
	"caplint/capacity/internal/submission"
)

// A Scheduler sizes containers and knows nothing of queues.
type Scheduler struct {
	*cluster.Cluster
	tree *queue.Tree
}

// New returns the scheduler for a cluster and its queues, if it has any.
func New(c *cluster.Cluster, tree *queue.Tree) *Scheduler {
	return &Scheduler{Cluster: c, tree: tree}
}

// Queues returns the queues that the scheduler was given.
func (sc *Scheduler) Queues() *queue.Tree { return sc.tree }

// Requests returns what the configured jobs ask for.
func (sc *Scheduler) Requests() []request.Request { return request.Configured(sc.Cluster) }

// Container returns the size to which the request is rounded.
func (sc *Scheduler) Container(r request.Request) *resource.Resource {
	return sc.admit(r, nil).Container
}

// Pack fills a node of each group with the request.
func (sc *Scheduler) Pack(r request.Request, leaf *queue.Queue) []packing.Packing {
	return packing.Pack(sc.Cluster, r, sc.admit(r, leaf), leaf)
}

// Place leaves the queue unknown.
func (sc *Scheduler) Place(s submission.Submission) (submission.Placement, scheduler.Scheduler) {
	return submission.NewAttempt(s).Placement, sc
}

// Predict checks and rounds the job's requests, and leaves the counts unknown.
func (sc *Scheduler) Predict(job fit.Job, _ fit.Counts) (*fit.Fit, error) {
	p := &fit.Prediction{Cluster: sc.Cluster, Tree: sc.tree, Job: job}
	if p.RecordAM(sc.admit(fit.AsAM(job.AM), nil)) {
		task := sc.admit(job.Task, nil)
		p.RecordTask(task)
		p.Accepted = task.Accepted
		p.NoteQueuesNotModelled()
	}
	return &p.Fit, nil
}

func (sc *Scheduler) admit(r request.Request, leaf *queue.Queue) admission.Result {
	return admission.Admit(sc.Cluster, sc.tree, r, leaf)
}
