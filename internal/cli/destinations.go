package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"caplint/internal/atomicfile"
	"caplint/internal/input/sitefile"
)

// checkDestinations refuses to write an answer over a file that caplint reads, or two answers to one file.
func checkDestinations(cmd *cobra.Command, paths []string) error {
	paths = slices.DeleteFunc(slices.Clone(paths), atomicfile.IsStream)
	if len(paths) == 0 {
		return nil
	}
	read := map[string]bool{}
	for _, path := range slices.Concat(inputsOf(cmd).paths(), namedInputs(cmd)) {
		read[atomicfile.Resolve(path)] = true
	}
	written := map[string]bool{}
	for _, path := range paths {
		target := atomicfile.Resolve(path)
		switch {
		case read[target] || isOpenAs(cmd.InOrStdin(), target):
			return fmt.Errorf("%s is an input of this run; choose another file for the output", path)
		case namesInput(path) || namesInput(target):
			return fmt.Errorf("%s is named like a file that caplint reads; choose another file for the output", path)
		case written[target]:
			return fmt.Errorf("two outputs would go to %s; give each its own file", path)
		}
		written[target] = true
	}
	return nil
}

// namedInputs returns the files that the command line names for reading.
func namedInputs(cmd *cobra.Command) []string {
	paths := slices.Clone(cmd.Flags().Args())
	for _, name := range []string{"baseline", "inventory", "jobs"} {
		if flag := cmd.Flag(name); flag != nil && flag.Changed {
			paths = append(paths, flag.Value.String())
		}
	}
	for _, name := range []string{"nodes", "to-nodes"} {
		groups, _ := cmd.Flags().GetStringArray(name) // A command without the flag has none.
		for _, group := range groups {
			if path, ok := strings.CutPrefix(group, "@"); ok {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// namesInput is true of Hadoop's own files, and of the kinds of file that caplint reads and never writes an answer as.
func namesInput(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return slices.Contains(sitefile.Names(), name) || strings.HasSuffix(name, "-site.xml") ||
		slices.Contains([]string{"fair-scheduler.xml", "workers", "slaves"}, name) ||
		slices.Contains([]string{".yaml", ".yml", ".j2", ".env", ".conf"}, filepath.Ext(name))
}

func isOpenAs(stream any, path string) bool {
	file, ok := stream.(*os.File)
	if !ok {
		return false
	}
	open, openErr := file.Stat()
	named, namedErr := os.Stat(path)
	return openErr == nil && namedErr == nil && os.SameFile(open, named)
}
