// Package discovery finds the places where configurations may be. It parses none of them.
package discovery

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/ansible/root"
	"caplint/internal/input/confined"
	"caplint/internal/input/installed"
	"caplint/internal/input/sitefile"
)

// A Place is a directory or a file that may hold a configuration.
type Place struct {
	Path string
	// Required is set for a file that the user named, so that it is an error if it holds none.
	Required bool
	// Ansible is set where the directory is to be read as the root of an Ansible repository.
	Ansible bool
	// Below is the cluster's directory at which the search stopped, if the place lies within one.
	Below string
	// Top is the directory that the user named, if the search found the place there.
	Top string
	// Tree knows what is installed there. It is nil for a place that no search came upon.
	Tree *installed.Tree
}

// Find returns the places at or below the given paths, sorted and each once. Files of one directory stand for
// that directory. It skips whatever exclude accepts. If recursive is set, no place counts as Below another.
func Find(paths []string, recursive bool, exclude func(path string) bool) ([]Place, error) {
	s := search{recursive: recursive, exclude: exclude}
	for _, path := range paths {
		if err := s.named(path); err != nil {
			return nil, err
		}
	}
	for _, file := range withHadoopSettings(s.files) {
		if !exclude(file.Path) {
			s.found = append(s.found, file)
		}
	}
	return distinct(s.found), nil
}

// distinct sorts the places. Of those that are one, it keeps the most that any of them asks for.
func distinct(places []Place) []Place {
	if len(places) == 1 {
		return places
	}
	slices.SortStableFunc(places, func(a, b Place) int { return cmp.Compare(a.Path, b.Path) })
	var kept []Place
	index := map[Place]int{}
	for _, p := range places {
		identity := Place{Path: Absolute(p.Path), Ansible: p.Ansible}
		i, repeated := index[identity]
		if !repeated {
			index[identity], kept = len(kept), append(kept, p)
			continue
		}
		kept[i].Required, kept[i].Below = kept[i].Required || p.Required, min(kept[i].Below, p.Below)
		kept[i].Top, kept[i].Tree = cmp.Or(kept[i].Top, p.Top), cmp.Or(kept[i].Tree, p.Tree)
	}
	return kept
}

// Absolute returns the form in which two spellings of a path are equal.
func Absolute(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}

type search struct {
	recursive bool
	exclude   func(path string) bool
	// files may embed a configuration, going by their names.
	found, files []Place
	// tree is that of the directory that is being walked.
	tree *installed.Tree
}

// named looks at a path that the user gave.
func (s *search) named(path string) error {
	if path == "-" {
		s.found = append(s.found, Place{Path: path, Required: true})
		return nil
	}
	path = filepath.Clean(path)
	if _, err := os.Lstat(path); err != nil {
		return confined.PathError(path, err)
	}
	if s.exclude(path) {
		return nil
	}
	repository, inAnsible := root.Of(path)
	if inAnsible {
		s.found = append(s.found, Place{Path: repository, Ansible: true})
	}
	switch {
	case confined.IsDir(path):
		s.tree = installed.NewTree(path)
		return s.walk(path, path, "")
	case !StandsForDirectory(path):
		s.found = append(s.found, Place{Path: path, Required: !inAnsible})
	case !s.exclude(filepath.Dir(path)):
		s.found = append(s.found, Place{Path: filepath.Dir(path), Tree: treeOf(filepath.Dir(path))})
	}
	return nil
}

// treeOf holds the directory's own files, so that a site file gets the release that its directory would.
func treeOf(dir string) *installed.Tree {
	tree := installed.NewTree(dir)
	entries, _ := os.ReadDir(dir) // Loading the directory reports the error.
	for _, e := range entries {
		if e.Type().IsRegular() {
			tree.Add(dir, e.Name())
		}
	}
	return tree
}

// walk follows no links, so it stays within the tree and cannot loop. It goes on below a cluster, to tell what lies there.
func (s *search) walk(dir, top, below string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && below == "" && (dir == top || !errors.Is(err, fs.ErrNotExist)) {
		return confined.PathError(dir, err)
	}
	var hasFiles, isCluster bool
	for _, e := range entries {
		if e.Type().IsRegular() {
			s.tree.Add(dir, e.Name())
		}
		switch name := e.Name(); {
		case e.IsDir():
		case isConfigFile(name) || sitefile.WhyUnread(name) != "" || isSiteTemplate(name):
			hasFiles, isCluster = true, isCluster || sitefile.MakesCluster(name)
		case e.Type().IsRegular() && mayEmbed(name):
			s.files = append(s.files, Place{Path: filepath.Join(dir, name), Below: below, Tree: s.tree})
		}
	}
	if hasFiles {
		s.found = append(s.found, Place{Path: dir, Below: below, Top: top, Tree: s.tree})
	}
	if root.MayBe(entries) {
		s.found = append(s.found, Place{Path: dir, Below: below, Ansible: true, Tree: s.tree})
	}
	if isCluster && !s.recursive {
		below = cmp.Or(below, dir)
	}
	for _, e := range entries {
		if !e.IsDir() || isSkipped(e.Name()) {
			continue
		}
		if next := filepath.Join(dir, e.Name()); !s.exclude(next) {
			if err := s.walk(next, top, below); err != nil {
				return err
			}
		}
	}
	return nil
}

func isConfigFile(name string) bool {
	return name == capacity.FairAllocations || slices.Contains(sitefile.Names(), name)
}

func isSiteTemplate(name string) bool {
	rendered, isTemplate := sitefile.CutTemplateSuffix(name)
	return isTemplate && !mayEmbed(rendered) && (sitefile.OfName(name) != "" || sitefile.OfTemplate(name) != "")
}

// isSkipped names the directories of tools, and the copies that Kubernetes keeps in a mounted ConfigMap.
func isSkipped(name string) bool {
	return strings.HasPrefix(name, "..") || slices.Contains([]string{
		".git", ".hg", ".svn", ".bzr", ".idea", ".vscode", ".gradle", ".m2", ".cache", ".terraform", ".tox", ".venv", ".vagrant",
		"node_modules", "__pycache__", "__MACOSX", "lost+found",
	}, name)
}
