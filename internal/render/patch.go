package render

import (
	"io"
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

// Patch writes a unified diff of the files in after, with secrets masked. A file that is not in before is new.
func Patch(w io.Writer, before, after map[string][]byte, style printer.Style) error {
	p := printer.New(w, false, style)
	for _, path := range slices.Sorted(maps.Keys(after)) {
		name := filepath.ToSlash(path)
		oldName := name
		if before[path] == nil {
			oldName = "/dev/null"
		}
		diff := udiff.Unified(escape.Plain(oldName), escape.Plain(name), maskedFile(before[path]), maskedFile(after[path]))
		for line := range strings.Lines(diff) {
			// Tabs and CRLF stay, so that patch(1) can apply the output.
			line, crlf := strings.CutSuffix(strings.TrimSuffix(line, "\n"), "\r")
			line = strings.Join(escape.All(strings.Split(line, "\t"), escape.Plain), "\t")
			if crlf {
				line += "\r"
			}
			p.Raw(p.Paint(patchTone(line), line))
		}
	}
	return p.Flush()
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
