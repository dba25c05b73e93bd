package convert

import (
	"math"

	"caplint/capacity"
)

// A Leaf is one leaf under both schedulers.
type Leaf struct{ Before, After Figures }

// Figures are what a conversion sets out to keep of a leaf.
type Figures struct {
	Path         string
	GuaranteedMB int64
	// Maximum is the least of the leaf's own and its ancestors'.
	Maximum capacity.Resource
	// Applications is how many of the configured MapReduce jobs run at once, and OfOneUser how many of one user's. Each is nil if unknown.
	Applications, OfOneUser *int
}

// Keeps reports whether an amount has stayed within 1%, or within what rounding to whole megabytes costs a tiny one.
func Keeps(before, after int64) bool {
	return math.Abs(float64(after-before)) <= max(float64(before)*tolerance, 16)
}

// compare takes the figures from the model of the result, and records each that moves as a loss.
func (c *converter) compare(m *capacity.Model) (leaves []Leaf) {
	if was, now := c.fair.Cluster(), m.Cluster(); !was.Equal(*now) {
		c.lose(c.fair.Allocation.Bounds[capacity.MemoryType].Minimum,
			"the cluster has %s, not %s: a node joins only if it holds the minimum allocation, which is now the increment", now, was)
	}
	oldAM, newAM := configuredAM(c.fair), configuredAM(m)
	for _, q := range c.queues {
		if !q.takesJobs() {
			continue
		}
		now, _ := m.FindQueue(q.path)
		before := Figures{Path: q.fair.Path, GuaranteedMB: q.fair.Shares[0].Guaranteed.MemoryMB, Maximum: q.maximum}
		after := Figures{Path: q.path, GuaranteedMB: now.Shares[0].Guaranteed.MemoryMB, Maximum: *now.Shares[0].Maximum}
		before.OfOneUser, before.Applications = c.applications(c.fair, q.fair, oldAM)
		after.OfOneUser, after.Applications = c.applications(m, now, newAM)
		leaves = append(leaves, Leaf{before, after})
		c.loseFigures(q.fair, before, after)
	}
	return leaves
}

func (c *converter) loseFigures(q *capacity.Queue, before, after Figures) {
	if !Keeps(before.GuaranteedMB, after.GuaranteedMB) {
		c.lose(settingOf(q, capacity.FairMinimum, capacity.FairWeight),
			"%s is guaranteed %d MB, not %d MB", q.Path, after.GuaranteedMB, before.GuaranteedMB)
	}
	limit := q
	for limit.Parent != nil && !limit.Fair.Setting(capacity.FairMaximum).IsSet() {
		limit = limit.Parent
	}
	s, vcores := settingOf(limit, capacity.FairMaximum), before.Maximum.VCores
	if !Keeps(before.Maximum.MemoryMB, after.Maximum.MemoryMB) {
		c.lose(s, "%s can reach %d MB, not %d MB", q.Path, after.Maximum.MemoryMB, before.Maximum.MemoryMB)
	}
	if math.Abs(float64(after.Maximum.VCores-vcores)) > float64(vcores)*tolerance {
		c.lose(s, "%s can reach %d vcores, not %d", q.Path, after.Maximum.VCores, vcores)
	}
	s = settingOf(q, capacity.FairAMShare, capacity.FairRunningApps)
	switch {
	case differ(before.Applications, after.Applications):
		c.lose(s, "%s runs %d applications at once, not %d", q.Path, *after.Applications, *before.Applications)
	case differ(before.OfOneUser, after.OfOneUser):
		c.lose(s, "%s runs %d of one user's applications at once, not %d", q.Path, *after.OfOneUser, *before.OfOneUser)
	}
}

func differ(a, b *int) bool { return a != nil && b != nil && *a != *b }
