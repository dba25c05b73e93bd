package view

import (
	"fmt"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/render/escape"
	"caplint/internal/render/printer"
	"caplint/internal/ruleid"
	"caplint/internal/secret"
	"caplint/lint"
	"caplint/xmlconf"
)

var severityTones = [...]printer.Tone{lint.Info: printer.Accent, lint.Warning: printer.Caution, lint.Error: printer.Bad}

// Masked returns the finding with the secrets taken out of its words, and huge values quoted in part.
func (s Subject) Masked(f lint.Finding) lint.Finding {
	m := s.masker()
	if m.IsInDoubt(f.Span) && f.Rule != ruleid.UnrenderedTemplate {
		// A parser quotes single characters too, which no mask can find.
		f.Message, f.Hadoop = "the syntax is broken here (the details are left out, since they may show a secret)", ""
	}
	settings := append([]capacity.Setting{f.Setting}, f.Related...)
	for _, text := range []*string{&f.Message, &f.Remedy, &f.Hadoop} {
		if f.Setting.Property == nil && len(f.Related) == 0 { // It is about the file's text.
			*text = m.TextNear(*text, f.Span)
		}
		*text = phrase.Abridge(m.Text(*text, settings...))
	}
	for i := range settings {
		settings[i].Key = phrase.Abridge(secret.Name(settings[i].Key))
	}
	f.Setting, f.Related = settings[0], settings[1:]
	return f
}

// Position is where the finding is, or else the configuration itself.
func (s Subject) Position(f lint.Finding) xmlconf.Position {
	if f.Span.Source == nil {
		return xmlconf.Position{File: s.Path, Line: 1, Column: 1}
	}
	return f.Span.Position()
}

// Location is Position as file:line:column.
func (s Subject) Location(f lint.Finding) string {
	at := s.Position(f)
	return fmt.Sprintf("%s:%d:%d", at.File, at.Line, at.Column)
}

// Template returns the property that the finding points at, if a variable holds its value and a template elsewhere writes it.
func Template(f lint.Finding) (p *xmlconf.Property, ok bool) {
	for _, s := range append([]capacity.Setting{f.Setting}, f.Related...) {
		if s.Property != nil && s.Property.TemplateSpan.Source != nil && s.Property.ValueSpan.Source == f.Span.Source {
			return s.Property, true
		}
	}
	return nil, false
}

// templateLocation is the Template's file:line, or empty.
func templateLocation(f lint.Finding) string {
	p, ok := Template(f)
	if !ok {
		return ""
	}
	at := p.TemplateSpan.Position()
	return fmt.Sprintf("%s:%d", at.File, at.Line)
}

// hadoopMessage puts Hadoop's own message beside ours.
func (s Subject) hadoopMessage(f lint.Finding) string {
	if f.Hadoop == "" {
		return ""
	}
	lead := "Hadoop says"
	if f.Severity == lint.Error {
		switch {
		case f.Effect == capacity.StopsStart && s.Model.Starts == capacity.No:
			lead = "The " + s.masterName() + " will not start"
		case f.Effect == capacity.StopsNode:
			lead = "The workers will not join"
		case f.Effect == capacity.StopsJob:
			lead = "The job will fail"
		case f.Effect == capacity.StopsRefresh:
			lead = "The refresh will fail"
		}
	}
	return lead + `: "` + strings.Join(strings.Fields(f.Hadoop), " ") + `"`
}

// Details are the sentences that follow a finding's message.
func (s Subject) Details(f lint.Finding) []string {
	var details []string
	if f.Setting.Origin == capacity.FromOverride {
		details = append(details, "The value is that of -D "+f.Setting.Key+".")
	}
	if at := templateLocation(f); at != "" {
		details = append(details, "The value is used by the template at "+at+".")
	}
	for _, text := range []string{s.hadoopMessage(f), f.Remedy} {
		if text != "" {
			details = append(details, text)
		}
	}
	return details
}

// printFindings writes findings as a compiler would, or as a list in Markdown.
func printFindings(p *printer.Printer, s Subject, findings []lint.Finding) {
	for i, f := range findings {
		f = s.Masked(f)
		if !p.Markdown || i == 0 {
			p.Gap()
		}
		if p.Markdown {
			p.Raw(fmt.Sprintf("- **%s** %s: %s (`%s`)", f.Severity, escape.Markdown(s.Location(f)), escape.Markdown(f.Message), f.Rule))
			for _, detail := range s.Details(f) {
				p.Raw("  - " + escape.Markdown(detail))
			}
			continue
		}
		// The first line is never wrapped, so that editors and grep can use it.
		p.Raw(fmt.Sprintf("%s %s %s %s",
			p.Paint(printer.Strong, escape.Plain(s.Location(f))+":"), p.Paint(severityTones[f.Severity], f.Severity.String()+":"),
			escape.Plain(f.Message), p.Paint(printer.Faint, "["+f.Rule+"]")))
		if e, ok := s.Excerpt(f.Span); ok {
			line := fmt.Sprintf("%5d", e.Line)
			p.Raw(p.Paint(printer.Faint, line+" | ") + e.Before + e.Marked + e.After)
			p.Raw(p.Paint(printer.Faint, strings.Repeat(" ", len(line))+" | ") + strings.Repeat(" ", printer.Width(e.Before)) +
				p.Paint(severityTones[f.Severity], strings.Repeat("^", max(printer.Width(e.Marked), 1))))
		}
		p.List(printer.Normal, "  ", s.Details(f))
	}
}

type relatedJSON struct {
	Property string  `json:"property"`
	File     *string `json:"file"`
	Line     *int    `json:"line"`
}

type findingJSON struct {
	Rule     string        `json:"rule"`
	Severity string        `json:"severity"`
	Message  string        `json:"message"`
	Config   string        `json:"config"`
	File     string        `json:"file"`
	Line     int           `json:"line"`
	Column   int           `json:"column"`
	Property *string       `json:"property"`
	Related  []relatedJSON `json:"related"`
	Remedy   *string       `json:"remedy"`
	Hadoop   *string       `json:"hadoop_says"`
	Fixable  bool          `json:"fixable"`
}

func (s Subject) findingsJSON(findings []lint.Finding) []findingJSON {
	list := make([]findingJSON, len(findings))
	for i, f := range findings {
		f = s.Masked(f)
		at := s.Position(f)
		related := make([]relatedJSON, len(f.Related))
		for j, r := range f.Related {
			at := SettingPosition(r)
			related[j] = relatedJSON{r.Key, orNull(at.File), orNull(at.Line)}
		}
		if p, ok := Template(f); ok {
			at := p.TemplateSpan.Position()
			related = append(related, relatedJSON{secret.Name(p.Name), &at.File, &at.Line})
		}
		list[i] = findingJSON{f.Rule, f.Severity.String(), f.Message, s.Path, at.File, at.Line, at.Column,
			orNull(f.Setting.Key), related, orNull(f.Remedy), orNull(f.Hadoop), len(f.Changes) > 0}
	}
	return list
}

// SettingPosition is where a file gives the setting its value, or the zero Position.
func SettingPosition(s capacity.Setting) xmlconf.Position {
	if s.Property == nil {
		return xmlconf.Position{}
	}
	return propertyPosition(s.Property)
}

func propertyPosition(p *xmlconf.Property) xmlconf.Position { return ValueSpan(p).Position() }

// ValueSpan is the property's value, or else all of it.
func ValueSpan(p *xmlconf.Property) xmlconf.Span {
	if p.ValueSpan.Source == nil {
		return p.Span
	}
	return p.ValueSpan
}
