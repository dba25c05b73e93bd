package release

// A Trait is a behaviour that some releases have: a set of releases, with one bit for each.
type Trait uint64

// This constant overflows, and so does not compile, once there are more releases than a Trait has bits.
const _ Trait = 1 << (count - 1)

// only returns the trait that no other release has.
func only(r Release) Trait { return 1 << r }

// between returns the trait of first, last and the releases that All lists between them.
func between(first, last Release) Trait {
	var t Trait
	for r := first; r <= last; r++ {
		t |= only(r)
	}
	return t
}

// Has reports whether the release has the trait.
func (r Release) Has(t Trait) bool { return t&only(r) != 0 }

// since makes a trait that the given releases gained and their descendants inherit.
func since(firsts ...Release) Trait {
	var t Trait
	for _, first := range firsts {
		t |= only(first)
	}
	for r := range count {
		if lineage[r].parent.Has(t) {
			t |= only(r)
		}
	}
	return t
}

// DescendsFrom reports whether the release is the other, or inherits from it.
func (r Release) DescendsFrom(other Release) bool { return r.Has(since(other)) }

// lostIn takes the trait from the given releases and their descendants.
func (t Trait) lostIn(firsts ...Release) Trait { return t &^ since(firsts...) }

var (
	// MRv1 releases have a JobTracker and slots.
	MRv1 = since(V0_20_2)
	// YARN releases have a ResourceManager and containers.
	YARN = since(V0_23_0)
	// EarlyYARN releases have integer capacities, no vcores, and allocation bounds per scheduler.
	EarlyYARN = YARN.lostIn(V2_2)
)
