package capacity

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	slotSchedulerPrefix = "mapred.capacity-scheduler."
	slotQueueNamesKey   = "mapred.queue.names"
)

// SlotQueueSetting returns the setting of an MRv1 queue whose key ends in suffix, such as "capacity".
func (m *Model) SlotQueueSetting(q *Queue, suffix string) Setting {
	return m.Conf(QueueScheduler).Get(slotSchedulerPrefix + "queue." + q.Name + "." + suffix)
}

// slotQueueSettingOr falls back on a key for all queues, as getInt and getFloat do for a value that they cannot parse.
func (m *Model) slotQueueSettingOr(q *Queue, suffix, fallback string, parses func(string) bool) Setting {
	own := m.SlotQueueSetting(q, suffix)
	if !own.Known() || parses(own.Value) {
		return own
	}
	if shared := m.Conf(QueueScheduler).Get(slotSchedulerPrefix + fallback); shared.Exists() {
		return shared
	}
	return own
}

// slotQueueNames returns the JobTracker's queues in the order of the file, each once.
func (m *Model) slotQueueNames() (names []string, list Setting) {
	list = m.Conf(ResourceManager).Get(slotQueueNamesKey)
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

func (m *Model) resolveSlotQueues() {
	names, list := m.slotQueueNames()
	if !m.readable(list, StopsStart) {
		return
	}
	if len(names) == 0 {
		m.refuse(Refusal{
			Code: ruleid.RootWithoutQueues, Message: slotQueueNamesKey + " names no queue", Hadoop: "java.lang.NullPointerException",
			Remedy: "List at least one queue.", Setting: list, Changes: []Change{{Setting: list, Value: "default"}},
		})
		return
	}
	for _, name := range names {
		m.checkSlotQueueState(name)
	}
	if m.Scheduler != SchedulerCapacity {
		return
	}
	percents := make(map[*Queue]float32, len(names))
	for _, name := range names {
		q := &Queue{Path: name, Name: name, Leaf: true}
		q.State, _ = m.slotQueueState(name)
		percents[q] = m.readSlotCapacity(q, list)
		m.Queues = append(m.Queues, q)
	}
	order := m.slotQueueOrder()
	m.checkSlotCapacitySum(order, percents)
	systemJobs := m.checkSlotSchedulerSettings()
	for _, q := range order {
		m.shareSlots(q, percents[q], m.readSlotMaximum(q, percents[q]))
		m.readSlotQueueLimits(q, percents[q], systemJobs)
	}
}

// slotQueueState returns "" for a state that is unknown or invalid.
func (m *Model) slotQueueState(name string) (string, Setting) {
	s := m.Conf(ResourceManager).Get("mapred.queue." + name + ".state")
	switch {
	case !s.Exists() || !m.release.Has(release.SlotQueueLimits):
		return Running, s
	case s.Value == Running || s.Value == Stopped:
		return s.Value, s
	}
	return "", s
}

func (m *Model) checkSlotQueueState(name string) {
	state, s := m.slotQueueState(name)
	if state != "" || !m.readable(s, StopsStart) {
		return
	}
	r := Refusal{
		Code: ruleid.InvalidQueueState, Message: fmt.Sprintf("the state of queue %s is %q, not RUNNING or STOPPED", name, s.Value),
		Hadoop: "No enum constant org.apache.hadoop.mapred.Queue.QueueState." + s.Value,
		Remedy: "Write RUNNING or STOPPED, in capitals and with no spaces.", Setting: s,
	}
	if meant := strings.ToUpper(strings.TrimSpace(s.Value)); meant == Running || meant == Stopped {
		r.Changes = []Change{{Setting: s, Value: meant}}
	}
	m.refuse(r)
}

// noSlotCapacity marks a queue that takes its part of what the others leave.
const noSlotCapacity = -1

// readSlotCapacity mirrors CapacitySchedulerConf.getCapacity. It returns NaN for a bad or unknown value.
func (m *Model) readSlotCapacity(q *Queue, list Setting) float32 {
	s := m.SlotQueueSetting(q, "capacity")
	percent, known := m.readFloat(s, -1, StopsStart)
	switch {
	case !known:
	case !s.Exists() && !m.release.Has(release.SlotQueueLimits):
		return noSlotCapacity
	case !s.Exists():
		r := Refusal{
			Code: ruleid.MissingCapacity, Message: fmt.Sprintf("queue %q has no capacity", q.Name),
			Hadoop:  fmt.Sprintf("Queue '%s' doesn't have configured capacity!", q.Name),
			Remedy:  "Give it a percentage in capacity-scheduler.xml, so that all queues add up to 100.",
			Setting: s, Related: []Setting{list},
		}
		blameListSpaces(&r, q.Name, list)
		m.refuse(r)
	case percent < 0 || percent > 100:
		m.refuse(Refusal{
			Code: ruleid.CapacityOutOfRange, Message: fmt.Sprintf("the capacity of queue %s is %q, not a number from 0 to 100", q.Name, s.Value),
			Hadoop: fmt.Sprintf("Illegal capacity for queue %s of %s", q.Name, jvm.FloatString(percent)),
			Remedy: "Write a percentage, with no % sign.", Setting: s,
		})
	default:
		return percent
	}
	return oldNaN()
}

// checkSlotCapacitySum adds the capacities in Hadoop's order, which decides the float's last digit,
// and gives the rest to the queues that have none.
func (m *Model) checkSlotCapacitySum(order []*Queue, percents map[*Queue]float32) {
	var sum float32
	var without []*Queue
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
			percents[q] = oldNaN()
		}
	}
	exact := m.release.Has(release.SlotQueueLimits)
	if math.IsNaN(float64(sum)) || exact && math.Floor(float64(sum)) == 100 || !exact && sum <= 100 {
		return
	}
	r := Refusal{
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
	var parts []oldPercent
	for _, q := range m.Queues {
		if s := m.SlotQueueSetting(q, "capacity"); s.Exists() {
			parts = append(parts, oldPercent{q.Name, s, float64(percents[q])})
		}
	}
	m.refuse(withWholePercents(r, parts))
}

// slotQueueOrder is sorted by name in 0.20, and later the order of a HashMap on Java 8 or newer.
func (m *Model) slotQueueOrder() []*Queue {
	names, byName := make([]string, len(m.Queues)), make(map[string]*Queue, len(m.Queues))
	for i, q := range m.Queues {
		names[i], byName[q.Name] = q.Name, q
	}
	if m.release.Has(release.SlotQueueLimits) {
		names = jvm.HashOrder(names)
	} else {
		slices.Sort(names)
	}
	order := make([]*Queue, len(names))
	for i, name := range names {
		order[i] = byName[name]
	}
	return order
}

// readSlotMaximum mirrors CapacitySchedulerConf.getMaxCapacity. It returns 0 for no maximum.
func (m *Model) readSlotMaximum(q *Queue, capacity float32) float32 {
	if !m.release.Has(release.SlotQueueLimits) {
		return 0
	}
	s := m.SlotQueueSetting(q, "maximum-capacity")
	percent, known := m.readFloat(s, -1, StopsStart)
	switch {
	case !known:
	case percent > 100:
		m.refuse(Refusal{
			Code: ruleid.CapacityOutOfRange, Message: fmt.Sprintf("the maximum capacity of queue %s is %v%%, above 100%%", q.Name, percent),
			Hadoop: fmt.Sprintf("Illegal maximum-capacity for queue %s of %s", q.Name, jvm.FloatString(percent)),
			Remedy: "Write 100 at most, or -1 for no maximum.", Setting: s, Changes: []Change{{Setting: s, Value: "100"}},
		})
	case percent > 0 && percent < capacity:
		m.refuse(Refusal{
			Code: ruleid.MaximumBelowCapacity, Message: fmt.Sprintf("the maximum capacity of queue %s is %v%%, below its capacity of %v%%", q.Name, percent, capacity),
			Hadoop:  fmt.Sprintf("maximum-capacity %s for a queue should be greater than or equal to capacity ", jvm.FloatString(percent)),
			Remedy:  fmt.Sprintf("Raise the maximum to %v or more.", capacity),
			Setting: s, Related: []Setting{m.SlotQueueSetting(q, "capacity")}, Changes: []Change{{Setting: s, Value: fmt.Sprint(capacity)}},
		})
	case percent > 0:
		return percent
	default:
		return 0
	}
	return oldNaN()
}
