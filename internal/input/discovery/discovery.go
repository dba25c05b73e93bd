// Package discovery finds the paths of configurations. It parses none of them.
package discovery

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/confined"
	"caplint/internal/input/sitefile"
)

// Find returns the paths of the configurations at or below the given paths, sorted and each once.
// Files of one directory stand for that directory. It looks below a directory that is itself a
// configuration only if recursive is set, and skips whatever exclude accepts.
func Find(paths []string, recursive bool, exclude func(path string) bool) ([]string, error) {
	s := search{recursive: recursive, exclude: exclude}
	for _, path := range paths {
		if err := s.named(path); err != nil {
			return nil, err
		}
	}
	slices.Sort(s.found)
	seen := map[string]bool{}
	return slices.DeleteFunc(s.found, func(path string) bool {
		if absolute, err := filepath.Abs(path); err == nil {
			path = absolute
		}
		repeated := seen[path]
		seen[path] = true
		return repeated
	}), nil
}

type search struct {
	recursive bool
	exclude   func(path string) bool
	found     []string
}

func (s *search) excluded(path string) bool { return s.exclude != nil && s.exclude(path) }

// named looks at a path that the user gave.
func (s *search) named(path string) error {
	if path == "-" {
		s.found = append(s.found, path)
		return nil
	}
	path = filepath.Clean(path)
	_, err := os.Lstat(path)
	switch {
	case err != nil:
		return confined.PathError(path, err)
	case s.excluded(path):
	case confined.IsDir(path):
		return s.walk(path, true)
	case !StandsForDirectory(path):
		s.found = append(s.found, path)
	case !s.excluded(filepath.Dir(path)):
		s.found = append(s.found, filepath.Dir(path))
	}
	return nil
}

// walk follows no links, so it stays within the tree and cannot loop.
func (s *search) walk(dir string, top bool) error {
	entries, err := os.ReadDir(dir)
	if err != nil && (top || !errors.Is(err, fs.ErrNotExist)) {
		return confined.PathError(dir, err)
	}
	if slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return !e.IsDir() && isConfigFile(e.Name()) }) {
		s.found = append(s.found, dir)
		if !s.recursive {
			return nil
		}
	}
	for _, e := range entries {
		if !e.IsDir() || isSkipped(e.Name()) {
			continue
		}
		if below := filepath.Join(dir, e.Name()); !s.excluded(below) {
			if err := s.walk(below, false); err != nil {
				return err
			}
		}
	}
	return nil
}

func isConfigFile(name string) bool {
	return name == capacity.FairAllocations || slices.Contains(sitefile.Names(), name)
}

// isSkipped names the directories of tools, and the copies that Kubernetes keeps in a mounted ConfigMap.
func isSkipped(name string) bool {
	return strings.HasPrefix(name, "..") || slices.Contains([]string{
		".git", ".hg", ".svn", ".bzr", ".idea", ".vscode", ".gradle", ".m2", ".cache", ".terraform", ".tox", ".venv", ".vagrant",
		"node_modules", "__pycache__", "__MACOSX", "lost+found",
	}, name)
}

// StandsForDirectory reports whether the file is part of a configuration directory: a site file,
// one of Hadoop's other files beside site files, or a file that a site file names.
func StandsForDirectory(path string) bool {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if isConfigFile(name) {
		return true
	}
	reader, err := confined.New(dir)
	if err != nil {
		return false
	}
	return slices.ContainsFunc(sitefile.Names(), func(site string) bool {
		data, err := reader.Read(filepath.Join(dir, site))
		return err == nil && (isOtherHadoopFile(name) || mentionsFile(data, name))
	})
}

func isOtherHadoopFile(name string) bool {
	switch name {
	case "workers", "slaves", "hadoop-policy.xml", "mapred-queues.xml", "mapred-queue-acls.xml",
		"kms-acls.xml", "ssl-client.xml", "ssl-server.xml", capacity.MappingRulesJSON:
		return true
	}
	return strings.HasSuffix(name, "-site.xml") && !namesSiteFile(name) || strings.HasSuffix(name, "-env.sh")
}

func namesSiteFile(name string) bool {
	return slices.ContainsFunc(sitefile.Names(), func(site string) bool { return strings.Contains(name, site) })
}

// mentionsFile looks for the name where an href, an entity or a value would end in it.
func mentionsFile(data []byte, name string) bool {
	for _, around := range [...]string{`""`, `''`, `/"`, `/'`, `/<`, `><`} {
		if bytes.Contains(data, []byte(around[:1]+name+around[1:])) {
			return true
		}
	}
	return false
}
