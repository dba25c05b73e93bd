package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"caplint/internal/gitrev"
	"caplint/internal/input"
	"caplint/internal/input/confined"
	"caplint/internal/input/discovery"
)

// loadRevision reads at --git's revision what next was read from in the work tree.
func (f *diffFlags) loadRevision(cmd *cobra.Command, flags *clusterFlags, path string, next *cluster) (*cluster, error) {
	if path == "-" {
		return nil, errors.New("standard input has no history")
	}
	options, err := flags.inputOptions(cmd, path)
	if err != nil {
		return nil, err
	}
	place, load := cmp.Or(next.config.Place(), path), input.Load
	options.Release, options.With = flags.hadoop, next.config.Joined
	if next.config.Root != "" {
		load, options.Inventory = input.LoadAnsible, next.config.Inventory
	}
	options.FS, err = gitrev.Open(f.rev, commonDir(place, options.With), flags.includeRoot)
	if err != nil {
		return nil, err
	}
	configs, err := load(place, options)
	if err != nil {
		return nil, err
	}
	if len(configs) > 1 {
		configs = slices.DeleteFunc(configs, func(c input.Config) bool { return c.Path != next.config.Path })
	}
	if len(configs) != 1 {
		return nil, fmt.Errorf("%s: %w", next.Path, input.ErrNoConfig)
	}
	old, err := flags.resolve(configs[0], next.settings)
	if err != nil {
		return nil, err
	}
	old.Path = f.rev + ":" + next.Path
	return old, nil
}

// commonDir returns the nearest directory that is or holds each of the paths.
func commonDir(first string, others []string) string {
	dir := first
	if !confined.IsDir(dir) {
		dir = filepath.Dir(dir)
	}
	for _, other := range others {
		for {
			within, err := filepath.Rel(discovery.Absolute(dir), discovery.Absolute(other))
			if err != nil || filepath.IsLocal(within) {
				break
			}
			dir = filepath.Join(dir, "..")
		}
	}
	return dir
}
