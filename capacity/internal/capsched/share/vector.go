package share

import (
	"fmt"
	"math"
	"slices"

	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/phrase"
	"caplint/internal/ruleid"
)

// nominalAmount stands in for each resource of a partition whose size is unknown. It is so large
// that rounding to whole units does not move a share.
const nominalAmount = 1 << 40

// checkChildVectors finds what makes ResourceCalculationDriver throw. With legacy queue mode off,
// nothing else is demanded of siblings.
func (r *resolver) checkChildVectors(c *queueCapacities) {
	for _, lc := range c.labels {
		if v := lc.capacity.vector; len(v) > len(r.types) && c.AutoCreation != queue.ManagedCreation {
			name := v[len(r.types)].name
			r.refuseShare(c, refusal.Refusal{
				Code: ruleid.InvalidCapacity, Setting: *lc.capacity.setting,
				Message: fmt.Sprintf("the capacity of %s names %q, which is not a resource type", c.Path, name),
				Hadoop:  "The resource manager encountered a problem that should not occur under normal circumstances.",
				Remedy:  "Correct the name, or declare it in yarn.resource-types.",
			})
		}
	}
	for _, child := range c.children {
		for _, lc := range child.labels {
			limits := lc.maximum.vector[:min(len(lc.maximum.vector), len(r.types))]
			i := slices.IndexFunc(limits, func(e vectorEntry) bool { return e.mode == queue.WeightMode })
			if i < 0 || lc.capacity.vector == nil || !c.of(lc.label).configured {
				continue
			}
			r.refuseShare(child, refusal.Refusal{
				Code: ruleid.InvalidCapacity, Setting: *lc.maximum.setting,
				Message: fmt.Sprintf("the maximum of %s%s is a weight", child.Path, phrase.InPartition(lc.label)),
				Hadoop:  fmt.Sprintf("Resource %s has WEIGHT maximum capacity type, which is not supported", limits[i].name),
				Remedy:  "Give a percentage or an amount: a maximum cannot be a weight.",
			})
			lc.maximum.faulty, lc.maximum.vector = true, nil
		}
	}
}

// A vectorDivision shares one parent's part of one partition among its children.
type vectorDivision struct {
	own      *labelCapacity
	children []childCapacity
	total    resource.Resource
	// memory is what each child was granted. A queue that is listed twice counts as two.
	memory []int64
	// managed parents neither shrink their children's amounts nor give a child what is left.
	managed bool
}

// sizeByVectors is ResourceCalculationDriver.calculateResources, then setQueueCapacities.
func (r *resolver) sizeByVectors(c *queueCapacities) {
	for label, children := range c.childrenByLabel() {
		total, known := r.total(label)
		own := c.of(label)
		if !known {
			total = r.nominalTotal(label)
			if c.parent == nil {
				own.capacity.effective, own.maximum.effective = total, total
			}
		}
		if own.configured {
			d := vectorDivision{own: own, total: total, managed: c.AutoCreation == queue.ManagedCreation}
			d.children = slices.DeleteFunc(slices.Clone(children), func(cc childCapacity) bool { return cc.capacity.vector == nil })
			d.memory = make([]int64, len(d.children))
			for i, shrink := range r.shrinkage(&d) {
				d.divide(i, r.types[i], shrink)
			}
		}
		unsure := own.capacity.absoluteUnknown || queue.Internal(c.Queue).Incomplete || anyFaulty(children) ||
			!known && slices.ContainsFunc(children, func(cc childCapacity) bool { return cc.capacity.vector.hasAmount() })
		for _, cc := range children {
			cc.maximum.absoluteUnknown = cc.maximum.faulty || cc.capacity.faulty ||
				own.maximum.absoluteUnknown || !known && cc.maximum.vector.hasAmount()
			cc.capacity.absoluteUnknown = unsure || cc.maximum.absoluteUnknown
			cc.capacity.effectiveUnknown, cc.maximum.effectiveUnknown = !known, !known
			// A plan and its default queue keep their percentages while the partition is empty.
			if inPlan := cc.Reservable || c.Reservable; !inPlan || !resource.IsZero(total) {
				r.deriveFromVector(cc.labelCapacity, own, total)
			} else if slices.ContainsFunc(cc.labels, r.hasResources) {
				cc.capacity.absolute = cc.capacity.relative * own.capacity.absolute
			}
		}
	}
}

func (r *resolver) hasResources(lc *labelCapacity) bool {
	total, _ := r.total(lc.label)
	return !resource.IsZero(total)
}

func (v capacityVector) hasAmount() bool {
	return slices.ContainsFunc(v, func(e vectorEntry) bool { return e.mode == queue.AbsoluteMode && e.value != 0 })
}

// nominalTotal has plenty of each resource that the partition's nodes have at all.
func (r *resolver) nominalTotal(label string) resource.Resource {
	has := resource.Resource{MemoryMB: 1, VCores: 1}
	for _, group := range r.NodeGroups {
		if group.Label == label && group.Size != nil {
			has = resource.MaxEach(has, *group.Size)
		}
	}
	return resource.Map(has, func(amount int64) int64 { return min(amount, 1) * nominalAmount })
}

func (r *resolver) deriveFromVector(lc, above *labelCapacity, total resource.Resource) {
	fraction := func(b, above *bound) float32 {
		f := r.calc.Divide(total, b.effective, above.effective)
		if math.IsInf(float64(f), 0) {
			return 0
		}
		return f
	}
	lc.capacity.relative, lc.maximum.relative = fraction(&lc.capacity, &above.capacity), fraction(&lc.maximum, &above.maximum)
	lc.capacity.absolute = lc.capacity.relative * above.capacity.absolute
	// A maximum of nothing keeps the share that it was given at start-up.
	if lc.maximum.relative > 0 {
		lc.maximum.absolute = lc.maximum.relative * above.maximum.absolute
	}
}

// divide hands out one resource type: amounts first, then percentages of what they leave, then
// weights of what is left after both. The NaNs of an empty parent run through as they do in Java.
func (d *vectorDivision) divide(i int, name string, shrink float64) {
	has, total := float64(d.own.capacity.effective.Get(name)), float64(d.total.Get(name))
	weights := 0.0
	for _, cc := range d.children {
		if e := cc.capacity.vector[i]; e.mode == queue.WeightMode {
			weights += e.value
		}
	}
	left, pool := has, has
	for _, mode := range [...]queue.Mode{queue.AbsoluteMode, queue.PercentMode, queue.WeightMode} {
		taken := 0.0
		for j, cc := range d.children {
			e := cc.capacity.vector[i]
			if e.mode != mode {
				continue
			}
			var amount float64
			switch part := e.value / weights; {
			case mode == queue.AbsoluteMode:
				amount = math.Floor(shrink * (pool / has) * e.value)
			case mode == queue.PercentMode:
				amount = math.Floor(total * (has / total * (pool / has) * e.value / 100))
			case part == 1:
				amount = float64(jvm.RoundDouble(pool))
			default:
				amount = float64(jvm.RoundDouble(float64(total * (has / total * (pool / has) * part))))
			}
			if name != resource.MemoryType && d.memory[j] == 0 {
				amount = 0
			}
			amount = d.grant(cc, i, name, amount, left)
			if name == resource.MemoryType {
				d.memory[j] = jvm.Long(amount)
			}
			left, taken = left-amount, taken+amount
		}
		pool -= taken
	}
}

// shrinkage returns, for each type, the factor that makes the children's amounts fit in their parent.
// Hadoop takes the amounts of other types than memory to have no unit. Where their sum then comes
// to less than one of the type's unit, the factor is 0, unless no type has one.
func (r *resolver) shrinkage(d *vectorDivision) []float64 {
	factors, some := make([]float64, len(r.types)), false
	for i, name := range r.types {
		var asked int64
		for _, cc := range d.children {
			if e := cc.capacity.vector[i]; e.mode == queue.AbsoluteMode {
				asked = jvm.Long(float64(asked) + e.value)
			}
		}
		inUnit := asked
		if name != resource.MemoryType {
			inUnit = amountInUnit(asked, "", r.Unit(name))
		}
		if inUnit != 0 && !d.managed && d.own.capacity.vector != nil {
			factors[i], some = float64(float32(min(asked, d.own.capacity.effective.Get(name)))/float32(inUnit)), true
		}
	}
	if !some {
		return slices.Repeat([]float64{1}, len(r.types))
	}
	return factors
}

// grant caps an amount by the child's maximum and by what the parent has left, and records both ends.
func (d *vectorDivision) grant(cc childCapacity, i int, name string, amount, left float64) float64 {
	ceiling := float64(d.own.maximum.effective.Get(name))
	if cc.maximum.vector != nil {
		e := cc.maximum.vector[i]
		own := e.value
		if e.mode == queue.PercentMode {
			total := float64(d.total.Get(name))
			own = total * (ceiling / total * e.value / 100)
		}
		own = math.Floor(own)
		if own != 0 {
			ceiling = min(own, ceiling)
		}
	}
	if ceiling < amount {
		amount = ceiling
	}
	if amount > left {
		amount = left
		if d.managed {
			amount = 0
		}
	}
	cc.capacity.effective = cc.capacity.effective.With(name, jvm.Long(amount))
	cc.maximum.effective = cc.maximum.effective.With(name, jvm.Long(ceiling))
	return amount
}
