package capacity

import (
	"fmt"
	"slices"

	"caplint/internal/jvm"
	"caplint/internal/release"
)

// sumTolerance is ParentQueue.PRECISION.
const sumTolerance float32 = 0.0005

func beyondTolerance(difference float32) bool {
	return difference > sumTolerance || difference < -sumTolerance
}

// sumOfFractions adds in float32 and in the order of the children, as Hadoop does.
func sumOfFractions(members []member) float32 {
	var sum float32
	for _, m := range members {
		sum += m.capacity.relative
	}
	return sum
}

func anyFaulty(members []member) bool {
	return slices.ContainsFunc(members, func(m member) bool { return m.capacity.faulty })
}

// checkFamily is setChildQueues: what a parent demands of its children together.
func (r *shareResolver) checkFamily(c *claimant) {
	if len(c.children) == 0 || c.incomplete {
		return
	}
	if r.vectors {
		r.checkVectorFamily(c)
		return
	}
	if slices.ContainsFunc(c.children, func(child *claimant) bool { return child.modeFault }) {
		return
	}
	switch {
	case c.Reservable:
		r.checkPlan(c)
	case slices.ContainsFunc(c.children, func(child *claimant) bool { return child.Dynamic }):
		if r.release.Has(release.SumsByCapacityMode) && r.checkUnmixed(c, r.tallyModes(c, c.children)) {
			r.checkLabelsOnParent(c)
		}
	case r.release.Has(release.SumsByCapacityMode):
		r.checkFamilyByMode(c)
	default:
		r.checkFamilyOfPercentages(c)
	}
}

// checkFamilyOfPercentages is for releases without weights. One absolute child switches off the sum of percentages.
func (r *shareResolver) checkFamilyOfPercentages(c *claimant) {
	members := c.members()
	if c.modeFault && r.release.Has(release.AbsoluteCapacities) && slices.ContainsFunc(c.children, func(child *claimant) bool { return child.absolute }) {
		return
	}
	if !c.modeFault && !r.checkChildrenAlike(c, members[""]) {
		return
	}
	allPercent := sumOfAmounts(members[""]).isZero()
	for _, cl := range c.claims {
		group := members[cl.label]
		if cl.capacity.faulty || anyFaulty(group) || !r.sumsLabel(cl.label) {
			continue
		}
		switch sum := sumOfFractions(group); {
		case allPercent && cl.capacity.relative > 0 && beyondTolerance(1-sum):
			r.refuseSum(c, cl, group, r.sumError(c, cl.label, sum))
		case cl.capacity.relative == 0 && sum > 0:
			r.refuseEmptyParent(c, cl, group, r.sumError(c, cl.label, sum))
		default:
			r.checkChildAmounts(c, cl, group)
		}
	}
	r.checkUnconfiguredLabels(c, members)
}

// sumsLabel reports whether Hadoop adds up the label's capacities, at start-up or on a refresh.
func (r *shareResolver) sumsLabel(label string) bool {
	_, hasNodes := r.totals[label]
	return label == "" || hasNodes || !r.release.Has(release.SumsClusterLabelsOnly)
}

// checkUnconfiguredLabels covers the releases that go by the cluster's labels, not the parent's.
func (r *shareResolver) checkUnconfiguredLabels(c *claimant, members map[string][]member) {
	if !r.release.Has(release.SumsClusterLabelsOnly) {
		return
	}
	for _, p := range r.Partitions {
		if cl, sum := c.of(p.Name), sumOfFractions(members[p.Name]); !cl.configured && sum > 0 {
			r.refuseEmptyParent(c, cl, members[p.Name], r.sumError(c, p.Name, sum))
		}
	}
}

// sumEffect says what a wrong sum stops. Where Hadoop goes by the cluster's labels, a new cluster has none yet.
func (r *shareResolver) sumEffect(label string) Effect {
	if label != "" && r.release.Has(release.SumsClusterLabelsOnly) && !r.refreshing {
		return StopsRefresh
	}
	return StopsStart
}

func (r *shareResolver) sumError(c *claimant, label string, sum float32) string {
	if r.release.Has(release.SumsByCapacityMode) {
		return fmt.Sprintf("Illegal capacity sum of %s for children of queue %s for label=%s", jvm.FloatString(sum), c.Name, label)
	}
	text := fmt.Sprintf("Illegal capacity of %s for children of queue %s", jvm.FloatString(sum), c.Name)
	if label != "" {
		text += " for label=" + label
	}
	return text
}

func (r *shareResolver) checkFamilyByMode(c *claimant) {
	members := c.members()
	own, children := r.tallyModes(c, []*claimant{c}), r.tallyModes(c, c.children)
	if !r.checkUnmixed(c, children) {
		return
	}
	if !c.modeFault {
		if c.parent != nil && !r.checkUnmixed(c, own) {
			return
		}
		if (own.mode() == AbsoluteMode || children.mode() == AbsoluteMode) && !r.checkAbsoluteFamily(c, own, children, members) {
			return
		}
		r.checkLabelsOnParent(c)
	}
	if children.mode() != PercentMode {
		return
	}
	strict := own.mode() == PercentMode && !c.modeFault && !c.Setting("allow-zero-capacity-sum").Bool(false)
	for _, cl := range c.claims {
		if !anyFaulty(members[cl.label]) {
			r.checkPercentSum(c, cl, members[cl.label], strict && !cl.capacity.faulty)
		}
	}
}

// checkPercentSum wants a sum of 100% or 0. If strict, it is 0 just where the parent's capacity is.
func (r *shareResolver) checkPercentSum(c *claimant, cl *claim, members []member, strict bool) {
	switch sum := sumOfFractions(members); {
	case !beyondTolerance(1 - sum):
		if strict && cl.capacity.relative == 0 {
			r.refuseEmptyParent(c, cl, members, r.sumError(c, cl.label, sum)+". queue="+c.Name+" has zero capacity, but childqueues have positive capacities")
		}
	case beyondTolerance(sum):
		r.refuseSum(c, cl, members, r.sumError(c, cl.label, sum)+". It should be either 0 or 1.0")
	case strict && beyondTolerance(cl.capacity.relative):
		r.refuseSum(c, cl, members, r.sumError(c, cl.label, sum)+". It is set to 0, but parent percent != 0, and doesn't allow children capacity to set to 0")
	}
}
