package syntax

import (
	"fmt"
	"strings"

	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// Malformed is caplint's refusal: the file would never get as far as Hadoop.
// It names the usual causes, of which a parser sees only the symptoms.
func Malformed(at xmlconf.Span, format, cause string) *xmlconf.Problem {
	p := &xmlconf.Problem{Code: ruleid.MalformedInput, Fatal: true, Ours: true, Span: at, Remedy: "Mend the syntax here or just before."}
	text, line := at.Source.Text, at.Position().Line
	placeholder := xmlconf.Placeholder("env", text) // That is, other than Hadoop's own {{NAME}}.
	first := strings.TrimSpace(text)
	switch {
	case placeholder != "" && (format == "YAML" || xmlconf.Placeholder("", at.Source.Line(line)) != ""):
		start := strings.Index(text, placeholder)
		p.Code, p.Remedy, p.Span.Start, p.Span.End = ruleid.UnrenderedTemplate, xmlconf.TemplateRemedy, start, start+len(placeholder)
		cause = "it is a template"
	case strings.HasPrefix(first, "```"):
		cause, p.Remedy = "it is wrapped in a Markdown fence", "Remove the lines of backticks."
	case strings.HasPrefix(first, "HTTP/"):
		cause, p.Remedy = "it starts with the headers of an HTTP reply", "Save the body alone: leave out curl's -i."
	case strings.Contains(at.Source.Line(line-1)+at.Source.Line(line)+at.Source.Line(line+1), "\u00a0"):
		cause, p.Remedy = "there is a no-break space on this line or one beside it", "Replace it with a plain space."
	}
	p.Message = fmt.Sprintf("this cannot be read as %s: %s", format, cause)
	return p
}
