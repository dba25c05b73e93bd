package edit

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"

	"caplint/internal/atomicfile"
)

// Write replaces the changed files, all or none. It writes nothing if a file is no longer as it was read.
func (r Result) Write() error {
	for path := range r.After {
		now, err := os.ReadFile(path)
		old, existed := r.Before[path]
		if existed && err != nil {
			return err
		}
		if existed && !bytes.Equal(now, old) || !existed && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s changed while it was being edited; nothing was written", path)
		}
	}
	// Files that grow go first: if the power fails between two renames, a property that moves is in both files, not in neither.
	growth := func(path string) int { return len(r.After[path]) - len(r.Before[path]) }
	paths := slices.SortedFunc(maps.Keys(r.After), func(a, b string) int { return cmp.Or(growth(b)-growth(a), cmp.Compare(a, b)) })
	files := make([]atomicfile.File, len(paths))
	for i, path := range paths {
		files[i] = atomicfile.Bytes(path, r.After[path])
	}
	return atomicfile.WriteAll(files...)
}
