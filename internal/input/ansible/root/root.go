// Package root tells by names alone where an Ansible repository may start.
package root

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// MayBe reports whether a directory with these entries may hold playbooks or roles, or be a role.
func MayBe(entries []fs.DirEntry) bool {
	var tasks, sources, yaml, inventory bool
	for _, e := range entries {
		switch name := e.Name(); name {
		case "ansible.cfg", "roles", "playbooks", "site.yml", "site.yaml", "playbook.yml", "playbook.yaml":
			return true
		case "tasks":
			tasks = true
		case "templates", "files":
			sources = true
		case "group_vars", "host_vars", "hosts", "hosts.ini", "inventory", "inventory.ini", "inventories":
			inventory = true
		case "Chart.yaml":
			return false
		default:
			yaml = yaml || IsYAML(name)
			sources = sources || strings.HasSuffix(name, ".j2")
		}
	}
	return tasks && sources || yaml && (sources || inventory)
}

// IsYAML goes by the file's extension.
func IsYAML(name string) bool {
	return strings.HasSuffix(name, ".yml") || strings.HasSuffix(name, ".yaml")
}

// Of returns the repository that a path in its roles, variables or inventories belongs to.
func Of(path string) (dir string, ok bool) {
	parts := []string{"roles", "group_vars", "host_vars", "inventories", "inventory", "playbooks", "templates", "defaults", "vars", "tasks"}
	for path = filepath.Clean(path); path != filepath.Dir(path); path = filepath.Dir(path) {
		if !slices.Contains(parts, filepath.Base(path)) {
			continue
		}
		if entries, err := os.ReadDir(filepath.Dir(path)); err == nil && MayBe(entries) {
			dir, ok = filepath.Dir(path), true
		}
	}
	return dir, ok
}
