// Package capsched is the Capacity Scheduler of Hadoop 2.2 and later. It runs the packages below it in Hadoop's order.
package capsched

import (
	"caplint/capacity/internal/capsched/limits"
	"caplint/capacity/internal/capsched/placement"
	"caplint/capacity/internal/capsched/predict"
	"caplint/capacity/internal/capsched/share"
	"caplint/capacity/internal/capsched/tree"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/scheduler"
	"caplint/capacity/internal/submission"
	"caplint/capacity/internal/yarn"
)

// A Scheduler is the Capacity Scheduler with its queues set up.
type Scheduler struct {
	*yarn.Scheduler
	// Shares holds each queue's capacities, and Rules the placement rules.
	Shares *share.Shares
	Rules  *placement.Rules

	built *tree.Built
	// log holds all that start-up refuses.
	log *refusal.Log
}

// Start sets the queues up in the order in which CapacityScheduler.initScheduler does.
func Start(c *cluster.Cluster, log *refusal.Log) *Scheduler {
	sc := sizeQueues(tree.Build(c, log), log)
	sc.Rules = placement.Read(c, sc.Queues(), log)
	return sc
}

func sizeQueues(built *tree.Built, log *refusal.Log) *Scheduler {
	shares := share.Resolve(built.Cluster, built.Tree, log)
	built.BlameLists(log)
	limits.Resolve(shares, log)
	return &Scheduler{Scheduler: yarn.New(built.Cluster, built.Tree), Shares: shares, built: built, log: log}
}

// Place follows the placement rules and ACLs for a submission.
func (sc *Scheduler) Place(s submission.Submission) (submission.Placement, scheduler.Scheduler) {
	after := sc
	placed := sc.Rules.Place(s, func(path string) (*queue.Queue, *refusal.Refusal) {
		grown, r := sc.WithDynamicQueue(path)
		if r != nil {
			return nil, r
		}
		after = grown
		return grown.Queues().AtPath(path), nil
	})
	return placed, after
}

// Predict plays the job on the cluster.
func (sc *Scheduler) Predict(job fit.Job, want fit.Counts) (*fit.Fit, error) {
	f, err := predict.Job(sc.Cluster, sc, job, want)
	if err == nil {
		sc.withdrawDoubtful(f, job)
	}
	return f, err
}

// Applications returns how many applications run at once in a leaf of an idle cluster, for one user and for many.
func (sc *Scheduler) Applications(leaf *queue.Queue, label string, am request.Request) (oneUser, manyUsers *int) {
	job := fit.Job{Label: label, AM: am}
	if sc.log.Undecided {
		if _, found := sc.unknownGate(leaf, job); found {
			return nil, nil
		}
	}
	return predict.IdleApplications(sc.Cluster, sc.Queues(), leaf, job)
}

// CreationRefusals returns the reasons for which parents could not auto-create their first leaf, though Hadoop starts.
func (sc *Scheduler) CreationRefusals() []refusal.Refusal {
	return refusalsBeyond(sc.built.CreationRefusals(sc.Shares.Of), sc.log.Refusals)
}

// WithDynamicQueue returns a scheduler in which the leaf at path, and any parents that it lacks, have been auto-created.
// It fails as Hadoop does, with a refusal that stops the job.
func (sc *Scheduler) WithDynamicQueue(path string) (*Scheduler, *refusal.Refusal) {
	if sc.Queues().AtPath(path) != nil {
		return sc, nil
	}
	log := &refusal.Log{}
	built, r := sc.built.WithLeaf(path, sc.Shares.Of, log)
	if r != nil {
		return nil, r
	}
	next := sizeQueues(built, log)
	if fresh := refusalsBeyond(log.Refusals, sc.log.Refusals); len(fresh) > 0 {
		fresh[0].Message = path + " cannot be created: " + fresh[0].Message
		return nil, &fresh[0]
	}
	next.Rules, next.log = sc.Rules.WithQueues(built.Tree), sc.log
	return next, nil
}

// refusalsBeyond returns, as refusals of a job, those that are not among the known ones.
func refusalsBeyond(refusals, known []refusal.Refusal) []refusal.Refusal {
	seen := make(map[[2]string]bool, len(known))
	for _, r := range known {
		seen[[2]string{r.Code, r.Setting.Key}] = true
	}
	var fresh []refusal.Refusal
	for _, r := range refusals {
		if !seen[[2]string{r.Code, r.Setting.Key}] {
			r.Effect = refusal.StopsJob
			fresh = append(fresh, r)
		}
	}
	return fresh
}
