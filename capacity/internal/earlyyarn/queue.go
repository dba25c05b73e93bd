package earlyyarn

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/oldsched"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// undefinedCapacity is what early YARN reads for a capacity or, in 0.23.0, a maximum that is not set.
const undefinedCapacity = -1

// add builds a queue and all below it, as CapacityScheduler.parseQueue does,
// and returns its capacity in percent, or NaN.
func (b *builder) add(parent *queue.Queue, name string) (*queue.Queue, float32) {
	q := queue.New(b.Conf(conf.QueueScheduler), parent, name)
	if parent != nil {
		parent.Children = append(parent.Children, q)
	}
	b.tree.Append(q)
	list := q.Setting("queues")
	var names []string
	if b.log.Readable(list, refusal.StopsStart) {
		names = list.Strings()
		q.Leaf = len(names) == 0 && parent != nil
		if len(names) == 0 && parent == nil {
			b.log.Refuse(refusal.Refusal{
				Code: ruleid.RootWithoutQueues, Message: "root has no child queues",
				Hadoop: "Queue configuration missing child queue names for root",
				Remedy: "List at least one queue.", Setting: list,
			})
		}
	}
	percent := b.readCapacity(q)
	b.share(q, percent)
	b.readState(q)
	if q.Leaf {
		b.readLimits(q)
		b.checkLeafName(q)
	}
	b.addChildren(q, names)
	return q, percent
}

// addChildren builds a child that is listed twice only once, but counts it twice, as Hadoop does.
func (b *builder) addChildren(q *queue.Queue, names []string) {
	var sum float32
	var parts []oldsched.Percent
	built, repeated := map[string]oldsched.Percent{}, ""
	for _, name := range names {
		part, again := built[name]
		if again {
			repeated = name
		} else {
			child, percent := b.add(q, name)
			part = oldsched.Percent{Name: name, Setting: child.Setting("capacity"), Percent: float64(percent)}
			built[name] = part
		}
		sum += float32(part.Percent) / 100
		parts = append(parts, part)
	}
	list := q.Setting("queues")
	if repeated != "" && !b.Has(release.LeafNamesUnchecked) {
		b.log.Refuse(refusal.Refusal{
			Code: ruleid.DuplicateLeafName, Message: fmt.Sprintf("%s lists %s twice", q.Path, repeated),
			Hadoop: duplicateLeafText(firstLeaf(q, repeated)), Remedy: "List each queue once.", Setting: list,
		})
		return
	}
	if len(parts) == 0 || !(math.Abs(float64(1-sum)) > float64(float32(0.005))) {
		return
	}
	r := oldsched.WithWholePercents(refusal.Refusal{
		Code: ruleid.CapacitySum, Message: fmt.Sprintf("children of %s add up to %.0f%%, not 100%%", q.Path, sum*100),
		Hadoop: fmt.Sprintf("Illegal capacity of %s for children of queue %s", jvm.FloatString(sum), q.Name),
	}, parts)
	if repeated != "" {
		r.Setting, r.Remedy, r.Changes = list, "List each queue once.", nil
	}
	b.log.Refuse(r)
}

// firstLeaf returns the first leaf at or below the named child.
func firstLeaf(parent *queue.Queue, child string) *queue.Queue {
	q := parent.Children[slices.IndexFunc(parent.Children, func(q *queue.Queue) bool { return q.Name == child })]
	for len(q.Children) > 0 {
		q = q.Children[0]
	}
	return q
}

func duplicateLeafText(q *queue.Queue) string {
	return fmt.Sprintf("Two leaf queues were named %s. Leaf queue names must be distinct", q.Name)
}

func (b *builder) checkLeafName(q *queue.Queue) {
	if other := b.leaves[q.Name]; other != nil && !b.Has(release.LeafNamesUnchecked) {
		b.log.Refuse(refusal.Refusal{
			Code: ruleid.DuplicateLeafName, Message: fmt.Sprintf("the leaves %s and %s have the same name", other.Path, q.Path),
			Hadoop: duplicateLeafText(q),
			Remedy: "Rename one of them.", Setting: q.Parent.Setting("queues"), Related: []conf.Setting{other.Parent.Setting("queues")},
		})
	}
	b.leaves[q.Name] = q
}

// readCapacity mirrors CapacitySchedulerConfiguration.getCapacity, and the check on root in ParentQueue.
func (b *builder) readCapacity(q *queue.Queue) float32 {
	s := q.Setting("capacity")
	percent, ok := b.log.Int(s, undefinedCapacity, refusal.StopsStart)
	if !ok {
		return queue.UnknownFraction()
	}
	inRange := percent >= 1 && percent <= 100
	if inRange && (q.Parent != nil || percent == 100) {
		return float32(percent)
	}
	r := refusal.Refusal{
		Code: ruleid.CapacityOutOfRange, Message: fmt.Sprintf("the capacity of %s is %d%%, outside 1 to 100", q.Path, percent),
		Hadoop: fmt.Sprintf("Illegal capacity of %d for queue %s", percent, q.Path),
		Remedy: "Write a whole percentage from 1 to 100.", Setting: s,
	}
	if q.Parent == nil {
		r.Message = fmt.Sprintf("the capacity of root is %d%%, not 100%%", percent)
		r.Remedy, r.Changes = "Set it to 100: this release needs it written out.",
			[]refusal.Change{{Setting: s, File: conf.CapacityScheduler, Value: "100"}}
	}
	if inRange {
		r.Hadoop += ". Must be 100"
	}
	if !s.Exists() {
		r.Code, r.Message = ruleid.MissingCapacity, fmt.Sprintf("queue %q has no capacity", q.Path)
		if q.Parent != nil {
			r.Related = []conf.Setting{q.Parent.Setting("queues")}
			oldsched.BlameListSpaces(&r, q.Name, r.Related[0])
		}
	}
	b.log.Refuse(r)
	if q.Parent == nil {
		return 100
	}
	return queue.UnknownFraction()
}

func (b *builder) readState(q *queue.Queue) {
	s := q.Setting("state")
	switch state := strings.ToUpper(s.Value); {
	case !s.Exists():
		q.State = queue.Running
	case !b.log.Readable(s, refusal.StopsStart):
	case state == queue.Running || state == queue.Stopped:
		q.State = state
	default:
		b.log.Refuse(refusal.Refusal{
			Code: ruleid.InvalidQueueState, Message: fmt.Sprintf("the state of %s is %q, not RUNNING or STOPPED", q.Path, s.Value),
			Hadoop: "No enum constant org.apache.hadoop.yarn.api.records.QueueState." + state,
			Remedy: "Write RUNNING or STOPPED, with no spaces.", Setting: s,
		})
	}
}
