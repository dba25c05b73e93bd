package share

import (
	"fmt"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// maximumSlack is CSQueueUtils.EPSILON in the releases that compare with it at start-up.
const maximumSlack float32 = 0.0001

// checkMaximumFraction refuses a capacity above the maximum, where both are percentages.
func (r *resolver) checkMaximumFraction(c *queueCapacities, lc, above *labelCapacity) {
	hadoop := r.maximumError(c, lc)
	if hadoop == "" {
		return
	}
	lc.overMaximum = true
	if exceeds := lc.capacity.relative > lc.maximum.relative; above.overMaximum && !exceeds {
		return
	}
	capacity := percentText(lc.capacity.relative)
	refused := refusal.Refusal{
		Code: ruleid.MaximumBelowCapacity, Hadoop: hadoop,
		Message: fmt.Sprintf("%s has a capacity of %s%%%s, above its maximum of %s%%",
			c.Path, capacity, phrase.InPartition(lc.label), percentText(lc.maximum.relative)),
		Remedy:  fmt.Sprintf("Raise the maximum to at least %s, or lower the capacity.", capacity),
		Setting: *lc.maximum.setting, Related: []conf.Setting{*lc.capacity.setting},
	}
	if lc.maximum.setting.IsSet() {
		refused.Changes = []refusal.Change{{Setting: *lc.maximum.setting, Value: capacity}}
	}
	r.refuseShare(c, refused)
}

// maximumError returns what Hadoop says of a capacity above the maximum, or "" if it accepts the two.
func (r *resolver) maximumError(c *queueCapacities, lc *labelCapacity) string {
	capacity, maximum := &lc.capacity, &lc.maximum
	if capacity.faulty || maximum.faulty {
		return ""
	}
	if r.Has(release.ComparesRelativeMaximum) && capacity.relative > maximum.relative {
		return fmt.Sprintf("Illegal queue capacity setting, (capacity=%s) > (maximum-capacity=%s). When label=[%s]",
			jvm.FloatString(capacity.relative), jvm.FloatString(maximum.relative), lc.label)
	}
	if capacity.absoluteUnknown || maximum.absoluteUnknown {
		return ""
	}
	if r.Has(release.BoundsMaximumCapacity) && maximum.absolute < capacity.absolute-maximumSlack {
		return illegalAbsoluteMaximum(c.Name, capacity.absolute, maximum.absolute)
	}
	if exceeds := capacity.absolute > maximum.absolute; !exceeds || !r.Has(release.ComparesAbsoluteMaximum) {
		return ""
	}
	figures := fmt.Sprintf("(abs-capacity=%s) > (abs-maximum-capacity=%s)",
		jvm.FloatString(capacity.absolute), jvm.FloatString(maximum.absolute))
	if r.Has(release.MaximumErrorNamesQueue) {
		return fmt.Sprintf("Illegal queue capacity setting %s for queue=[%s],label=[%s]", figures, c.Path, lc.label)
	}
	return fmt.Sprintf("Illegal queue capacity setting, %s. When label=[%s]", figures, lc.label)
}

func illegalAbsoluteMaximum(ofQueue string, capacity, maximum float32) string {
	return fmt.Sprintf(
		"Illegal call to setMaxCapacity. Queue '%s' has an absolute capacity (%s) greater than its absolute maximumCapacity (%s)",
		ofQueue, jvm.FloatString(capacity), jvm.FloatString(maximum))
}

// checkMaximumAmount compares absolute resources with the queue's maximum and its parent's, and
// hands the parent's down to a queue that has none.
func (r *resolver) checkMaximumAmount(c *queueCapacities, lc, above *labelCapacity) {
	own, parents, minimum := lc.maximum.withUnits(), above.maximum.withUnits(), lc.capacity.withUnits()
	if resource.IsZero(own.Resource) && resource.IsZero(minimum.Resource) || c.isTemplate() {
		return
	}
	exceeds := func(a, b amountWithUnits) bool {
		return !resource.IsZero(b.Resource) && r.compareAmounts(r.checkedAgainst(), a, b) > 0
	}
	if exceeds(own, parents) {
		source := c.parent.maximumSource(lc.label)
		r.refuseShare(c, refusal.Refusal{
			Code:    ruleid.ChildExceedsParent,
			Message: fmt.Sprintf("the maximum of %s%s (%s) is above its parent's (%s)", c.Path, phrase.InPartition(lc.label), own, parents),
			Hadoop: fmt.Sprintf("Max resource configuration %s is greater than parents max value:%s in queue:%s",
				resource.JavaString(own.Resource), resource.JavaString(parents.Resource), r.errorName(c)),
			Remedy:  "Lower this maximum to its parent's, or raise the parent's.",
			Setting: *lc.maximum.setting, Related: []conf.Setting{source},
			Changes: []refusal.Change{{Setting: *lc.maximum.setting, Value: source.Value}},
		})
	}
	limit := own
	if resource.IsZero(own.Resource) && !lc.maximum.faulty {
		lc.maximum.amount, lc.maximum.units = parents.Resource, parents.units
		if r.Has(release.CapacityVectors) && !above.overMaximum {
			limit = parents
		}
		lc.overMaximum = above.overMaximum
	}
	if exceeds(minimum, limit) {
		lc.overMaximum = true
		r.refuseShare(c, refusal.Refusal{
			Code: ruleid.MaximumBelowCapacity,
			Message: fmt.Sprintf("the capacity of %s%s (%s) is above its maximum (%s)",
				c.Path, phrase.InPartition(lc.label), minimum, limit),
			Hadoop: fmt.Sprintf("Min resource configuration %s is greater than its max value:%s in queue:%s",
				resource.JavaString(minimum.Resource), resource.JavaString(limit.Resource), r.errorName(c)),
			Remedy:  "Raise the maximum to at least the capacity, or lower the capacity.",
			Setting: c.maximumSource(lc.label), Related: []conf.Setting{*lc.capacity.setting},
		})
	}
}

// maximumSource returns the setting from which the queue has its absolute maximum: its own or an ancestor's.
func (c *queueCapacities) maximumSource(label string) conf.Setting {
	for at := c; at != nil; at = at.parent {
		if maximum := &at.of(label).maximum; maximum.bracketed {
			return *maximum.setting
		}
	}
	return c.LabelSetting(label, queue.MaximumCapacityKey)
}

// errorName returns the queue as Hadoop's errors about absolute resources name it.
func (r *resolver) errorName(c *queueCapacities) string {
	if r.Has(release.CapacityErrorsNamePaths) {
		return c.Path
	}
	return c.Name
}

// checkChildAmounts refuses children whose absolute resources come to more than their parent's.
func (r *resolver) checkChildAmounts(c *queueCapacities, lc *labelCapacity, children []childCapacity) {
	own, sum := lc.capacity.amount, sumOfAmounts(children)
	var partition resource.Resource
	if r.Refreshing {
		partition, _ = r.total(lc.label)
	}
	if resource.IsZero(own) || r.compareAmounts(partition, lc.capacity.withUnits(), amountWithUnits{Resource: sum}) >= 0 {
		return
	}
	r.log.Refuse(refusal.Refusal{
		Code:    ruleid.ChildExceedsParent,
		Message: fmt.Sprintf("children of %s%s add up to %s, more than its own %s", c.Path, phrase.InPartition(lc.label), sum, own),
		Hadoop: fmt.Sprintf("Parent Queues capacity: %s is less than to its children:%s for queue:%s",
			resource.JavaString(own), resource.JavaString(sum), c.Name),
		Remedy:  fmt.Sprintf("Raise the capacity of %s to %s, or lower its children's.", c.Path, absoluteText(resource.MaxEach(own, sum))),
		Setting: *lc.capacity.setting, Related: capacitySettings(children),
	})
}

func sumOfAmounts(children []childCapacity) resource.Resource {
	var sum resource.Resource
	for _, cc := range children {
		sum = resource.Add(sum, cc.capacity.amount)
	}
	return sum
}
