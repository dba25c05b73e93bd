package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/compare"
	"caplint/internal/render/view"
	"caplint/lint"
	"caplint/xmlconf"
)

type diffFlags struct {
	cluster       clusterFlags
	output        outputFlags
	failOn        failOnFlag
	rev, toHadoop string
	toNodes       []string
	info          bool
}

func newDiffCommand() *cobra.Command {
	var f diffFlags
	cmd := &cobra.Command{
		Use:   "diff [OLD [NEW]]",
		Short: "Say whether refreshQueues takes a change, and what it moves",
		Long: `Say whether yarn rmadmin -refreshQueues takes a change, what needs a restart, what each
queue and node gains or loses, and which findings are new.

Give two configs, or one with --git, -D, --to-nodes or --to-hadoop. The last three change NEW only.`,
		Example: `  caplint diff /etc/hadoop/conf ./conf --hadoop 3.3.6 --nodes 20
  caplint diff conf --git origin/main --format markdown --fail-on warning
  caplint diff conf -D yarn.scheduler.minimum-allocation-mb=512
  caplint diff conf --nodes 20 --to-nodes 10,memory=256g,vcores=64
  caplint diff conf --hadoop 2.10 --to-hadoop 3.4`,
		Args: cobra.MaximumNArgs(2),
		RunE: f.run,
	}
	flags := cmd.Flags()
	flags.StringVar(&f.rev, "git", "", "take OLD from the git revision `REV`, and NEW from the work tree")
	flags.StringVar(&f.toHadoop, "to-hadoop", "", "the `RELEASE` of NEW, to check an upgrade")
	flags.StringArrayVar(&f.toNodes, "to-nodes", nil, "a node group of NEW, `COUNT[,KEY=VALUE]...` as for --nodes (repeatable)")
	flags.BoolVar(&f.info, "info", false, "show new info findings, which text output otherwise only counts")
	f.failOn.register(cmd)
	f.cluster.register(cmd)
	f.output.register(cmd)
	f.output.registerExplain(cmd)
	return cmd
}

func (f *diffFlags) run(cmd *cobra.Command, args []string) error {
	switch {
	case f.rev != "" && len(args) == 2:
		return errors.New("--git takes one config, which it compares with itself at that revision")
	case len(args) < 2 && !cmd.Flags().Changed("git") && f.toHadoop == "" && len(f.toNodes)+len(f.cluster.defines) == 0:
		return errors.New("nothing to compare with: give two configs, or one with --git, -D, --to-nodes or --to-hadoop")
	}
	paths := defaultPaths(args)
	old, next, err := f.load(cmd, paths[0], paths[len(paths)-1])
	if err != nil {
		return err
	}
	answer, blocked := diffView(old, next)
	answer.Info = f.info || f.failOn.level == lint.Info
	if err := f.output.write(cmd, answer); err != nil {
		return err
	}
	return badAnswerIf(blocked || next.wontRun() || f.failOn.reachedBy(answer.Findings))
}

// diffView compares two clusters at next's rule levels, and reports whether a refresh refuses the change.
func diffView(old, next *cluster) (answer view.Diff, blocked bool) {
	answer = view.Diff{Old: old.Subject, New: next.Subject, Result: compare.Models(old.Model, next.Model)}
	before := *old
	before.settings = next.settings
	added, gone := compare.Findings(before.findings(), next.findings())
	refused := lint.Relevel(compare.RefreshFindings(answer.Refresh, next.Model), next.settings.Rules)
	answer.Findings = answer.ByCause(slices.Concat(refused, added), next.Model)
	if !next.wontRun() { // Otherwise many rules keep quiet, and what they found before only seems gone.
		answer.Gone = gone
	}
	return answer, slices.ContainsFunc(refused, func(finding lint.Finding) bool { return finding.Severity == lint.Error })
}

// load resolves both sides. One that has no release or nodes of its own, as a scratch copy would not, takes the other's.
func (f *diffFlags) load(cmd *cobra.Command, oldPath, newPath string) (old, next *cluster, err error) {
	oldFlags, newFlags := f.cluster, f.cluster
	oldFlags.defines, newFlags.hadoop = nil, cmp.Or(f.toHadoop, f.cluster.hadoop)
	if len(f.toNodes) > 0 {
		newFlags.nodes, newFlags.nodesFlag = f.toNodes, "--to-nodes"
	}
	if f.toHadoop != "" {
		newFlags.hadoopFlag = "--to-hadoop"
	}
	if err := f.shareRelease(&oldFlags, &newFlags, oldPath, newPath); err != nil {
		return nil, nil, err
	}
	var stdin []byte
	if oldPath == "-" || newPath == "-" {
		stdin, err = io.ReadAll(io.LimitReader(cmd.InOrStdin(), xmlconf.MaxBytes+1))
		if err != nil {
			return nil, nil, err
		}
	}
	next, err = loadWithInput(cmd, &newFlags, newPath, stdin)
	if err != nil {
		return nil, nil, err
	}
	old, err = f.loadOld(cmd, &oldFlags, oldPath, stdin, next)
	if err == nil && oldFlags.takeInstalled(old, next) {
		old, err = f.loadOld(cmd, &oldFlags, oldPath, stdin, next)
	}
	if err == nil && newFlags.takeInstalled(next, old) {
		next, err = loadWithInput(cmd, &newFlags, newPath, stdin)
	}
	if err != nil {
		return nil, nil, err
	}
	if len(f.toNodes) == 0 {
		err = errors.Join(inheritNodes(old, next), inheritNodes(next, old))
	}
	return old, next, err
}

func (f *diffFlags) loadOld(cmd *cobra.Command, flags *clusterFlags, path string, stdin []byte, next *cluster) (*cluster, error) {
	if !cmd.Flags().Changed("git") {
		return loadWithInput(cmd, flags, path, stdin)
	}
	old, err := f.loadRevision(cmd, flags, path, next)
	if err != nil {
		return nil, fmt.Errorf("--git %s: %w", f.rev, err)
	}
	return old, nil
}

// takeInstalled names the releases that the other side's project installs, where this side has none. It reports whether any is new.
func (f *clusterFlags) takeInstalled(own, other *cluster) (changed bool) {
	stated := other.config.Installed
	if own.guessedRelease && stated.Hadoop.Version != "" {
		f.hadoop, f.hadoopFlag, changed = stated.Hadoop.Version, stated.Hadoop.Where, true
	}
	if own.config.Spark == "" && own.settings.Spark.Value == "" && other.SparkWhy != "" && own.Model.Spark != other.Model.Spark {
		f.spark, changed = other.Model.Spark, true
	}
	return changed
}

func (f *diffFlags) shareRelease(oldFlags, newFlags *clusterFlags, oldPath, newPath string) error {
	old, err := f.cluster.projects.For(oldPath)
	if err != nil {
		return err
	}
	next, err := f.cluster.projects.For(newPath)
	if err != nil {
		return err
	}
	switch {
	case oldFlags.hadoop != "":
	case f.toHadoop != "" && old.Hadoop.Value == "":
		return errors.New("--to-hadoop needs --hadoop, the release that runs now")
	case old.Hadoop.Value == "" || f.rev != "":
		oldFlags.hadoop, oldFlags.hadoopFlag = next.Hadoop.Value, next.Hadoop.File
	case next.Hadoop.Value == "" && f.toHadoop == "":
		newFlags.hadoop, newFlags.hadoopFlag = old.Hadoop.Value, old.Hadoop.File
	}
	return nil
}

// loadWithInput lets both sides read standard input.
func loadWithInput(cmd *cobra.Command, flags *clusterFlags, path string, stdin []byte) (*cluster, error) {
	cmd.SetIn(bytes.NewReader(stdin))
	return flags.loadOne(cmd, []string{path})
}

func inheritNodes(c, from *cluster) error {
	in := c.Model.Input
	if len(in.Nodes) > 0 || len(from.Model.Input.Nodes) == 0 {
		return nil
	}
	in.Nodes = from.Model.Input.Nodes
	m, err := capacity.Resolve(in)
	if err == nil {
		c.Subject = view.NewSubject(c.Path, m, c.ReleaseWhy)
	}
	return err
}
