// Package project reads .caplint.yaml files: the settings that a repository keeps for its configurations.
package project

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"caplint/lint"
)

// FileName is the name of a settings file.
const FileName = ".caplint.yaml"

// A Field is a value and the file that gave it. Paths in the value are relative to that file's directory.
type Field[T any] struct {
	Value T
	File  string
}

func (f Field[T]) or(other Field[T]) Field[T] {
	if f.File == "" {
		return other
	}
	return f
}

// Settings are those in force for one directory. A nearer file replaces the single fields of one further
// up, and adds to its rules, environment, variables and excludes.
type Settings struct {
	Hadoop    Field[string]
	Spark     Field[string]
	Inventory Field[string]
	Nodes     Field[[]string]
	Baseline  Field[string]
	Env       map[string]string
	// Vars holds each template variable's value as YAML text.
	Vars  map[string]string
	Rules map[string]lint.Severity

	excludes []Field[[]string]
	// top is the directory of the outermost file.
	top string
}

// Top returns the directory of the outermost settings file: what the files name must lie below it.
func (s *Settings) Top() string { return s.top }

// A Finder finds the settings of directories, reading each file once. It is safe for concurrent use.
type Finder struct {
	// Rules are those that a file may set a level for.
	Rules func() []lint.Rule

	mutex sync.Mutex
	known map[string]*Settings
}

// For returns the settings for a directory, or for the directory of a file. It looks upward as far as
// the root of the repository.
func (f *Finder) For(path string) (*Settings, error) {
	dir, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		dir = filepath.Dir(dir)
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.known == nil {
		f.known = map[string]*Settings{}
	}
	return f.forDirectory(dir)
}

func (f *Finder) forDirectory(dir string) (s *Settings, err error) {
	if s, ok := f.known[dir]; ok {
		return s, nil
	}
	s = &Settings{}
	if _, notRoot := os.Lstat(filepath.Join(dir, ".git")); notRoot != nil && filepath.Dir(dir) != dir {
		s, err = f.forDirectory(filepath.Dir(dir))
		if err != nil {
			return nil, err
		}
	}
	path, err := settingsFile(dir)
	if err != nil {
		return nil, err
	}
	if path != "" {
		file, err := readFile(displayPath(path), f.Rules())
		if err != nil {
			return nil, err
		}
		s = s.under(file)
	}
	f.known[dir] = s
	return s, nil
}

// settingsFile returns the path of the directory's settings file, under either of YAML's extensions, or "".
func settingsFile(dir string) (found string, err error) {
	for _, name := range [...]string{FileName, ".caplint.yml"} {
		path := filepath.Join(dir, name)
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
			continue
		}
		if found != "" {
			return "", fmt.Errorf("%s and %s both exist: keep one", displayPath(found), name)
		}
		found = path
	}
	return found, nil
}

// under returns the settings with a nearer file's on top.
func (s *Settings) under(near *Settings) *Settings {
	merged := *s
	if merged.top == "" {
		merged.top = near.top
	}
	merged.Hadoop, merged.Spark = near.Hadoop.or(s.Hadoop), near.Spark.or(s.Spark)
	merged.Nodes, merged.Inventory, merged.Baseline = near.Nodes.or(s.Nodes), near.Inventory.or(s.Inventory), near.Baseline.or(s.Baseline)
	merged.Env, merged.Vars, merged.Rules = union(s.Env, near.Env), union(s.Vars, near.Vars), union(s.Rules, near.Rules)
	merged.excludes = slices.Concat(s.excludes, near.excludes)
	return &merged
}

func union[V any](far, near map[string]V) map[string]V {
	all := map[string]V{}
	maps.Copy(all, far)
	maps.Copy(all, near)
	return all
}

// displayPath is relative to the working directory, as the paths in findings are.
func displayPath(path string) string {
	if here, err := os.Getwd(); err == nil {
		if relative, err := filepath.Rel(here, path); err == nil && len(relative) < len(path) {
			return relative
		}
	}
	return path
}
