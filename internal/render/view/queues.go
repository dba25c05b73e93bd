package view

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// Queues is the answer of caplint queues.
type Queues struct{ Subject }

// ShareOf returns the queue's share of the model's i-th partition.
func ShareOf(q *capacity.Queue, i int) *capacity.Share {
	if i < len(q.Shares) {
		return &q.Shares[i]
	}
	return &capacity.Share{AbsoluteCapacity: float32(math.NaN()), AbsoluteMaxCapacity: float32(math.NaN())}
}

func partitionName(name string) string {
	if name == "" {
		return "Default partition"
	}
	return "Partition " + name
}

func (v Queues) Prose(p *printer.Printer) {
	printOpening(p, v.Subject)
	v.tables(p)
	printNotes(p, v.Model.Notes)
}

func (v Queues) tables(p *printer.Printer) {
	m := v.Model
	for i, partition := range m.Partitions {
		p.Paragraph(printer.Normal, "%s", v.PartitionText(partition))
		switch {
		case len(m.Queues) == 0:
		case v.IsMRv1():
			p.Table(v.SlotTable())
		default:
			p.Table(v.ShareTable(i, p.Style.Wide, p.Markdown))
		}
	}
	if len(m.Queues) > 0 && len(m.Partitions) > 0 {
		p.Paragraph(printer.Faint, "%s", v.legend())
		printNotes(p, v.FigureNotes())
	}
}

// PartitionText says what the nodes of a partition add up to.
func (s Subject) PartitionText(partition capacity.Partition) string {
	name := "Cluster"
	if len(s.Model.Partitions) > 1 {
		name = partitionName(partition.Name)
	}
	nodes := 0
	for _, group := range s.Model.NodeGroups {
		if group.Label == partition.Name && group.Registers {
			nodes += group.Count
		}
	}
	switch {
	case partition.Slots != nil:
		return fmt.Sprintf("%s: %s with %s and %s.", name, figure.Plural(nodes, "node"),
			figure.Plural(partition.Slots.Map, "map slot"), figure.Plural(partition.Slots.Reduce, "reduce slot"))
	case partition.Total != nil:
		return fmt.Sprintf("%s: %s with %s.", name, figure.Plural(nodes, "node"), s.roundSize(partition.Total))
	case slices.ContainsFunc(s.Model.NodeGroups, func(g capacity.NodeGroup) bool { return g.Count == 0 }):
		return name + ": the number of nodes is unknown, so only shares are shown. Give it with --nodes COUNT."
	}
	return name + ": the size of the nodes is unknown, so only shares are shown. Give it with --nodes COUNT,memory=SIZE."
}

// roundSize is size with the memory in GB where that is exact.
func (s Subject) roundSize(r *capacity.Resource) string {
	return strings.Replace(s.SizeText(r), figure.Number(r.MemoryMB)+" MB", figure.Memory(r.MemoryMB), 1)
}

func (v Queues) legend() string {
	text := printer.BarFull + " guaranteed, " + printer.BarShaded + " can grow. "
	if v.IsMRv1() {
		return text + "Slots: exact share → what Hadoop gives (if it rounded to nearest)."
	}
	text += "Pairs: guaranteed / maximum."
	if minimum := v.Model.Allocation.Minimum; minimum != nil && v.Model.Partitions[0].Total != nil {
		text += " Containers are the smallest, " + figure.Memory(minimum.MemoryMB) + "."
	}
	return text
}

// FigureNotes explains the figures that Hadoop really has, but that look like our mistake.
func (v Queues) FigureNotes() []string {
	var notes []string
	explain := func(odd func(*capacity.Queue, capacity.Share) bool, text string) {
		for _, q := range v.Model.Queues {
			if slices.ContainsFunc(q.Shares, func(s capacity.Share) bool { return odd(q, s) }) {
				notes = append(notes, fmt.Sprintf(text, q.Path))
				return
			}
		}
	}
	explain(func(_ *capacity.Queue, s capacity.Share) bool {
		return s.AbsoluteCapacity > 1.0001 || s.AbsoluteMaxCapacity > 1.0001 && s.AbsoluteMaxCapacity < 1e7
	}, "A share above 100%%, as of %s, is Hadoop's own figure. No queue gets more than the nodes have.")
	explain(func(_ *capacity.Queue, s capacity.Share) bool {
		return s.AbsoluteCapacity > s.AbsoluteMaxCapacity+0.0001
	},
		"A guarantee above the maximum, as of %s, is Hadoop's own figure. The maximum is what binds.")
	explain(func(q *capacity.Queue, _ capacity.Share) bool {
		return q.MaxApplications != nil && *q.MaxApplications < 0 || q.MaxApplicationsPerUser != nil && *q.MaxApplicationsPerUser < 0
	}, "A negative application limit, as of %s, is Hadoop's own figure. It refuses every application.")
	return notes
}

// SlotTable lists the queues of MRv1.
func (v Queues) SlotTable() printer.Table {
	t := printer.NewTable("~QUEUE", "", ">SHARE", ">MAP SLOTS", ">MAX", ">REDUCE SLOTS", ">MAX")
	for _, q := range v.Model.Queues {
		share := ShareOf(q, 0)
		cells := []string{
			QueueLabel(q, q.Name), bar(share, printer.WidestBar), figure.Percent(share.AbsoluteCapacity),
			figure.Unknown, figure.Unknown, figure.Unknown, figure.Unknown,
		}
		if s := q.Slots; s != nil {
			copy(cells[3:], []string{
				slotText(s.ExactMap, s.Guaranteed.Map), maxSlotText(s.MaxMap),
				slotText(s.ExactReduce, s.Guaranteed.Reduce), maxSlotText(s.MaxReduce),
			})
		}
		t.Add(cells...)
		t.Paint(1, printer.Accent)
	}
	return t
}

func slotText(exact float64, given int) string {
	if figure.Decimal(exact) == figure.Number(given) {
		return figure.Number(given)
	}
	return fmt.Sprintf("%s → %d (%d)", figure.Decimal(exact), given, int(math.Round(exact)))
}

func maxSlotText(n *int) string {
	if n == nil {
		return "none"
	}
	return figure.Number(*n)
}

// QueueLabel marks the name of a queue that is stopped or creates queues.
func QueueLabel(q *capacity.Queue, name string) string {
	switch {
	case q.State == capacity.Stopped:
		return name + " (stopped)"
	case q.AutoCreation != capacity.NoAutoCreation:
		return name + " (auto)"
	}
	return name
}

// bar draws a share. A guarantee that is not 0 always shows.
func bar(s *capacity.Share, length int) string {
	if math.IsNaN(float64(s.AbsoluteCapacity)) {
		return ""
	}
	cells := func(fraction float32) int {
		if !(fraction > 0) {
			return 0
		}
		return max(1, int(math.Round(float64(min(fraction, 1))*float64(length))))
	}
	full := cells(s.AbsoluteCapacity)
	reach := max(full, cells(s.AbsoluteMaxCapacity))
	return printer.Bar(full, reach, length)
}
