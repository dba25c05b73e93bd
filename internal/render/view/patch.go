package view

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"caplint/capacity"
	"caplint/internal/render/escape"
	"caplint/internal/render/printer"
	"caplint/internal/secret"
	"caplint/xmlconf"
)

// A Patch is a change to XML files, by path. A file that is not in Before is new.
type Patch struct{ Before, After map[string][]byte }

// Text returns the unified diff, with secrets masked.
func (v Patch) Text() string {
	var text strings.Builder
	for _, path := range slices.Sorted(maps.Keys(v.After)) {
		name := escape.Plain(filepath.ToSlash(path))
		oldName := name
		if v.Before[path] == nil {
			oldName = "/dev/null"
		}
		text.WriteString(udiff.Unified(oldName, name, maskedFile(v.Before[path]), maskedFile(v.After[path])))
	}
	return text.String()
}

// Print writes the diff in colour, or as a block of code in Markdown.
func (v Patch) Print(p *printer.Printer) {
	text := v.Text()
	if p.Markdown && text != "" {
		// No line of a diff starts with a backtick, but Markdown lets a closing fence be indented.
		fence := "```"
		for strings.Contains(text, fence) {
			fence += fence
		}
		p.Raw(fence + "diff")
		defer p.Raw(fence)
	}
	for line := range strings.Lines(text) {
		// Tabs and CRLF stay, so that patch(1) can apply the output.
		line, crlf := strings.CutSuffix(strings.TrimSuffix(line, "\n"), "\r")
		line = strings.Join(escape.All(strings.Split(line, "\t"), escape.Plain), "\t")
		if crlf {
			line += "\r"
		}
		p.Raw(p.Paint(patchTone(line), line))
	}
}

func maskedFile(data []byte) string {
	d := xmlconf.Parse("", data, xmlconf.Options{})
	return secret.NewMasker(capacity.Input{Files: capacity.Files{"": d}}).Excerpt(xmlconf.Span{Source: d.Source, End: len(d.Source.Text)})
}

func patchTone(line string) printer.Tone {
	switch {
	case strings.HasPrefix(line, "+++ "), strings.HasPrefix(line, "--- "):
		return printer.Strong
	case strings.HasPrefix(line, "+"):
		return printer.Good
	case strings.HasPrefix(line, "-"):
		return printer.Bad
	case strings.HasPrefix(line, "@@"):
		return printer.Accent
	}
	return printer.Normal
}
