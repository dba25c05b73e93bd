package convert

import (
	"slices"
	"strconv"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
)

const (
	fairPrefix         = "yarn.scheduler.fair."
	preemptionKey      = fairPrefix + "preemption"
	waitBeforeKillKey  = fairPrefix + "waitTimeBeforeKill"
	sizeBasedWeightKey = fairPrefix + "sizebasedweight"
	monitorKey         = "yarn.resourcemanager.scheduler.monitor.enable"
)

func (c *converter) siteSetting(key string) capacity.Setting {
	return c.fair.Conf(capacity.ResourceManager).Get(key)
}

func (c *converter) setSite(key, value string) {
	c.site = append(c.site, capacity.Change{Setting: c.siteSetting(key), Value: value})
}

func (c *converter) removeSite(s capacity.Setting) {
	if s.Property != nil {
		c.site = append(c.site, capacity.Change{Setting: s, Remove: true})
	}
}

func (c *converter) convertSite() {
	c.setSite("yarn.resourcemanager.scheduler.class", "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.CapacityScheduler")
	// Vcores limit placement under each of the Fair Scheduler's policies.
	c.set("resource-calculator", "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator")
	carriedOver := []string{
		preemptionKey, waitBeforeKillKey, sizeBasedWeightKey,
		fairPrefix + "allocation.file", fairPrefix + "user-as-default-queue", fairPrefix + "allow-undeclared-pools",
	}
	for _, s := range c.fair.Conf(capacity.ResourceManager).WithPrefix(fairPrefix) {
		if s.IsSet() && !slices.Contains(carriedOver, s.Key) {
			c.lose(s, "%s is the Fair Scheduler's alone", strings.TrimPrefix(s.Key, fairPrefix))
		}
		c.removeSite(s)
	}
	for _, name := range c.types() {
		c.convertRounding(name)
	}
}

// convertRounding makes the increment the minimum, to a multiple of which the Capacity Scheduler rounds.
func (c *converter) convertRounding(name string) {
	a := c.fair.Allocation
	bounds, least, step := a.Bounds[name], a.Minimum.Get(name), a.Increment.Get(name)
	c.removeSite(bounds.Increment)
	if name != capacity.MemoryType && name != capacity.VCoresType {
		return
	}
	// A node must hold the minimum to join.
	most := a.Maximum.Get(name)
	for _, g := range c.fair.NodeGroups {
		if g.Registers {
			most = min(most, g.Size.Get(name))
		}
	}
	if step > most {
		c.lose(bounds.Increment, "requests round up to a multiple of %d %s, the most that the minimum can be", most, unitOf(name))
	}
	step = max(min(step, most), 1)
	if least > step {
		c.lose(bounds.Minimum, "small requests are no longer raised to %d %s, as the minimum is now the increment", least, unitOf(name))
	}
	if least != step {
		c.site = append(c.site, capacity.Change{Setting: bounds.Minimum, Value: strconv.FormatInt(step, 10)})
	}
}

func unitOf(name string) string {
	if name == capacity.MemoryType {
		return "MB"
	}
	return name
}

// convertPreemption turns the monitor on only where the Fair Scheduler would preempt, which takes a timeout too.
func (c *converter) convertPreemption() {
	var timeouts []capacity.Setting
	for _, q := range c.fair.Queues {
		timeouts = append(timeouts, q.Fair.Setting(capacity.FairMinShareTimeout), q.Fair.Setting(capacity.FairShareTimeout))
	}
	timeouts = slices.DeleteFunc(timeouts, func(s capacity.Setting) bool { return !s.IsSet() })
	if !c.siteSetting(preemptionKey).Bool(false) || len(timeouts) == 0 {
		if c.siteSetting(monitorKey).Bool(false) {
			c.setSite(monitorKey, "false")
		}
		return
	}
	c.setSite(monitorKey, "true")
	if wait := c.siteSetting(waitBeforeKillKey); wait.IsSet() {
		c.setSite("yarn.resourcemanager.monitor.capacity.preemption.max_wait_before_kill", wait.Text(""))
	}
	for _, s := range timeouts {
		c.lose(s, "preemption is on for every queue and has one pace, with no timeout of a queue's own")
	}
	for _, q := range c.queues {
		if q.fair == nil {
			continue
		}
		if s := q.fair.Fair.Setting(capacity.FairShareThreshold); s.IsSet() {
			c.lose(s, "preemption gives a queue its whole guarantee back, not a part of it")
		}
		switch {
		case !q.fair.PreemptionDisabled || q.parent != nil && q.parent.fair.PreemptionDisabled:
		case c.target.Has(release.QueuePreemptionSwitch):
			q.set("disable_preemption", true)
		default:
			c.lose(settingOf(q.fair, capacity.FairAllowsPreemption), "sparing a queue from preemption needs Hadoop 2.7")
		}
	}
}
