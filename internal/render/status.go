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
func Progress(terminal io.Writer, done, total int) {
	line := ""
	if done < total {
		filled := printer.WidestBar * done / total
		line = fmt.Sprintf("%s %d of %d configs", printer.Bar(filled, filled, printer.WidestBar), done, total)
	}
	_, _ = fmt.Fprint(terminal, "\r\x1b[K"+line)
}

// A FixTally counts what --fix did, or what it would do.
type FixTally struct{ Fixed, Files, Withheld int }

// Report says so on standard error.
func (t FixTally) Report(w io.Writer, applied bool) {
	switch {
	case t.Fixed == 0 && t.Withheld == 0:
		Status(w, "nothing to fix")
	case t.Fixed > 0 && applied:
		Status(w, "fixed %s in %s", figure.Plural(t.Fixed, "finding"), figure.Plural(t.Files, "file"))
	case t.Fixed > 0:
		Status(w, "--fix would mend %s in %s", figure.Plural(t.Fixed, "finding"), figure.Plural(t.Files, "file"))
	}
	if t.Withheld > 0 {
		Status(w, "left %s whose fix changes what Hadoop does; allow that with --unsafe-fixes", figure.Plural(t.Withheld, "finding"))
	}
}
