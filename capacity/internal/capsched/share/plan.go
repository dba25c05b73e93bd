package share

import (
	"fmt"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// entitleToWholePlan gives a plan's default queue all of the plan, in the default partition.
func (r *resolver) entitleToWholePlan(c *queueCapacities) {
	lc, above := c.ensure(""), c.parent.labels[0]
	lc.configured = true
	lc.capacity = bound{setting: above.capacity.setting, relative: 1, vector: r.uniformVector(100, queue.PercentMode)}
	lc.maximum = bound{setting: above.maximum.setting, relative: 1, vector: r.uniformVector(100, queue.PercentMode)}
	lc.capacity.follow(&above.capacity, 1)
	lc.maximum.follow(&above.maximum, 1)
	// A plan's own vectors are its percentages, whatever was written (overrideCapacityVectorsForSpecialQueues).
	for _, plan := range c.parent.labels {
		plan.capacity.vector = r.uniformVector(float64(plan.capacity.relative*100), queue.PercentMode)
		plan.maximum.vector = r.uniformVector(float64(plan.maximum.relative*100), queue.PercentMode)
	}
}

// planSlack is CSQueueUtils.EPSILON in the releases that have no other check of a maximum.
const planSlack float32 = 0.001

// checkPlan finds what keeps a reservable queue from handing all of itself to its default queue.
func (r *resolver) checkPlan(c *queueCapacities) {
	for _, lc := range c.labels {
		refused := refusal.Refusal{Code: ruleid.CapacitySum,
			Setting: *lc.capacity.setting, Related: []conf.Setting{c.Setting("reservable")}}
		switch {
		case lc.capacity.absoluteUnknown || lc.maximum.absoluteUnknown:
			continue
		case r.Has(release.SumsByCapacityMode):
			if exceeds := lc.maximum.absolute < lc.capacity.absolute-planSlack; lc.label != "" || !exceeds {
				continue
			}
			refused.Code, refused.Hadoop = ruleid.MaximumBelowCapacity,
				illegalAbsoluteMaximum(c.children[0].Path, lc.capacity.absolute, lc.maximum.absolute)
			refused.Message = fmt.Sprintf("the reservable queue %s has a capacity above its maximum", c.Path)
			refused.Remedy, refused.Related = "Raise the maximum, or lower the capacity.", append(refused.Related, *lc.maximum.setting)
		case lc.label == "" && lc.capacity.relative == 0:
			refused.Code, refused.Hadoop = ruleid.CapacityUnderEmptyParent, r.sumError(c, "", 1)
			refused.Message = fmt.Sprintf("the reservable queue %s has no percentage to hand to its default queue", c.Path)
			refused.Remedy = "Give it a percentage above 0, or do not make it reservable."
		case lc.label != "" && lc.capacity.relative > 0:
			refused.Hadoop = r.sumError(c, lc.label, 0)
			refused.Message = fmt.Sprintf("the reservable queue %s has capacity%s, which its default queue cannot take",
				c.Path, phrase.InPartition(lc.label))
			refused.Remedy = "Give this capacity to a sibling, or do not make the queue reservable."
		default:
			continue
		}
		r.log.Refuse(refused)
	}
}
