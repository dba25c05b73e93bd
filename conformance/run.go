package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"caplint/conformance/internal/compare"
	"caplint/conformance/internal/oracle"
)

// A finding is a trial on which caplint disagrees.
type finding struct {
	trial
	differences []compare.Difference
}

// A run compares batches and reports on them.
type run struct {
	only     string
	out      string
	examples int
	shrink   bool
	// byKind files each finding under the kind of its first difference, which the others tend to follow from.
	byKind map[string][]finding
}

func runCommand(tools *oracle.Tools) *cobra.Command {
	var r run
	b := batch{releases: releases, kinds: kinds, count: 200}
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Compare caplint with Hadoop on generated questions",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return r.execute(*tools, cmd.OutOrStdout(), b) },
	}
	b.addFlags(cmd)
	r.addFlags(cmd)
	return cmd
}

func fullCommand(tools *oracle.Tools) *cobra.Command {
	var r run
	var d draw
	cmd := &cobra.Command{
		Use:   "full",
		Short: "Run the whole comparison that docs/conformance.md describes",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return r.execute(*tools, cmd.OutOrStdout(), append([]batch{
				{draw: d, releases: releases, kinds: kinds[:1], count: 2000},
				{draw: d, releases: mainReleases, kinds: kinds[1:], count: 1000},
				{draw: d, releases: busyReleases, kinds: busyKinds, count: 500},
			}, fairBatches(d, 1000)...)...)
		},
	}
	d.addFlags(cmd)
	r.addFlags(cmd)
	return cmd
}

func (r *run) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&r.only, "only", "", "count only differences whose kind matches this regular expression")
	cmd.Flags().StringVar(&r.out, "out", "conformance/.work/differences", "directory for the examples")
	cmd.Flags().IntVar(&r.examples, "examples", 2, "examples to write for each kind of difference")
	cmd.Flags().BoolVar(&r.shrink, "shrink", false, "shrink the examples, which needs a JVM")
}

// judge compares the trials of one release and kind.
func (r *run) judge(trials []trial, only *regexp.Regexp) tally {
	counts := tally{release: trials[0].release, kind: trials[0].question.Kind}
	for _, t := range trials {
		differences := slices.DeleteFunc(compare.Differences(t.release, t.question, t.answer),
			func(d compare.Difference) bool { return !only.MatchString(d.Kind) })
		counts.add(t.answer, differences)
		if len(differences) > 0 {
			r.byKind[differences[0].Kind] = append(r.byKind[differences[0].Kind], finding{t, differences})
		}
	}
	return counts
}

func (r *run) execute(tools oracle.Tools, out io.Writer, batches ...batch) error {
	only, err := regexp.Compile(r.only)
	if err != nil {
		return err
	}
	r.byKind = map[string][]finding{}
	var tallies []tally
	var unanswered error
	for _, b := range batches {
		unanswered = errors.Join(unanswered, b.each(tools, func(trials []trial) { tallies = append(tallies, r.judge(trials, only)) }))
	}
	if len(tallies) == 0 {
		return errors.Join(unanswered, errors.New("nothing was compared"))
	}
	var report strings.Builder
	for _, kind := range slices.Sorted(maps.Keys(r.byKind)) {
		if err := r.describe(tools, kind, &report); err != nil {
			return err
		}
	}
	if _, err := io.WriteString(out, report.String()+tables(tallies)); err != nil {
		return err
	}
	if slices.ContainsFunc(tallies, tally.fails) {
		return errors.Join(unanswered, errors.New("caplint disagrees with Hadoop"))
	}
	return unanswered
}

// describe sums up one kind of difference, and writes out its smallest examples.
func (r *run) describe(tools oracle.Tools, kind string, report *strings.Builder) error {
	findings := r.byKind[kind]
	var seenOn []string
	for _, f := range findings {
		seenOn = append(seenOn, f.release)
	}
	fmt.Fprintf(report, "%s: %d on %s\n", kind, len(findings), strings.Join(slices.Compact(seenOn), " "))
	slices.SortStableFunc(findings, func(a, b finding) int { return cmp.Compare(a.question.Files.Len(), b.question.Files.Len()) })
	for _, f := range findings[:min(r.examples, len(findings))] {
		if r.shrink {
			if err := f.shrink(tools); err != nil {
				return err
			}
		}
		dir := filepath.Join(r.out, f.name())
		if err := f.write(dir); err != nil {
			return err
		}
		fmt.Fprintf(report, "  %s\n    %.400s\n", dir, f.differences[0])
	}
	report.WriteString("\n")
	return nil
}
