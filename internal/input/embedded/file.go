package embedded

import (
	"slices"
	"strings"

	"caplint/internal/input/sitefile"
	"caplint/internal/input/syntax"
	"caplint/xmlconf"
)

// A File is one of another tool's, which may embed configurations.
type File struct {
	Source *xmlconf.Source
	// Template holds the file's tags, if it is to be read as a template.
	Template *xmlconf.Template
	// Open reads a file that this one names.
	Open func(path string) ([]byte, error)

	// parsed is Source or, for a template, its literal text at the same offsets.
	parsed *xmlconf.Source
}

// FromJSON returns the configurations in a JSON file, in the order in which they start.
func FromJSON(f File) ([]*Config, *xmlconf.Problem) {
	if f.Template != nil {
		return FromYAML(f) // A placeholder in place of a number is a word, which only YAML takes.
	}
	f.mask()
	roots, failure := syntax.ParseJSON(f.parsed)
	return extract(&f, roots), failure
}

// FromYAML returns the configurations in a YAML file, in the order in which they start.
func FromYAML(f File) ([]*Config, *xmlconf.Problem) {
	f.mask()
	roots, failure := syntax.ParseYAML(f.parsed)
	return extract(&f, roots), failure
}

// FromEnv returns the configuration in a file of Docker variables, if there is one.
func FromEnv(f File) ([]*Config, *xmlconf.Problem) {
	f.mask()
	c := newConfig(&f, "", 0)
	if failure := c.addEnvFile(anyEnvFile); failure != nil || len(c.SiteFiles()) == 0 {
		return nil, failure
	}
	return []*Config{c}, nil
}

// mask turns each placeholder into a word. One that writes whole lines would break the syntax as a word, and is left blank.
func (f *File) mask() {
	f.parsed = f.Source
	if f.Template == nil {
		return
	}
	words, blanks := f.Template.Mask('x'), f.Template.Mask(' ')
	var text strings.Builder
	for line := range strings.Lines(words) {
		start, end := text.Len(), text.Len()+len(line)
		if strings.TrimSpace(blanks[start:end]) == "" || strings.Contains(f.Source.Text[start:end], "nindent ") {
			line = blanks[start:end]
		}
		text.WriteString(line)
	}
	f.parsed = &xmlconf.Source{Path: f.Source.Path, Text: text.String()}
}

// unmask moves a document that was read from a template's literal text to the template, and marks what its tags decide.
// If the document was given as text, that is the node.
func (f *File) unmask(d *xmlconf.Document, text *syntax.Node) {
	if f.Template == nil || d.Source != f.parsed {
		return
	}
	from, to := f.bounds(d, text)
	d.Source = f.Source
	sitefile.MoveSpans(d, func(s xmlconf.Span) xmlconf.Span {
		if s.Source == f.parsed {
			s.Source = f.Source
		}
		return s
	})
	hasTags := f.parsed.Text[from:to] != f.Source.Text[from:to]
	switch {
	case hasTags && (d.Failure() != nil || d.Root != nil):
		*d = xmlconf.Document{Source: f.Source, Template: true, Needs: xmlconf.TemplateVariables}
	case d.Root == nil && d.Failure() == nil:
		f.Template.MarkWithin(d, nil, from, to)
	}
	if hasTags && d.Needs != "" {
		d.Problems = slices.DeleteFunc(d.Problems, func(p xmlconf.Problem) bool { return !p.Fatal })
	}
}

// bounds returns the offsets of a document's text, with the blank lines around it, where tags may have stood.
func (f *File) bounds(d *xmlconf.Document, text *syntax.Node) (from, to int) {
	from = len(f.parsed.Text)
	if text != nil {
		from, to = text.Start, text.Span(f.parsed).End
	}
	for i := range d.Properties {
		if at := d.Properties[i].Span; at.Source == f.parsed {
			from, to = min(from, at.Start), max(to, at.End)
		}
	}
	const around = " \t\r\n\"',-"
	from = len(strings.TrimRight(f.parsed.Text[:min(from, to)], around))
	return from, len(f.parsed.Text) - len(strings.TrimLeft(f.parsed.Text[to:], around))
}
