// Package inventory reads Ansible's static inventories: hosts, their groups, and the variables that stand beside them.
package inventory

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"caplint/internal/input/ansible/repo"
	"caplint/internal/jinja"
)

// maxEntries bounds the hosts and groups of an inventory, each counted in every group that lists it.
const maxEntries = 500_000

// An Inventory is the hosts of one deployment.
type Inventory struct {
	// Path is its file or directory, and Dir holds its group_vars and host_vars.
	Path, Dir string
	Hosts     []*Host
	Groups    []*Group
	// Localhost is the host that a play may name though no inventory has it. It is not among Hosts.
	Localhost *Host

	hosts   map[string]*Host
	groups  map[string]*Group
	entries int
}

// A Host is one machine.
type Host struct {
	Name string
	Vars jinja.Dict
	// Groups are all that it is in but "all", in the order in which their variables apply.
	Groups []*Group
}

// A Group is a set of hosts.
type Group struct {
	Name string
	Vars jinja.Dict
	// Hosts include those of the groups within it.
	Hosts []*Host

	own      []*Host
	children []*Group
	depth    int
}

// New returns an inventory with no hosts.
func New(path, dir string) *Inventory {
	inv := &Inventory{Path: path, Dir: dir, hosts: map[string]*Host{}, groups: map[string]*Group{}}
	inv.Localhost = &Host{Name: "localhost"}
	inv.group("all").children = []*Group{inv.group("ungrouped")}
	return inv
}

// Load reads a file, or all the files of a directory. Its errors name the file and the line.
func Load(r *repo.Repo, path string) (*Inventory, error) {
	inv, files := New(path, filepath.Dir(path)), []string{path}
	if err := r.Engine.Charge(100); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	defer func() { _ = r.Engine.Charge(10 * inv.entries) }() // The next one to be loaded finds out.
	if r.IsDir(path) {
		inv.Dir, files = path, Files(r, path)
	}
	for _, name := range files {
		if err := inv.read(r.File(name)); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	if err := inv.Close(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return inv, nil
}

// Files returns those below a directory that Ansible takes for inventories.
func Files(r *repo.Repo, dir string) (files []string) {
	ignored := []string{".pyc", ".pyo", ".swp", ".bak", "~", ".rpm", ".md", ".txt", ".rst", ".orig", ".cfg", ".retry"}
	for path := range r.Walk(dir) {
		within := filepath.ToSlash(strings.TrimPrefix(path, dir))
		isVars := strings.Contains(within, "group_vars/") || strings.Contains(within, "host_vars/")
		if !isVars && !slices.ContainsFunc(ignored, func(suffix string) bool { return strings.HasSuffix(path, suffix) }) {
			files = append(files, path)
		}
	}
	return files
}

// ErrDynamic is wrapped by the error for an inventory whose hosts only Ansible could find.
var ErrDynamic = errors.New("its hosts are known only when Ansible runs")

func (inv *Inventory) read(f *repo.File) error {
	switch {
	case f == nil:
		return errors.New("there is no such inventory within the repository or --include-root")
	case f.Failure != nil && f.Text == "":
		return f.Failure
	case f.Encrypted || strings.HasPrefix(f.Text, "#!"):
		return ErrDynamic
	}
	switch filepath.Ext(f.Path) {
	case ".yml", ".yaml", ".json":
		top := f.Peek()
		if f.Failure == nil {
			return inv.readYAML(top)
		}
		// Ansible tries the INI format next, whatever the name.
		if !strings.Contains("\n"+f.Text, "\n[") {
			return fmt.Errorf("line %d: %w", f.Failure.Span.Position().Line, f.Failure)
		}
	case "":
		if f.Peek().Dict() != nil {
			return inv.readYAML(f.Peek())
		}
	}
	return inv.readINI(f)
}

func (inv *Inventory) group(name string) *Group {
	if inv.groups[name] == nil {
		inv.groups[name] = &Group{Name: name}
		inv.Groups = append(inv.Groups, inv.groups[name])
	}
	return inv.groups[name]
}

// Group returns nil if there is none of that name.
func (inv *Inventory) Group(name string) *Group { return inv.groups[name] }

// Host returns nil if there is none of that name.
func (inv *Inventory) Host(name string) *Host { return inv.hosts[name] }

// Add puts a host into a group.
func (inv *Inventory) Add(group, name string) *Host {
	if inv.hosts[name] == nil {
		inv.hosts[name] = &Host{Name: name}
		inv.Hosts = append(inv.Hosts, inv.hosts[name])
	}
	g := inv.group(group)
	g.own = append(g.own, inv.hosts[name])
	return inv.hosts[name]
}

func (inv *Inventory) addHosts(g *Group, pattern string, vars *jinja.Dict) error {
	if strings.ContainsAny(pattern, "{}$<>=") {
		return ErrDynamic
	}
	if i := strings.LastIndexByte(pattern, ':'); i > strings.LastIndexByte(pattern, ']') && !strings.Contains(pattern[:i], "::") {
		if _, err := strconv.Atoi(pattern[i+1:]); err != nil {
			return fmt.Errorf("%q is no host: a port must follow the colon", pattern)
		}
		pattern = pattern[:i]
	}
	return expand(pattern, func(name string) error {
		h := inv.Add(g.Name, name)
		for key, v := range vars.All {
			h.Vars.Set(key, v)
			inv.entries++
		}
		return inv.count(1 + len(name)/64)
	})
}

func (inv *Inventory) count(entries int) error {
	inv.entries += entries
	if inv.entries > maxEntries {
		return fmt.Errorf("it has more than the %d hosts, memberships and host variables that caplint reads", maxEntries)
	}
	return nil
}

// Close works out what is in each group, once all hosts have been added.
func (inv *Inventory) Close() error {
	all, ungrouped := inv.Groups[0], inv.Groups[1]
	isChild, isGrouped := map[*Group]bool{}, map[*Host]bool{}
	for i, g := range inv.Groups {
		for _, child := range g.children {
			isChild[child] = true
		}
		for _, h := range g.own {
			isGrouped[h] = isGrouped[h] || i > 1
		}
	}
	all.children = append(all.children, slices.DeleteFunc(slices.Clone(inv.Groups[1:]), func(g *Group) bool { return isChild[g] })...)
	ungrouped.own = slices.DeleteFunc(slices.Clone(inv.Hosts), func(h *Host) bool { return isGrouped[h] })
	for _, g := range inv.Groups {
		if err := inv.collect(g); err != nil {
			return err
		}
	}
	if err := inv.deepen(all); err != nil {
		return err
	}
	for _, h := range inv.Hosts {
		h.Groups = slices.DeleteFunc(h.Groups, func(g *Group) bool { return g == all })
		slices.SortFunc(h.Groups, func(a, b *Group) int {
			return cmp.Or(a.depth-b.depth, a.priority()-b.priority(), strings.Compare(a.Name, b.Name))
		})
	}
	return nil
}

// collect lists a group's hosts level by level, as Group._get_hosts does.
func (inv *Inventory) collect(g *Group) error {
	seenGroups, seenHosts := map[*Group]bool{g: true}, map[*Host]bool{}
	for queue := []*Group{g}; len(queue) > 0; queue = queue[1:] {
		for _, h := range queue[0].own {
			if !seenHosts[h] {
				seenHosts[h], g.Hosts, h.Groups = true, append(g.Hosts, h), append(h.Groups, g)
			}
		}
		for _, child := range queue[0].children {
			if child == g {
				return fmt.Errorf("the group %s is among its own children", g.Name)
			}
			if !seenGroups[child] {
				seenGroups[child], queue = true, append(queue, child)
			}
		}
		if err := inv.count(len(queue[0].own) + len(queue[0].children)); err != nil {
			return err
		}
	}
	return nil
}

// deepen gives each group its longest distance from "all".
func (inv *Inventory) deepen(g *Group) error {
	err := inv.count(len(g.children))
	for _, child := range g.children {
		if err == nil && child.depth <= g.depth {
			child.depth = g.depth + 1
			err = inv.deepen(child)
		}
	}
	return err
}

func (g *Group) priority() int {
	v, _ := g.Vars.Get("ansible_group_priority")
	if n, err := strconv.Atoi(v.Text()); err == nil {
		return n
	}
	return 1
}
