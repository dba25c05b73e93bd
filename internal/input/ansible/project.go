// Package ansible finds what an Ansible repository deploys: for each inventory, one cluster's files and workers.
package ansible

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/ansible/inventory"
	"caplint/internal/input/ansible/play"
	"caplint/internal/input/ansible/repo"
	"caplint/internal/input/ansible/root"
	"caplint/internal/input/confined"
	"caplint/internal/input/sitefile"
)

// Options are what the user gives.
type Options struct {
	// Inventory is empty to take each one that is found.
	Inventory string
	// Vars beat every file. Each value is YAML text.
	Vars map[string]string
}

// A project is a repository's playbooks and settings.
type project struct {
	*repo.Repo
	settings play.Settings
	// inventory is the one that ansible.cfg names.
	inventory string
	books     []*play.Playbook
	// sources are the files whose names show them to be Hadoop's, or templates of them.
	sources []string
}

// Deploy returns a Cluster for each inventory that gets Hadoop's files. It returns none for a directory that deploys none.
func Deploy(dir string, files confined.FS, options Options) ([]*Cluster, error) {
	p := &project{Repo: repo.New(dir, files)}
	if !root.MayBe(p.List(dir)) {
		return nil, nil
	}
	p.readSettings()
	if !p.findSources() {
		return nil, nil
	}
	extra, err := repo.Extra(options.Vars)
	if err != nil {
		return nil, err
	}
	p.settings.Extra = extra
	p.findPlaybooks()
	inventories, failures := inventory.Find(p.Repo, p.inventory)
	several := len(inventories) > 1
	if options.Inventory != "" {
		named, err := inventory.Load(p.Repo, p.spell(options.Inventory))
		if err != nil {
			return nil, fmt.Errorf("the inventory %w", err)
		}
		inventories, failures = []*inventory.Inventory{named}, nil
	}
	clusters, err := p.deployAll(inventories, options.Inventory == "")
	for _, c := range clusters {
		if c.Inventory != "" && several {
			c.Name, _ = filepath.Rel(dir, c.Inventory)
		}
		for _, failure := range failures {
			c.unreadInventories = append(c.unreadInventories, skippedInventory(failure))
		}
	}
	return clusters, err
}

// spell writes a path within the repository as the repository's own paths are.
func (p *project) spell(path string) string {
	dir, dirErr := filepath.Abs(p.Dir)
	absolute, pathErr := filepath.Abs(path)
	relative, err := filepath.Rel(dir, absolute)
	if errors.Join(dirErr, pathErr, err) != nil || !filepath.IsLocal(relative) {
		return filepath.Clean(path)
	}
	return filepath.Join(p.Dir, relative)
}

func skippedInventory(failure error) capacity.SkippedFile {
	file, reason, _ := strings.Cut(failure.Error(), ": ")
	return capacity.SkippedFile{File: file, Reason: "as an inventory: " + reason}
}

// deployAll tries the playbooks on each inventory, and failing that on none. Failing that, it tries each role alone.
func (p *project) deployAll(inventories []*inventory.Inventory, mayGuess bool) (clusters []*Cluster, err error) {
	tries := [][]*inventory.Inventory{inventories}
	if mayGuess {
		tries = append(tries, []*inventory.Inventory{nil})
	}
	for i, books := range [][]*play.Playbook{p.books, p.rolePlaybooks()} {
		for _, try := range tries {
			for _, inv := range try {
				c, err := p.deploy(inv, books)
				if err != nil {
					return nil, fmt.Errorf("%s: %w", p.Dir, err)
				}
				c.byRoles = i > 0
				if c.hasHadoop() {
					clusters = append(clusters, c)
				}
			}
			if clusters != nil {
				return clusters, nil
			}
		}
	}
	return nil, nil
}

// readSettings reads the keys of ansible.cfg that bear on variables and files.
func (p *project) readSettings() {
	f := p.File(filepath.Join(p.Dir, "ansible.cfg"))
	if f == nil {
		return
	}
	section := ""
	for line := range strings.Lines(f.Text) {
		line, _, _ = strings.Cut(strings.TrimSpace(line), " ;")
		key, value, _ := strings.Cut(line, "=")
		key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		switch {
		case strings.HasPrefix(line, "["):
			section = line
		case section != "[defaults]":
		case key == "inventory" && filepath.IsLocal(value):
			p.inventory = filepath.Join(p.Dir, value)
		case key == "hash_behaviour":
			p.settings.MergeHashes = value == "merge"
		case key == "roles_path":
			for dir := range strings.SplitSeq(value, ":") {
				if dir != "" && !strings.ContainsAny(dir[:1], "/~$") {
					p.settings.RolesPath = append(p.settings.RolesPath, filepath.Join(p.Dir, dir))
				}
			}
		}
	}
}

// folders returns the directories of the repository that are Ansible's by their names.
func (p *project) folders() (dirs []string) {
	for _, name := range []string{
		"roles", "playbooks", "plays", "tasks", "templates", "files", "defaults", "vars",
		"group_vars", "host_vars", "inventory", "inventories",
	} {
		dirs = append(dirs, filepath.Join(p.Dir, name))
	}
	for _, dir := range p.settings.RolesPath {
		if !slices.Contains(dirs, dir) && dir != p.Dir {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}

// findSources reports whether any file is named like one of Hadoop's, or is YAML that names one.
func (p *project) findSources() bool {
	var paths []string
	for _, e := range p.List(p.Dir) {
		paths = append(paths, filepath.Join(p.Dir, e.Name()))
	}
	for _, dir := range p.folders() {
		paths = slices.AppendSeq(paths, p.Walk(dir))
	}
	for _, path := range paths {
		if name := filepath.Base(path); isModelled(name) || isModelled(sitefile.OfTemplate(name)) {
			p.sources = append(p.sources, path)
		}
	}
	return p.sources != nil || slices.ContainsFunc(paths, func(path string) bool {
		return (root.IsYAML(path) || strings.Contains(path, "group_vars")) && p.File(path) != nil && namesSiteFile(p.File(path).Text)
	})
}

// isModelled reports whether a file of that name makes a configuration worth checking.
func isModelled(name string) bool {
	return play.IsHadoopFile(name) && name != capacity.CoreSite && filepath.Ext(name) != ""
}

func namesSiteFile(text string) bool {
	return slices.ContainsFunc(append(sitefile.Names(), capacity.FairAllocations), func(name string) bool {
		return isModelled(name) && strings.Contains(text, strings.TrimSuffix(name, filepath.Ext(name)))
	})
}

// findPlaybooks keeps those that no other imports.
func (p *project) findPlaybooks() {
	var paths, imported []string
	for _, e := range p.List(p.Dir) {
		paths = append(paths, filepath.Join(p.Dir, e.Name()))
	}
	for _, name := range []string{"playbooks", "plays"} {
		paths = slices.AppendSeq(paths, p.Walk(filepath.Join(p.Dir, name)))
	}
	for _, path := range paths {
		if !root.IsYAML(path) || strings.Contains(filepath.ToSlash(strings.TrimPrefix(path, p.Dir)), "/roles/") {
			continue
		}
		if book := play.ReadPlaybook(p.Repo, path); book.Plays != nil {
			p.books, imported = append(p.books, book), append(imported, book.Imports...)
		}
	}
	p.books = slices.DeleteFunc(p.books, func(book *play.Playbook) bool { return slices.Contains(imported, book.Path) && !book.IsSite() })
}

// rolePlaybooks has one for each role, or for the repository if that is a role.
func (p *project) rolePlaybooks() (books []*play.Playbook) {
	if p.IsDir(filepath.Join(p.Dir, "tasks")) {
		books = append(books, play.RolePlaybook(p.Repo, p.Dir))
	}
	for _, dir := range slices.Compact(append([]string{filepath.Join(p.Dir, "roles")}, p.settings.RolesPath...)) {
		for _, e := range p.List(dir) {
			if role := filepath.Join(dir, e.Name()); p.IsDir(filepath.Join(role, "tasks")) || p.IsDir(filepath.Join(role, "defaults")) {
				books = append(books, play.RolePlaybook(p.Repo, role))
			}
		}
	}
	return books
}
