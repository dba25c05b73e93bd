package capacity

import (
	"fmt"

	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// entitleToWholePlan gives a plan's default queue all of the plan, in the default partition.
func (r *shareResolver) entitleToWholePlan(c *claimant) {
	cl, above := c.ensure(""), c.parent.claims[0]
	cl.configured = true
	cl.capacity = claimBound{setting: above.capacity.setting, relative: 1, vector: r.uniformVector(100, PercentMode)}
	cl.maximum = claimBound{setting: above.maximum.setting, relative: 1, vector: r.uniformVector(100, PercentMode)}
	cl.capacity.follow(&above.capacity, 1)
	cl.maximum.follow(&above.maximum, 1)
	// A plan's own vectors are its percentages, whatever was written (overrideCapacityVectorsForSpecialQueues).
	for _, plan := range c.parent.claims {
		plan.capacity.vector = r.uniformVector(float64(plan.capacity.relative*100), PercentMode)
		plan.maximum.vector = r.uniformVector(float64(plan.maximum.relative*100), PercentMode)
	}
}

// planSlack is CSQueueUtils.EPSILON in the releases that have no other check of a maximum.
const planSlack float32 = 0.001

// checkPlan finds what keeps a reservable queue from handing all of itself to its default queue.
func (r *shareResolver) checkPlan(c *claimant) {
	for _, cl := range c.claims {
		refusal := Refusal{Code: ruleid.CapacitySum, Setting: *cl.capacity.setting, Related: []Setting{c.Setting("reservable")}}
		switch {
		case cl.capacity.vague || cl.maximum.vague:
			continue
		case r.release.Has(release.SumsByCapacityMode):
			if exceeds := cl.maximum.absolute < cl.capacity.absolute-planSlack; cl.label != "" || !exceeds {
				continue
			}
			refusal.Code, refusal.Hadoop = ruleid.MaximumBelowCapacity, illegalAbsoluteMaximum(c.children[0].Path, cl.capacity.absolute, cl.maximum.absolute)
			refusal.Message = fmt.Sprintf("the reservable queue %s has a capacity above its maximum", c.Path)
			refusal.Remedy, refusal.Related = "Raise the maximum, or lower the capacity.", append(refusal.Related, *cl.maximum.setting)
		case cl.label == "" && cl.capacity.relative == 0:
			refusal.Code, refusal.Hadoop = ruleid.CapacityUnderEmptyParent, r.sumError(c, "", 1)
			refusal.Message = fmt.Sprintf("the reservable queue %s has no percentage to hand to its default queue", c.Path)
			refusal.Remedy = "Give it a percentage above 0, or do not make it reservable."
		case cl.label != "" && cl.capacity.relative > 0:
			refusal.Hadoop = r.sumError(c, cl.label, 0)
			refusal.Message = fmt.Sprintf("the reservable queue %s has capacity%s, which its default queue cannot take", c.Path, phrase.InPartition(cl.label))
			refusal.Remedy = "Give this capacity to a sibling, or do not make the queue reservable."
		default:
			continue
		}
		r.refuse(refusal)
	}
}
