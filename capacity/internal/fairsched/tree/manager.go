// Package tree creates the Fair Scheduler's queues as QueueManager does, and gives them their settings and steady fair shares.
package tree

import (
	"cmp"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/queue"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// DefaultQueue is the queue that releases before 3.4 have before they read the file.
const DefaultQueue = "root.default"

// A node is a queue in the making.
type node struct {
	path   string
	parent *node
	// children are in the order of their creation.
	children []*node
	leaf     bool
	// policy is "" if it is unknown.
	policy string
	// forJob is set on a queue that was created for a job.
	forJob bool
}

// A Cause is why a queue cannot be created.
type Cause uint8

// The causes.
const (
	// UnderLeaf means that a queue above it is a leaf.
	UnderLeaf Cause = iota
	// PolicyNotAllowed means that its parent's policy does not allow its own.
	PolicyNotAllowed
	// FIFOParent means that it is a parent with the policy fifo.
	FIFOParent
)

// An Obstacle is the first queue on a path that cannot be created, and why.
type Obstacle struct {
	Path  string
	Cause Cause
}

// Reason words the cause.
func (o Obstacle) Reason() string {
	switch o.Cause {
	case UnderLeaf:
		return parentPath(o.Path) + " is a leaf"
	case PolicyNotAllowed:
		return "the policy of " + parentPath(o.Path) + " does not allow that of " + o.Path
	}
	return o.Path + " is a parent with the policy fifo"
}

type manager struct {
	*cluster.Cluster
	file  *allocfile.File
	root  *node
	nodes map[string]*node
	// obstacles has what stopped each declared queue that was not created.
	obstacles map[string]Obstacle
	// clash is the queue at which giving the file's policies to those that were there stopped, if any.
	clash string
	// trips is a queue that the file no longer declares, and that does not exist, if any.
	trips string
}

// newManager mirrors QueueManager.initialize, and then loads one file after another.
func newManager(c *cluster.Cluster, files []*allocfile.File) *manager {
	m := &manager{Cluster: c, nodes: make(map[string]*node, len(files[0].Declared)+2)}
	m.root = m.add(nil, allocfile.Root, false, queue.PolicyFair)
	if c.Has(release.FairDefaultQueue) {
		m.add(m.root, DefaultQueue, true, queue.PolicyFair)
	}
	for _, file := range files {
		m.load(file)
	}
	return m
}

// load mirrors QueueManager.updateAllocationConfiguration on an idle cluster.
func (m *manager) load(file *allocfile.File) {
	before := m.file
	m.file, m.obstacles, m.clash = file, map[string]Obstacle{}, ""
	m.setPolicies(m.root)
	for _, name := range jvm.HashOrder(file.Leaves) {
		m.ensure(name, true)
	}
	for _, name := range jvm.HashOrder(file.Parents) {
		m.ensure(name, false)
	}
	if before == nil || !m.Has(release.FairRemovesQueues) {
		return
	}
	for _, was := range before.Declared {
		if m.nodes[was.Path] == nil && file.Queues[was.Path] == nil {
			m.trips = was.Path
			return
		}
	}
	for _, was := range slices.Backward(before.Declared) {
		if n := m.nodes[was.Path]; n != nil && n != m.root && file.Queues[was.Path] == nil && len(n.children) == 0 {
			m.remove(n)
		}
	}
}

// setPolicies gives the queues that exist the file's policies, each after its children. It stops
// at the first queue whose policy its parent's would not allow (FSQueue.verifyAndSetPolicyFromConf).
func (m *manager) setPolicies(n *node) bool {
	for _, child := range n.children {
		if m.Has(release.FairChecksPolicies) && !allows(policyOf(m.file, n.path), policyOf(m.file, child.path)) {
			m.clash = child.path
		}
		if m.clash != "" || !m.setPolicies(child) {
			return false
		}
	}
	if policy := policyOf(m.file, n.path); policy != queue.PolicyFIFO || n.leaf || m.Has(release.FairChecksPolicies) {
		n.policy = policy
	}
	return true
}

// policyOf returns the policy that the file gives a queue, or "" if it is unknown.
func policyOf(file *allocfile.File, path string) string {
	if v := cmp.Or(file.Queues[path].Get(queue.FairPolicy), file.Defaults.Get(queue.FairPolicy)); v != nil {
		return v.Policy
	}
	return queue.PolicyFair
}

// allows is SchedulingPolicy.isChildPolicyAllowed. A policy that is unknown allows, and is allowed.
func allows(parent, child string) bool {
	return parent != queue.PolicyFIFO && (parent != queue.PolicyFair || child != queue.PolicyDRF)
}

// policyFor returns the policy that a new queue has. Before 2.9, a parent that asks for fifo gets the default.
func (m *manager) policyFor(path string, leaf bool) string {
	policy := policyOf(m.file, path)
	if policy != queue.PolicyFIFO || leaf || m.Has(release.FairChecksPolicies) {
		return policy
	}
	if fallback := policyOf(m.file, ""); fallback != queue.PolicyFIFO {
		return fallback
	}
	return queue.PolicyFair
}

// WithRoot is QueueManager.ensureRootPrefix.
func WithRoot(name string) string {
	if name == allocfile.Root || strings.HasPrefix(name, allocfile.Root+".") {
		return name
	}
	return allocfile.Root + "." + name
}

func parentPath(path string) string { return path[:max(strings.LastIndexByte(path, '.'), 0)] }

// ensure makes way for a declared queue, and creates it (QueueManager.removeEmptyIncompatibleQueues).
func (m *manager) ensure(name string, leaf bool) {
	path := WithRoot(name)
	switch inTheWay := m.nearest(path); {
	case path == allocfile.Root:
	case strings.HasPrefix(path, DefaultQueue+"."):
		if !m.Has(release.FairRemovesQueues) {
			m.obstacles[name] = Obstacle{path, UnderLeaf}
			return
		}
	case inTheWay.path == path && inTheWay.leaf != leaf, inTheWay.path != path && inTheWay.leaf:
		m.remove(inTheWay)
	}
	if obstacle := m.create(path, leaf, false); obstacle != nil {
		m.obstacles[name] = *obstacle
	}
}

// nearest returns the queue at the path, or else its nearest ancestor that exists.
func (m *manager) nearest(path string) *node {
	for m.nodes[path] == nil {
		path = parentPath(path)
	}
	return m.nodes[path]
}

// create adds a queue and the parents that it lacks, as far as it gets (QueueManager.createNewQueues).
func (m *manager) create(path string, leaf, forJob bool) *Obstacle {
	for parent := m.nearest(path); parent.path != path; {
		name, _, more := strings.Cut(path[len(parent.path)+1:], ".")
		next, isLeaf := path[:len(parent.path)+1+len(name)], leaf && !more
		policy := m.policyFor(next, isLeaf)
		if forJob && !m.Has(release.FairChecksPolicies) {
			policy = m.policyFor("", isLeaf) // It has its own only from the next reload.
		}
		switch {
		case parent.leaf:
			return &Obstacle{next, UnderLeaf}
		case !m.Has(release.FairChecksPolicies):
		case !allows(parent.policy, policy):
			return &Obstacle{next, PolicyNotAllowed}
		case !isLeaf && policy == queue.PolicyFIFO:
			return &Obstacle{next, FIFOParent}
		}
		parent = m.add(parent, next, isLeaf, policy)
		parent.forJob = forJob
	}
	return nil
}

func (m *manager) add(parent *node, path string, leaf bool, policy string) *node {
	n := &node{path: path, parent: parent, leaf: leaf, policy: policy}
	if parent != nil {
		parent.children = append(parent.children, n)
	}
	m.nodes[path] = n
	return n
}

func (m *manager) remove(n *node) {
	n.parent.children = slices.DeleteFunc(n.parent.children, func(child *node) bool { return child == n })
	m.forget(n)
}

func (m *manager) forget(n *node) {
	delete(m.nodes, n.path)
	for _, child := range n.children {
		m.forget(child)
	}
}
