package queueedit

import (
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/internal/apportion"
	"caplint/internal/phrase"
)

// siblings are the children of one parent in one partition.
type siblings struct {
	parent *capacity.Queue
	label  string
	// whole is the parent's share.
	whole capacity.Share
	// mode is that of all children that have a capacity, or MixedMode.
	mode capacity.Mode
	// all are the children as they will be, and gone those that are removed.
	all, gone []sibling
}

// A sibling is one child. A new one has no queue and no share.
type sibling struct {
	path   string
	queue  *capacity.Queue
	share  capacity.Share
	target *Share
	kept   bool
	// undeclared is set on a Fair Scheduler queue that has no element, and so keeps its weight.
	undeclared bool
}

// isFree reports whether the child gives way to the others.
func (s sibling) isFree() bool { return s.target == nil && !s.kept && !s.undeclared }

func hasTarget(s sibling) bool { return s.target != nil }

// number is the percentage or the weight, as it is written.
func (s sibling) number() float64 {
	if s.share.Mode == capacity.WeightMode {
		return written(s.share.Weight)
	}
	return written(s.share.Percent)
}

func (g siblings) where() string { return g.parent.Path + phrase.InPartition(g.label) }

func (p *planner) siblingsOf(parent *capacity.Queue, label string) (siblings, error) {
	g := siblings{parent: parent, label: label, whole: p.model.LabelShare(parent, label)}
	for _, q := range listedChildren(parent) {
		s := sibling{path: q.Path, queue: q, share: p.model.LabelShare(q, label), kept: p.kept[q.Path]}
		setting := q.LabelSetting(label, capacityKey)
		switch {
		case p.removed[q.Path]:
			g.gone = append(g.gone, s)
		case !setting.Known():
			return g, fmt.Errorf("the share of %s is unknown: %s needs rendering or a variable", q.Path, setting.Key)
		default:
			g.all = append(g.all, s)
		}
	}
	for _, path := range p.addedBelow(parent) {
		g.all = append(g.all, sibling{path: path})
	}
	for i, s := range g.all {
		if share, has := p.targets[s.path]; has && label == p.label {
			g.all[i].target = &share
		}
	}
	g.mode = p.modeOf(g)
	return g, nil
}

// modeOf goes by the children's capacities in the partition, or else in the default one. First children choose their own.
func (p *planner) modeOf(g siblings) capacity.Mode {
	for _, label := range []string{g.label, ""} {
		var modes []capacity.Mode
		for _, q := range listedChildren(g.parent) {
			if share := p.model.LabelShare(q, label); share.Mode != capacity.PercentMode || share.Percent != 0 {
				modes = append(modes, share.Mode)
			}
		}
		switch modes = slices.Compact(modes); {
		case len(modes) == 1:
			return modes[0]
		case len(modes) > 1:
			return capacity.MixedMode
		}
	}
	switch {
	case slices.ContainsFunc(g.all, func(s sibling) bool { return p.targets[s.path].Mode == capacity.WeightMode }):
		return capacity.WeightMode
	case g.whole.Mode == capacity.AbsoluteMode:
		return capacity.AbsoluteMode
	}
	return capacity.PercentMode
}

// divide gives each target its share, and has the free siblings make room or take what is left.
func (p *planner) divide(g siblings) error {
	for _, s := range g.all {
		if s.target != nil && s.target.Mode == capacity.WeightMode && g.mode != capacity.WeightMode && g.mode != capacity.MixedMode {
			return fmt.Errorf("the children of %s have no weights: give %s a percentage or a size, or add --to weights", g.where(), s.path)
		}
	}
	switch {
	case len(g.all) == 0:
		return nil
	case g.mode == capacity.AbsoluteMode:
		return p.divideAmounts(g)
	case g.mode == capacity.MixedMode:
		return p.setAmongMixed(g)
	}
	return p.divideNumbers(g)
}

// setAmongMixed writes the targets alone. Hadoop serves amounts first, and has percentages and weights share what is left.
func (p *planner) setAmongMixed(g siblings) error {
	for _, s := range g.all {
		switch {
		case s.target == nil:
		case s.target.Mode == capacity.WeightMode:
			p.set(keyOf(s.path, g.label, capacityKey), apportion.Text(s.target.Number)+"w")
		default:
			amount, err := p.amountOf(g, s)
			if err != nil {
				return err
			}
			p.set(keyOf(s.path, g.label, capacityKey), p.amountText(amount))
		}
	}
	return nil
}
