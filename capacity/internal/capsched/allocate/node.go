package allocate

import (
	"math/bits"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

type nodeState struct {
	group *cluster.NodeGroup
	free  resource.Resource
	// keptFor is the demand that has reserved the node, if one has.
	keptFor *demand
	// runEnd is the next node that may be of another partition.
	partition, runEnd int32
}

func (s *Simulation) addNodes() {
	count := 0
	for i := range s.NodeGroups {
		count += s.NodeGroups[i].Count
	}
	s.nodes, s.open, s.reserved = make([]nodeState, 0, count), newNodeSet(count), newNodeSet(count)
	for i := range s.NodeGroups {
		g := &s.NodeGroups[i]
		if !g.Registers {
			continue
		}
		node := nodeState{group: g, partition: int32(s.PartitionIndex(g.Label)), free: *g.Size}
		s.lends = s.lends || !s.Partitions[node.partition].Exclusive
		open := s.isOpen(&node)
		for range g.Count {
			s.open.set(len(s.nodes), open)
			s.nodes = append(s.nodes, node)
		}
	}
	end := len(s.nodes)
	for i := end - 1; i >= 0; i-- {
		if s.nodes[i].partition != s.nodes[end-1].partition {
			end = i + 1
		}
		s.nodes[i].runEnd = int32(end)
	}
}

// occupy takes an amount from a node's free space, or gives it back if it is negative.
func (s *Simulation) occupy(i int, amount resource.Resource) {
	node := &s.nodes[i]
	node.free = resource.Subtract(node.free, amount)
	s.open.set(i, s.isOpen(node))
}

// isOpen reports whether the scheduler looks at the node at all.
func (s *Simulation) isOpen(node *nodeState) bool {
	if s.Has(release.NodeNeedsEveryMinimum) {
		return s.calc.FitsIn(s.step, node.free)
	}
	return s.compare(node.free, s.step) >= 0
}

func (s *Simulation) hasRoom(i int, ask *Ask) bool {
	return s.open.has(i) && s.calc.FitsIn(ask.Size, s.nodes[i].free)
}

// room returns how many more such containers the node takes.
func (s *Simulation) room(node *nodeState, ask *Ask) int {
	if !s.isOpen(node) {
		return 0
	}
	n := s.calc.HowMany(node.free, ask.Size)
	for name, least := range s.step.Other {
		if needs := ask.Size.Other[name]; s.calc.Dominant && 0 < needs && needs < least {
			n = min(n, cluster.WhileMinimumLeft(node.free.Other[name], needs, least))
		}
	}
	return int(max(n, 0))
}

// firstWithRoom returns the first node of the ask's partition that has room for it. The ask remembers
// how far it has looked, so that thousands of ApplicationMasters do not each pass all that are full.
func (s *Simulation) firstWithRoom(ask *Ask) int {
	if ask.releases != s.releases {
		ask.releases, ask.firstWithRoom = s.releases, 0
	}
	i := ask.firstWithRoom
	for i < len(s.nodes) && (int(s.nodes[i].partition) != ask.Partition || !s.hasRoom(i, ask)) {
		i = s.open.next(i+1, len(s.nodes))
	}
	ask.firstWithRoom = i
	return i
}

func (s *Simulation) couldEverHold(node *nodeState, size resource.Resource) bool {
	switch {
	case s.Has(release.NodeMustFitEveryType):
		return s.calc.FitsIn(size, *node.group.Size)
	case s.Has(release.PassesLimitsDown):
		return s.compare(size, *node.group.Size) <= 0
	}
	return resource.FitsIn(size, *node.group.Size)
}

// A nodeSet has a bit for each node.
type nodeSet []uint64

func newNodeSet(nodes int) nodeSet { return make(nodeSet, nodes/64+1) }

func (set nodeSet) has(i int) bool { return set[i/64]>>(i%64)&1 != 0 }

func (set nodeSet) set(i int, member bool) {
	set[i/64] &^= 1 << (i % 64)
	if member {
		set[i/64] |= 1 << (i % 64)
	}
}

// next returns the first member from i on, or end if there is none before that.
func (set nodeSet) next(i, end int) int {
	for i < end {
		if rest := set[i/64] >> (i % 64); rest != 0 {
			return min(i+bits.TrailingZeros64(rest), end)
		}
		i += 64 - i%64
	}
	return end
}
