package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/spf13/cobra"

	"caplint/conformance/internal/daemon"
	"caplint/conformance/internal/oracle"
	"caplint/conformance/internal/question"
)

func daemonCommand(tools *oracle.Tools) *cobra.Command {
	b := batch{releases: mainReleases, kinds: []string{question.Config}, count: 4}
	cmd := &cobra.Command{
		Use:   "daemon",
		Short: "Check the harness against an unmodified ResourceManager daemon on loopback (2.9 and later)",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var failures []error
			err := b.each(*tools, func(trials []trial) {
				for _, t := range trials {
					if t.answer.Starts && t.answer.Queues == nil {
						continue // Another scheduler, whose reply has none of these figures.
					}
					if same, err := daemon.Check(*tools, t.release, t.question, t.answer); err != nil {
						failures = append(failures, fmt.Errorf("%s: %w", t.name(), err))
					} else if t.answer.Starts {
						cmd.Printf("%s: both start, and all %d figures are the same\n", t.name(), same)
					} else {
						cmd.Printf("%s: neither starts, for the same reason\n", t.name())
					}
				}
			})
			return errors.Join(append(failures, err)...)
		},
	}
	b.addFlags(cmd)
	return cmd
}

func repeatCommand(tools *oracle.Tools) *cobra.Command {
	b := batch{releases: mainReleases, kinds: kinds, count: 40}
	cmd := &cobra.Command{
		Use:   "repeat",
		Short: "Check that Hadoop answers alike in a new JVM, in reverse order and with its default files unabridged",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			byRelease := map[string][]trial{}
			err := b.each(*tools, func(trials []trial) {
				byRelease[trials[0].release] = append(byRelease[trials[0].release], trials...)
			})
			for _, release := range b.releases {
				failure := repeat(*tools, release, byRelease[release])
				err = errors.Join(err, failure)
				if failure == nil {
					cmd.Printf("%s: all %d answers are the same\n", release, len(byRelease[release]))
				}
			}
			return err
		},
	}
	b.addFlags(cmd)
	return cmd
}

func repeat(tools oracle.Tools, release string, trials []trial) error {
	hadoop, err := oracle.Open(tools, release)
	if err != nil {
		return err
	}
	hadoop.WholeDefaults = true
	var failures []error
	for _, t := range slices.Backward(trials) {
		again, err := hadoop.Ask(t.question)
		first, second := withoutMessages(t.answer), withoutMessages(again)
		if err == nil && first != second {
			err = fmt.Errorf("%s: first %s\nthen %s", t.name(), first, second)
		}
		failures = append(failures, err)
	}
	return errors.Join(append(failures, hadoop.Close())...)
}

var errorField = regexp.MustCompile(`"error":"(\\.|[^"\\])*"`)

// withoutMessages drops the words of exceptions, which hold times and IDs, but keeps the places that threw them.
func withoutMessages(answer question.Answer) string {
	text, _ := json.Marshal(answer) // It came from JSON.
	return errorField.ReplaceAllString(string(text), `"error":""`)
}
