package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/input"
	"caplint/internal/render"
	"caplint/internal/render/view"
	"caplint/lint"
	"caplint/xmlconf"
)

type lintFlags struct {
	cluster         clusterFlags
	output          outputFlags
	baseline        baselineFlags
	fix             fixFlags
	failOn          failOnFlag
	recursive, info bool
}

// A lintedCluster is one configuration and what is left to report of it.
type lintedCluster struct {
	*cluster
	findings []lint.Finding
}

func newLintCommand() *cobra.Command {
	var f lintFlags
	cmd := &cobra.Command{
		Use:   "lint [PATH...]",
		Short: "Find what is wrong, where, and how to mend it",
		Long: `Find what is wrong, where, and how to mend it.

A directory is searched for config directories, Ansible repositories, templates and files that
embed a config. A site file stands for its directory.
Settings come from flags, then from .caplint.yaml files at and above each config.`,
		Example: `  caplint lint /etc/hadoop/conf --hadoop 3.3.6 --nodes 20
  caplint lint . --format github --output sarif=caplint.sarif --fail-on warning
  caplint lint . --diff --unsafe-fixes
  helm template ./chart | caplint lint -`,
		RunE: f.run,
	}
	cmd.Flags().BoolVarP(&f.recursive, "recursive", "r", false, "also look below directories that hold a config")
	cmd.Flags().BoolVar(&f.info, "info", false, "show info findings, which text output otherwise only counts")
	f.failOn.register(cmd)
	f.fix.register(cmd)
	f.baseline.register(cmd)
	f.cluster.register(cmd)
	f.output.register(cmd, render.GitHub, render.SARIF, render.JUnit, render.Checkstyle, render.GitLab)
	return cmd
}

func (f *lintFlags) run(cmd *cobra.Command, args []string) error {
	if err := f.checkFixFlags(); err != nil {
		return err
	}
	// One config that cannot be read does not hide what was found in the others.
	results, skipped, failure := f.lintAll(cmd, defaultPaths(args))
	if failure != nil && len(results) == 0 {
		return failure
	}
	if err := f.runFixes(cmd, results); err != nil {
		return err
	}
	answer := view.Lint{Skipped: skipped, FailOn: f.failOn.level, Info: f.info || f.failOn.level == lint.Info, Version: buildVersion()}
	var err error
	answer.Baselined, err = f.baseline.apply(cmd, &f.cluster, results)
	if err != nil {
		return err
	}
	if len(results) > 1 {
		dropRepeats(results)
	}
	for _, r := range results {
		answer.Results = append(answer.Results, view.Result{Subject: r.Subject, Findings: r.findings})
	}
	if f.fix.diff {
		err = f.output.writeFiles(answer)
	} else {
		err = f.output.write(cmd, answer)
	}
	if err := errors.Join(failure, err); err != nil {
		return err
	}
	return badAnswerIf(slices.ContainsFunc(results, func(r *lintedCluster) bool { return f.failOn.reachedBy(r.findings) }))
}

// lintAll lints the configurations at and below the paths that no settings file excludes.
func (f *lintFlags) lintAll(cmd *cobra.Command, paths []string) ([]*lintedCluster, []capacity.SkippedFile, error) {
	wanted := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		settings, err := f.cluster.projects.For(path) // The search reports the error.
		return err == nil && settings.Excludes(path)
	})
	if len(wanted) == 0 {
		render.Status(cmd.ErrOrStderr(), "every path given is excluded by .caplint.yaml")
		return nil, nil, nil
	}
	configs, skipped, unread := f.cluster.find(cmd, search{paths: wanted, recursive: f.recursive})
	least := lint.Info
	if !f.info && f.failOn.level != lint.Info && f.output.format == string(render.Text) && len(f.output.outputs) == 0 {
		least = lint.Warning
	}
	results, err := inParallel(cmd.ErrOrStderr(), configs, func(config input.Config) ([]*lintedCluster, error) {
		c, err := f.cluster.resolveFound(config)
		if err != nil {
			return nil, err
		}
		return []*lintedCluster{{cluster: c, findings: c.findingsToShow(least)}}, nil
	})
	return results, skipped, errors.Join(unread, err)
}

// dropRepeats leaves one of the findings that several configs have in a file that they share.
func dropRepeats(results []*lintedCluster) {
	type identity struct {
		rule, message string
		severity      lint.Severity
		at            xmlconf.Position
	}
	first := map[identity]*lintedCluster{}
	for _, r := range results {
		r.findings = slices.DeleteFunc(r.findings, func(f lint.Finding) bool {
			id := identity{f.Rule, f.Message, f.Severity, r.Position(f)}
			if first[id] == nil {
				first[id] = r
			}
			return first[id] != r
		})
	}
}

// A failOnFlag is the least severity that makes an answer bad.
type failOnFlag struct{ level lint.Severity }

func (f *failOnFlag) register(cmd *cobra.Command) {
	f.level = lint.Error
	cmd.Flags().Var(f, "fail-on", "exit 1 at a finding of this level or above: error, warning, info, never")
	complete(cmd, "fail-on", "error", "warning", "info", "never")
}

func (f *failOnFlag) reachedBy(findings []lint.Finding) bool {
	return slices.ContainsFunc(findings, func(finding lint.Finding) bool { return finding.Severity >= f.level })
}

func (f *failOnFlag) Set(name string) (err error) {
	if name == "never" || name == "none" {
		name = lint.Off.String()
	}
	f.level, err = lint.ParseSeverity(name)
	if err != nil {
		return fmt.Errorf("unknown level %q: use error, warning, info or never", name)
	}
	return nil
}

func (f *failOnFlag) String() string { return f.level.String() }

func (f *failOnFlag) Type() string { return "LEVEL" }
