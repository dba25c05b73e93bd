package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"caplint/internal/baseline"
	"caplint/internal/render"
	"caplint/lint"
)

type baselineFlags struct {
	path   string
	update bool
	opened map[string]*baseline.Baseline
}

func (f *baselineFlags) register(cmd *cobra.Command) {
	f.opened = map[string]*baseline.Baseline{}
	cmd.Flags().StringVar(&f.path, "baseline", "", "hide the findings that `FILE` has accepted")
	cmd.Flags().BoolVar(&f.update, "update-baseline", false, "accept all present findings into the baseline")
}

// apply takes the accepted findings out of the results, and counts them.
func (f *baselineFlags) apply(cmd *cobra.Command, flags *clusterFlags, results []*lintedCluster) (hidden int, err error) {
	for _, r := range results {
		b, err := f.of(r.cluster, flags)
		if err != nil {
			return 0, err
		}
		if f.update && b.Path() != "" {
			for _, joined := range r.config.Joined {
				b.Accept(joined, nil)
			}
			b.Accept(r.Path, r.findings)
		}
		left := notAccepted(b, r.cluster, r.findings)
		hidden += len(r.findings) - len(left)
		r.findings = left
	}
	inputsOf(cmd).others = slices.Collect(maps.Keys(f.opened))
	if !f.update {
		return hidden, nil
	}
	if len(f.opened) == 0 {
		return 0, errors.New("--update-baseline needs a file: give --baseline FILE, or baseline: in .caplint.yaml")
	}
	for _, path := range slices.Sorted(maps.Keys(f.opened)) {
		if err := f.opened[path].Save(); err != nil {
			return 0, err
		}
		render.Status(cmd.ErrOrStderr(), "wrote %s", path)
	}
	return hidden, nil
}

// notAccepted also looks under each directory that is joined to the cluster, which a baseline may hold as a config of its own.
func notAccepted(b *baseline.Baseline, c *cluster, findings []lint.Finding) []lint.Finding {
	for _, config := range append([]string{c.Path}, c.config.Joined...) {
		findings = b.Filter(config, findings)
	}
	return findings
}

// of returns the cluster's baseline, which is an empty one that is never saved if none is named.
func (f *baselineFlags) of(c *cluster, flags *clusterFlags) (b *baseline.Baseline, err error) {
	path := f.path
	if field := c.settings.Baseline; path == "" && field.Value != "" {
		path, err = flags.projectPath(c.settings, field.File, field.Value)
		if err != nil {
			return nil, fmt.Errorf("%s: baseline: %w", field.File, err)
		}
	}
	if path == "" {
		return baseline.New(""), nil
	}
	if f.opened[path] == nil {
		f.opened[path], err = f.open(path)
	}
	return f.opened[path], err
}

func (f *baselineFlags) open(path string) (*baseline.Baseline, error) {
	b, err := baseline.Read(path)
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return b, err
	case f.update:
		return baseline.New(path), nil
	}
	return nil, fmt.Errorf("the baseline %s does not exist; create it with --update-baseline", path)
}
