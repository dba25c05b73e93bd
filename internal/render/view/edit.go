package view

import (
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/internal/queueedit"
	"caplint/internal/render/printer"
	"caplint/lint"
)

// Edit is the answer of caplint edit.
type Edit struct {
	Plan queueedit.Result
	Diff Diff
	// Patch is empty where NotEditable says why the files cannot be edited.
	Patch       Patch
	NotEditable string
	Written     bool
	// BreaksOn is an older release that would no longer start, where none was named.
	BreaksOn string
}

// Refused reports whether the edited configuration would not start.
func (e Edit) Refused() bool { return e.Diff.New.Model.Starts == capacity.No }

func (e Edit) Prose(p *printer.Printer) {
	switch {
	case e.Refused():
		p.Heading("%s on %s", e.Diff.New.Path, e.Diff.New.ReleaseText())
		p.Paragraph(printer.Bad, "The edit is refused: the ResourceManager would not start on the result.")
		printFindings(p, e.Diff.New, e.Diff.New.startRefusals())
		return
	case len(e.Plan.Changes) == 0:
		p.Paragraph(printer.Normal, "%s is already as asked.", e.Diff.New.Path)
		return
	case e.NotEditable != "":
		p.Heading("Set these properties")
		p.Bullets(e.propertyLines())
	default:
		e.Patch.Print(p)
	}
	e.Diff.Prose(p)
	if warnings := e.warnings(); len(warnings) > 0 {
		p.Gap()
		p.List(printer.Caution, "Warning: ", warnings)
	}
	printNotes(p, e.Plan.Notes)
	switch {
	case e.NotEditable != "":
		p.Paragraph(printer.Caution, "Nothing was written: %s.", e.NotEditable)
	case e.Written:
		p.Paragraph(printer.Good, "Written.")
	default:
		p.Paragraph(printer.Strong, "Nothing was written; add --write to make the change.")
	}
}

// changes has each key once, however often the files repeat it.
func (e Edit) changes() []capacity.Change {
	return slices.CompactFunc(slices.Clone(e.Plan.Changes), func(a, b capacity.Change) bool { return a.Setting.Key == b.Setting.Key })
}

func (e Edit) propertyLines() []string {
	var lines []string
	for _, c := range e.changes() {
		if c.Remove {
			lines = append(lines, "remove "+c.Setting.Key)
		} else {
			lines = append(lines, c.Setting.Key+"="+c.Value)
		}
	}
	return lines
}

// warnings leave out a setting that still sends jobs to a removed queue, if a new finding has named it.
func (e Edit) warnings() []string {
	var warnings []string
	if e.BreaksOn != "" {
		warnings = append(warnings,
			fmt.Sprintf("Hadoop %s would not start on the result. Name the release that you run with --hadoop.", e.BreaksOn))
	}
	for _, m := range e.Plan.Mentions {
		named := func(f lint.Finding) bool { return f.Setting.Key == m.Setting.Key && f.Severity >= lint.Warning }
		if !slices.ContainsFunc(e.Diff.Findings, named) {
			warnings = append(warnings, fmt.Sprintf("%s (%s) still names %s.", m.Setting.Key, m.Setting.Where(), m.Queue))
		}
	}
	return warnings
}

type propertyJSON struct {
	Key string `json:"key"`
	// Value is null for a property that is removed.
	Value *string `json:"value"`
}

func (e Edit) JSON() any {
	properties := []propertyJSON{}
	for _, c := range e.changes() {
		properties = append(properties, propertyJSON{c.Setting.Key, orNull(c.Value)})
	}
	return struct {
		header
		Path       string         `json:"path"`
		Starts     *bool          `json:"starts"`
		Refusals   []findingJSON  `json:"refusals"`
		Written    bool           `json:"written"`
		Properties []propertyJSON `json:"properties"`
		Patch      *string        `json:"patch"`
		Warnings   []string       `json:"warnings"`
		Notes      []string       `json:"notes"`
		Diff       any            `json:"diff"`
	}{newHeader(), e.Diff.New.Path, jsonVerdict(e.Diff.New.Model.Starts), e.Diff.New.refusalsJSON(), e.Written, properties,
		orNull(e.Patch.Text()), orEmpty(e.warnings()), orEmpty(e.Plan.Notes), e.Diff.JSON()}
}

func (e Edit) CSV() printer.Table { return e.Diff.CSV() }
