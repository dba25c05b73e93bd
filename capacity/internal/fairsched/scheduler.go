// Package fairsched is the Fair Scheduler of Hadoop 2.6 and later. It runs the packages below it in Hadoop's order.
package fairsched

import (
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/fairsched/placement"
	"caplint/capacity/internal/fairsched/tree"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/scheduler"
	"caplint/capacity/internal/submission"
	"caplint/capacity/internal/yarn"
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
	return newScheduler(tree.Build(c, file), placement.Read(c, file.Placement, log))
}

func newScheduler(t *tree.Tree, rules []placement.Rule) *Scheduler {
	return &Scheduler{Scheduler: yarn.New(t.Cluster, t.Tree), Tree: t, Rules: rules}
}

// Place follows the placement rules and ACLs for a submission.
func (sc *Scheduler) Place(s submission.Submission) (submission.Placement, scheduler.Scheduler) {
	placed, grown := placement.Place(sc.Tree, sc.Rules, s)
	if grown == sc.Tree {
		return placed, sc
	}
	return placed, newScheduler(grown, sc.Rules)
}

// unread is the scheduler whose allocation file is refused or unknown.
type unread struct{ *yarn.Scheduler }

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
