package cluster

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/slot"
	"caplint/internal/release"
)

// MaxNodes is the most workers that an Input may describe.
const MaxNodes = 100_000

// Nodes describes a group of like workers.
type Nodes struct {
	Name string
	// Count is 0 if it is unknown.
	Count int
	// Size overrides the configured size in each resource that is not 0.
	Size         resource.Resource
	Label        string
	NonExclusive bool
	// Files are the workers' own configuration, if it differs from the master's.
	Files conf.Files
}

// A NodeGroup is a group of workers as the master sees it.
type NodeGroup struct {
	Name string
	// Count is 0 if it is unknown.
	Count int
	Label string
	// Size is nil if it is unknown.
	Size *resource.Resource
	// Sources gives the setting behind each resource type of Size. One that Nodes.Size gave has no entry.
	Sources map[string]conf.Setting
	// Registers is false if the master turns these nodes away.
	Registers bool
	// Conf is the configuration of the workers' own daemon.
	Conf *conf.Conf
	// Slots is set on MRv1, where Size is nil.
	Slots *slot.Slots

	// discovered names the resource types whose amount a plug-in finds on the machine. Size has 0 of them.
	discovered []string
}

// A Partition is the nodes that carry one label. The default partition's name is "".
type Partition struct {
	Name      string
	Exclusive bool
	// Total is nil where a node count or size is unknown.
	Total *resource.Resource
	// Slots is the total on MRv1.
	Slots *slot.Slots
}

// Total returns the sum of all partitions, or nil if one is unknown.
func (c *Cluster) Total() *resource.Resource {
	if len(c.Partitions) == 0 {
		return nil
	}
	var sum resource.Resource
	for _, p := range c.Partitions {
		if p.Total == nil {
			return nil
		}
		sum = resource.Add(sum, *p.Total)
	}
	return &sum
}

// PartitionIndex returns the label's place in Partitions, or -1 if no node carries it.
func (c *Cluster) PartitionIndex(label string) int {
	if i, found := c.findPartition(label); found {
		return i
	}
	return -1
}

// findPartition returns the label's place in Partitions, which are sorted, or else where it would go.
func (c *Cluster) findPartition(label string) (i int, found bool) {
	return slices.BinarySearchFunc(c.Partitions, label, func(p Partition, label string) int { return cmp.Compare(p.Name, label) })
}

func (cb *Builder) resolveNodes() error {
	groups := cb.Input.Nodes
	if len(groups) == 0 {
		groups = []Nodes{{}}
	}
	if err := checkNodes(groups); err != nil {
		return err
	}
	cb.Partitions = []Partition{{Exclusive: true, Total: &resource.Resource{}}}
	for i, nodes := range groups {
		g := NodeGroup{Name: nodeGroupName(groups, i), Count: nodes.Count, Label: cb.usableLabel(nodes.Label)}
		g.Conf, g.Registers = cb.workerConf(nodes.Files)
		if g.Registers {
			cb.sizeNodes(&g, nodes)
			cb.admitNodes(&g)
		}
		cb.NodeGroups = append(cb.NodeGroups, g)
		cb.AddToPartition(g, nodes.NonExclusive)
	}
	cb.capAllocation()
	return nil
}

func checkNodes(groups []Nodes) error {
	total := 0
	for _, nodes := range groups {
		total += min(nodes.Count, MaxNodes+1)
		switch {
		case nodes.Count < 0 || !resource.FitsIn((resource.Resource{}), nodes.Size):
			return fmt.Errorf("a node group cannot have a negative count or size: %d nodes of %s", nodes.Count, nodes.Size)
		case total > MaxNodes || len(groups) > MaxNodes:
			return fmt.Errorf("more than %d nodes are described, which is caplint's limit", MaxNodes)
		case max(nodes.Size.MemoryMB, nodes.Size.VCores) > math.MaxInt32:
			return fmt.Errorf("a node of %s is larger than a NodeManager can report", nodes.Size)
		}
	}
	return nil
}

func nodeGroupName(groups []Nodes, i int) string {
	switch {
	case groups[i].Name != "":
		return groups[i].Name
	case len(groups) == 1:
		return "nodes"
	}
	return fmt.Sprintf("nodes-%d", i+1)
}

// usableLabel returns the label, or "" if the ResourceManager has no labels to put on a node.
func (cb *Builder) usableLabel(label string) string {
	switch {
	case label != "" && cb.RunsFair():
		cb.log.NoteOnce(fmt.Sprintf("The Fair Scheduler ignores node labels, so the nodes labelled %s count with all others.", label))
	case label == "" || cb.LabelsEnabled():
		return label
	case cb.Has(release.LabelsNodes):
		cb.log.NoteOnce(fmt.Sprintf("yarn.node-labels.enabled is not true, so the nodes labelled %s count in the default partition.",
			label))
	default:
		cb.log.NoteOnce(fmt.Sprintf("Hadoop %s has no node labels, so the nodes labelled %s count in the default partition.",
			cb.Release, label))
	}
	return ""
}

// LabelsEnabled reports whether the ResourceManager puts labels on nodes.
func (c *Cluster) LabelsEnabled() bool {
	if !c.Has(release.LabelsNeedSwitch) {
		return c.Has(release.LabelsNodes)
	}
	return c.Conf(conf.ResourceManager).Get("yarn.node-labels.enabled").Bool(false)
}

// AddToPartition counts the group in its label's partition.
func (cb *Builder) AddToPartition(g NodeGroup, nonExclusive bool) {
	i, found := cb.findPartition(g.Label)
	if !found {
		cb.Partitions = slices.Insert(cb.Partitions, i, Partition{Name: g.Label, Exclusive: true, Total: &resource.Resource{}})
	}
	p := &cb.Partitions[i]
	if nonExclusive && g.Label != "" {
		p.Exclusive = !cb.Has(release.SharesPartitions)
		if p.Exclusive {
			cb.log.NoteOnce(fmt.Sprintf("In Hadoop %s every node label is exclusive.", cb.Release))
		}
	}
	switch {
	case !g.Registers:
	case p.Total == nil || g.Size == nil || g.Count == 0:
		p.Total = nil
	default:
		total := resource.Add(*p.Total, resource.Times(*g.Size, int64(g.Count)))
		p.Total = &total
	}
}

// capAllocation mirrors ClusterNodeTracker.getMaxAllowedAllocation, once the start-up wait is over.
func (cb *Builder) capAllocation() {
	a := &cb.Allocation
	a.Effective = a.Maximum
	if a.Maximum == nil || !cb.Has(release.NodesCapAllocation) {
		return
	}
	var largest resource.Resource
	registered := false
	for _, g := range cb.NodeGroups {
		if !g.Registers {
			continue
		}
		registered = true
		if g.Size == nil {
			// A node of unknown size may be as large as any request.
			return
		}
		largest = resource.MaxEach(largest, *g.Size)
		for _, name := range g.discovered {
			largest = largest.With(name, math.MaxInt64)
		}
	}
	if registered {
		capped := resource.MinEach(*a.Maximum, largest)
		a.Effective = &capped
	}
}

// TaskBudget returns the virtual memory, in MB, that a TaskTracker of the group lets all its tasks use,
// and whether it watches them at all (TaskTracker.initializeMemoryManagement). An unset slot size counts as -1 MB.
func (g NodeGroup) TaskBudget() (mb int64, watched bool) {
	if g.Slots == nil {
		return 0, false
	}
	mapSlot, mapErr := g.Conf.Get("mapred.cluster.map.memory.mb").Long(slot.NoMemoryLimit)
	reduceSlot, reduceErr := g.Conf.Get("mapred.cluster.reduce.memory.mb").Long(slot.NoMemoryLimit)
	if mapErr != nil || reduceErr != nil {
		return 0, false
	}
	mb = int64(g.Slots.Map)*mapSlot + int64(g.Slots.Reduce)*reduceSlot
	if mb >= 0 {
		return mb, true
	}
	each := slot.ReadMemory(g.Conf.Get("mapred.task.default.maxvmem"), 1).MB
	limit := slot.ReadMemory(g.Conf.Get("mapred.task.limit.maxvmem"), 1).MB
	if each == slot.NoMemoryLimit || each > limit {
		return 0, false
	}
	return int64(g.Slots.Map+g.Slots.Reduce) * (each / slot.BytesPerMB), true
}

// workerConf returns the configuration of a NodeManager or TaskTracker that has a directory of its own,
// or the common one if files is empty. It reports false, and records a refusal, if a file does not load.
func (cb *Builder) workerConf(files conf.Files) (*conf.Conf, bool) {
	if len(files) == 0 {
		return cb.Conf(conf.NodeManager), true
	}
	c, ok := cb.Load(conf.NodeManager, files), true
	for _, name := range c.Files() {
		if failure := files[name].Failure(); failure != nil {
			cb.log.RefuseFile(failure, refusal.StopsNode)
			ok = false
		}
	}
	return c, ok
}

// UnsizedGroups returns the groups as described, and beside each a NodeGroup that lacks only its size.
func (cb *Builder) UnsizedGroups() ([]Nodes, []NodeGroup, error) {
	described := cb.Input.Nodes
	if len(described) == 0 {
		described = []Nodes{{}}
	}
	groups := make([]NodeGroup, len(described))
	for i, nodes := range described {
		groups[i] = NodeGroup{Name: nodeGroupName(described, i), Count: nodes.Count}
		groups[i].Conf, groups[i].Registers = cb.workerConf(nodes.Files)
		cb.usableLabel(nodes.Label)
	}
	return described, groups, checkNodes(described)
}

// LargestGroup returns the registered group with the most of one resource type, or nil.
func (c *Cluster) LargestGroup(name string) *NodeGroup {
	var largest *NodeGroup
	for i, g := range c.NodeGroups {
		if g.Registers && g.Size != nil && (largest == nil || g.Size.Get(name) > largest.Size.Get(name)) {
			largest = &c.NodeGroups[i]
		}
	}
	return largest
}

// DiscoveredTypes names the resource types whose amount a plug-in finds on the group's machines. Size has 0 of them.
func DiscoveredTypes(g *NodeGroup) []string { return g.discovered }
