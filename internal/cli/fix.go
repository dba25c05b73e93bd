package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/edit"
	"caplint/internal/fix"
	"caplint/internal/render"
	"caplint/internal/render/view"
	"caplint/internal/spell"
	"caplint/lint"
)

type fixFlags struct {
	apply, diff, unsafe bool
	only                []string
}

func (f *fixFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.apply, "fix", false, "apply the fixes that leave Hadoop's behaviour as it is")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print what --fix would change, in place of the findings")
	cmd.Flags().BoolVar(&f.unsafe, "unsafe-fixes", false, "with --fix or --diff, add the fixes that change what Hadoop does")
	cmd.Flags().StringSliceVar(&f.only, "only", nil, "with --fix or --diff, take the fixes of this `RULE` alone (repeatable)")
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc("only", func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		return rulesLike(typed), cobra.ShellCompDirectiveNoFileComp
	})
}

// checkOnly refuses a rule that does not exist, since it would fix nothing and seem to have worked.
func (f *fixFlags) checkOnly() error {
	for _, id := range f.only {
		ids := rulesLike("")
		if slices.Contains(ids, id) {
			continue
		}
		if meant := spell.Meant(id, slices.Values(ids)); meant != "" {
			return fmt.Errorf("--only: unknown rule %q; did you mean %s?", id, meant)
		}
		return fmt.Errorf("--only: unknown rule %q: caplint rules lists them", id)
	}
	return nil
}

func (f *lintFlags) checkFixFlags() error {
	fixing := f.fix.apply || f.fix.diff
	switch {
	case f.fix.apply && f.fix.diff:
		return errors.New("give --diff to see the fixes or --fix to apply them, not both")
	case f.fix.unsafe && !fixing:
		return errors.New("--unsafe-fixes goes with --fix or --diff")
	case len(f.fix.only) > 0 && !fixing:
		return errors.New("--only goes with --fix or --diff")
	case fixing && len(f.cluster.defines) > 0:
		return errors.New("--fix and --diff do not go with -D: a fix must suit the files as they are")
	case fixing && f.baseline.update:
		return errors.New("--fix and --diff do not go with --update-baseline: fix first, then accept what is left")
	case f.fix.diff && f.output.format != string(render.Text):
		return errors.New("--diff prints a patch; write other formats with --output FORMAT=FILE")
	}
	return f.fix.checkOnly()
}

// leastShown is the least severity that the run shows, or that --only has asked for by name.
func (f *lintFlags) leastShown() lint.Severity {
	countsInfo := slices.Contains([]render.Format{render.Text, render.Markdown, render.GitHub}, render.Format(f.output.format))
	if countsInfo && !f.info && f.failOn.level != lint.Info && len(f.fix.only) == 0 {
		return lint.Warning
	}
	return lint.Info
}

// withdrawImpossibleFixes keeps lint from offering a fix that --fix would not make.
func (r *lintedCluster) withdrawImpossibleFixes() {
	if slices.ContainsFunc(r.findings, func(f lint.Finding) bool { return len(f.Changes) > 0 }) && !r.isEditable() {
		for i := range r.findings {
			r.findings[i].Changes = nil
		}
	}
}

// runFixes shows or applies the fixes, those of all configs together. After --fix the results hold what is left.
func (f *lintFlags) runFixes(cmd *cobra.Command, results []*lintedCluster) error {
	for _, r := range results {
		r.withdrawImpossibleFixes()
	}
	if !f.fix.apply && !f.fix.diff {
		return nil
	}
	if err := checkDestinations(cmd, f.output.paths()); err != nil {
		return err
	}
	batch, tally := edit.NewBatch(), render.FixTally{Unsafe: f.fix.unsafe}
	for _, r := range results {
		if !r.isEditable() {
			render.Status(cmd.ErrOrStderr(), "%s is not fixed: only the plain XML files of a config directory are edited", r.Path)
			continue
		}
		outcome, err := f.fixOne(r, batch.Pending(r.Model.Input.Files))
		if err != nil {
			return err
		}
		batch.Add(outcome.Result)
		tally.Fixed, tally.Hidden, tally.Left = tally.Fixed+outcome.Fixed, tally.Hidden+outcome.Hidden, tally.Left+outcome.Left
		for _, finding := range outcome.Uncovered {
			tally.Uncovered = append(tally.Uncovered, fmt.Sprintf("%s: %s [%s]", r.Path, r.Masked(finding).Message, finding.Rule))
		}
		if f.fix.apply {
			r.Subject = view.NewSubject(r.Path, outcome.Model, r.ReleaseWhy)
			r.findings = r.cluster.findings()
		}
	}
	tally.Files = len(batch.After)
	var err error
	if f.fix.diff {
		err = render.Patch(cmd.OutOrStdout(), batch.Before, batch.After, f.output.style(cmd))
	} else {
		err = batch.Write()
	}
	if err == nil {
		tally.Report(cmd.ErrOrStderr(), f.fix.apply)
	}
	return err
}

// fixOne starts from the pending contents of the files that the config shares with one that was fixed before it.
func (f *lintFlags) fixOne(r *lintedCluster, pending edit.Contents) (fix.Outcome, error) {
	accepted, err := f.baseline.of(r.cluster, &f.cluster)
	if err != nil {
		return fix.Outcome{}, err
	}
	fixer := fix.Fixer{
		Dir: r.Path, Joined: r.config.Joined, Shown: f.leastShown(), Unsafe: f.fix.unsafe, GuessedRelease: r.guessedRelease,
		Resolve: func(release string, edited edit.Contents) (*capacity.Model, error) {
			contents := maps.Clone(pending)
			maps.Copy(contents, edited)
			return f.cluster.resolveEdited(r.cluster, release, contents)
		},
		Lint: func(m *capacity.Model) []lint.Finding {
			findings := notAccepted(accepted, r.cluster, r.findingsIn(m, f.leastShown()))
			return slices.DeleteFunc(findings, func(finding lint.Finding) bool {
				return len(f.fix.only) > 0 && !slices.Contains(f.fix.only, finding.Rule)
			})
		},
	}
	m := r.Model
	if len(pending) > 0 {
		m, err = fixer.Resolve(m.Release, nil)
		if err != nil {
			return fix.Outcome{}, err
		}
	}
	return fixer.Run(m)
}
