package ci

import (
	"fmt"
	"io"
	"strings"

	"caplint/internal/render/escape"
	"caplint/internal/render/view"
	"caplint/lint"
)

// WriteGitHub writes the workflow commands that become annotations.
func WriteGitHub(w io.Writer, l view.Lint) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	commands := [...]string{lint.Info: "notice", lint.Warning: "warning", lint.Error: "error"}
	paths := repositoryPaths{}
	for s, f := range l.All {
		// GitHub shows ten annotations of a kind at most, and info would crowd every pull request.
		if f.Severity == lint.Info && !l.Info {
			continue
		}
		at := s.Position(f)
		file, message := property.Replace(escape.Plain(paths.of(at.File))), data.Replace(s.FullMessage(f))
		_, err := fmt.Fprintf(w, "::%s file=%s,line=%d,col=%d,title=%s::%s\n",
			commands[f.Severity], file, at.Line, at.Column, f.Rule, message)
		if err != nil {
			return err
		}
	}
	for _, skipped := range l.NotRead() {
		file, reason := property.Replace(escape.Plain(paths.of(skipped.File))), data.Replace(escape.Plain(skipped.Reason))
		if _, err := fmt.Fprintf(w, "::notice file=%s,title=not read::%s\n", file, reason); err != nil {
			return err
		}
	}
	return nil
}
