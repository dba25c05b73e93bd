package view

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// A column is a title, as in Table.Columns, and a cell for each queue.
type column struct {
	title string
	cells []string
}

// QueuesIn returns the queues that may use a partition.
func (v Queues) QueuesIn(partition int) []*capacity.Queue {
	return slices.DeleteFunc(slices.Clone(v.Model.Queues), func(q *capacity.Queue) bool {
		return !q.CanAccess(v.Model.Partitions[partition].Name) && q.Parent != nil
	})
}

// ShareTable is the queue tree for one partition, drawn with branches or else listed by path.
func (v Queues) ShareTable(partition int, wide, paths bool) printer.Table {
	m, queues := v.Model, v.QueuesIn(partition)
	each := func(title string, cell func(*capacity.Queue, *capacity.Share) string) column {
		c := column{title, make([]string, len(queues))}
		for i, q := range queues {
			c.cells[i] = cell(q, ShareOf(q, partition))
		}
		return c
	}
	names := treeNames(queues, paths)
	columns := []column{{"~QUEUE", names}, each("", func(*capacity.Queue, *capacity.Share) string { return "" }), pairs("SHARE",
		each("", func(_ *capacity.Queue, s *capacity.Share) string { return figure.Percent(s.AbsoluteCapacity) }),
		each("", func(_ *capacity.Queue, s *capacity.Share) string { return figure.Percent(s.AbsoluteMaxCapacity) }))}
	amounts := func(title string, text func(*capacity.Resource) string) {
		known := func(r *capacity.Resource) string {
			if r == nil {
				return figure.Unknown
			}
			return text(r)
		}
		columns = append(columns, pairs(title,
			each("", func(_ *capacity.Queue, s *capacity.Share) string { return known(s.Guaranteed) }),
			each("", func(_ *capacity.Queue, s *capacity.Share) string { return known(s.Maximum) })))
	}
	if total := m.Partitions[partition].Total; total != nil {
		if wholeGigabytes(queues, partition) {
			amounts("MEMORY GB", func(r *capacity.Resource) string { return figure.Gigabytes(r.MemoryMB) })
		} else {
			amounts("MEMORY MB", func(r *capacity.Resource) string { return figure.Number(r.MemoryMB) })
		}
		if total.VCores > 0 {
			amounts("VCORES", func(r *capacity.Resource) string { return figure.Number(r.VCores) })
		}
		amounts("CONTAINERS", func(r *capacity.Resource) string { return figure.Count(m.MinimumContainers(r)) })
		if wide {
			for _, name := range m.Allocation.Types {
				amounts(name, func(r *capacity.Resource) string { return figure.Number(r.Get(name)) })
			}
		}
	}
	if wide {
		for _, limit := range limitColumns {
			columns = append(columns, each(limit.title, func(q *capacity.Queue, s *capacity.Share) string {
				if limit.leafOnly && !q.Leaf {
					return ""
				}
				return limit.cell(q, s)
			}))
		}
	}
	t := tableOf(columns)
	length := printer.WidestBar
	if !wide {
		_, used := t.Widths()
		length = min(max(printer.PageWidth-used, printer.NarrowestBar), printer.WidestBar)
	}
	for i, q := range queues {
		t.Rows[i][1] = bar(ShareOf(q, partition), length)
		t.PaintAt(i, 1, printer.Accent)
		if q.State == capacity.Stopped {
			t.PaintAt(i, 0, printer.Caution)
			t.PaintAt(i, 1, printer.Faint)
		}
	}
	return t
}

var limitColumns = []struct {
	title    string
	leafOnly bool
	cell     func(*capacity.Queue, *capacity.Share) string
}{
	{"CONFIGURED", false, func(_ *capacity.Queue, s *capacity.Share) string {
		return configuredText(s.Capacity) + " / " + configuredText(s.MaxCapacity)
	}},
	{"AM LIMIT", true, func(_ *capacity.Queue, s *capacity.Share) string { return figure.Size(s.AMLimit) }},
	{">APPS", true, func(q *capacity.Queue, _ *capacity.Share) string { return figure.Count(q.MaxApplications) }},
	{">PER USER", true, func(q *capacity.Queue, _ *capacity.Share) string { return figure.Count(q.MaxApplicationsPerUser) }},
	{">USER FACTOR", true, func(q *capacity.Queue, _ *capacity.Share) string {
		return strings.Replace(figure.Decimal(float64(q.UserLimitFactor)), "NaN", figure.Unknown, 1)
	}},
	{"LARGEST CONTAINER", true, func(q *capacity.Queue, _ *capacity.Share) string { return figure.Size(q.MaxAllocation) }},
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

// wholeGigabytes reports whether GB with one decimal shows every amount exactly.
func wholeGigabytes(queues []*capacity.Queue, partition int) bool {
	return !slices.ContainsFunc(queues, func(q *capacity.Queue) bool {
		s := ShareOf(q, partition)
		return s.Guaranteed != nil && s.Guaranteed.MemoryMB%512 != 0 || s.Maximum != nil && s.Maximum.MemoryMB%512 != 0
	})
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
