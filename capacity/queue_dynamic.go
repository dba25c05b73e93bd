package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// A createdQueue is a queue that a job has brought into being.
type createdQueue struct {
	parent, name string
	leaf         bool
}

// addCreated adds the children that jobs have created under the queue.
func (b *treeBuilder) addCreated(parent *Queue) {
	if parent.AutoCreation == NoAutoCreation {
		return
	}
	for _, c := range b.m.tree.created {
		if c.parent == parent.Path {
			q := b.create(parent, c.name, c.leaf)
			b.attach(q)
			b.addCreated(q)
			b.m.tree.add(q)
		}
	}
}

// create sets a queue up from its parent's templates, and does not attach it.
func (b *treeBuilder) create(parent *Queue, name string, leaf bool) *Queue {
	b.checkRoomForChild(parent)
	q := b.newQueue(parent, name)
	q.Leaf, q.Dynamic = leaf, true
	if !leaf {
		q.AutoCreation = FlexibleCreation
	}
	q.sources = b.templateSources(q)
	b.setUp(q)
	return q
}

func (b *treeBuilder) checkRoomForChild(parent *Queue) {
	s := parent.Setting(flexiblePrefix + "max-queues")
	if parent.AutoCreation == ManagedCreation {
		s = parent.Setting(managedPrefix + "max-queues")
	}
	if limit, ok := b.m.readInt(s, 1000, StopsStart); ok && len(parent.Children) >= limit {
		b.refuse(Refusal{
			Code: ruleid.AutoCreationFails, Setting: s,
			Message: fmt.Sprintf("%s may have %d children, listed ones included, and has %d", parent.Path, limit, len(parent.Children)),
			Hadoop:  "Max Child Queue limit exceeded which is configured as",
			Remedy:  "Raise " + s.Key + ".",
		})
	}
}

// scratch returns a copy of the model that records refusals and notes of its own.
func (m *Model) scratch() *Model {
	c := *m
	c.Refusals, c.refusedValues, c.Notes = nil, nil, slices.Clone(m.Notes)
	return &c
}

// withDynamicQueue returns a copy of the model in which the leaf at path, and any parents that it
// lacks, have been auto-created. It fails as the scheduler does, with a refusal that stops the job.
func (m *Model) withDynamicQueue(path string) (*Model, *Queue, *Refusal) {
	if q := m.tree.byPath[path]; q != nil {
		return m, q, nil
	}
	parent, missing := m.nearestAncestor(path)
	if r := m.scratch().newTreeBuilder().checkCreationSite(parent, path, len(missing)); r != nil {
		return m, nil, r
	}
	next := m.scratch()
	next.tree.created = slices.Clone(m.tree.created)
	above := parent.Path
	for i, name := range missing {
		next.tree.created = append(next.tree.created, createdQueue{above, name, i == len(missing)-1})
		above += "." + name
	}
	next.resolveQueueTree()
	next.resolveShares()
	next.resolveQueueLimits()
	if fresh := refusalsBeyond(next.Refusals, m.Refusals); len(fresh) > 0 {
		fresh[0].Message = path + " cannot be created: " + fresh[0].Message
		return m, nil, &fresh[0]
	}
	next.Refusals = slices.Clip(m.Refusals)
	return next, next.tree.byPath[path], nil
}

// refusalsBeyond returns, as refusals of a job, those that are not among the known ones.
func refusalsBeyond(refusals, known []Refusal) []Refusal {
	seen := make(map[[2]string]bool, len(known))
	for _, r := range known {
		seen[[2]string{r.Code, r.Setting.Key}] = true
	}
	var fresh []Refusal
	for _, r := range refusals {
		if !seen[[2]string{r.Code, r.Setting.Key}] {
			r.Effect = StopsJob
			fresh = append(fresh, r)
		}
	}
	return fresh
}

// nearestAncestor returns the deepest queue that exists on the way to path, and the names below it.
func (m *Model) nearestAncestor(path string) (*Queue, []string) {
	for end := strings.LastIndexByte(path, '.'); end >= 0; end = strings.LastIndexByte(path[:end], '.') {
		switch q := m.tree.byPath[path[:end]]; {
		case q == nil, m.seesOnlyTemplate(q):
		case q.AutoCreation == ManagedCreation && !m.release.Has(release.MappingRuleEngine):
			return q, []string{path[end+1:]} // The name of a user, dots and all.
		default:
			return q, strings.Split(path[end+1:], ".")
		}
	}
	return nil, nil
}

// checkCreationSite is CapacitySchedulerQueueManager.determineMissingParents and the checks of
// the parent that follow it, for a leaf that is so many levels below the parent.
func (b *treeBuilder) checkCreationSite(parent *Queue, path string, levels int) *Refusal {
	var r *Refusal
	switch {
	case parent == nil || parent.AutoCreation == NoAutoCreation || parent.AutoCreation == ManagedCreation && levels > 1:
		r = &Refusal{
			Setting: b.global("root." + queuesKey), Message: path + " does not exist, and no parent creates it",
			Hadoop: "Could not auto-create queue " + path, Remedy: "List the queue, or turn on auto-creation in its parent.",
		}
	case parent.AutoCreation == ManagedCreation:
		r = b.checkManagedCapacity(parent)
	default:
		if r = b.checkDepth(parent, path, levels); r == nil {
			r = b.checkChildrenWeighted(parent)
		}
	}
	if r != nil {
		r.Code, r.Effect = ruleid.AutoCreationFails, StopsJob
	}
	return r
}

func (b *treeBuilder) checkDepth(parent *Queue, path string, levels int) *Refusal {
	for ; parent.Dynamic; parent = parent.Parent {
		levels++
	}
	s := parent.Setting(creationDepthKey)
	depth, ok := b.creationDepth(s)
	if !ok || levels <= depth {
		return nil
	}
	if global := b.global(creationDepthKey); !s.Exists() && global.Exists() {
		s = global
	}
	return &Refusal{
		Setting: s,
		Message: fmt.Sprintf("%s creates queues up to a depth of %d, and %s is at %d", parent.Path, depth, path, levels),
		Hadoop: fmt.Sprintf("Could not auto create queue %s. The distance of the LeafQueue from the first ParentQueue is %d, which is above the limit.",
			path, levels),
		Remedy: fmt.Sprintf("Set %s to %d or more.", s.Key, levels),
	}
}

// checkChildrenWeighted is the test of ParentQueue.addDynamicChildQueue.
func (b *treeBuilder) checkChildrenWeighted(parent *Queue) *Refusal {
	if !b.m.LegacyQueueMode() || len(parent.Children) == 0 {
		return nil
	}
	for _, child := range parent.Children {
		for _, label := range append([]string{""}, child.configuredLabels...) {
			if share := b.m.shareOf(child, label); share.Weight >= 0 || !share.Capacity.Known() {
				return nil // Start-up has made sure that no sibling is in another mode.
			}
		}
	}
	return &Refusal{
		Setting: parent.Setting(flexibleSwitchKey), Related: []Setting{parent.Children[0].Setting("capacity")},
		Message: fmt.Sprintf("%s creates no queue, because its children have no weights", parent.Path),
		Hadoop:  "not all the queues under parent=" + parent.Path + " are using weight-based capacity. Failed to created queue",
		Remedy:  "Write the children's capacities as weights, such as 60w for 60%.",
	}
}

// checkManagedCapacity is the test of ManagedParentQueue.addChildQueue.
func (b *treeBuilder) checkManagedCapacity(parent *Queue) *Refusal {
	strict, template := parent.Setting(managedPrefix+"fail-on-exceeding-parent-capacity"), parent.Setting(leafTemplatePrefix+"capacity")
	percent, _ := template.Float(0)
	var taken float32
	for _, child := range parent.Children {
		taken += child.Shares[0].AbsoluteCapacity
	}
	whole := parent.Shares[0].AbsoluteCapacity
	if exceeds := float32(percent/100*whole)+taken > whole; !exceeds || !strict.Bool(false) {
		return nil
	}
	return &Refusal{
		Setting: strict, Related: []Setting{template},
		Message: fmt.Sprintf("the children of %s leave less of it than the %v%% that a new one gets", parent.Path, percent),
		Hadoop:  "Child queues capacities have reached parent queue : " + parent.Path + "'s guaranteed capacity",
		Remedy:  "Set it to false, so that a new queue starts with no guarantee, or lower the template's capacity.",
	}
}

// CreationRefusals returns the reasons for which parents that auto-create queues could not create their
// first leaf, but for the template's capacities. Hadoop starts all the same.
func (m *Model) CreationRefusals() []Refusal {
	if !m.release.Has(release.ManagedParents) || !slices.ContainsFunc(m.Queues, func(q *Queue) bool { return q.AutoCreation != NoAutoCreation }) {
		return nil
	}
	b := m.scratch().newTreeBuilder()
	for _, q := range m.Queues {
		if q.AutoCreation == NoAutoCreation || q.incomplete {
			continue
		}
		const name = "<new>"
		if r := b.checkCreationSite(q, q.Path+"."+name, 1); r != nil {
			b.refuse(*r)
			continue
		}
		b.m.readInt(b.create(q, name, true).Setting(applicationsKey), -1, StopsJob)
	}
	return refusalsBeyond(b.m.Refusals, m.Refusals)
}
