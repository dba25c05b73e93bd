// Package queueedit works out the settings that add, resize or remove queues, or convert a tree, with the sums right.
package queueedit

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// A Result is a request worked out.
type Result struct {
	Changes []capacity.Change
	// Edits make the Changes in the Fair Scheduler's allocation file, whose elements are no properties.
	Edits []xmlconf.Edit
	// Model is the configuration with the changes made. It may be one that does not start.
	Model *capacity.Model
	// Notes say what else had to change, a sentence each.
	Notes []string
	// Mentions are the settings that still name a removed queue.
	Mentions []Mention
}

// A planner is a request whose names have been looked up, and the draft that meets it.
type planner struct {
	draft
	label string
	// targets, removed and kept are by path. added has the order in which the user gave the new queues.
	targets       map[string]Share
	removed, kept map[string]bool
	added         []string
}

// Plan works the request out. It fails where the request contradicts itself or the tree, or cannot be met.
func Plan(m *capacity.Model, r Request) (Result, error) {
	if err := checkModel(m, r); err != nil {
		return Result{}, err
	}
	p := &planner{
		draft: draft{before: m, model: m, values: map[string]string{}}, label: r.Label,
		targets: map[string]Share{}, removed: map[string]bool{}, kept: map[string]bool{},
	}
	if err := p.lookUp(r); err != nil {
		return Result{}, err
	}
	if m.Scheduler == capacity.SchedulerFair {
		return p.planFair()
	}
	if r.To != nil {
		if err := p.convert(*r.To); err != nil {
			return Result{}, err
		}
	}
	converted := p.model
	if err := p.editLevels(); err != nil {
		return Result{}, err
	}
	p.raiseMaximums()
	if err := p.resolve(); err != nil {
		return Result{}, err
	}
	if p.model.Starts != capacity.No {
		if err := p.verify(converted); err != nil {
			return Result{}, err
		}
	}
	p.noteVariables()
	p.noteLabel()
	return Result{Changes: p.changes(), Model: p.model, Notes: p.notes, Mentions: p.mentions()}, nil
}

func checkModel(m *capacity.Model, r Request) error {
	hadoop := release.Named(m.Release)
	usesWeights := r.To != nil && *r.To == capacity.WeightMode ||
		slices.ContainsFunc(slices.Concat(r.Add, r.Set), func(t Target) bool { return t.Share.Mode == capacity.WeightMode })
	switch {
	case !m.Loads:
		return errors.New("the files do not load; caplint lint says why")
	case hadoop.Has(release.MRv1) || hadoop.Has(release.EarlyYARN):
		return fmt.Errorf("queues are edited for Hadoop 2.2 and later, not for %s", m.Release)
	case m.Scheduler != capacity.SchedulerCapacity && m.Scheduler != capacity.SchedulerFair:
		return errors.New("the scheduler in use has no queues that caplint edits")
	case len(m.Queues) == 0:
		return errors.New("the queues are unknown; caplint lint says why")
	case m.Scheduler == capacity.SchedulerFair:
		return checkFairRequest(r)
	case usesWeights && !hadoop.Has(release.CapacityVectors):
		return fmt.Errorf("weights need Hadoop 3.4 or later, and this is %s", m.Release)
	case r.Label != "" && !hadoop.Has(release.LabelCapacities):
		return fmt.Errorf("labels need Hadoop 2.6 or later, and this is %s", m.Release)
	case r.Label != "" && len(r.Add)+len(r.Set) == 0:
		return errors.New("--label goes with --add or --set: a removal and a conversion are of every partition")
	case r.Label != "" && (!isName(r.Label) || strings.ContainsAny(r.Label, ".*")):
		return fmt.Errorf("--label %q: give the name of one label", r.Label)
	}
	return nil
}

// noteLabel tells where a share of the partition is a share of nothing.
func (p *planner) noteLabel() {
	hasLabel := func(s capacity.Share) bool {
		return s.Partition == p.label && s.Guaranteed != nil && s.Guaranteed.MemoryMB > 0
	}
	switch {
	case p.label == "":
	case !p.model.UsesLabels():
		p.note("Labels are off, so partition %s has no nodes until yarn.node-labels.enabled is true.", p.label)
	case p.model.Cluster() != nil && !slices.ContainsFunc(p.model.Queues[0].Shares, hasLabel):
		p.note("No node has the label %s.", p.label)
	}
}

// editLevels goes down the tree, since a share is of the parent as it will be.
func (p *planner) editLevels() error {
	levels := map[int][]string{}
	for _, path := range slices.Concat(slices.Collect(maps.Keys(p.targets)), slices.Collect(maps.Keys(p.removed))) {
		depth := strings.Count(path, ".")
		levels[depth] = append(levels[depth], parentOf(path))
	}
	for _, depth := range slices.Sorted(maps.Keys(levels)) {
		for _, path := range slices.Compact(slices.Sorted(slices.Values(levels[depth]))) {
			parent, _ := p.model.FindQueue(path)
			if parent == nil {
				return fmt.Errorf("%s is not set up, so nothing can change below it", path)
			}
			if err := p.editChildren(parent); err != nil {
				return err
			}
		}
		if err := p.resolve(); err != nil {
			return err
		}
	}
	return nil
}

func (p *planner) editChildren(parent *capacity.Queue) error {
	if err := p.editList(parent); err != nil {
		return err
	}
	for _, label := range p.labelsOf(parent, p.label) {
		g, err := p.siblingsOf(parent, label)
		if err == nil {
			err = p.divide(g)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func parentOf(path string) string { return path[:max(strings.LastIndexByte(path, '.'), 0)] }

func nameOf(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }
