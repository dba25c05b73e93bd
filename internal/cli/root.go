// Package cli turns flags and files into calls on the model, and answers into an exit status.
package cli

import (
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"caplint/internal/render"
)

// The exit statuses.
const (
	exitFine = iota
	exitBadAnswer
	exitFailed
)

// errBadAnswer ends a command that did its job and has printed an answer that is bad.
var errBadAnswer = errors.New("the answer is bad")

// badAnswerIf returns errBadAnswer or nil.
func badAnswerIf(bad bool) error {
	if bad {
		return errBadAnswer
	}
	return nil
}

// version is set by the linker in a release build.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}

// Run runs caplint with the given arguments and returns its exit status. All that it prints passes the filter of secrets.
func Run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := NewCommand()
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.
	root.SetIn(stdin)
	read := &inputs{}
	out, status := read.filter(stdout), read.filter(stderr)
	root.SetOut(out)
	root.SetErr(status)
	defer func() { _ = status.Flush() }() // A failure to write to standard error has nowhere to go.
	err := root.ExecuteContext(withInputs(read))
	if unwritten := out.Flush(); unwritten != nil {
		err = unwritten
	}
	switch {
	case err == nil:
		return exitFine
	case errors.Is(err, errBadAnswer):
		return exitBadAnswer
	}
	render.Error(status, err)
	return exitFailed
}

// complete offers fixed words for a flag.
func complete(cmd *cobra.Command, flag string, words ...string) {
	// This fails only for a flag that does not exist, which the test of completions would show.
	_ = cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp))
}

// parsePairs reads the values of a repeatable flag of the form key=value.
func parsePairs(flag string, items []string) (map[string]string, error) {
	pairs := make(map[string]string, len(items))
	for _, item := range items {
		key, value, ok := strings.Cut(item, "=")
		key = strings.TrimSpace(key)
		if !ok || key == "" {
			// What follows a blank or a colon was meant as the value, and may be a secret.
			if end := strings.IndexAny(key, " :"); end >= 0 {
				key = key[:end+1] + "…"
			}
			return nil, fmt.Errorf("%s %q: expected KEY=VALUE", flag, key)
		}
		pairs[key] = value
	}
	return pairs, nil
}
