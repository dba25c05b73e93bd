// Package fairsched is the Fair Scheduler of Hadoop 2.6 and later. It runs the packages below it in Hadoop's order.
package fairsched

import (
	"caplint/capacity/internal/admission"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/fairsched/placement"
	"caplint/capacity/internal/fairsched/predict"
	"caplint/capacity/internal/fairsched/tree"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/packing"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/scheduler"
	"caplint/capacity/internal/submission"
	"caplint/capacity/internal/workload"
	"caplint/capacity/internal/yarn"
	"caplint/internal/release"
)

// A Scheduler is the Fair Scheduler with its queues set up.
type Scheduler struct {
	*yarn.Scheduler
	Tree *tree.Tree
	// Rules is nil if the placement rules are refused or unknown.
	Rules []placement.Rule
}

// Start reads the allocation file as FairScheduler.initScheduler does. If that cannot be read, the scheduler has no queues.
func Start(c *cluster.Cluster, log *refusal.Log) scheduler.Scheduler {
	file := allocfile.Read(c, log)
	if file == nil {
		return unread{yarn.New(c, queue.NewTree(c.Set))}
	}
	queues := tree.Build(c, file)
	if len(queues.Endless) > 0 {
		log.Undecided = true
	}
	return newScheduler(queues, placement.Read(c, file.Placement, log))
}

func newScheduler(t *tree.Tree, rules []placement.Rule) *Scheduler {
	return &Scheduler{Scheduler: yarn.New(t.Cluster, t.Tree), Tree: t, Rules: rules}
}

// AfterReload returns the scheduler as it is once one that was running has read this one's allocation file.
func (sc *Scheduler) AfterReload(running *Scheduler) *Scheduler {
	return newScheduler(running.Tree.Reload(sc.Cluster, sc.Tree.File), sc.Rules)
}

// Place follows the placement rules and ACLs for a submission.
func (sc *Scheduler) Place(s submission.Submission) (submission.Placement, scheduler.Scheduler) {
	placed, grown := placement.Place(sc.Tree, sc.Rules, s)
	if grown == sc.Tree {
		return placed, sc
	}
	return placed, newScheduler(grown, sc.Rules)
}

// Pack fills a node of each group with the request. A leaf is held to its ancestors' maximums too.
func (sc *Scheduler) Pack(r request.Request, leaf *queue.Queue) []packing.Packing {
	admitted := admission.Admit(sc.Cluster, sc.Tree.Tree, r, leaf)
	if leaf == nil || admitted.Container == nil || tree.Reach(leaf) == nil {
		return packing.Pack(sc.Cluster, r, admitted, nil)
	}
	reach := *tree.Reach(leaf)
	if !sc.Has(release.FairKeepsWithinMaximum) {
		reach = resource.Add(reach, *admitted.Container)
	}
	return packing.Pack(sc.Cluster, r, admitted, &queue.Queue{Path: leaf.Path, Shares: []queue.Share{{Maximum: &reach}}})
}

// Predict plays the job on the cluster. All its counts cost no more than one.
func (sc *Scheduler) Predict(job fit.Job, _ fit.Counts) (*fit.Fit, error) {
	return predict.Job(sc.Tree, sc.Rules, job)
}

// Applications returns how many applications run at once in a leaf of an idle cluster, for one user and for many.
func (sc *Scheduler) Applications(leaf *queue.Queue, am request.Request) (oneUser, manyUsers *int) {
	return predict.IdleApplications(sc.Tree, leaf, am)
}

// Simulate plays several jobs at once.
func (sc *Scheduler) Simulate(w workload.Workload) (*workload.Outcome, error) {
	return predict.Simulate(sc.Tree, sc.Rules, w)
}

// unread is the scheduler whose allocation file is refused or unknown.
type unread struct{ *yarn.Scheduler }

// Predict refuses what no queue would take, and leaves all else unknown.
func (sc unread) Predict(job fit.Job, want fit.Counts) (*fit.Fit, error) {
	f, err := sc.Scheduler.Predict(job, want)
	if err == nil && f.Accepted != refusal.No {
		f.Accepted, f.Notes = refusal.Unknown, []string{"The allocation file could not be read, and it decides whether the job runs."}
	}
	return f, err
}

// SkipFile records that an allocation file is not read, under a scheduler other than this one.
func SkipFile(c *cluster.Cluster, log *refusal.Log) {
	d := c.Files[conf.FairAllocations]
	if d == nil {
		return
	}
	skipped := refusal.SkippedFile{File: d.Source.Path, Reason: "the site files do not select the Fair Scheduler"}
	switch {
	case c.SchedulerKind == cluster.SchedulerFair:
		log.Undecided = true
		skipped.Reason, skipped.StandsFor = "the Fair Scheduler's queues are modelled from Hadoop 2.6 on", conf.FairAllocations
	case d.Source.Text == "" && d.Needs != "":
		return
	}
	if !allocfile.IsSkipped(c) {
		log.Skipped = append(log.Skipped, skipped)
	}
}
