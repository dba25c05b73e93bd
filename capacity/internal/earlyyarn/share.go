package earlyyarn

import (
	"fmt"
	"math"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/oldsched"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

func (b *builder) share(q *queue.Queue, percent float32) {
	capacity, maximum := q.Setting("capacity"), q.Setting("maximum-capacity")
	parent := queue.Share{AbsoluteCapacity: 1, AbsoluteMaxCapacity: 1}
	if q.Parent != nil {
		parent = q.Parent.Shares[0]
	}
	share := oldsched.UnknownShare(&capacity, &maximum)
	share.AbsoluteCapacity = float32(parent.AbsoluteCapacity * (percent / 100))
	if b.Has(release.MaximumOfParentCapacity) {
		share.AbsoluteMaxCapacity = b.maximumOfParentCapacity(maximum, parent)
	} else {
		share.AbsoluteMaxCapacity = b.maximumOfParentMaximum(q, percent, parent)
	}
	share.Guaranteed, share.Maximum = b.part(share.AbsoluteCapacity), b.part(min(max(share.AbsoluteMaxCapacity, 0), 1))
	if share.Maximum != nil && parent.Maximum != nil {
		share.Maximum.MemoryMB = min(share.Maximum.MemoryMB, parent.Maximum.MemoryMB)
	}
	q.Shares = []queue.Share{share}
}

func (sc *Scheduler) part(fraction float32) *resource.Resource {
	total := sc.Partitions[0].Total
	if total == nil || math.IsNaN(float64(fraction)) {
		return nil
	}
	return &resource.Resource{MemoryMB: jvm.Long(float32(fraction * float32(total.MemoryMB)))}
}

// maximumOfParentCapacity is the arithmetic of 0.23.0. For a queue with no maximum Hadoop holds a huge number,
// which stands for no limit of its own; we give the limit that its ancestors put on it.
func (b *builder) maximumOfParentCapacity(maximum conf.Setting, parent queue.Share) float32 {
	switch percent, ok := b.log.Int(maximum, undefinedCapacity, refusal.StopsStart); {
	case !ok:
		return queue.UnknownFraction()
	case percent == undefinedCapacity:
		return parent.AbsoluteMaxCapacity
	default:
		return float32(parent.AbsoluteCapacity*float32(percent)) / 100
	}
}

// hasMaximum reports whether the scheduler tests a maximum of the queue's own.
func (sc *Scheduler) hasMaximum(q *queue.Queue) bool {
	percent, _ := q.Setting("maximum-capacity").Int(undefinedCapacity) // A bad value leaves the share unknown.
	return percent != undefinedCapacity || !sc.Has(release.MaximumOfParentCapacity)
}

// maximumOfParentMaximum mirrors CSQueueUtils.checkMaxCapacity and computeAbsoluteMaximumCapacity.
func (b *builder) maximumOfParentMaximum(q *queue.Queue, capacity float32, parent queue.Share) float32 {
	s := q.Setting("maximum-capacity")
	percent, ok := b.log.Int(s, 100, refusal.StopsStart)
	if !ok {
		return queue.UnknownFraction()
	}
	fraction := float32(percent) / 100
	r := refusal.Refusal{
		Hadoop: fmt.Sprintf("Illegal value  of maximumCapacity %s used in call to setMaxCapacity for queue %s",
			jvm.FloatString(fraction), q.Name),
		Setting: s,
	}
	switch {
	case percent < 0 || percent > 100:
		r.Code, r.Message = ruleid.CapacityOutOfRange, fmt.Sprintf("the maximum capacity of %s is %d%%, outside 0 to 100", q.Path, percent)
		r.Remedy, r.Changes = "Write 100 for no maximum: this release does not take -1.", []refusal.Change{{Setting: s, Value: "100"}}
	case float32(percent) < capacity:
		r.Code, r.Message = ruleid.MaximumBelowCapacity,
			fmt.Sprintf("the maximum capacity of %s is %d%%, below its capacity of %v%%", q.Path, percent, capacity)
		r.Remedy, r.Related = fmt.Sprintf("Raise the maximum to %v or more.", capacity), []conf.Setting{q.Setting("capacity")}
		r.Changes = []refusal.Change{{Setting: s, Value: fmt.Sprint(capacity)}}
	default:
		return float32(parent.AbsoluteMaxCapacity * fraction)
	}
	b.log.Refuse(r)
	return queue.UnknownFraction()
}

// amUnitMB is what 0.23.0 counts for each ApplicationMaster, whatever it asks for.
const amUnitMB = 2048

// readLimits mirrors the constructor of LeafQueue.
func (b *builder) readLimits(q *queue.Queue) {
	settings := b.Conf(conf.QueueScheduler)
	q.MaxAllocation = b.Allocation.Maximum
	q.MinimumUserLimitPercent, q.UserLimitFactor = queue.UnknownFraction(), queue.UnknownFraction()
	if percent, ok := b.log.Int(q.Setting("minimum-user-limit-percent"), 100, refusal.StopsStart); ok {
		q.MinimumUserLimitPercent = float32(percent)
	}
	if factor, ok := b.log.Float(q.Setting("user-limit-factor"), 1, refusal.StopsStart); ok {
		q.UserLimitFactor = factor
	}
	share := q.Shares[0]
	system, ok := b.log.Int(settings.Get(conf.SchedulerPrefix+"maximum-applications"), 10000, refusal.StopsStart)
	if ok && !math.IsNaN(float64(share.AbsoluteCapacity)) {
		q.MaxApplications = queue.Truncate(float32(float32(system) * share.AbsoluteCapacity))
		q.MaxApplicationsPerUser = queue.Truncate(userPart(q, *q.MaxApplications))
	}
	amPercent, ok := b.log.Float(settings.Get(conf.SchedulerPrefix+"maximum-am-resource-percent"), 0.1, refusal.StopsStart)
	queue.Internal(q).AMPercent = amPercent
	if !ok {
		queue.Internal(q).AMPercent = queue.UnknownFraction()
	}
	total := b.Partitions[0].Total
	if !ok || total == nil || b.Allocation.Increment == nil {
		return
	}
	if b.Has(release.ActiveApplicationsTruncate) {
		active := float32(float32(float32(total.MemoryMB)/amUnitMB*amPercent) * share.AbsoluteCapacity)
		q.MaxActiveApplications = queue.Truncate(max(active, 1))
		if q.MaxActiveApplications != nil {
			q.MaxActiveApplicationsPerUser = queue.Truncate(userPart(q, *q.MaxActiveApplications))
		}
		return
	}
	atLeastOne := func(f float32) *int { return queue.Truncate(max(float32(math.Ceil(float64(f))), 1)) }
	containers := float32(total.MemoryMB) / float32(b.Allocation.Minimum.MemoryMB)
	q.MaxActiveApplications = atLeastOne(float32(float32(containers*amPercent) * share.AbsoluteMaxCapacity))
	if q.MaxActiveApplications != nil {
		q.MaxActiveApplicationsPerUser = atLeastOne(userPart(q, *q.MaxActiveApplications))
	}
}

func userPart(q *queue.Queue, applications int) float32 {
	return float32(float32(float32(applications)*(q.MinimumUserLimitPercent/100)) * q.UserLimitFactor)
}
