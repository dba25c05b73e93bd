package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"caplint/conformance/internal/edits"
	"caplint/conformance/internal/oracle"
	"caplint/conformance/internal/question"
)

func editCommand(tools *oracle.Tools) *cobra.Command {
	var seed uint64
	var count int
	var names []string
	cmd := &cobra.Command{
		Use:   "edit",
		Short: "Start Hadoop on what caplint edit makes of generated trees, and check the shares",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			for _, release := range names {
				err = errors.Join(err, confirmEdits(*tools, cmd.OutOrStdout(), release, seed, count))
			}
			return err
		},
	}
	cmd.Flags().Uint64Var(&seed, "seed", 1, "the generator's seed")
	cmd.Flags().IntVar(&count, "count", 200, "edits for each release")
	cmd.Flags().StringSliceVar(&names, "hadoop", mainReleases, "releases to ask")
	return cmd
}

func confirmEdits(tools oracle.Tools, out io.Writer, release string, seed uint64, count int) (err error) {
	hadoop, err := oracle.Open(tools, release)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, hadoop.Close()) }()
	var faults []error
	for index, made := 0, 0; made < count; index++ {
		e, ok := edits.Draw(release, seed, index)
		if !ok || e.Refused != nil {
			continue
		}
		made++
		before, errBefore := hadoop.Ask(question.Question{Kind: question.Config, Files: e.Before, Nodes: e.Nodes})
		after, errAfter := hadoop.Ask(question.Question{Kind: question.Config, Files: e.After, Nodes: e.Nodes})
		if err := errors.Join(errBefore, errAfter); err != nil {
			return err
		}
		if err := e.Check(before, after); err != nil {
			faults = append(faults, fmt.Errorf("%s, edit %d: %w", release, index, err))
		}
	}
	_, err = fmt.Fprintf(out, "%s: %d of %d edits start and give the shares asked for\n", release, count-len(faults), count)
	return errors.Join(append(faults, err)...)
}
