package capacity

import (
	"fmt"

	"caplint/internal/jvm"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// maximumSlack is CSQueueUtils.EPSILON in the releases that compare with it at start-up.
const maximumSlack float32 = 0.0001

// checkMaximumFraction refuses a capacity above the maximum, where both are percentages.
func (r *shareResolver) checkMaximumFraction(c *claimant, cl, above *claim) {
	hadoop := r.maximumError(c, cl)
	if hadoop == "" {
		return
	}
	cl.overMaximum = true
	if exceeds := cl.capacity.relative > cl.maximum.relative; above.overMaximum && !exceeds {
		return
	}
	capacity := percentText(cl.capacity.relative)
	refusal := Refusal{
		Code: ruleid.MaximumBelowCapacity, Hadoop: hadoop,
		Message: fmt.Sprintf("%s has a capacity of %s%%%s, above its maximum of %s%%",
			c.Path, capacity, phrase.InPartition(cl.label), percentText(cl.maximum.relative)),
		Remedy:  fmt.Sprintf("Raise the maximum to at least %s, or lower the capacity.", capacity),
		Setting: *cl.maximum.setting, Related: []Setting{*cl.capacity.setting},
	}
	if cl.maximum.setting.IsSet() {
		refusal.Changes = []Change{{Setting: *cl.maximum.setting, Value: capacity}}
	}
	r.refuseShare(c, refusal)
}

// maximumError returns what Hadoop says of a capacity above the maximum, or "" if it accepts the two.
func (r *shareResolver) maximumError(c *claimant, cl *claim) string {
	capacity, maximum := &cl.capacity, &cl.maximum
	if capacity.faulty || maximum.faulty {
		return ""
	}
	if r.release.Has(release.ComparesRelativeMaximum) && capacity.relative > maximum.relative {
		return fmt.Sprintf("Illegal queue capacity setting, (capacity=%s) > (maximum-capacity=%s). When label=[%s]",
			jvm.FloatString(capacity.relative), jvm.FloatString(maximum.relative), cl.label)
	}
	if capacity.vague || maximum.vague {
		return ""
	}
	if r.release.Has(release.BoundsMaximumCapacity) && maximum.absolute < capacity.absolute-maximumSlack {
		return illegalAbsoluteMaximum(c.Name, capacity.absolute, maximum.absolute)
	}
	if exceeds := capacity.absolute > maximum.absolute; !exceeds || !r.release.Has(release.ComparesAbsoluteMaximum) {
		return ""
	}
	figures := fmt.Sprintf("(abs-capacity=%s) > (abs-maximum-capacity=%s)", jvm.FloatString(capacity.absolute), jvm.FloatString(maximum.absolute))
	if r.release.Has(release.MaximumErrorNamesQueue) {
		return fmt.Sprintf("Illegal queue capacity setting %s for queue=[%s],label=[%s]", figures, c.Path, cl.label)
	}
	return fmt.Sprintf("Illegal queue capacity setting, %s. When label=[%s]", figures, cl.label)
}

func illegalAbsoluteMaximum(queue string, capacity, maximum float32) string {
	return fmt.Sprintf("Illegal call to setMaxCapacity. Queue '%s' has an absolute capacity (%s) greater than its absolute maximumCapacity (%s)",
		queue, jvm.FloatString(capacity), jvm.FloatString(maximum))
}

// checkMaximumAmount compares absolute resources with the queue's maximum and its parent's, and
// hands the parent's down to a queue that has none.
func (r *shareResolver) checkMaximumAmount(c *claimant, cl, above *claim) {
	own, parents, minimum := cl.maximum.written(), above.maximum.written(), cl.capacity.written()
	if own.isZero() && minimum.isZero() || c.isTemplate() {
		return
	}
	exceeds := func(a, b writtenAmount) bool { return !b.isZero() && r.compareAmounts(r.checkedAgainst(), a, b) > 0 }
	if exceeds(own, parents) {
		source := c.parent.maximumSource(cl.label)
		r.refuseShare(c, Refusal{
			Code:    ruleid.ChildExceedsParent,
			Message: fmt.Sprintf("the maximum of %s%s (%s) is above its parent's (%s)", c.Path, phrase.InPartition(cl.label), own, parents),
			Hadoop: fmt.Sprintf("Max resource configuration %s is greater than parents max value:%s in queue:%s",
				own.javaString(), parents.javaString(), r.errorName(c)),
			Remedy:  "Lower this maximum to its parent's, or raise the parent's.",
			Setting: *cl.maximum.setting, Related: []Setting{source},
			Changes: []Change{{Setting: *cl.maximum.setting, Value: source.Value}},
		})
	}
	limit := own
	if own.isZero() && !cl.maximum.faulty {
		cl.maximum.amount, cl.maximum.units = parents.Resource, parents.units
		if r.release.Has(release.CapacityVectors) && !above.overMaximum {
			limit = parents
		}
		cl.overMaximum = above.overMaximum
	}
	if exceeds(minimum, limit) {
		cl.overMaximum = true
		r.refuseShare(c, Refusal{
			Code:    ruleid.MaximumBelowCapacity,
			Message: fmt.Sprintf("the capacity of %s%s (%s) is above its maximum (%s)", c.Path, phrase.InPartition(cl.label), minimum, limit),
			Hadoop: fmt.Sprintf("Min resource configuration %s is greater than its max value:%s in queue:%s",
				minimum.javaString(), limit.javaString(), r.errorName(c)),
			Remedy:  "Raise the maximum to at least the capacity, or lower the capacity.",
			Setting: c.maximumSource(cl.label), Related: []Setting{*cl.capacity.setting},
		})
	}
}

// maximumSource returns the setting from which the queue has its absolute maximum: its own or an ancestor's.
func (c *claimant) maximumSource(label string) Setting {
	for at := c; at != nil; at = at.parent {
		if maximum := &at.of(label).maximum; maximum.bracketed {
			return *maximum.setting
		}
	}
	return c.LabelSetting(label, maximumSuffix)
}

// errorName returns the queue as Hadoop's errors about absolute resources name it.
func (r *shareResolver) errorName(c *claimant) string {
	if r.release.Has(release.CapacityErrorsNamePaths) {
		return c.Path
	}
	return c.Name
}

// checkChildAmounts refuses children whose absolute resources come to more than their parent's.
func (r *shareResolver) checkChildAmounts(c *claimant, cl *claim, members []member) {
	own, sum := cl.capacity.amount, sumOfAmounts(members)
	var partition Resource
	if r.refreshing {
		partition, _ = r.total(cl.label)
	}
	if own.isZero() || r.compareAmounts(partition, cl.capacity.written(), writtenAmount{Resource: sum}) >= 0 {
		return
	}
	r.refuse(Refusal{
		Code:    ruleid.ChildExceedsParent,
		Message: fmt.Sprintf("children of %s%s add up to %s, more than its own %s", c.Path, phrase.InPartition(cl.label), sum, own),
		Hadoop:  fmt.Sprintf("Parent Queues capacity: %s is less than to its children:%s for queue:%s", own.javaString(), sum.javaString(), c.Name),
		Remedy:  fmt.Sprintf("Raise the capacity of %s to %s, or lower its children's.", c.Path, absoluteText(own.maxEach(sum))),
		Setting: *cl.capacity.setting, Related: capacitySettings(members),
	})
}

func sumOfAmounts(members []member) Resource {
	var sum Resource
	for _, m := range members {
		sum = sum.plus(m.capacity.amount)
	}
	return sum
}
