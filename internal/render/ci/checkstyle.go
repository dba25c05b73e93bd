package ci

import (
	"io"
	"strconv"
	"strings"

	"github.com/beevik/etree"

	"caplint/internal/render/view"
)

// WriteCheckstyle writes the findings by file.
func WriteCheckstyle(w io.Writer, l view.Lint) error {
	d := newXMLDocument()
	root := element(&d.Element, "checkstyle", "version", "4.3")
	files := map[string]*etree.Element{}
	for s, f := range l.All {
		at := s.Position(f)
		if files[at.File] == nil {
			files[at.File] = element(root, "file", "name", at.File)
		}
		element(files[at.File], "error", "line", strconv.Itoa(at.Line), "column", strconv.Itoa(at.Column), "severity", f.Severity.String(),
			"message", strings.ReplaceAll(strings.Replace(s.FullMessage(f), "\n", ". ", 1), "\n", " "), "source", "caplint."+f.Rule)
	}
	return writeXML(w, d)
}
