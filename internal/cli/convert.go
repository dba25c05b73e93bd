package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"caplint/internal/atomicfile"
	"caplint/internal/convert"
	"caplint/internal/input/confined"
	"caplint/internal/input/sitefile"
	"caplint/internal/release"
	"caplint/internal/render/view"
)

type convertFlags struct {
	cluster       clusterFlags
	output        outputFlags
	out, toHadoop string
}

func newConvertCommand() *cobra.Command {
	var f convertFlags
	cmd := &cobra.Command{
		Use:   "convert [PATH]",
		Short: "Turn a Fair Scheduler config into a Capacity Scheduler one",
		Long: `Turn a Fair Scheduler config into a Capacity Scheduler one.

Each leaf keeps its steady fair share and its maximum on the cluster that --nodes describes.
It prints each leaf before and after, and what it could not keep. With --out it writes a whole
config directory, once it has checked that the result starts, and it overwrites nothing.`,
		Example: `  caplint convert conf --nodes 20 --hadoop 3.4 --out new-conf
  caplint convert conf --nodes 20 --hadoop 2.6 --to-hadoop 3.4 --out new-conf
  caplint diff conf new-conf --nodes 20`,
		RunE: f.run,
	}
	cmd.Flags().StringVar(&f.out, "out", "", "write the new config directory to `DIR`")
	cmd.Flags().StringVar(&f.toHadoop, "to-hadoop", "", "the `RELEASE` to write for (default: the one that is read)")
	f.cluster.register(cmd)
	f.output.register(cmd)
	f.output.registerExplain(cmd)
	return cmd
}

func (f *convertFlags) run(cmd *cobra.Command, args []string) error {
	if len(f.cluster.defines) > 0 {
		return errors.New("convert does not go with -D: the new files are made from the old ones as they are")
	}
	old, err := f.cluster.loadOne(cmd, args)
	if err != nil {
		return err
	}
	target, err := release.Lookup(cmp.Or(f.toHadoop, old.Model.Release))
	if err != nil {
		return fmt.Errorf("--to-hadoop: %w", err)
	}
	source, modes, err := f.readSource(old)
	if err != nil {
		return err
	}
	out := cmp.Or(f.out, "converted")
	result, err := convert.Convert(source, target, out)
	if err != nil {
		return fmt.Errorf("%s cannot be converted: %w", old.Path, err)
	}
	answer := view.Convert{Old: old.Subject, New: view.NewSubject(out, result.Model, old.ReleaseWhy), Result: result}
	if f.toHadoop != "" {
		answer.New.ReleaseWhy = "from --to-hadoop"
	} else if old.guessedRelease {
		answer.Notes = append(answer.Notes, "An older Hadoop may not start on the result. Name the release that you run with --hadoop.")
	}
	if f.out != "" {
		answer.Written, err = f.writeDirectory(cmd, result.Files, modes)
		if err != nil {
			return err
		}
	}
	return f.output.write(cmd, answer)
}

// writeDirectory refuses a directory in which the files would not be, or not stay, the config that was checked.
func (f *convertFlags) writeDirectory(cmd *cobra.Command, contents map[string][]byte, modes map[string]fs.FileMode) ([]string, error) {
	if err := checkDestinations(cmd, f.output.paths()); err != nil {
		return nil, err
	}
	for _, name := range sitefile.Names() {
		if _, err := os.Lstat(filepath.Join(f.out, name)); err == nil {
			return nil, fmt.Errorf("%s already has %s, so nothing was written: name a new directory", f.out, name)
		}
	}
	for _, path := range f.output.paths() {
		if _, isWritten := contents[filepath.Base(path)]; isWritten && atomicfile.Resolve(filepath.Dir(path)) == atomicfile.Resolve(f.out) {
			return nil, fmt.Errorf("%s is a file of the new config; choose another file for the output", path)
		}
	}
	var files []atomicfile.File
	for _, name := range slices.Sorted(maps.Keys(contents)) {
		file := atomicfile.Bytes(name, contents[name])
		file.Mode = modes[name]
		files = append(files, file)
	}
	return atomicfile.WriteDir(f.out, false, files...)
}

// readSource reads every file of a config directory, with its permissions, but for hidden ones and those in subdirectories.
func (f *convertFlags) readSource(c *cluster) (convert.Source, map[string]fs.FileMode, error) {
	source, modes := convert.Source{Model: c.Model}, map[string]fs.FileMode{}
	if !c.isEditable() {
		return source, nil, nil
	}
	reader, err := confined.New(c.Path, f.cluster.includeRoot)
	if err != nil {
		return source, nil, err
	}
	entries, err := reader.ReadDir(c.Path)
	if err != nil {
		return source, nil, confined.PathError(c.Path, err)
	}
	source.Dir, source.Files = c.Path, map[string][]byte{}
	read := inputsOf(f.cluster.command)
	for _, entry := range entries {
		name, path := entry.Name(), filepath.Join(c.Path, entry.Name())
		if strings.HasPrefix(name, ".") {
			continue
		}
		info, err := os.Stat(path)
		var data []byte
		if err == nil {
			data, err = reader.Read(path)
		}
		if err != nil {
			source.NotCopied = append(source.NotCopied, name)
			continue
		}
		source.Files[name], modes[name] = data, info.Mode().Perm()
		read.others = append(read.others, path)
	}
	return source, modes, nil
}
