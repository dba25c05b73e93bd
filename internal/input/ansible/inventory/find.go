package inventory

import (
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/input/ansible/repo"
)

// Find returns the repository's inventories: the one that ansible.cfg names, if any, and those in the usual places.
// It also returns why each file that is surely meant for one could not be read.
func Find(r *repo.Repo, configured string) (found []*Inventory, failures []error) {
	f := finder{Repo: r}
	if configured != "" && (r.IsDir(configured) || r.File(configured) != nil) {
		f.add(configured, true)
	}
	for _, e := range r.List(r.Dir) {
		name, path := strings.ToLower(e.Name()), filepath.Join(r.Dir, e.Name())
		stem, extension := strings.TrimSuffix(name, filepath.Ext(name)), filepath.Ext(name)
		isNamedSo := strings.Contains(name, "host") || strings.Contains(name, "inventor")
		switch {
		case strings.HasPrefix(name, ".") || name == "host_vars" || extension == ".j2" || extension == ".md":
		case e.IsDir() && (isNamedSo || slices.Contains([]string{"environments", "envs", "env", "clusters"}, name)):
			f.search(path, isNamedSo)
		case e.IsDir() && (r.IsDir(filepath.Join(path, "group_vars")) && !r.IsDir(filepath.Join(path, "roles"))):
			f.search(path, false)
		case !e.IsDir() && (isNamedSo || slices.Contains([]string{"", ".ini", ".inv", ".yml", ".yaml"}, extension)):
			f.add(path, (stem == "hosts" || stem == "inventory") && slices.Contains([]string{"", ".ini", ".yml", ".yaml"}, extension))
		}
	}
	return f.found, f.failures
}

type finder struct {
	*repo.Repo
	found    []*Inventory
	failures []error
	tried    []string
}

// add takes a path if it has hosts. One that is not sure to be an inventory must have a group too.
func (f *finder) add(path string, sure bool) {
	if slices.ContainsFunc(f.tried, func(tried string) bool { return strings.HasPrefix(path+"/", tried+"/") }) {
		return
	}
	f.tried = append(f.tried, path)
	inv, err := Load(f.Repo, path)
	switch {
	case err != nil && sure:
		f.failures = append(f.failures, err)
	case err == nil && len(inv.Hosts) > 0 && (sure || len(inv.Group("ungrouped").Hosts) == 0 || len(inv.Groups) > 2):
		f.found = append(f.found, inv)
	}
}

// search takes a directory as one inventory, unless its parts are each a deployment: they have variables of their own, or fill one group.
func (f *finder) search(dir string, sure bool) {
	parts := finder{Repo: f.Repo, tried: slices.Clone(f.tried)}
	files := Files(f.Repo, dir)
	hasDirs := false
	for _, file := range files {
		within, _ := filepath.Rel(dir, file)
		first, _, isDeeper := strings.Cut(filepath.ToSlash(within), "/")
		if path := filepath.Join(dir, first); !isDeeper {
			parts.add(path, sure)
		} else if !slices.Contains(parts.tried, path) {
			parts.search(path, sure)
			parts.tried, hasDirs = append(parts.tried, path), true
		}
	}
	filled, separate := map[string]bool{}, hasDirs
	for _, inv := range parts.found {
		for _, g := range inv.Groups[2:] {
			separate = separate || filled[g.Name] && len(g.own) > 0
			filled[g.Name] = filled[g.Name] || len(g.own) > 0
		}
	}
	if _, err := Load(f.Repo, dir); err == nil && !separate && len(parts.found) > 0 {
		f.add(dir, sure)
		return
	}
	f.found, f.failures = append(f.found, parts.found...), append(f.failures, parts.failures...)
}
