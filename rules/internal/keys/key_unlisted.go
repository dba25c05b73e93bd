package keys

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/internal/spell"
	"caplint/lint"
	"caplint/rules/internal/check"
)

const (
	mrv1QueuePrefix = "mapred.capacity-scheduler.queue."
	// maxSiblings bounds the names among which a misspelt queue is sought, so that the search stays linear.
	maxSiblings = 64
)

// An unlistedQueue has settings, but no parent lists it, so the scheduler never builds it.
type unlistedQueue struct {
	path string
	// parent is the deepest listed queue above it, if any.
	parent *capacity.Queue
	// meant is the listed queue that the settings seem to be for, if any.
	meant    *capacity.Queue
	settings []unreadProperty
}

// unlistedQueues is a type of its own so that lint.Shared can keep it.
type unlistedQueues []*unlistedQueue

func unlistedQueuesOf(p *lint.Pass) unlistedQueues {
	s := propertiesOf(p)
	return lint.Shared(p, func(*capacity.Model) unlistedQueues { return s.findUnlistedQueues() })
}

func (s *propertySet) findUnlistedQueues() unlistedQueues {
	var all unlistedQueues
	byPath := map[string]*unlistedQueue{}
	for _, prop := range s.unread {
		if prop.kind != unlistedQueueKey {
			continue
		}
		if byPath[prop.path] == nil {
			parent, _ := s.queues.split(prop.path)
			byPath[prop.path] = &unlistedQueue{path: prop.path, parent: parent}
			all = append(all, byPath[prop.path])
		}
		byPath[prop.path].settings = append(byPath[prop.path].settings, prop)
	}
	if len(all) == 0 {
		return nil
	}
	byName := map[string][]*capacity.Queue{}
	for _, q := range s.model.Queues {
		byName[q.Name] = append(byName[q.Name], q)
	}
	// Below a faulty list of queues, the list is the mistake.
	faulty := map[*capacity.Queue]bool{}
	all = slices.DeleteFunc(all, func(u *unlistedQueue) bool {
		if _, seen := faulty[u.parent]; !seen {
			faulty[u.parent] = u.parent != nil && u.parent.ListFault() != nil
		}
		return faulty[u.parent]
	})
	for _, u := range all {
		u.meant = u.findMeant(s.queues.byPath["root."+u.path], byName)
	}
	return all
}

// findMeant looks for a listed queue of the same name elsewhere, or a sibling with nearly that name, that lacks these settings.
func (u *unlistedQueue) findMeant(belowRoot *capacity.Queue, byName map[string][]*capacity.Queue) *capacity.Queue {
	if belowRoot != nil {
		return belowRoot
	}
	name := u.path[strings.LastIndexByte(u.path, '.')+1:]
	var candidates []*capacity.Queue
	if len(byName[name]) <= maxSiblings {
		candidates = slices.Clone(byName[name])
	}
	if u.parent != nil && u.parent.Path+"."+name == u.path && len(u.parent.Children) <= maxSiblings {
		for _, sibling := range u.parent.Children {
			// Numbered queues are different queues.
			if spell.Near(name, sibling.Name) && spell.SameDigits(name, sibling.Name) {
				candidates = append(candidates, sibling)
			}
		}
	}
	candidates = slices.DeleteFunc(candidates, func(q *capacity.Queue) bool {
		return slices.ContainsFunc(u.settings, func(prop unreadProperty) bool { return q.Setting(prop.suffix).IsSet() })
	})
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

func (u *unlistedQueue) finding() lint.Finding {
	f := u.settings[0].findingAtName()
	for _, prop := range u.settings[1:min(len(u.settings), 10)] {
		f.Related = append(f.Related, prop.setting())
	}
	return f
}

func (u *unlistedQueue) settingsDoNothing() string {
	if len(u.settings) == 1 {
		return "its setting does nothing"
	}
	return fmt.Sprintf("its %d settings do nothing", len(u.settings))
}

func checkQueuePaths(p *lint.Pass) {
	for _, u := range unlistedQueuesOf(p) {
		if u.meant == nil {
			continue
		}
		f := u.finding()
		f.Message = fmt.Sprintf("there is no queue at %s, so %s", check.Visible(u.path), u.settingsDoNothing())
		f.Remedy, f.Severity = "Did you mean "+u.meant.Path+"? A key holds the queue's whole path, and case matters.", lint.Info
		for _, prop := range u.settings {
			if !u.meant.Setting(prop.suffix).IsSet() {
				f.Changes = append(f.Changes, capacity.Change{Setting: prop.setting(), Key: u.meant.Key(prop.suffix)})
			}
			if !hasValueAnyway(release.Named(p.Model.Release), u.meant, prop) {
				f.Severity = lint.Warning
			}
		}
		p.Report(f)
	}
}

// hasValueAnyway reports whether the queue has the unread setting's value anyway.
func hasValueAnyway(r release.Release, q *capacity.Queue, prop unreadProperty) bool {
	k, _ := r.QueueKey(prop.suffix)
	if global, ok := r.Key(capacity.SchedulerPrefix + prop.suffix); ok && k.Default == "" {
		k = global
	}
	return isSameValue(q.Setting(prop.suffix).Text(k.Default), prop.Value)
}

func checkUnlistedQueues(p *lint.Pass) {
	all := unlistedQueuesOf(p)
	paths := make(map[string]bool, len(all))
	for _, u := range all {
		paths[u.path] = true
	}
	for _, u := range all {
		above := u.path[:max(strings.LastIndexByte(u.path, '.'), 0)]
		// The mistake is the topmost one's.
		if u.meant != nil || paths[above] {
			continue
		}
		f := u.finding()
		f.Message = fmt.Sprintf("there is no queue at %s, so %s", check.Visible(u.path), u.settingsDoNothing())
		f.Remedy = "A queue's path starts with root."
		if u.parent != nil {
			list := u.parent.Setting("queues")
			if p.Flagged(list.Key) || !list.Known() {
				continue
			}
			name, _, _ := strings.Cut(u.path[len(u.parent.Path)+1:], ".")
			f.Message = fmt.Sprintf("%s does not list %s among its queues, so %s",
				u.parent.Path, check.Visible(name), u.settingsDoNothing())
			f.Remedy = fmt.Sprintf("Add %s to %s, or remove its settings.", name, list.Key)
			f.Related = append([]capacity.Setting{list}, f.Related...)
		}
		// People replace the shipped list of queues, and leave the default queue's lines below it.
		if u.path == "root.default" {
			f.Severity = lint.Info
		}
		p.Report(f)
	}
}

func checkUnlistedMRv1Queues(p *lint.Pass) {
	list := p.Model.Conf(capacity.ResourceManager).Get("mapred.queue.names")
	if p.Flagged(list.Key) || !list.Known() {
		return
	}
	settled := map[string]bool{}
	for _, name := range list.Strings() {
		settled[name] = true
	}
	for _, prop := range propertiesOf(p).known {
		rest, ok := strings.CutPrefix(prop.Name, mrv1QueuePrefix)
		name := rest[:max(strings.LastIndexByte(rest, '.'), 0)]
		if !ok || settled[name] {
			continue
		}
		settled[name] = true
		f := prop.findingAtName()
		f.Message = fmt.Sprintf("%s does not list %s, so its settings do nothing", list.Key, check.Visible(name))
		f.Remedy = "Add it to that list in mapred-site.xml, with no space before it, or remove its settings."
		f.Related = []capacity.Setting{list}
		if name == "default" {
			f.Severity = lint.Info
		}
		p.Report(f)
	}
}
