// Package share divides a resource among queues or applications, as ComputeFairShares does.
package share

import (
	"math"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// A Claim is a queue's or an application's claim on its parent's share. A Maximum of math.MaxInt64 is no limit.
type Claim struct {
	Weight           float32
	Minimum, Maximum resource.Resource
	// Share is what Divide gives it.
	Share resource.Resource
}

// An Outcome says how a division went.
type Outcome uint8

// The outcomes, the worst last.
const (
	Sound Outcome = iota
	// Overflows means that Hadoop's sum of the maximums overflows, so that it hands out less than there is.
	Overflows
	// NeverEnds means that Hadoop's search does not end. The shares mean nothing.
	NeverEnds
)

// Divide gives each claim its share of the total, in the resource types that the policy divides.
func Divide(c *cluster.Cluster, policy string, claims []*Claim, total resource.Resource) (worst Outcome) {
	types := []string{resource.MemoryType, resource.VCoresType}
	switch {
	case policy != queue.PolicyDRF:
		types = types[:1]
	case c.Has(release.FairSharesEveryType):
		types = append(types, c.Allocation.Types...)
	}
	for _, claim := range claims {
		claim.Share = resource.Resource{}
	}
	d := division{inLong: c.Has(release.FairSharesInLong), open: make([]bounds, 0, len(claims))}
	for _, name := range types {
		unbounded := int64(math.MaxInt32)
		if c.Has(release.FairSharesEveryType) || name == resource.MemoryType && c.Has(release.FairUnboundedMemoryIsLong) {
			unbounded = math.MaxInt64
		}
		worst = max(worst, d.divide(name, claims, total.Get(name), unbounded))
	}
	return worst
}

// bounds are a claim in one resource type.
type bounds struct {
	claim               *Claim
	weight, least, most float64
}

type division struct {
	// inLong is false where Hadoop adds shares up in an int.
	inLong bool
	// open are the claims whose share depends on the others'.
	open []bounds
}

func (d *division) divide(name string, claims []*Claim, total, unbounded int64) (outcome Outcome) {
	d.open = d.open[:0]
	var taken, ceiling int64
	for _, claim := range claims {
		least, most := claim.Minimum.Get(name), claim.Maximum.Get(name)
		if most == math.MaxInt64 {
			most = unbounded
		}
		switch {
		case most <= 0:
		case claim.Weight <= 0:
			claim.Share = claim.Share.With(name, max(least, 0))
			taken = d.addUp(taken, max(least, 0))
		default:
			d.open = append(d.open, bounds{claim, float64(claim.Weight), float64(least), float64(most)})
			if !d.inLong && most == math.MaxInt64 && 0 < ceiling && ceiling < math.MaxInt32 {
				outcome = Overflows
			}
			ceiling = d.addUp(ceiling, most)
		}
	}
	if total-taken <= ceiling {
		outcome = Sound
	}
	ratio, found := d.search(min(max(total-taken, 0), ceiling))
	if !found {
		return NeverEnds
	}
	for _, b := range d.open {
		b.claim.Share = b.claim.Share.With(name, d.shareAt(b, ratio))
	}
	return outcome
}

// addUp adds to a sum that stays at its type's largest value once it has got there.
func (d *division) addUp(sum, more int64) int64 {
	switch {
	case !d.inLong && sum == math.MaxInt32:
		return sum
	case !d.inLong:
		return int64(int32(min(sum+more, math.MaxInt32)))
	case sum+more < sum:
		return math.MaxInt64
	}
	return sum + more
}

// search finds the share per weight at which the open claims use up the total: by doubling, then by 25 halvings.
func (d *division) search(total int64) (ratio float64, found bool) {
	low, high := 0.0, 1.0
	for d.usedAt(high) < total {
		if math.IsInf(high, 1) {
			return 0, false
		}
		high *= 2
	}
	for range 25 {
		middle := (low + high) / 2
		switch used := d.usedAt(middle); {
		case used == total:
			return middle, true
		case used < total:
			low = middle
		default:
			high = middle
		}
	}
	return high, true
}

func (d *division) usedAt(ratio float64) (used int64) {
	for _, b := range d.open {
		if d.inLong {
			used = d.addUp(used, d.shareAt(b, ratio))
		} else {
			used = int64(int32(used + d.shareAt(b, ratio)))
		}
	}
	return used
}

func (d *division) shareAt(b bounds, ratio float64) int64 {
	share := min(max(float64(b.weight*ratio), b.least), b.most)
	if d.inLong {
		return jvm.Long(share)
	}
	return int64(jvm.Int(share))
}

// AMLimit mirrors FSLeafQueue.canRunAppAM: it returns what a leaf's ApplicationMasters may hold together, given
// its instantaneous fair share and what is free in the cluster. A type that has no limit has math.MaxInt64.
func AMLimit(c *cluster.Cluster, leaf *queue.Queue, fairShare, free resource.Resource) resource.Resource {
	part := float64(leaf.Fair.MaxAMShare)
	var limit resource.Resource
	for _, name := range c.AllTypes() {
		base, mandatory := fairShare.Get(name), name == resource.MemoryType || name == resource.VCoresType
		amount := int64(math.MaxInt64)
		switch {
		case math.Abs(part+1) < 0.0001:
		case !c.Has(release.FairAMShareOfFree):
			if name == resource.MemoryType || leaf.OrderingPolicy == queue.PolicyDRF {
				amount = jvm.Long(float64(base) * part)
			}
		case !mandatory && !c.Has(release.FairAMShareOfEveryType):
			amount = base
		case base == 0:
			amount = jvm.Long(math.Ceil(float64(min(free.Get(name), leaf.Fair.Maximum.Get(name))) * part))
		default:
			amount = jvm.Long(math.Ceil(float64(base) * part))
		}
		limit = limit.With(name, amount)
	}
	return limit
}
