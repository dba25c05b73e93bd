package edit

import (
	"path/filepath"

	"caplint/capacity"
	"caplint/internal/atomicfile"
)

// A Batch gathers the changes to several configurations, which may share files, so that all are written together.
type Batch struct {
	Result
	// paths holds the first path by which each file was reached.
	paths map[string]string
}

// NewBatch returns an empty Batch.
func NewBatch() *Batch { return &Batch{Result{Contents{}, Contents{}}, map[string]string{}} }

// Add takes in changes that were made on top of Pending.
func (b *Batch) Add(r Result) {
	for path, after := range r.After {
		file := atomicfile.Resolve(path)
		if _, known := b.paths[file]; !known {
			b.paths[file] = path
			if before, existed := r.Before[path]; existed {
				b.Before[path] = before
			}
		}
		b.After[b.paths[file]] = after
	}
}

// Pending returns the new contents of those of a configuration's files that have changed, by the paths that it has for them.
func (b *Batch) Pending(files capacity.Files) Contents {
	pending := Contents{}
	for source := range editableSources(files) {
		if path, changed := b.paths[atomicfile.Resolve(source.Path)]; changed {
			pending[filepath.Clean(source.Path)] = b.After[path]
		}
	}
	return pending
}
