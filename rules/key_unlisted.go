package rules

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/internal/spell"
	"caplint/lint"
)

const (
	mrv1QueuePrefix = "mapred.capacity-scheduler.queue."
	// maxSiblings bounds the names among which a misspelt queue is sought, so that the search stays linear.
	maxSiblings = 64
)

// A phantom is a queue that has settings, and that the scheduler never builds.
type phantom struct {
	path string
	// parent is the deepest listed queue above it, if any.
	parent *capacity.Queue
	// meant is the listed queue that the settings seem to be for, if any.
	meant    *capacity.Queue
	settings []stray
}

// phantoms is a type of its own so that lint.Shared can keep it.
type phantoms []*phantom

func phantomsOf(p *lint.Pass) phantoms {
	s := surveyOf(p)
	return lint.Shared(p, func(*capacity.Model) phantoms { return s.findPhantoms() })
}

func (s *keySurvey) findPhantoms() phantoms {
	var all phantoms
	byPath := map[string]*phantom{}
	for _, w := range s.strays {
		if w.kind != unlistedQueue {
			continue
		}
		if byPath[w.path] == nil {
			parent, _ := s.queues.split(w.path)
			byPath[w.path] = &phantom{path: w.path, parent: parent}
			all = append(all, byPath[w.path])
		}
		byPath[w.path].settings = append(byPath[w.path].settings, w)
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
	all = slices.DeleteFunc(all, func(ph *phantom) bool {
		if _, seen := faulty[ph.parent]; !seen {
			faulty[ph.parent] = ph.parent != nil && ph.parent.ListFault() != nil
		}
		return faulty[ph.parent]
	})
	for _, ph := range all {
		ph.meant = ph.findMeant(s.queues.byPath["root."+ph.path], byName)
	}
	return all
}

// findMeant looks for a listed queue of the same name elsewhere, or a sibling with nearly that name, that lacks these settings.
func (ph *phantom) findMeant(belowRoot *capacity.Queue, byName map[string][]*capacity.Queue) *capacity.Queue {
	if belowRoot != nil {
		return belowRoot
	}
	name := ph.path[strings.LastIndexByte(ph.path, '.')+1:]
	var candidates []*capacity.Queue
	if len(byName[name]) <= maxSiblings {
		candidates = slices.Clone(byName[name])
	}
	if ph.parent != nil && ph.parent.Path+"."+name == ph.path && len(ph.parent.Children) <= maxSiblings {
		for _, sibling := range ph.parent.Children {
			// Numbered queues are different queues.
			if spell.Near(name, sibling.Name) && spell.SameDigits(name, sibling.Name) {
				candidates = append(candidates, sibling)
			}
		}
	}
	candidates = slices.DeleteFunc(candidates, func(q *capacity.Queue) bool {
		return slices.ContainsFunc(ph.settings, func(w stray) bool { return q.Setting(w.suffix).IsSet() })
	})
	if len(candidates) != 1 {
		return nil
	}
	return candidates[0]
}

func (ph *phantom) finding() lint.Finding {
	f := ph.settings[0].onName()
	for _, w := range ph.settings[1:min(len(ph.settings), 10)] {
		f.Related = append(f.Related, w.setting())
	}
	return f
}

func (ph *phantom) its() string {
	if len(ph.settings) == 1 {
		return "its setting does nothing"
	}
	return fmt.Sprintf("its %d settings do nothing", len(ph.settings))
}

func checkQueuePaths(p *lint.Pass) {
	for _, ph := range phantomsOf(p) {
		if ph.meant == nil {
			continue
		}
		f := ph.finding()
		f.Message = fmt.Sprintf("there is no queue at %s, so %s", visible(ph.path), ph.its())
		f.Remedy, f.Severity = "Did you mean "+ph.meant.Path+"? A key holds the queue's whole path, and case matters.", lint.Info
		for _, w := range ph.settings {
			if !ph.meant.Setting(w.suffix).IsSet() {
				f.Changes = append(f.Changes, capacity.Change{Setting: w.setting(), Key: ph.meant.Key(w.suffix)})
			}
			if !asksForNothing(release.Named(p.Model.Release), ph.meant, w) {
				f.Severity = lint.Warning
			}
		}
		p.Report(f)
	}
}

// asksForNothing reports whether the queue has the stray setting's value anyway.
func asksForNothing(r release.Release, q *capacity.Queue, w stray) bool {
	k, _ := r.QueueKey(w.suffix)
	if global, ok := r.Key(capacity.SchedulerPrefix + w.suffix); ok && k.Default == "" {
		k = global
	}
	return isSameValue(q.Setting(w.suffix).Text(k.Default), w.Value)
}

func checkUnlistedQueues(p *lint.Pass) {
	if release.Named(p.Model.Release).Has(release.MRv1) {
		checkUnlistedMRv1Queues(p)
		return
	}
	all := phantomsOf(p)
	paths := make(map[string]bool, len(all))
	for _, ph := range all {
		paths[ph.path] = true
	}
	for _, ph := range all {
		above := ph.path[:max(strings.LastIndexByte(ph.path, '.'), 0)]
		// The mistake is the topmost one's.
		if ph.meant != nil || paths[above] {
			continue
		}
		f := ph.finding()
		f.Message, f.Remedy = fmt.Sprintf("there is no queue at %s, so %s", visible(ph.path), ph.its()), "A queue's path starts with root."
		if ph.parent != nil {
			list := ph.parent.Setting("queues")
			if p.Flagged(list.Key) || !list.Known() {
				continue
			}
			name, _, _ := strings.Cut(ph.path[len(ph.parent.Path)+1:], ".")
			f.Message = fmt.Sprintf("%s does not list %s among its queues, so %s", ph.parent.Path, visible(name), ph.its())
			f.Remedy = fmt.Sprintf("Add %s to %s, or remove its settings.", name, list.Key)
			f.Related = append([]capacity.Setting{list}, f.Related...)
		}
		// People replace the shipped list of queues, and leave the default queue's lines below it.
		if ph.path == "root.default" {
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
	for _, w := range surveyOf(p).known {
		rest, ok := strings.CutPrefix(w.Name, mrv1QueuePrefix)
		name := rest[:max(strings.LastIndexByte(rest, '.'), 0)]
		if !ok || settled[name] {
			continue
		}
		settled[name] = true
		f := w.onName()
		f.Message = fmt.Sprintf("%s does not list %s, so its settings do nothing", list.Key, visible(name))
		f.Remedy, f.Related = "Add it to that list in mapred-site.xml, with no space before it, or remove its settings.", []capacity.Setting{list}
		if name == "default" {
			f.Severity = lint.Info
		}
		p.Report(f)
	}
}
