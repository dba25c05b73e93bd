package capacity

import (
	"fmt"
	"math"
	"slices"

	"caplint/internal/jvm"
	"caplint/internal/phrase"
	"caplint/internal/ruleid"
)

// nominalAmount stands in for each resource of a partition whose size is unknown. It is so large
// that rounding to whole units does not move a share.
const nominalAmount = 1 << 40

// checkVectorFamily finds what makes ResourceCalculationDriver throw. With legacy queue mode off,
// nothing else is demanded of siblings.
func (r *shareResolver) checkVectorFamily(c *claimant) {
	for _, cl := range c.claims {
		if v := cl.capacity.vector; len(v) > len(r.types) && c.AutoCreation != ManagedCreation {
			name := v[len(r.types)].name
			r.refuseShare(c, Refusal{
				Code: ruleid.InvalidCapacity, Setting: *cl.capacity.setting,
				Message: fmt.Sprintf("the capacity of %s names %q, which is not a resource type", c.Path, name),
				Hadoop:  "The resource manager encountered a problem that should not occur under normal circumstances.",
				Remedy:  "Correct the name, or declare it in yarn.resource-types.",
			})
		}
	}
	for _, child := range c.children {
		for _, cl := range child.claims {
			limits := cl.maximum.vector[:min(len(cl.maximum.vector), len(r.types))]
			i := slices.IndexFunc(limits, func(e vectorEntry) bool { return e.mode == WeightMode })
			if i < 0 || cl.capacity.vector == nil || !c.of(cl.label).configured {
				continue
			}
			r.refuseShare(child, Refusal{
				Code: ruleid.InvalidCapacity, Setting: *cl.maximum.setting,
				Message: fmt.Sprintf("the maximum of %s%s is a weight", child.Path, phrase.InPartition(cl.label)),
				Hadoop:  fmt.Sprintf("Resource %s has WEIGHT maximum capacity type, which is not supported", limits[i].name),
				Remedy:  "Give a percentage or an amount: a maximum cannot be a weight.",
			})
			cl.maximum.faulty, cl.maximum.vector = true, nil
		}
	}
}

// A vectorDivision shares one parent's part of one partition among its children.
type vectorDivision struct {
	own     *claim
	members []member
	total   Resource
	// memory is what each member was granted. A queue that is listed twice is two members.
	memory []int64
	// managed parents neither shrink their children's amounts nor give a child what is left.
	managed bool
}

// sizeByVectors is ResourceCalculationDriver.calculateResources, then setQueueCapacities.
func (r *shareResolver) sizeByVectors(c *claimant) {
	for label, members := range c.members() {
		total, known := r.total(label)
		own := c.of(label)
		if !known {
			total = r.nominalTotal(label)
			if c.parent == nil {
				own.capacity.effective, own.maximum.effective = total, total
			}
		}
		if own.configured {
			d := vectorDivision{own: own, total: total, managed: c.AutoCreation == ManagedCreation}
			d.members = slices.DeleteFunc(slices.Clone(members), func(m member) bool { return m.capacity.vector == nil })
			d.memory = make([]int64, len(d.members))
			for i, shrink := range r.shrinkage(&d) {
				d.divide(i, r.types[i], shrink)
			}
		}
		unsure := own.capacity.vague || c.incomplete || anyFaulty(members) ||
			!known && slices.ContainsFunc(members, func(m member) bool { return m.capacity.vector.hasAmount() })
		for _, m := range members {
			m.maximum.vague = m.maximum.faulty || m.capacity.faulty || own.maximum.vague || !known && m.maximum.vector.hasAmount()
			m.capacity.vague = unsure || m.maximum.vague
			m.capacity.sizeless, m.maximum.sizeless = !known, !known
			// A plan and its default queue keep their percentages while the partition is empty.
			if inPlan := m.Reservable || c.Reservable; !inPlan || !total.isZero() {
				r.deriveFromVector(m.claim, own, total)
			} else if slices.ContainsFunc(m.claims, r.hasResources) {
				m.capacity.absolute = m.capacity.relative * own.capacity.absolute
			}
		}
	}
}

func (r *shareResolver) hasResources(cl *claim) bool {
	total, _ := r.total(cl.label)
	return !total.isZero()
}

func (v capacityVector) hasAmount() bool {
	return slices.ContainsFunc(v, func(e vectorEntry) bool { return e.mode == AbsoluteMode && e.value != 0 })
}

// nominalTotal has plenty of each resource that the partition's nodes have at all.
func (r *shareResolver) nominalTotal(label string) Resource {
	has := Resource{MemoryMB: 1, VCores: 1}
	for _, group := range r.NodeGroups {
		if group.Label == label && group.Size != nil {
			has = has.maxEach(*group.Size)
		}
	}
	return has.each(func(amount int64) int64 { return min(amount, 1) * nominalAmount })
}

func (r *shareResolver) deriveFromVector(cl, above *claim, total Resource) {
	fraction := func(b, above *claimBound) float32 {
		f := r.calc.divide(total, b.effective, above.effective)
		if math.IsInf(float64(f), 0) {
			return 0
		}
		return f
	}
	cl.capacity.relative, cl.maximum.relative = fraction(&cl.capacity, &above.capacity), fraction(&cl.maximum, &above.maximum)
	cl.capacity.absolute = cl.capacity.relative * above.capacity.absolute
	// A maximum of nothing keeps the share that it was given at start-up.
	if cl.maximum.relative > 0 {
		cl.maximum.absolute = cl.maximum.relative * above.maximum.absolute
	}
}

// divide hands out one resource type: amounts first, then percentages of what they leave, then
// weights of what is left after both. The NaNs of an empty parent run through as they do in Java.
func (d *vectorDivision) divide(i int, name string, shrink float64) {
	has, total := float64(d.own.capacity.effective.Get(name)), float64(d.total.Get(name))
	weights := 0.0
	for _, m := range d.members {
		if e := m.capacity.vector[i]; e.mode == WeightMode {
			weights += e.value
		}
	}
	left, pool := has, has
	for _, mode := range [...]Mode{AbsoluteMode, PercentMode, WeightMode} {
		taken := 0.0
		for j, m := range d.members {
			e := m.capacity.vector[i]
			if e.mode != mode {
				continue
			}
			var amount float64
			switch part := e.value / weights; {
			case mode == AbsoluteMode:
				amount = math.Floor(shrink * (pool / has) * e.value)
			case mode == PercentMode:
				amount = math.Floor(total * (has / total * (pool / has) * e.value / 100))
			case part == 1:
				amount = float64(jvm.RoundDouble(pool))
			default:
				amount = float64(jvm.RoundDouble(float64(total * (has / total * (pool / has) * part))))
			}
			if name != MemoryType && d.memory[j] == 0 {
				amount = 0
			}
			amount = d.grant(m, i, name, amount, left)
			if name == MemoryType {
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
func (r *shareResolver) shrinkage(d *vectorDivision) []float64 {
	factors, some := make([]float64, len(r.types)), false
	for i, name := range r.types {
		var asked int64
		for _, m := range d.members {
			if e := m.capacity.vector[i]; e.mode == AbsoluteMode {
				asked = jvm.Long(float64(asked) + e.value)
			}
		}
		inUnit := asked
		if name != MemoryType {
			inUnit = amountInUnit(asked, "", r.Allocation.unit(name))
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
func (d *vectorDivision) grant(m member, i int, name string, amount, left float64) float64 {
	ceiling := float64(d.own.maximum.effective.Get(name))
	if m.maximum.vector != nil {
		e := m.maximum.vector[i]
		own := e.value
		if e.mode == PercentMode {
			total := float64(d.total.Get(name))
			own = total * (ceiling / total * e.value / 100)
		}
		if own = math.Floor(own); own != 0 {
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
	m.capacity.effective = m.capacity.effective.With(name, jvm.Long(amount))
	m.maximum.effective = m.maximum.effective.With(name, jvm.Long(ceiling))
	return amount
}
