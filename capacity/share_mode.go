package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// nullPointer is all that Hadoop says where it trips on a value rather than refusing it.
const nullPointer = "java.lang.NullPointerException"

// checkOneMode refuses a queue that has absolute resources in some of its partitions only.
func (r *shareResolver) checkOneMode(c *claimant) {
	first := c.claims[0]
	c.modeFault = first.capacity.faulty
	if c.modeFault || r.vectors || c.parent == nil || c.isTemplate() {
		return
	}
	for _, cl := range c.claims[1:] {
		if !cl.configured || cl.capacity.faulty || r.isAbsolute(c, cl) == c.absolute {
			continue
		}
		c.modeFault = true
		r.refuseShare(c, Refusal{
			Code:    ruleid.MixedCapacityModes,
			Message: fmt.Sprintf("%s has %s in the default partition but %s%s", c.Path, first.modeText(), cl.modeText(), phrase.InPartition(cl.label)),
			Hadoop:  fmt.Sprintf("Queue '%s' should use either percentage based capacity configuration or absolute resource.", r.errorName(c)),
			Remedy:  r.modeRemedy("Give the queue absolute resources in every partition that its keys name, or in none"),
			Setting: *cl.capacity.setting, Related: append(c.labelSettings(cl.label), *first.capacity.setting),
		})
		return
	}
}

func (r *shareResolver) modeRemedy(remedy string) string {
	if r.release.Has(release.CapacityVectors) {
		return remedy + "; or set " + legacyModeKey + " to false, which lets modes mix."
	}
	return remedy + "."
}

// refuseUnlikeChild refuses a child and a parent of which one alone has absolute resources.
func (r *shareResolver) refuseUnlikeChild(c *claimant, odd member, hadoop string) {
	own := c.of(odd.label)
	refusal := Refusal{
		Code: ruleid.MixedCapacityModes, Hadoop: hadoop,
		Message: fmt.Sprintf("%s has %s but its parent has %s", odd.Path, odd.modeText(), own.modeText()),
		Remedy:  r.modeRemedy("Give absolute resources to " + c.Path + " and all of its children, or to none of them"),
		Setting: *odd.capacity.setting, Related: append(c.childSettings(odd.label), *own.capacity.setting),
	}
	blameUnread(&refusal, odd.claim, own)
	r.refuse(refusal)
}

// checkChildrenAlike holds each child to its parent's capacityConfigType, as releases before weights do.
func (r *shareResolver) checkChildrenAlike(c *claimant, members []member) bool {
	i := slices.IndexFunc(members, func(m member) bool { return m.absolute != c.absolute })
	if i < 0 || c.Name == "root" {
		return true
	}
	pair := fmt.Sprintf("Parent queue '%s' and child queue '%s' should use either percentage based capacity", r.errorName(c), r.errorName(members[i].claimant))
	hadoop := pair + "configuration or absolute resource together for label:"
	if sum := sumOfFractions(members); c.claims[0].capacity.relative != 0 {
		hadoop = pair + " configuration or absolute resource together."
	} else if sum > 0 {
		hadoop = r.sumError(c, "", sum)
	}
	r.refuseUnlikeChild(c, members[i], hadoop)
	return false
}

// A modeTally is what getCapacityConfigurationTypeForQueues finds: the latest claim in each mode.
type modeTally struct {
	percent, weight, absolute *member
}

// tallyModes looks at the queues' claims on the labels that the parent has.
func (r *shareResolver) tallyModes(parent *claimant, queues []*claimant) modeTally {
	var latest [3]member
	var t modeTally
	for _, q := range queues {
		for _, cl := range q.claims {
			if _, shared := parent.search(cl.label); !shared {
				continue
			}
			if cl.capacity.relative > 0 {
				latest[0], t.percent = member{q, cl}, &latest[0]
			}
			if cl.weight >= 0 {
				latest[1], t.weight = member{q, cl}, &latest[1]
			}
			if !cl.capacity.amount.isZero() || cl.capacity.bracketed && r.release.Has(release.ZeroMemoryCapacities) {
				// Hadoop forgets the percentages that it has seen, so the order of siblings matters.
				latest[2], t.absolute, t.percent = member{q, cl}, &latest[2], nil
			}
		}
	}
	return t
}

func (t modeTally) found() []*member {
	return slices.DeleteFunc([]*member{t.percent, t.weight, t.absolute}, func(m *member) bool { return m == nil })
}

func (t modeTally) mode() Mode {
	switch {
	case t.weight != nil:
		return WeightMode
	case t.absolute != nil:
		return AbsoluteMode
	}
	return PercentMode
}

// checkUnmixed refuses queues that are in more than one mode between them.
func (r *shareResolver) checkUnmixed(c *claimant, t modeTally) bool {
	found := t.found()
	if len(found) < 2 {
		return true
	}
	var details strings.Builder
	for i, m := range []*member{t.percent, t.weight, t.absolute} {
		if m != nil {
			fmt.Fprintf(&details, "{Queue=%s, label=%s uses %s mode}. ", m.Path, m.label, [...]string{"percentage", "weight", "absolute"}[i])
		}
	}
	odd, usual := found[0], found[1]
	if c.childrenIn(odd) > c.childrenIn(usual) || usual.Dynamic {
		odd, usual = usual, odd
	}
	odd.modeFault = true
	r.refuseShare(odd.claimant, Refusal{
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

// childrenIn counts the children whose claim on the example's partition is in the example's mode.
func (c *claimant) childrenIn(example *member) int {
	n := 0
	for _, child := range c.children {
		if child.of(example.label).mode == example.mode {
			n++
		}
	}
	return n
}

// checkAbsoluteFamily checks a family in which the parent or the children have absolute resources.
func (r *shareResolver) checkAbsoluteFamily(c *claimant, own, children modeTally, members map[string][]member) bool {
	if own.mode() != children.mode() && c.parent != nil {
		odd := children.absolute
		if own.mode() == AbsoluteMode {
			i := slices.IndexFunc(members[""], func(m member) bool { return m.mode != AbsoluteMode })
			odd = &members[""][max(i, 0)]
		}
		r.refuseUnlikeChild(c, *odd, "Parent="+c.Path+": When absolute minResource is used, we must make sure both parent and child all use absolute minResource")
		return false
	}
	for _, cl := range c.claims {
		r.checkChildAmounts(c, cl, members[cl.label])
	}
	return true
}

// checkLabelsOnParent refuses absolute resources in a partition for which the parent has worked out
// no scale, on which AbstractCSQueue.createNormalizedMinResource fails.
func (r *shareResolver) checkLabelsOnParent(c *claimant) {
	for _, child := range c.children {
		for _, cl := range child.claims {
			if !child.absolute || child.modeFault || !cl.configured || c.of(cl.label).configured {
				continue
			}
			missing := c.LabelSetting(cl.label, capacitySuffix)
			r.refuseShare(child, Refusal{
				Code: ruleid.LabelMissingOnParent, Hadoop: nullPointer,
				Message: fmt.Sprintf("%s has absolute resources%s, where its parent has no capacity", child.Path, phrase.InPartition(cl.label)),
				Remedy:  "Set " + missing.Key + " to at least the sum of its children's.",
				Setting: *cl.capacity.setting, Related: []Setting{missing},
			})
		}
	}
}
