// Package confined reads files without leaving the directories that the user named, and within the size limit.
package confined

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"caplint/xmlconf"
)

// These complete a sentence that starts with "it", in xmlconf.NotFollowed.
var (
	errOutside    = errors.New("is outside the configuration directory")
	ErrLinkLeaves = errors.New("is a link that does not lead to a file within the configuration directory")
	errNotRegular = errors.New("is not a regular file")
)

// An FS is where files are read from: the disk, or a revision. An error that wraps fs.ErrNotExist means that there is no such file.
type FS interface {
	Read(path string) ([]byte, error)
	ReadDir(dir string) ([]fs.DirEntry, error)
}

// A Reader reads regular files within a configuration directory and the include root, and no others.
// Its errors do not tell whether a file outside exists.
type Reader struct {
	// roots maps the absolute path of each permitted directory, with and without its links resolved, to the resolved one.
	roots map[string]string
	// linkRoot is where a link may lead to a file of its own name, if it is set.
	linkRoot string
}

// New returns a Reader of the directories. It skips an empty name.
func New(dirs ...string) (*Reader, error) {
	r := &Reader{roots: map[string]string{}}
	for _, dir := range dirs {
		if dir == "" {
			continue
		}
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return nil, PathError(dir, err)
		}
		resolved, err := filepath.EvalSymlinks(absolute)
		if err != nil {
			return nil, PathError(dir, err)
		}
		r.roots[absolute], r.roots[resolved] = resolved, resolved
	}
	return r, nil
}

// FollowLinksWithin lets a link lead to a file of the same name within dir, as where two configs share a file.
// Other files there stay closed, so that an include or an entity cannot quote them.
func (r *Reader) FollowLinksWithin(dir string) { r.linkRoot = dir }

func (r *Reader) mayLead(link, target string) bool {
	if r.contains(target) {
		return true
	}
	within, err := New(r.linkRoot)
	return err == nil && filepath.Base(link) == filepath.Base(target) && !IsDir(target) && within.contains(target)
}

func (r *Reader) contains(absolute string) bool {
	for root := range r.roots {
		if relative, err := filepath.Rel(root, absolute); err == nil && filepath.IsLocal(relative) {
			return true
		}
	}
	return false
}

// Read returns the content of a file of at most xmlconf.MaxBytes.
func (r *Reader) Read(path string) ([]byte, error) {
	absolute, err := filepath.Abs(path)
	if err != nil || !r.contains(absolute) {
		return nil, errOutside
	}
	resolved, err := r.resolve(absolute)
	if err != nil {
		return nil, err
	}
	info, err := os.Lstat(resolved)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errNotRegular
	}
	return readFile(resolved, info.Size())
}

// ReadDir lists a directory, sorted by name.
func (r *Reader) ReadDir(dir string) ([]fs.DirEntry, error) {
	absolute, err := filepath.Abs(dir)
	if err != nil || !r.contains(absolute) {
		return nil, errOutside
	}
	resolved, err := r.resolve(absolute)
	if err != nil {
		return nil, err
	}
	return os.ReadDir(resolved)
}

// resolve follows the links in a path that the reader contains, from the root down, so that it never looks outside.
func (r *Reader) resolve(absolute string) (string, error) {
	if resolved, isRoot := r.roots[absolute]; isRoot {
		return resolved, nil
	}
	parent, err := r.resolve(filepath.Dir(absolute))
	if err != nil {
		return "", err
	}
	path := filepath.Join(parent, filepath.Base(absolute))
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, syscall.ENOTDIR) || errors.Is(err, syscall.ENAMETOOLONG):
		return "", fs.ErrNotExist
	case err != nil || info.Mode()&fs.ModeSymlink == 0:
		return path, err
	}
	path, err = filepath.EvalSymlinks(path)
	if err != nil || !r.mayLead(absolute, path) {
		return "", ErrLinkLeaves
	}
	return path, nil
}

// readFile opens without waiting, so that a pipe with no writer reads as empty.
func readFile(path string, size int64) ([]byte, error) {
	if size > xmlconf.MaxBytes {
		return nil, tooLarge()
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	data, err := readAll(file, size)
	return data, errors.Join(err, file.Close())
}

func readAll(r io.Reader, expected int64) ([]byte, error) {
	data := bytes.NewBuffer(make([]byte, 0, expected+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(r, xmlconf.MaxBytes+1)); err != nil {
		return nil, err
	}
	if data.Len() > xmlconf.MaxBytes {
		return nil, tooLarge()
	}
	return data.Bytes(), nil
}

func tooLarge() error { return xmlconf.PastLimit(xmlconf.Span{}, xmlconf.MaxBytes, "text in one file") }

// PathError names the path as the user did, without the system call.
func PathError(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// IsDir reports whether the path is a directory, or a link to one.
func IsDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
