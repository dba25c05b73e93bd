// Package repo reads the files of an Ansible repository, each once, and its YAML as Ansible does.
package repo

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/input/confined"
	"caplint/internal/input/syntax"
	"caplint/internal/jinja"
	"caplint/xmlconf"
)

// maxDepth bounds a walk through directories, which links may make endless.
const maxDepth = 8

// A Repo is a directory with playbooks or roles. Paths start with Dir, as the user named it.
type Repo struct {
	Dir string
	// Broken are the files that were read and could not be parsed.
	Broken []*File
	Engine jinja.Engine

	fs       confined.FS
	files    map[string]*File
	listings map[string][]fs.DirEntry
}

// A File is a text file that exists.
type File struct {
	*xmlconf.Source
	// Data is what Text was decoded from.
	Data []byte
	// Encrypted is set for a file of Ansible Vault.
	Encrypted bool
	// Failure says why the file could not be read or parsed.
	Failure *xmlconf.Problem
	// Comments are those that start with "caplint:", once the file has been parsed.
	Comments []xmlconf.Comment

	parsed bool
	value  jinja.Value
}

// New returns the repository in a directory.
func New(dir string, files confined.FS) *Repo {
	return &Repo{Dir: dir, fs: files, files: map[string]*File{}, listings: map[string][]fs.DirEntry{}}
}

// List returns a directory's entries by name, and none for anything else.
func (r *Repo) List(dir string) []fs.DirEntry {
	entries, ok := r.listings[dir]
	if !ok {
		entries, _ = r.fs.ReadDir(dir)
		r.listings[dir] = entries
	}
	return entries
}

// IsDir reports whether the path is a directory that holds something.
func (r *Repo) IsDir(path string) bool { return len(r.List(path)) > 0 }

// File returns nil if there is no such file, or the path leaves the repository. One that a link takes out of it has a Failure.
func (r *Repo) File(path string) *File {
	f, ok := r.files[path]
	if ok {
		return f
	}
	data, err := r.fs.Read(path)
	_, pastLimit := errors.AsType[*xmlconf.Problem](err)
	if err == nil || pastLimit || errors.Is(err, confined.ErrLinkLeaves) || errors.Is(err, fs.ErrPermission) {
		f = &File{Source: xmlconf.DecodeText(path, data), Data: data}
		f.Encrypted = strings.HasPrefix(f.Text, "$ANSIBLE_VAULT;")
	}
	if f != nil && err != nil {
		f.Failure = xmlconf.NotFollowed(xmlconf.Span{Source: f.Source}, filepath.Base(path), err)
		// Secrets are often kept out of the repository so, and are then as good as encrypted.
		if name := filepath.Base(path); strings.Contains(name, "vault") || strings.Contains(name, "secret") {
			f.Failure, f.Encrypted = nil, true
		}
	}
	r.files[path] = f
	return f
}

// Find returns the first of the paths that is a file, or nil.
func (r *Repo) Find(paths ...string) *File {
	for _, path := range paths {
		if f := r.File(path); f != nil {
			return f
		}
	}
	return nil
}

// Walk yields the paths of the files below a directory in order, but for hidden ones and those of tests. It follows no link.
func (r *Repo) Walk(dir string) func(yield func(string) bool) {
	var walk func(dir string, depth int, yield func(string) bool) bool
	walk = func(dir string, depth int, yield func(string) bool) bool {
		for _, e := range r.List(dir) {
			switch path := filepath.Join(dir, e.Name()); {
			case strings.HasPrefix(e.Name(), ".") || slices.Contains([]string{"molecule", "tests", "node_modules"}, e.Name()):
			case e.IsDir() && depth < maxDepth && !walk(path, depth+1, yield), !e.IsDir() && !yield(path):
				return false
			}
		}
		return true
	}
	return func(yield func(string) bool) { walk(dir, 0, yield) }
}

// VarsFiles returns the files that hold a name's variables in dir, as DataLoader.find_vars_files does.
func (r *Repo) VarsFiles(dir, name string, extensions ...string) (files []*File) {
	if !r.IsDir(dir) && r.File(dir) != nil && r.File(dir).Failure != nil {
		return []*File{r.File(dir)}
	}
	for _, extension := range extensions {
		path := filepath.Join(dir, name+extension)
		if _, listed := slices.BinarySearchFunc(r.List(filepath.Dir(path)), filepath.Base(path), compareName); !listed {
			continue
		}
		if f := r.File(path); f != nil {
			return []*File{f}
		}
		for path := range r.Walk(path) {
			if slices.Contains(extensions, filepath.Ext(path)) && !strings.HasSuffix(path, "~") && r.File(path) != nil {
				files = append(files, r.File(path))
			}
		}
		break
	}
	return files
}

func compareName(e fs.DirEntry, name string) int { return strings.Compare(e.Name(), name) }

// Peek parses a file that may be no YAML. It returns None for one that is not.
func (f *File) Peek() jinja.Value {
	if f.parsed || f.Encrypted || f.Failure != nil {
		return f.value
	}
	f.parsed = true
	var roots []*syntax.Node
	roots, f.Failure = syntax.ParseYAML(f.Source)
	// The node of a document is a list of one value.
	if len(roots) > 0 && len(roots[0].Items) > 0 {
		f.value = convert(f.Source, roots[0].Items[0])
		f.Comments = findComments(f.Source)
	}
	return f.value
}

// Load parses a file that Ansible would, and adds it to Broken if that fails.
func (r *Repo) Load(f *File) jinja.Value {
	v := f.Peek()
	if f.Failure != nil && !slices.Contains(r.Broken, f) {
		r.Broken = append(r.Broken, f)
	}
	return v
}

// Mended is what a value Needs if the broken file may set it.
func (f *File) Mended() string { return fmt.Sprintf("a mended %s", f.Path) }

// Opened returns the file of a source that the repository has read, or nil.
func (r *Repo) Opened(source *xmlconf.Source) *File {
	if source == nil {
		return nil
	}
	return r.files[source.Path]
}
