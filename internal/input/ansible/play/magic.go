package play

import (
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/input/ansible/inventory"
	"caplint/internal/jinja"
)

// isSetByRun reports whether Ansible may give the name a value that no file holds, as it does to facts.
func isSetByRun(name string) bool {
	prefixes := []string{"ansible_", "facter_", "ohai_", "ec2_", "template_", "inventory_", "discovered_", "getent_"}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		slices.Contains([]string{"play_hosts", "role_names", "omit", "environment", "module_setup", "gather_subset"}, name)
}

// magic returns the variables that Ansible itself sets.
func (s scope) magic(h *inventory.Host, name string, vars jinja.Vars) (v jinja.Value, ok bool) {
	isHostName := name == "inventory_hostname" || name == "inventory_hostname_short"
	switch {
	case s.Guessed && (isHostName || name == "groups" || name == "group_names" || name == "hostvars"):
		return jinja.Needing(NeedsInventory), true
	case isHostName && h == s.host && s.anonymous:
		return jinja.Needing(name), true
	case name == "inventory_hostname":
		return jinja.Of(h.Name), true
	case name == "inventory_hostname_short" && strings.Trim(h.Name, "0123456789.") != "":
		short, _, _ := strings.Cut(h.Name, ".")
		return jinja.Of(short), true
	case name == "groups":
		return s.groups, true
	case name == "group_names":
		return jinja.Strings(slices.Sorted(slices.Values(groupNames(h)))), true
	case name == "hostvars":
		return jinja.Of(jinja.Object(s.hostVars)), true
	case name == "vars":
		return jinja.Of(jinja.Object(func(name string) jinja.Value { return s.Engine.Variable(name, vars) })), true
	case name == "playbook_dir":
		return pathValue(name, s.playbookDir), true
	case name == "inventory_dir":
		return pathValue(name, s.Inventory.Dir), true
	case name == "role_path" && s.role != nil:
		return pathValue(name, s.role.dir), true
	case name == "role_name" && s.role != nil:
		return jinja.Of(filepath.Base(s.role.dir)), true
	}
	return v, false
}

func groupNames(h *inventory.Host) (names []string) {
	for _, g := range h.Groups {
		names = append(names, g.Name)
	}
	return names
}

// hostVars knows what the inventory gives a host. A variable that a task sets on any host is unknown.
func (s scope) hostVars(hostName string) jinja.Value {
	h := s.Inventory.Host(hostName)
	if h == nil {
		return jinja.Needing("the variables of the host " + hostName)
	}
	inventoryVars := s.varsOf(h, append(slices.Clip(s.inventoryLayers(h, s.playbookDir)), layer{vars: s.Extra}))
	vars := func(name string) jinja.Value {
		if s.isAssigned(name) {
			return jinja.Needing(name)
		}
		s.fromHostVars[name] = true
		return inventoryVars(name)
	}
	return jinja.Of(jinja.Object(func(name string) jinja.Value { return s.Engine.Variable(name, vars) }))
}
