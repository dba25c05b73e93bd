package share

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// nullPointer is all that Hadoop says where it trips on a value rather than refusing it.
const nullPointer = "java.lang.NullPointerException"

// checkOneMode refuses a queue that has absolute resources in some of its partitions only.
func (r *resolver) checkOneMode(c *queueCapacities) {
	first := c.labels[0]
	c.modeFault = first.capacity.faulty
	if c.modeFault || r.vectors || c.parent == nil || c.isTemplate() {
		return
	}
	for _, lc := range c.labels[1:] {
		if !lc.configured || lc.capacity.faulty || r.isAbsolute(c, lc) == c.absolute {
			continue
		}
		c.modeFault = true
		r.refuseShare(c, refusal.Refusal{
			Code: ruleid.MixedCapacityModes,
			Message: fmt.Sprintf("%s has %s in the default partition but %s%s",
				c.Path, first.modeText(), lc.modeText(), phrase.InPartition(lc.label)),
			Hadoop: fmt.Sprintf("Queue '%s' should use either percentage based capacity configuration or absolute resource.",
				r.errorName(c)),
			Remedy:  r.modeRemedy("Give the queue absolute resources in every partition that its keys name, or in none"),
			Setting: *lc.capacity.setting, Related: append(queue.LabelSettings(c.Queue, lc.label), *first.capacity.setting),
		})
		return
	}
}

func (r *resolver) modeRemedy(remedy string) string {
	if r.Has(release.CapacityVectors) {
		return remedy + "; or set " + queue.LegacyModeKey + " to false, which lets modes mix."
	}
	return remedy + "."
}

// refuseUnlikeChild refuses a child and a parent of which one alone has absolute resources.
func (r *resolver) refuseUnlikeChild(c *queueCapacities, odd childCapacity, hadoop string) {
	own := c.of(odd.label)
	refused := refusal.Refusal{
		Code: ruleid.MixedCapacityModes, Hadoop: hadoop,
		Message: fmt.Sprintf("%s has %s but its parent has %s", odd.Path, odd.modeText(), own.modeText()),
		Remedy:  r.modeRemedy("Give absolute resources to " + c.Path + " and all of its children, or to none of them"),
		Setting: *odd.capacity.setting, Related: append(c.childSettings(odd.label), *own.capacity.setting),
	}
	blameUnread(&refused, odd.labelCapacity, own)
	r.log.Refuse(refused)
}

// checkChildrenAlike holds each child to its parent's capacityConfigType, as releases before weights do.
func (r *resolver) checkChildrenAlike(c *queueCapacities, children []childCapacity) bool {
	i := slices.IndexFunc(children, func(cc childCapacity) bool { return cc.absolute != c.absolute })
	if i < 0 || c.Name == "root" {
		return true
	}
	pair := fmt.Sprintf("Parent queue '%s' and child queue '%s' should use either percentage based capacity",
		r.errorName(c), r.errorName(children[i].queueCapacities))
	hadoop := pair + "configuration or absolute resource together for label:"
	if sum := sumOfFractions(children); c.labels[0].capacity.relative != 0 {
		hadoop = pair + " configuration or absolute resource together."
	} else if sum > 0 {
		hadoop = r.sumError(c, "", sum)
	}
	r.refuseUnlikeChild(c, children[i], hadoop)
	return false
}

// A modeTally is what getCapacityConfigurationTypeForQueues finds: the latest capacity in each mode.
type modeTally struct {
	percent, weight, absolute *childCapacity
}

// tallyModes looks at the queues' capacities for the labels that the parent has.
func (r *resolver) tallyModes(parent *queueCapacities, queues []*queueCapacities) modeTally {
	var latest [3]childCapacity
	var t modeTally
	for _, q := range queues {
		for _, lc := range q.labels {
			if _, shared := parent.search(lc.label); !shared {
				continue
			}
			if lc.capacity.relative > 0 {
				latest[0], t.percent = childCapacity{q, lc}, &latest[0]
			}
			if lc.weight >= 0 {
				latest[1], t.weight = childCapacity{q, lc}, &latest[1]
			}
			if !resource.IsZero(lc.capacity.amount) || lc.capacity.bracketed && r.Has(release.ZeroMemoryCapacities) {
				// Hadoop forgets the percentages that it has seen, so the order of siblings matters.
				latest[2], t.absolute, t.percent = childCapacity{q, lc}, &latest[2], nil
			}
		}
	}
	return t
}

func (t modeTally) found() []*childCapacity {
	return slices.DeleteFunc([]*childCapacity{t.percent, t.weight, t.absolute}, func(cc *childCapacity) bool { return cc == nil })
}

func (t modeTally) mode() queue.Mode {
	switch {
	case t.weight != nil:
		return queue.WeightMode
	case t.absolute != nil:
		return queue.AbsoluteMode
	}
	return queue.PercentMode
}

// checkUnmixed refuses queues that are in more than one mode between them.
func (r *resolver) checkUnmixed(c *queueCapacities, t modeTally) bool {
	found := t.found()
	if len(found) < 2 {
		return true
	}
	var details strings.Builder
	for i, cc := range []*childCapacity{t.percent, t.weight, t.absolute} {
		if cc != nil {
			fmt.Fprintf(&details, "{Queue=%s, label=%s uses %s mode}. ",
				cc.Path, cc.label, [...]string{"percentage", "weight", "absolute"}[i])
		}
	}
	odd, usual := found[0], found[1]
	if c.childrenIn(odd) > c.childrenIn(usual) || usual.Dynamic {
		odd, usual = usual, odd
	}
	odd.modeFault = true
	r.refuseShare(odd.queueCapacities, refusal.Refusal{
		Code: ruleid.MixedCapacityModes,
		Message: fmt.Sprintf("%s has %s%s but %s has %s%s",
			odd.Path, odd.modeText(), phrase.InPartition(odd.label), usual.Path, usual.modeText(), phrase.InPartition(usual.label)),
		Hadoop: fmt.Sprintf("Parent queue '%s' have children queue used mixed of  weight mode, percentage and absolute mode, "+
			"it is not allowed, please double check, details:%s", c.Path, strings.TrimSpace(details.String())),
		Remedy:  r.modeRemedy("Use one mode for all children of " + odd.parent.Path + ", in every partition"),
		Setting: *odd.capacity.setting, Related: append(odd.parent.childSettings(odd.label), *usual.capacity.setting),
	})
	return false
}

// childrenIn counts the children whose capacity in the example's partition is in the example's mode.
func (c *queueCapacities) childrenIn(example *childCapacity) int {
	n := 0
	for _, child := range c.children {
		if child.of(example.label).mode == example.mode {
			n++
		}
	}
	return n
}

// checkAbsoluteChildren checks a parent and its children, either of which have absolute resources.
func (r *resolver) checkAbsoluteChildren(c *queueCapacities, own, children modeTally, group map[string][]childCapacity) bool {
	if own.mode() != children.mode() && c.parent != nil {
		odd := children.absolute
		if own.mode() == queue.AbsoluteMode {
			i := slices.IndexFunc(group[""], func(cc childCapacity) bool { return cc.mode != queue.AbsoluteMode })
			odd = &group[""][max(i, 0)]
		}
		r.refuseUnlikeChild(c, *odd,
			"Parent="+c.Path+": When absolute minResource is used, we must make sure both parent and child all use absolute minResource")
		return false
	}
	for _, lc := range c.labels {
		r.checkChildAmounts(c, lc, group[lc.label])
	}
	return true
}

// checkLabelsOnParent refuses absolute resources in a partition for which the parent has worked out
// no scale, on which AbstractCSQueue.createNormalizedMinResource fails.
func (r *resolver) checkLabelsOnParent(c *queueCapacities) {
	for _, child := range c.children {
		for _, lc := range child.labels {
			if !child.absolute || child.modeFault || !lc.configured || c.of(lc.label).configured {
				continue
			}
			missing := c.LabelSetting(lc.label, queue.CapacityKey)
			r.refuseShare(child, refusal.Refusal{
				Code: ruleid.LabelMissingOnParent, Hadoop: nullPointer,
				Message: fmt.Sprintf("%s has absolute resources%s, where its parent has no capacity",
					child.Path, phrase.InPartition(lc.label)),
				Remedy:  "Set " + missing.Key + " to at least the sum of its children's.",
				Setting: *lc.capacity.setting, Related: []conf.Setting{missing},
			})
		}
	}
}
