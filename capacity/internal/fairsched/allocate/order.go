package allocate

import (
	"cmp"
	"slices"
	"sort"

	"caplint/capacity/internal/fairsched/share"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// A claimant is a Schedulable: what a policy knows of a queue or an application.
type claimant struct {
	share.Claim
	Used resource.Resource
	// demand is what it holds and asks for.
	demand resource.Resource
	// A queue has a name, and an application its number in the order of submission.
	name    string
	started int
}

func (c *claimant) self() *claimant { return c }

type schedulable interface {
	comparable
	self() *claimant
}

// sortBy sorts as Collections.sort does, keeping ties in their order. It reports whether any item has moved.
func sortBy[T schedulable](items []T, order func(a, b *claimant) int) (moved bool) {
	compare := func(a, b T) int { return order(a.self(), b.self()) }
	if slices.IsSortedFunc(items, compare) {
		return false
	}
	slices.SortStableFunc(items, compare)
	return true
}

// moveBack puts an item of a sorted list that has gained a container in its new place.
func moveBack[T schedulable](items []T, item T, order func(a, b *claimant) int) {
	from := slices.Index(items, item)
	behind := items[from+1:]
	passes := sort.Search(len(behind), func(i int) bool { return order(behind[i].self(), item.self()) >= 0 })
	copy(items[from:], behind[:passes])
	items[from+passes] = item
}

// comparator returns a policy's order, with the first to be served first.
func (s *Simulation) comparator(policy string) func(a, b *claimant) int {
	switch {
	case policy == queue.PolicyFIFO:
		return byArrival
	case policy == queue.PolicyFair:
		return s.byMemory
	case s.Has(release.FairSharesEveryType):
		return s.byDominantShare
	}
	return s.byDominantFloat
}

func byArrival(a, b *claimant) int { return cmp.Or(a.started-b.started, cmp.Compare(a.name, b.name)) }

// first orders the one of which something is true before the other.
func first(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// byMemory mirrors FairShareComparator: those below their minimum go first, and then the least memory per weight.
func (s *Simulation) byMemory(a, b *claimant) int {
	usedA, usedB := a.Used.MemoryMB, b.Used.MemoryMB
	owedA, owedB := min(a.Minimum.MemoryMB, a.demand.MemoryMB), min(b.Minimum.MemoryMB, b.demand.MemoryMB)
	order, needy := first(usedA < owedA, usedB < owedB), usedA < owedA
	if s.Has(release.FairOrdersByDemand) {
		order = cmp.Or(first(a.demand.MemoryMB > 0, b.demand.MemoryMB > 0), order)
	}
	if order == 0 && needy {
		order = jvm.Order(float64(usedA)/float64(owedA), float64(usedB)/float64(owedB))
	}
	switch {
	case order != 0:
		return order
	case !s.Has(release.FairOrdersByDemand):
		if !needy {
			order = jvm.Order(float32(usedA)/a.Weight, float32(usedB)/b.Weight)
		}
	case a.Weight > 0 && b.Weight > 0:
		order = jvm.Order(float64(usedA)/float64(a.Weight), float64(usedB)/float64(b.Weight))
	default:
		order = cmp.Or(jvm.Order(b.Weight, a.Weight), cmp.Compare(usedA, usedB))
	}
	if order != 0 {
		return order
	}
	return byArrival(a, b)
}

// A ratio is a claimant's use of one resource type: over the cluster, that over its weight, and over its minimum.
type ratio struct {
	name                         string
	ofCluster, perWeight, ofOwed float64
}

// ratios returns the ratios with the dominant type first. Hadoop has them in float where there are more than two types.
func (s *Simulation) ratios(room []ratio, c *claimant) []ratio {
	add := func(name string) {
		used, total, owed := c.Used.Get(name), s.Total.Get(name), c.Minimum.Get(name)
		r := ratio{name, float64(used) / float64(total), float64(used) / float64(total) / float64(c.Weight), float64(used) / float64(owed)}
		if len(s.Allocation.Types) > 0 {
			part := float32(used) / float32(total)
			r = ratio{name, float64(part), float64(part / c.Weight), float64(float32(used) / float32(owed))}
		}
		room = append(room, r)
	}
	add(resource.MemoryType)
	add(resource.VCoresType)
	for _, name := range s.Allocation.Types {
		add(name)
	}
	slices.SortStableFunc(room, func(a, b ratio) int { return jvm.Order(b.ofCluster, a.ofCluster) })
	return room
}

// byDominantShare mirrors DominantResourceFairnessComparator from 3.0 on.
func (s *Simulation) byDominantShare(a, b *claimant) int {
	var roomA, roomB [4]ratio
	x, y := s.ratios(roomA[:0], a), s.ratios(roomB[:0], b)
	usageB := b.Used
	if s.Has(release.FairMistakesNeedy) && len(s.Allocation.Types) == 0 {
		usageB = a.Used
	}
	needy := a.Used.Get(x[0].name) < a.Minimum.Get(x[0].name)
	return compareRatios(x, y, needy, usageB.Get(y[0].name) < b.Minimum.Get(y[0].name), byArrival(a, b))
}

// byDominantFloat mirrors that comparator before 3.0, where the weight has a say in which type is dominant.
func (s *Simulation) byDominantFloat(a, b *claimant) int {
	ratios := func(c *claimant) [2]ratio {
		of := func(used, total, owed int64) ratio {
			return ratio{perWeight: float64(float32(used) / float32(float32(total)*c.Weight)),
				ofOwed: float64(float32(used) / float32(owed))}
		}
		memory, vcores := of(c.Used.MemoryMB, s.Total.MemoryMB, c.Minimum.MemoryMB), of(c.Used.VCores, s.Total.VCores, c.Minimum.VCores)
		if memory.perWeight > vcores.perWeight {
			return [2]ratio{memory, vcores}
		}
		return [2]ratio{vcores, memory}
	}
	x, y, tie := ratios(a), ratios(b), a.started-b.started
	if s.Has(release.FairOrdersByDemand) {
		tie = byArrival(a, b)
	}
	return compareRatios(x[:], y[:], x[0].ofOwed < 1, y[0].ofOwed < 1, tie)
}

func compareRatios(x, y []ratio, needyX, needyY bool, tie int) int {
	order := first(needyX, needyY)
	for i := 0; order == 0 && i < len(x); i++ {
		if needyX {
			order = jvm.Order(x[i].ofOwed, y[i].ofOwed)
		} else {
			order = jvm.Order(x[i].perWeight, y[i].perWeight)
		}
	}
	return cmp.Or(order, tie)
}

// OrderIsErratic reports whether a comparator contradicts itself on these queues or leaves ties, or their shares depend on
// their order. What Hadoop does then hangs on each step of its sort, which is not played.
func (s *Simulation) OrderIsErratic() bool {
	return s.Tree.OrderMatters || slices.ContainsFunc(s.Tree.Queues, func(q *queue.Queue) bool {
		return (q.Fair.Weight == 0 || q.Fair.DividesVCores) && !s.Has(release.FairOrdersByDemand) ||
			q.Fair.DividesVCores && !resource.IsZero(*q.Fair.Minimum) && s.Has(release.FairMistakesNeedy)
	})
}
