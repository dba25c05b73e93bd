// Package limits works out how many applications a leaf admits, and what their ApplicationMasters may hold.
package limits

import (
	"math"
	"slices"
	"sync"

	"caplint/capacity/internal/capsched/share"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

const defaultMaxApplications = 10000

// Resolve works out the limits that follow from the queues' shares.
func Resolve(shares *share.Shares, log *refusal.Log) {
	al := NewAMLimiter(shares.Cluster, shares.Tree)
	cluster := al.Total()
	counter := newApplicationCounter(shares, log, cluster)
	for _, q := range al.tree.Queues {
		queue.Internal(q).IdleLimit = al.idleLimit(q, cluster)
		if !q.Leaf {
			continue
		}
		counter.count(q)
		if al.Has(release.CountsActiveApplications) {
			al.countActiveApplications(q, cluster)
			continue
		}
		for i := range q.Shares {
			q.Shares[i].AMLimit = al.QueueLimit(q, i, cluster)
		}
	}
}

// An applicationCounter works out how many applications each leaf admits.
type applicationCounter struct {
	*share.Shares
	log *refusal.Log
	// system and perQueue read the two settings for all queues, when a leaf first needs them.
	system, perQueue func() *int
	// awaitsNodes is set if shares are worked out from resources, and no node has brought any.
	awaitsNodes bool
	// lastLabels holds the result of lastLabel for each parent.
	lastLabels map[*queue.Queue]string
}

func newApplicationCounter(sh *share.Shares, log *refusal.Log, cluster *resource.Resource) applicationCounter {
	c := applicationCounter{Shares: sh, log: log, lastLabels: map[*queue.Queue]string{}}
	c.awaitsNodes = sh.SizesNothing(cluster) || !sh.Tree.LegacyQueueMode() && cluster != nil && resource.IsZero(*cluster)
	settings := sh.Conf(conf.QueueScheduler)
	c.system = sync.OnceValue(func() *int {
		return c.read(settings.Get(conf.SchedulerPrefix+queue.ApplicationsKey), defaultMaxApplications)
	})
	c.perQueue = sync.OnceValue(func() *int {
		if !sh.Has(release.GlobalQueueApplications) {
			return new(-1)
		}
		return c.read(settings.Get(conf.SchedulerPrefix+queue.GlobalApplicationsKey), -1)
	})
	return c
}

func (c applicationCounter) count(q *queue.Queue) {
	isPlanned := q.Parent.Reservable && !c.Has(release.ApplicationsFollowLargestShare)
	switch {
	case c.Has(release.ApplicationsFollowLargestShare):
		q.MaxApplications = c.byLargestShare(q)
	case isPlanned:
		c.byDefaultShare(q) // parsed, and then overruled
		q.MaxApplications = c.ofPlan(q.Parent)
	case c.Has(release.AbsoluteQueueApplications) && c.UsesAbsoluteResources(q) && !c.awaitsNodes:
		q.MaxApplications = c.byAbsoluteResources(q)
	default:
		q.MaxApplications = c.byDefaultShare(q)
	}
	if q.MaxApplications == nil || queue.Internal(q).UserLimitsUnknown {
		return
	}
	perUser := int(jvm.Int(float32(float32(*q.MaxApplications)*(q.MinimumUserLimitPercent/100)) * q.UserLimitFactor))
	switch {
	case c.Tree.HasNoUserLimitFactor(q):
		perUser = *q.MaxApplications
	case c.Has(release.CapsApplicationsPerUser) && !isPlanned:
		perUser = min(perUser, *q.MaxApplications)
	}
	q.MaxApplicationsPerUser = &perUser
}

// read returns nil for a value that is bad or unknown.
func (c applicationCounter) read(s conf.Setting, fallback int) *int {
	if n, ok := c.log.Int(s, fallback, refusal.StopsStart); ok {
		return &n
	}
	return nil
}

func (c applicationCounter) own(q *queue.Queue) *int {
	return c.read(queue.Peek(q, queue.ApplicationsKey), -1)
}

// part returns the queue's part of a number of applications, by its share of one partition.
func (c applicationCounter) part(of *int, q *queue.Queue, label string) *int {
	s := q.Shares[0]
	if label != "" {
		s = c.Of(q, label)
	}
	// Beside a known guarantee, a NaN is Hadoop's own: 0 / 0 in a partition with no nodes.
	if of == nil || math.IsNaN(float64(s.AbsoluteCapacity)) && s.Guaranteed == nil {
		return nil
	}
	return new(int(jvm.Int(float32(*of) * s.AbsoluteCapacity)))
}

// byDefaultShare is LeafQueue.setupQueueConfigs.
func (c applicationCounter) byDefaultShare(q *queue.Queue) *int {
	if own := c.own(q); own == nil || *own >= 0 {
		return own
	}
	if perQueue := c.perQueue(); perQueue == nil || *perQueue > 0 {
		return perQueue
	}
	return c.part(c.system(), q, "")
}

// ofPlan is PlanQueue's constructor, which takes no notice of the cluster's setting.
func (c applicationCounter) ofPlan(plan *queue.Queue) *int {
	if own := c.own(plan); own == nil || *own >= 0 {
		return own
	}
	return c.part(new(defaultMaxApplications), plan, "")
}

// byAbsoluteResources is ParentQueue.deriveCapacityFromAbsoluteConfigurations.
func (c applicationCounter) byAbsoluteResources(q *queue.Queue) *int {
	own, label := c.byDefaultShare(q), c.lastLabel(q.Parent)
	if !c.Has(release.AbsoluteQueueKeepsApplications) {
		return c.part(c.system(), q, label)
	}
	if n := c.own(q); n == nil || *n >= 0 {
		return own
	}
	if perQueue := c.perQueue(); perQueue == nil || *perQueue > 0 {
		return c.part(perQueue, q, label)
	}
	return c.part(c.system(), q, label)
}

// lastLabel returns the partition that a parent sizes last, in the order of a HashSet. Each overwrites the limits of the one before.
func (c applicationCounter) lastLabel(parent *queue.Queue) string {
	label, done := c.lastLabels[parent]
	if !done {
		labels := jvm.HashOrder(append(slices.Clip(queue.Internal(parent).ConfiguredLabels), ""))
		label = labels[len(labels)-1]
		c.lastLabels[parent] = label
	}
	return label
}

// byLargestShare is AbstractLeafQueue.updateMaximumApplications.
func (c applicationCounter) byLargestShare(q *queue.Queue) *int {
	own, perQueue, base := c.own(q), c.perQueue(), c.system()
	switch {
	case own == nil || *own >= 0:
		return own
	case perQueue == nil || base == nil:
		return nil
	case *perQueue > 0:
		base = new(min(*perQueue, *base))
		if !c.UsesAbsoluteResources(q) {
			return base
		}
	}
	if c.awaitsNodes {
		return base
	}
	largest := own
	for _, label := range append([]string{""}, queue.Internal(q).ConfiguredLabels...) {
		part := c.part(base, q, label)
		if part == nil {
			return nil
		}
		if *part > *largest {
			largest = part
		}
	}
	return largest
}
