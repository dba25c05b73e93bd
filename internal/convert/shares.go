package convert

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/apportion"
	"caplint/internal/phrase"
	"caplint/internal/release"
)

// tolerance is how far a figure may move and still count as kept.
const tolerance = 0.01

// convertShares gives each leaf its steady fair share and its maximum. A parent gets the sum of its leaves.
func (c *converter) convertShares() {
	total := float64(c.fair.Cluster().MemoryMB)
	// A guarantee of 0 would make user limits 0 too.
	c.sumGuarantees(c.root, max(4, total*1e-6))
	if left := total - c.root.guaranteed; left > total*tolerance/4 {
		c.addUnassigned(left, total)
	}
	c.root.guaranteed = total
	vectors := c.target.Has(release.CapacityVectors) && slices.ContainsFunc(c.queues, c.hasUnevenMaximum)
	if vectors {
		c.set("legacy-queue-mode.enabled", false)
	}
	c.divide(c.root, total, vectors)
}

func (c *converter) sumGuarantees(q *queue, least float64) {
	if len(q.children) == 0 {
		q.guaranteed = max(float64(min(q.fair.Shares[0].Guaranteed.MemoryMB, q.maximum.MemoryMB)), least)
		return
	}
	for _, child := range q.children {
		c.sumGuarantees(child, least)
		q.guaranteed += child.guaranteed
	}
	room := max(float64(q.maximum.MemoryMB), least)
	if q.guaranteed <= room {
		return
	}
	if q.guaranteed > room*(1+tolerance) {
		c.note("The fair shares below %s add up to %.0f MB, and it can have %.0f MB, so they are scaled down.", q.path, q.guaranteed, room)
	}
	for _, child := range q.children {
		child.guaranteed *= room / q.guaranteed
	}
	q.guaranteed = room
}

// addUnassigned makes a home for what the maximums leave over, since capacities add up to the whole.
func (c *converter) addUnassigned(left, total float64) {
	taken := map[string]bool{}
	for _, q := range c.queues {
		taken[q.name], taken[q.path] = true, true
	}
	q := c.newChild(c.root, "unassigned", taken)
	q.guaranteed, q.maximum = left, *c.fair.Cluster()
	q.set("state", capacity.Stopped)
	c.root.children, c.queues = append(c.root.children, q), append(c.queues, q)
	c.note("No queue's fair share reaches %s%% of the cluster, so the stopped queue %s holds it.",
		phrase.Percent(float32(left/total), 3), q.path)
}

// hasUnevenMaximum reports whether one percentage cannot stand for the maximum of every resource.
func (c *converter) hasUnevenMaximum(q *queue) bool {
	cluster := c.fair.Cluster()
	part := float64(q.maximum.MemoryMB) / float64(cluster.MemoryMB)
	return slices.ContainsFunc(c.types(), func(name string) bool {
		want := float64(q.maximum.Get(name))
		return math.Abs(math.Floor(part*float64(cluster.Get(name)))-want) > want*tolerance
	})
}

// divide writes the capacities of a parent's children. reach is the parent's maximum as it was written, in MB.
func (c *converter) divide(parent *queue, reach float64, vectors bool) {
	if len(parent.children) == 0 {
		return
	}
	var names []string
	var parts []float64
	for _, q := range parent.children {
		names, parts = append(names, q.name), append(parts, q.guaranteed)
	}
	parent.set("queues", strings.Join(names, ","))
	total, unit := 100.0, ""
	if c.target.Has(release.FlexibleParents) {
		total, unit = totalWeight(parent), "w"
	}
	for i, number := range apportion.Scale(parts, total, decimalsFor(parts, total)) {
		q := parent.children[i]
		q.guaranteed = parent.guaranteed * number / total
		q.set("capacity", apportion.Text(number)+unit)
		if vectors {
			c.setMaximumVector(q)
			c.divide(q, 0, vectors)
		} else {
			c.divide(q, c.setMaximumPercent(q, reach, number/total*100), vectors)
		}
	}
}

// totalWeight keeps the children's weights at the sum that they had, so that a created queue's weight of 1 means what it did.
func totalWeight(parent *queue) float64 {
	sum := 0.0
	for _, q := range parent.fair.Children {
		if weight := float64(q.Fair.Weight); weight > 0 {
			sum += weight
		}
	}
	return min(max(apportion.Round(sum, 3), 1), apportion.MostWeight)
}

// decimalsFor gives the smallest part three digits.
func decimalsFor(parts []float64, total float64) int {
	sum := 0.0
	for _, part := range parts {
		sum += part
	}
	return min(max(int(math.Ceil(math.Log10(500/(slices.Min(parts)/sum*total)))), 0), apportion.MostDecimals)
}

// setMaximumPercent returns the maximum in MB. It stays a little above the guarantee, which Hadoop compares in float32.
func (c *converter) setMaximumPercent(q *queue, reach, capacityPercent float64) float64 {
	exact := max(float64(q.maximum.MemoryMB), q.guaranteed*1.0001) / reach * 100
	if c.target.Has(release.ComparesRelativeMaximum) {
		exact = max(exact, capacityPercent)
	}
	percent := math.Ceil(exact*1e6) / 1e6
	for decimals := 5; decimals >= 0; decimals-- {
		if short := math.Ceil(exact*math.Pow10(decimals)) / math.Pow10(decimals); short <= exact*1.001 {
			percent = short
		}
	}
	if percent >= 100 {
		return reach
	}
	q.set("maximum-capacity", apportion.Text(percent))
	return reach * percent / 100
}

func (c *converter) setMaximumVector(q *queue) {
	if q.maximum.Equal(*c.fair.Cluster()) {
		return
	}
	var items []string
	for _, name := range c.types() {
		item := fmt.Sprintf("%s=%d", strings.TrimSuffix(name, "-mb"), q.maximum.Get(name))
		if q.maximum.Get(name) == c.fair.Cluster().Get(name) {
			item = strings.TrimSuffix(name, "-mb") + "=100%"
		}
		items = append(items, item)
	}
	q.set("maximum-capacity", "["+strings.Join(items, ",")+"]")
}
