package convert

import (
	"maps"
	"math"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/apportion"
	"caplint/internal/release"
)

// waitingApplications is the Capacity Scheduler's limit for the whole cluster. The Fair Scheduler turns none away.
const waitingApplications = 10000

func (c *converter) convertLimits() {
	if c.target.Has(release.GlobalQueueApplications) {
		c.set("global-queue-max-application", waitingApplications)
	}
	for _, q := range c.queues {
		if q.fair == nil {
			continue
		}
		c.limitApplications(q)
		switch {
		case q.takesJobs():
			c.limitLeaf(q)
		case q.creates:
			c.limitCreatedLeaves(q)
		}
	}
	c.limitUsers()
}

func (c *converter) limitApplications(q *queue) {
	most := q.fair.Fair.MaxRunningApps
	switch {
	case most == nil || *most == math.MaxInt32:
	case c.target.Has(release.ParallelAppLimits):
		q.set("max-parallel-apps", max(*most, 0))
	case !c.countsApplications():
		c.lose(settingOf(q.fair, capacity.FairRunningApps), "a limit on running applications needs Hadoop 3.3")
	default:
		c.lose(settingOf(q.fair, capacity.FairRunningApps),
			"max-parallel-apps needs Hadoop 3.3; each leaf's AM share stands in for this limit, "+
				"for ApplicationMasters of the configured size")
	}
}

func (c *converter) limitUsers() {
	limits := c.fair.FairUserLimits()
	for _, user := range slices.Sorted(maps.Keys(limits)) {
		most, err := limits[user].Int(math.MaxInt32)
		switch {
		case err != nil || most == math.MaxInt32:
		case !c.target.Has(release.ParallelAppLimits):
			c.lose(limits[user], "a limit on one user's running applications needs Hadoop 3.3")
		case user == "":
			c.set("user.max-parallel-apps", max(most, 0))
		default:
			c.set("user."+user+".max-parallel-apps", max(most, 0))
		}
	}
}

func (c *converter) limitLeaf(q *queue) {
	q.set("user-limit-factor", apportion.Text(c.userLimitFactor(q)))
	if !c.target.Has(release.GlobalQueueApplications) {
		q.set("maximum-applications", waitingApplications)
	}
	c.order(q, "", q.fair.OrderingPolicy)
	c.limitContainers(q)
}

// userLimitFactor lets one user take all that the queue can get, as the Fair Scheduler does.
// A factor of -1 would hold one user's ApplicationMasters to a share of the guarantee.
func (c *converter) userLimitFactor(q *queue) float64 {
	factor := math.Ceil(float64(c.fair.Cluster().MemoryMB)/q.guaranteed - 0.001)
	for above := q.parent; above != nil; above = above.parent {
		if above.creates {
			// Each created queue takes from the guarantee.
			return factor * 100
		}
	}
	return factor
}

// order sets how a leaf, or with a template's prefix each created leaf, orders its applications.
func (c *converter) order(q *queue, template, policy string) {
	s := settingOf(q.fair, capacity.FairPolicy)
	switch {
	case policy == "fifo":
		return
	case !c.target.Has(release.LeafOrdering):
		c.lose(capacity.Setting{}, "a queue serves its applications first come, first served: fair ordering needs Hadoop 2.8")
		return
	case policy == "drf" && template == "":
		c.lose(s, "within a queue, applications are ordered by their memory, not by their dominant resource")
	}
	q.set(template+"ordering-policy", "fair")
	if c.siteSetting(sizeBasedWeightKey).Bool(false) {
		q.set(template+"ordering-policy.fair.enable-size-based-weight", true)
	}
}

func (c *converter) limitContainers(q *queue) {
	s, own, cluster := q.fair.Fair.Setting(capacity.FairContainerMaximum), q.fair.MaxAllocation, c.fair.Allocation.Maximum
	switch {
	case !s.IsSet() || own == nil || cluster == nil || own.Equal(*cluster):
	case !c.target.Has(release.QueueAllocationLimit):
		c.lose(s, "a queue's own largest container needs Hadoop 2.7")
	case own.MemoryMB <= 0 || own.VCores <= 0:
		c.lose(s, "this largest container admitted no job, and is left out")
	default:
		q.set("maximum-allocation-mb", min(own.MemoryMB, cluster.MemoryMB))
		q.set("maximum-allocation-vcores", min(own.VCores, cluster.VCores))
	}
}

// limitCreatedLeaves gives them the allocation file's defaults.
func (c *converter) limitCreatedLeaves(q *queue) {
	template := "auto-queue-creation-v2.leaf-template."
	if c.target.Has(release.FlexibleParents) {
		q.set("auto-queue-creation-v2.enabled", true)
	} else {
		template = "leaf-queue-template."
		q.set("auto-create-child-queue.enabled", true)
		q.set(template+"capacity", 10)
		q.set(template+"user-limit-factor", apportion.Text(10*c.userLimitFactor(q)))
		c.lose(declarationOf(q.fair), "each queue created under %s gets a tenth of it, not an equal part; weights need Hadoop 3.4", q.path)
	}
	c.order(q, template, strings.ToLower(c.fileDefault("defaultQueueSchedulingPolicy", "fair")))
	if share := c.fileDefault("queueMaxAMShareDefault", "0.5"); !strings.HasPrefix(share, "-") {
		q.set(template+amPercentKey, share)
	}
	if most := c.fileDefault("queueMaxAppsDefault", ""); most != "" && c.target.Has(release.ParallelAppLimits) {
		q.set(template+"max-parallel-apps", most)
	}
	if s := q.fair.Fair.Setting(capacity.FairChildMaximum); s.IsSet() {
		c.lose(s, "queues that are created have no maximum of their own")
	}
}

// fileDefault returns the text of the allocation file's last element of that name.
func (c *converter) fileDefault(name, fallback string) string {
	if d := c.fair.Input.Files[capacity.FairAllocations]; d != nil && d.Root != nil {
		for _, e := range d.Root.Children {
			if e.Name == name {
				fallback = strings.TrimSpace(e.Value)
			}
		}
	}
	return fallback
}
