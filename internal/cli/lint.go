package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"caplint/internal/input/discovery"
	"caplint/internal/render"
	"caplint/internal/render/view"
	"caplint/lint"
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

A directory that holds no config is searched for those below it. A file stands for its directory.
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
	paths, err := f.discover(cmd, defaultPaths(args))
	if err != nil {
		return err
	}
	// One config that cannot be read does not hide what was found in the others.
	results, failure := inParallel(cmd.ErrOrStderr(), paths, func(path string) ([]*lintedCluster, error) { return f.lintPath(cmd, path) })
	if failure != nil && len(results) == 0 {
		return failure
	}
	if err := f.runFixes(cmd, results); err != nil {
		return err
	}
	answer := view.Lint{FailOn: f.failOn.level, Info: f.info || f.failOn.level == lint.Info, Version: buildVersion()}
	answer.Baselined, err = f.baseline.apply(cmd, &f.cluster, results)
	if err != nil {
		return err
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

// discover finds the configurations that no settings file excludes.
func (f *lintFlags) discover(cmd *cobra.Command, roots []string) ([]string, error) {
	var failure error
	excluded := func(path string) bool {
		settings, err := f.cluster.projects.For(path)
		if err != nil {
			failure = err
		}
		return err != nil || settings.Excludes(path)
	}
	wanted := slices.DeleteFunc(slices.Clone(roots), excluded)
	if len(wanted) == 0 && failure == nil {
		render.Status(cmd.ErrOrStderr(), "every path given is excluded by .caplint.yaml")
		return nil, nil
	}
	paths, err := discovery.Find(wanted, f.recursive, excluded)
	if failure != nil {
		return nil, failure
	}
	if err == nil && len(paths) == 0 {
		err = fmt.Errorf("no Hadoop config at or below %s: "+
			"looked for yarn-site.xml, mapred-site.xml, capacity-scheduler.xml and files that embed them", strings.Join(wanted, ", "))
	}
	return paths, err
}

func (f *lintFlags) lintPath(cmd *cobra.Command, path string) ([]*lintedCluster, error) {
	clusters, err := f.cluster.load(cmd, path)
	if err != nil {
		return nil, err
	}
	results := make([]*lintedCluster, len(clusters))
	for i, c := range clusters {
		results[i] = &lintedCluster{c, c.findings()}
	}
	return results, nil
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
