package compare

import (
	"math"
	"slices"
	"strings"

	"caplint/capacity"
)

// A queuePartition is a queue in a partition.
type queuePartition struct{ path, partition string }

// queueFigures gives the figures of one model's queues.
type queueFigures struct {
	m          *capacity.Model
	queues     map[string]*capacity.Queue
	partitions map[string]int
	running    *runningCounter
	// counted holds the partitions in which running applications are counted.
	counted map[string]bool
	// across is set where the other side has another scheduler.
	across bool
}

func newQueueFigures(m, jobs *capacity.Model, counted map[string]bool) *queueFigures {
	f := &queueFigures{
		m:          m,
		queues:     make(map[string]*capacity.Queue, len(m.Queues)),
		partitions: map[string]int{},
		running:    newRunningCounter(m, jobs),
		counted:    counted,
	}
	for _, q := range m.Queues {
		f.queues[q.Path] = q
	}
	for i, p := range m.Partitions {
		f.partitions[p.Name] = i
	}
	return f
}

// at returns nil if the queue does not exist or cannot use the partition.
func (f *queueFigures) at(p queuePartition) side {
	q := f.queues[p.path]
	i, hasPartition := f.partitions[p.partition]
	if q == nil || !hasPartition || !q.CanAccess(p.partition) {
		return nil
	}
	var s side
	if i < len(q.Shares) {
		share := q.Shares[i]
		if q.Fair != nil && f.across {
			share = withinAncestors(q)
		}
		s.add("absolute_capacity", fraction(share.AbsoluteCapacity))
		s.add("absolute_max_capacity", fraction(share.AbsoluteMaxCapacity))
		if q.Slots == nil {
			s.size("guaranteed", share.Guaranteed, f.m.Allocation.Types)
			s.size("maximum", share.Maximum, f.m.Allocation.Types)
		}
		if q.Fair != nil {
			s.fair(q)
		}
		if q.Leaf && share.AMLimit != nil {
			s.size("am_limit", share.AMLimit, nil)
		}
	}
	if a := f.m.UserAccess(q, i); a != nil {
		s.add("one_user_share", fraction(a.Share))
		s.size("one_user", a.Maximum, nil)
		if p.partition == "" {
			s.access(q, a)
		}
	}
	if q.Slots != nil {
		s.count("map_slots", &q.Slots.Guaranteed.Map)
		s.count("reduce_slots", &q.Slots.Guaranteed.Reduce)
		s.count("max_map_slots", q.Slots.MaxMap)
		s.count("max_reduce_slots", q.Slots.MaxReduce)
	}
	if p.partition == "" {
		s.add("leaf", q.Leaf)
		if q.State != "" {
			s.add("state", q.State)
		}
		if q.Leaf && q.Fair == nil {
			s.count("max_applications", q.MaxApplications)
			s.count("max_applications_per_user", q.MaxApplicationsPerUser)
		}
		if q.Leaf {
			s.size("max_allocation", q.MaxAllocation, nil)
		}
	}
	return s
}

// access adds what a leaf offers its users in every partition alike.
func (s *side) access(q *capacity.Queue, a *capacity.UserAccess) {
	var submitters, preemptible any
	if a.SubmittersKnown {
		submitters = a.Submitters.String()
	}
	if a.Preemptible != capacity.Unknown {
		preemptible = a.Preemptible == capacity.Yes
	}
	s.add("user_limit_factor", fraction(q.UserLimitFactor))
	s.add("minimum_user_limit_percent", fraction(q.MinimumUserLimitPercent))
	s.add("submitters", submitters)
	s.add("preemptible", preemptible)
}

// withRunning adds the figures that take a simulation.
func (f *queueFigures) withRunning(s side, p queuePartition) side {
	if q := f.queues[p.path]; s != nil && q.Leaf && f.counted[p.partition] {
		one, many := f.running.count(q, f.partitions[p.partition])
		s.count("running_applications", many)
		s.count("running_applications_per_user", one)
	}
	return s
}

func fraction(f float32) any {
	if math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) {
		return nil
	}
	return f
}

// dropNoise evens out shares that differ only by float rounding, as when a release multiplies in another order.
func dropNoise(figures []Figure) []Figure {
	for i, f := range figures {
		old, isFloat := f.Old.(float32)
		next, bothFloat := f.New.(float32)
		if isFloat && bothFloat && math.Abs(float64(old-next)) <= 1e-6*math.Abs(float64(old)) {
			figures[i].New = old
		}
	}
	return figures
}

func (c *comparison) compareQueues() {
	names, counted := partitionNames(c.old, c.next), map[string]bool{}
	for _, name := range names[:min(len(names), CountedPartitions)] {
		counted[name] = true
	}
	old, next := newQueueFigures(c.old, c.old, counted), newQueueFigures(c.next, c.next, counted)
	old.across, next.across = c.ChangesScheduler, c.ChangesScheduler
	var after *queueFigures
	if c.Refresh.After != nil {
		after = newQueueFigures(c.Refresh.After, c.next, counted)
	}
	edited := c.editedQueues(old, next)
	for _, p := range c.queuePartitions(next) {
		before, now := old.withRunning(old.at(p), p), next.withRunning(next.at(p), p)
		row := Row{Subject: p.path, Where: p.partition, Added: before == nil, Removed: now == nil, Figures: dropNoise(figures(before, now))}
		// Where one side is refused, a figure that goes unknown is the finding's doing and not a change.
		// Nor is one that only one of two schedulers has.
		if !row.Added && !row.Removed && (c.old.Starts != capacity.Yes || c.next.Starts != capacity.Yes || c.ChangesScheduler) {
			row.Figures = slices.DeleteFunc(row.Figures, func(f Figure) bool { return f.Old == nil || f.New == nil })
		}
		if !anyChanged(row.Figures) || row.Removed && len(c.next.Queues) == 0 && c.next.Starts == capacity.No {
			continue
		}
		row.Indirect = !row.Added && !row.Removed && !edited[p.path] && !c.ChangesScheduler
		row.Needs = c.queueNeeds(p, before, now, after)
		c.Queues = append(c.Queues, row)
	}
}

// queuePartitions lists the new queues in their order and then those that are gone, partition by partition.
func (c *comparison) queuePartitions(next *queueFigures) []queuePartition {
	var queuePartitions []queuePartition
	for _, partition := range partitionNames(c.old, c.next) {
		for _, q := range c.next.Queues {
			queuePartitions = append(queuePartitions, queuePartition{q.Path, partition})
		}
		for _, q := range c.old.Queues {
			if next.queues[q.Path] == nil {
				queuePartitions = append(queuePartitions, queuePartition{q.Path, partition})
			}
		}
	}
	return queuePartitions
}

func partitionNames(models ...*capacity.Model) []string {
	var names []string
	for _, m := range models {
		for _, p := range m.Partitions {
			names = append(names, p.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// editedQueues returns the paths of the queues that have a changed key of their own.
func (c *comparison) editedQueues(old, next *queueFigures) map[string]bool {
	edited := map[string]bool{}
	for _, s := range c.Settings {
		edited[queueOfKey(s.Key, func(path string) bool { return old.queues[path] != nil || next.queues[path] != nil })] = true
	}
	return edited
}

// queueOfKey returns the path of the queue whose own key this is, or "".
func queueOfKey(key string, isQueue func(path string) bool) string {
	path := key
	for _, prefix := range []string{capacity.SchedulerPrefix, "mapred.capacity-scheduler.queue.", "mapred.queue."} {
		path = strings.TrimPrefix(path, prefix)
	}
	for i := strings.LastIndexByte(path, '.'); i > 0; i = strings.LastIndexByte(path, '.') {
		path = path[:i]
		if isQueue(path) {
			return path
		}
	}
	return ""
}

// queueNeeds goes by whether a refresh alone brings the queue to its new figures.
func (c *comparison) queueNeeds(p queuePartition, before, now side, after *queueFigures) []Need {
	if c.upgrade() {
		return []Need{Upgrade}
	}
	if c.Refresh.InStore && c.needed[UpdateStore] && len(c.Cluster) == 0 {
		return []Need{UpdateStore}
	}
	var needs []Need
	if after != nil && !c.Refresh.Restart {
		refreshed := after.withRunning(after.at(p), p)
		cause := Refresh
		if !c.needed[Refresh] && c.needed[NewJobs] {
			cause = NewJobs
		}
		if !anyChanged(dropNoise(figures(refreshed, now))) {
			return []Need{cause}
		}
		if c.needed[cause] && anyChanged(dropNoise(figures(before, refreshed))) {
			needs = append(needs, cause)
		}
	}
	if len(c.Cluster) > 0 {
		needs = append(needs, c.nodeNeeds()...)
	}
	if len(c.Cluster) == 0 || c.needed[c.restartMaster()] {
		needs = append(slices.DeleteFunc(needs, func(n Need) bool { return n == Refresh }), c.restartMaster())
	}
	return needs
}
