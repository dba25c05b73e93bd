package capacity

import (
	"fmt"
	"strings"

	"caplint/internal/ruleid"
)

// Slots counts MRv1 task slots.
type Slots struct{ Map, Reduce int }

// Of returns the slots for a kind of request. Any kind but KindReduce takes map slots.
func (s Slots) Of(kind string) int { return byTaskKind(kind, s.Map, s.Reduce) }

func byTaskKind[T any](kind string, forMap, forReduce T) T {
	if kind == KindReduce {
		return forReduce
	}
	return forMap
}

// SlotCountKey returns the key that gives a TaskTracker its slots for a kind of request.
func SlotCountKey(kind string) string {
	return byTaskKind(kind, "mapred.tasktracker.map.tasks.maximum", "mapred.tasktracker.reduce.tasks.maximum")
}

const taskSchedulerKey = "mapred.jobtracker.taskScheduler"

func (m *Model) resolveMRv1() error {
	m.resolveTaskScheduler()
	if err := m.resolveTaskTrackers(); err != nil {
		return err
	}
	m.resolveSlotMemory()
	m.resolveSlotQueues()
	return nil
}

func (m *Model) resolveTaskScheduler() {
	const pkg = "org.apache.hadoop.mapred."
	class := m.Conf(ResourceManager).Get(taskSchedulerKey)
	switch name := strings.TrimSpace(class.Value); {
	case !m.readable(class, StopsStart):
		m.Scheduler = SchedulerOther
		return
	case name == pkg+"CapacityTaskScheduler":
		m.Scheduler = SchedulerCapacity
	case !class.Exists(), name == pkg+"JobQueueTaskScheduler":
		m.Scheduler = SchedulerFIFO
	case name == pkg+"FairScheduler":
		m.Scheduler = SchedulerFair
	default:
		m.Scheduler, m.undecided = SchedulerOther, true
	}
	if name := strings.TrimSpace(class.Value); name != class.Value {
		m.refuse(Refusal{
			Code:    ruleid.SchedulerClassMissing,
			Message: "the scheduler's class name has white space around it, which this release does not trim",
			Hadoop:  "java.lang.ClassNotFoundException: " + class.Value,
			Remedy:  "Write the name with nothing between it and the value's tags.",
			Setting: class, Changes: []Change{{Setting: class, Value: name}},
		})
	}
	if m.Scheduler != SchedulerCapacity {
		m.Notes = append(m.Notes, fmt.Sprintf("%s is not CapacityTaskScheduler, so capacity-scheduler.xml is not read and queue shares are not modelled.", taskSchedulerKey))
	}
}

func (m *Model) resolveTaskTrackers() error {
	described, groups, err := m.oldNodeGroups()
	if err != nil {
		return err
	}
	total, known := Slots{}, true
	for i := range groups {
		g := &groups[i]
		if !described[i].Size.isZero() {
			m.noteOnce(fmt.Sprintf("A TaskTracker offers slots, so the size given for its node is ignored. Its slots come from %s and %s.",
				SlotCountKey(KindMap), SlotCountKey(KindReduce)))
		}
		if !g.Registers {
			continue
		}
		maps, mapsKnown := m.readInt(g.Conf.Get(SlotCountKey(KindMap)), 2, StopsNode)
		reduces, reducesKnown := m.readInt(g.Conf.Get(SlotCountKey(KindReduce)), 2, StopsNode)
		if mapsKnown && reducesKnown {
			g.Slots = &Slots{Map: max(maps, 0), Reduce: max(reduces, 0)}
			total.Map += g.Count * g.Slots.Map
			total.Reduce += g.Count * g.Slots.Reduce
		}
		known = known && g.Slots != nil && g.Count > 0
	}
	m.NodeGroups, m.Partitions = groups, []Partition{{Exclusive: true}}
	if known {
		m.Partitions[0].Slots = &total
	}
	return nil
}
