package view

import (
	"cmp"
	"slices"
	"strings"

	"caplint/internal/compare"
	"caplint/internal/phrase"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// rowsShown is how many of so many rows are written: all, but in Markdown those that fit a comment.
func rowsShown(p *printer.Printer, rows int) int {
	if p.Markdown && !p.Style.Wide {
		return min(rows, commentRows)
	}
	return rows
}

func printRowsLeft(p *printer.Printer, rows int) {
	if more := rows - rowsShown(p, rows); more > 0 {
		p.Paragraph(printer.Faint, "And %s more, which --wide shows.", figure.Number(more))
	}
}

func printCutTable(p *printer.Printer, t printer.Table) {
	rows := len(t.Rows)
	t.Rows = t.Rows[:rowsShown(p, rows)]
	p.Table(t)
	printRowsLeft(p, rows)
}

func (d Diff) rowTables(p *printer.Printer) {
	if len(d.Cluster) > 0 {
		p.Heading("Cluster")
		printRows(p, "PARTITION", d.Cluster, clusterMeasures(), func(r compare.Row) string { return cmp.Or(r.Where, "(default)") })
	}
	marked := false
	for _, rows := range rowsByPlace(slices.DeleteFunc(slices.Clone(d.Queues), hasNoLabelShare)) {
		p.Heading("Queues%s", phrase.InPartition(rows[0].Where))
		// The mark tells the queues that were edited from those that move with them, where there are both.
		mixed := slices.ContainsFunc(rows, func(r compare.Row) bool { return !r.Indirect })
		printRows(p, "QUEUE", rows, queueMeasures(), func(r compare.Row) string {
			if r.Indirect && mixed {
				marked = true
				return r.Subject + " *"
			}
			return r.Subject
		})
	}
	if marked {
		p.Paragraph(printer.Faint, "* None of the queue's own settings changed.")
	}
	if len(d.Containers) > 0 {
		p.Heading("Containers")
		printRows(p, "TASK", d.Containers, containerMeasures(), func(r compare.Row) string {
			if len(d.New.Model.NodeGroups) > 1 || len(d.Old.Model.NodeGroups) > 1 {
				return r.Subject + " on " + r.Where
			}
			return r.Subject
		})
	}
}

// hasNoLabelShare reports whether the row is of a labelled partition that its queue can use on neither side.
func hasNoLabelShare(r compare.Row) bool {
	none := func(v any) bool { return v == nil || v == float32(0) }
	least, most := r.Figure("absolute_capacity"), r.Figure("absolute_max_capacity")
	return r.Where != "" && none(least.Old) && none(least.New) && none(most.Old) && none(most.New)
}

func rowsByPlace(rows []compare.Row) [][]compare.Row {
	var groups [][]compare.Row
	index := map[string]int{}
	for _, row := range rows {
		i, seen := index[row.Where]
		if !seen {
			i, index[row.Where], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], row)
	}
	return groups
}

// A changeColumn has a cell for each row in which its measure changes.
type changeColumn struct {
	measure
	cells []string
}

// printRows gives each measure that changes a column, in as many tables as fit the page. The same change in many rows is one sentence.
func printRows(p *printer.Printer, title string, rows []compare.Row, measures []measure, name func(compare.Row) string) {
	names := make([]string, len(rows))
	for i, r := range rows {
		names[i] = name(r)
	}
	var page []changeColumn
	var sentences []string
	for _, c := range changeColumns(rows, measures, p.Style) {
		if sentence := c.sentence(names); sentence != "" && !p.Style.Wide {
			sentences = append(sentences, sentence)
			continue
		}
		wider := changeTable(title, names, rows, append(page, c))
		if _, width := wider.Widths(); len(page) > 0 && width > printer.PageWidth && !p.Style.Wide && !p.Markdown {
			printCutTable(p, changeTable(title, names, rows, page))
			page = nil
		}
		page = append(page, c)
	}
	if len(page) > 0 {
		printCutTable(p, changeTable(title, names, rows, page))
	}
	if len(sentences) > 0 {
		p.Bullets(sentences)
	}
}

// changeColumns leaves out what only follows from a row's main change, unless the style asks for all.
func changeColumns(rows []compare.Row, measures []measure, style printer.Style) (columns []changeColumn) {
	measures = withOtherFields(measures, rows)
	moved, converted := make([]bool, len(rows)), make([]bool, len(rows))
	for i, r := range rows {
		converted[i] = r.Figure("leaf").Changed()
	}
	for _, m := range measures {
		c, filled := changeColumn{m, make([]string, len(rows))}, false
		for i, r := range rows {
			oneSided := r.Added || r.Removed
			minor := m.role == follows && moved[i] || m.role != leads && oneSided || r.Removed && moved[i]
			// All of a leaf's figures come or go when it turns into a parent, or back.
			minor = minor || converted[i] && m.role != leads && m.field != "leaf"
			if minor && !style.Wide && !style.Explain {
				continue
			}
			c.cells[i] = m.text(r, style.Explain)
			if oneSided && len(columns) == 0 {
				c.cells[i] = oneSidedText(r, c.cells[i])
			}
			moved[i] = moved[i] || m.role == leads && c.cells[i] != ""
			filled = filled || c.cells[i] != ""
		}
		if filled {
			columns = append(columns, c)
		}
	}
	return columns
}

func oneSidedText(r compare.Row, value string) string {
	switch {
	case r.Added && value == "":
		return "new"
	case r.Added:
		return "new: " + value
	case value == "":
		return "removed"
	}
	return "removed, was " + value
}

// sentence words a column in which three or more rows change, all alike. It is "" for any other.
func (c changeColumn) sentence(names []string) string {
	var change string
	var changed []string
	for i, cell := range c.cells {
		if cell == "" {
			continue
		}
		if change != "" && cell != change {
			return ""
		}
		change, changed = cell, append(changed, strings.TrimSuffix(names[i], " *"))
	}
	if len(changed) < 3 || c.role == leads {
		return ""
	}
	return c.title + ": " + change + ", for " + phrase.Some(changed, 3) + "."
}

func changeTable(title string, names []string, rows []compare.Row, columns []changeColumn) printer.Table {
	t := printer.NewTable("~" + title)
	for _, c := range columns {
		t.Columns = append(t.Columns, "~"+strings.ToUpper(c.title))
	}
	for i, r := range rows {
		if !slices.ContainsFunc(columns, func(c changeColumn) bool { return c.cells[i] != "" }) {
			continue
		}
		cells := []string{names[i]}
		for j, c := range columns {
			cells = append(cells, c.cells[i])
			t.PaintAt(len(t.Rows), j+1, c.tone(r))
		}
		t.Add(cells...)
	}
	return t
}
