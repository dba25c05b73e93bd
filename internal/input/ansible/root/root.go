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

// Of returns the repository that a playbook, or a path in its roles, variables or inventories, belongs to.
// A directory of plain site files belongs to none, so that naming it still checks and fixes it alone.
func Of(path string) (dir string, ok bool) {
	path = filepath.Clean(path)
	own := path
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		own = filepath.Dir(path)
		ok = isTopFile(filepath.Base(path)) && mayBeAt(own)
	}
	steps := strings.Split(filepath.ToSlash(own), "/")
	if !ok && !slices.ContainsFunc(steps, isPart) {
		return "", false
	}
	if !ok && !slices.Contains(steps, "templates") && holds(own, "yarn-site.xml", "mapred-site.xml", "capacity-scheduler.xml") {
		return "", false
	}
	dir = own
	for at := own; at != filepath.Dir(at) && !holds(at, "ansible.cfg", ".git"); at = filepath.Dir(at) {
		if isPart(filepath.Base(at)) && mayBeAt(filepath.Dir(at)) {
			dir, ok = filepath.Dir(at), true
		}
	}
	return dir, ok
}

func isPart(name string) bool {
	return slices.Contains([]string{
		"roles", "group_vars", "host_vars", "inventories", "inventory", "playbooks", "templates", "defaults", "vars", "tasks",
	}, name)
}

func isTopFile(name string) bool {
	stem := strings.TrimSuffix(name, filepath.Ext(name))
	return name == "ansible.cfg" || stem == "hosts" || stem == "inventory" || IsYAML(name) && (stem == "site" || stem == "playbook")
}

func mayBeAt(dir string) bool {
	entries, err := os.ReadDir(dir)
	return err == nil && MayBe(entries)
}

func holds(dir string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Lstat(filepath.Join(dir, name))
		return err == nil
	})
}
