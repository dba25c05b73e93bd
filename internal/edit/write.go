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

// Write replaces each changed file atomically. It writes nothing if a file is no longer as it was read.
func (r Result) Write() error {
	for path := range r.After {
		now, err := os.ReadFile(path)
		old, existed := r.Before[path]
		if existed && err != nil {
			return err
		}
		if existed && !bytes.Equal(now, old) || !existed && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("%s changed while it was being fixed; nothing was written", path)
		}
	}
	// Files that grow go first: if we are interrupted, a property that moves is in both files, not in neither.
	growth := func(path string) int { return len(r.After[path]) - len(r.Before[path]) }
	paths := slices.SortedFunc(maps.Keys(r.After), func(a, b string) int { return cmp.Or(growth(b)-growth(a), cmp.Compare(a, b)) })
	for _, path := range paths {
		if err := atomicfile.Write(path, r.After[path]); err != nil {
			return err
		}
	}
	return nil
}
