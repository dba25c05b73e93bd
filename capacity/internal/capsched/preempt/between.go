package preempt

import (
	"cmp"
	"slices"

	"caplint/capacity/internal/resource"
)

// selectBetweenQueues mirrors FifoCandidatesSelector.
func (p *Policy) selectBetweenQueues(root *Queue, d demand) {
	leaves := p.borrowers(root, d)
	p.deductSelected()
	for _, leaf := range leaves {
		b := borrower{Policy: p, leaf: leaf, toObtain: p.toObtain(leaf)}
		apps := leaf.Apps()
		if len(leaf.shares) > 1 {
			b.takeBorrowed(apps)
		}
		for i := len(apps) - 1; i >= 0 && b.owes(); i-- {
			b.takeFrom(&apps[i])
		}
		b.takeAMs()
	}
}

// toObtain returns what a leaf is to give up in each partition.
func (p *Policy) toObtain(leaf *Queue) []resource.Resource {
	amounts := make([]resource.Resource, len(leaf.shares))
	for i := range leaf.shares {
		if sh := &leaf.shares[i]; sh.exposed && p.isPositive(sh.toTake) {
			amounts[i] = sh.toTake
		}
	}
	return amounts
}

// A borrower is a leaf while its containers are picked.
type borrower struct {
	*Policy
	leaf     *Queue
	toObtain []resource.Resource
	// spared lists the ApplicationMasters that were passed over.
	spared []*Container
}

func (b *borrower) owes() bool { return slices.ContainsFunc(b.toObtain, b.anyAboveZero) }

func (b *borrower) take(c *Container) bool { return b.try(c, &b.toObtain[c.Partition], b.conservative) }

// takeBorrowed starts with the containers on nodes of other partitions than they asked for.
func (b *borrower) takeBorrowed(apps []App) {
	var borrowed []*Container
	for _, app := range apps {
		for _, c := range slices.Concat(app.Tasks, app.Reservations) {
			if c.Borrowed {
				borrowed = append(borrowed, c)
			}
		}
	}
	slices.SortFunc(borrowed, newestFirst)
	for _, c := range borrowed {
		b.take(c)
	}
}

func newestFirst(a, b *Container) int {
	return cmp.Or(cmp.Compare(b.App, a.App), cmp.Compare(b.Serial, a.Serial))
}

// takeFrom mirrors preemptFrom: reservations go first, even those that do not count, and then the newest containers.
func (b *borrower) takeFrom(app *App) {
	for _, c := range app.Reservations {
		if !b.isSelected(c) && b.owes() {
			b.take(c)
			b.selection.Reservations = append(b.selection.Reservations, c)
		}
	}
	var passed *Container
	for _, c := range slices.Backward(app.Tasks) {
		if b.isSelected(c) || passed != nil && c.Partition == passed.Partition && c.Size.Equal(passed.Size) {
			continue
		}
		if !b.owes() {
			return
		}
		if !b.take(c) {
			passed = c
		}
	}
	if app.AM != nil && !b.isSelected(app.AM) && b.owes() {
		b.spared = append(b.spared, app.AM)
	}
}

// takeAMs mirrors preemptAMContainers, which leaves the leaf its AM share of its guarantee.
func (b *borrower) takeAMs() {
	var held resource.Resource
	for _, am := range b.spared {
		held = resource.Add(held, am.Size)
	}
	kept := resource.Multiply(b.leaf.shares[0].guarantee, float64(b.leaf.AMShare()))
	for _, am := range b.spared {
		if b.compare(held, kept) > 0 && b.take(am) {
			held = resource.Subtract(held, am.Size)
		}
	}
}
