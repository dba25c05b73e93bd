package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/edit"
	"caplint/internal/fix"
	"caplint/internal/input"
	"caplint/internal/render"
	"caplint/internal/render/view"
	"caplint/lint"
)

type fixFlags struct{ apply, diff, unsafe bool }

func (f *fixFlags) register(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.apply, "fix", false, "apply the fixes that leave Hadoop's behaviour as it is")
	cmd.Flags().BoolVar(&f.diff, "diff", false, "print what --fix would change, in place of the findings")
	cmd.Flags().BoolVar(&f.unsafe, "unsafe-fixes", false, "with --fix or --diff, add the fixes that change what Hadoop does")
}

func (f *lintFlags) checkFixFlags() error {
	fixing := f.fix.apply || f.fix.diff
	switch {
	case f.fix.apply && f.fix.diff:
		return errors.New("give --diff to see the fixes or --fix to apply them, not both")
	case f.fix.unsafe && !fixing:
		return errors.New("--unsafe-fixes goes with --fix or --diff")
	case fixing && len(f.cluster.defines) > 0:
		return errors.New("--fix and --diff do not go with -D: a fix must suit the files as they are")
	case fixing && f.baseline.update:
		return errors.New("--fix and --diff do not go with --update-baseline: fix first, then accept what is left")
	case f.fix.diff && f.output.format != string(render.Text):
		return errors.New("--diff prints a patch; write other formats with --output FORMAT=FILE")
	}
	return nil
}

// runFixes shows or applies the fixes. After --fix the results hold what is left.
func (f *lintFlags) runFixes(cmd *cobra.Command, results []*lintedCluster) error {
	if !f.fix.apply && !f.fix.diff {
		return nil
	}
	var tally render.FixTally
	for _, r := range results {
		if info, err := os.Stat(r.Path); err != nil || !info.IsDir() {
			render.Status(cmd.ErrOrStderr(), "%s is not fixed: only the XML files of a config directory are edited", r.Path)
			continue
		}
		outcome, err := f.fixOne(r)
		if err != nil {
			return err
		}
		if f.fix.diff {
			err = render.Patch(cmd.OutOrStdout(), outcome.Before, outcome.After, f.output.style(cmd))
		} else {
			err = outcome.Write()
		}
		if err != nil {
			return err
		}
		if f.fix.apply {
			r.Subject = view.NewSubject(r.Path, outcome.Model, r.ReleaseWhy)
			r.findings = r.cluster.findings()
		}
		tally.Fixed += outcome.Fixed
		tally.Withheld += outcome.Withheld
		tally.Files += len(outcome.After)
	}
	tally.Report(cmd.ErrOrStderr(), f.fix.apply)
	return nil
}

func (f *lintFlags) fixOne(r *lintedCluster) (fix.Outcome, error) {
	accepted, err := f.baseline.of(r.cluster, &f.cluster)
	if err != nil {
		return fix.Outcome{}, err
	}
	fixer := fix.Fixer{
		Dir:    r.Path,
		Unsafe: f.fix.unsafe,
		Resolve: func(edited edit.Contents) (*capacity.Model, error) {
			config, err := input.LoadEdited(r.Path, edited, input.Options{Release: r.Model.Release, IncludeRoot: f.cluster.includeRoot})
			if err != nil {
				return nil, err
			}
			in := r.Model.Input
			in.Files = config.Files
			return capacity.Resolve(in)
		},
		Lint: func(m *capacity.Model) []lint.Finding { return accepted.Filter(r.Path, findingsOf(m, r.settings)) },
	}
	// Read again: an earlier config's fix may have changed a file that this one includes.
	m, err := fixer.Resolve(nil)
	if err != nil {
		return fix.Outcome{}, err
	}
	return fixer.Run(m)
}
