package resource

import (
	"math"

	"caplint/internal/jvm"
	"caplint/internal/release"
)

// A Calculator is a release's DefaultResourceCalculator or DominantResourceCalculator.
type Calculator struct {
	Dominant bool
	// Other names the resource types beyond memory and vcores.
	Other   []string
	Release release.Release
}

// Counted returns the resource types that the calculator looks at.
func (c Calculator) Counted() []string {
	if !c.Dominant {
		return []string{MemoryType}
	}
	return append([]string{MemoryType, VCoresType}, c.Other...)
}

// apply works out each counted amount. The default calculator's results have one vcore, or none
// if they have no memory (Resources.createResource).
func (c Calculator) apply(r, step Resource, f func(amount, step int64) int64) Resource {
	if c.Dominant {
		return Zip(r, step, f)
	}
	return MemoryOnly(f(r.MemoryMB, step.MemoryMB))
}

// MemoryOnly is Resources.createResource of memory alone.
func MemoryOnly(mb int64) Resource {
	if mb > 0 {
		return Resource{MemoryMB: mb, VCores: 1}
	}
	return Resource{MemoryMB: mb}
}

// Normalize sizes a container: at least minimum, in whole steps, and then at most maximum.
func (c Calculator) Normalize(r, minimum, maximum, step Resource) Resource {
	sized := MinEach(c.RoundUp(MaxEach(r, minimum), step), maximum)
	if !c.Dominant {
		return MemoryOnly(sized.MemoryMB)
	}
	return sized
}

// RoundUp rounds each counted amount up to whole steps.
func (c Calculator) RoundUp(r, step Resource) Resource { return c.apply(r, step, StepUp) }

// RoundDown is also normalizeDown.
func (c Calculator) RoundDown(r, step Resource) Resource { return c.apply(r, step, stepDown) }

// ScaleUp is multiplyAndNormalizeUp.
func (c Calculator) ScaleUp(r Resource, by float64, step Resource) Resource {
	return c.apply(r, step, func(amount, step int64) int64 {
		product := float64(float64(amount) * by)
		switch {
		case !c.Dominant:
			product += 0.5
		case c.Release.Has(release.CeilsInFloat):
			product = math.Ceil(float64(float32(product)))
		default:
			product = math.Ceil(product)
		}
		return StepUp(jvm.Long(product), step)
	})
}

// ScaleDown is multiplyAndNormalizeDown.
func (c Calculator) ScaleDown(r Resource, by float64, step Resource) Resource {
	return c.RoundDown(Multiply(r, by), step)
}

// DivideCeil is the divideAndCeil that takes an int.
func (c Calculator) DivideCeil(r Resource, by int64) Resource {
	return c.apply(r, Resource{}, func(amount, _ int64) int64 { return quotientUp(amount, by) })
}

// DivideCeilFloat is the divideAndCeil that takes a float.
func (c Calculator) DivideCeilFloat(r Resource, by float32) Resource {
	return c.apply(r, Resource{}, func(amount, _ int64) int64 {
		if by == 0 {
			return 0
		}
		return jvm.Long(math.Ceil(float64(float32(amount) / by)))
	})
}

// FitsIn looks at the counted types alone.
func (c Calculator) FitsIn(smaller, bigger Resource) bool {
	if c.Dominant {
		return FitsIn(smaller, bigger)
	}
	return smaller.MemoryMB <= bigger.MemoryMB
}

// HowMany is computeAvailableContainers.
func (c Calculator) HowMany(available, required Resource) int64 {
	n := int64(math.MaxInt32)
	limit := func(have, need int64) {
		if need != 0 {
			n = min(n, have/need)
		}
	}
	limit(available.MemoryMB, required.MemoryMB)
	if c.Dominant {
		limit(available.VCores, required.VCores)
		for name, need := range required.Other {
			limit(available.Other[name], need)
		}
	}
	return n
}

// invalidDivisor reports whether any counted amount is 0.
func (c Calculator) invalidDivisor(r Resource) bool {
	for _, name := range c.Counted() {
		if r.Get(name) == 0 {
			return true
		}
	}
	return false
}

// Ratio is the largest quotient of the counted amounts.
func (c Calculator) Ratio(a, b Resource) float32 {
	quotient := func(name string) float32 {
		if a.Get(name) == 0 && b.Get(name) == 0 && c.Release.Has(release.SafeRatio) {
			return 0
		}
		return float32(a.Get(name)) / float32(b.Get(name))
	}
	if !c.Dominant {
		return quotient(MemoryType)
	}
	if !c.Release.Has(release.ResourceTypes) {
		return max(quotient(MemoryType), quotient(VCoresType))
	}
	var largest float32
	for _, names := range [][]string{{MemoryType, VCoresType}, c.Other} {
		for _, name := range names {
			// A NaN replaces what came before it, and is replaced by what comes after.
			if q := quotient(name); !(largest > q) {
				largest = q
			}
		}
	}
	return largest
}

func quotientUp(a, b int64) int64 {
	if b == 0 {
		return 0
	}
	return (a + (b - 1)) / b
}

// StepUp rounds an amount up to whole steps, unless the step is 0.
func StepUp(amount, step int64) int64 {
	if step == 0 {
		return amount
	}
	return quotientUp(amount, step) * step
}

func stepDown(amount, step int64) int64 {
	if step == 0 {
		return amount
	}
	return amount / step * step
}
