package recommend

import (
	"errors"
	"fmt"
	"slices"

	"caplint/capacity"
)

// ForCluster sizes Hardware.Nodes workers that are to join a cluster, and leaves its queues, jobs and other nodes as they are.
// It also returns the cluster with those workers, as its last node group.
func ForCluster(h Hardware, workload Workload, m *capacity.Model) (*Plan, *capacity.Model, error) {
	p, usableMB, err := newPlan(h, workload, m.Release)
	if err != nil {
		return nil, nil, err
	}
	if !m.Loads || m.Allocation.Minimum == nil || m.Allocation.Increment == nil {
		return nil, nil, errors.New("the cluster's minimum allocation is not known, so no node can be sized for it; caplint lint says why")
	}
	step := max(m.Allocation.Increment.MemoryMB, 1)
	if least := max(m.Allocation.Minimum.MemoryMB, step); usableMB < least {
		return nil, nil, fmt.Errorf("%d MB are left for containers, and this cluster's smallest takes %d", usableMB, least)
	}
	p.Node = capacity.Resource{MemoryMB: usableMB / step * step, VCores: h.Cores - h.ReserveCores}
	if p.Node.MemoryMB < usableMB {
		p.step("The cluster hands memory out in steps of %d MB, so a node offers %d MB.", step, p.Node.MemoryMB)
	}
	engine := capacity.MapReduce
	if workload == Spark {
		engine, p.Node.VCores = capacity.Spark, p.sparkVCores(usableMB)
	}
	p.set(capacity.YarnSite, nodeMemoryKey, p.Node.MemoryMB, "what is left, in the cluster's steps")
	p.set(capacity.YarnSite, nodeVCoresKey, p.Node.VCores, "the cores for containers")

	in := withOwnNodes(m.Input)
	in.Nodes = append(in.Nodes, capacity.Nodes{Name: unusedName(m), Count: h.Nodes, Size: p.Node})
	grown, err := capacity.Resolve(in)
	if err != nil {
		return nil, nil, err
	}
	return p, grown, p.packNewNode(grown, engine)
}

func unusedName(m *capacity.Model) string {
	name := "new"
	for n := 2; slices.ContainsFunc(m.NodeGroups, func(g capacity.NodeGroup) bool { return g.Name == name }); n++ {
		name = fmt.Sprint("new", n)
	}
	return name
}

// packNewNode counts the engine's configured tasks on a node of the last group. PerNode stays 0 if they are refused or unknown.
func (p *Plan) packNewNode(grown *capacity.Model, engine capacity.Engine) error {
	job, err := grown.ConfiguredJob(engine)
	if err != nil {
		return err
	}
	packings, err := grown.Pack(job.Task, "")
	if err != nil {
		return err
	}
	if k := packings[len(packings)-1]; k.PerNode != nil && k.Container != nil {
		p.PerNode, p.Container = int64(*k.PerNode), *k.Container
	}
	if disks := p.Hardware.Disks; disks > 0 && p.Workload == MapReduce && p.PerNode > tasksForDisks(disks) {
		p.Notes = append(p.Notes, fmt.Sprintf("%d spinning disks serve about %d tasks at once, and a node would run %d.",
			disks, tasksForDisks(disks), p.PerNode))
	}
	return nil
}
