package preempt

import (
	"cmp"
	"slices"

	"caplint/capacity/internal/resource"
)

// selectForReservations mirrors ReservedContainerCandidatesSelector: it clears the reserved nodes on which that costs least.
func (p *Policy) selectForReservations(s Snapshot) {
	owed := map[*Queue][]resource.Resource{}
	for _, leaf := range p.borrowers(s.Root, demand{countsReserved: true}) {
		if !p.isAmbiguous(leaf) {
			owed[leaf] = p.toObtain(leaf)
		}
	}
	if len(owed) == 0 {
		return
	}
	type option struct {
		Node
		cost float32
	}
	var options []option
	for _, node := range s.ReservedNodes() {
		slices.SortFunc(node.Tasks, newestFirst)
		if victims, enough := p.clear(node, owed, false); enough {
			var size resource.Resource
			for _, c := range victims {
				size = resource.Add(size, c.Size)
			}
			options = append(options, option{node, p.calc.Ratio(size, node.Reservation.Size)})
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
	for _, o := range options {
		victims, enough := p.clear(o.Node, owed, true)
		for _, c := range victims {
			if enough {
				p.add(c)
			} else {
				// Hadoop gives the queue its amount back, but not the pass.
				owed[c.Leaf][c.Partition] = resource.Add(owed[c.Leaf][c.Partition], c.Size)
			}
		}
	}
}

// clear mirrors getPreemptionCandidatesOnNode. It reports whether the victims make room for the node's reservation.
func (p *Policy) clear(node Node, owed map[*Queue][]resource.Resource, deduct bool) (victims []*Container, enough bool) {
	free := node.Free
	if p.calc.FitsIn(node.Reservation.Size, free) {
		return nil, false
	}
	for _, c := range node.Tasks {
		amounts := owed[c.Leaf]
		if amounts == nil || !p.calc.FitsIn(c.Size, amounts[c.Partition]) || !p.calc.FitsIn(c.Size, p.allowed) {
			continue
		}
		if deduct {
			amounts[c.Partition], p.allowed = resource.Subtract(amounts[c.Partition], c.Size), resource.Subtract(p.allowed, c.Size)
		}
		victims, free = append(victims, c), resource.Add(free, c.Size)
		if p.calc.FitsIn(node.Reservation.Size, free) {
			return victims, true
		}
	}
	return victims, false
}
