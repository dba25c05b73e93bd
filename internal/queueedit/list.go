package queueedit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
)

// editList changes which children the parent has, and drops the keys of those that go.
func (p *planner) editList(parent *capacity.Queue) error {
	s := parent.Setting(queuesKey)
	if !s.Known() {
		return fmt.Errorf("the children of %s are unknown: %s needs rendering or a variable", parent.Path, s.Key)
	}
	names := slices.DeleteFunc(s.TrimmedStrings(), func(name string) bool { return name == "" })
	edited := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return p.removed[parent.Path+"."+name] })
	for _, child := range parent.Children {
		if p.removed[child.Path] {
			p.removeKeys(child, edited)
		}
	}
	for _, path := range p.addedBelow(parent) {
		edited = append(edited, nameOf(path))
		left := slices.DeleteFunc(slices.Clone(p.conf().KeysWithPrefix(keyOf(path, "", ""))), func(key string) bool {
			return key == keyOf(path, p.label, capacityKey)
		})
		if len(left) > 0 {
			p.note("%s takes up %s that the files have for it already.", path, phrase.Count(len(left), "setting"))
		}
	}
	switch {
	case len(edited) == 0 && parent.Parent == nil:
		return errors.New("root would have no queue left")
	case len(edited) == 0 && parent.AutoCreation == capacity.NoAutoCreation:
		// A parent's policy is none for a leaf.
		p.remove(parent.Key(orderingKey))
	case parent.Leaf:
		p.handDown(parent)
	}
	if !slices.Equal(names, edited) {
		p.set(s.Key, strings.Join(edited, separatorOf(s.Value)))
	}
	return p.grantLabel(parent)
}

// removeKeys spares the keys of a sibling such as a.b, which look like those of a.
func (p *planner) removeKeys(q *capacity.Queue, siblings []string) {
	lookalikes := slices.DeleteFunc(slices.Clone(siblings), func(name string) bool { return !strings.HasPrefix(name, nameOf(q.Path)+".") })
	for _, key := range p.conf().KeysWithPrefix(q.Key("")) {
		if !slices.ContainsFunc(lookalikes, func(name string) bool { return strings.HasPrefix(key, q.Parent.Key(name+".")) }) {
			p.remove(key)
		}
	}
}

// handDown moves the settings that only a leaf has to the first children of one, as Hadoop would ignore or refuse them.
func (p *planner) handDown(leaf *capacity.Queue) {
	for _, suffix := range []string{orderingKey, "user-limit-factor", "minimum-user-limit-percent", "maximum-am-resource-percent"} {
		s := leaf.Setting(suffix)
		if !s.IsSet() || !s.Known() {
			continue
		}
		p.remove(s.Key)
		for _, path := range p.addedBelow(leaf) {
			p.set(keyOf(path, "", suffix), s.Value)
		}
		p.note("%s becomes a parent, so its %s goes to its children.", leaf.Path, suffix)
	}
}

// separatorOf returns the first comma of a list with the white space after it.
func separatorOf(list string) string {
	_, rest, _ := strings.Cut(list, ",")
	return "," + rest[:len(rest)-len(strings.TrimLeft(rest, " \t\n"))]
}

func (p *planner) addedBelow(parent *capacity.Queue) []string {
	return slices.DeleteFunc(slices.Clone(p.added), func(path string) bool { return parentOf(path) != parent.Path })
}

// grantLabel lets the children that get a share of the partition use it. A new queue inherits its parent's labels.
func (p *planner) grantLabel(parent *capacity.Queue) error {
	if !parent.CanAccess(p.label) && slices.ContainsFunc(p.childPaths(parent), p.hasTarget) {
		return fmt.Errorf("%s has no access to partition %s: give it a share there first", parent.Path, p.label)
	}
	for _, child := range parent.Children {
		if p.hasTarget(child.Path) && !child.CanAccess(p.label) {
			p.set(child.Key(labelsKey), strings.Join(append(slices.Clone(child.Labels), p.label), ","))
			p.note("%s gains access to partition %s.", child.Path, p.label)
		}
	}
	return nil
}

func (p *planner) hasTarget(path string) bool {
	_, has := p.targets[path]
	return has
}

// childPaths lists the children as they will be.
func (p *planner) childPaths(parent *capacity.Queue) []string {
	var paths []string
	for _, child := range listedChildren(parent) {
		if !p.removed[child.Path] {
			paths = append(paths, child.Path)
		}
	}
	return append(paths, p.addedBelow(parent)...)
}

func listedChildren(parent *capacity.Queue) []*capacity.Queue {
	return slices.DeleteFunc(slices.Clone(parent.Children), func(q *capacity.Queue) bool { return q.Dynamic })
}

// labelsOf returns "", the given labels, and those in which the parent or a child has a capacity.
func (d *draft) labelsOf(parent *capacity.Queue, more ...string) []string {
	labels := append([]string{""}, more...)
	for _, q := range append(listedChildren(parent), parent) {
		prefix := q.Key(labelsKey + ".")
		for _, key := range d.conf().KeysWithPrefix(prefix) {
			if label, suffix, _ := strings.Cut(key[len(prefix):], "."); suffix == capacityKey {
				labels = append(labels, label)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(labels)))
}
