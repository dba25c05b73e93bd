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
	// hidden is set for a file that is encrypted or not in the repository, and broken for one that cannot be parsed.
	hidden bool
	broken *repo.File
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
		if f.Encrypted {
			layers = append(layers, layer{hidden: true})
		} else if f.Failure != nil {
			layers = append(layers, layer{broken: f})
		}
		for _, part := range append([]jinja.Value{v}, v.Items()...) {
			layers = append(layers, layer{vars: part.Dict(), doubts: doubts})
		}
	}
	return layers
}

// lookup returns a variable from the last of the layers that has it, for a task that runs on the given doubts.
// Of a hidden file it assumes only that it sets nothing which another file sets too.
func (p *Player) lookup(name string, layers []layer, given []doubt) jinja.Value {
	_ = p.Engine.Charge(len(layers) / 8) // The engine stops at its own next step.
	missing := jinja.Of(jinja.Undefined(name))
	for i, l := range slices.Backward(layers) {
		v, found := l.vars.Get(name)
		open := slices.IndexFunc(l.doubts, func(d doubt) bool { return !slices.Contains(given, d) })
		switch {
		case l.hidden:
			missing = jinja.Needing(name)
		case l.broken != nil && (l.broken.Text == "" || strings.Contains(l.broken.Text, name)):
			return jinja.Needing(l.broken.Mended())
		case !found:
		case open >= 0:
			return jinja.Needing(l.doubts[open].needs)
		case p.MergeHashes && v.Dict() != nil:
			lower := p.lookup(name, layers[:i], given)
			// Ansible merges some layers among themselves first, so a scalar between two dictionaries may or may not part them.
			hasDict := func(l layer) bool { return jinja.Of(l.vars).Field(name).Dict() != nil }
			if lower.Dict() == nil && slices.ContainsFunc(layers[:i], hasDict) {
				return jinja.Needing(name)
			}
			return p.Engine.Merge(lower, v)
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
	}
	p.hostLayers[key] = append(layers, p.ownLayers(h, playbookDir)...)
	return p.hostLayers[key]
}

// joinOtherGroups lets the host be in any group that has variables and is not in the inventory.
func (s scope) joinOtherGroups(needs string) {
	s.otherGroups = nil
	for _, dir := range slices.Compact([]string{s.Inventory.Dir, s.playbookDir}) {
		for _, e := range s.List(filepath.Join(dir, "group_vars")) {
			if name := strings.TrimSuffix(e.Name(), filepath.Ext(e.Name())); s.Inventory.Group(name) == nil {
				s.otherGroups = append(s.otherGroups, s.entityLayers(dir, "group_vars", name, doubt{name, needs})...)
			}
		}
	}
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
		s.play.roleDefaults, s.roleDefaults, s.inventoryLayers(s.host, s.playbookDir), s.otherGroups,
		s.play.vars, s.play.roleVars, s.roleVars, s.taskVars, s.included, s.facts,
		s.roleParams, s.includeParams, []layer{{vars: s.Extra}}, s.loopVars)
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
