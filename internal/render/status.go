package render

import (
	"fmt"
	"io"
	"strings"

	"caplint/internal/phrase"
	"caplint/internal/render/escape"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
	"caplint/internal/secret"
)

// Error says why caplint could not do its job. Like all that goes to standard error, a failure to write it has nowhere to go.
func Error(w io.Writer, err error) {
	for line := range strings.Lines(err.Error()) {
		line = strings.TrimRight(line, "\n")
		if line != "" {
			Status(w, "%s", strings.ReplaceAll(line, "\t", "  "))
		}
	}
}

// Status says what caplint did, apart from its answer.
func Status(w io.Writer, format string, args ...any) {
	_, _ = fmt.Fprintln(w, "caplint: "+escape.Plain(phrase.Abridge(secret.Inline(fmt.Sprintf(format, args...)))))
}

// Progress redraws one line of a terminal, and wipes it when all is done.
func Progress(terminal io.Writer, done, total int, noun string) {
	line := ""
	if done < total {
		filled := printer.WidestBar * done / total
		line = fmt.Sprintf("%s %d of %d %s", printer.Bar(filled, filled, printer.WidestBar), done, total, noun)
	}
	_, _ = fmt.Fprint(terminal, "\r\x1b[K"+line)
}

// A FixTally counts what --fix did, or what it would do. Its figures are those of fix.Outcome.
type FixTally struct {
	Fixed, Hidden, Left, Files int
	// Uncovered words each finding that was mended although the files as they were did not show it.
	Uncovered []string
	// Unsafe is set where unsafe fixes were allowed.
	Unsafe bool
}

// Report says so on standard error.
func (t FixTally) Report(w io.Writer, applied bool) {
	verb, mended := "--fix would mend", figure.Plural(t.Fixed, "finding")
	if applied {
		verb = "fixed"
	}
	switch hidden := figure.Plural(t.Hidden, "info finding"); {
	case t.Files == 0 && t.Left == 0:
		Status(w, "nothing to fix")
	case t.Files == 0:
	case t.Hidden == 0:
		Status(w, "%s %s in %s", verb, mended, figure.Plural(t.Files, "file"))
	case t.Fixed == 0:
		Status(w, "%s %s in %s", verb, hidden, figure.Plural(t.Files, "file"))
	default:
		Status(w, "%s %s, and %s, in %s", verb, mended, hidden, figure.Plural(t.Files, "file"))
	}
	for _, finding := range t.Uncovered {
		Status(w, "%s this too, which the other fixes uncover: %s", verb, finding)
	}
	switch {
	case t.Left > 0 && t.Unsafe:
		Status(w, "left %s whose fix does not mend it here", figure.Plural(t.Left, "finding"))
	case t.Left > 0:
		Status(w, "left %s whose fix may change what Hadoop does; allow that with --unsafe-fixes", figure.Plural(t.Left, "finding"))
	}
}
