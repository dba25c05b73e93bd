package atomicfile

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// WriteDir is WriteAll for files that are named within dir, which it makes if need be. It returns their paths.
// Unless replace is set, it writes none if one exists, and the error wraps fs.ErrExist.
func WriteDir(dir string, replace bool, files ...File) (paths []string, err error) {
	var existing []string
	placed := make([]File, len(files))
	for i, f := range files {
		placed[i] = File{filepath.Join(dir, f.Path), f.Fill, f.Mode}
		paths = append(paths, placed[i].Path)
		if _, err := os.Lstat(placed[i].Path); err == nil {
			existing = append(existing, f.Path)
		}
	}
	if len(existing) > 0 && !replace {
		return nil, fmt.Errorf("%s already has %s, so nothing was written: %w", dir, strings.Join(existing, ", "), fs.ErrExist)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, failure(dir, err)
	}
	if err := WriteAll(placed...); err != nil {
		return nil, err
	}
	return paths, nil
}
