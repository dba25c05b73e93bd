package containers

import (
	"fmt"
	"slices"
	"strconv"

	"caplint/capacity"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

const dominantCalculatorClass = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"

func checkRequestAboveNode(p *lint.Pass) {
	m := p.Model
	reported := map[string]bool{}
	for _, r := range check.RequestsOf(p) {
		if len(m.NodeGroups) == 0 || p.Flagged(r.Memory.Key) || fitsSomeNode(m, check.ContainerOf(p, r)) {
			continue
		}
		packings := check.PackingsOf(m, r)
		f, found := unplacedFinding(m, r, packings)
		if refusal := packings[0].Refusal; refusal != nil && refusal.Code == ruleid.RequestAboveNode {
			f, found = lint.FromRefusal(*refusal), true
		}
		// One small node refuses every kind of request that is left at its default.
		if !found || p.Flagged(f.Setting.Key) || reported[f.Setting.Key] {
			continue
		}
		f.Subject, reported[f.Setting.Key] = r.Kind, true
		if sizeIsAssumed(m, f) {
			f.Severity = lint.Warning
			f.Remedy += " If the workers have a configuration of their own, give their size with --nodes."
		}
		reportForJob(p, r, f)
	}
}

// fitsSomeNode spares the usual case the cost of packing every node group.
func fitsSomeNode(m *capacity.Model, container *capacity.Resource) bool {
	return container != nil && slices.ContainsFunc(m.NodeGroups, func(g capacity.NodeGroup) bool {
		return g.Registers && g.Size != nil && m.Holds(*g.Size, *container) > 0
	})
}

// sizeIsAssumed reports whether the finding rests on a node size that nobody gave.
func sizeIsAssumed(m *capacity.Model, f lint.Finding) bool {
	for _, g := range m.NodeGroups {
		for _, source := range g.Sources {
			for _, s := range append([]capacity.Setting{f.Setting}, f.Related...) {
				if !source.IsSet() && s.Key == source.Key {
					return true
				}
			}
		}
	}
	return false
}

// unplacedFinding finds a request that is accepted, and that no node has room for.
func unplacedFinding(m *capacity.Model, r capacity.Request, packings []capacity.Packing) (lint.Finding, bool) {
	largest := -1
	for i, p := range packings {
		g := m.NodeGroups[i]
		switch {
		case !g.Registers:
		case p.Accepted != capacity.Yes || p.PerNode == nil || *p.PerNode > 0:
			return lint.Finding{}, false
		case largest < 0 || nodeCapacity(g, r) > nodeCapacity(m.NodeGroups[largest], r):
			largest = i
		}
	}
	if largest < 0 {
		return lint.Finding{}, false
	}
	g, packing := m.NodeGroups[largest], packings[largest]
	f := lint.Finding{Effect: capacity.StopsJob, Remedy: "Ask for less, or give the nodes more."}
	switch {
	case g.Slots != nil:
		slots := g.Conf.Get(capacity.SlotCountKey(r.Kind))
		if nodeCapacity(g, r) == 0 || packing.Container == nil {
			f.Message = fmt.Sprintf("no node has a %s slot, so a job with %s is accepted and never ends", r.Kind, r.Subject())
			f.Remedy, f.Setting, f.Severity = fmt.Sprintf("Set %s above 0.", slots.Key), slots, lint.Warning
			return f, nodeCapacity(g, r) == 0
		}
		f.Message = fmt.Sprintf("%s takes %d slots and the largest node has %d, so its job is accepted and never ends",
			r.Subject(), *packing.SlotsPerTask, nodeCapacity(g, r))
		f.Setting, f.Related = check.RankSettings(r.Memory, slots)
		return f, true
	case packing.LimitedBy == capacity.LimitVCores:
		f.Setting, f.Related = check.RankSettings(r.VCores, g.Sources[capacity.VCoresType])
	default:
		f.Setting, f.Related = check.RankSettings(r.Memory, g.Sources[capacity.MemoryType])
	}
	f.Message = fmt.Sprintf("%s needs a container of %s and the largest node has %s, so its job is accepted and waits for ever",
		r.Subject(), CountedSize(m, *packing.Container), CountedSize(m, *g.Size))
	return f, true
}

func nodeCapacity(g capacity.NodeGroup, r capacity.Request) int64 {
	if g.Slots != nil {
		return int64(g.Slots.Of(r.Kind))
	}
	return g.Size.MemoryMB
}

// CountedSize shows a size in the resources that the scheduler counts.
func CountedSize(m *capacity.Model, size capacity.Resource) string {
	if m.Allocation.Dominant {
		return size.String()
	}
	return fmt.Sprintf("%d MB", size.MemoryMB)
}

func checkContainerRounding(p *lint.Pass) {
	a := &p.Model.Allocation
	checkRounding(p, func(capacity.Request) (capacity.Setting, int64) {
		return a.Bounds[capacity.MemoryType].Increment, a.Increment.MemoryMB
	})
}

func checkSlotRounding(p *lint.Pass) {
	checkRounding(p, func(r capacity.Request) (capacity.Setting, int64) {
		slot := p.Model.SlotMemory.Of(r.Kind).Slot
		return slot.Setting, slot.MB
	})
}

// checkRounding calls stepOf for the requests that have a container, to learn in steps of how many MB they are rounded.
func checkRounding(p *lint.Pass, stepOf func(capacity.Request) (capacity.Setting, int64)) {
	reported := map[string]bool{}
	for _, r := range check.RequestsOf(p) {
		container := check.ContainerOf(p, r)
		if container == nil || r.Size == nil || r.Size.MemoryMB <= 0 || p.Flagged(r.Memory.Key) {
			continue
		}
		step, stepMB := stepOf(r)
		asked, waste := r.Size.MemoryMB, container.MemoryMB-r.Size.MemoryMB
		if waste*20 < container.MemoryMB || waste <= 0 || !r.Memory.IsSet() && !r.Opts.IsSet() && !step.IsSet() {
			continue
		}
		f := lint.Finding{
			Message: fmt.Sprintf("%s asks for %d MB and takes %d MB (steps of %d, %s), so %d MB of each is lost to rounding",
				r.Subject(), asked, container.MemoryMB, stepMB, step.Where(), waste),
			Remedy:  fmt.Sprintf("Ask for the %d MB that it takes anyway", container.MemoryMB),
			Subject: r.Kind,
		}
		value, lower := r.MemoryFor(container.MemoryMB), container.MemoryMB-stepMB
		if check.IsSpark(r) {
			f.Remedy = fmt.Sprintf("Set %s to %s, which with the overhead fills the container", r.Memory.Key, value)
		}
		switch {
		case lower <= 0 || lower >= asked || r.MemoryFor(lower) == "":
		case check.IsSpark(r):
			f.Remedy += fmt.Sprintf(", or to %s so that more fit", r.MemoryFor(lower))
		default:
			f.Remedy += fmt.Sprintf(", or for %d MB so that more fit", lower)
		}
		f.Remedy += fmt.Sprintf(", or lower %s.", step.Key)
		f.Setting, f.Related = check.RankSettings(r.Memory, r.Opts, step)
		if reported[f.Setting.Key] {
			continue
		}
		reported[f.Setting.Key] = true
		if r.Memory.IsSet() && (check.IsSpark(r) && value != "" || r.Memory.Text("") == strconv.FormatInt(asked, 10)) {
			f.Changes = []capacity.Change{{Setting: r.Memory, Value: value}}
		}
		p.Report(f)
	}
}

func checkVCoresIgnored(p *lint.Pass) {
	m := p.Model
	a := m.Allocation
	if a.Increment == nil || p.Flagged(a.Calculator.Key) {
		return
	}
	var asking []capacity.Request
	for _, r := range check.RequestsOf(p) {
		if r.Size != nil && r.Size.VCores > 1 && check.ContainerOf(p, r) != nil {
			asking = append(asking, r)
		}
	}
	if len(asking) == 0 {
		return
	}
	r := asking[0]
	f := lint.Finding{
		Message: fmt.Sprintf("%s asks for %d vcores and gets 1: DefaultResourceCalculator counts memory only", r.Subject(), r.Size.VCores),
		Remedy:  fmt.Sprintf("Set %s to %s, or ask for 1 vcore.", a.Calculator.Key, dominantCalculatorClass),
		Setting: a.Calculator, Changes: check.SettingTo(a.Calculator, capacity.CapacityScheduler, dominantCalculatorClass),
	}
	if m.Scheduler != capacity.SchedulerCapacity {
		f.Message = fmt.Sprintf("%s asks for %d vcores and gets 1: the FIFO scheduler counts memory only", r.Subject(), r.Size.VCores)
		f.Remedy, f.Setting, f.Changes = "Use the capacity scheduler with DominantResourceCalculator, or ask for 1 vcore.", r.VCores, nil
	}
	for i, packing := range check.PackingsOf(m, r) {
		size := m.NodeGroups[i].Size
		if packing.PerNode != nil && size != nil && int64(*packing.PerNode)*r.Size.VCores > size.VCores {
			f.Message += fmt.Sprintf(", so a node of %d vcores runs %d of them", size.VCores, *packing.PerNode)
			break
		}
	}
	for _, r := range asking {
		if r.VCores.Key != f.Setting.Key {
			f.Related = append(f.Related, r.VCores)
		}
	}
	// Spark's cores also set how many tasks an executor runs, so they do something under either calculator.
	if check.IsSpark(r) {
		f.Severity = lint.Info
	}
	p.Report(f)
}
