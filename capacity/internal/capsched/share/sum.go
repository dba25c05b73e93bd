package share

import (
	"fmt"
	"slices"

	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// sumTolerance is ParentQueue.PRECISION.
const sumTolerance float32 = 0.0005

func beyondTolerance(difference float32) bool {
	return difference > sumTolerance || difference < -sumTolerance
}

// sumOfFractions adds in float32 and in the order of the children, as Hadoop does.
func sumOfFractions(children []childCapacity) float32 {
	var sum float32
	for _, cc := range children {
		sum += cc.capacity.relative
	}
	return sum
}

func anyFaulty(children []childCapacity) bool {
	return slices.ContainsFunc(children, func(cc childCapacity) bool { return cc.capacity.faulty })
}

// checkChildren is setChildQueues: what a parent demands of its children together.
func (r *resolver) checkChildren(c *queueCapacities) {
	if len(c.children) == 0 || queue.Internal(c.Queue).Incomplete {
		return
	}
	if r.vectors {
		r.checkChildVectors(c)
		return
	}
	if slices.ContainsFunc(c.children, func(child *queueCapacities) bool { return child.modeFault }) {
		return
	}
	switch {
	case c.Reservable:
		r.checkPlan(c)
	case slices.ContainsFunc(c.children, func(child *queueCapacities) bool { return child.Dynamic }):
		if r.Has(release.SumsByCapacityMode) && r.checkUnmixed(c, r.tallyModes(c, c.children)) {
			r.checkLabelsOnParent(c)
		}
	case r.Has(release.SumsByCapacityMode):
		r.checkChildrenByMode(c)
	default:
		r.checkChildPercentages(c)
	}
}

// checkChildPercentages is for releases without weights. One absolute child switches off the sum of percentages.
func (r *resolver) checkChildPercentages(c *queueCapacities) {
	children := c.childrenByLabel()
	if c.modeFault && r.Has(release.AbsoluteCapacities) && slices.ContainsFunc(c.children, func(child *queueCapacities) bool {
		return child.absolute
	}) {
		return
	}
	if !c.modeFault && !r.checkChildrenAlike(c, children[""]) {
		return
	}
	allPercent := resource.IsZero(sumOfAmounts(children[""]))
	for _, lc := range c.labels {
		group := children[lc.label]
		if lc.capacity.faulty || anyFaulty(group) || !r.sumsLabel(lc.label) {
			continue
		}
		switch sum := sumOfFractions(group); {
		case allPercent && lc.capacity.relative > 0 && beyondTolerance(1-sum):
			r.refuseSum(c, lc, group, r.sumError(c, lc.label, sum))
		case lc.capacity.relative == 0 && sum > 0:
			r.refuseEmptyParent(c, lc, group, r.sumError(c, lc.label, sum))
		default:
			r.checkChildAmounts(c, lc, group)
		}
	}
	r.checkUnconfiguredLabels(c, children)
}

// sumsLabel reports whether Hadoop adds up the label's capacities, at start-up or on a refresh.
func (r *resolver) sumsLabel(label string) bool {
	_, hasNodes := r.totals[label]
	return label == "" || hasNodes || !r.Has(release.SumsClusterLabelsOnly)
}

// checkUnconfiguredLabels covers the releases that go by the cluster's labels, not the parent's.
func (r *resolver) checkUnconfiguredLabels(c *queueCapacities, children map[string][]childCapacity) {
	if !r.Has(release.SumsClusterLabelsOnly) {
		return
	}
	for _, p := range r.Partitions {
		if lc, sum := c.of(p.Name), sumOfFractions(children[p.Name]); !lc.configured && sum > 0 {
			r.refuseEmptyParent(c, lc, children[p.Name], r.sumError(c, p.Name, sum))
		}
	}
}

// sumEffect says what a wrong sum stops. Where Hadoop goes by the cluster's labels, a new cluster has none yet.
func (r *resolver) sumEffect(label string) refusal.Effect {
	if label != "" && r.Has(release.SumsClusterLabelsOnly) && !r.Refreshing {
		return refusal.StopsRefresh
	}
	return refusal.StopsStart
}

func (r *resolver) sumError(c *queueCapacities, label string, sum float32) string {
	if r.Has(release.SumsByCapacityMode) {
		return fmt.Sprintf("Illegal capacity sum of %s for children of queue %s for label=%s", jvm.FloatString(sum), c.Name, label)
	}
	text := fmt.Sprintf("Illegal capacity of %s for children of queue %s", jvm.FloatString(sum), c.Name)
	if label != "" {
		text += " for label=" + label
	}
	return text
}

func (r *resolver) checkChildrenByMode(c *queueCapacities) {
	group := c.childrenByLabel()
	own, children := r.tallyModes(c, []*queueCapacities{c}), r.tallyModes(c, c.children)
	if !r.checkUnmixed(c, children) {
		return
	}
	if !c.modeFault {
		if c.parent != nil && !r.checkUnmixed(c, own) {
			return
		}
		if (own.mode() == queue.AbsoluteMode || children.mode() == queue.AbsoluteMode) &&
			!r.checkAbsoluteChildren(c, own, children, group) {
			return
		}
		r.checkLabelsOnParent(c)
	}
	if children.mode() != queue.PercentMode {
		return
	}
	strict := own.mode() == queue.PercentMode && !c.modeFault && !c.Setting("allow-zero-capacity-sum").Bool(false)
	for _, lc := range c.labels {
		if !anyFaulty(group[lc.label]) {
			r.checkPercentSum(c, lc, group[lc.label], strict && !lc.capacity.faulty)
		}
	}
}

// checkPercentSum wants a sum of 100% or 0. If strict, it is 0 just where the parent's capacity is.
func (r *resolver) checkPercentSum(c *queueCapacities, lc *labelCapacity, children []childCapacity, strict bool) {
	switch sum := sumOfFractions(children); {
	case !beyondTolerance(1 - sum):
		if strict && lc.capacity.relative == 0 {
			r.refuseEmptyParent(c, lc, children,
				r.sumError(c, lc.label, sum)+". queue="+c.Name+" has zero capacity, but childqueues have positive capacities")
		}
	case beyondTolerance(sum):
		r.refuseSum(c, lc, children, r.sumError(c, lc.label, sum)+". It should be either 0 or 1.0")
	case strict && beyondTolerance(lc.capacity.relative):
		r.refuseSum(c, lc, children,
			r.sumError(c, lc.label, sum)+". It is set to 0, but parent percent != 0, and doesn't allow children capacity to set to 0")
	}
}
