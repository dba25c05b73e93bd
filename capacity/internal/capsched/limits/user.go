package limits

import (
	"math"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// UserMaximum returns the most that a leaf's only user is let grow to in a partition, as a fraction of it and as an amount:
// the ceiling of UsersManager.computeUserLimit before rounding, within the leaf's maximum.
func UserMaximum(c *cluster.Cluster, q *queue.Queue, partition int) (fraction float32, most *resource.Resource) {
	share, factor := &q.Shares[partition], q.UserLimitFactor
	if queue.Internal(q).UserLimitsUnknown || math.IsNaN(float64(factor)) {
		return queue.UnknownFraction(), nil
	}
	noGuarantee := share.AbsoluteCapacity == 0 && (share.Guaranteed == nil || resource.IsZero(*share.Guaranteed))
	if c.Has(release.UserLimitFactorOff) && (factor == -1 || noGuarantee) {
		return share.AbsoluteMaxCapacity, share.Maximum
	}
	factor = max(factor, 0)
	fraction = min(share.AbsoluteCapacity*factor, share.AbsoluteMaxCapacity)
	if share.Guaranteed == nil || share.Maximum == nil || c.Allocation.Minimum == nil || c.Partitions[partition].Total == nil {
		return fraction, nil
	}
	base := c.Calculator().Greater(*c.Partitions[partition].Total, *share.Guaranteed, *c.Allocation.Minimum)
	return fraction, new(resource.MinEach(resource.Multiply(base, float64(factor)), *share.Maximum))
}
