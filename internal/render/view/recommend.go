package view

import (
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/recommend"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/lint"
)

// Recommendation is the answer of caplint recommend for some hardware. Its Subject is the recommended configuration.
type Recommendation struct {
	Subject
	Plan *recommend.Plan
	// Packings and Findings are what the model makes of the plan's files.
	Packings []capacity.Packing
	Findings []lint.Finding
	// Current is a configuration to show beside the plan, or nil.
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
	p.Heading("%s on nodes of %s, for %s", workload, machine, v.ReleaseText())
	p.Paragraph(printer.Good, "Each node runs %s of %s.", figure.Plural(plan.PerNode, noun), v.containerText())
	p.Bullets(plan.Steps)
	for _, file := range plan.Files() {
		v.settings(p, file)
	}
	p.Heading("Checked with the model")
	p.Table(Containers{Subject: v.Subject}.PackingTable(v.Packings, v.SizeText))
	if serious := v.serious(); len(serious) > 0 {
		printFindings(p, v.Subject, serious)
	} else {
		p.Paragraph(printer.Normal, "The ResourceManager starts on these files, and they lint with no error or warning.")
	}
	if len(v.Written) > 0 {
		p.Paragraph(printer.Normal, "Wrote %s.", strings.Join(v.Written, ", "))
	}
	printNotes(p, plan.Notes)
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
		t = printer.NewTable(file.Name, "VALUE", "~NOW")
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
	if v.Current == nil || !v.Current.Model.Loads {
		return nil
	}
	reader := map[string]capacity.Process{
		capacity.YarnSite: capacity.ResourceManager, capacity.MapredSite: capacity.JobClient,
		capacity.CapacityScheduler: capacity.QueueScheduler, capacity.SparkDefaults: capacity.SparkClient,
	}[s.File]
	now := v.Current.Model.Conf(reader).Get(s.Key)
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
		PerNode       int64             `json:"per_node"`
		Steps         []string          `json:"steps"`
		Notes         []string          `json:"notes"`
		Settings      []recommendedJSON `json:"settings"`
		Starts        *bool             `json:"starts"`
		Requests      []packingJSON     `json:"requests"`
		Findings      []findingJSON     `json:"findings"`
		Written       []string          `json:"written"`
	}{
		newHeader(), plan.Release, v.ReleaseWhy, string(plan.Workload), hardwareJSON{h.MemoryMB, h.Cores, orNull(h.Disks), orNull(h.Nodes)},
		jsonSize(&plan.Node), jsonSize(&plan.Container), plan.PerNode, plan.Steps, orEmpty(plan.Notes), settings,
		jsonVerdict(v.Model.Starts), Containers{Subject: v.Subject, Packings: v.Packings}.packingsJSON(), v.findingsJSON(v.Findings), orEmpty(v.Written),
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
