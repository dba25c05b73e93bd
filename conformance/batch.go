package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"caplint/conformance/internal/generate"
	"caplint/conformance/internal/oracle"
	"caplint/conformance/internal/question"
)

// releases are those whose jars the harness runs, newest first.
var releases = []string{
	"3.5.0", "3.4.3", "3.4.1", "3.3.6", "3.2.4", "3.1.4", "3.0.3", "2.10.2",
	"2.9.2", "2.8.5", "2.7.7", "2.6.5", "2.5.2", "2.4.1", "2.3.0", "2.2.0",
}

var kinds = []string{question.Config, question.Fit, question.Placement, question.Refresh}

// busyKinds run several jobs at once, by default on busyReleases.
var (
	busyKinds    = []string{question.Busy, question.Preemption}
	busyReleases = []string{"3.5.0", "3.4.1", "3.3.6", "2.10.2"}
)

// mainReleases get every kind of question and every check, by default.
var mainReleases = []string{"3.5.0", "3.3.6", "2.10.2"}

// A draw says which stream of questions to take, and how.
type draw struct {
	seed uint64
	// kept leaves out the questions that Hadoop has not answered before.
	kept bool
	jobs int
}

func (d *draw) addFlags(cmd *cobra.Command) {
	cmd.Flags().Uint64Var(&d.seed, "seed", 1, "the generator's seed")
	cmd.Flags().BoolVar(&d.kept, "kept", false, "start no JVM: skip questions that have no kept answer")
	cmd.Flags().IntVar(&d.jobs, "jobs", min(4, runtime.NumCPU()), "releases to ask at once")
}

// A batch says which generated questions to put to which releases.
type batch struct {
	draw
	releases, kinds []string
	first, count    int
}

// A trial is one generated question with Hadoop's answer.
type trial struct {
	release  string
	index    int
	question question.Question
	answer   question.Answer
}

func (t trial) name() string { return fmt.Sprintf("%s-%s-%d", t.release, t.question.Kind, t.index) }

// addFlags lets flags change the batch, whose fields are their defaults.
func (b *batch) addFlags(cmd *cobra.Command) {
	b.draw.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&b.releases, "hadoop", b.releases, "releases to ask")
	flags.StringSliceVar(&b.kinds, "kind", b.kinds, "kinds of question")
	flags.IntVar(&b.count, "count", b.count, "questions of each kind for each release")
	flags.IntVar(&b.first, "first", 0, "number of the first question")
}

// each calls visit with the trials of one release and kind after another, and asks several releases at once.
func (b *batch) each(tools oracle.Tools, visit func([]trial)) (err error) {
	for _, kind := range b.kinds {
		if all := slices.Concat(kinds, busyKinds, fairKinds); !slices.Contains(all, kind) {
			return fmt.Errorf("no such kind of question: %q; there are %v", kind, all)
		}
	}
	type result struct {
		byKind [][]trial
		err    error
	}
	results := make([]chan result, len(b.releases))
	for i := range results {
		results[i] = make(chan result, 1)
	}
	go func() {
		slots := make(chan struct{}, max(1, b.jobs))
		for i, release := range b.releases {
			slots <- struct{}{}
			go func() {
				byKind, err := b.ask(tools, release)
				results[i] <- result{byKind, err}
				<-slots
			}()
		}
	}()
	for _, done := range results {
		r := <-done
		err = errors.Join(err, r.err)
		for _, trials := range r.byKind {
			visit(trials)
		}
	}
	return err
}

// ask returns one release's trials. A few failures do not stop it, so that the answers to the rest are kept.
func (b *batch) ask(tools oracle.Tools, release string) (byKind [][]trial, err error) {
	const mostFailures = 5
	hadoop, err := oracle.Open(tools, release)
	if err != nil {
		return nil, err
	}
	var failures []error
	for _, kind := range b.kinds {
		var trials []trial
		for index := b.first; index < b.first+b.count && len(failures) < mostFailures; index++ {
			t := trial{release: release, index: index, question: generate.Question(release, kind, b.seed, index)}
			if b.kept && !hadoop.Knows(t.question) {
				continue
			}
			t.answer, err = hadoop.Ask(t.question)
			if err != nil {
				failures = append(failures, fmt.Errorf("%s: %w", t.name(), err))
			} else {
				trials = append(trials, t)
			}
		}
		if len(trials) > 0 {
			byKind = append(byKind, trials)
		}
	}
	return byKind, errors.Join(append(failures, hadoop.Close())...)
}
