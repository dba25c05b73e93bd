package play

import (
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/input/ansible/inventory"
	"caplint/internal/input/ansible/repo"
	"caplint/internal/jinja"
)

// A doubt is a condition of which only a run would tell. Those with the same text are taken to agree.
type doubt struct{ text, needs string }

// A layer is one source of variables.
type layer struct {
	vars *jinja.Dict
	// file is set where the variables could not be read from it.
	file *repo.File
	// doubts are the conditions on which the layer applies.
	doubts []doubt
}

func layerOf(v jinja.Value) []layer {
	if v.Dict() == nil {
		return nil
	}
	return []layer{{vars: v.Dict()}}
}

func (p *Player) fileLayers(files []*repo.File, doubts ...doubt) (layers []layer) {
	for _, f := range files {
		v := p.Load(f)
		if f.Encrypted || f.Failure != nil {
			layers = append(layers, layer{file: f})
		}
		for _, part := range append([]jinja.Value{v}, v.Items()...) {
			layers = append(layers, layer{vars: part.Dict(), doubts: doubts})
		}
	}
	return layers
}

// lookup returns a variable from the last of the layers that has it, for a task that runs on the given doubts.
// Of an encrypted file it assumes only that it sets nothing which another file sets too.
func (p *Player) lookup(name string, layers []layer, given []doubt) jinja.Value {
	_ = p.Engine.Charge(len(layers) / 8) // The engine stops at its own next step.
	missing := jinja.Of(jinja.Undefined(name))
	for i, l := range slices.Backward(layers) {
		v, found := l.vars.Get(name)
		open := slices.IndexFunc(l.doubts, func(d doubt) bool { return !slices.Contains(given, d) })
		switch {
		case l.file != nil && l.file.Encrypted:
			missing = jinja.Needing(name)
		case l.file != nil && (l.file.Text == "" || strings.Contains(l.file.Text, name)):
			return jinja.Needing(l.file.Mended())
		case !found:
		case open >= 0:
			return jinja.Needing(l.doubts[open].needs)
		case p.MergeHashes && v.Dict() != nil:
			return p.Engine.Merge(p.lookup(name, layers[:i], given), v)
		case v.Needs() == repo.VaultPassword:
			return jinja.Value{Data: jinja.Unknown{Needs: name}, At: v.At}
		default:
			return v
		}
	}
	return missing
}

func (p *Player) entityLayers(dir, kind, name string, doubts ...doubt) []layer {
	return p.fileLayers(p.VarsFiles(filepath.Join(dir, kind), name, "", ".yml", ".yaml", ".json"), doubts...)
}

// inventoryLayers returns what the inventory, group_vars and host_vars give a host, in the order of VariableManager.get_vars.
func (p *Player) inventoryLayers(h *inventory.Host, playbookDir string) []layer {
	key := hostInDir{h, playbookDir}
	if layers, ok := p.hostLayers[key]; ok {
		return layers
	}
	dirs := slices.Compact([]string{p.Inventory.Dir, playbookDir})
	layers := []layer{{vars: &p.Inventory.Group("all").Vars}}
	for _, g := range h.Groups {
		layers = append(layers, layer{vars: &g.Vars})
	}
	for _, dir := range dirs {
		layers = append(layers, p.entityLayers(dir, "group_vars", "all")...)
	}
	for _, dir := range dirs {
		for _, g := range h.Groups {
			layers = append(layers, p.entityLayers(dir, "group_vars", g.Name)...)
		}
		for _, e := range p.List(filepath.Join(dir, "group_vars")) {
			// With no inventory, the host may be in any group that no play names.
			if name := strings.TrimSuffix(e.Name(), filepath.Ext(e.Name())); p.Guessed && p.Inventory.Group(name) == nil {
				layers = append(layers, p.entityLayers(dir, "group_vars", name, doubt{name, NeedsInventory})...)
			}
		}
	}
	p.hostLayers[key] = append(layers, p.ownLayers(h, playbookDir)...)
	return p.hostLayers[key]
}

// ownLayers are those that a host shares with no other.
func (p *Player) ownLayers(h *inventory.Host, playbookDir string) []layer {
	layers := []layer{{vars: &h.Vars}}
	for _, dir := range slices.Compact([]string{p.Inventory.Dir, playbookDir}) {
		layers = append(layers, p.entityLayers(dir, "host_vars", h.Name)...)
	}
	return layers
}

// vars returns the variables of a task as they are now.
func (s scope) vars() jinja.Vars {
	layers := slices.Concat(
		s.play.roleDefaults, s.roleDefaults, s.inventoryLayers(s.host, s.playbookDir), s.play.vars, s.play.roleVars, s.roleVars, s.taskVars,
		s.included, s.facts, s.roleParams, s.includeParams, []layer{{vars: s.Extra}}, s.loopVars)
	_ = s.Engine.Charge(len(layers) / 4)
	return s.varsOf(s.host, layers)
}

func (s scope) varsOf(h *inventory.Host, layers []layer) (vars jinja.Vars) {
	return func(name string) jinja.Value {
		if h == s.host {
			s.used[name] = true
		}
		if _, given := s.Extra.Get(name); !given {
			if v, ok := s.magic(h, name, vars); ok {
				return v
			}
		}
		v := s.lookup(name, layers, s.doubts)
		switch {
		case v.Needs() != name:
		case name == "ansible_managed":
			return jinja.Of("Ansible managed")
		case name == "ansible_check_mode":
			return jinja.Of(false)
		case name == "ansible_facts":
			return jinja.Of(jinja.Object(func(fact string) jinja.Value { return s.Engine.Variable("ansible_"+fact, vars) }))
		case isSetByRun(name):
			return jinja.Needing(name)
		}
		return v
	}
}

// isSetByRun reports whether Ansible may give the name a value that no file holds, as it does to facts.
func isSetByRun(name string) bool {
	prefixes := []string{"ansible_", "facter_", "ohai_", "ec2_", "template_", "inventory_", "discovered_", "getent_"}
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(name, prefix) }) ||
		slices.Contains([]string{"play_hosts", "role_names", "omit", "environment", "module_setup", "gather_subset"}, name)
}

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

// hostVars knows only what the inventory gives a host. Any other variable may come of a task that has run there.
func (s scope) hostVars(hostName string) jinja.Value {
	h := s.Inventory.Host(hostName)
	if h == nil {
		return jinja.Needing("the variables of the host " + hostName)
	}
	vars := s.varsOf(h, append(slices.Clip(s.inventoryLayers(h, s.playbookDir)), layer{vars: s.Extra}))
	return jinja.Of(jinja.Object(func(name string) jinja.Value {
		_, given := s.Extra.Get(name)
		if vars(name).Needs() != "" || !given && s.lookup(name, slices.Concat(s.included, s.facts), nil).Needs() != name {
			return jinja.Needing(name)
		}
		return s.Engine.Variable(name, vars)
	}))
}
