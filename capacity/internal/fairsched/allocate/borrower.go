package allocate

import (
	"cmp"

	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/resource"
)

// A Borrower is a leaf that holds more of a resource type than its fair share.
type Borrower struct {
	Leaf   *Queue
	Type   string
	Excess int64
}

// A Shortage is a resource type that has run out below a queue.
type Shortage struct {
	below *Queue
	name  string
}

// Owed returns what a leaf is short of, if that many more containers lie within its fair share and the bound keeps them from it.
func (s *Simulation) Owed(leaf *Queue, size resource.Resource, count int, b Bound) (Shortage, bool) {
	if b.Type == "" || b.Word == limitedby.AMShare || b.Queue == leaf {
		return Shortage{}, false
	}
	after := resource.Add(leaf.Used, resource.Times(size, int64(count)))
	short := Shortage{below: cmp.Or(b.Queue, s.root), name: resource.MemoryType}
	for _, name := range s.AllTypes() {
		// Only drf divides the types other than memory.
		share := leaf.Share.Get(name)
		if after.Get(name) > share && (share > 0 || name == resource.MemoryType) {
			return Shortage{}, false
		}
		if name == b.Type && share > 0 {
			short.name = name
		}
	}
	return short, true
}

// Borrower returns the leaf that is furthest above its share of what has run out. Its Leaf is nil if none is above.
func (short Shortage) Borrower() (most Borrower) {
	q := short.below
	if excess := q.Used.Get(short.name) - q.Share.Get(short.name); q.Leaf && excess > 0 {
		return Borrower{q, short.name, excess}
	}
	for _, child := range q.active {
		if b := (Shortage{child, short.name}).Borrower(); b.Excess > most.Excess {
			most = b
		}
	}
	return most
}
