// Package resource holds amounts of memory, vcores and other types, their units, and Hadoop's calculators for them.
// Its arithmetic is in functions, as in Hadoop's Resources, since every method of Resource is public.
package resource

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/phrase"
)

// The names of the two resource types that every release has.
const (
	MemoryType = "memory-mb"
	VCoresType = "vcores"
)

// A Resource is an amount of memory, vcores and any other resource types.
type Resource struct {
	MemoryMB int64
	VCores   int64
	// Other holds types such as yarn.io/gpu, each in its configured unit. It is never changed once shared.
	Other map[string]int64
}

// Get returns the amount of one resource type.
func (r Resource) Get(name string) int64 {
	switch name {
	case MemoryType:
		return r.MemoryMB
	case VCoresType:
		return r.VCores
	}
	return r.Other[name]
}

// With returns a copy of r that has the given amount of one resource type.
func (r Resource) With(name string, amount int64) Resource {
	switch name {
	case MemoryType:
		r.MemoryMB = amount
	case VCoresType:
		r.VCores = amount
	default:
		other := make(map[string]int64, len(r.Other)+1)
		maps.Copy(other, r.Other)
		other[name] = amount
		r.Other = other
	}
	return r
}

// Equal reports whether both hold the same amounts. A type that is absent counts as 0.
func (r Resource) Equal(o Resource) bool { return FitsIn(r, o) && FitsIn(o, r) }

// String gives "1024 MB, 1 vcore", followed by the other types that are neither 0 nor without limit.
func (r Resource) String() string {
	text := AmountText(MemoryType, r.MemoryMB) + ", " + AmountText(VCoresType, r.VCores)
	for _, name := range OtherNames(r) {
		if r.Other[name] != math.MaxInt64 {
			text += ", " + AmountText(name, r.Other[name])
		}
	}
	return text
}

// JavaString is the resource as Hadoop's messages print it.
func JavaString(r Resource) string {
	var b strings.Builder
	fmt.Fprintf(&b, "<memory:%d, vCores:%d", r.MemoryMB, r.VCores)
	for _, name := range OtherNames(r) {
		fmt.Fprintf(&b, ", %s: %d", name, r.Other[name])
	}
	return b.String() + ">"
}

// OtherNames returns the other types of which r has some, sorted.
func OtherNames(r Resource) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(r.Other)), func(name string) bool { return r.Other[name] == 0 })
}

// AmountText gives "1024 MB", "2 vcores" or "1 yarn.io/gpu".
func AmountText(name string, amount int64) string {
	switch {
	case name == MemoryType:
		name = "MB"
	case name == VCoresType && amount == 1:
		name = "vcore"
	}
	return fmt.Sprintf("%d %s", amount, name)
}

// Readable is AmountText with memory in the unit that suits it: "1 GB".
func Readable(name string, amount int64) string {
	if name == MemoryType {
		return phrase.Memory(amount)
	}
	return AmountText(name, amount)
}

// Map applies f to every amount.
func Map(r Resource, f func(int64) int64) Resource {
	return Zip(r, Resource{}, func(a, _ int64) int64 { return f(a) })
}

// Zip applies f to the amounts of every type that either resource has.
func Zip(r, o Resource, f func(a, b int64) int64) Resource {
	out := Resource{MemoryMB: f(r.MemoryMB, o.MemoryMB), VCores: f(r.VCores, o.VCores)}
	if len(r.Other)+len(o.Other) == 0 {
		return out
	}
	out.Other = make(map[string]int64, max(len(r.Other), len(o.Other)))
	for name, a := range r.Other {
		out.Other[name] = f(a, o.Other[name])
	}
	for name, b := range o.Other {
		if _, done := r.Other[name]; !done {
			out.Other[name] = f(0, b)
		}
	}
	return out
}

// Add is Resources.add.
func Add(r, o Resource) Resource {
	if r.Other == nil && o.Other == nil {
		return Resource{MemoryMB: r.MemoryMB + o.MemoryMB, VCores: r.VCores + o.VCores}
	}
	return Zip(r, o, func(a, b int64) int64 { return a + b })
}

// Subtract is Resources.subtract.
func Subtract(r, o Resource) Resource {
	if r.Other == nil && o.Other == nil {
		return Resource{MemoryMB: r.MemoryMB - o.MemoryMB, VCores: r.VCores - o.VCores}
	}
	return Zip(r, o, func(a, b int64) int64 { return a - b })
}

// Times multiplies exactly, unlike scale.
func Times(r Resource, n int64) Resource { return Map(r, func(a int64) int64 { return a * n }) }

// Multiply is Resources.multiply and multiplyAndRoundDown.
func Multiply(r Resource, by float64) Resource {
	return Map(r, func(a int64) int64 { return jvm.Long(float64(a) * by) })
}

// MinEach is Resources.componentwiseMin.
func MinEach(r, o Resource) Resource {
	return Zip(r, o, func(a, b int64) int64 { return min(a, b) })
}

// MaxEach is Resources.componentwiseMax.
func MaxEach(r, o Resource) Resource {
	return Zip(r, o, func(a, b int64) int64 { return max(a, b) })
}

// AtLeastZero raises each negative amount to 0.
func AtLeastZero(r Resource) Resource { return MaxEach(r, Resource{}) }

// FitsIn is the Resources.fitsIn that takes no calculator: every type counts.
func FitsIn(r, o Resource) bool {
	if r.MemoryMB > o.MemoryMB || r.VCores > o.VCores {
		return false
	}
	if len(r.Other)+len(o.Other) == 0 {
		return true
	}
	for name, a := range r.Other {
		if a > o.Other[name] {
			return false
		}
	}
	for name, b := range o.Other {
		if r.Other[name] > b {
			return false
		}
	}
	return true
}

// IsZero reports whether r has nothing of any type.
func IsZero(r Resource) bool { return r.Equal(Resource{}) }
