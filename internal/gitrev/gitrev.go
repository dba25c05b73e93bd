// Package gitrev reads files as they were at a git revision. It reads the repository's objects only:
// the work tree, the index and the network are left alone.
package gitrev

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"caplint/xmlconf"
)

// maxLinks is how many links a path may go through, as on Linux.
const maxLinks = 40

// These complete a sentence that starts with "it", in xmlconf.NotFollowed.
var (
	errOutside    = errors.New("is outside the configuration directory")
	errNotRegular = errors.New("is not a regular file")
)

// A Tree reads one directory of a repository, and an include root, at one commit. Within it, paths
// have slashes and start at the top of the repository.
type Tree struct {
	top, commit string
	// dir is the directory in the work tree, and roots are where reading is allowed; dir's own comes first.
	dir   string
	roots []string
	// listings holds the entries of each directory that has been listed, by name.
	listings map[string]map[string]entry
}

// The modes that git ls-tree prints.
const (
	modeSymlink    = "120000"
	modeDirectory  = "040000"
	modeFilePrefix = "100"
)

// An entry is a line of git ls-tree, and an fs.DirEntry.
type entry struct{ name, mode, object, size string }

func (e entry) Name() string               { return e.name }
func (e entry) IsDir() bool                { return e.mode == modeDirectory }
func (e entry) Info() (fs.FileInfo, error) { return nil, errors.ErrUnsupported }

func (e entry) Type() fs.FileMode {
	switch {
	case e.IsDir():
		return fs.ModeDir
	case e.mode == modeSymlink:
		return fs.ModeSymlink
	case strings.HasPrefix(e.mode, modeFilePrefix):
		return 0
	}
	return fs.ModeIrregular
}

// Open finds the revision in the repository that holds dir. The include root may be empty.
func Open(rev, dir, includeRoot string) (*Tree, error) {
	if rev == "" || strings.HasPrefix(rev, "-") {
		return nil, errors.New("expected a revision, such as HEAD or origin/main")
	}
	top, err := git(dir, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	t := &Tree{top: filepath.FromSlash(strings.TrimRight(top, "\r\n")), listings: map[string]map[string]entry{}}
	commit, err := git(t.top, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	t.commit = strings.TrimSpace(commit)
	if err != nil || strings.Trim(t.commit, "0123456789abcdef") != "" {
		return nil, errors.New("the repository has no such commit")
	}
	t.dir, err = filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	for _, root := range []string{dir, includeRoot} {
		if root != "" {
			if err := t.allow(root); err != nil {
				return nil, err
			}
		}
	}
	return t, nil
}

func (t *Tree) allow(root string) error {
	resolved, err := filepath.Abs(root)
	if err == nil {
		resolved, err = filepath.EvalSymlinks(resolved)
	}
	if err != nil {
		return err
	}
	if relative, err := filepath.Rel(t.top, resolved); err == nil && filepath.IsLocal(relative) {
		t.roots = append(t.roots, filepath.ToSlash(relative))
	} else if relative, err := filepath.Rel(resolved, t.top); err == nil && filepath.IsLocal(relative) {
		t.roots = append(t.roots, ".")
	} else if len(t.roots) == 0 {
		return fmt.Errorf("%s is not within the repository %s", root, t.top)
	}
	return nil
}

func (t *Tree) allows(name string) bool {
	return filepath.IsLocal(filepath.FromSlash(name)) && slices.ContainsFunc(t.roots, func(root string) bool {
		return root == "." || name == root || strings.HasPrefix(name, root+"/")
	})
}

// Read returns what a file of the work tree held at the revision. If there was none, the error wraps fs.ErrNotExist.
func (t *Tree) Read(file string) ([]byte, error) {
	e, err := t.resolve(file)
	if err != nil {
		return nil, err
	}
	if !strings.HasPrefix(e.mode, modeFilePrefix) {
		return nil, errNotRegular
	}
	content, err := t.blob(e)
	return []byte(content), err
}

// ReadDir returns what a directory of the work tree held at the revision, sorted by name.
func (t *Tree) ReadDir(dir string) ([]fs.DirEntry, error) {
	e, err := t.resolve(dir)
	if err != nil {
		return nil, err
	}
	if e.mode != modeDirectory {
		return nil, errors.New("is not a directory")
	}
	listing, err := t.list(e.object)
	var entries []fs.DirEntry
	for _, name := range slices.Sorted(maps.Keys(listing)) {
		entries = append(entries, listing[name])
	}
	return entries, err
}

// resolve returns the entry for a path of the work tree, after any links.
func (t *Tree) resolve(file string) (entry, error) {
	absolute, err := filepath.Abs(file)
	if err != nil {
		return entry{}, err
	}
	relative, err := filepath.Rel(t.dir, absolute)
	if err != nil {
		return entry{}, errOutside
	}
	name := path.Join(t.roots[0], filepath.ToSlash(relative))
	for range maxLinks {
		if !t.allows(name) {
			return entry{}, errOutside
		}
		e, linked, err := t.find(name)
		if err != nil || linked == "" {
			return e, err
		}
		name = linked
	}
	return entry{}, errNotRegular
}

// find walks down to the entry. At a link it stops, and returns the path with that link replaced.
func (t *Tree) find(name string) (e entry, linked string, err error) {
	e = entry{mode: modeDirectory, object: t.commit}
	if name == "." {
		return e, "", nil
	}
	parts := strings.Split(name, "/")
	for i, part := range parts {
		listing, err := t.list(e.object)
		if err != nil {
			return e, "", err
		}
		e = listing[part]
		switch {
		case e.mode == modeSymlink:
			target, err := t.blob(e)
			if err == nil && path.IsAbs(target) {
				err = errOutside
			}
			return e, path.Join(path.Join(parts[:i]...), target, path.Join(parts[i+1:]...)), err
		case e.mode == "", i < len(parts)-1 && e.mode != modeDirectory:
			return e, "", fs.ErrNotExist
		}
	}
	return e, "", nil
}

func (t *Tree) list(object string) (map[string]entry, error) {
	if listing, ok := t.listings[object]; ok {
		return listing, nil
	}
	out, err := git(t.top, "ls-tree", "-z", "--long", object)
	if err != nil {
		return nil, err
	}
	listing := map[string]entry{}
	for line := range strings.SplitSeq(out, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 4 {
			listing[name] = entry{name: name, mode: fields[0], object: fields[2], size: fields[3]}
		}
	}
	t.listings[object] = listing
	return listing, nil
}

func (t *Tree) blob(e entry) (string, error) {
	size, err := strconv.ParseInt(e.size, 10, 64)
	if err != nil {
		return "", errors.New("is not in this clone, and caplint does not fetch")
	}
	if size > xmlconf.MaxBytes {
		return "", xmlconf.PastLimit(xmlconf.Span{}, xmlconf.MaxBytes, "text in one file")
	}
	return git(t.top, "cat-file", "blob", e.object)
}

func git(dir string, args ...string) (string, error) {
	cmd := exec.Command("git", slices.Concat([]string{"-c", "protocol.allow=never"}, args)...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_TERMINAL_PROMPT=0")
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		line, _, _ := strings.Cut(strings.TrimSpace(string(failed.Stderr)), "\n")
		return "", fmt.Errorf("git: %s", strings.TrimPrefix(line, "fatal: "))
	}
	return string(out), err
}
