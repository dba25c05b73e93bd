// Package preempt is the Capacity Scheduler's ProportionalCapacityPreemptionPolicy. It looks at a snapshot and returns victims.
package preempt

import (
	"slices"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// A Policy picks containers to take back, pass after pass.
type Policy struct {
	*Settings
	cluster *cluster.Cluster
	tree    *queue.Tree
	calc    resource.Calculator
	// types are those that the calculator counts, and total is all partitions together.
	types []string
	total resource.Resource
	// leafOrder is each leaf's place in the HashSet through which Hadoop goes.
	leafOrder map[*queue.Queue]int

	// The rest belongs to the latest Select, whose number is run.
	run       int
	selection Selection
	// allowed is what is left of total_preemption_per_round, and waitMS the wait of the selector at work.
	allowed resource.Resource
	waitMS  int64
	// underserved lists the leaves that want more than they are sure of.
	underserved []*share
	// needy is room for fixpoint.
	needy []*share
}

// A Selection is what one pass would take.
type Selection struct {
	// Reservations are dropped at once.
	Reservations []*Container
	// Throws is set if Hadoop looks a leaf up by a short name that several queues have. The pass then warns and kills nobody.
	Throws     bool
	candidates []candidate
}

type candidate struct {
	*Container
	waitMS int64
}

// IsEmpty reports whether the pass takes nothing and warns nobody.
func (s Selection) IsEmpty() bool { return len(s.Reservations)+len(s.candidates) == 0 }

// New returns the policy of a cluster whose size is known.
func New(c *cluster.Cluster, tree *queue.Tree, settings *Settings) *Policy {
	p := &Policy{Settings: settings, cluster: c, tree: tree, calc: c.Calculator(), total: *c.Total()}
	p.types, p.leafOrder = p.calc.Counted(), map[*queue.Queue]int{}
	for i, name := range leafNames(tree, tree.Queues[0]) {
		leaf, _ := tree.Find(name)
		p.leafOrder[leaf] = i
	}
	return p
}

// leafNames mirrors getLeafQueueNames.
func leafNames(tree *queue.Tree, q *queue.Queue) (names []string) {
	if q.Leaf {
		return []string{tree.HadoopName(q)}
	}
	for _, child := range q.Children {
		names = append(names, leafNames(tree, child)...)
	}
	return jvm.HashOrder(names)
}

// Select runs the selectors in the order of containerBasedPreemptOrKill. The selection holds until the scheduler changes.
func (p *Policy) Select(s Snapshot) Selection {
	p.run++
	p.selection = Selection{candidates: p.selection.candidates[:0]}
	p.allowed, p.waitMS, p.underserved = resource.Multiply(p.total, float64(p.PerRound)), p.WaitMS, p.underserved[:0]
	p.prepare(s.Root)
	if p.forReservations {
		p.selectForReservations(s)
	}
	p.selectBetweenQueues(s.Root, demand{countsReserved: p.countsReserved})
	if p.Balances {
		p.waitMS = p.BalanceWaitMS
		p.selectBetweenQueues(s.Root, demand{pastGuarantee: true})
		p.waitMS = p.WaitMS
	}
	if p.WithinQueues {
		p.selectWithinQueues()
	}
	if p.selection.Throws {
		p.selection.candidates = p.selection.candidates[:0]
	}
	return p.selection
}

// isAmbiguous reports whether Hadoop fails to find the leaf by its short name.
func (p *Policy) isAmbiguous(leaf *Queue) bool {
	found, _ := p.tree.Find(leaf.Name)
	return found == nil
}

// Victims warns the selected containers, and returns those that were warned long enough ago
// (preemptOrkillSelectedContainerAfterWait). Passes come one interval apart, from a time above 0.
func (p *Policy) Victims(s Selection, nowMS int64) (victims []*Container) {
	for _, c := range s.candidates {
		forgotten := c.markedAt+2*p.WaitMS < nowMS-p.IntervalMS // cleanupStaledPreemptionCandidates
		switch {
		case c.markedAt == 0 || forgotten:
			c.markedAt = nowMS
		case c.markedAt+c.waitMS <= nowMS:
			victims = append(victims, c.Container)
		}
	}
	return victims
}

func (p *Policy) isSelected(c *Container) bool { return c.selectedIn == p.run }

func (p *Policy) add(c *Container) {
	c.selectedIn = p.run
	p.selection.candidates = append(p.selection.candidates, candidate{c, p.waitMS})
}

// try mirrors tryPreemptContainerAndDeductResToObtain: it selects a container that brings the amount nearer.
func (p *Policy) try(c *Container, toObtain *resource.Resource, conservative bool) bool {
	if p.isSelected(c) || !p.anyAboveZero(*toObtain) || !p.calc.FitsIn(c.Size, p.allowed) {
		return false
	}
	after := resource.Subtract(*toObtain, c.Size)
	helps := p.compare(resource.AtLeastZero(after), resource.AtLeastZero(*toObtain)) < 0
	if conservative {
		helps = p.allAboveZero(*toObtain)
	}
	if helps {
		*toObtain, p.allowed = after, resource.Subtract(p.allowed, c.Size)
		p.add(c)
	}
	return helps
}

// deductSelected mirrors deductPreemptableResourcesBasedSelectedCandidates.
func (p *Policy) deductSelected() {
	for _, c := range p.selection.candidates {
		p.selection.Throws = p.selection.Throws || p.isAmbiguous(c.Leaf)
		sh := &c.Leaf.shares[c.Partition]
		deduct := func(amount *resource.Resource) {
			if p.calc.Compare(sh.total, *amount, c.Size) > 0 {
				*amount = resource.Subtract(*amount, c.Size)
			}
		}
		deduct(&sh.toTake)
		for _, app := range sh.apps {
			deduct(&app.toTake)
		}
	}
}

func (p *Policy) compare(a, b resource.Resource) int { return p.calc.Compare(p.total, a, b) }

func (p *Policy) isPositive(r resource.Resource) bool { return p.compare(r, resource.Resource{}) > 0 }

// anyAboveZero is isAnyMajorResourceAboveZero.
func (p *Policy) anyAboveZero(r resource.Resource) bool {
	return !p.calc.FitsIn(r, resource.Resource{})
}

func (p *Policy) allAboveZero(r resource.Resource) bool {
	return !slices.ContainsFunc(p.types, func(name string) bool { return r.Get(name) <= 0 })
}

// bounds mirrors TempQueuePerPartition.getGuaranteed and getMax.
func bounds(c *cluster.Cluster, q *queue.Queue, partition int) (guarantee, maximum resource.Resource) {
	s, total := q.Shares[partition], *c.Partitions[partition].Total
	guarantee, maximum = resource.Multiply(total, float64(s.AbsoluteCapacity)), resource.Multiply(total, float64(s.AbsoluteMaxCapacity))
	if !c.Partitions[partition].Exclusive {
		maximum = total
	}
	if c.Has(release.SchedulesByEffectiveResources) {
		if !resource.IsZero(*s.Guaranteed) {
			guarantee = *s.Guaranteed
		}
		if !resource.IsZero(*s.Maximum) {
			maximum = *s.Maximum
		}
	}
	return guarantee, maximum
}
