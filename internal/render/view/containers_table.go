package view

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/recommend"
	"caplint/internal/render/escape"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/lint"
)

// The most node groups that a screen shows: as rows for one request, and as columns for several.
const groupRows, groupColumns = 6, 4

// PackingsOn returns each request's packing on the model's i-th node group.
func (v Containers) PackingsOn(i int) (packings []capacity.Packing) {
	for ; i < len(v.Packings); i += len(v.Model.NodeGroups) {
		packings = append(packings, v.Packings[i])
	}
	return packings
}

// printArithmetic gives each group's table in exact megabytes, and the steps to each figure.
func (v Containers) printArithmetic(p *printer.Printer) {
	for i, group := range v.Model.NodeGroups {
		packings := v.PackingsOn(i)
		p.Paragraph(printer.Normal, "%s", v.GroupText(group))
		p.Table(v.PackingTable(packings, v.SizeText))
		if !p.Markdown {
			p.Gap()
		}
		for _, packing := range packings {
			p.List(printer.Normal, packing.Request.Kind+": ", v.PackingSteps(packing))
		}
	}
}

// printTable has a row for each request, or for each node group if there is one request. One figure, or one refusal, needs no table.
func (v Containers) printTable(p *printer.Printer) {
	groups := v.Model.NodeGroups
	most, single := groupColumns, len(v.Packings) == len(groups)
	if len(v.Packings) < 2 || single && v.Packings[0].Accepted == capacity.No {
		return
	}
	if single {
		most = groupRows
	}
	shown := recommend.LargestGroups(v.Model)
	if !p.Style.Wide {
		shown = shown[:min(len(shown), most)]
	}
	slices.Sort(shown)
	switch {
	case len(groups) == 1:
		p.Table(v.PackingTable(v.Packings, v.ReadableSize))
	case single:
		p.Table(v.groupTable(shown))
	default:
		p.Table(v.gridTable(shown))
	}
	if more := len(groups) - len(shown); more > 0 {
		p.List(printer.Faint, "", []string{"And " + figure.Plural(more, "smaller node group") + "."})
	}
}

// groupTitle gives "36 × gen1".
func groupTitle(g capacity.NodeGroup) string {
	if g.Count == 0 {
		return g.Name
	}
	return fmt.Sprintf("%d × %s", g.Count, g.Name)
}

func (v Containers) groupTable(shown []int) printer.Table {
	t := printer.NewTable("~NODES", "~SIZE", ">PER NODE", "LIMITED BY", "~UNUSED")
	for _, i := range shown {
		g, k := v.Model.NodeGroups[i], v.Packings[i]
		t.Add(groupTitle(g), v.ReadableSize(g.Size), figure.Count(k.PerNode), k.LimitedBy, v.ReadableSize(k.Unused))
		t.Paint(2, printer.Strong)
	}
	return t
}

// gridTable has a column for each node group, with the count on one of its nodes and what limits that.
func (v Containers) gridTable(shown []int) printer.Table {
	var kinds, sizes []string
	for _, k := range v.PackingsOn(0) {
		size := v.ReadableSize(k.Container)
		if k.Accepted == capacity.No {
			size = "refused"
		}
		kinds, sizes = append(kinds, k.Request.Kind), append(sizes, size)
	}
	columns := []column{{"PER NODE", kinds}, {"~CONTAINER", sizes}}
	for _, i := range shown {
		packings, widest := v.PackingsOn(i), 0
		for _, k := range packings {
			widest = max(widest, len(figure.Count(k.PerNode)))
		}
		c := column{title: "~" + printer.Shorten(groupTitle(v.Model.NodeGroups[i]), printer.NarrowestCut)}
		for _, k := range packings {
			cell := fmt.Sprintf("%*s", widest, figure.Count(k.PerNode))
			if k.LimitedBy != "" && k.Accepted != capacity.No {
				cell += " by " + k.LimitedBy
			}
			c.cells = append(c.cells, strings.Replace(cell, "by "+capacity.LimitNodeRefused, "(turned away)", 1))
		}
		columns = append(columns, c)
	}
	return tableOf(columns)
}

// GroupText says what each node of the group has.
func (s Subject) GroupText(group capacity.NodeGroup) string {
	text := "Each node"
	if group.Count > 1 {
		text = fmt.Sprintf("Each of the %d nodes", group.Count)
	}
	if len(s.Model.NodeGroups) > 1 {
		text += " in " + group.Name
	}
	if group.Label != "" {
		text += ", labelled " + group.Label + ","
	}
	switch {
	case group.Slots != nil:
		text += fmt.Sprintf(" has %s and %s.", figure.Plural(group.Slots.Map, "map slot"), figure.Plural(group.Slots.Reduce, "reduce slot"))
	case group.Size != nil:
		text += " has " + andList(s.Amounts(*group.Size)) + "."
	default:
		return text + " has a size that is unknown. Give it with --nodes COUNT,memory=SIZE,vcores=N."
	}
	if !group.Registers {
		text += " The " + s.masterName() + " turns it away."
	}
	return text
}

// PackingTable has a row for each packing, with its sizes written by size.
func (v Containers) PackingTable(packings []capacity.Packing, size func(*capacity.Resource) string) printer.Table {
	t := printer.NewTable("TASK", "~REQUESTED", "~CONTAINER", ">PER NODE", "LIMITED BY", "~UNUSED")
	if v.IsMRv1() {
		t = printer.NewTable("TASK", "REQUESTED", ">SLOTS PER TASK", ">PER NODE", "LIMITED BY")
	}
	for _, k := range packings {
		row := []string{
			k.Request.Kind, size(k.Request.Size), size(k.Container),
			figure.Count(k.PerNode), k.LimitedBy, size(k.Unused),
		}
		if v.IsMRv1() {
			row[1], row[2] = "not set", figure.Count(k.SlotsPerTask)
			if k.Request.Size != nil && k.Request.Size.MemoryMB >= 0 {
				row[1] = figure.Number(k.Request.Size.MemoryMB) + " MB"
			}
		}
		if k.Accepted == capacity.No {
			row[2], row[5] = "refused", ""
		}
		t.Add(row[:len(t.Columns)]...)
		t.Paint(3, printer.Strong)
		if k.Accepted == capacity.No {
			t.Paint(2, printer.Bad)
		}
	}
	return t
}

// PackingSteps returns a packing's arithmetic, masked.
func (v Containers) PackingSteps(k capacity.Packing) []string {
	steps := slices.Clone(k.Steps)
	if k.Refusal != nil {
		f := v.Masked(lint.FromRefusal(*k.Refusal))
		steps = append(steps, v.Details(f)...)
	}
	return escape.All(steps, func(step string) string {
		return phrase.Abridge(v.masker().Text(step, k.Request.Memory, k.Request.VCores))
	})
}
