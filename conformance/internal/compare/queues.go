package compare

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/conformance/internal/question"
	"caplint/internal/release"
)

func (c *comparison) cluster(m *capacity.Model, hadoop question.Answer) {
	rejected := 0
	for _, group := range m.NodeGroups {
		if !group.Registers {
			rejected += group.Count
		}
	}
	equal(c, "nodes.rejected", &hadoop.RejectedNodes, &rejected)
	c.size("nodes.cluster", hadoop.Cluster, m.Cluster())
}

func (c *comparison) queues(m *capacity.Model, hadoop []question.Queue) {
	if m.Scheduler != capacity.SchedulerCapacity {
		return
	}
	var theirs, ours []string
	for _, q := range hadoop {
		theirs = append(theirs, q.Path)
	}
	for _, q := range m.Queues {
		ours = append(ours, q.Path)
	}
	list := func(paths []string) *string {
		return new(fmt.Sprintf("%q", slices.Compact(slices.Sorted(slices.Values(paths)))))
	}
	equal(c, "queue.paths", list(theirs), list(ours))
	for j, q := range hadoop {
		// Of a queue that is listed twice, jobs reach the last copy (CSQueueStore.add).
		if found, _ := m.FindQueue(q.Path); found != nil && !slices.Contains(theirs[j+1:], q.Path) {
			c.queue("queue.", found, q)
		}
	}
}

func (c *comparison) queue(kind string, q *capacity.Queue, hadoop question.Queue) {
	if hadoop.Fair != nil {
		c.fairQueue(kind, q, hadoop)
		return
	}
	for _, share := range hadoop.Shares {
		c.subject = strings.TrimSuffix(q.Path+"@"+share.Partition, "@")
		i := slices.IndexFunc(q.Shares, func(s capacity.Share) bool { return s.Partition == share.Partition })
		if i < 0 {
			c.differ(kind+"partition", "has it", "lacks it")
			continue
		}
		c.float(kind+"absolute_capacity", share.AbsoluteCapacity, q.Shares[i].AbsoluteCapacity)
		c.float(kind+"absolute_max_capacity", share.AbsoluteMaxCapacity, q.Shares[i].AbsoluteMaxCapacity)
		c.size(kind+"guaranteed", share.Guaranteed, q.Shares[i].Guaranteed)
		c.size(kind+"maximum", share.Maximum, q.Shares[i].Maximum)
		// A managed parent's new leaf holds a passing AM limit until a heartbeat first reaches it, which may be never.
		if !q.Dynamic || q.Parent.AutoCreation != capacity.ManagedCreation {
			c.size(kind+"am_limit", share.AMLimit, q.Shares[i].AMLimit)
		}
	}
	c.subject = q.Path
	equal(c, kind+"leaf", &hadoop.Leaf, &q.Leaf)
	equal(c, kind+"state", &hadoop.State, &q.State)
	if hadoop.Leaf && q.Leaf {
		c.leaf(kind, q, hadoop)
	}
}

func (c *comparison) leaf(kind string, q *capacity.Queue, hadoop question.Queue) {
	if hadoop.Labels != nil {
		equal(c, kind+"labels", new(strings.Join(hadoop.Labels, ",")), new(strings.Join(q.Labels, ",")))
	}
	// 2.6 keeps the spaces around the expression, and trims them wherever it uses it.
	equal(c, kind+"default_label", new(strings.TrimSpace(hadoop.DefaultLabel)), &q.DefaultLabel)
	equal(c, kind+"max_applications", hadoop.MaxApplications, q.MaxApplications)
	equal(c, kind+"max_applications_per_user", hadoop.MaxApplicationsPerUser, q.MaxApplicationsPerUser)
	equal(c, kind+"max_active_applications", hadoop.MaxActiveApplications, q.MaxActiveApplications)
	equal(c, kind+"max_active_applications_per_user", hadoop.MaxActiveApplicationsPerUser, q.MaxActiveApplicationsPerUser)
	parallel := q.MaxParallelApps
	if parallel == nil {
		parallel = new(math.MaxInt32) // Hadoop's way to say that there is no limit.
	}
	equal(c, kind+"max_parallel_apps", hadoop.MaxParallelApps, parallel)
	c.float(kind+"user_limit_factor", hadoop.UserLimitFactor, q.UserLimitFactor)
	c.float(kind+"minimum_user_limit_percent", hadoop.MinimumUserLimitPercent, q.MinimumUserLimitPercent)
	most := q.MaxAllocation
	if most != nil && !c.has(release.QueueAllocationReadsTypes) {
		// The queue holds 0 of any other type, but nothing checks a request against that.
		most = &capacity.Resource{MemoryMB: most.MemoryMB, VCores: most.VCores}
	}
	c.size(kind+"max_allocation", hadoop.MaxAllocation, most)
	// All lifetimes of 0 and below mean the same.
	if hadoop.MaxLifetime != nil {
		equal(c, kind+"max_lifetime", new(max(0, *hadoop.MaxLifetime)), new(max(0, q.MaxLifetime)))
		equal(c, kind+"default_lifetime", new(max(0, *hadoop.DefaultLifetime)), new(max(0, q.DefaultLifetime)))
	}
}
