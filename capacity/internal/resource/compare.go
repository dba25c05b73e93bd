package resource

import (
	"cmp"
	"math"
	"slices"

	"caplint/internal/jvm"
	"caplint/internal/release"
)

// Lesser is Resources.min, which picks one resource whole.
func (c Calculator) Lesser(cluster, a, b Resource) Resource {
	if c.Compare(cluster, a, b) <= 0 {
		return a
	}
	return b
}

// Greater is Resources.max, which picks one resource whole.
func (c Calculator) Greater(cluster, a, b Resource) Resource {
	if c.Compare(cluster, a, b) >= 0 {
		return a
	}
	return b
}

// Divide is the quotient of two resources' largest shares of the cluster.
func (c Calculator) Divide(cluster, a, b Resource) float32 {
	switch {
	case !c.Dominant:
		return c.Ratio(a, b)
	case !c.Release.Has(release.ResourceTypes):
		x, _ := floatShares(cluster, a)
		y, _ := floatShares(cluster, b)
		return x / y
	}
	return float32(c.largestShare(cluster, a) / c.largestShare(cluster, b))
}

// Compare orders two resources: by memory, or by their shares of the cluster, the largest share first.
func (c Calculator) Compare(cluster, a, b Resource) int {
	switch {
	case !c.Dominant:
		return cmp.Compare(a.MemoryMB, b.MemoryMB)
	case a.Equal(b):
		return 0
	case c.hasNoShares(cluster):
		return compareEachType(a, b)
	case !c.Release.Has(release.ResourceTypes):
		aLarge, aSmall := floatShares(cluster, a)
		bLarge, bSmall := floatShares(cluster, b)
		if first := jvm.Order(aLarge, bLarge); first != 0 {
			return first
		}
		return jvm.Order(aSmall, bSmall)
	}
	if len(c.Other) == 0 && cluster.MemoryMB > 0 && cluster.VCores > 0 {
		aLarge, aSmall := twoShares(cluster, a)
		bLarge, bSmall := twoShares(cluster, b)
		if aLarge != bLarge {
			return jvm.Order(aLarge, bLarge)
		}
		return jvm.Order(aSmall, bSmall)
	}
	var aRoom, bRoom [4]float64
	x, y := c.shares(aRoom[:0], cluster, a), c.shares(bRoom[:0], cluster, b)
	slices.Sort(x)
	slices.Sort(y)
	for i := len(x) - 1; i >= 0; i-- {
		if x[i] != y[i] {
			return jvm.Order(x[i], y[i])
		}
	}
	return 0
}

// hasNoShares reports whether the release gives up on shares of this cluster, as it does before any node registers.
func (c Calculator) hasNoShares(cluster Resource) bool {
	if c.Release.Has(release.SkipsAbsentResources) {
		return IsZero(cluster)
	}
	return c.Release.Has(release.ComparesOnEmptyCluster) && c.invalidDivisor(cluster)
}

// compareEachType gives 0 where each resource is larger in some type.
func compareEachType(a, b Resource) int {
	switch within, around := FitsIn(a, b), FitsIn(b, a); {
	case within == around:
		return 0
	case within:
		return -1
	}
	return 1
}

// shares appends r's share of each type that counts towards its dominant share.
func (c Calculator) shares(out []float64, cluster, r Resource) []float64 {
	skipAbsent := c.Release.Has(release.SkipsAbsentResources)
	add := func(amount, total int64) {
		if total != 0 || !skipAbsent {
			out = append(out, float64(amount)/float64(total))
		}
	}
	add(r.MemoryMB, cluster.MemoryMB)
	add(r.VCores, cluster.VCores)
	for _, name := range c.Other {
		add(r.Other[name], cluster.Other[name])
	}
	return out
}

func (c Calculator) largestShare(cluster, r Resource) float64 {
	var room [4]float64
	var largest float64
	for _, share := range c.shares(room[:0], cluster, r) {
		if !math.IsNaN(share) {
			largest = max(largest, share)
		}
	}
	return largest
}

// twoShares is calculateSharesForTwoMandatoryResources.
func twoShares(cluster, r Resource) (large, small float64) {
	memory, vcores := float64(r.MemoryMB)/float64(cluster.MemoryMB), float64(r.VCores)/float64(cluster.VCores)
	if memory < vcores {
		return vcores, memory
	}
	return memory, vcores
}

// floatShares is getResourceAsValue of the releases that know memory and vcores alone.
func floatShares(cluster, r Resource) (large, small float32) {
	memory, vcores := float32(r.MemoryMB)/float32(cluster.MemoryMB), float32(r.VCores)/float32(cluster.VCores)
	return max(memory, vcores), min(memory, vcores)
}
