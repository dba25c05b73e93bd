package tree

import (
	"cmp"
	"math"
	"slices"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// A Tree is the Fair Scheduler's queues once the nodes have registered. It is not changed.
type Tree struct {
	*queue.Tree
	Cluster *cluster.Cluster
	File    *allocfile.File
	// Vanished are the declared queues that Hadoop does not create, but for those below another such.
	Vanished []Vanished
	// Clash names a queue that was there before the file was read, and whose policy its parent's does not allow.
	// Then neither it nor any queue above it takes the file's policy.
	Clash string
	// TripsOver names a queue that a reload was to drop, and that does not exist. Hadoop then throws, with most of its work done.
	TripsOver string
	// Overflowing are the parents that hand out less than they have, and Endless those whose division never ends.
	Overflowing, Endless []*queue.Queue
	// OrderMatters is set if a sum of maximums can overflow, so that shares depend on the order in which siblings stand.
	OrderMatters bool

	// files are all that the scheduler has loaded, File last.
	files []*allocfile.File
	// forJobs are the leaves that were created for jobs, in that order.
	forJobs []string
	// created has each queue's place among its siblings, in the order of their creation.
	created   map[*queue.Queue]int
	unbounded resource.Resource
}

// Vanished is a declared queue that Hadoop does not create.
type Vanished struct {
	Path    string
	Element *xmlconf.Element
	Cause   Cause
}

// Build creates the queues that the file declares.
func Build(c *cluster.Cluster, file *allocfile.File) *Tree { return build(c, []*allocfile.File{file}) }

// Reload returns the queues that an idle scheduler has once it has read another file, as the cluster c sees them.
func (t *Tree) Reload(c *cluster.Cluster, file *allocfile.File) *Tree {
	return build(c, append(slices.Clip(t.files), file))
}

func build(c *cluster.Cluster, files []*allocfile.File) *Tree {
	return finish(newManager(c, files), files, nil)
}

// WithLeaves returns a tree in which leaves have been created for jobs, or what stops the first that cannot be.
func (t *Tree) WithLeaves(paths ...string) (*Tree, *Obstacle) {
	m, forJobs := newManager(t.Cluster, t.files), slices.Concat(t.forJobs, paths)
	for _, path := range forJobs {
		if obstacle := m.create(path, true, true); obstacle != nil {
			return nil, obstacle
		}
	}
	return finish(m, t.files, forJobs), nil
}

// ObstacleTo returns what would stop a leaf from being created at a path, or nil. Unlike WithLeaves it costs next to nothing.
func (t *Tree) ObstacleTo(path string) *Obstacle {
	above := path
	for t.AtPath(above) == nil {
		above = parentPath(above)
	}
	m := &manager{Cluster: t.Cluster, file: t.File, nodes: map[string]*node{}}
	m.add(nil, above, t.AtPath(above).Leaf, t.AtPath(above).OrderingPolicy)
	return m.create(path, true, true)
}

// Unbounded returns the maximum that stands for no limit.
func (t *Tree) Unbounded() resource.Resource { return t.unbounded }

func finish(m *manager, files []*allocfile.File, forJobs []string) *Tree {
	t := &Tree{
		Tree: queue.NewTree(m.Set), Cluster: m.Cluster, File: m.file, Clash: m.clash, TripsOver: m.trips, files: files,
		forJobs: forJobs, created: make(map[*queue.Queue]int, len(m.nodes)), unbounded: allocfile.Each(m.Cluster, math.MaxInt64),
	}
	b := &builder{Tree: t, total: m.Total()}
	b.preempts = m.Conf(conf.ResourceManager).Get(PreemptionKey).Bool(false)
	root := b.addQueue(m.root, nil)
	queue.Internal(root).Incomplete = m.file.Incomplete
	b.shareOut(root)
	for _, declared := range m.file.Declared {
		obstacle, stopped := m.obstacles[declared.Path]
		if path := WithRoot(declared.Path); stopped && m.nodes[path] == nil && m.nodes[parentPath(path)] != nil {
			t.Vanished = append(t.Vanished, Vanished{path, declared.Element, obstacle.Cause})
		}
	}
	return t
}

type builder struct {
	*Tree
	// total is the cluster, or nil if it is unknown.
	total    *resource.Resource
	preempts bool
}

// addQueue lists a queue and then its children, in the order of the file.
func (b *builder) addQueue(n *node, parent *queue.Queue) *queue.Queue {
	q := &queue.Queue{
		Path: n.path, Name: n.path, Parent: parent, Leaf: n.leaf, Dynamic: n.forJob, State: queue.Running, OrderingPolicy: n.policy,
		UserLimitFactor: queue.UnknownFraction(), MinimumUserLimitPercent: queue.UnknownFraction(),
	}
	if parent != nil {
		q.Name = n.path[len(parent.Path)+1:]
		parent.Children = append(parent.Children, q)
	}
	b.configure(q)
	b.Append(q)
	type child struct {
		*node
		created, declared int
	}
	children := make([]child, len(n.children))
	for i, c := range n.children {
		children[i] = child{c, i, math.MaxInt}
		if declared := b.File.Queues[c.path]; declared != nil {
			children[i].declared = declared.Index
		}
	}
	slices.SortFunc(children, func(a, b child) int { return cmp.Or(cmp.Compare(a.declared, b.declared), a.created-b.created) })
	for _, c := range children {
		b.created[b.addQueue(c.node, q)] = c.created
	}
	return q
}

// configure mirrors AllocationConfiguration.initFSQueue.
func (b *builder) configure(q *queue.Queue) {
	t := b.Tree
	f := queue.NewFair(func(element string) conf.Setting { return t.setting(t.Value(q, element), element) })
	q.Fair = f
	if declared := t.File.Queues[q.Path]; declared != nil {
		f.Element = declared.Element
	}
	f.Weight = t.Value(q, queue.FairWeight).Float(1)
	f.MaxAMShare = min(t.Value(q, queue.FairAMShare).Float(0.5), 1)
	f.DividesVCores = cmp.Or(q.Parent, q).OrderingPolicy == queue.PolicyDRF
	f.MaxRunningApps = t.Value(q, queue.FairRunningApps).Int(allocfile.NoLimit)
	if n := f.MaxRunningApps; n != nil && *n != allocfile.NoLimit {
		q.MaxParallelApps = n
		if q.Leaf {
			q.MaxApplications = n
		}
	}
	f.Minimum = b.amount(t.Value(q, queue.FairMinimum), &resource.Resource{})
	f.Maximum = b.amount(t.Value(q, queue.FairMaximum), &b.unbounded)
	if f.Maximum != &b.unbounded {
		t.OrderMatters = t.Has(release.FairUnboundedMemoryIsLong) && !t.Has(release.FairSharesInLong)
		f.Maximum = b.lifted(q)
	}
	q.MaxAllocation = t.Cluster.Allocation.Maximum
	if v := t.Value(q, queue.FairContainerMaximum); v != nil {
		q.MaxAllocation = both(resource.MinEach, q.MaxAllocation, b.amount(v, nil))
	}
	allowed := t.Value(q, queue.FairAllowsPreemption)
	q.PreemptionDisabled = allowed != nil && allowed.Known && !isTrue(allowed) || !b.preempts
	q.IntraQueuePreemptionDisabled = q.PreemptionDisabled
}

// lifted returns a queue's maximum once its minimum has had its say. In 2.8 a minimum replaces a default of less memory.
func (b *builder) lifted(q *queue.Queue) *resource.Resource {
	least, most := q.Fair.Minimum, q.Fair.Maximum
	switch {
	case b.Has(release.FairMinimumLiftsMaximum):
		return both(resource.MaxEach, most, least)
	case b.File.Queues[q.Path].Get(queue.FairMaximum) == nil && most != nil && (least == nil || least.MemoryMB > most.MemoryMB):
		return least
	}
	return most
}

func (b *builder) amount(v *allocfile.Value, fallback *resource.Resource) *resource.Resource {
	switch {
	case v == nil:
		return fallback
	case !v.Known:
		return nil
	}
	return v.Amount.Of(b.total)
}

// both combines two amounts, unless one is unknown.
func both(combine func(a, b resource.Resource) resource.Resource, a, b *resource.Resource) *resource.Resource {
	if a == nil || b == nil {
		return nil
	}
	return new(combine(*a, *b))
}
