package queues

import (
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/lint"
)

// siblingShares are the shares that a parent's children have of one partition, with the parent's own.
type siblingShares struct {
	parent   *capacity.Queue
	index    int
	own      *capacity.Share
	children []*capacity.Share
}

// eachSiblingShares visits the siblings whose capacities no other finding is about.
func eachSiblingShares(p *lint.Pass, visit func(siblingShares)) {
	refused := refusedSharesOf(p)
	for _, q := range p.Model.Queues {
		for i := 0; i < len(q.Shares) && len(q.Children) > 0 && !refused.queues[q.Children[0]]; i++ {
			f := siblingShares{parent: q, index: i, own: &q.Shares[i]}
			for _, child := range q.Children {
				f.children = append(f.children, &child.Shares[i])
			}
			if !slices.ContainsFunc(f.children, func(s *capacity.Share) bool { return !s.Capacity.Known() || p.Flagged(s.Capacity.Key) }) {
				visit(f)
			}
		}
	}
}

func (f siblingShares) String() string {
	if f.own.Partition == "" {
		return "children of " + f.parent.Path
	}
	return fmt.Sprintf("in partition %s, children of %s", f.own.Partition, f.parent.Path)
}

func (f siblingShares) has(modes ...capacity.Mode) bool {
	return slices.ContainsFunc(f.children, func(s *capacity.Share) bool { return slices.Contains(modes, s.Mode) })
}

// report places the finding at the last child that has a capacity: it is the one that goes short.
func (f siblingShares) report(p *lint.Pass, message, remedy string) {
	var settings []capacity.Setting
	for _, s := range f.children {
		if s.Capacity.IsSet() {
			settings = append(settings, *s.Capacity)
		}
	}
	if last := len(settings) - 1; last >= 0 {
		p.Report(lint.Finding{Message: message, Remedy: remedy, Setting: settings[last], Related: settings[:last]})
	}
}

// percentTolerance is the tolerance that Hadoop has where it does check a sum.
const percentTolerance = 0.05

func checkUncheckedSums(p *lint.Pass) {
	legacyQueueMode := p.Model.LegacyQueueMode()
	eachSiblingShares(p, func(f siblingShares) {
		var percent float64
		var guaranteed int64
		for _, s := range f.children {
			percent += float64(s.Percent)
			if s.Guaranteed != nil {
				guaranteed += s.Guaranteed.MemoryMB
			}
		}
		switch {
		case percent == 0 || f.parent.Reservable:
		case legacyQueueMode:
			if has := f.own.Guaranteed; has != nil && f.has(capacity.AbsoluteMode) && guaranteed > has.MemoryMB {
				f.report(p, fmt.Sprintf("%s are guaranteed %d MB of its %d MB: percentages are taken of the whole, "+
					"not of what absolute resources leave",
					f, guaranteed, has.MemoryMB), "Lower the percentages, or use one mode for all of these queues.")
			}
		case percent > 100+percentTolerance:
			f.report(p, fmt.Sprintf("%s add up to %.6g%%: with legacy queue mode off Hadoop accepts that, "+
				"and the queues listed last go short", f, percent),
				"Make the percentages add up to 100.")
		case percent < 100-percentTolerance && !f.has(capacity.WeightMode, capacity.MixedMode) &&
			f.parent.AutoCreation == capacity.NoAutoCreation:
			f.report(p, fmt.Sprintf("%s add up to %.6g%%: with legacy queue mode off Hadoop accepts that, "+
				"and guarantees the rest to no queue", f, percent),
				"Make the percentages add up to 100, or give one queue a weight so that it takes the rest.")
		}
	})
}

func checkScaledGuarantees(p *lint.Pass) {
	short := func(has, asked *capacity.Resource) bool {
		return has != nil && asked != nil && (has.MemoryMB < asked.MemoryMB || p.Model.Allocation.Dominant && has.VCores < asked.VCores)
	}
	eachSiblingShares(p, func(f siblingShares) {
		var asked capacity.Resource
		cut := false
		for _, s := range f.children {
			if s.ConfiguredMin != nil {
				asked.MemoryMB, asked.VCores = asked.MemoryMB+s.ConfiguredMin.MemoryMB, asked.VCores+s.ConfiguredMin.VCores
				cut = cut || short(s.Guaranteed, s.ConfiguredMin)
			}
		}
		// A parent that was cut down itself has been reported with its own siblings.
		has := f.own.Guaranteed
		if cut && short(has, &asked) && (f.parent.Parent == nil || !short(has, f.own.ConfiguredMin)) {
			f.report(p, fmt.Sprintf("%s ask for %s, but it has %s, so Hadoop scales every guarantee down", f, asked, has),
				"Lower the amounts or add nodes. If the cluster is larger than this, say so with --nodes.")
		}
	})
}
