package capacity

import (
	"fmt"
	"math"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

func (m *Model) shareEarly(q *Queue, percent float32) {
	capacity, maximum := q.Setting("capacity"), q.Setting("maximum-capacity")
	parent := Share{AbsoluteCapacity: 1, AbsoluteMaxCapacity: 1}
	if q.Parent != nil {
		parent = q.Parent.Shares[0]
	}
	share := oldShare(&capacity, &maximum)
	share.AbsoluteCapacity = float32(parent.AbsoluteCapacity * (percent / 100))
	if m.release.Has(release.MaximumOfParentCapacity) {
		share.AbsoluteMaxCapacity = m.maximumOfParentCapacity(maximum, parent)
	} else {
		share.AbsoluteMaxCapacity = m.maximumOfParentMaximum(q, percent, parent)
	}
	share.Guaranteed, share.Maximum = m.earlyPart(share.AbsoluteCapacity), m.earlyPart(min(max(share.AbsoluteMaxCapacity, 0), 1))
	if share.Maximum != nil && parent.Maximum != nil {
		share.Maximum.MemoryMB = min(share.Maximum.MemoryMB, parent.Maximum.MemoryMB)
	}
	q.Shares = []Share{share}
}

func (m *Model) earlyPart(fraction float32) *Resource {
	total := m.Partitions[0].Total
	if total == nil || math.IsNaN(float64(fraction)) {
		return nil
	}
	return &Resource{MemoryMB: jvm.Long(float32(fraction * float32(total.MemoryMB)))}
}

// maximumOfParentCapacity is the arithmetic of 0.23.0. For a queue with no maximum Hadoop holds a huge number,
// which stands for no limit of its own; we give the limit that its ancestors put on it.
func (m *Model) maximumOfParentCapacity(maximum Setting, parent Share) float32 {
	switch percent, ok := m.readInt(maximum, undefinedCapacity, StopsStart); {
	case !ok:
		return oldNaN()
	case percent == undefinedCapacity:
		return parent.AbsoluteMaxCapacity
	default:
		return float32(parent.AbsoluteCapacity*float32(percent)) / 100
	}
}

// hasEarlyMaximum reports whether the scheduler tests a maximum of the queue's own.
func (m *Model) hasEarlyMaximum(q *Queue) bool {
	percent, _ := q.Setting("maximum-capacity").Int(undefinedCapacity) // A bad value leaves the share unknown.
	return percent != undefinedCapacity || !m.release.Has(release.MaximumOfParentCapacity)
}

// maximumOfParentMaximum mirrors CSQueueUtils.checkMaxCapacity and computeAbsoluteMaximumCapacity.
func (m *Model) maximumOfParentMaximum(q *Queue, capacity float32, parent Share) float32 {
	s := q.Setting("maximum-capacity")
	percent, ok := m.readInt(s, 100, StopsStart)
	if !ok {
		return oldNaN()
	}
	fraction := float32(percent) / 100
	r := Refusal{
		Hadoop:  fmt.Sprintf("Illegal value  of maximumCapacity %s used in call to setMaxCapacity for queue %s", jvm.FloatString(fraction), q.Name),
		Setting: s,
	}
	switch {
	case percent < 0 || percent > 100:
		r.Code, r.Message = ruleid.CapacityOutOfRange, fmt.Sprintf("the maximum capacity of %s is %d%%, outside 0 to 100", q.Path, percent)
		r.Remedy, r.Changes = "Write 100 for no maximum: this release does not take -1.", []Change{{Setting: s, Value: "100"}}
	case float32(percent) < capacity:
		r.Code, r.Message = ruleid.MaximumBelowCapacity, fmt.Sprintf("the maximum capacity of %s is %d%%, below its capacity of %v%%", q.Path, percent, capacity)
		r.Remedy, r.Related = fmt.Sprintf("Raise the maximum to %v or more.", capacity), []Setting{q.Setting("capacity")}
		r.Changes = []Change{{Setting: s, Value: fmt.Sprint(capacity)}}
	default:
		return float32(parent.AbsoluteMaxCapacity * fraction)
	}
	m.refuse(r)
	return oldNaN()
}

// earlyAMUnitMB is what 0.23.0 counts for each ApplicationMaster, whatever it asks for.
const earlyAMUnitMB = 2048

// readEarlyLimits mirrors the constructor of LeafQueue.
func (m *Model) readEarlyLimits(q *Queue) {
	conf := m.Conf(QueueScheduler)
	q.MaxAllocation = m.Allocation.Maximum
	q.MinimumUserLimitPercent, q.UserLimitFactor = oldNaN(), oldNaN()
	if percent, ok := m.readInt(q.Setting("minimum-user-limit-percent"), 100, StopsStart); ok {
		q.MinimumUserLimitPercent = float32(percent)
	}
	if factor, ok := m.readFloat(q.Setting("user-limit-factor"), 1, StopsStart); ok {
		q.UserLimitFactor = factor
	}
	share := q.Shares[0]
	system, ok := m.readInt(conf.Get(SchedulerPrefix+"maximum-applications"), 10000, StopsStart)
	if ok && !math.IsNaN(float64(share.AbsoluteCapacity)) {
		q.MaxApplications = earlyCount(float32(float32(system) * share.AbsoluteCapacity))
		q.MaxApplicationsPerUser = earlyCount(earlyUserPart(q, *q.MaxApplications))
	}
	amPercent, ok := m.readFloat(conf.Get(SchedulerPrefix+"maximum-am-resource-percent"), 0.1, StopsStart)
	if q.amPercent = amPercent; !ok {
		q.amPercent = oldNaN()
	}
	total := m.Partitions[0].Total
	if !ok || total == nil || m.Allocation.Increment == nil {
		return
	}
	if m.release.Has(release.ActiveApplicationsTruncate) {
		active := float32(float32(float32(total.MemoryMB)/earlyAMUnitMB*amPercent) * share.AbsoluteCapacity)
		if q.MaxActiveApplications = earlyCount(max(active, 1)); q.MaxActiveApplications != nil {
			q.MaxActiveApplicationsPerUser = earlyCount(earlyUserPart(q, *q.MaxActiveApplications))
		}
		return
	}
	atLeastOne := func(f float32) *int { return earlyCount(max(float32(math.Ceil(float64(f))), 1)) }
	containers := float32(total.MemoryMB) / float32(m.Allocation.Minimum.MemoryMB)
	if q.MaxActiveApplications = atLeastOne(float32(float32(containers*amPercent) * share.AbsoluteMaxCapacity)); q.MaxActiveApplications != nil {
		q.MaxActiveApplicationsPerUser = atLeastOne(earlyUserPart(q, *q.MaxActiveApplications))
	}
}

func earlyUserPart(q *Queue, applications int) float32 {
	return float32(float32(float32(applications)*(q.MinimumUserLimitPercent/100)) * q.UserLimitFactor)
}

// earlyCount is the cast to int, or nil for a figure that is unknown.
func earlyCount(f float32) *int {
	if math.IsNaN(float64(f)) {
		return nil
	}
	return new(int(jvm.Int(f)))
}
