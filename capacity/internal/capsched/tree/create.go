package tree

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// A createdQueue is a queue that a job has brought into being.
type createdQueue struct {
	parent, name string
	leaf         bool
}

// addCreated adds the children that jobs have created under the queue.
func (b *builder) addCreated(parent *queue.Queue) {
	if parent.AutoCreation == queue.NoAutoCreation {
		return
	}
	for _, c := range b.created {
		if c.parent == parent.Path {
			q := b.create(parent, c.name, c.leaf)
			b.attach(q)
			b.addCreated(q)
			b.Tree.Index(q)
		}
	}
}

// create sets a queue up from its parent's templates, and does not attach it.
func (b *builder) create(parent *queue.Queue, name string, leaf bool) *queue.Queue {
	b.checkRoomForChild(parent)
	q := b.newQueue(parent, name)
	q.Leaf, q.Dynamic = leaf, true
	if !leaf {
		q.AutoCreation = queue.FlexibleCreation
	}
	queue.UseTemplates(q, b.templateSources(q))
	b.setUp(q)
	return q
}

func (b *builder) checkRoomForChild(parent *queue.Queue) {
	s := parent.Setting(queue.FlexiblePrefix + "max-queues")
	if parent.AutoCreation == queue.ManagedCreation {
		s = parent.Setting(queue.ManagedPrefix + "max-queues")
	}
	if limit, ok := b.log.Int(s, 1000, refusal.StopsStart); ok && len(parent.Children) >= limit {
		b.refuse(refusal.Refusal{
			Code: ruleid.AutoCreationFails, Setting: s,
			Message: fmt.Sprintf("%s may have %d children, listed ones included, and has %d", parent.Path, limit, len(parent.Children)),
			Hadoop:  "Max Child Queue limit exceeded which is configured as",
			Remedy:  "Raise " + s.Key + ".",
		})
	}
}

// A shareFunc returns a queue's share of a partition, also of one that has no nodes.
type shareFunc func(q *queue.Queue, label string) queue.Share

// trialBuilder returns a builder whose queues and refusals leave the tree as it is.
func (built *Built) trialBuilder() *builder {
	trial := *built
	trial.inherited = maps.Clone(built.inherited)
	return trial.newBuilder(&refusal.Log{})
}

// WithLeaf sets the queues up again, with the leaf at path and any parents that it lacks auto-created.
// It fails as the scheduler does, with a refusal that stops the job.
func (built *Built) WithLeaf(path string, shareOf shareFunc, log *refusal.Log) (*Built, *refusal.Refusal) {
	parent, missing := built.nearestAncestor(path)
	if r := built.newBuilder(&refusal.Log{}).checkCreationSite(parent, path, len(missing), shareOf); r != nil {
		return nil, r
	}
	created, above := slices.Clone(built.created), parent.Path
	for i, name := range missing {
		created = append(created, createdQueue{above, name, i == len(missing)-1})
		above += "." + name
	}
	return buildWith(built.Cluster, created, log), nil
}

// nearestAncestor returns the deepest queue that exists on the way to path, and the names below it.
func (built *Built) nearestAncestor(path string) (*queue.Queue, []string) {
	for end := strings.LastIndexByte(path, '.'); end >= 0; end = strings.LastIndexByte(path[:end], '.') {
		switch q := built.Tree.AtPath(path[:end]); {
		case q == nil, built.Tree.SeesOnlyTemplate(q):
		case q.AutoCreation == queue.ManagedCreation && !built.Has(release.MappingRuleEngine):
			return q, []string{path[end+1:]} // The name of a user, dots and all.
		default:
			return q, strings.Split(path[end+1:], ".")
		}
	}
	return nil, nil
}

// checkCreationSite is CapacitySchedulerQueueManager.determineMissingParents and the checks of
// the parent that follow it, for a leaf that is so many levels below the parent.
func (b *builder) checkCreationSite(parent *queue.Queue, path string, levels int, shareOf shareFunc) *refusal.Refusal {
	var r *refusal.Refusal
	switch {
	case parent == nil || parent.AutoCreation == queue.NoAutoCreation || parent.AutoCreation == queue.ManagedCreation && levels > 1:
		r = &refusal.Refusal{
			Setting: b.global("root." + queue.QueuesKey), Message: path + " does not exist, and no parent creates it",
			Hadoop: "Could not auto-create queue " + path, Remedy: "List the queue, or turn on auto-creation in its parent.",
		}
	case parent.AutoCreation == queue.ManagedCreation:
		r = b.checkManagedCapacity(parent)
	default:
		r = b.checkDepth(parent, path, levels)
		if r == nil {
			r = b.checkChildrenWeighted(parent, shareOf)
		}
	}
	if r != nil {
		r.Code, r.Effect = ruleid.AutoCreationFails, refusal.StopsJob
	}
	return r
}

func (b *builder) checkDepth(parent *queue.Queue, path string, levels int) *refusal.Refusal {
	for ; parent.Dynamic; parent = parent.Parent {
		levels++
	}
	s := parent.Setting(queue.CreationDepthKey)
	depth, ok := b.creationDepth(s)
	if !ok || levels <= depth {
		return nil
	}
	if global := b.global(queue.CreationDepthKey); !s.Exists() && global.Exists() {
		s = global
	}
	return &refusal.Refusal{
		Setting: s,
		Message: fmt.Sprintf("%s creates queues up to a depth of %d, and %s is at %d", parent.Path, depth, path, levels),
		Hadoop: fmt.Sprintf(
			"Could not auto create queue %s. The distance of the LeafQueue from the first ParentQueue is %d, which is above the limit.",
			path, levels),
		Remedy: fmt.Sprintf("Set %s to %d or more.", s.Key, levels),
	}
}

// checkChildrenWeighted is the test of ParentQueue.addDynamicChildQueue.
func (b *builder) checkChildrenWeighted(parent *queue.Queue, shareOf shareFunc) *refusal.Refusal {
	if !b.Tree.LegacyQueueMode() || len(parent.Children) == 0 {
		return nil
	}
	for _, child := range parent.Children {
		for _, label := range append([]string{""}, queue.Internal(child).ConfiguredLabels...) {
			if share := shareOf(child, label); share.Weight >= 0 || !share.Capacity.Known() {
				return nil // Start-up has made sure that no sibling is in another mode.
			}
		}
	}
	return &refusal.Refusal{
		Setting: parent.Setting(queue.FlexibleSwitchKey), Related: []conf.Setting{parent.Children[0].Setting("capacity")},
		Message: fmt.Sprintf("%s creates no queue, because its children have no weights", parent.Path),
		Hadoop:  "not all the queues under parent=" + parent.Path + " are using weight-based capacity. Failed to created queue",
		Remedy:  "Write the children's capacities as weights, such as 60w for 60%.",
	}
}

// checkManagedCapacity is the test of ManagedParentQueue.addChildQueue.
func (b *builder) checkManagedCapacity(parent *queue.Queue) *refusal.Refusal {
	strict, template := parent.Setting(queue.ManagedPrefix+"fail-on-exceeding-parent-capacity"),
		parent.Setting(queue.LeafTemplatePrefix+"capacity")
	percent, _ := template.Float(0)
	var taken float32
	for _, child := range parent.Children {
		taken += child.Shares[0].AbsoluteCapacity
	}
	whole := parent.Shares[0].AbsoluteCapacity
	if exceeds := float32(percent/100*whole)+taken > whole; !exceeds || !strict.Bool(false) {
		return nil
	}
	return &refusal.Refusal{
		Setting: strict, Related: []conf.Setting{template},
		Message: fmt.Sprintf("the children of %s leave less of it than the %v%% that a new one gets", parent.Path, percent),
		Hadoop:  "Child queues capacities have reached parent queue : " + parent.Path + "'s guaranteed capacity",
		Remedy:  "Set it to false, so that a new queue starts with no guarantee, or lower the template's capacity.",
	}
}

// CreationRefusals returns the reasons for which parents that auto-create queues could not create their
// first leaf, but for the template's capacities. Hadoop starts all the same.
func (built *Built) CreationRefusals(shareOf shareFunc) []refusal.Refusal {
	if !built.Has(release.ManagedParents) || !slices.ContainsFunc(built.Tree.Queues, func(q *queue.Queue) bool {
		return q.AutoCreation != queue.NoAutoCreation
	}) {
		return nil
	}
	b := built.trialBuilder()
	for _, q := range built.Tree.Queues {
		if q.AutoCreation == queue.NoAutoCreation || queue.Internal(q).Incomplete {
			continue
		}
		const name = "<new>"
		if r := b.checkCreationSite(q, q.Path+"."+name, 1, shareOf); r != nil {
			b.refuse(*r)
			continue
		}
		b.log.Int(b.create(q, name, true).Setting(queue.ApplicationsKey), -1, refusal.StopsJob)
	}
	return b.log.Refusals
}
