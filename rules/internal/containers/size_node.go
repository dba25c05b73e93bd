package containers

import (
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// mostNodeGroups bounds the findings where a list of real nodes has many sizes that differ by a few megabytes.
const mostNodeGroups = 16

// A fullNode is a node filled with one kind of task.
type fullNode struct {
	capacity.NodeGroup
	capacity.Packing
}

// fullNodes returns each group's node filled with the tasks that mostly run on it: executors where
// Spark is configured, or Hive's tasks, and else maps. It leaves out sizes that are all Hadoop's defaults.
func fullNodes(m *capacity.Model) []fullNode {
	requests := m.Requests()
	if len(requests) == 0 {
		return nil
	}
	r := requests[max(0, slices.IndexFunc(requests, func(r capacity.Request) bool {
		return r.Kind == capacity.KindSparkExecutor || r.Kind == capacity.KindHiveTask && r.Size != nil
	}))]
	var nodes []fullNode
	for i, p := range check.PackingsOf(m, r) {
		g := m.NodeGroups[i]
		source, configured := g.Sources[capacity.MemoryType]
		if p.Unused != nil && *p.PerNode > 0 && (!configured || source.IsSet()) && len(nodes) < mostNodeGroups {
			nodes = append(nodes, fullNode{g, p})
		}
	}
	return nodes
}

func (n fullNode) finding(m *capacity.Model, unused string) lint.Finding {
	name := "a node"
	if len(m.NodeGroups) > 1 {
		name += " of " + n.Name
	}
	return lint.Finding{
		Message: fmt.Sprintf("%s is full at %d x %s (%s), and %s stay unused",
			name, *n.PerNode, CountedSize(m, *n.Container), n.Request.Kind, unused),
		Subject: n.Name,
	}
}

func checkStrandedMemory(p *lint.Pass) {
	m := p.Model
	for _, n := range lint.Shared(p, fullNodes) {
		unused := n.Unused.MemoryMB
		total := unused + int64(*n.PerNode)*n.Container.MemoryMB
		if unused == 0 || unused*10 < total {
			continue
		}
		f := n.finding(m, fmt.Sprintf("%d of its %d MB", unused, total))
		f.Remedy = "Choose sizes that divide the node; caplint recommend, given this directory, lists the nearest."
		f.Setting, f.Related = check.RankSettings(n.Sources[capacity.MemoryType], n.Request.Memory)
		if n.LimitedBy == capacity.LimitVCores {
			f.Message += ", because its vcores run out first"
			f.Remedy = fmt.Sprintf("Offer %d vcores a node, or ask for more memory a container.",
				total/n.Container.MemoryMB*n.Container.VCores)
			f.Setting, f.Related = check.RankSettings(n.Sources[capacity.VCoresType], n.Request.VCores, n.Request.Memory)
		}
		p.Report(f)
	}
}

func checkStrandedVCores(p *lint.Pass) {
	m := p.Model
	for _, n := range lint.Shared(p, fullNodes) {
		source, configured := n.Sources[capacity.VCoresType]
		if configured && !source.IsSet() || n.LimitedBy != capacity.LimitMemory || n.Unused.VCores*2 <= n.Size.VCores {
			continue
		}
		f := n.finding(m, fmt.Sprintf("%d of its %d vcores", n.Unused.VCores, n.Size.VCores))
		f.Message += ", because its memory runs out first"
		f.Remedy = "Ask for less memory a container, or for more vcores if the tasks can use them."
		f.Setting, f.Related = check.RankSettings(source, n.Request.Memory, n.Request.VCores)
		p.Report(f)
	}
}

func checkDefaultSize(p *lint.Pass) {
	reportOncePerWorkerConf(p, func(g capacity.NodeGroup) (lint.Finding, bool) { return defaultSizeFinding(p.Model, g) })
}

func checkDefaultSlots(p *lint.Pass) { reportOncePerWorkerConf(p, defaultSlotsFinding) }

func reportOncePerWorkerConf(p *lint.Pass, find func(capacity.NodeGroup) (lint.Finding, bool)) {
	seen := map[*capacity.Conf]bool{}
	for _, g := range p.Model.NodeGroups {
		if seen[g.Conf] || !g.Registers {
			continue
		}
		if f, found := find(g); found {
			seen[g.Conf] = true
			p.Report(f)
		}
	}
}

func defaultSlotsFinding(g capacity.NodeGroup) (lint.Finding, bool) {
	if g.Slots == nil {
		return lint.Finding{}, false
	}
	maps, reduces := g.Conf.Get(capacity.SlotCountKey(capacity.KindMap)), g.Conf.Get(capacity.SlotCountKey(capacity.KindReduce))
	return lint.Finding{
		Message: fmt.Sprintf("each TaskTracker offers the default of %d map and %d reduce slots, whatever the machine has",
			g.Slots.Map, g.Slots.Reduce),
		Remedy:  fmt.Sprintf("Set %s and %s to suit the workers' cores and memory.", maps.Key, reduces.Key),
		Setting: maps, Related: []capacity.Setting{reduces},
	}, !maps.IsSet() && !reduces.IsSet()
}

func defaultSizeFinding(m *capacity.Model, g capacity.NodeGroup) (lint.Finding, bool) {
	if g.Size == nil {
		return lint.Finding{}, false
	}
	f := lint.Finding{Remedy: "Set it to what a worker can spare; caplint recommend works that out."}
	if s, configured := g.Sources[capacity.MemoryType]; configured && !s.IsSet() {
		f.Message = fmt.Sprintf("%s is not set, so each NodeManager offers %d MB whatever the machine has", s.Key, g.Size.MemoryMB)
		f.Setting = s
		return f, true
	}
	s, configured := g.Sources[capacity.VCoresType]
	f.Message = fmt.Sprintf("%s is not set, so each NodeManager offers %d vcores whatever the machine has", s.Key, g.Size.VCores)
	f.Setting = s
	return f, configured && !s.IsSet() && m.Allocation.Dominant
}
