package play

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/input/ansible/inventory"
)

// maxNamedHosts is the most hosts of one kind that are told apart by their names. With more, inventory_hostname is unknown.
const maxNamedHosts = 64

// A run is one playbook on one host.
type run struct {
	*Player
	host      *inventory.Host
	anonymous bool
	// included and facts are what include_vars and set_fact have set.
	included, facts []layer
	// otherGroups are the variables of the groups that the host may be in too.
	otherGroups []layer
	// written holds by name what each file may be, and lost the scopes of the roles whose tasks could not all be followed.
	written map[string][]*File
	lost    map[string]scope
	// added holds by name what the host's playbooks add to each file.
	added map[string][]addition
	// used holds the names of the host's variables that have been looked up.
	used map[string]bool
}

// A Deployment is the files that some hosts all get. A name has several where it is unknown which one Hadoop reads.
type Deployment struct {
	Hosts []*inventory.Host
	Files map[string][]*File
}

// A kind is the hosts that are in the same groups and plays.
type kind struct {
	hosts int
	used  map[string]bool
	// deployments are by the hosts' own values of the variables that are used.
	deployments map[string]*Deployment
}

// Deploy follows the playbooks on every host. It starts again if hostvars gave a variable that a later host turned out to set.
func (p *Player) Deploy(books []*Playbook) ([]*Deployment, error) {
	for {
		p.fromHostVars = map[string]bool{}
		deployments, err := p.deployAll(books)
		if err != nil || !slices.ContainsFunc(slices.Collect(maps.Keys(p.fromHostVars)), p.isAssigned) {
			return deployments, err
		}
	}
}

// isAssigned reports whether a task overrides on some host what the inventory gives.
func (p *Player) isAssigned(name string) bool {
	_, given := p.Extra.Get(name)
	return p.assigned[name] && !given
}

// deployAll follows the playbooks only once for hosts that nothing tells apart.
func (p *Player) deployAll(books []*Playbook) (deployments []*Deployment, err error) {
	kinds, kindOf := map[string]*kind{}, map[*inventory.Host]*kind{}
	var dirs []string
	hosts := append(slices.Clip(p.Inventory.Hosts), p.Inventory.Localhost)
	for _, h := range hosts {
		key := fmt.Append(nil, groupNames(h))
		for _, book := range books {
			for _, play := range book.Plays {
				runs, _ := p.targets(play, h)
				key = fmt.Append(key, runs)
				if !slices.Contains(dirs, play.Dir) {
					dirs = append(dirs, play.Dir)
				}
			}
		}
		if kinds[string(key)] == nil {
			kinds[string(key)] = &kind{used: map[string]bool{}, deployments: map[string]*Deployment{}}
		}
		kindOf[h] = kinds[string(key)]
		kindOf[h].hosts++
		if err := p.Engine.Charge(len(key)); err != nil {
			return nil, err
		}
	}
	for _, h := range hosts {
		k := kindOf[h]
		d := k.deployments[p.ownValues(h, k, dirs)]
		if d == nil {
			d = &Deployment{Files: p.deploy(books, h, k)}
			k.deployments[p.ownValues(h, k, dirs)], deployments = d, append(deployments, d)
		}
		d.Hosts = append(d.Hosts, h)
		if err := p.Engine.Charge(1); err != nil {
			return nil, err
		}
	}
	return slices.DeleteFunc(deployments, func(d *Deployment) bool { return len(d.Files) == 0 }), nil
}

// ownValues describes what the host has of the variables that hosts of its kind have used.
func (p *Player) ownValues(h *inventory.Host, k *kind, dirs []string) string {
	key := fmt.Append(nil, len(k.used))
	if k.hosts <= maxNamedHosts && (k.used["inventory_hostname"] || k.used["inventory_hostname_short"]) {
		key = append(key, h.Name...)
	}
	for _, dir := range dirs {
		for _, l := range p.ownLayers(h, dir) {
			if l.hidden || l.broken != nil {
				key = fmt.Appendf(key, " %p", l.broken)
			}
			for name, v := range l.vars.All {
				if k.used[name.Text()] {
					key = fmt.Appendf(key, " %s=%T%q%p%p", name.Text(), v.Data, v.Text(), v.Items(), v.Dict())
				}
			}
		}
	}
	return string(key)
}

// deploy returns a host's files. Playbooks may be run in any order, so each one's count, but site.yml is taken to be the whole.
func (p *Player) deploy(books []*Playbook, h *inventory.Host, k *kind) map[string][]*File {
	written, guessed, bySite := map[string][]*File{}, map[string][]*File{}, map[string][]*File{}
	added := map[string][]addition{}
	for _, book := range books {
		r := &run{
			Player: p, host: h, anonymous: k.hosts > maxNamedHosts,
			written: map[string][]*File{}, lost: map[string]scope{}, added: added, used: k.used,
		}
		for _, play := range book.Plays {
			r.follow(play)
		}
		for _, l := range slices.Concat(r.included, r.facts) {
			for name := range l.vars.All {
				p.assigned[name.Text()] = true
			}
		}
		for name, files := range r.written {
			written[name] = append(written[name], files...)
			if book.IsSite() {
				bySite[name] = append(bySite[name], files...)
			}
		}
		for _, dir := range slices.Sorted(maps.Keys(r.lost)) {
			for _, f := range r.lost[dir].guess(dir) {
				guessed[f.Name] = append(guessed[f.Name], f)
			}
		}
	}
	maps.Copy(guessed, written)
	maps.Copy(guessed, bySite)
	for name, additions := range added {
		if guessed[name] == nil {
			guessed[name] = []*File{additions[0].unread}
		}
		for _, f := range guessed[name] {
			for _, a := range additions {
				f.Added = append(f.Added, a.text)
			}
		}
	}
	return renderNeeded(guessed)
}

// IsSite reports whether the playbook has the name that Ansible's own layout gives to the one for everything.
func (book *Playbook) IsSite() bool { return strings.HasPrefix(filepath.Base(book.Path), "site.") }
