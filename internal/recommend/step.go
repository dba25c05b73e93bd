package recommend

import (
	"cmp"
	"slices"

	"caplint/capacity"
)

// A Step is the smallest single change that puts more containers of one request on a node. One of its first four fields is set.
type Step struct {
	// Setting is a finer step of allocation.
	Setting *Setting
	// RequestMB and RequestVCores are a smaller request, and NodeVCores a node that offers more.
	RequestMB, RequestVCores, NodeVCores int64
	// Group indexes the model's node groups, and PerNode is the count on each of its nodes afterwards.
	Group, PerNode int
}

// groupsTried bounds the work on a cluster of many kinds of node.
const groupsTried = 4

// SmallestStep looks for a Step on the largest node groups in turn. It returns nil if no single change helps.
func SmallestStep(m *capacity.Model, r capacity.Request, queue string) *Step {
	packings, err := m.Pack(r, queue)
	if err != nil || m.SlotMemory != nil || m.Allocation.Increment == nil {
		return nil
	}
	groups := LargestGroups(m)
	for _, group := range groups[:min(len(groups), groupsTried)] {
		now := packings[group]
		if now.Unused == nil || r.Size.MemoryMB <= 0 {
			continue
		}
		for _, step := range candidateSteps(m, now, *m.NodeGroups[group].Size) {
			step.Group = group
			step.PerNode = step.count(m, r, queue)
			if step.PerNode > *now.PerNode {
				return &step
			}
		}
	}
	return nil
}

// LargestGroups indexes the node groups: those that join first, and among them those with the most nodes.
func LargestGroups(m *capacity.Model) []int {
	order := make([]int, len(m.NodeGroups))
	for i := range order {
		order[i] = i
	}
	weight := func(i int) int {
		if !m.NodeGroups[i].Registers {
			return -1
		}
		return m.NodeGroups[i].Count
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(weight(b), weight(a)) })
	return order
}

// candidateSteps puts first what leaves the request as it is.
func candidateSteps(m *capacity.Model, now capacity.Packing, node capacity.Resource) (steps []Step) {
	asked, each, oneMore := *now.Request.Size, *now.Container, int64(*now.PerNode+1)
	switch increment := m.Allocation.Increment.MemoryMB; now.LimitedBy {
	case capacity.LimitMemory:
		for finer := increment / 2; finer >= 128; finer /= 2 {
			if roundUp(asked.MemoryMB, finer)*oneMore <= node.MemoryMB {
				steps = append(steps, Step{Setting: new(change(m.Allocation.Bounds[capacity.MemoryType].Increment.Key, finer))})
				break
			}
		}
		if smaller := node.MemoryMB / oneMore / max(increment, 1) * increment; smaller*2 >= asked.MemoryMB {
			steps = append(steps, Step{RequestMB: smaller})
		}
	case capacity.LimitVCores:
		if fewer := node.VCores / oneMore; fewer > 0 {
			steps = append(steps, Step{RequestVCores: fewer})
		}
		steps = append(steps, Step{NodeVCores: node.MemoryMB / max(each.MemoryMB, 1) * each.VCores})
	}
	return steps
}

// count asks the model what the step gives. It is 0 if that is unknown.
func (s Step) count(m *capacity.Model, r capacity.Request, queue string) int {
	var err error
	switch {
	case s.RequestMB > 0:
		r = r.With(capacity.MemoryType, s.RequestMB)
	case s.RequestVCores > 0:
		r = r.With(capacity.VCoresType, s.RequestVCores)
	case s.Setting != nil:
		m, err = capacity.Resolve(overridden(m.Input, []Setting{*s.Setting}))
	default:
		in := withOwnNodes(m.Input)
		in.Nodes[s.Group].Size.VCores = s.NodeVCores
		m, err = capacity.Resolve(in)
	}
	if err != nil || m.Starts == capacity.No {
		return 0
	}
	packings, err := m.Pack(r, queue)
	if err != nil || packings[s.Group].PerNode == nil {
		return 0
	}
	return *packings[s.Group].PerNode
}

// withOwnNodes returns the input with a list of nodes that may be changed, one for each of its model's groups.
func withOwnNodes(in capacity.Input) capacity.Input {
	in.Nodes = slices.Clone(in.Nodes)
	if len(in.Nodes) == 0 {
		in.Nodes = []capacity.Nodes{{}}
	}
	return in
}
