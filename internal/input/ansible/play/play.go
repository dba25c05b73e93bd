// Package play follows Ansible's playbooks for each host, runs nothing, and renders the files that their tasks would write.
package play

import (
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/input/ansible/inventory"
	"caplint/internal/input/ansible/repo"
	"caplint/internal/jinja"
)

// NeedsInventory is what a value Needs that turns on hosts or groups, where no inventory was read.
const NeedsInventory = "an inventory (--inventory)"

// maxNesting bounds includes and roles within each other.
const maxNesting = 32

// Settings are what ansible.cfg and the command line decide.
type Settings struct {
	RolesPath   []string
	MergeHashes bool
	Extra       *jinja.Dict
}

// A Player follows playbooks on one inventory.
type Player struct {
	*repo.Repo
	Settings
	Inventory *inventory.Inventory
	// Guessed is set where Inventory is made up of the groups that the plays name.
	Guessed bool
	// Missing are the roles that are named, and not in the repository.
	Missing []string

	groups     jinja.Value
	roles      map[roleKey]*role
	hostLayers map[hostInDir][]layer
	matches    map[string]map[*inventory.Host]bool
	// assigned holds the variables that a task sets on some host, and fromHostVars those that were taken from hostvars.
	assigned, fromHostVars map[string]bool
}

type hostInDir struct {
	host *inventory.Host
	dir  string
}

// A Play is an entry of a playbook.
type Play struct {
	jinja.Value
	// Dir holds its playbook, and imports are the import_playbook entries that lead to it.
	Dir     string
	imports []jinja.Value
}

// A Playbook is a file's plays, with those of the files that it imports.
type Playbook struct {
	Path    string
	Plays   []Play
	Imports []string
}

// ReadPlaybook returns no plays for a file that is no playbook.
func ReadPlaybook(r *repo.Repo, path string) *Playbook {
	book := &Playbook{Path: path}
	book.read(r, path, nil)
	return book
}

func (book *Playbook) read(r *repo.Repo, path string, imports []jinja.Value) {
	f := r.File(path)
	if f == nil || len(imports) > maxNesting {
		return
	}
	if strings.Contains(f.Text, "hosts:") {
		r.Load(f)
	}
	for _, entry := range f.Peek().Items() {
		module, args := moduleOf(entry, "import_playbook", "include")
		switch name, _, _ := strings.Cut(args.Text(), " "); {
		case r.Engine.Charge(100) != nil:
		case entry.Field("hosts").Data != nil:
			book.Plays = append(book.Plays, Play{entry, filepath.Dir(path), imports})
		case module != "":
			book.Imports = append(book.Imports, filepath.Join(filepath.Dir(path), name))
			book.read(r, filepath.Join(filepath.Dir(path), name), append(slices.Clip(imports), entry))
		}
	}
}

// RolePlaybook applies one role to all hosts, for a role that comes with no playbook.
func RolePlaybook(r *repo.Repo, dir string) *Playbook {
	entry := &jinja.Dict{}
	entry.Set(jinja.Of("hosts"), jinja.Of("all"))
	entry.Set(jinja.Of("roles"), jinja.ListOf(pathValue("role_path", dir)))
	return &Playbook{Path: dir, Plays: []Play{{Value: jinja.Of(entry), Dir: r.Dir}}}
}

// NewPlayer makes up an inventory if it is given none.
func NewPlayer(r *repo.Repo, settings Settings, inv *inventory.Inventory, books []*Playbook) *Player {
	p := &Player{
		Repo: r, Settings: settings, Inventory: inv, Guessed: inv == nil, groups: jinja.Of(&jinja.Dict{}),
		roles: map[roleKey]*role{}, hostLayers: map[hostInDir][]layer{}, matches: map[string]map[*inventory.Host]bool{},
		assigned: map[string]bool{},
	}
	if p.Guessed {
		p.Inventory = p.guessInventory(books)
	}
	for _, g := range p.Inventory.Groups {
		names := make([]string, len(g.Hosts))
		for i, h := range g.Hosts {
			names[i] = h.Name
		}
		p.groups.Dict().Set(jinja.Of(g.Name), jinja.Strings(names))
	}
	return p
}

// guessInventory has one host in each group that a play names.
func (p *Player) guessInventory(books []*Playbook) *inventory.Inventory {
	inv := inventory.New("", p.Dir)
	for _, book := range books {
		for _, play := range book.Plays {
			pattern, _ := p.pattern(play)
			for _, term := range inventory.Terms(pattern) {
				if name, _, _ := strings.Cut(term, "["); name != "all" && !strings.ContainsAny(name, "!&*~") {
					inv.Add(name, "a host of "+name)
				}
			}
		}
	}
	if len(inv.Hosts) == 0 {
		inv.Add("all", "a host")
	}
	_ = inv.Close() // It has no children, and so no cycle.
	return inv
}

// pattern returns a play's hosts. If they are unknown, they may be any.
func (p *Player) pattern(play Play) (pattern, needs string) {
	layers := append(layerOf(play.Field("vars")), layer{vars: p.Extra})
	var terms []string
	vars := func(name string) jinja.Value { return p.lookup(name, layers, nil) }
	for _, term := range asList(p.Engine.Evaluate(play.Field("hosts"), vars)) {
		if term.Needs() != "" {
			return "all", term.Needs()
		}
		terms = append(terms, term.Text())
	}
	return strings.Join(terms, ","), ""
}

// targets reports whether a play runs on a host, and what is needed to be sure.
func (p *Player) targets(play Play, h *inventory.Host) (runs bool, needs string) {
	pattern, needs := p.pattern(play)
	if p.matches[pattern] == nil {
		_ = p.Engine.Charge(len(inventory.Terms(pattern)) * len(p.Inventory.Hosts))
		p.matches[pattern] = p.Inventory.Match(pattern)
	}
	return p.matches[pattern][h], needs
}

func asList(v jinja.Value) []jinja.Value {
	if _, isList := v.Data.(*jinja.List); isList && v.Needs() == "" || v.Data == nil {
		return v.Items()
	}
	return []jinja.Value{v}
}

// A playState is what the tasks of a play share.
type playState struct {
	vars, roleDefaults, roleVars []layer
	// ran holds the roles that need not run again.
	ran map[*role]bool
	// ended is set once the play has ended for the host, and mayHaveEnded once it may have.
	ended        bool
	mayHaveEnded []doubt
}

func (r *run) follow(play Play) {
	runs, needs := r.targets(play, r.host)
	if !runs {
		return
	}
	s := scope{run: r, play: &playState{ran: map[*role]bool{}}, playbookDir: play.Dir, dir: play.Dir}
	if needs != "" {
		s = s.inDoubt(doubt{play.Field("hosts").Text(), needs})
	}
	if s.Guessed {
		s.joinOtherGroups(NeedsInventory)
	}
	s.play.vars = layerOf(play.Field("vars"))
	for _, entry := range slices.Backward(play.imports) {
		s.play.vars = append(s.play.vars, layerOf(entry.Field("vars"))...)
		s.conditions = append(s.conditions, asList(entry.Field("when"))...)
	}
	for _, prompt := range play.Field("vars_prompt").Items() {
		s.play.vars = append(s.play.vars, unknownLayer(prompt.Field("name").Text()))
	}
	lists := []jinja.Value{play.Field("pre_tasks"), play.Field("tasks"), play.Field("post_tasks")}
	for _, entry := range play.Field("roles").Items() {
		s.publish(s.findRole(roleName(entry), jinja.Value{}))
	}
	for _, list := range lists {
		s.publishImports(list)
	}
	for _, entry := range asList(play.Field("vars_files")) {
		s.play.vars = append(s.play.vars, s.firstVarsFile(asList(entry))...)
	}
	s.tasks(lists[0])
	for _, entry := range play.Field("roles").Items() {
		s.listedRole(entry)
	}
	s.tasks(lists[1])
	s.tasks(lists[2])
}

func unknownLayer(name string) layer {
	vars := &jinja.Dict{}
	vars.Set(jinja.Of(name), jinja.Needing(name))
	return layer{vars: vars}
}
