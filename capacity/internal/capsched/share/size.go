package share

import (
	"maps"
	"math"
	"slices"

	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// size is updateClusterResource. It is called on parents first, and settles the queue's children.
func (r *resolver) size(c *queueCapacities) {
	if c.parent == nil || r.treatedAsRoot(c) {
		r.sizeRoot(c)
	}
	for _, child := range c.children {
		if r.treatedAsRoot(child) {
			r.takeWholePartition(child)
		}
	}
	switch {
	case len(c.children) == 0:
	case r.vectors:
		r.sizeByVectors(c)
	default:
		r.sizeInLegacyMode(c)
	}
	for _, p := range r.Partitions {
		if _, found := c.search(p.Name); !found && c.modeFault {
			lc := c.ensure(p.Name)
			lc.capacity.absoluteUnknown, lc.maximum.absoluteUnknown = true, true
		}
	}
}

// treatedAsRoot reports whether Hadoop takes a parent further down for the root.
func (r *resolver) treatedAsRoot(c *queueCapacities) bool {
	return c.Name == "root" && !c.Leaf && r.Has(release.SizesAnyRootAsRoot) && !r.SizesNothing(r.cluster)
}

// takeWholePartition overwrites the amounts that the queue was configured with, so that its siblings are scaled against
// the whole partition.
func (r *resolver) takeWholePartition(c *queueCapacities) {
	for _, lc := range c.labels {
		if total, known := r.total(lc.label); known && c.absolute && lc.configured {
			lc.capacity.amount, lc.maximum.amount = total, total
		}
	}
}

func (r *resolver) sizeRoot(c *queueCapacities) {
	for _, lc := range c.labels {
		if c.parent != nil && !lc.configured {
			continue
		}
		if !r.Has(release.AbsoluteCapacities) {
			r.sizeByFractions(lc)
			continue
		}
		total, known := r.total(lc.label)
		lc.capacity.effective, lc.capacity.effectiveUnknown = total, !known
		lc.maximum.effective, lc.maximum.effectiveUnknown = total, !known
		lc.capacity.absolute, lc.capacity.absoluteUnknown = 1, false
	}
}

func (r *resolver) sizeByFractions(lc *labelCapacity) {
	total, known := r.total(lc.label)
	for _, b := range [...]*bound{&lc.capacity, &lc.maximum} {
		b.effective, b.effectiveUnknown = resource.Multiply(total, float64(b.absolute)), !known
		b.effective.VCores = min(b.effective.VCores, math.MaxInt32)
	}
}

// SizesNothing reports whether queues are still as start-up left them: older releases size
// nothing until the first node registers or is given a label.
func (sh *Shares) SizesNothing(cluster *resource.Resource) bool {
	return !sh.Has(release.QueuesSizeThemselves) && cluster != nil && resource.IsZero(*cluster) && !sh.Refreshing && len(sh.Partitions) == 1
}

func (r *resolver) sizeInLegacyMode(c *queueCapacities) {
	selfSizing := r.Has(release.QueuesSizeThemselves)
	if r.SizesNothing(r.cluster) {
		return
	}
	if !selfSizing {
		r.inheritLabels(c)
	}
	children := c.childrenByLabel()
	for _, label := range slices.Sorted(maps.Keys(children)) {
		own, group := c.of(label), children[label]
		if selfSizing {
			followParent(c, own, group)
		}
		var scale amountScale
		if slices.ContainsFunc(group, func(cc childCapacity) bool { return cc.absolute }) {
			scale = r.scaleOfAmounts(c, own, group)
		}
		for _, cc := range group {
			switch {
			case selfSizing && !cc.configured:
			case cc.Dynamic && !selfSizing && c.absolute:
				// It is created once the nodes have given its parent a share.
				cc.capacity.follow(&own.capacity, cc.capacity.relative)
				cc.maximum.follow(&own.maximum, cc.maximum.relative)
				r.checkMaximumFraction(cc.queueCapacities, cc.labelCapacity, own)
				r.sizeByFractions(cc.labelCapacity)
			case !cc.absolute:
				r.sizeByFractions(cc.labelCapacity)
			case selfSizing || own.configured:
				r.sizeByAmounts(cc, own, scale)
			}
		}
	}
}

// inheritLabels gives children with absolute resources each of the parent's labels, as it sizes
// them for all of its own. Of very many, only those with nodes can show in a figure.
func (r *resolver) inheritLabels(c *queueCapacities) {
	for _, lc := range c.labels {
		if _, hasNodes := r.totals[lc.label]; !hasNodes && len(c.labels) > manyLabels {
			continue
		}
		for _, child := range c.children {
			if child.absolute {
				child.ensure(lc.label)
			}
		}
	}
}

// followParent works the children's fractions out again, now that weights count and the parent's is final.
func followParent(c *queueCapacities, own *labelCapacity, children []childCapacity) {
	var weights float32
	for _, cc := range children {
		weights += max(0, cc.weight)
	}
	unsure := queue.Internal(c.Queue).Incomplete || anyFaulty(children)
	for _, cc := range children {
		fraction := cc.capacity.relative
		if float64(weights) > 1e-6 {
			fraction = max(fraction, cc.weight/weights)
		}
		cc.capacity.follow(&own.capacity, fraction)
		cc.capacity.absoluteUnknown = cc.capacity.absoluteUnknown || unsure && cc.weight > 0
		cc.maximum.follow(&own.maximum, cc.maximum.relative)
	}
}

// An amountScale shrinks absolute resources that ask for more than their parent has.
type amountScale struct {
	// has and asked are zero where the children fit.
	has, asked resource.Resource
	unknown    bool
}

func (r *resolver) scaleOfAmounts(c *queueCapacities, own *labelCapacity, children []childCapacity) amountScale {
	if r.cluster == nil || own.capacity.absoluteUnknown || own.capacity.effectiveUnknown ||
		queue.Internal(c.Queue).Incomplete || anyFaulty(children) {
		return amountScale{unknown: true}
	}
	has, asked := own.capacity.effective, sumOfAmounts(children)
	if (c.parent == nil || r.treatedAsRoot(c)) && resource.IsZero(has) || r.calc.Compare(*r.cluster, has, asked) >= 0 {
		return amountScale{}
	}
	if c.absolute && c.parent != nil {
		for name, unit := range own.capacity.units {
			asked = asked.With(name, amountInUnit(asked.Get(name), r.Unit(name), unit))
		}
	}
	return amountScale{has: has, asked: asked}
}

// apply scales every type, so that one of which the parent has plenty grows.
func (s amountScale) apply(amount resource.Resource, types []string) resource.Resource {
	for _, name := range types {
		if asked := s.asked.Get(name); asked != 0 {
			ratio := float32(s.has.Get(name)) / float32(asked)
			amount = amount.With(name, jvm.Long(float64(float32(float32(amount.Get(name))*ratio))))
		}
	}
	return amount
}

// sizeByAmounts sizes a queue that has absolute resources, and derives its fractions from the result.
func (r *resolver) sizeByAmounts(cc childCapacity, above *labelCapacity, scale amountScale) {
	total, _ := r.total(cc.label)
	cc.capacity.effective = scale.apply(cc.capacity.amount, r.types)
	cc.capacity.absoluteUnknown = cc.capacity.faulty || scale.unknown

	ceiling, sure := r.ceilingBelow(cc.parent, above)
	if !resource.IsZero(cc.maximum.amount) {
		ceiling = r.calc.Lesser(total, cc.maximum.amount, ceiling)
	}
	cc.maximum.effective = ceiling
	cc.maximum.absoluteUnknown = cc.maximum.faulty || !sure || above.maximum.absoluteUnknown || r.cluster == nil
	if r.cluster == nil {
		return
	}
	r.deriveFractions(&cc.capacity, &above.capacity)
	r.deriveFractions(&cc.maximum, &above.maximum)
	if r.Has(release.DividesAbsoluteShares) {
		cc.capacity.absolute = cc.labels[0].capacity.relative / above.capacity.absolute
		cc.maximum.absolute = cc.maximum.relative / above.maximum.absolute
	}
}

// ceilingBelow returns the most that a parent lets a child with absolute resources have, and whether that is known.
func (r *resolver) ceilingBelow(c *queueCapacities, own *labelCapacity) (resource.Resource, bool) {
	source := &own.maximum
	selfSizing := r.Has(release.QueuesSizeThemselves)
	switch {
	case c.parent == nil && !selfSizing:
	case !resource.IsZero(source.amount):
		return source.amount, true
	case !selfSizing:
		source = &c.above(own.label).maximum
	}
	return source.effective, !source.absoluteUnknown && !source.effectiveUnknown
}

func (r *resolver) deriveFractions(b, above *bound) {
	b.relative = r.calc.Divide(*r.cluster, b.effective, above.effective)
	if math.IsInf(float64(b.relative), 0) && r.Has(release.QueuesSizeThemselves) {
		b.relative = 0
	}
	b.absolute = b.relative * above.absolute
}
