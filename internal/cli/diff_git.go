package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"caplint/internal/gitrev"
	"caplint/internal/input"
)

// loadRevision reads at --git's revision what next was read from in the work tree.
func (f *diffFlags) loadRevision(cmd *cobra.Command, flags *clusterFlags, path string, next *cluster) (old *cluster, err error) {
	if path == "-" {
		return nil, errors.New("standard input has no history")
	}
	dir, isFile := next.Path, false
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		dir, isFile = filepath.Dir(path), true
	}
	tree, err := gitrev.Open(f.rev, dir, flags.includeRoot)
	if err != nil {
		return nil, err
	}
	if isFile {
		data, err := tree.Read(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		old, err = loadWithInput(cmd, flags, "-", data)
		if err != nil {
			return nil, err
		}
	} else {
		config, err := input.LoadFrom(dir, tree.Read, input.Options{Release: flags.hadoop})
		if err != nil {
			return nil, err
		}
		old, err = flags.resolve(config, next.settings)
		if err != nil {
			return nil, err
		}
	}
	old.Path = f.rev + ":" + next.Path
	return old, nil
}
