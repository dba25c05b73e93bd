// Package atomicfile writes files all together or not at all. A failure or an interrupt leaves the old ones, and nothing else.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"slices"
	"syscall"
)

// A File is a path and what to put there.
type File struct {
	Path string
	Fill func(io.Writer) error
	// Mode is that of a file that does not exist yet, before the umask. Zero means 0666.
	Mode fs.FileMode
}

// Bytes returns a File that holds data.
func Bytes(path string, data []byte) File {
	return File{Path: path, Fill: func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}}
}

// Write is WriteAll for one file.
func Write(path string, data []byte) error { return WriteAll(Bytes(path, data)) }

// WriteAll writes each file under a temporary name, and then renames them in order. It keeps a file's mode and owner, and
// writes through a symlink. It refuses a file that is read-only, has hard links, or whose owner it cannot keep.
// Pipes and devices cannot be taken back, so they come last.
func WriteAll(files ...File) error {
	streams := slices.DeleteFunc(slices.Clone(files), func(f File) bool { return !IsStream(f.Path) })
	plain := slices.DeleteFunc(slices.Clone(files), func(f File) bool { return IsStream(f.Path) })
	if err := replaceAll(plain); err != nil {
		return err
	}
	for _, f := range streams {
		if err := writeStream(f); err != nil {
			return failure(f.Path, err)
		}
	}
	return nil
}

var errInterrupted = errors.New("interrupted; no file was changed")

func replaceAll(files []File) error {
	if len(files) == 0 {
		return nil
	}
	interrupts := holdInterrupts()
	defer signal.Stop(interrupts)
	var replacements []*replacement
	defer func() {
		for _, r := range replacements {
			r.discard()
		}
	}()
	pathOf := map[string]string{}
	for i, f := range files {
		r, err := newReplacement(f)
		if err != nil {
			return failure(f.Path, err)
		}
		if first, twice := pathOf[r.target]; twice {
			return fmt.Errorf("cannot write both %s and %s: they are one file", first, f.Path)
		}
		pathOf[r.target] = f.Path
		replacements = append(replacements, r)
		if err := r.prepare(f.Fill, i < len(files)-1); err != nil {
			return failure(f.Path, err)
		}
		if len(interrupts) > 0 {
			return errInterrupted
		}
	}
	return commit(replacements)
}

// holdInterrupts keeps the signals that would end the process from doing so while temporary files exist.
func holdInterrupts() chan os.Signal {
	interrupts := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT} {
		if !signal.Ignored(s) {
			signal.Notify(interrupts, s)
		}
	}
	return interrupts
}

// commit renames each file into place. If one fails, it puts back those before it.
func commit(replacements []*replacement) error {
	for i, r := range replacements {
		err := os.Rename(r.next, r.target)
		if err == nil {
			continue
		}
		err = failure(r.path, err)
		for _, done := range replacements[:i] {
			err = errors.Join(err, done.undo())
		}
		return err
	}
	return nil
}

// failure names the user's path, where the system's error names the temporary file.
func failure(path string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if cause, ok := errors.AsType[*os.LinkError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}

// IsStream reports whether the path is a pipe or a device, which is written to and not replaced.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	// Where these are redirected to a file, the shell has it open.
	isStandard := path == "/dev/stdout" || path == "/dev/stderr"
	return err == nil && (isStandard || !info.Mode().IsRegular() && !info.IsDir())
}

func writeStream(f File) error {
	file, err := os.OpenFile(f.Path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	return errors.Join(f.Fill(file), file.Close())
}
