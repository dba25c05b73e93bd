package limits

import (
	"math"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// An AMLimiter works out what the ApplicationMasters of a leaf, and of one user in it, may hold.
type AMLimiter struct {
	*cluster.Cluster
	tree *queue.Tree
}

// NewAMLimiter returns the limiter for a cluster's queues, whose shares are resolved.
func NewAMLimiter(c *cluster.Cluster, tree *queue.Tree) *AMLimiter {
	return &AMLimiter{Cluster: c, tree: tree}
}

// idleLimit is ParentQueue.getResourceLimitsOfChild while nothing runs.
func (al *AMLimiter) idleLimit(q *queue.Queue, total *resource.Resource) *resource.Resource {
	if q.Parent == nil {
		return total
	}
	ceiling := q.Parent.Shares[0].Maximum
	if !al.Has(release.ParentCapsOwnLimit) {
		ceiling = al.maximumInWholeSteps(q, total)
	}
	if queue.Internal(q.Parent).IdleLimit == nil || ceiling == nil || al.Allocation.Minimum == nil {
		return nil
	}
	calc := al.Calculator()
	return new(calc.RoundDown(calc.Lesser(*total, *queue.Internal(q.Parent).IdleLimit, *ceiling), *al.Allocation.Minimum))
}

// maximumInWholeSteps is the queue's maximum in the default partition, rounded down to the minimum allocation.
func (al *AMLimiter) maximumInWholeSteps(q *queue.Queue, total *resource.Resource) *resource.Resource {
	share, whole := &q.Shares[0], al.Partitions[0].Total
	if !al.Has(release.AMLimitFollowsParents) {
		whole = total
	}
	switch {
	case share.Maximum == nil || whole == nil || al.Allocation.Minimum == nil:
		return nil
	case al.Has(release.AMLimitFromEffective):
		return new(al.Calculator().RoundDown(*share.Maximum, *al.Allocation.Minimum))
	}
	return new(al.Calculator().ScaleDown(*whole, float64(share.AbsoluteMaxCapacity), *al.Allocation.Minimum))
}

// amGuarantee is the leaf's guarantee in a partition, as its limits on ApplicationMasters take it.
func (al *AMLimiter) amGuarantee(q *queue.Queue, partition int, total *resource.Resource) *resource.Resource {
	share, whole := &q.Shares[partition], al.Partitions[partition].Total
	if !al.Has(release.AMLimitPerPartition) {
		share, whole = &q.Shares[0], total
	}
	switch {
	case share.Guaranteed == nil || total == nil || al.Allocation.Minimum == nil:
		return nil
	case al.Has(release.AMLimitFromEffective):
		return share.Guaranteed
	}
	return new(al.Calculator().ScaleUp(*whole, float64(share.AbsoluteCapacity), *al.Allocation.Minimum))
}

// Base returns what the AM percent is a part of, in one of the leaf's partitions on an idle cluster: the
// guarantee or, in the default partition, as much as the leaf could grow to. It is nil if it is unknown.
func (al *AMLimiter) Base(q *queue.Queue, partition int, total *resource.Resource) *resource.Resource {
	guarantee, idleMax := al.amGuarantee(q, partition, total), &resource.Resource{}
	if partition == 0 || !al.Has(release.AMLimitPerPartition) {
		idleMax = al.idleMaximum(q, total)
	}
	if guarantee == nil || idleMax == nil {
		return nil
	}
	switch calc := al.Calculator(); {
	case !al.Has(release.AMLimitPerPartition):
		return new(calc.Greater(*total, *guarantee, *idleMax))
	case !al.Has(release.AMLimitNeedsFit):
		return new(calc.Greater(*total, *idleMax, *guarantee))
	case calc.FitsIn(*guarantee, *idleMax):
		return idleMax
	}
	return guarantee
}

// idleMaximum is LeafQueue.updateCurrentResourceLimits while nothing runs.
func (al *AMLimiter) idleMaximum(q *queue.Queue, total *resource.Resource) *resource.Resource {
	own := al.maximumInWholeSteps(q, total)
	switch {
	case own == nil || !al.Has(release.AMLimitFollowsParents):
		return own
	case queue.Internal(q).IdleLimit == nil:
		return nil
	}
	return new(al.Calculator().Lesser(*total, *own, *queue.Internal(q).IdleLimit))
}

// QueueLimit is LeafQueue.calculateAndGetAMResourceLimitPerPartition. Releases that lack it have one limit for all partitions.
func (al *AMLimiter) QueueLimit(q *queue.Queue, partition int, total *resource.Resource) *resource.Resource {
	base, percent := al.Base(q, partition, total), float64(al.tree.AMPercentIn(q, q.Shares[partition].Partition))
	if base == nil || math.IsNaN(percent) {
		return nil
	}
	return new(al.overflowed(al.Calculator().ScaleUp(*base, percent, *al.Allocation.Minimum)))
}

// overflowed returns what Hadoop's ints make of an amount that multiplyAndNormalizeUp took past them.
func (al *AMLimiter) overflowed(r resource.Resource) resource.Resource {
	step := al.Allocation.Minimum
	wrap := func(amount, step int64) int64 {
		if amount <= math.MaxInt32 {
			return amount
		}
		return int64(int32(math.MaxInt32+step-1) / int32(step) * int32(step))
	}
	if al.Has(release.ResourceTypes) {
		r.VCores = min(r.VCores, math.MaxInt32)
		return r
	}
	r.VCores = wrap(r.VCores, step.VCores)
	if al.Has(release.MemoryIsInt) {
		r.MemoryMB = wrap(r.MemoryMB, step.MemoryMB)
		if !al.Allocation.Dominant {
			r = resource.MemoryOnly(r.MemoryMB)
		}
	}
	return r
}

// UserLimit returns what one user's ApplicationMasters may hold in a partition of the leaf while
// that many users, the others of weight 1, are active in it. It is nil if it is unknown, or if the release has no AM limit.
func (al *AMLimiter) UserLimit(q *queue.Queue, partition int, user string, activeUsers int) *resource.Resource {
	total, queueLimit := al.Total(), q.Shares[partition].AMLimit
	weight, _ := al.tree.WeightOfUser(q, user)
	if queueLimit == nil || queue.Internal(q).UserLimitsUnknown || math.IsNaN(float64(weight)) {
		return nil
	}
	sharers := float32(max(activeUsers, 1))
	if weighted := float32(activeUsers-1) + weight; activeUsers > 0 && weighted > 0 && al.Has(release.UserAMLimitSumsWeights) {
		sharers = weighted
	}
	part := max(q.MinimumUserLimitPercent/100, 1/sharers)
	if al.Has(release.QueueUserWeights) {
		part = min(float32(part*weight), 1)
	}
	percent := al.tree.AMPercentIn(q, q.Shares[partition].Partition)
	if !al.tree.HasNoUserLimitFactor(q) {
		percent = float32(float32(percent*part) * q.UserLimitFactor)
	}
	calc := al.Calculator()
	limit := calc.ScaleUp(*al.amGuarantee(q, partition, total), float64(percent), *al.Allocation.Minimum)
	if al.Has(release.AMLimitPerPartition) {
		limit = calc.Lesser(*total, limit, *queueLimit)
	}
	return &limit
}

// countActiveApplications is CSQueueUtils.computeMaxActiveApplications, which takes each AM to be of the minimum size.
func (al *AMLimiter) countActiveApplications(q *queue.Queue, total *resource.Resource) {
	share := &q.Shares[0]
	if total == nil || al.Allocation.Minimum == nil || math.IsNaN(float64(queue.Internal(q).AMPercent)) {
		return
	}
	atLeastOne := func(f float32) int { return max(int(jvm.Int(math.Ceil(float64(f)))), 1) }
	masters := float32(al.Calculator().Ratio(*total, *al.Allocation.Minimum) * queue.Internal(q).AMPercent)
	if share.Maximum != nil {
		q.MaxActiveApplications = new(atLeastOne(masters * share.AbsoluteMaxCapacity))
	}
	if share.Guaranteed != nil && !queue.Internal(q).UserLimitsUnknown {
		guaranteed := float32(atLeastOne(masters * share.AbsoluteCapacity))
		q.MaxActiveApplicationsPerUser = new(atLeastOne(float32(guaranteed*(q.MinimumUserLimitPercent/100)) * q.UserLimitFactor))
	}
}
