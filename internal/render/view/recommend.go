package view

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/recommend"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/lint"
)

// Recommendation is the answer of caplint recommend for some hardware. Its Subject is the recommended configuration.
type Recommendation struct {
	Subject
	Plan *recommend.Plan
	// Packings are those on the plan's nodes, and Findings those that the plan brings.
	Packings []capacity.Packing
	Findings []lint.Finding
	// Current is the cluster that the plan adds nodes to, or nil if the plan is a cluster of its own.
	Current *Subject
	Written []string
}

func (v Recommendation) Prose(p *printer.Printer) {
	plan, h := v.Plan, v.Plan.Hardware
	machine := figure.Memory(h.MemoryMB) + ", " + figure.Plural(h.Cores, "core")
	if h.Disks > 0 {
		machine += ", " + figure.Plural(h.Disks, "disk")
	}
	workload, noun := "MapReduce", "container"
	if plan.Workload == recommend.Spark {
		workload, noun = "Spark", "executor"
	}
	if v.Current != nil {
		v.printAddition(p, machine, noun)
		return
	}
	p.Heading("%s on nodes of %s, for %s", workload, machine, v.ReleaseText())
	p.Paragraph(printer.Good, "Each node runs %s of %s.", figure.Plural(plan.PerNode, noun), v.containerText())
	p.Bullets(plan.Steps)
	for _, file := range plan.Files() {
		v.settings(p, file)
	}
	p.Heading("Checked with the model")
	p.Table(Containers{Subject: v.Subject}.PackingTable(v.Packings, v.SizeText))
	v.printEnd(p, "The ResourceManager starts on these files, and they lint with no error or warning.")
}

// printAddition is the answer for nodes that join a cluster.
func (v Recommendation) printAddition(p *printer.Printer, machine, noun string) {
	plan, count := v.Plan, v.Plan.Hardware.Nodes
	printOpening(p, *v.Current)
	verdict := fmt.Sprintf("A new node of %s offers %s", machine, andList(v.Amounts(plan.Node)))
	if plan.PerNode > 0 {
		verdict += fmt.Sprintf(", and runs %s of %s", figure.Plural(plan.PerNode, noun), phrase.Memory(plan.Container.MemoryMB))
	}
	p.Paragraph(printer.Good, "%s.", verdict)
	steps := slices.Clone(plan.Steps)
	if before, after := v.Current.Model.Partitions[0].Total, v.Model.Partitions[0].Total; before != nil && after != nil {
		steps = append(steps, fmt.Sprintf("With %s, the memory of the unlabelled nodes grows from %s to %s.",
			figure.Plural(count, "such node"), phrase.Memory(before.MemoryMB), phrase.Memory(after.MemoryMB)))
	}
	p.Bullets(steps)
	p.Paragraph(printer.Normal, "Set these on the new nodes only. The queues, the jobs and the other nodes keep their settings.")
	v.settings(p, plan.Files()[0])
	p.Table(Containers{Subject: v.Subject}.PackingTable(v.Packings, v.ReadableSize))
	v.printEnd(p, fmt.Sprintf("They bring no new error or warning. Other commands take them as --nodes %d,memory=%d,vcores=%d.",
		count, plan.Node.MemoryMB, plan.Node.VCores))
}

// printEnd gives the errors and warnings, or else the sentence that says there are none.
func (v Recommendation) printEnd(p *printer.Printer, clean string) {
	if serious := v.serious(); len(serious) > 0 {
		printFindings(p, v.Subject, serious)
	} else {
		p.Paragraph(printer.Normal, "%s", clean)
	}
	if len(v.Written) > 0 {
		p.Paragraph(printer.Normal, "Wrote %s.", strings.Join(v.Written, ", "))
	}
	printNotes(p, v.Plan.Notes)
}

func (v Recommendation) containerText() string {
	if v.Plan.Workload == recommend.Spark {
		return v.Plan.Container.String()
	}
	return figure.Number(v.Plan.Container.MemoryMB) + " MB"
}

func (v Recommendation) serious() []lint.Finding {
	return slices.DeleteFunc(slices.Clone(v.Findings), func(f lint.Finding) bool { return f.Severity < lint.Warning })
}

// settings never cuts a value, which is to be copied: one that is too long for the table goes below it.
func (v Recommendation) settings(p *printer.Printer, file recommend.File) {
	const longValue = 20
	t := printer.NewTable(file.Name, "VALUE", "~WHY")
	if v.Current != nil {
		t = printer.NewTable(file.Name, "NEW NODES", "~NOW")
	}
	var below []string
	for _, s := range file.Settings {
		value, last := s.Value, s.Why
		if len(value) > longValue && !p.Markdown && !p.Style.Wide {
			value, below = "(below)", append(below, s.Key+"="+s.Value)
		}
		if v.Current != nil {
			last = "not set"
			if now := v.current(s); now != nil {
				last = *now
			}
		}
		t.Add(s.Key, value, last)
		t.Paint(1, printer.Strong)
	}
	p.Table(t)
	p.List(printer.Normal, "  ", below)
}

// current returns what the current configuration sets the key to, or nil.
func (v Recommendation) current(s recommend.Setting) *string {
	if v.Current == nil {
		return nil
	}
	now := v.Current.Model.Conf(capacity.NodeManager).Get(s.Key)
	if !now.IsSet() {
		return nil
	}
	return new(v.Current.masker().Text(now.Value, now))
}

type recommendedJSON struct {
	File     string  `json:"file"`
	Property string  `json:"property"`
	Value    string  `json:"value"`
	Why      string  `json:"why"`
	Current  *string `json:"current"`
}

func (v Recommendation) JSON() any {
	type hardwareJSON struct {
		MemoryMB int64  `json:"memory_mb"`
		Cores    int64  `json:"cores"`
		Disks    *int64 `json:"disks"`
		Nodes    *int   `json:"nodes"`
	}
	plan, h := v.Plan, v.Plan.Hardware
	var perNode *int64
	var container *sizeJSON
	if plan.Container.MemoryMB > 0 {
		perNode, container = &plan.PerNode, jsonSize(&plan.Container)
	}
	var settings []recommendedJSON
	for _, file := range plan.Files() {
		for _, s := range file.Settings {
			settings = append(settings, recommendedJSON{s.File, s.Key, s.Value, s.Why, v.current(s)})
		}
	}
	return struct {
		header
		Release       string            `json:"release"`
		ReleaseReason string            `json:"release_reason"`
		Workload      string            `json:"workload"`
		Hardware      hardwareJSON      `json:"hardware"`
		Node          *sizeJSON         `json:"node"`
		Container     *sizeJSON         `json:"container"`
		PerNode       *int64            `json:"per_node"`
		Steps         []string          `json:"steps"`
		Notes         []string          `json:"notes"`
		Settings      []recommendedJSON `json:"settings"`
		Starts        *bool             `json:"starts"`
		Requests      []packingJSON     `json:"requests"`
		Findings      []findingJSON     `json:"findings"`
		Written       []string          `json:"written"`
	}{
		newHeader(), plan.Release, v.ReleaseWhy, string(plan.Workload), hardwareJSON{h.MemoryMB, h.Cores, orNull(h.Disks), orNull(h.Nodes)},
		jsonSize(&plan.Node), container, perNode, plan.Steps, orEmpty(plan.Notes), settings,
		jsonVerdict(v.Model.Starts), Containers{Subject: v.Subject, Packings: v.Packings}.packingsJSON(),
		v.findingsJSON(v.Findings), orEmpty(v.Written),
	}
}

func (v Recommendation) CSV() printer.Table {
	t := printer.NewTable("file", "property", "value", "why", "current")
	for _, file := range v.Plan.Files() {
		for _, s := range file.Settings {
			current := ""
			if now := v.current(s); now != nil {
				current = *now
			}
			t.Add(s.File, s.Key, s.Value, s.Why, current)
		}
	}
	return t
}
