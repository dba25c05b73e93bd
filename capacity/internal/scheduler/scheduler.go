// Package scheduler is the interface behind which each of Hadoop's schedulers stands.
package scheduler

import (
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/packing"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/submission"
)

// A Scheduler is a scheduler that has read its configuration. It is never changed, and so is safe for concurrent use.
type Scheduler interface {
	// Queues returns the queues, of which there are none where they are not modelled.
	Queues() *queue.Tree
	// Requests returns what the configured jobs ask for.
	Requests() []request.Request
	// Container returns the size to which a request is rounded, whatever the node, or nil if it is refused or unknown.
	Container(r request.Request) *resource.Resource
	// Pack fills a node of each group with the request. No queue's limits apply if leaf is nil.
	Pack(r request.Request, leaf *queue.Queue) []packing.Packing
	// Place finds a submission's queue. It returns the scheduler itself, or a copy in which the auto-created queue exists.
	Place(s submission.Submission) (submission.Placement, Scheduler)
	// Predict works out the wanted counts for a job.
	Predict(job fit.Job, want fit.Counts) (*fit.Fit, error)
}
