package atomicfile

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A replacement is one file on its way into place.
type replacement struct {
	// path is as the user gave it, and target is where it leads.
	path, target string
	// mode is what the temporary files start with.
	mode fs.FileMode
	// old is nil for a new file.
	old fs.FileInfo
	// next and backup are the temporary files that hold the new and the old content.
	next, backup string
}

// newReplacement refuses a file of which more than the content would change.
func newReplacement(f File) (*replacement, error) {
	r := &replacement{path: f.Path, target: Resolve(f.Path), mode: cmp.Or(f.Mode.Perm(), 0o666)}
	old, err := os.Lstat(r.target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return r, nil
	case err != nil:
		return nil, err
	case old.IsDir():
		return nil, errors.New("it is a directory")
	case !old.Mode().IsRegular():
		return nil, errors.New("it is a link that leads to no file")
	case old.Mode().Perm()&0o200 == 0:
		return nil, errors.New("it is read-only")
	case links(old) > 1:
		return nil, errors.New("it has another name (a hard link), which would keep the old content")
	}
	// The old file may hold secrets, so its own mode is restored only once its owner is.
	r.old, r.mode = old, 0o600
	return r, nil
}

// Resolve returns the absolute path, with symlinks followed as far as they lead, so that two paths of one file are equal.
func Resolve(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		resolved = path
		dir, name := filepath.Split(path)
		if dir, err := filepath.EvalSymlinks(dir); err == nil {
			resolved = filepath.Join(dir, name)
		}
	}
	if filepath.IsAbs(resolved) {
		return resolved
	}
	here, err := os.Getwd()
	if err != nil {
		return resolved
	}
	return filepath.Join(Resolve(here), resolved)
}

// prepare writes the new content aside, and the old too if a later failure may call for it.
func (r *replacement) prepare(fill func(io.Writer) error, mayUndo bool) (err error) {
	r.next, err = r.writeAside(fill)
	if err != nil || r.old == nil || !mayUndo {
		return err
	}
	data, err := os.ReadFile(r.target)
	if err != nil {
		return err
	}
	r.backup, err = r.writeAside(Bytes(r.target, data).Fill)
	return err
}

// writeAside returns the temporary file's name if it was made, even with an error.
func (r *replacement) writeAside(fill func(io.Writer) error) (name string, err error) {
	name = filepath.Join(filepath.Dir(r.target), ".caplint-"+rand.Text()[:12]+".tmp")
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, r.mode)
	if err != nil {
		return "", err
	}
	return name, errors.Join(r.complete(file, fill), file.Close())
}

func (r *replacement) complete(file *os.File, fill func(io.Writer) error) error {
	if err := fill(file); err != nil {
		return err
	}
	if r.old != nil {
		if err := keepOwner(file, r.old); err != nil {
			return err
		}
		if err := file.Chmod(r.old.Mode()); err != nil {
			return err
		}
	}
	return file.Sync()
}

// undo takes back a replacement that is in place.
func (r *replacement) undo() error {
	if r.old == nil {
		return os.Remove(r.target)
	}
	backup := r.backup
	r.backup = ""
	if err := os.Rename(backup, r.target); err != nil {
		return fmt.Errorf("%s has changed, and its old content is in %s: %w", r.path, backup, err)
	}
	return nil
}

// discard removes the temporary files that are left.
func (r *replacement) discard() {
	for _, name := range []string{r.next, r.backup} {
		if name != "" {
			_ = os.Remove(name) // One that was renamed is gone already.
		}
	}
}
