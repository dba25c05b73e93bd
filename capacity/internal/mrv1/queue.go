package mrv1

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/oldsched"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	slotSchedulerPrefix = "mapred.capacity-scheduler."
	slotQueueNamesKey   = "mapred.queue.names"
)

// QueueSetting returns the setting of an MRv1 queue whose key ends in suffix, such as "capacity".
func QueueSetting(set *conf.Set, q *queue.Queue, suffix string) conf.Setting {
	return set.Conf(conf.QueueScheduler).Get(slotSchedulerPrefix + "queue." + q.Name + "." + suffix)
}

// slotQueueSettingOr falls back on a key for all queues, as getInt and getFloat do for a value that they cannot parse.
func slotQueueSettingOr(set *conf.Set, q *queue.Queue, suffix, fallback string, parses func(string) bool) conf.Setting {
	own := QueueSetting(set, q, suffix)
	if !own.Known() || parses(own.Value) {
		return own
	}
	if shared := set.Conf(conf.QueueScheduler).Get(slotSchedulerPrefix + fallback); shared.Exists() {
		return shared
	}
	return own
}

// slotQueueNames returns the JobTracker's queues in the order of the file, each once.
func (sc *Scheduler) slotQueueNames() (names []string, list conf.Setting) {
	list = sc.Conf(conf.ResourceManager).Get(slotQueueNamesKey)
	if !list.Exists() {
		return []string{"default"}, list
	}
	seen := map[string]bool{}
	for _, name := range list.Strings() {
		if !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	return names, list
}

func (b *builder) resolveSlotQueues() {
	names, list := b.slotQueueNames()
	if !b.log.Readable(list, refusal.StopsStart) {
		return
	}
	if len(names) == 0 {
		b.log.Refuse(refusal.Refusal{
			Code: ruleid.RootWithoutQueues, Message: slotQueueNamesKey + " names no queue", Hadoop: "java.lang.NullPointerException",
			Remedy: "List at least one queue.", Setting: list, Changes: []refusal.Change{{Setting: list, Value: "default"}},
		})
		return
	}
	for _, name := range names {
		b.checkSlotQueueState(name)
	}
	if b.SchedulerKind != cluster.SchedulerCapacity {
		return
	}
	percents := make(map[*queue.Queue]float32, len(names))
	for _, name := range names {
		q := &queue.Queue{Path: name, Name: name, Leaf: true}
		q.State, _ = b.slotQueueState(name)
		percents[q] = b.readSlotCapacity(q, list)
		b.tree.Append(q)
	}
	order := b.slotQueueOrder()
	b.checkSlotCapacitySum(order, percents)
	systemJobs := b.checkSlotSchedulerSettings()
	for _, q := range order {
		b.shareSlots(q, percents[q], b.readSlotMaximum(q, percents[q]))
		b.readSlotQueueLimits(q, percents[q], systemJobs)
	}
}

// slotQueueState returns "" for a state that is unknown or invalid.
func (sc *Scheduler) slotQueueState(name string) (string, conf.Setting) {
	s := sc.Conf(conf.ResourceManager).Get("mapred.queue." + name + ".state")
	switch {
	case !s.Exists() || !sc.Has(release.SlotQueueLimits):
		return queue.Running, s
	case s.Value == queue.Running || s.Value == queue.Stopped:
		return s.Value, s
	}
	return "", s
}

func (b *builder) checkSlotQueueState(name string) {
	state, s := b.slotQueueState(name)
	if state != "" || !b.log.Readable(s, refusal.StopsStart) {
		return
	}
	r := refusal.Refusal{
		Code: ruleid.InvalidQueueState, Message: fmt.Sprintf("the state of queue %s is %q, not RUNNING or STOPPED", name, s.Value),
		Hadoop: "No enum constant org.apache.hadoop.mapred.Queue.QueueState." + s.Value,
		Remedy: "Write RUNNING or STOPPED, in capitals and with no spaces.", Setting: s,
	}
	if meant := strings.ToUpper(strings.TrimSpace(s.Value)); meant == queue.Running || meant == queue.Stopped {
		r.Changes = []refusal.Change{{Setting: s, Value: meant}}
	}
	b.log.Refuse(r)
}

// noSlotCapacity marks a queue that takes its part of what the others leave.
const noSlotCapacity = -1

// readSlotCapacity mirrors CapacitySchedulerConf.getCapacity. It returns NaN for a bad or unknown value.
func (b *builder) readSlotCapacity(q *queue.Queue, list conf.Setting) float32 {
	s := QueueSetting(b.Set, q, "capacity")
	percent, known := b.log.Float(s, -1, refusal.StopsStart)
	switch {
	case !known:
	case !s.Exists() && !b.Has(release.SlotQueueLimits):
		return noSlotCapacity
	case !s.Exists():
		r := refusal.Refusal{
			Code: ruleid.MissingCapacity, Message: fmt.Sprintf("queue %q has no capacity", q.Name),
			Hadoop:  fmt.Sprintf("Queue '%s' doesn't have configured capacity!", q.Name),
			Remedy:  "Give it a percentage in capacity-scheduler.xml, so that all queues add up to 100.",
			Setting: s, Related: []conf.Setting{list},
		}
		oldsched.BlameListSpaces(&r, q.Name, list)
		b.log.Refuse(r)
	case percent < 0 || percent > 100:
		b.log.Refuse(refusal.Refusal{
			Code:    ruleid.CapacityOutOfRange,
			Message: fmt.Sprintf("the capacity of queue %s is %q, not a number from 0 to 100", q.Name, s.Value),
			Hadoop:  fmt.Sprintf("Illegal capacity for queue %s of %s", q.Name, jvm.FloatString(percent)),
			Remedy:  "Write a percentage, with no % sign.", Setting: s,
		})
	default:
		return percent
	}
	return queue.UnknownFraction()
}

// checkSlotCapacitySum adds the capacities in Hadoop's order, which decides the float's last digit,
// and gives the rest to the queues that have none.
func (b *builder) checkSlotCapacitySum(order []*queue.Queue, percents map[*queue.Queue]float32) {
	var sum float32
	var without []*queue.Queue
	for _, q := range order {
		if percents[q] == noSlotCapacity {
			without = append(without, q)
		} else {
			sum += percents[q]
		}
	}
	for _, q := range without {
		percents[q] = (100 - sum) / float32(len(without))
		if sum > 100 {
			percents[q] = queue.UnknownFraction()
		}
	}
	exact := b.Has(release.SlotQueueLimits)
	if math.IsNaN(float64(sum)) || exact && math.Floor(float64(sum)) == 100 || !exact && sum <= 100 {
		return
	}
	r := refusal.Refusal{
		Code: ruleid.CapacitySum, Message: fmt.Sprintf("the queues add up to %v%%, above 100%%", sum),
		Hadoop: "Sum of queue capacities over 100% at " + jvm.FloatString(sum),
	}
	if exact {
		r.Message = fmt.Sprintf("the queues add up to %v%%, not 100%%", sum)
		r.Hadoop = "Sum of queue capacities not 100% at " + jvm.FloatString(sum)
	}
	if math.Abs(float64(sum)-100) < 0.001 {
		r.Message += ", in the float arithmetic that Hadoop uses"
	}
	var parts []oldsched.Percent
	for _, q := range b.tree.Queues {
		if s := QueueSetting(b.Set, q, "capacity"); s.Exists() {
			parts = append(parts, oldsched.Percent{Name: q.Name, Setting: s, Percent: float64(percents[q])})
		}
	}
	b.log.Refuse(oldsched.WithWholePercents(r, parts))
}

// slotQueueOrder is sorted by name in 0.20, and later the order of a HashMap on Java 8 or newer.
func (sc *Scheduler) slotQueueOrder() []*queue.Queue {
	names, byName := make([]string, len(sc.tree.Queues)), make(map[string]*queue.Queue, len(sc.tree.Queues))
	for i, q := range sc.tree.Queues {
		names[i], byName[q.Name] = q.Name, q
	}
	if sc.Has(release.SlotQueueLimits) {
		names = jvm.HashOrder(names)
	} else {
		slices.Sort(names)
	}
	order := make([]*queue.Queue, len(names))
	for i, name := range names {
		order[i] = byName[name]
	}
	return order
}

// readSlotMaximum mirrors CapacitySchedulerConf.getMaxCapacity. It returns 0 for no maximum.
func (b *builder) readSlotMaximum(q *queue.Queue, capacity float32) float32 {
	if !b.Has(release.SlotQueueLimits) {
		return 0
	}
	s := QueueSetting(b.Set, q, "maximum-capacity")
	percent, known := b.log.Float(s, -1, refusal.StopsStart)
	switch {
	case !known:
	case percent > 100:
		b.log.Refuse(refusal.Refusal{
			Code: ruleid.CapacityOutOfRange, Message: fmt.Sprintf("the maximum capacity of queue %s is %v%%, above 100%%", q.Name, percent),
			Hadoop: fmt.Sprintf("Illegal maximum-capacity for queue %s of %s", q.Name, jvm.FloatString(percent)),
			Remedy: "Write 100 at most, or -1 for no maximum.", Setting: s, Changes: []refusal.Change{{Setting: s, Value: "100"}},
		})
	case percent > 0 && percent < capacity:
		b.log.Refuse(refusal.Refusal{
			Code:    ruleid.MaximumBelowCapacity,
			Message: fmt.Sprintf("the maximum capacity of queue %s is %v%%, below its capacity of %v%%", q.Name, percent, capacity),
			Hadoop:  fmt.Sprintf("maximum-capacity %s for a queue should be greater than or equal to capacity ", jvm.FloatString(percent)),
			Remedy:  fmt.Sprintf("Raise the maximum to %v or more.", capacity),
			Setting: s, Related: []conf.Setting{QueueSetting(b.Set, q, "capacity")},
			Changes: []refusal.Change{{Setting: s, Value: fmt.Sprint(capacity)}},
		})
	case percent > 0:
		return percent
	default:
		return 0
	}
	return queue.UnknownFraction()
}
