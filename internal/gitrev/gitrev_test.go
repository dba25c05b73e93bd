package gitrev

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// repository commits conf/ and shared/, and then edits conf/a.xml in the work tree.
func repository(t *testing.T) (conf string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	top := t.TempDir()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, text := range map[string]string{"conf/a.xml": "old", "conf/sub/b c.xml": "below", "shared/c.xml": "shared"} {
		must(os.MkdirAll(filepath.Join(top, filepath.Dir(name)), 0o777))
		must(os.WriteFile(filepath.Join(top, name), []byte(text), 0o666))
	}
	for name, target := range map[string]string{
		"near": "sub", "far.xml": "../shared/c.xml", "loop.xml": "loop.xml", "absolute.xml": filepath.Join(top, "conf/a.xml"),
	} {
		if os.Symlink(target, filepath.Join(top, "conf", name)) != nil {
			t.Skip("needs symbolic links")
		}
	}
	for _, args := range [][]string{
		{"init"}, {"add", "."}, {"-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "First"},
	} {
		_, err := git(top, args...)
		must(err)
	}
	must(os.WriteFile(filepath.Join(top, "conf/a.xml"), []byte("new"), 0o666))
	return filepath.Join(top, "conf")
}

func TestRead(t *testing.T) {
	conf := repository(t)
	for _, c := range []struct {
		file, includeRoot, want string
		err                     error
	}{
		{file: "a.xml", want: "old"},
		{file: "near/b c.xml", want: "below"},
		{file: "missing.xml", err: fs.ErrNotExist},
		{file: "a.xml/below", err: fs.ErrNotExist},
		{file: "sub", err: errNotRegular},
		{file: "loop.xml", err: errNotRegular},
		{file: "absolute.xml", err: errOutside},
		{file: "far.xml", err: errOutside},
		{file: "../shared/c.xml", err: errOutside},
		{file: "far.xml", includeRoot: filepath.Join(conf, "../shared"), want: "shared"},
		{file: "../../outside.xml", includeRoot: filepath.Join(conf, "../.."), err: errOutside},
	} {
		tree, err := Open("HEAD", conf, c.includeRoot)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := tree.Read(filepath.Join(conf, c.file)); string(got) != c.want || !errors.Is(err, c.err) {
			t.Errorf("%s: got %q, %v; want %q, %v", c.file, got, err, c.want, c.err)
		}
	}
}

func TestOpenRefusesWhatIsNotOneCommit(t *testing.T) {
	conf := repository(t)
	for _, rev := range []string{"", "--all", "-h", "missing", "HEAD..HEAD", "^HEAD", "HEAD:conf"} {
		if _, err := Open(rev, conf, ""); err == nil {
			t.Errorf("%q was taken as a revision", rev)
		}
	}
}
