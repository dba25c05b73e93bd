package tree

import (
	"math"

	"caplint/capacity/internal/fairsched/share"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
)

// standIn takes the place of a cluster of unknown size. Where no queue has a fixed amount, any gives the same fractions.
func standIn() *resource.Resource { return &resource.Resource{MemoryMB: 1 << 28, VCores: 1 << 18} }

// shareOut gives every queue its steady fair share (FSParentQueue.recomputeSteadyShares).
func (b *builder) shareOut(root *queue.Queue) {
	total := b.total
	if total == nil {
		total = standIn()
	}
	b.setShare(root, total, total, total)
}

// setShare records a queue's steady share, and divides it. Alone is its instantaneous share while no other queue is busy.
// Both are nil if they are unknown.
func (b *builder) setShare(q *queue.Queue, total, steady, alone *resource.Resource) {
	b.describe(q, total, steady, alone)
	if len(q.Children) == 0 {
		return
	}
	claims, known := make([]*share.Claim, len(q.Children)), steady != nil && q.OrderingPolicy != "" && !b.File.Incomplete
	for _, child := range q.Children {
		claim := b.claimOf(child, total)
		claims[b.created[child]], known = claim, known && claim != nil
	}
	if known {
		switch share.Divide(b.Cluster, q.OrderingPolicy, claims, *steady) {
		case share.Overflows:
			b.Overflowing = append(b.Overflowing, q)
		case share.NeverEnds:
			b.Endless, known = append(b.Endless, q), false
		}
	}
	for _, child := range q.Children {
		var steadyOfChild *resource.Resource
		if known {
			steadyOfChild = &claims[b.created[child]].Share
		}
		b.setShare(child, total, steadyOfChild, b.aloneShare(child, alone))
	}
}

// aloneShare returns what a queue gets of its parent's share while its siblings are idle, or nil if that is unknown.
func (b *builder) aloneShare(q *queue.Queue, ofParent *resource.Resource) *resource.Resource {
	f := q.Fair
	if ofParent == nil || f.Minimum == nil || f.Maximum == nil || math.IsNaN(float64(f.Weight)) || q.Parent.OrderingPolicy == "" {
		return nil
	}
	only := share.Claim{Weight: f.Weight, Minimum: *f.Minimum, Maximum: *f.Maximum}
	share.Divide(b.Cluster, q.Parent.OrderingPolicy, []*share.Claim{&only}, *ofParent)
	return &only.Share
}

// claimOf returns nil if a figure is unknown, or is a fixed amount of a cluster that is.
func (b *builder) claimOf(q *queue.Queue, total *resource.Resource) *share.Claim {
	f, most := q.Fair, b.maximumOn(q, total)
	if math.IsNaN(float64(f.Weight)) || f.Minimum == nil || most == nil || b.total == nil && f.Minimum.MemoryMB > 0 {
		return nil
	}
	return &share.Claim{Weight: f.Weight, Minimum: *f.Minimum, Maximum: *most}
}

// maximumOn returns the queue's maximum on the cluster or on its stand-in, or nil if that says nothing.
func (b *builder) maximumOn(q *queue.Queue, total *resource.Resource) *resource.Resource {
	most := q.Fair.Maximum
	if b.total != nil || most != nil && most.MemoryMB == math.MaxInt64 {
		return most
	}
	if v := b.Value(q, queue.FairMaximum); isPercentage(v) && q.Fair.Minimum != nil && q.Fair.Minimum.MemoryMB == 0 {
		return v.Amount.Of(total)
	}
	return nil
}

func (b *builder) describe(q *queue.Queue, total, steady, alone *resource.Resource) {
	f, most := q.Fair, both(resource.MinEach, b.maximumOn(q, total), total)
	s := queue.Share{
		Capacity: new(f.Setting(queue.FairWeight)), MaxCapacity: new(f.Setting(queue.FairMaximum)), Mode: queue.WeightMode,
		Weight:           f.Weight,
		AbsoluteCapacity: b.fraction(steady, total), AbsoluteMaxCapacity: b.fraction(most, total),
		RelativeCapacity: 1, RelativeMaxCapacity: 1,
	}
	if q.Parent != nil {
		above := &q.Parent.Shares[0]
		s.RelativeCapacity = partOf(s.AbsoluteCapacity, above.AbsoluteCapacity)
		s.RelativeMaxCapacity = partOf(s.AbsoluteMaxCapacity, above.AbsoluteMaxCapacity)
	}
	if b.Value(q, queue.FairMinimum) != nil {
		s.ConfiguredMin = f.Minimum
	}
	if v := b.Value(q, queue.FairMaximum); v != nil && !isPercentage(v) {
		s.ConfiguredMax = b.amount(v, nil)
	}
	if q.Leaf && alone != nil && !math.IsNaN(float64(f.MaxAMShare)) && q.OrderingPolicy != "" {
		f.AMLimit = new(share.AMLimit(b.Cluster, q, *alone, *total))
	}
	if b.total != nil {
		s.Guaranteed, s.Maximum, s.AMLimit = steady, most, both(resource.MinEach, f.AMLimit, total)
	}
	q.Shares = []queue.Share{s}
}

// fraction is an amount's part of the cluster's memory. On the stand-in it is rid of the division's own error.
func (b *builder) fraction(part, total *resource.Resource) float32 {
	switch {
	case part == nil:
		return queue.UnknownFraction()
	case b.total == nil:
		return float32(math.Round(float64(part.MemoryMB)/float64(total.MemoryMB)*1e6) / 1e6)
	}
	return partOf(float32(part.MemoryMB), float32(total.MemoryMB))
}

func partOf(part, whole float32) float32 {
	if whole == 0 {
		return 0
	}
	return part / whole
}

// Reach returns the least of the maximums of a queue and its ancestors, or nil if one is unknown.
func Reach(q *queue.Queue) *resource.Resource {
	least := q.Shares[0].Maximum
	for above := q.Parent; above != nil && least != nil; above = above.Parent {
		if most := above.Shares[0].Maximum; most == nil || !resource.FitsIn(*least, *most) {
			least = both(resource.MinEach, least, most)
		}
	}
	return least
}
