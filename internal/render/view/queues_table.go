package view

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// A column is a title, as in Table.Columns, and a cell for each row.
type column struct {
	title string
	cells []string
}

// The titles of the columns that a narrow page does without, in this order.
const containersTitle, barTitle, vcoresTitle = ">CONTAINERS", "", ">VCORES"

// QueuesIn returns the queues that can use a partition. In a label's, those are the ones with a share and their parents.
func (v Queues) QueuesIn(partition int) []*capacity.Queue {
	name, shown := v.Model.Partitions[partition].Name, map[*capacity.Queue]bool{}
	for _, q := range slices.Backward(v.Model.Queues) {
		s := ShareOf(q, partition)
		if shown[q] || name == "" || q.Parent == nil || q.CanAccess(name) && (s.AbsoluteCapacity != 0 || s.AbsoluteMaxCapacity != 0) {
			shown[q], shown[q.Parent] = true, true
		}
	}
	return slices.DeleteFunc(slices.Clone(v.Model.Queues), func(q *capacity.Queue) bool { return !shown[q] })
}

// A shareTable lays out the queues of one partition.
type shareTable struct {
	Queues
	partition int
	queues    []*capacity.Queue
	access    map[*capacity.Queue]*capacity.UserAccess
	unit      figure.Unit
	// exact is set for megabytes, and all for the columns that do not fit a page.
	exact, all bool
}

// ShareTable is the queue tree for one partition, drawn with branches or else listed by path.
func (v Queues) ShareTable(partition int, style printer.Style, paths bool) printer.Table {
	t, _ := v.shareTable(partition, style, paths)
	return t
}

// shareTable also returns, as sentences, what is the same for every leaf and so has no column.
func (v Queues) shareTable(partition int, style printer.Style, paths bool) (t printer.Table, shared []string) {
	st := shareTable{
		Queues: v, partition: partition, queues: v.QueuesIn(partition), access: map[*capacity.Queue]*capacity.UserAccess{},
		unit: figure.Megabytes(), exact: style.Explain, all: style.Wide || style.Explain,
	}
	for _, q := range st.queues {
		st.access[q] = v.Model.UserAccess(q, partition)
	}
	if !st.exact {
		st.unit = MemoryUnit(st.queues, partition)
	}
	bars := func(length int) column {
		return st.each(barTitle, func(_ *capacity.Queue, s *capacity.Share) string { return bar(s, length) })
	}
	accessColumns, shared := st.accessColumns()
	columns := slices.Concat([]column{{"~QUEUE", treeNames(st.queues, paths)}, bars(printer.NarrowestBar)},
		st.shareColumns(), st.fairColumns(), accessColumns, st.limitColumns())
	spare := printer.WidestBar
	if !st.all {
		columns, spare = narrowed(columns)
	}
	hasBars := columns[1].title == barTitle
	if hasBars {
		columns[1] = bars(min(printer.NarrowestBar+max(spare, 0), printer.WidestBar))
	}
	t = tableOf(columns)
	t.Uncut = st.all
	for i, q := range st.queues {
		barTone := printer.Accent
		if q.State == capacity.Stopped {
			t.PaintAt(i, 0, printer.Caution)
			barTone = printer.Faint
		}
		if hasBars {
			t.PaintAt(i, 1, barTone)
		}
	}
	return t, shared
}

// MemoryUnit picks the unit for the guarantees and maximums of some queues.
func MemoryUnit(queues []*capacity.Queue, partition int) figure.Unit {
	var amounts []int64
	for _, q := range queues {
		if s := ShareOf(q, partition); s.Guaranteed != nil && s.Maximum != nil {
			amounts = append(amounts, s.Guaranteed.MemoryMB, s.Maximum.MemoryMB)
		}
	}
	return figure.UnitFor(amounts)
}

// narrowed leaves out columns until the rest fit the page, and returns the width that is left.
func narrowed(columns []column) (kept []column, spare int) {
	measure := func() int {
		t := tableOf(columns)
		_, width := t.Widths()
		return printer.PageWidth - width
	}
	for _, title := range []string{containersTitle, barTitle, vcoresTitle} {
		if measure() >= 0 {
			break
		}
		columns = slices.DeleteFunc(columns, func(c column) bool { return c.title == title })
	}
	return columns, measure()
}

func (st shareTable) each(title string, cell func(*capacity.Queue, *capacity.Share) string) column {
	c := column{title, make([]string, len(st.queues))}
	for i, q := range st.queues {
		c.cells[i] = cell(q, ShareOf(q, st.partition))
	}
	return c
}

// eachLeaf leaves the cells of parents empty.
func (st shareTable) eachLeaf(title string, cell func(*capacity.Queue, *capacity.Share) string) column {
	return st.each(title, func(q *capacity.Queue, s *capacity.Share) string {
		if !q.Leaf {
			return ""
		}
		return cell(q, s)
	})
}

func (st shareTable) memory(r *capacity.Resource) string {
	if r == nil {
		return figure.Unknown
	}
	return st.unit.Number(r.MemoryMB)
}

// shareColumns gives the guarantee and the maximum: as shares, in each resource that the partition has, and in containers.
func (st shareTable) shareColumns() []column {
	m := st.Model
	columns := []column{pairs("SHARE",
		st.each("", func(_ *capacity.Queue, s *capacity.Share) string { return figure.Percent(s.AbsoluteCapacity) }),
		st.each("", func(_ *capacity.Queue, s *capacity.Share) string { return figure.Percent(s.AbsoluteMaxCapacity) }))}
	total := m.Partitions[st.partition].Total
	if total == nil {
		return columns
	}
	amounts := func(title string, text func(*capacity.Resource) string) column {
		return pairs(title,
			st.each("", func(_ *capacity.Queue, s *capacity.Share) string { return text(s.Guaranteed) }),
			st.each("", func(_ *capacity.Queue, s *capacity.Share) string { return text(s.Maximum) }))
	}
	columns = append(columns, amounts("MEMORY "+st.unit.Name, st.memory))
	for _, name := range append([]string{capacity.VCoresType}, m.Allocation.Types...) {
		if total.Get(name) == 0 {
			continue
		}
		text := func(r *capacity.Resource) string {
			if r == nil {
				return figure.Unknown
			}
			return figure.Limit(r.Get(name))
		}
		guaranteed := st.each("", func(q *capacity.Queue, s *capacity.Share) string {
			if sharesMemoryAlone(q) {
				return "-"
			}
			return text(s.Guaranteed)
		})
		columns = append(columns, pairs(strings.ToUpper(typeTitle(name)), guaranteed,
			st.each("", func(_ *capacity.Queue, s *capacity.Share) string { return text(s.Maximum) })))
	}
	if st.isFair() {
		return columns
	}
	containers := amounts(containersTitle[1:], func(r *capacity.Resource) string { return figure.Count(m.MinimumContainers(r)) })
	minimum := m.Allocation.Minimum
	repeats := minimum != nil && minimum.MemoryMB == 1024 && st.unit.Name == "GB" ||
		slices.ContainsFunc(columns, func(c column) bool { return slices.Equal(c.cells, containers.cells) })
	if !repeats {
		columns = append(columns, containers)
	}
	return columns
}

// limitColumns are for a table that has all columns.
func (st shareTable) limitColumns() []column {
	if !st.all {
		return nil
	}
	size := st.ReadableSize
	if st.exact {
		size = st.SizeText
	}
	amLimit := st.eachLeaf(">AM LIMIT "+st.unit.Name, func(_ *capacity.Queue, s *capacity.Share) string { return st.memory(s.AMLimit) })
	largest := st.eachLeaf("LARGEST CONTAINER", func(q *capacity.Queue, _ *capacity.Share) string { return size(q.MaxAllocation) })
	if st.isFair() {
		return []column{amLimit, largest}
	}
	limit := func(n *int) string {
		if n == nil {
			return figure.Unknown
		}
		return figure.Limit(*n)
	}
	columns := []column{
		st.each("CONFIGURED", func(_ *capacity.Queue, s *capacity.Share) string {
			return configuredText(s.Capacity) + " / " + configuredText(s.MaxCapacity)
		}),
		st.eachLeaf(">USER FACTOR", func(q *capacity.Queue, _ *capacity.Share) string {
			return strings.Replace(figure.Decimal(float64(q.UserLimitFactor)), "NaN", figure.Unknown, 1)
		}),
		amLimit,
		st.eachLeaf(">APPS", func(q *capacity.Queue, _ *capacity.Share) string { return limit(q.MaxApplications) }),
	}
	perUser := st.eachLeaf(">APPS PER USER", func(q *capacity.Queue, _ *capacity.Share) string { return limit(q.MaxApplicationsPerUser) })
	if !slices.Equal(perUser.cells, columns[len(columns)-1].cells) {
		columns = append(columns, perUser)
	}
	return append(columns, largest)
}

func configuredText(s *capacity.Setting) string {
	if s == nil || !s.Exists() {
		return "-"
	}
	return s.Text("")
}

func tableOf(columns []column) printer.Table {
	t := printer.Table{Rows: make([][]string, len(columns[0].cells))}
	for _, c := range columns {
		t.Columns = append(t.Columns, c.title)
		for i, cell := range c.cells {
			t.Rows[i] = append(t.Rows[i], cell)
		}
	}
	return t
}

// pairs joins two columns so that their slashes line up.
func pairs(title string, guaranteed, maximum column) column {
	widest := 0
	for _, cell := range maximum.cells {
		widest = max(widest, len(cell))
	}
	joined := column{">" + title, make([]string, len(maximum.cells))}
	for i := range joined.cells {
		joined.cells[i] = fmt.Sprintf("%s / %*s", guaranteed.cells[i], widest, maximum.cells[i])
	}
	return joined
}

// treeNames draws the branches before each name. Markdown cannot indent a cell, so it gets paths.
func treeNames(queues []*capacity.Queue, paths bool) []string {
	lastChild := map[*capacity.Queue]*capacity.Queue{}
	for _, q := range queues {
		lastChild[q.Parent] = q
	}
	indents := map[*capacity.Queue]string{}
	names := make([]string, len(queues))
	for i, q := range queues {
		name := q.Name
		switch indent := indents[q.Parent]; {
		case paths:
			name = q.Path
		case q.Parent == nil:
		case lastChild[q.Parent] == q:
			name, indents[q] = indent+"└ "+name, indent+"  "
		default:
			name, indents[q] = indent+"├ "+name, indent+"│ "
		}
		names[i] = QueueLabel(q, name)
	}
	return names
}
