package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/compare"
	"caplint/internal/phrase"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// A diffColumn shows one figure of each row.
type diffColumn struct{ title, field string }

func needsText(needs []compare.Need) string {
	words := make([]string, len(needs))
	for i, need := range needs {
		words[i] = string(need)
	}
	return strings.Join(words, ", ")
}

// printCutTable writes a table, which in Markdown is cut to fit a comment.
func printCutTable(p *printer.Printer, t printer.Table) {
	more := len(t.Rows) - commentRows
	if more <= 0 || !p.Markdown || p.Style.Wide {
		p.Table(t)
		return
	}
	t.Rows = t.Rows[:commentRows]
	p.Table(t)
	p.Paragraph(printer.Faint, "And %s more, which --wide shows.", figure.Number(more))
}

func (s Subject) settingText(setting capacity.Setting) string {
	if !setting.Exists() {
		return "(unset)"
	}
	text := s.masker().Value(setting)
	if strings.TrimSpace(text) != text && !strings.Contains(text, "\n") || text == "" {
		return `"` + text + `"`
	}
	text = strings.Join(strings.Fields(text), " ")
	if !setting.IsSet() {
		return text + " (default)"
	}
	return text
}

func (d Diff) settingTables(p *printer.Printer) {
	changed := printer.NewTable("SETTING", "~OLD", "~NEW", "~NEEDS")
	gone := printer.NewTable("SETTING", "~VALUE", "SET AT")
	defaults := printer.NewTable("SETTING", "~OLD", "~NEW")
	for _, s := range d.Settings {
		if s.Gone {
			gone.Add(s.Key, d.New.settingText(s.New), s.New.Where())
			continue
		}
		key := s.Key
		if strings.HasPrefix(key, capacity.SchedulerPrefix) && !p.Style.Wide {
			key = "…" + strings.TrimPrefix(key, capacity.SchedulerPrefix)
		}
		changed.Add(key, d.Old.settingText(s.Old), d.New.settingText(s.New), needsText(s.Needs))
	}
	for _, s := range d.Defaults {
		s.Old.Origin, s.New.Origin = capacity.FromFile, capacity.FromFile // The heading says that they are defaults.
		defaults.Add(s.Key, d.Old.settingText(s.Old), d.New.settingText(s.New))
	}
	for i, title := range []string{"Settings", "Settings that " + d.New.Model.Release + " no longer reads", "Defaults that change"} {
		if t := []printer.Table{changed, gone, defaults}[i]; len(t.Rows) > 0 {
			p.Heading("%s", title)
			printCutTable(p, t)
		}
	}
}

func (d Diff) rowTables(p *printer.Printer) {
	if len(d.Cluster) > 0 {
		p.Heading("Cluster")
		d.rowTable(p, "PARTITION", d.Cluster, func(r compare.Row) string { return cmp.Or(r.Where, "(default)") }, []diffColumn{
			{"NODES", "nodes"}, {"MB", "total_mb"}, {"VCORES", "total_vcores"},
			{"MAP SLOTS", "map_slots"}, {"REDUCE SLOTS", "reduce_slots"},
		})
	}
	for _, rows := range rowsByPlace(d.Queues) {
		p.Heading("Queues%s", phrase.InPartition(rows[0].Where))
		if d.queueTable(p, rows) {
			p.Paragraph(printer.Faint, "* None of the queue's own settings changed.")
		}
	}
	for _, rows := range rowsByPlace(d.Containers) {
		if len(d.New.Model.NodeGroups) > 1 || len(d.Old.Model.NodeGroups) > 1 {
			p.Heading("Containers per node of %s", rows[0].Where)
		} else {
			p.Heading("Containers per node")
		}
		d.rowTable(p, "TASK", rows, func(r compare.Row) string { return r.Subject }, []diffColumn{
			{"NODE MB", "node_mb"}, {"NODE VCORES", "node_vcores"}, {"REQUESTED MB", "requested_mb"}, {"CONTAINER MB", "container_mb"},
			{"VCORES", "container_vcores"}, {"SLOTS", "slots_per_task"}, {"ACCEPTED", "accepted"}, {"PER NODE", "per_node"}})
	}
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

func (d Diff) queueTable(p *printer.Printer, rows []compare.Row) (anyIndirect bool) {
	columns := []diffColumn{{"GUARANTEED", "absolute_capacity"}, {"MAXIMUM", "absolute_max_capacity"}}
	has := func(field string) bool {
		return !slices.ContainsFunc(rows, func(r compare.Row) bool {
			f := r.Figure(field)
			return f.Old == nil && !r.Added || f.New == nil && !r.Removed
		})
	}
	switch {
	case has("guaranteed_mb"):
		columns = []diffColumn{{"GUARANTEED MB", "guaranteed_mb"}, {"VCORES", "guaranteed_vcores"}, {"MAXIMUM MB", "maximum_mb"}}
	case has("map_slots"):
		columns = []diffColumn{
			{"MAP SLOTS", "map_slots"}, {"REDUCE SLOTS", "reduce_slots"}, {"MAX MAP", "max_map_slots"}, {"MAX REDUCE", "max_reduce_slots"},
		}
	}
	columns = append(columns, diffColumn{"RUNNING APPS", "running_applications"})
	d.rowTable(p, "QUEUE", rows, func(r compare.Row) string {
		if r.Indirect {
			anyIndirect = true
			return r.Subject + " *"
		}
		return r.Subject
	}, columns)
	return anyIndirect
}

// rowTable has a column for each figure that changes in some row. Changes that no column shows follow as a list.
func (d Diff) rowTable(p *printer.Printer, title string, rows []compare.Row, name func(compare.Row) string, columns []diffColumn) {
	columns = slices.DeleteFunc(columns, func(c diffColumn) bool {
		return !slices.ContainsFunc(rows, func(r compare.Row) bool { return r.Figure(c.field).Changed() })
	})
	t := printer.NewTable("~" + title)
	for _, c := range columns {
		t.Columns = append(t.Columns, c.title)
	}
	var others []string
	for _, r := range rows {
		cells, tabled := []string{name(r)}, false
		for _, c := range columns {
			cells, tabled = append(cells, figureText(r, r.Figure(c.field))), tabled || r.Figure(c.field).Changed()
		}
		if tabled {
			t.Add(cells...)
			for i, c := range columns {
				t.Paint(i+1, figureTone(r.Figure(c.field)))
			}
		}
		if text := otherFigures(r, columns, !tabled || p.Style.Wide); text != "" {
			others = append(others, name(r)+": "+text)
		}
	}
	if len(t.Rows) > 0 {
		printCutTable(p, t)
	}
	if len(others) > 0 && !p.Markdown {
		p.Gap()
	}
	if more := len(others) - commentRows; more > 0 && p.Markdown && !p.Style.Wide {
		others = append(others[:commentRows], fmt.Sprintf("and %d more, which --wide shows", more))
	}
	p.List(printer.Normal, "", others)
}

// otherFigures tells the changes outside the columns: all of them, or only those that do not follow from a new share.
func otherFigures(r compare.Row, columns []diffColumn, all bool) string {
	if r.Added || r.Removed {
		switch {
		case !all:
			return ""
		case r.Added:
			return "new"
		}
		return "removed"
	}
	var changes []string
	for _, f := range r.Figures {
		standsAlone := f.Field == "state" || f.Field == "leaf" ||
			strings.HasPrefix(f.Field, "max_allocation") && f.Old != nil && f.New != nil
		if f.Changed() && (all || standsAlone) && !slices.ContainsFunc(columns, func(c diffColumn) bool { return c.field == f.Field }) {
			changes = append(changes, strings.NewReplacer("_mb", " MB", "am_", "AM ", "_", " ").Replace(f.Field)+" "+figureText(r, f))
		}
	}
	return strings.Join(changes, "; ")
}

func figureText(r compare.Row, f compare.Figure) string {
	value := func(v any) string {
		switch v := v.(type) {
		case nil:
			return "-"
		case float32:
			return figure.Percent(v)
		case bool:
			if v {
				return "yes"
			}
			return "no"
		}
		return fmt.Sprint(v)
	}
	old, oldCounts := f.Old.(int64)
	next, newCounts := f.New.(int64)
	switch {
	case f.Old == nil && f.New == nil:
		return ""
	case r.Added:
		return "new: " + value(f.New)
	case r.Removed:
		return "was " + value(f.Old)
	case !f.Changed():
		return value(f.New)
	case oldCounts && newCounts && f.Field == "guaranteed_mb":
		return fmt.Sprintf("%d → %d (%+d)", old, next, next-old)
	}
	return value(f.Old) + " → " + value(f.New)
}

func figureTone(f compare.Figure) printer.Tone {
	amount := func(v any) float64 {
		whole, _ := v.(int64)
		share, _ := v.(float32)
		return float64(whole) + float64(share)
	}
	switch old, next := amount(f.Old), amount(f.New); {
	case !f.Changed():
		return printer.Faint
	case next > old:
		return printer.Good
	}
	return printer.Caution
}
