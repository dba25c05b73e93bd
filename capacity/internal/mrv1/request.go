package mrv1

import (
	"fmt"
	"slices"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/packing"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/slot"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// Requests returns the requests of MRv1. One that names no memory has no Size, and takes one slot.
func (sc *Scheduler) Requests() []request.Request {
	settings := sc.Conf(conf.JobClient)
	var requests []request.Request
	for _, kind := range []string{request.KindMap, request.KindReduce} {
		memory := sc.SlotMemory.Of(kind).Request
		r := request.Request{Kind: kind, Memory: memory.Setting,
			Queue: settings.Get("mapred.job.queue.name"), Opts: settings.Get("mapred.child.java.opts")}
		if own := settings.Get("mapred." + kind + ".child.java.opts"); own.Exists() && sc.Has(release.SlotOptsPerKind) {
			r.Opts = own
		}
		if r.Opts.Known() {
			r.HeapMB = request.HeapMegabytes(r.Opts.Value)
		}
		if memory.MB != slot.NoMemoryLimit {
			r.Size = &resource.Resource{MemoryMB: memory.MB}
		}
		if memory.Key == "mapred.task.maxvmem" && r.Size != nil {
			r.Steps = []string{fmt.Sprintf("mapred.task.maxvmem (%s) gives %d MB, and wins over the newer keys.",
				memory.Where(), memory.MB)}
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
func (sc *Scheduler) schedulesByMemory() bool {
	return sc.SchedulerKind == cluster.SchedulerCapacity && sc.SlotMemory.Enabled == refusal.Yes
}

// slotTask reports false if the count depends on an unknown value.
func (sc *Scheduler) slotTask(r request.Request) (slotTask, bool) {
	task := slotTask{charged: 1, occupies: 1, placeable: true}
	slotSize, req := sc.SlotMemory.Of(r.Kind).Slot, slotRequestMemory(r)
	switch {
	case sc.SchedulerKind != cluster.SchedulerCapacity:
		return task, sc.SchedulerKind != cluster.SchedulerOther
	case sc.SlotMemory.Enabled == refusal.No && !sc.Has(release.SlotChargeAlways):
	case sc.SlotMemory.Enabled == refusal.Unknown || !slotSize.Known() || !req.Known():
		return task, false
	default:
		task.charged = slotCharge(req.MB, slotSize.MB)
	}
	switch {
	case !sc.schedulesByMemory():
		if task.charged != 1 {
			task.steps = []string{fmt.Sprintf(
				"Memory scheduling is off, so a task takes one slot, but its queue is charged %d / %d = %d slots (an unset size is -1).",
				req.MB, slotSize.MB, task.charged)}
		} else if r.Size != nil {
			task.steps = []string{"Memory scheduling is off, so a task takes one slot whatever it asks for."}
		}
	case slotSize.MB == 0:
		task.placeable = false
		task.steps = []string{fmt.Sprintf("A slot has 0 MB (%s), so no task fits.", slotSize.Where())}
	default:
		task.occupies = task.charged
		task.steps = []string{fmt.Sprintf("%d MB in slots of %d MB (%s) takes %d.", req.MB, slotSize.MB, slotSize.Where(), task.charged)}
	}
	if task.occupies == 0 && sc.Has(release.SlotChargeAlways) {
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

// Pack fills the slots of a node of each group with the request.
func (sc *Scheduler) Pack(r request.Request, q *queue.Queue) []packing.Packing {
	accepted, refused := sc.checkJobMemory(r)
	task, known := sc.slotTask(r)
	packings := make([]packing.Packing, len(sc.NodeGroups))
	for i, g := range sc.NodeGroups {
		p := &packings[i]
		*p = packing.Packing{Request: r, NodeGroup: g.Name, Accepted: accepted, Refusal: refused, Steps: slices.Clone(r.Steps)}
		if accepted == refusal.No {
			packing.Settle(p, 0, slotRefusalWord(refused), "Refused: "+refused.Message+".")
			continue
		}
		if known {
			p.SlotsPerTask, p.Steps = &task.charged, append(p.Steps, task.steps...)
			sc.fillSlots(p, g, task)
		}
		if q != nil && q.Slots != nil && p.PerNode != nil && task.occupies > 0 {
			if maximum := q.Slots.Max(r.Kind); maximum != nil && *maximum > 0 && *maximum/task.occupies < *p.PerNode {
				packing.Settle(p, int64(*maximum/task.occupies), limitedby.QueueMaximum,
					fmt.Sprintf("Queue %s may hold %d such slots on all nodes together.", q.Name, *maximum))
				p.Unused = nil
			}
		}
	}
	return packings
}

func slotRefusalWord(r *refusal.Refusal) string {
	if r.Code == ruleid.TaskMemoryAboveCeiling {
		return limitedby.MaximumAllocation
	}
	return limitedby.InvalidRequest
}

func (sc *Scheduler) fillSlots(p *packing.Packing, g cluster.NodeGroup, task slotTask) {
	slotMB := sc.SlotMemory.Of(p.Request.Kind).Slot.MB
	if sc.schedulesByMemory() && task.placeable {
		p.Container = &resource.Resource{MemoryMB: int64(task.charged) * slotMB}
	}
	if !g.Registers {
		packing.Settle(p, 0, limitedby.NodeRefused, "These nodes do not join the cluster.")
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
	step := fmt.Sprintf("Such slots on a node: %d (%s)", slots, g.Conf.Get(slot.CountKey(p.Request.Kind)).Where())
	if task.occupies > 1 {
		step += fmt.Sprintf(" / %d = %d", task.occupies, *count)
	}
	packing.Settle(p, int64(*count), limitedby.Slots, step+".")
	if p.Container != nil {
		p.Unused = &resource.Resource{MemoryMB: int64(slots-*count*task.charged) * slotMB}
	}
}
