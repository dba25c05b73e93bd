package queueedit

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"caplint/capacity"
)

// divideAmounts is for absolute resources. An amount is a promise of its own, so a sibling shrinks only as far
// as the parent is short, and none grows.
func (p *planner) divideAmounts(g siblings) error {
	// Where Hadoop scales the amounts down, a removal would let a kept queue grow.
	holdsKept := len(g.gone) > 0 && slices.ContainsFunc(g.all, func(s sibling) bool { return s.kept })
	if !holdsKept && !slices.ContainsFunc(g.all, hasTarget) {
		return nil
	}
	amounts := amountsOf(g)
	for i, s := range g.all {
		if s.target == nil {
			continue
		}
		amount, err := p.amountOf(g, s)
		if err != nil {
			return err
		}
		amounts[i] = amount
	}
	room := roomOf(g.whole)
	if room == nil {
		p.note("The size of %s is unknown, so its other queues keep their amounts; give --nodes to check that all fit.", g.where())
	}
	return p.writeAmounts(g, amounts, room)
}

func (p *planner) types() []string {
	return append([]string{capacity.MemoryType, capacity.VCoresType}, p.model.Allocation.Types...)
}

func roomOf(s capacity.Share) *capacity.Resource {
	if s.Guaranteed == nil || s.Guaranteed.MemoryMB == 0 && s.ConfiguredMin != nil {
		return s.ConfiguredMin
	}
	return s.Guaranteed
}

// amountsOf returns what the children ask for or, where Hadoop scales that down, what they get.
func amountsOf(g siblings) []capacity.Resource {
	amounts := make([]capacity.Resource, len(g.all))
	for i, s := range g.all {
		if s.share.ConfiguredMin == nil {
			continue
		}
		amounts[i] = *s.share.ConfiguredMin
		if got := s.share.Guaranteed; got != nil && got.MemoryMB > 0 && got.MemoryMB < amounts[i].MemoryMB {
			amounts[i].MemoryMB, amounts[i].VCores = got.MemoryMB, min(got.VCores, amounts[i].VCores)
		}
	}
	return amounts
}

// amountOf turns a target into an amount. Vcores that a size leaves out keep the parent's ratio to memory.
func (p *planner) amountOf(g siblings, s sibling) (capacity.Resource, error) {
	var amount capacity.Resource
	room := roomOf(g.whole)
	_, hasVCores := s.target.Amount[capacity.VCoresType]
	switch {
	case !hasVCores && (room == nil || room.MemoryMB == 0):
		return amount, errSizeUnknown(g)
	case s.target.Mode == capacity.PercentMode:
		for _, name := range p.types() {
			amount = amount.With(name, int64(float64(room.Get(name))*s.target.Number/100))
		}
		return amount, nil
	case s.share.ConfiguredMin != nil:
		amount = *s.share.ConfiguredMin
	}
	for name, n := range s.target.Amount {
		if !slices.Contains(p.types(), name) {
			return amount, fmt.Errorf("%s is no resource type of this cluster", name)
		}
		amount = amount.With(name, n)
	}
	if !hasVCores {
		amount.VCores = int64(float64(room.VCores) * float64(amount.MemoryMB) / float64(room.MemoryMB))
	}
	return amount, nil
}

// writeAmounts shrinks the free siblings until all fit the room, if that is known, and then their children in turn.
func (p *planner) writeAmounts(g siblings, amounts []capacity.Resource, room *capacity.Resource) error {
	for _, name := range p.types() {
		if room == nil {
			break
		}
		if err := shrinkFree(g, amounts, name, room.Get(name)); err != nil {
			return err
		}
	}
	for i, s := range g.all {
		key, old := keyOf(s.path, g.label, capacityKey), s.share.ConfiguredMin
		switch {
		case old == nil && s.target != nil:
			p.set(key, p.amountText(amounts[i]))
		case old == nil || old.Equal(amounts[i]):
			continue
		default:
			p.set(key, p.rewriteAmount(s.share.Capacity.Value, *old, amounts[i]))
		}
		if s.queue == nil {
			continue
		}
		p.raiseMaximumAmount(s, g.label, amounts[i])
		if err := p.shrinkChildren(s.queue, g.label, amounts[i]); err != nil {
			return err
		}
	}
	return nil
}

func shrinkFree(g siblings, amounts []capacity.Resource, name string, room int64) error {
	var fixed, free int64
	for i, s := range g.all {
		if s.isFree() {
			free += amounts[i].Get(name)
		} else {
			fixed += amounts[i].Get(name)
		}
	}
	if fixed > room && name == capacity.MemoryType {
		return fmt.Errorf("the amounts that are given or kept under %s add up to %d MB, and it has %d MB", g.where(), fixed, room)
	}
	left := max(room-fixed, 0)
	for i, s := range g.all {
		if s.isFree() && free > left {
			amounts[i] = amounts[i].With(name, int64(float64(amounts[i].Get(name))*float64(left)/float64(free)))
		}
	}
	return nil
}

func (p *planner) shrinkChildren(parent *capacity.Queue, label string, room capacity.Resource) error {
	g, err := p.siblingsOf(parent, label)
	if err != nil || g.mode != capacity.AbsoluteMode {
		return err
	}
	// The children's own targets wait for their level.
	for i := range g.all {
		g.all[i].target = nil
	}
	return p.writeAmounts(g, amountsOf(g), &room)
}

func (p *planner) amountText(amount capacity.Resource) string {
	return p.rewriteAmount("[memory=0,vcores=0]", capacity.Resource{}, amount)
}

// rewriteAmount changes only the resources that differ, since Hadoop heeds the unit of any but memory in some steps only.
func (p *planner) rewriteAmount(text string, old, next capacity.Resource) string {
	items := strings.Split(strings.Trim(strings.TrimSpace(text), "[]"), ",")
	for _, name := range p.types() {
		if old.Get(name) == next.Get(name) {
			continue
		}
		i := slices.IndexFunc(items, func(item string) bool {
			written, _, _ := strings.Cut(item, "=")
			return resourceType(written) == name
		})
		if i < 0 {
			i, items = len(items), append(items, name+"=")
		}
		written, value, _ := strings.Cut(items[i], "=")
		items[i] = written + "=" + strconv.FormatInt(next.Get(name), 10)
		if name != capacity.MemoryType {
			items[i] += strings.TrimLeft(value, " 0123456789")
		}
	}
	return "[" + strings.Join(items, ",") + "]"
}
