package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"caplint/capacity"
	"caplint/internal/input"
	"caplint/internal/input/discovery"
)

// defaultPaths is args, or else where Hadoop's own scripts would look.
func defaultPaths(args []string) []string {
	if len(args) > 0 {
		return args
	}
	return []string{cmp.Or(os.Getenv("HADOOP_CONF_DIR"), ".")}
}

// A search looks for the configurations at and below some paths.
type search struct {
	paths []string
	// oneCluster is set where all the paths describe the same cluster.
	recursive, oneCluster bool
}

// find returns the configurations that no settings file excludes below the paths, and the files that were not read and
// belong to none. One that cannot be read does not hide the others, which it returns with the error.
func (f *clusterFlags) find(cmd *cobra.Command, s search) ([]input.Config, []capacity.SkippedFile, error) {
	var failure error
	places, err := discovery.Find(s.paths, s.recursive, func(path string) bool {
		settings, err := f.projects.For(path)
		failure = cmp.Or(failure, err)
		return err != nil || settings.Excludes(path) && !isNamed(s.paths, path)
	})
	if err := cmp.Or(failure, err); err != nil {
		return nil, nil, err
	}
	loaded, failure := inParallel(cmd.ErrOrStderr(), places, func(place discovery.Place) ([]input.Config, error) {
		options, err := f.inputOptions(cmd, place.Path)
		if err != nil {
			return nil, err
		}
		return input.LoadPlace(place, options)
	})
	configs, skipped := input.Join(loaded, s.paths, s.oneCluster)
	switch {
	case failure == nil && len(configs) == 0:
		return nil, skipped, input.NoConfigError(strings.Join(s.paths, ", "), skipped)
	case failure == nil && f.inventory != "" && !slices.ContainsFunc(configs, func(c input.Config) bool { return c.Root != "" }):
		return nil, nil, fmt.Errorf("--inventory %s: no Ansible repository in %s deploys Hadoop", f.inventory, strings.Join(s.paths, ", "))
	}
	configs, err = f.selected(configs)
	return configs, skipped, cmp.Or(failure, err)
}

// isNamed reports whether the path is one of paths, or the directory that a file among them stands for.
func isNamed(paths []string, path string) bool {
	return slices.ContainsFunc(paths, func(named string) bool {
		return filepath.Clean(named) == path || filepath.Dir(filepath.Clean(named)) == path
	})
}

// selected applies --select.
func (f *clusterFlags) selected(configs []input.Config) ([]input.Config, error) {
	if exact := slices.IndexFunc(configs, func(c input.Config) bool { return c.Path == f.pick }); exact >= 0 {
		return configs[exact : exact+1], nil
	}
	picked := slices.DeleteFunc(slices.Clone(configs), func(c input.Config) bool { return !strings.Contains(c.Path, f.pick) })
	if len(picked) == 0 && f.pick != "" {
		return nil, fmt.Errorf("--select %q: no config has that in its name: %s", f.pick, listConfigs(configs))
	}
	return picked, nil
}

func listConfigs(configs []input.Config) string {
	const shown = 20
	var names []string
	for _, c := range configs[:min(len(configs), shown)] {
		names = append(names, c.Path)
	}
	if len(configs) > shown {
		names = append(names, "...")
	}
	return strings.Join(names, ", ")
}

// loadOne resolves the single configuration that args name, or that lies below them.
func (f *clusterFlags) loadOne(cmd *cobra.Command, args []string) (*cluster, error) {
	paths := defaultPaths(args)
	configs, skipped, err := f.find(cmd, search{paths: paths, oneCluster: len(paths) > 1})
	if err != nil {
		return nil, err
	}
	if len(paths) == 1 {
		named := slices.DeleteFunc(slices.Clone(configs), func(c input.Config) bool { return c.Place() != filepath.Clean(paths[0]) })
		if len(named) > 0 {
			configs, skipped = named, nil
		}
	}
	switch {
	case len(configs) == 1:
		configs[0].Skipped = append(configs[0].Skipped, skipped...)
		return f.resolveFound(configs[0])
	case len(paths) > 1:
		return nil, fmt.Errorf("%s takes one config, and these paths hold %d", cmd.Name(), len(configs))
	}
	flag := "--select"
	if !slices.ContainsFunc(configs, func(c input.Config) bool { return c.Inventory == "" }) {
		flag = "--inventory"
	}
	return nil, fmt.Errorf("%s holds %d configs; pick one with %s: %s", paths[0], len(configs), flag, listConfigs(configs))
}

// loadOneOrDefaults is loadOne for the calculators, which need no files where --nodes or -D describe the cluster.
func (f *clusterFlags) loadOneOrDefaults(cmd *cobra.Command, args []string) (*cluster, error) {
	if len(args) > 0 || len(f.nodes)+len(f.defines) == 0 || discovery.HoldsConfig(defaultPaths(nil)[0]) {
		c, err := f.loadOne(cmd, args)
		if len(args) > 0 || !errors.Is(err, input.ErrNoConfig) {
			return c, err
		}
		if len(f.nodes)+len(f.defines) == 0 {
			return nil, fmt.Errorf("%w\nTo use Hadoop's defaults, describe the nodes, as in --nodes 1,memory=64g,vcores=16", err)
		}
	}
	options, err := f.inputOptions(cmd, ".")
	if err != nil {
		return nil, err
	}
	config, err := input.Defaults(options)
	if err != nil {
		return nil, err
	}
	return f.resolveFound(config)
}
