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
	texts, said, titles := v.PartitionTexts(), map[string]bool{}, map[string]bool{}
	for i := range m.Partitions {
		p.Paragraph(printer.Normal, "%s", texts[i])
		if len(m.Queues) == 0 {
			continue
		}
		var t printer.Table
		var shared []string
		if v.IsMRv1() {
			t = v.SlotTable()
		} else {
			t, shared = v.shareTable(i, p.Style, p.Markdown)
		}
		p.Table(t)
		for _, title := range t.Titles() {
			titles[title] = true
		}
		shared = slices.DeleteFunc(shared, func(sentence string) bool { return said[sentence] })
		for _, sentence := range shared {
			said[sentence] = true
		}
		if more := v.OthersText(i, len(t.Rows)); more != "" {
			shared = append(shared, more)
		}
		if len(shared) > 0 {
			p.Paragraph(printer.Normal, "%s", strings.Join(shared, " "))
		}
	}
	if len(titles) > 0 {
		p.Paragraph(printer.Faint, "%s", v.legend(titles))
		printNotes(p, v.FigureNotes())
	}
}

// OthersText accounts for the queues that a partition's table of so many rows leaves out, if there are any.
func (v Queues) OthersText(partition, rows int) string {
	others := len(v.Model.Queues) - rows
	if others == 0 {
		return ""
	}
	text := "The " + figure.Number(others) + " other queues have"
	if others == 1 {
		text = "The other queue has"
	}
	if !v.Model.Partitions[partition].Exclusive {
		return text + " no share of these nodes, but can borrow them while they are idle."
	}
	return text + " no share of these nodes."
}

// PartitionTexts says, for each partition, what its nodes add up to.
func (s Subject) PartitionTexts() []string {
	nodes, uncounted := map[string]int{}, false
	for _, group := range s.Model.NodeGroups {
		uncounted = uncounted || group.Count == 0
		if group.Registers {
			nodes[group.Label] += group.Count
		}
	}
	texts := make([]string, len(s.Model.Partitions))
	for i, partition := range s.Model.Partitions {
		name, count := "Cluster", figure.Plural(nodes[partition.Name], "node")
		if len(texts) > 1 {
			name = partitionName(partition.Name)
		}
		switch {
		case partition.Slots != nil:
			texts[i] = fmt.Sprintf("%s: %s with %s and %s.", name, count,
				figure.Plural(partition.Slots.Map, "map slot"), figure.Plural(partition.Slots.Reduce, "reduce slot"))
		case partition.Total != nil:
			texts[i] = fmt.Sprintf("%s: %s with %s.", name, count, andList(s.Amounts(*partition.Total)))
		case uncounted:
			texts[i] = name + ": the number of nodes is unknown, so only shares are shown. Give it with --nodes COUNT."
		default:
			texts[i] = name + ": the size of the nodes is unknown, so only shares are shown. Give it with --nodes COUNT,memory=SIZE."
		}
	}
	return texts
}

// legend explains the columns that were shown, by title.
func (v Queues) legend(titles map[string]bool) string {
	var parts []string
	if titles[barTitle] {
		parts = append(parts, printer.BarFull+" guaranteed, "+printer.BarShaded+" can grow.")
	}
	if v.IsMRv1() {
		return parts[0] + " Slots: exact share → what Hadoop gives (if it rounded to nearest)."
	}
	if v.isFair() {
		return v.fairLegend(titles)
	}
	parts = append(parts, "Pairs are guaranteed / maximum.")
	if titles["ONE USER"] {
		parts = append(parts, "One user alone can grow to the guarantee × user-limit-factor, and one container more.")
	}
	if minimum := v.Model.Allocation.Minimum; minimum != nil && titles["CONTAINERS"] {
		parts = append(parts, "Containers are the smallest, "+figure.Memory(minimum.MemoryMB)+".")
	}
	return strings.Join(parts, " ")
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
	}, "A negative application limit, as of %s, is Hadoop's own figure. No application runs there.")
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
		return figure.NoLimit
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
