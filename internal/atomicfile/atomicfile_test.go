//go:build unix

package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// enterOldFiles moves to a directory with the files a and b.
func enterOldFiles(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("a", []byte("old a"), 0o600), os.Chmod("a", 0o640), os.WriteFile("b", []byte("old b"), 0o600))
}

func contents(t *testing.T) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	files := map[string]string{}
	for _, e := range entries {
		data, _ := os.ReadFile(e.Name())
		files[e.Name()] = string(data)
	}
	return files
}

func TestAFailureChangesNothing(t *testing.T) {
	fine := Bytes("b", []byte("new")).Fill
	for want, c := range map[string]struct {
		setUp func() error
		last  File
	}{
		"disk full":   {last: File{Path: "b", Fill: func(io.Writer) error { return errors.New("disk full") }}},
		"read-only":   {func() error { return os.Chmod("b", 0o444) }, File{Path: "b", Fill: fine}},
		"hard link":   {func() error { return os.Link("b", "c") }, File{Path: "b", Fill: fine}},
		"one file":    {func() error { return os.Symlink("a", "c") }, File{Path: "c", Fill: fine}},
		"to no file":  {func() error { return os.Symlink("gone", "c") }, File{Path: "c", Fill: fine}},
		"a directory": {func() error { return os.Mkdir("c", 0o755) }, File{Path: "c", Fill: fine}},
		"no such":     {last: File{Path: "gone/b", Fill: fine}},
		"interrupted": {last: File{Path: "b", Fill: func(io.Writer) error { return interruptSelf() }}},
		// The last rename fails, so the others are taken back.
		"cannot write sub/b": {
			func() error { return os.Mkdir("sub", 0o755) },
			File{Path: "sub/b", Fill: func(io.Writer) error { return os.Mkdir("sub/b", 0o755) }},
		},
	} {
		t.Run(want, func(t *testing.T) {
			enterOldFiles(t)
			if c.setUp != nil {
				must(t, c.setUp())
			}
			before := contents(t)
			err := WriteAll(Bytes("a", []byte("new")), Bytes("added", []byte("new")), c.last)
			if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), ".tmp") {
				t.Errorf("the error is %v", err)
			}
			if info, _ := os.Stat("a"); !maps.Equal(contents(t), before) || info.Mode() != 0o640 {
				t.Errorf("the files are %q, and a has mode %v", contents(t), info.Mode())
			}
		})
	}
}

// interruptSelf returns once the signal has reached every channel that waits for it.
func interruptSelf() error {
	arrived := make(chan os.Signal, 1)
	signal.Notify(arrived, syscall.SIGTERM)
	defer signal.Stop(arrived)
	if err := syscall.Kill(os.Getpid(), syscall.SIGTERM); err != nil {
		return err
	}
	<-arrived
	return nil
}

func TestModeAndLinkStay(t *testing.T) {
	enterOldFiles(t)
	must(t, os.Symlink("a", "link"), WriteAll(Bytes("link", []byte("new a")), Bytes("b", []byte("new b"))))
	info, _ := os.Stat("a")
	target, _ := os.Readlink("link")
	want := map[string]string{"a": "new a", "b": "new b", "link": "new a"}
	if !maps.Equal(contents(t), want) || info.Mode() != 0o640 || target != "a" {
		t.Errorf("files %q, mode %v, link to %q", contents(t), info.Mode(), target)
	}
}

func TestOwnerStays(t *testing.T) {
	enterOldFiles(t)
	if os.Chown("a", 1234, 5678) != nil {
		t.Skip("only root can give a file away")
	}
	must(t, Write("a", []byte("new")))
	if info, _ := os.Stat("a"); stat(info).Uid != 1234 || stat(info).Gid != 5678 {
		t.Errorf("the owner is %d:%d", stat(info).Uid, stat(info).Gid)
	}
}

func TestWriteDirReplacesOnlyWhenAsked(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new", "conf")
	private := Bytes("a", []byte("first"))
	private.Mode = 0o600
	_, err := WriteDir(dir, false, private)
	must(t, err)
	t.Chdir(dir)
	if info, _ := os.Stat("a"); info.Mode() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
	second := []File{Bytes("b", []byte("second")), Bytes("a", []byte("second"))}
	if _, err := WriteDir(dir, false, second...); !errors.Is(err, fs.ErrExist) || len(contents(t)) != 1 {
		t.Errorf("error %v, files %q", err, contents(t))
	}
	if paths, err := WriteDir(dir, true, second...); err != nil || len(paths) != 2 || contents(t)["a"] != "second" {
		t.Errorf("error %v, paths %q, files %q", err, paths, contents(t))
	}
}
