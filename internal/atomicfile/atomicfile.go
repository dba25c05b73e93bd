// Package atomicfile replaces a file so that a failure or an interruption leaves the old one whole.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with data. It keeps the file's mode and owner, and writes through a symlink.
func Write(path string, data []byte) error {
	return WriteFunc(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteFunc is Write for content that is produced as it is written.
func WriteFunc(path string, fill func(io.Writer) error) error {
	if err := replace(path, fill); err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err // Its path would be the temporary file's.
		}
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}

func replace(path string, fill func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		old = nil
	case err != nil:
		return err
	case !old.Mode().IsRegular():
		return writeInPlace(path, fill)
	default:
		path, err = filepath.EvalSymlinks(path)
		if err != nil {
			return err
		}
	}
	mode := fs.FileMode(0o666)
	if old != nil {
		mode = 0o600 // The old file may hold secrets; its own mode is restored below.
	}
	name := filepath.Join(filepath.Dir(path), ".caplint-"+rand.Text()[:12]+".tmp")
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	err = errors.Join(complete(file, old, fill), file.Close())
	if err == nil {
		err = os.Rename(name, path)
	}
	if err != nil {
		_ = os.Remove(name) // The first error is the one to report.
	}
	return err
}

func complete(file *os.File, old fs.FileInfo, fill func(io.Writer) error) error {
	if err := fill(file); err != nil {
		return err
	}
	if old != nil {
		keepOwner(file, old)
		if err := file.Chmod(old.Mode()); err != nil {
			return err
		}
	}
	return file.Sync()
}

// writeInPlace serves pipes and devices such as /dev/stdout, which must not be renamed over.
func writeInPlace(path string, fill func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return errors.Join(fill(file), file.Close())
}
