package containers

import (
	"cmp"
	"fmt"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/rules/internal/check"
)

func reportSlotRefusals(code string) func(*lint.Pass) {
	return func(p *lint.Pass) {
		for _, r := range check.RequestsOf(p) {
			// A job is judged by both requests, so both may draw one refusal; Run drops the repeat.
			packings := check.PackingsOf(p.Model, r)
			if len(packings) > 0 && packings[0].Refusal != nil && packings[0].Refusal.Code == code {
				p.ReportRefusal(*packings[0].Refusal)
			}
		}
	}
}

func checkMemoryCheck(p *lint.Pass) {
	m := p.Model
	memory := m.SlotMemory
	if memory.Enabled != capacity.No {
		return
	}
	missing, given := splitBySize(memory.Switches()...)
	missingRequests, requests := splitBySize(memory.Map.Request, memory.Reduce.Request)
	if len(given) == 0 && (len(requests) == 0 || m.Scheduler != capacity.SchedulerCapacity) {
		return
	}
	f := lint.Finding{
		Message: fmt.Sprintf("scheduling by memory is off, because %d of the 4 keys that turn it on give no size (%s)",
			len(missing), keyList(missing)),
		Remedy:  "Set " + keyList(missing) + ".",
		Setting: missing[0].Setting,
	}
	for _, group := range [][]capacity.MemorySetting{given, requests, missing[1:], missingRequests} {
		for _, s := range group {
			f.Related = append(f.Related, s.Setting)
		}
	}
	f.Message += overchargeText(p)
	if len(missingRequests) > 0 {
		f.Remedy += " Set " + keyList(missingRequests) + " as well, or every job is then refused."
	}
	budget, watched := m.NodeGroups[0].TaskBudget()
	if watched {
		f.Remedy += fmt.Sprintf(" As it is, a TaskTracker still holds its tasks to %d MB (%d bytes) in all", budget, budget*1024*1024)
		if len(missingRequests) > 0 {
			f.Remedy += ", and kills any task that names no memory"
		}
		f.Remedy += "."
	}
	// Under another scheduler, slot sizes and requests alone are the way to have tasks watched.
	if m.Scheduler != capacity.SchedulerCapacity && (!watched || len(missingRequests) == 0) {
		f.Severity = lint.Info
	}
	f.Changes = completeMemoryCheck(memory)
	p.Report(f)
}

// splitBySize leaves out a setting whose value is unknown, and the repeat of an old key that stands for two.
func splitBySize(settings ...capacity.MemorySetting) (without, with []capacity.MemorySetting) {
	for i, s := range settings {
		switch {
		case !s.Known() || i > 0 && s.Key == settings[i-1].Key:
		case s.MB == capacity.NoMemoryLimit:
			without = append(without, s)
		default:
			with = append(with, s)
		}
	}
	return without, with
}

func keyList(settings []capacity.MemorySetting) string {
	keys := make([]string, len(settings))
	for i, s := range settings {
		keys[i] = s.Key
	}
	return strings.Join(keys, ", ")
}

// overchargeText gives the figures behind the classic report of a queue at 200% of its capacity.
func overchargeText(pass *lint.Pass) string {
	m := pass.Model
	for _, r := range check.RequestsOf(pass) {
		p := check.PackingsOf(m, r)[0]
		if r.Size == nil || p.PerNode == nil || p.SlotsPerTask == nil || *p.PerNode == 0 {
			continue
		}
		slot := m.SlotMemory.Of(r.Kind).Slot.MB
		switch {
		case *p.SlotsPerTask != 1:
			return fmt.Sprintf("; a node runs %d %s tasks of %d MB, each charged %d slots, so the queue shows %d%% of its capacity",
				*p.PerNode, r.Kind, r.Size.MemoryMB, *p.SlotsPerTask, *p.SlotsPerTask*100)
		case slot > 0 && r.Size.MemoryMB > slot:
			return fmt.Sprintf("; a node runs %d %s tasks of %d MB in slots of %d MB", *p.PerNode, r.Kind, r.Size.MemoryMB, slot)
		}
	}
	return ""
}

// completeMemoryCheck copies the sizes of one kind of task to the other. With no slot size to go by it proposes nothing.
func completeMemoryCheck(memory *capacity.SlotMemory) []capacity.Change {
	anySlot, anyCeiling := max(memory.Map.Slot.MB, memory.Reduce.Slot.MB), max(memory.Map.Ceiling.MB, memory.Reduce.Ceiling.MB)
	if anySlot <= 0 || !strings.HasSuffix(memory.Map.Ceiling.Key, ".mb") {
		return nil
	}
	var changes []capacity.Change
	fill := func(s capacity.MemorySetting, mb int64) int64 {
		if s.MB != capacity.NoMemoryLimit || !s.Known() {
			return s.MB
		}
		changes = append(changes, capacity.Change{Setting: s.Setting, File: capacity.MapredSite, Value: fmt.Sprint(mb)})
		return mb
	}
	for _, task := range []capacity.TaskMemory{memory.Map, memory.Reduce} {
		slot := fill(task.Slot, anySlot)
		ceiling := fill(task.Ceiling, max(anyCeiling, slot, task.Request.MB))
		fill(task.Request, min(slot, ceiling))
	}
	return changes
}

func checkZeroMemory(p *lint.Pass) {
	m := p.Model
	for _, r := range check.RequestsOf(p) {
		container := check.ContainerOf(p, r)
		if n, err := r.Memory.Long(1); err != nil || n != 0 || container == nil || p.Flagged(r.Memory.Key) || check.IsSpark(r) {
			continue
		}
		outcome := fmt.Sprintf("raises it to %d MB, the least that its scheduler grants", container.MemoryMB)
		if r.Size.MemoryMB > 0 {
			outcome = "takes that as not set, and uses the default of 1024 MB"
			if r.Size.MemoryMB != 1024 {
				outcome = fmt.Sprintf("takes that as not set, and works out %d MB from the heap", r.Size.MemoryMB)
			}
			outcome += fmt.Sprintf(", which gives a container of %d MB", container.MemoryMB)
		}
		// Whoever sets the ratio of heap to memory wants the one worked out from the other, as Cloudera Manager does.
		severity := lint.Warning
		if r.Size.MemoryMB > 0 && m.Conf(capacity.JobClient).Get("mapreduce.job.heap.memory-mb.ratio").IsSet() {
			severity = lint.Info
		}
		p.Report(lint.Finding{
			Severity: severity,
			Message:  fmt.Sprintf("%s asks for 0 MB; Hadoop %s %s", r.Subject(), m.Release, outcome),
			Remedy:   fmt.Sprintf("Write the size that it needs, such as %d. Zero does not mean no limit.", container.MemoryMB),
			Setting:  r.Memory, Changes: []capacity.Change{{Setting: r.Memory, Value: fmt.Sprint(container.MemoryMB)}},
		})
	}
}

func checkZeroSlotMemory(p *lint.Pass) {
	if p.Model.SlotMemory.Enabled != capacity.Yes {
		return
	}
	for _, r := range check.RequestsOf(p) {
		reportZeroSlotMemory(p, r)
	}
}

func reportZeroSlotMemory(p *lint.Pass, r capacity.Request) {
	m := p.Model
	switch task := m.SlotMemory.Of(r.Kind); {
	case task.Slot.MB == 0 && task.Request.MB > 0:
		p.Report(lint.Finding{
			Severity: lint.Error, Effect: capacity.StopsJob,
			Message: fmt.Sprintf("a %s slot has 0 MB, so no %s task is ever placed", r.Kind, r.Kind),
			Remedy:  "Give the slot a size. It is -1, not 0, that turns scheduling by memory off.", Setting: task.Slot.Setting,
		})
	case task.Request.MB == 0:
		outcome := "hands out such tasks without bound"
		if release.Named(m.Release).Has(release.SlotChargeAlways) {
			outcome = "fills the nodes with tasks that count against no queue"
		}
		p.Report(lint.Finding{
			Message: fmt.Sprintf("%s asks for 0 MB, which is 0 slots; Hadoop %s %s", r.Subject(), m.Release, outcome),
			Remedy:  fmt.Sprintf("Write the size that it needs, such as %d for one slot.", cmp.Or(task.Slot.MB, 1024)),
			Setting: task.Request.Setting,
		})
	}
}
