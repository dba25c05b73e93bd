package play

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/input/ansible/repo"
	"caplint/internal/jinja"
	"caplint/xmlconf"
)

// inRepo starts a path that is absolute to Ansible, and is followed by one of ours.
const inRepo = "\x01/"

// pathValue is a directory of the repository. It is unknown as text, since the repository lies elsewhere when Ansible runs.
func pathValue(name, path string) jinja.Value {
	return jinja.Of(jinja.Unknown{Needs: cmp.Or(name, "a path"), Pattern: inRepo + path})
}

// candidates returns where a path may lead from each of the directories. An absolute one leads out of the repository.
func candidates(path string, dirs []string) (paths []string) {
	if ours, ok := strings.CutPrefix(path, inRepo); ok {
		return []string{filepath.Clean(ours)}
	}
	for _, dir := range dirs {
		if path != "" && !strings.HasPrefix(path, "/") {
			paths = append(paths, filepath.Join(dir, path))
		}
	}
	return paths
}

// searchPath is where a task looks for a file of a kind such as "templates": DataLoader.path_dwim_relative_stack.
func (s scope) searchPath(kind string) (dirs []string) {
	if kind == "tasks" {
		dirs = append(dirs, s.dir)
	}
	for _, r := range slices.Backward(s.parents) {
		dirs = append(dirs, filepath.Join(r.dir, kind), r.dir)
	}
	return append(dirs, filepath.Join(s.dir, kind), s.dir, filepath.Join(s.playbookDir, kind), s.playbookDir)
}

// glob returns the file that a task names or, where a jinja.Hole stands for a part of the name, all that it could be.
func (s scope) glob(pattern, kind string) (files []*repo.File) {
	dirs := s.searchPath(kind)
	_ = s.Engine.Charge(20 * len(dirs)) // The next task finds out.
	if pattern == jinja.Hole {
		dirs = dirs[:1]
	}
	for _, path := range candidates(pattern, dirs) {
		for _, match := range s.matching(path) {
			if f := s.File(match); f != nil {
				files = append(files, f)
			}
		}
		if files != nil {
			break
		}
	}
	return files
}

// matching returns the paths that one with holes may be. A hole in the file's own name stands for no directory.
func (s scope) matching(path string) (paths []string) {
	known, _, hasHole := strings.Cut(path, jinja.Hole)
	if !hasHole {
		return []string{path}
	}
	pattern, dir := xmlconf.Pattern(strings.Split(path, jinja.Hole)), filepath.Dir(path)
	for below := range s.Walk(filepath.Dir(known)) {
		inDir := filepath.Dir(below) == dir || strings.Contains(dir, jinja.Hole)
		if s.Engine.Charge(10) == nil && inDir && pattern.Matches(below) && !s.isMain(below) {
			paths = append(paths, below)
		}
	}
	return paths
}

// isMain reports whether a role loads the file by itself, so that no task would name it.
func (s scope) isMain(path string) bool {
	return s.role != nil && strings.HasPrefix(filepath.Base(path), "main.")
}

// findDir returns the files below a directory that a task names.
func (s scope) findDir(path, kind string) []string {
	for _, dir := range candidates(path, s.searchPath(kind)) {
		if s.IsDir(dir) {
			return slices.Collect(s.Walk(dir))
		}
	}
	return nil
}
