package compare

import (
	"fmt"
	"math"
	"slices"

	"caplint/capacity"
	"caplint/conformance/internal/question"
	"caplint/internal/release"
)

func (c *comparison) fairQueues(m *capacity.Model, hadoop []question.Queue) {
	var theirs, ours []string
	for _, q := range hadoop {
		theirs = append(theirs, q.Path)
	}
	for _, q := range m.Queues {
		ours = append(ours, q.Path)
	}
	slices.Sort(theirs)
	slices.Sort(ours)
	equal(c, "fair.paths", new(fmt.Sprintf("%q", theirs)), new(fmt.Sprintf("%q", ours)))
	for _, q := range hadoop {
		found, _ := m.FindQueue(q.Path)
		if found == nil {
			continue
		}
		c.fairQueue("fair.", found, q)
		if q.Fair.Preemptable != nil && m.Conf(capacity.ResourceManager).Get("yarn.scheduler.fair.preemption").Bool(false) {
			equal(c, "fair.preemptable", q.Fair.Preemptable, new(!found.PreemptionDisabled))
		}
		if most := found.MaxAllocation; c.has(release.FairContainerAllocation) {
			nodes := m.Allocation.Effective
			c.size("fair.max_allocation", memoryAndVCores(q.MaxAllocation),
				&capacity.Resource{MemoryMB: min(most.MemoryMB, nodes.MemoryMB), VCores: min(most.VCores, nodes.VCores)})
		}
	}
}

func memoryAndVCores(s *question.Size) *question.Size {
	return &question.Size{MemoryMB: s.MemoryMB, VCores: s.VCores}
}

func (c *comparison) fairQueue(kind string, q *capacity.Queue, hadoop question.Queue) {
	c.subject = q.Path
	equal(c, kind+"leaf", &hadoop.Leaf, &q.Leaf)
	equal(c, kind+"policy", &hadoop.Fair.Policy, &q.OrderingPolicy)
	c.float(kind+"weight", &hadoop.Fair.Weight, q.Fair.Weight)
	c.size(kind+"minimum", &hadoop.Fair.Minimum, q.Fair.Minimum)
	c.size(kind+"maximum", hadoop.Shares[0].Maximum, q.Shares[0].Maximum)
	steady := hadoop.Shares[0].Guaranteed
	if !q.Fair.DividesVCores && q.Parent != nil {
		// What Hadoop holds of other types is left over from before the queues got their policies.
		steady = &question.Size{MemoryMB: steady.MemoryMB}
	}
	c.size(kind+"guaranteed", steady, q.Shares[0].Guaranteed)
	equal(c, kind+"max_running_apps", hadoop.MaxParallelApps, q.Fair.MaxRunningApps)
	c.float(kind+"max_am_share", &hadoop.Fair.MaxAMShare, q.Fair.MaxAMShare)
	c.timeout(kind+"min_share_timeout", hadoop.Fair.MinShareTimeout, q.Fair.Setting(capacity.FairMinShareTimeout))
	c.timeout(kind+"fair_share_timeout", hadoop.Fair.FairShareTimeout, q.Fair.Setting(capacity.FairShareTimeout))
}

func (c *comparison) timeout(kind string, hadoop int64, seconds capacity.Setting) {
	milliseconds := int64(math.MaxInt64)
	if n, err := seconds.Long(0); err == nil && seconds.Exists() {
		milliseconds = n * 1000
	}
	equal(c, kind, &hadoop, &milliseconds)
}

// reload compares the verdict on a new allocation file, and the queues that there are once it is taken.
func (c *comparison) reload(m *capacity.Model, hadoop question.Answer) {
	next := c.resolve(c.question.Next)
	if next == nil {
		return
	}
	plan := m.PlanRefresh(next)
	if hadoop.Class() == "QueueManager" && plan.Accepted == capacity.Unknown {
		return // It throws halfway, which is neither a yes nor a no.
	}
	var first *capacity.Refusal
	if len(plan.Refusals) > 0 {
		first = &plan.Refusals[0]
	}
	if c.verdict("reload", *hadoop.Refreshes, hadoop.Failure, plan.Accepted, first) && *hadoop.Refreshes {
		c.fairQueues(plan.After, hadoop.Queues)
	}
}
