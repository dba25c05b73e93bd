// Package render writes every byte of caplint's output: a view in a format, a patch, and what goes to standard error.
package render

import (
	"bufio"
	"fmt"
	"io"

	"caplint/internal/render/ci"
	"caplint/internal/render/html"
	"caplint/internal/render/printer"
	"caplint/internal/render/view"
)

// A Format is a way to write a View.
type Format string

// The formats. Every view has the first four. HTML is for a report or a simulation, and the rest for findings.
const (
	Text       Format = "text"
	JSON       Format = "json"
	Markdown   Format = "markdown"
	CSV        Format = "csv"
	GitHub     Format = "github"
	SARIF      Format = "sarif"
	JUnit      Format = "junit"
	Checkstyle Format = "checkstyle"
	GitLab     Format = "gitlab"
	HTML       Format = "html"
)

// Write writes the view in the format.
func Write(w io.Writer, v view.View, format Format, style printer.Style) error {
	out := bufio.NewWriterSize(w, 64<<10)
	var err error
	switch format {
	case Text, Markdown:
		p := printer.New(out, format == Markdown, style)
		v.Prose(p)
		err = p.Flush()
	case JSON:
		err = writeJSON(out, v.JSON())
	case CSV:
		err = printer.WriteCSV(out, v.CSV())
	default:
		err = writeSpecial(out, v, format)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

// Patch writes a unified diff of the files in after, and nothing else. A file that is not in before is new.
func Patch(w io.Writer, before, after map[string][]byte, style printer.Style) error {
	p := printer.New(w, false, style)
	view.Patch{Before: before, After: after}.Print(p)
	return p.Flush()
}

func writeSpecial(w io.Writer, v view.View, format Format) error {
	if report, ok := v.(view.Report); ok && format == HTML {
		return html.Write(w, report)
	}
	if simulation, ok := v.(view.Simulation); ok && format == HTML {
		return html.WriteSimulation(w, simulation)
	}
	if findings, ok := v.(view.Lint); ok {
		return writeForCI(w, findings, format)
	}
	return fmt.Errorf("this command has no format %s", format)
}

func writeForCI(w io.Writer, l view.Lint, format Format) error {
	switch format {
	case GitHub:
		return ci.WriteGitHub(w, l)
	case SARIF:
		return writeJSON(w, ci.SARIF(l))
	case GitLab:
		return writeJSON(w, ci.CodeQuality(l))
	case JUnit:
		return ci.WriteJUnit(w, l)
	case Checkstyle:
		return ci.WriteCheckstyle(w, l)
	}
	return fmt.Errorf("unknown format %q", format)
}
