package preempt

import (
	"cmp"
	"math"
	"slices"

	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// A share is what the policy works out for one queue in one partition (TempQueuePerPartition).
type share struct {
	*Usage
	queue     *Queue
	partition int
	// total is the partition's size, and tolerated the guarantee plus the dead zone.
	total, guarantee, maximum, tolerated resource.Resource
	priority                             int
	// Of what it holds above its guarantee, untouchable is in leaves that cannot be preempted.
	untouchable, preemptable resource.Resource
	// exposed is set if it is or has a leaf that can be preempted and is past the dead zone.
	exposed bool
	// ideal is what it should hold, and served that as a fraction of its guarantee.
	ideal  resource.Resource
	served float32
	// dealt is what the ideal amounts of its children were worked out for, and wanting lists those that wanted more.
	dealt   deal
	wanting []*share
	// toTake is what this pass takes from a leaf, and apps is set where it preempts within the leaf.
	toTake resource.Resource
	apps   []*appShare
}

// A demand says what queues may ask for.
type demand struct{ countsReserved, pastGuarantee bool }

type deal struct {
	demand
	amount resource.Resource
	valid  bool
}

// prepare mirrors cloneQueues and updatePreemptableExtras, for the queues that have changed.
func (p *Policy) prepare(q *Queue) {
	if !q.Changed {
		return
	}
	q.Changed = false
	for _, child := range q.Children {
		p.prepare(child)
	}
	for partition := range q.Usage {
		if partition == len(q.shares) {
			q.shares = append(slices.Grow(q.shares, len(q.Usage)-partition), p.newShare(q, partition))
		}
		sh := &q.shares[partition]
		extra := p.calc.Greater(sh.total, resource.Subtract(sh.Used, sh.guarantee), resource.Resource{})
		sh.untouchable, sh.preemptable, sh.exposed, sh.dealt.valid = resource.Resource{}, resource.Resource{}, false, false
		switch {
		case q.Leaf && q.PreemptionDisabled:
			sh.untouchable = extra
		case q.Leaf:
			sh.preemptable, sh.exposed = extra, p.compare(sh.Used, sh.tolerated) > 0
		default:
			for _, child := range q.Children {
				below := &child.shares[partition]
				sh.preemptable, sh.exposed = resource.Add(sh.preemptable, below.preemptable), sh.exposed || below.exposed
			}
			if p.calc.Compare(sh.total, sh.preemptable, extra) < 0 {
				sh.untouchable = resource.Subtract(extra, sh.preemptable)
			}
			sh.preemptable = p.calc.Lesser(sh.total, sh.preemptable, extra)
		}
	}
}

func (p *Policy) newShare(q *Queue, partition int) share {
	sh := share{Usage: &q.Usage[partition], queue: q, partition: partition, total: *p.cluster.Partitions[partition].Total}
	sh.guarantee, sh.maximum = bounds(p.cluster, q.Queue, partition)
	sh.tolerated = resource.Multiply(sh.guarantee, 1+p.DeadZone)
	if q.Parent != nil && q.Parent.OrderingPolicy == "priority-utilization" {
		sh.priority = q.Priority
	}
	return sh
}

// borrowers mirrors PreemptableResourceCalculator.computeIdealAllocation. It returns the leaves that have something to give up.
func (p *Policy) borrowers(root *Queue, d demand) (leaves []*Queue) {
	for partition := range root.shares {
		sh := &root.shares[partition]
		sh.ideal = sh.guarantee
		leaves = p.shareOut(sh, d, leaves)
	}
	slices.SortFunc(leaves, func(a, b *Queue) int { return cmp.Compare(p.leafOrder[a.Queue], p.leafOrder[b.Queue]) })
	return slices.Compact(leaves)
}

// shareOut deals a parent's ideal amount to all below it, and appends the leaves that are to give something up.
func (p *Policy) shareOut(parent *share, d demand, leaves []*Queue) []*Queue {
	if !parent.exposed && !p.WithinQueues {
		return leaves
	}
	if last := parent.dealt; !last.valid || last.demand != d || !last.amount.Equal(parent.ideal) {
		parent.dealt, parent.wanting = deal{d, parent.ideal, true}, parent.wanting[:0]
		unassigned := p.fixpoint(parent, parent.ideal, d, true)
		p.fixpoint(parent, unassigned, d, false)
	}
	for _, sh := range parent.wanting {
		if p.WithinQueues && sh.queue.Leaf && !slices.Contains(p.underserved, sh) {
			p.underserved = append(p.underserved, sh)
		}
	}
	scale := p.scale(parent)
	for _, child := range parent.queue.Children {
		sh := &child.shares[parent.partition]
		if !child.Leaf {
			leaves = p.shareOut(sh, d, leaves)
			continue
		}
		sh.toTake, sh.apps = p.surplus(sh, parent.ideal, scale, d), nil
		if p.isPositive(sh.toTake) {
			leaves = append(leaves, child)
		}
	}
	return leaves
}

// scale is the part of its children's surplus that fits into this pass.
func (p *Policy) scale(parent *share) float32 {
	var needed resource.Resource
	for _, child := range parent.queue.Children {
		if sh := &child.shares[parent.partition]; p.calc.Compare(parent.ideal, sh.Used, sh.ideal) > 0 {
			needed = resource.Add(needed, resource.Subtract(sh.Used, sh.ideal))
		}
	}
	if p.calc.Compare(parent.ideal, needed, p.allowed) > 0 {
		return p.calc.Divide(parent.ideal, p.allowed, needed)
	}
	return 1
}

// surplus mirrors assignPreemption and calculateResToObtainByPartitionForLeafQueues.
func (p *Policy) surplus(leaf *share, whole resource.Resource, scale float32, d demand) resource.Resource {
	if !leaf.exposed {
		return resource.Resource{}
	}
	keeps := p.calc.Greater(whole, p.calc.Lesser(whole, resource.Add(leaf.Used, leaf.Pending), leaf.guarantee), leaf.ideal)
	if p.calc.Compare(whole, leaf.Used, keeps) <= 0 {
		return resource.Resource{}
	}
	surplus := resource.Multiply(resource.Subtract(leaf.Used, keeps), float64(scale))
	if d.countsReserved || !p.isPositive(surplus) {
		return surplus
	}
	return p.calc.ScaleUp(surplus, p.terminationFactor, resource.Resource{MemoryMB: 1, VCores: 1})
}

// fixpoint mirrors computeFixpointAllocation, for the children with a guarantee or for those with none. It returns what is left.
func (p *Policy) fixpoint(parent *share, unassigned resource.Resource, d demand, guaranteed bool) resource.Resource {
	whole, none := parent.ideal, resource.Resource{}
	skipped := !guaranteed && p.calc.Compare(whole, unassigned, none) <= 0
	needy := p.needy[:0]
	for _, child := range parent.queue.Children {
		sh := &child.shares[parent.partition]
		switch {
		case p.calc.Compare(whole, sh.guarantee, none) > 0 != guaranteed:
			continue
		case skipped:
			sh.ideal = none
			continue
		case p.calc.Compare(whole, sh.Used, sh.guarantee) > 0:
			sh.ideal = resource.Add(resource.MinEach(sh.guarantee, sh.Used), sh.untouchable)
		default:
			sh.ideal = sh.Used
		}
		unassigned = resource.Subtract(unassigned, sh.ideal)
		if p.calc.Compare(whole, sh.ideal, resource.Add(sh.Used, sh.Pending)) < 0 {
			needy = p.enqueue(needy, sh, whole, guaranteed)
		}
	}
	for _, sh := range slices.Backward(needy) {
		parent.wanting = append(parent.wanting, sh)
	}
	var room [8]*share
	for len(needy) > 0 && p.calc.Compare(whole, unassigned, none) > 0 {
		first := len(needy) - 1
		for first > 0 && byNeed(needy[first], needy[first-1]) >= 0 {
			first--
		}
		// All that are least served get their part of the same amount.
		turn := append(room[:0], needy[first:]...)
		var offerRoom [8]resource.Resource
		offers := offerRoom[:0]
		for _, sh := range turn {
			offers = append(offers, p.part(sh, needy, unassigned, guaranteed))
		}
		needy = needy[:first]
		for i, sh := range slices.Backward(turn) {
			if !p.anyAboveZero(unassigned) {
				break
			}
			accepted := p.offer(sh, resource.MinEach(offers[i], unassigned), whole, d)
			if p.calc.Compare(whole, accepted, none) > 0 {
				needy = p.enqueue(needy, sh, whole, guaranteed)
			}
			unassigned = resource.AtLeastZero(resource.Subtract(unassigned, accepted))
		}
	}
	p.needy = needy
	return unassigned
}

// enqueue keeps the least served queue last.
func (p *Policy) enqueue(needy []*share, sh *share, whole resource.Resource, guaranteed bool) []*share {
	sh.served = math.MaxInt32
	if guaranteed {
		sh.served = p.calc.Divide(whole, sh.ideal, sh.guarantee)
	}
	needy = append(needy, sh)
	for i := len(needy) - 1; i > 0 && byNeed(needy[i-1], sh) <= 0; i-- {
		needy[i-1], needy[i] = sh, needy[i-1]
	}
	return needy
}

func byNeed(a, b *share) int { return CompareUtilization(a.served, b.served, a.priority, b.priority) }

// part is a queue's part of an amount, among the needy ones.
func (p *Policy) part(sh *share, needy []*share, amount resource.Resource, guaranteed bool) resource.Resource {
	if !p.calc.Dominant {
		weight := p.weight(sh, needy, resource.MemoryType, guaranteed)
		return resource.MemoryOnly(jvm.Long(float64(float64(amount.MemoryMB)*weight) + 0.5))
	}
	for _, name := range p.types {
		amount = amount.With(name, jvm.Long(math.Ceil(float64(amount.Get(name))*p.weight(sh, needy, name, guaranteed))))
	}
	return amount
}

// weight mirrors resetCapacity, for one resource type.
func (p *Policy) weight(sh *share, needy []*share, name string, guaranteed bool) float64 {
	evenly := float64(1 / float32(len(needy)))
	if !guaranteed {
		return evenly
	}
	var sum int64
	var capacities float32
	roundedAway := false
	for _, other := range needy {
		amount, capacity := other.guarantee.Get(name), other.queue.Shares[other.partition].AbsoluteCapacity
		sum, capacities, roundedAway = sum+amount, capacities+capacity, roundedAway || amount == 0 && capacity != 0
	}
	switch sharesAll := p.cluster.Has(release.SharesUnguaranteedTypes); {
	case sharesAll && (sum == 0 || capacities == 0):
		return evenly
	case sharesAll && roundedAway:
		return float64(sh.queue.Shares[sh.partition].AbsoluteCapacity / capacities)
	case sum == 0:
		return 0
	}
	return float64(float32(sh.guarantee.Get(name)) / float32(sum))
}

// offer mirrors TempQueuePerPartition.offer, and returns what the queue accepts.
func (p *Policy) offer(sh *share, offered, whole resource.Resource, d demand) resource.Resource {
	pending := sh.Unreserved
	if d.countsReserved {
		pending = sh.Pending
	}
	wanted := resource.Subtract(resource.Add(sh.Used, pending), sh.ideal)
	accepted := resource.MinEach(resource.AtLeastZero(resource.Subtract(sh.maximum, sh.ideal)), p.calc.Lesser(whole, offered, wanted))
	if sh.queue.Leaf && !d.pastGuarantee {
		due := resource.Subtract(p.calc.Greater(whole, sh.Used, sh.guarantee), sh.ideal)
		accepted = p.calc.Lesser(whole, accepted, p.calc.Greater(whole, due, resource.Resource{}))
	}
	accepted = resource.MinEach(resource.AtLeastZero(accepted), offered)
	sh.ideal = resource.Add(sh.ideal, accepted)
	return accepted
}

// CompareUtilization mirrors PriorityUtilizationQueueOrderingPolicy.compare: priority decides among the queues that
// are below their guarantee, and among those that are not.
func CompareUtilization(usedA, usedB float32, priorityA, priorityB int) int {
	if priorityA != priorityB && (usedA < 1) == (usedB < 1) {
		return cmp.Compare(priorityB, priorityA)
	}
	return cmp.Compare(usedA, usedB)
}
