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

// undefinedCapacity is what early YARN reads for a capacity or, in 0.23.0, a maximum that is not set.
const undefinedCapacity = -1

// An earlyTree builds the queues of early YARN, as CapacityScheduler.parseQueue does.
type earlyTree struct {
	*Model
	leaves map[string]*Queue
}

func (m *Model) resolveEarlyQueues() {
	tree := earlyTree{m, map[string]*Queue{}}
	tree.add(nil, "root")
}

// add builds a queue and all below it, and returns its capacity in percent, or NaN.
func (t earlyTree) add(parent *Queue, name string) (*Queue, float32) {
	q := &Queue{Path: name, Name: name, Parent: parent, conf: t.Conf(QueueScheduler)}
	if parent != nil {
		q.Path = parent.Path + "." + name
		parent.Children = append(parent.Children, q)
	}
	t.Queues = append(t.Queues, q)
	list := q.Setting("queues")
	var names []string
	if t.readable(list, StopsStart) {
		names = list.Strings()
		q.Leaf = len(names) == 0 && parent != nil
		if len(names) == 0 && parent == nil {
			t.refuse(Refusal{
				Code: ruleid.RootWithoutQueues, Message: "root has no child queues", Hadoop: "Queue configuration missing child queue names for root",
				Remedy: "List at least one queue.", Setting: list,
			})
		}
	}
	percent := t.readEarlyCapacity(q)
	t.shareEarly(q, percent)
	t.readEarlyState(q)
	if q.Leaf {
		t.readEarlyLimits(q)
		t.checkLeafName(q)
	}
	t.addChildren(q, names)
	return q, percent
}

// addChildren builds a child that is listed twice only once, but counts it twice, as Hadoop does.
func (t earlyTree) addChildren(q *Queue, names []string) {
	var sum float32
	var parts []oldPercent
	built, repeated := map[string]oldPercent{}, ""
	for _, name := range names {
		part, again := built[name]
		if again {
			repeated = name
		} else {
			child, percent := t.add(q, name)
			part = oldPercent{name, child.Setting("capacity"), float64(percent)}
			built[name] = part
		}
		sum += float32(part.percent) / 100
		parts = append(parts, part)
	}
	list := q.Setting("queues")
	if repeated != "" && !t.release.Has(release.LeafNamesUnchecked) {
		t.refuse(Refusal{
			Code: ruleid.DuplicateLeafName, Message: fmt.Sprintf("%s lists %s twice", q.Path, repeated),
			Hadoop: duplicateLeafText(firstLeaf(q, repeated)), Remedy: "List each queue once.", Setting: list,
		})
		return
	}
	if len(parts) == 0 || !(math.Abs(float64(1-sum)) > float64(float32(0.005))) {
		return
	}
	r := withWholePercents(Refusal{
		Code: ruleid.CapacitySum, Message: fmt.Sprintf("children of %s add up to %.0f%%, not 100%%", q.Path, sum*100),
		Hadoop: fmt.Sprintf("Illegal capacity of %s for children of queue %s", jvm.FloatString(sum), q.Name),
	}, parts)
	if repeated != "" {
		r.Setting, r.Remedy, r.Changes = list, "List each queue once.", nil
	}
	t.refuse(r)
}

// firstLeaf returns the first leaf at or below the named child.
func firstLeaf(parent *Queue, child string) *Queue {
	q := parent.Children[slices.IndexFunc(parent.Children, func(q *Queue) bool { return q.Name == child })]
	for len(q.Children) > 0 {
		q = q.Children[0]
	}
	return q
}

func duplicateLeafText(q *Queue) string {
	return fmt.Sprintf("Two leaf queues were named %s. Leaf queue names must be distinct", q.Name)
}

func (t earlyTree) checkLeafName(q *Queue) {
	if other := t.leaves[q.Name]; other != nil && !t.release.Has(release.LeafNamesUnchecked) {
		t.refuse(Refusal{
			Code: ruleid.DuplicateLeafName, Message: fmt.Sprintf("the leaves %s and %s have the same name", other.Path, q.Path),
			Hadoop: duplicateLeafText(q),
			Remedy: "Rename one of them.", Setting: q.Parent.Setting("queues"), Related: []Setting{other.Parent.Setting("queues")},
		})
	}
	t.leaves[q.Name] = q
}

// readEarlyCapacity mirrors CapacitySchedulerConfiguration.getCapacity, and the check on root in ParentQueue.
func (m *Model) readEarlyCapacity(q *Queue) float32 {
	s := q.Setting("capacity")
	percent, ok := m.readInt(s, undefinedCapacity, StopsStart)
	if !ok {
		return oldNaN()
	}
	inRange := percent >= 1 && percent <= 100
	if inRange && (q.Parent != nil || percent == 100) {
		return float32(percent)
	}
	r := Refusal{
		Code: ruleid.CapacityOutOfRange, Message: fmt.Sprintf("the capacity of %s is %d%%, outside 1 to 100", q.Path, percent),
		Hadoop: fmt.Sprintf("Illegal capacity of %d for queue %s", percent, q.Path),
		Remedy: "Write a whole percentage from 1 to 100.", Setting: s,
	}
	if q.Parent == nil {
		r.Message = fmt.Sprintf("the capacity of root is %d%%, not 100%%", percent)
		r.Remedy, r.Changes = "Set it to 100: this release needs it written out.", []Change{{Setting: s, File: CapacityScheduler, Value: "100"}}
	}
	if inRange {
		r.Hadoop += ". Must be 100"
	}
	if !s.Exists() {
		r.Code, r.Message = ruleid.MissingCapacity, fmt.Sprintf("queue %q has no capacity", q.Path)
		if q.Parent != nil {
			r.Related = []Setting{q.Parent.Setting("queues")}
			blameListSpaces(&r, q.Name, r.Related[0])
		}
	}
	m.refuse(r)
	if q.Parent == nil {
		return 100
	}
	return oldNaN()
}

func (m *Model) readEarlyState(q *Queue) {
	s := q.Setting("state")
	switch state := strings.ToUpper(s.Value); {
	case !s.Exists():
		q.State = Running
	case !m.readable(s, StopsStart):
	case state == Running || state == Stopped:
		q.State = state
	default:
		m.refuse(Refusal{
			Code: ruleid.InvalidQueueState, Message: fmt.Sprintf("the state of %s is %q, not RUNNING or STOPPED", q.Path, s.Value),
			Hadoop: "No enum constant org.apache.hadoop.yarn.api.records.QueueState." + state,
			Remedy: "Write RUNNING or STOPPED, with no spaces.", Setting: s,
		})
	}
}
