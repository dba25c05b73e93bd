package view

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/render/escape"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/lint"
)

// Lint is the answer of caplint lint.
type Lint struct {
	Results []Result
	// Skipped are the files that were not read and belong to none of the Results.
	Skipped []capacity.SkippedFile
	// Info shows the info findings in text, which otherwise only counts them.
	Info bool
	// Baselined counts the findings that a baseline has hidden.
	Baselined int
	// FailOn is the severity from which a finding is a failed test, in JUnit.
	FailOn lint.Severity
	// Version is caplint's own.
	Version string

	// afterOpening is set where printOpening has named the skipped files already.
	afterOpening bool
}

// A Result is what was found in one configuration.
type Result struct {
	Subject
	Findings []lint.Finding
}

// starts is No if any configuration does not start, and else Unknown if any might not.
func (l Lint) starts() capacity.Verdict {
	if len(l.Results) == 0 && len(l.Skipped) > 0 {
		return capacity.Unknown
	}
	all := capacity.Yes
	for _, r := range l.Results {
		if r.Model.Starts == capacity.No {
			return capacity.No
		}
		if r.Model.Starts == capacity.Unknown {
			all = capacity.Unknown
		}
	}
	return all
}

// NotRead returns the skipped files of every configuration, and those of none.
func (l Lint) NotRead() []capacity.SkippedFile {
	var files []capacity.SkippedFile
	for _, r := range l.Results {
		files = append(files, r.Model.Skipped...)
	}
	return distinctFiles(append(files, l.Skipped...))
}

func (l Lint) Prose(p *printer.Printer) {
	var counts [lint.Off]int
	fixable := 0
	for _, r := range l.Results {
		var shown []lint.Finding
		for _, f := range r.Findings {
			counts[f.Severity]++
			if l.Info || f.Severity > lint.Info {
				shown = append(shown, f)
				if len(f.Changes) > 0 {
					fixable++
				}
			}
		}
		printFindings(p, r.Subject, shown)
	}
	if !l.afterOpening {
		printSkipped(p, l.NotRead())
	}
	printNotes(p, l.notes())
	if !p.Markdown {
		p.Gap()
	}
	p.List(printer.Normal, "", l.verdicts())
	tally, tone := l.tally(counts, fixable)
	if p.Markdown {
		p.Paragraph(tone, "%s", tally)
	} else {
		p.Wrapped(tone, "", tally)
	}
}

// notes returns those of a single config. Of several they would be too many, so it keeps only those that ask for variables.
func (l Lint) notes() (notes []string) {
	for _, r := range l.Results {
		for _, note := range r.Model.Notes {
			if len(l.Results) == 1 || strings.Contains(note, "--var ") && !slices.Contains(notes, note) {
				notes = append(notes, note)
			}
		}
	}
	return notes
}

// verdicts says for each release in use whether the master starts.
func (l Lint) verdicts() []string {
	if len(l.Results) == 1 {
		r := l.Results[0]
		return []string{fmt.Sprintf("%s on %s: %s.", r.Path, r.ReleaseText(), r.StartText())}
	}
	var releases, lines []string
	byRelease := map[string]*[3]int{}
	for _, r := range l.Results {
		text := r.ReleaseText()
		if byRelease[text] == nil {
			byRelease[text] = new([3]int)
			releases = append(releases, text)
		}
		byRelease[text][r.Model.Starts]++
	}
	for _, text := range releases {
		n := byRelease[text]
		line := fmt.Sprintf("%s on %s: %d will start",
			figure.Plural(n[capacity.Yes]+n[capacity.No]+n[capacity.Unknown], "config"), text, n[capacity.Yes])
		if n[capacity.No] > 0 {
			line += fmt.Sprintf(", %d will not", n[capacity.No])
		}
		if n[capacity.Unknown] > 0 {
			line += fmt.Sprintf(", %d unknown", n[capacity.Unknown])
		}
		lines = append(lines, line+".")
	}
	return lines
}

func (l Lint) tally(counts [lint.Off]int, fixable int) (string, printer.Tone) {
	text, tone := "No errors or warnings", printer.Good
	if counts[lint.Error]+counts[lint.Warning] > 0 {
		text, tone = figure.Plural(counts[lint.Error], "error")+", "+figure.Plural(counts[lint.Warning], "warning"), printer.Caution
	}
	if counts[lint.Error] > 0 {
		tone = printer.Bad
	}
	parts := []string{text}
	if n := counts[lint.Info]; n > 0 && l.Info {
		parts = append(parts, figure.Number(n)+" info")
	} else if n > 0 {
		parts = append(parts, figure.Number(n)+" info (show with --info)")
	}
	if l.Baselined > 0 {
		parts = append(parts, figure.Number(l.Baselined)+" in the baseline")
	}
	if fixable > 0 && l.Info {
		parts = append(parts, figure.Number(fixable)+" with a fix (see --diff --unsafe-fixes --info)")
	} else if fixable > 0 {
		parts = append(parts, figure.Number(fixable)+" with a fix (see --diff --unsafe-fixes)")
	}
	return strings.Join(parts, "; ") + ".", tone
}

func (l Lint) JSON() any {
	answer := struct {
		header
		Starts    *bool         `json:"starts"`
		Configs   []subjectJSON `json:"configs"`
		Findings  []findingJSON `json:"findings"`
		Baselined int           `json:"baselined"`
		Skipped   []skippedJSON `json:"skipped"`
	}{newHeader(), jsonVerdict(l.starts()), []subjectJSON{}, []findingJSON{}, l.Baselined, jsonSkipped(l.NotRead())}
	for _, r := range l.Results {
		answer.Configs = append(answer.Configs, r.subjectJSON())
		answer.Findings = append(answer.Findings, r.findingsJSON(r.Findings)...)
	}
	return answer
}

func (l Lint) CSV() printer.Table {
	t := printer.NewTable("file", "line", "column", "severity", "rule", "property", "message", "remedy", "hadoop_says", "template")
	for s, f := range l.All {
		at := s.Position(f)
		t.Add(at.File, figure.Number(at.Line), figure.Number(at.Column), f.Severity.String(),
			f.Rule, f.Setting.Key, f.Message, f.Remedy, f.Hadoop, templateLocation(f))
	}
	return t
}

// All yields every finding, masked, with its configuration.
func (l Lint) All(yield func(Subject, lint.Finding) bool) {
	for _, r := range l.Results {
		for _, f := range r.Findings {
			if !yield(r.Subject, r.Masked(f)) {
				return
			}
		}
	}
}

// FullMessage is a finding for a format that has room for one text only.
func (s Subject) FullMessage(f lint.Finding) string {
	return strings.Join(escape.All(slices.Concat([]string{f.Message}, s.Details(f)), escape.Plain), "\n")
}
