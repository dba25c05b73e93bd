package cli

import (
	"cmp"
	"fmt"
	"maps"
	"strings"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/input"
	"caplint/internal/project"
	"caplint/internal/release"
	"caplint/internal/render/view"
	"caplint/rules"
)

// clusterFlags say which cluster a configuration is taken to run on.
type clusterFlags struct {
	hadoop, spark, inventory, includeRoot, pick string
	nodes, defines, env, vars                   []string
	command                                     *cobra.Command
	projects                                    *project.Finder
	// hadoopFlag and nodesFlag name where hadoop and nodes came from, if not from the flags of those names.
	hadoopFlag, nodesFlag string
}

// A cluster is a configuration, resolved, and the project settings that apply to it.
type cluster struct {
	view.Subject
	settings *project.Settings
	// guessedRelease is set where neither the user nor the files name the release.
	guessedRelease bool
	// config is what was read.
	config input.Config
}

func (f *clusterFlags) register(cmd *cobra.Command) {
	f.command = cmd
	f.projects = &project.Finder{Rules: rules.All}
	flags := cmd.Flags()
	flags.StringVar(&f.hadoop, "hadoop", "", "Hadoop `RELEASE` or line, such as 3.3.6 or 2.10 (default: as installed, or the newest)")
	flags.StringVar(&f.spark, "spark", "", "Spark `VERSION` or line, such as 3.5.3 or 2.4 (default: as installed, or 3.5)")
	flags.StringArrayVar(&f.nodes, "nodes", nil, "a node group, `COUNT[,KEY=VALUE]...` (repeatable), with keys memory,\n"+
		"vcores, label, exclusive, name, conf=DIR or a resource type;\nor @FILE, a saved /ws/v1/cluster/nodes reply")
	flags.StringArrayVarP(&f.defines, "define", "D", nil, "override a property, `KEY=VALUE` (repeatable)")
	flags.StringArrayVar(&f.env, "env", nil, "give ${env.NAME} a value, `NAME=VALUE` (repeatable)")
	flags.StringVar(&f.inventory, "inventory", "", "the Ansible inventory at `PATH`, a file or a directory")
	flags.StringArrayVar(&f.vars, "var", nil, "give a template variable or a fact, `NAME=VALUE`, read as YAML (repeatable)")
	flags.StringVar(&f.includeRoot, "include-root", "", "let includes, entities and symlinks read below `DIR`")
	flags.StringVar(&f.pick, "select", "", "of several configs, take the one with `TEXT` in its name")
	var releases []string
	for _, r := range release.All() {
		releases = append(releases, r.String())
	}
	complete(cmd, "hadoop", releases...)
}

// inputOptions takes each from its flag, or else from the settings of the path's project.
func (f *clusterFlags) inputOptions(cmd *cobra.Command, path string) (input.Options, error) {
	settings, err := f.projects.For(path)
	if err != nil {
		return input.Options{}, err
	}
	options := input.Options{
		Release: cmp.Or(f.hadoop, settings.Hadoop.Value), IncludeRoot: f.includeRoot, Stdin: cmd.InOrStdin(), Inventory: f.inventory,
	}
	if stored := settings.Inventory; f.inventory == "" && stored.Value != "" {
		options.Inventory, err = f.projectPath(settings, stored.File, stored.Value)
		if err != nil {
			return options, fmt.Errorf("%s: inventory: %w", stored.File, err)
		}
	}
	options.Vars, err = pairsOver(settings.Vars, "--var", f.vars)
	return options, err
}

// pairsOver lays the NAME=VALUE pairs of a flag over the project's.
func pairsOver(stored map[string]string, flag string, pairs []string) (map[string]string, error) {
	given, err := parsePairs(flag, pairs)
	all := map[string]string{}
	maps.Copy(all, stored)
	maps.Copy(all, given)
	return all, err
}

// resolveFound resolves a config under the settings of the project that it lies in.
func (f *clusterFlags) resolveFound(config input.Config) (*cluster, error) {
	settings, err := f.projects.For(cmp.Or(config.Place(), "."))
	if err != nil {
		return nil, err
	}
	return f.resolve(config, settings)
}

// resolve applies the flags, and the project's settings where no flag is given.
func (f *clusterFlags) resolve(config input.Config, settings *project.Settings) (*cluster, error) {
	in := capacity.Input{
		Release: config.Release, Spark: cmp.Or(f.spark, settings.Spark.Value, config.Spark), Files: config.Files, Skipped: config.Skipped,
	}
	var err error
	in.Env, err = pairsOver(settings.Env, "--env", f.env)
	if err != nil {
		return nil, err
	}
	in.Overrides, err = parsePairs("-D", f.defines)
	if err != nil {
		return nil, err
	}
	in.Nodes, err = f.nodeGroups(config, settings)
	if err != nil {
		return nil, err
	}
	model, err := capacity.Resolve(in)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", config.Path, err)
	}
	if err := checkNodeTypes(model); err != nil {
		return nil, err
	}
	subject := view.NewSubject(config.Path, model, f.releaseWhy(config, settings, model.Release))
	if stated := config.Installed.Spark; stated.Version != "" && f.spark == "" && settings.Spark.Value == "" {
		subject.SparkWhy = stated.Why()
	}
	inputsOf(f.command).add(subject)
	return &cluster{subject, settings, config.GuessedRelease, config}, nil
}

func (f *clusterFlags) releaseWhy(config input.Config, settings *project.Settings, used string) string {
	asked, source := f.hadoop, cmp.Or(f.hadoopFlag, "--hadoop")
	if asked == "" {
		asked, source = settings.Hadoop.Value, settings.Hadoop.File
	}
	switch {
	case asked == "":
		return config.ReleaseWhy
	case asked == used:
		return "from " + source
	case strings.HasPrefix(used, asked+"."):
		return fmt.Sprintf("the newest %s, from %s", asked, source)
	}
	return fmt.Sprintf("the nearest modelled release to %s, from %s", asked, source)
}

// wontRun reports whether Hadoop does not start on the configuration, or it could not be read.
func (c *cluster) wontRun() bool { return c.Model.Starts == capacity.No || !c.Model.Loads }
