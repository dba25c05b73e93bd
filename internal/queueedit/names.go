package queueedit

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"caplint/capacity"
	"caplint/internal/spell"
)

// lookUp turns the request's names into paths, and refuses a request that asks two things of one queue.
func (p *planner) lookUp(r Request) error {
	// Parents go first, so that one request can add a queue and its children.
	adds := slices.Clone(r.Add)
	slices.SortStableFunc(adds, func(a, b Target) int { return depthOf(a.Queue) - depthOf(b.Queue) })
	var named []string
	for _, t := range adds {
		path, err := p.newPath(t.Queue)
		if err != nil {
			return fmt.Errorf("--add %s: %w", t.Queue, err)
		}
		p.targets[path], p.added, named = t.Share, append(p.added, path), append(named, path)
	}
	for _, t := range r.Set {
		path, err := p.existingPath(t.Queue)
		if err != nil {
			return fmt.Errorf("--set %s: %w", t.Queue, err)
		}
		p.targets[path], named = t.Share, append(named, path)
	}
	for _, name := range r.Remove {
		path, err := p.existingPath(name)
		if err != nil {
			return fmt.Errorf("--remove %s: %w", name, err)
		}
		p.removed[path], named = true, append(named, path)
	}
	for i, path := range named {
		if slices.Contains(named[:i], path) {
			return fmt.Errorf("%s is named twice", path)
		}
		for above := parentOf(path); above != ""; above = parentOf(above) {
			if p.removed[above] {
				return fmt.Errorf("%s goes with %s, which is removed", path, above)
			}
		}
	}
	return p.lookUpKept(r.Keep, named)
}

func depthOf(name string) int { return strings.Count(strings.TrimPrefix(name, "root."), ".") }

func (p *planner) lookUpKept(names, changed []string) error {
	for _, name := range names {
		path, err := p.existingPath(name)
		if err != nil {
			return fmt.Errorf("--keep %s: %w", name, err)
		}
		for at := path; at != ""; at = parentOf(at) {
			if slices.Contains(changed, at) {
				return fmt.Errorf("--keep %s: its guarantee moves with %s, which is to change", name, at)
			}
			p.kept[at] = true
		}
	}
	return nil
}

func (p *planner) existingPath(name string) (string, error) {
	q, err := p.find(name)
	switch {
	case err != nil:
		return "", err
	case q.Parent == nil:
		return "", errors.New("root always has the whole cluster")
	case q.Dynamic:
		return "", errors.New("no file lists that queue: Hadoop creates it")
	}
	return q.Path, nil
}

// match also takes a path without its "root.".
func (p *planner) match(name string) (q *capacity.Queue, ambiguous []*capacity.Queue) {
	q, ambiguous = p.before.FindQueue(name)
	if q == nil && len(ambiguous) == 0 {
		return p.before.FindQueue("root." + name)
	}
	return q, ambiguous
}

func (p *planner) find(name string) (*capacity.Queue, error) {
	q, ambiguous := p.match(name)
	if len(ambiguous) > 0 {
		return nil, fmt.Errorf("several queues are named %s: give its path, such as %s", name, ambiguous[0].Path)
	}
	if q != nil {
		return q, nil
	}
	var names []string
	for _, other := range p.before.Queues {
		names = append(names, other.Name)
	}
	if meant := spell.Meant(nameOf(name), slices.Values(names)); meant != "" {
		return nil, fmt.Errorf("there is no queue %s; did you mean %s?", name, meant)
	}
	return nil, fmt.Errorf("there is no queue %s; caplint queues lists them", name)
}

// isName is false of what a list, a mapping or XML would not hold as one name.
func isName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsPrint(r) || r == unicode.ReplacementChar || strings.ContainsRune(" ,:${}", r)
	})
}

// newPath puts a bare name below root.
func (p *planner) newPath(name string) (string, error) {
	parent, leaf := parentOf(name), nameOf(name)
	switch {
	case !isName(leaf):
		return "", errors.New("a queue's name is not empty, and has no space, control character, comma, colon or variable")
	case name == "root":
		return "", errors.New("root is always there")
	case parent == "":
		parent = "root"
	case slices.Contains(p.added, "root."+parent):
		parent = "root." + parent
	case !slices.Contains(p.added, parent):
		q, err := p.find(parent)
		if err != nil {
			return "", err
		}
		parent = q.Path
	}
	path := parent + "." + leaf
	if q, _ := p.before.FindQueue(path); q != nil {
		return "", fmt.Errorf("%s is there already; --set changes its share", path)
	}
	return path, nil
}
