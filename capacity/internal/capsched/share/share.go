// Package share reads and checks the queues' capacities, and sizes them to the cluster.
package share

import (
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// Shares holds what each queue asks of each partition, and gets, also of the partitions without nodes.
type Shares struct {
	*cluster.Cluster
	Tree   *queue.Tree
	queues map[*queue.Queue]*queueCapacities
	// UnreadCapacities are the capacities that Hadoop accepts but does not read as written.
	UnreadCapacities []UnreadCapacity
}

// A resolver works out every queue's shares in the three steps that the scheduler takes: it
// reads and checks each queue, checks each parent's children together, and sizes the queues to the cluster.
type resolver struct {
	*Shares
	log  *refusal.Log
	calc resource.Calculator
	// types lists every resource type, memory first.
	types []string
	// vectors is set when legacy queue mode is off.
	vectors bool
	// totals holds the size of each partition. A label that is not here has no nodes.
	totals map[string]*resource.Resource
	// cluster is all partitions together, or nil if that is unknown.
	cluster *resource.Resource
	// rootLabels holds, for each label that any key names, the first such key.
	rootLabels map[string]string
}

// Resolve fills in the Shares of every queue in the tree.
func Resolve(c *cluster.Cluster, tree *queue.Tree, log *refusal.Log) *Shares {
	sh := &Shares{Cluster: c, Tree: tree, queues: make(map[*queue.Queue]*queueCapacities, len(tree.Queues))}
	r := sh.newResolver(log)
	for _, q := range sh.Tree.Queues {
		sh.queues[q] = r.readQueue(q, sh.queues[q.Parent])
	}
	for _, q := range sh.Tree.Queues {
		c := sh.queues[q]
		for _, child := range q.Children {
			c.children = append(c.children, sh.queues[child])
		}
		r.checkTemplate(c)
		r.checkChildren(c)
	}
	for _, q := range sh.Tree.Queues {
		r.size(sh.queues[q])
	}
	for _, q := range sh.Tree.Queues {
		for i := range q.Shares {
			q.Shares[i] = sh.Of(q, q.Shares[i].Partition)
		}
	}
	return sh
}

func (sh *Shares) newResolver(log *refusal.Log) *resolver {
	r := &resolver{
		Shares: sh, log: log, calc: sh.Calculator(), vectors: !sh.Tree.LegacyQueueMode(), cluster: sh.Total(),
		types:  sh.AllTypes(),
		totals: make(map[string]*resource.Resource, len(sh.Partitions)),
	}
	for _, p := range sh.Partitions {
		r.totals[p.Name] = p.Total
	}
	if sh.Has(release.RootHasEveryLabel) {
		r.rootLabels = labelsOfAllKeys(sh.Conf(conf.QueueScheduler))
	}
	return r
}

// total returns the size of a partition, and whether it is known.
func (r *resolver) total(label string) (resource.Resource, bool) {
	total, hasNodes := r.totals[label]
	if total == nil {
		return resource.Resource{}, !hasNodes
	}
	return *total, true
}

// checkedAgainst returns the cluster as the checks see it: empty at start-up, whole on a refresh.
func (r *resolver) checkedAgainst() resource.Resource {
	if r.Refreshing && r.cluster != nil {
		return *r.cluster
	}
	return resource.Resource{}
}

// Of returns the queue's share of any partition, also of one that has no nodes. It has no AMLimit.
func (sh *Shares) Of(q *queue.Queue, label string) queue.Share {
	c := sh.queues[q].of(label)
	s := queue.Share{
		Partition: label, Capacity: c.capacity.setting, MaxCapacity: c.maximum.setting, Mode: c.mode, Percent: c.percent, Weight: c.weight,
		ConfiguredMin: c.capacity.configured(), ConfiguredMax: c.maximum.configured(),
	}
	if s.Capacity == nil {
		capacity, maximum := q.LabelSetting(label, queue.CapacityKey), q.LabelSetting(label, queue.MaximumCapacityKey)
		s.Capacity, s.MaxCapacity = &capacity, &maximum
	}
	s.RelativeCapacity, s.AbsoluteCapacity, s.Guaranteed = c.capacity.figures()
	s.RelativeMaxCapacity, s.AbsoluteMaxCapacity, s.Maximum = c.maximum.figures()
	return s
}

// UsesAbsoluteResources reports whether the queue's capacityConfigType is ABSOLUTE_RESOURCE.
func (sh *Shares) UsesAbsoluteResources(q *queue.Queue) bool { return sh.queues[q].absolute }
