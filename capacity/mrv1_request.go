package capacity

import (
	"fmt"
	"slices"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// The words that say what limits a count on MRv1.
const (
	// LimitSlots is the slots of the nodes.
	LimitSlots = "slots"
	// LimitQueueSlots is a queue's share, where it truncates to no slot and 0.20 passes the queue over.
	LimitQueueSlots = "queue-slots"
)

// slotRequests returns the requests of MRv1. One that names no memory has no Size, and takes one slot.
func (m *Model) slotRequests() []Request {
	conf := m.Conf(JobClient)
	var requests []Request
	for _, kind := range []string{KindMap, KindReduce} {
		memory := m.SlotMemory.Of(kind).Request
		r := Request{Kind: kind, Memory: memory.Setting, Queue: conf.Get("mapred.job.queue.name"), Opts: conf.Get("mapred.child.java.opts")}
		if own := conf.Get("mapred." + kind + ".child.java.opts"); own.Exists() && m.release.Has(release.SlotOptsPerKind) {
			r.Opts = own
		}
		if r.Opts.Known() {
			r.HeapMB = heapMegabytes(r.Opts.Value)
		}
		if memory.MB != NoMemoryLimit {
			r.Size = &Resource{MemoryMB: memory.MB}
		}
		if memory.Key == "mapred.task.maxvmem" && r.Size != nil {
			r.Steps = []string{fmt.Sprintf("mapred.task.maxvmem (%s) gives %d MB, and wins over the newer keys.", memory.Where(), memory.MB)}
		}
		requests = append(requests, r)
	}
	return requests
}

// A slotTask is how the scheduler counts one task.
type slotTask struct {
	// charged is what the queue's usage goes up by, and occupies what the task takes of a node.
	// They differ in 0.20, which charges by memory even when it does not place by memory.
	charged, occupies int
	// placeable is false where no node can ever take the task.
	placeable bool
	steps     []string
}

// schedulesByMemory reports whether a task's memory decides how many slots it takes.
func (m *Model) schedulesByMemory() bool {
	return m.Scheduler == SchedulerCapacity && m.SlotMemory.Enabled == Yes
}

// slotTask reports false if the count hangs on an unknown value.
func (m *Model) slotTask(r Request) (slotTask, bool) {
	task := slotTask{charged: 1, occupies: 1, placeable: true}
	slot, request := m.SlotMemory.Of(r.Kind).Slot, slotRequestMemory(r)
	switch {
	case m.Scheduler != SchedulerCapacity:
		return task, m.Scheduler != SchedulerOther
	case m.SlotMemory.Enabled == No && !m.release.Has(release.SlotChargeAlways):
	case m.SlotMemory.Enabled == Unknown || !slot.Known() || !request.Known():
		return task, false
	default:
		task.charged = slotCharge(request.MB, slot.MB)
	}
	switch {
	case !m.schedulesByMemory():
		if task.charged != 1 {
			task.steps = []string{fmt.Sprintf("Memory scheduling is off, so a task takes one slot, but its queue is charged %d / %d = %d slots (an unset size is -1).",
				request.MB, slot.MB, task.charged)}
		} else if r.Size != nil {
			task.steps = []string{"Memory scheduling is off, so a task takes one slot whatever it asks for."}
		}
	case slot.MB == 0:
		task.placeable = false
		task.steps = []string{fmt.Sprintf("A slot has 0 MB (%s), so no task fits.", slot.Where())}
	default:
		task.occupies = task.charged
		task.steps = []string{fmt.Sprintf("%d MB in slots of %d MB (%s) takes %d.", request.MB, slot.MB, slot.Where(), task.charged)}
	}
	if task.occupies == 0 && m.release.Has(release.SlotChargeAlways) {
		task.occupies = 1
	}
	return task, true
}

// perNode is nil for a task of no slots, which 1.2 hands out without bound.
func (t slotTask) perNode(slots int) *int {
	switch {
	case !t.placeable || slots == 0:
		return new(0)
	case t.occupies == 0:
		return nil
	}
	return new(slots / t.occupies)
}

func (m *Model) packSlots(r Request, q *Queue) []Packing {
	accepted, refusal := m.checkJobMemory(r)
	task, known := m.slotTask(r)
	packings := make([]Packing, len(m.NodeGroups))
	for i, g := range m.NodeGroups {
		p := &packings[i]
		*p = Packing{Request: r, NodeGroup: g.Name, Accepted: accepted, Refusal: refusal, Steps: slices.Clone(r.Steps)}
		if accepted == No {
			p.hold(0, slotRefusalWord(refusal), "Refused: "+refusal.Message+".")
			continue
		}
		if known {
			p.SlotsPerTask, p.Steps = &task.charged, append(p.Steps, task.steps...)
			m.fillSlots(p, g, task)
		}
		if q != nil && q.Slots != nil && p.PerNode != nil && task.occupies > 0 {
			if maximum := q.Slots.Max(r.Kind); maximum != nil && *maximum > 0 && *maximum/task.occupies < *p.PerNode {
				p.hold(int64(*maximum/task.occupies), LimitQueueMaximum, fmt.Sprintf("Queue %s may hold %d such slots on all nodes together.", q.Name, *maximum))
				p.Unused = nil
			}
		}
	}
	return packings
}

func slotRefusalWord(r *Refusal) string {
	if r.Code == ruleid.TaskMemoryAboveCeiling {
		return LimitMaximumAllocation
	}
	return LimitInvalidRequest
}

func (m *Model) fillSlots(p *Packing, g NodeGroup, task slotTask) {
	slotMB := m.SlotMemory.Of(p.Request.Kind).Slot.MB
	if m.schedulesByMemory() && task.placeable {
		p.Container = &Resource{MemoryMB: int64(task.charged) * slotMB}
	}
	if !g.Registers {
		p.hold(0, LimitNodeRefused, "These nodes do not join the cluster.")
	}
	if g.Slots == nil {
		return
	}
	slots := g.Slots.Of(p.Request.Kind)
	count := task.perNode(slots)
	if count == nil {
		p.Steps = append(p.Steps, "A task of no slots never fills a node, so the scheduler hands out such tasks without bound.")
		return
	}
	step := fmt.Sprintf("Such slots on a node: %d (%s)", slots, g.Conf.Get(SlotCountKey(p.Request.Kind)).Where())
	if task.occupies > 1 {
		step += fmt.Sprintf(" / %d = %d", task.occupies, *count)
	}
	p.hold(int64(*count), LimitSlots, step+".")
	if p.Container != nil {
		p.Unused = &Resource{MemoryMB: int64(slots-*count*task.charged) * slotMB}
	}
}
