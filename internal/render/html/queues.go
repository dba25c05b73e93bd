package html

import (
	"fmt"

	"caplint/capacity"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/internal/render/view"
)

type pagePartition struct {
	// Text heads the partition, and Others accounts for the queues that have no share of it.
	Text, Others string
	// HasAccess is set where the leaves say what they offer one user.
	HasAccess bool
	// Blocks draw the guarantees side by side, in Depth rows.
	Blocks []pageBlock
	Depth  int
	Tree   []*pageQueue
	Table  pageTable
}

type pageBlock struct {
	Name, Title, Left, Width string
	Row, Hue                 int
}

type pageQueue struct {
	Name, Path, Shares, Amounts string
	Guaranteed, Maximum         string
	OneUser, Preemptible        string
	Submitters                  string
	OtherAmounts                []string
	Hue, Depth                  int
	Open                        bool
	Children                    []*pageQueue

	// free is where the next child's block starts.
	free float64
}

const (
	// thinnestBlock is the least share that is still a pixel or two wide.
	thinnestBlock = 0.002
	// openRows is how many queues the tree shows before any is unfolded by hand.
	openRows = 60
	// Hues step through a range that leaves out red, which means an error here, so that neighbours always differ.
	rootHue, firstHue, hueStep, hueRange = 215, 30, 107, 280
)

func newPagePartition(v view.Report, partition int, text string) pagePartition {
	out := pagePartition{Text: text}
	tables := view.Queues{Subject: v.Subject}
	switch {
	case len(v.Model.Queues) == 0:
		return out
	case v.IsMRv1():
		out.Table = newPageTable(tables.SlotTable())
	default:
		out.Table = newPageTable(tables.ShareTable(partition, printer.Style{Wide: true}, true))
	}
	top := &pageQueue{Depth: -1, Hue: rootHue}
	nodes := map[*capacity.Queue]*pageQueue{nil: top}
	queues := tables.QueuesIn(partition)
	unit := view.MemoryUnit(queues, partition)
	out.Others = tables.OthersText(partition, len(queues))
	for _, q := range queues {
		share, parent := view.ShareOf(q, partition), nodes[q.Parent]
		if parent == nil {
			continue
		}
		node := &pageQueue{
			Name: view.QueueLabel(q, q.Name), Path: q.Path, Depth: parent.Depth + 1, Hue: parent.Hue, free: parent.free,
			Shares:  figure.Percent(share.AbsoluteCapacity) + " / " + figure.Percent(share.AbsoluteMaxCapacity),
			Amounts: amountsText(q, share, unit), OtherAmounts: v.OtherPairs(share),
			Guaranteed: cssPercent(float64(share.AbsoluteCapacity)), Maximum: cssPercent(float64(share.AbsoluteMaxCapacity)),
		}
		if a := v.Model.UserAccess(q, partition); a != nil {
			out.HasAccess = true
			node.OneUser, node.Preemptible = figure.Percent(a.Share), view.VerdictText(a.Preemptible)
			node.Submitters = view.SubmittersText(a)
			if a.Maximum != nil {
				node.OneUser = unit.Number(a.Maximum.MemoryMB) + " " + unit.Name
			}
		}
		if v.IsMRv1() || node.Depth == 1 {
			node.Hue = firstHue + (hueRange/2+hueStep*len(parent.Children))%hueRange
		}
		nodes[q], parent.Children = node, append(parent.Children, node)
		if fraction := min(float64(share.AbsoluteCapacity), 1-parent.free); fraction > 0 {
			if fraction >= thinnestBlock {
				title := q.Path + ": " + figure.Percent(share.AbsoluteCapacity)
				out.Blocks = append(out.Blocks, pageBlock{q.Name, title, cssPercent(parent.free), node.Guaranteed, node.Depth, node.Hue})
				out.Depth = max(out.Depth, node.Depth+1)
			}
			parent.free += fraction
		}
	}
	out.Tree = top.Children
	unfold(out.Tree)
	return out
}

// unfold opens the top level, and then whole levels while the tree stays short.
func unfold(level []*pageQueue) {
	for rows := len(level); len(level) > 0; {
		var next []*pageQueue
		for _, node := range level {
			next = append(next, node.Children...)
		}
		rows += len(next)
		if rows > openRows && level[0].Depth > 0 {
			return
		}
		for _, node := range level {
			node.Open = true
		}
		level = next
	}
}

func amountsText(q *capacity.Queue, s *capacity.Share, unit figure.Unit) string {
	switch {
	case q.Slots != nil:
		return fmt.Sprintf("%d map, %d reduce slots", q.Slots.Guaranteed.Map, q.Slots.Guaranteed.Reduce)
	case s.Guaranteed != nil && s.Maximum != nil:
		return unit.Number(s.Guaranteed.MemoryMB) + " / " + unit.Number(s.Maximum.MemoryMB) + " " + unit.Name
	}
	return ""
}
