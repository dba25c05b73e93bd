package view

import (
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/internal/render/escape"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/lint"
)

// Containers is the answer of caplint containers.
type Containers struct {
	Subject
	Packings []capacity.Packing
}

func (v Containers) Prose(p *printer.Printer) {
	printOpening(p, v.Subject)
	v.tables(p)
	printNotes(p, v.Model.Notes)
}

func (v Containers) tables(p *printer.Printer) {
	for _, group := range v.Model.NodeGroups {
		packings := v.PackingsOn(group)
		p.Paragraph(printer.Normal, "%s", v.GroupText(group))
		p.Table(v.PackingTable(packings))
		if !p.Markdown {
			p.Gap()
		}
		for _, packing := range packings {
			p.List(printer.Normal, packing.Request.Kind+": ", v.PackingSteps(packing))
		}
	}
}

// PackingsOn returns the packings on one node group.
func (v Containers) PackingsOn(group capacity.NodeGroup) []capacity.Packing {
	return slices.DeleteFunc(slices.Clone(v.Packings), func(p capacity.Packing) bool { return p.NodeGroup != group.Name })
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
		text += " has " + s.SizeText(group.Size) + "."
	default:
		return text + " has a size that is unknown. Give it with --nodes COUNT,memory=SIZE,vcores=N."
	}
	if !group.Registers {
		text += " The " + s.masterName() + " turns it away."
	}
	return text
}

// PackingTable has a row for each packing.
func (v Containers) PackingTable(packings []capacity.Packing) printer.Table {
	t := printer.NewTable("TASK", "~REQUESTED", "~CONTAINER", ">PER NODE", "LIMITED BY", "~UNUSED")
	if v.IsMRv1() {
		t = printer.NewTable("TASK", "REQUESTED", ">SLOTS PER TASK", ">PER NODE", "LIMITED BY")
	}
	for _, k := range packings {
		row := []string{
			k.Request.Kind, v.SizeText(k.Request.Size), v.SizeText(k.Container),
			figure.Count(k.PerNode), k.LimitedBy, v.SizeText(k.Unused),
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
	return escape.All(steps, func(step string) string { return v.masker().Text(step, k.Request.Memory, k.Request.VCores) })
}

type packingJSON struct {
	NodeGroup    string    `json:"node_group"`
	Kind         string    `json:"kind"`
	Requested    *sizeJSON `json:"requested"`
	Accepted     *bool     `json:"accepted"`
	Container    *sizeJSON `json:"container"`
	PerNode      *int      `json:"per_node"`
	LimitedBy    *string   `json:"limited_by"`
	Unused       *sizeJSON `json:"unused"`
	SlotsPerTask *int      `json:"slots_per_task"`
	Steps        []string  `json:"steps"`
}

type nodeGroupJSON struct {
	Name      string    `json:"name"`
	Count     *int      `json:"count"`
	Label     string    `json:"label"`
	Size      *sizeJSON `json:"size"`
	Registers bool      `json:"registers"`
}

func (v Containers) packingsJSON() []packingJSON {
	requests := []packingJSON{}
	for _, k := range v.Packings {
		requests = append(requests, packingJSON{k.NodeGroup, k.Request.Kind, jsonSize(k.Request.Size), jsonVerdict(k.Accepted),
			jsonSize(k.Container), k.PerNode, orNull(k.LimitedBy), jsonSize(k.Unused), k.SlotsPerTask, v.PackingSteps(k)})
	}
	return requests
}

func (v Containers) JSON() any {
	groups := []nodeGroupJSON{}
	for _, g := range v.Model.NodeGroups {
		groups = append(groups, nodeGroupJSON{g.Name, orNull(g.Count), g.Label, jsonSize(g.Size), g.Registers})
	}
	return struct {
		header
		subjectJSON
		Refusals   []findingJSON   `json:"refusals"`
		NodeGroups []nodeGroupJSON `json:"node_groups"`
		Requests   []packingJSON   `json:"requests"`
	}{newHeader(), v.subjectJSON(), v.refusalsJSON(), groups, v.packingsJSON()}
}

func (v Containers) CSV() printer.Table {
	t := printer.NewTable("node_group", "kind", "accepted", "per_node", "limited_by", "slots_per_task",
		"requested_memory_mb", "requested_vcores", "container_memory_mb", "container_vcores", "unused_memory_mb", "unused_vcores")
	for _, k := range v.Packings {
		row := []string{k.NodeGroup, k.Request.Kind, csvVerdict(k.Accepted), csvCount(k.PerNode), k.LimitedBy, csvCount(k.SlotsPerTask)}
		t.Add(append(row, csvSizes(k.Request.Size, k.Container, k.Unused)...)...)
	}
	return t
}
