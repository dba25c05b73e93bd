package xmlconf

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// readTemplate reads the literal text of a template that writes XML.
func readTemplate(source *Source, options Options, t *Template) *Document {
	options.Template = true
	text := t.maskXML()
	d := readText(source, text, options)
	if failure := d.Failure(); failure != nil && !failure.Ours && len(t.tags) > 0 {
		// The fault may be ours, for putting all branches side by side. It is the template's if it stays without them.
		bare := readText(source, t.withoutBranches(text), options)
		again := bare.Failure()
		switch {
		case again == nil:
			d, bare.Needs = bare, TemplateVariables
		case again.Span != failure.Span || !strings.Contains(text, "<configuration") || !strings.Contains(text, "</configuration") ||
			t.writesNames(text):
			d = &Document{Source: d.Source, Needs: TemplateVariables}
			d.Notes = []string{fmt.Sprintf("%s is not XML until it is rendered, so nothing in it is checked.", filepath.Base(source.Path))}
		}
	}
	if source.outer != nil {
		d.Source = source.outer
	}
	from, to := strings.Index(text, "<configuration"), strings.LastIndex(text, "</configuration")
	if from < 0 || to < 0 {
		from, to = 0, len(text)
	}
	t.MarkWithin(d, source.place, from, to)
	return d
}

// maskXML also hides Ansible's line of options, and an XML declaration that tags keep from coming first.
func (t *Template) maskXML() string {
	text := t.Mask(' ')
	hidden := 0
	if strings.HasPrefix(text, "#jinja2:") || strings.HasPrefix(text, "#!") {
		hidden = max(strings.IndexByte(text, '\n'), 0)
	}
	rest := strings.TrimLeft(text[hidden:], " \t\r\n")
	start := len(text) - len(rest)
	if length := strings.Index(rest, "?>"); strings.HasPrefix(rest, "<?xml ") && length > 0 &&
		(hidden > 0 || len(t.tags) > 0 && t.tags[0].start < start+length) {
		hidden = start + length + len("?>")
	}
	return strings.Repeat(" ", hidden) + text[hidden:]
}

// withoutBranches returns the masked text with nothing but what is always written.
func (t *Template) withoutBranches(text string) string {
	bare := []byte(text)
	for i, tag := range t.tags {
		if t.after[i] == nil {
			continue
		}
		end := len(bare)
		if i+1 < len(t.tags) {
			end = t.tags[i+1].start
		}
		fill(bare[tag.end:end], ' ')
	}
	return string(bare)
}

// writesNames reports whether a tag writes the name of an element, as in <{{ name }}>.
func (t *Template) writesNames(masked string) bool {
	return slices.ContainsFunc(t.tags, func(tag tag) bool {
		return strings.HasSuffix(masked[:tag.start], "<") || strings.HasSuffix(masked[:tag.start], "</")
	})
}
