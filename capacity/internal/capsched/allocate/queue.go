package allocate

import (
	"cmp"
	"slices"

	"caplint/capacity/internal/capsched/preempt"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A QueueState is what a queue holds. Its slices have one entry for each partition, unless they list applications or queues.
type QueueState struct {
	*queue.Queue
	// fromRoot runs from root to the queue itself.
	fromRoot []*QueueState
	// index is its place among its siblings in the file.
	index int
	// guarantee and maximum are as the scheduler compares them, and wholeMaximum is in whole steps.
	guarantee, maximum, wholeMaximum []resource.Resource
	// used includes reserved.
	used, reserved []resource.Resource
	// pending counts the containers that are asked for, also by applications that wait.
	pending []int
	// applications counts all that were accepted, and runnable those within max-parallel-apps.
	applications, runnable int

	// children holds a parent's children in the order in which they are offered a node.
	children [][]*QueueState
	// usedCapacity is used as a fraction of scale, by which it is ordered among its siblings.
	usedCapacity []float32
	scale        []resource.Resource
	// denials say why it was passed over when the simulation last explained itself.
	denials []denial
	// snapshot is how the preemption policy sees it, if there is one.
	snapshot *preempt.Queue

	leafState
}

// Queue returns the queue's state, or nil if one of its figures is unknown.
func (s *Simulation) Queue(q *queue.Queue) *QueueState {
	if known, seen := s.queues[q]; seen {
		return known
	}
	unknown := func(share queue.Share) bool { return share.Guaranteed == nil || share.Maximum == nil }
	if q.Parent != nil && s.Queue(q.Parent) == nil || q.Leaf && !s.knowsLimits(q) || slices.ContainsFunc(q.Shares, unknown) {
		return nil
	}
	n := len(s.Partitions)
	state := &QueueState{Queue: q, used: make([]resource.Resource, n), reserved: make([]resource.Resource, n),
		pending: make([]int, n), children: make([][]*QueueState, n), usedCapacity: make([]float32, n), denials: make([]denial, n)}
	for p := range q.Shares {
		s.sizeQueue(state, p)
	}
	if q.Leaf {
		state.leafState = s.newLeaf(q)
	}
	s.queues[q] = state
	if q.Parent == nil {
		s.root, state.fromRoot = state, []*QueueState{state}
		return state
	}
	parent := s.queues[q.Parent]
	state.fromRoot, state.index = append(slices.Clip(parent.fromRoot), state), slices.Index(q.Parent.Children, q)
	for p := range n {
		parent.children[p] = append(parent.children[p], state)
		s.reorderQueue(state, p)
	}
	return state
}

func (s *Simulation) sizeQueue(q *QueueState, p int) {
	share, total := q.Shares[p], s.total(p)
	guarantee, maximum, scale := *share.Guaranteed, *share.Maximum, *share.Guaranteed
	if !s.Has(release.SchedulesByEffectiveResources) {
		guarantee = s.calc.ScaleUp(total, float64(share.AbsoluteCapacity), s.step)
		maximum = s.calc.ScaleDown(total, float64(share.AbsoluteMaxCapacity), s.step)
		scale = resource.Multiply(total, float64(share.AbsoluteCapacity))
	}
	scale = s.calc.Greater(total, scale, s.step) // CSQueueUtils.updateUsedCapacity
	if share.AbsoluteCapacity == 0 && s.Has(release.OrdersGuaranteedFirst) {
		scale = total
	}
	q.guarantee, q.maximum, q.scale = append(q.guarantee, guarantee), append(q.maximum, maximum), append(q.scale, scale)
	q.wholeMaximum = append(q.wholeMaximum, s.calc.RoundDown(maximum, s.step))
}

func (s *Simulation) knowsLimits(q *queue.Queue) bool {
	if q.MaxApplications == nil || q.MaxApplicationsPerUser == nil {
		return false
	}
	if s.Has(release.CountsActiveApplications) {
		return q.MaxActiveApplications != nil && q.MaxActiveApplicationsPerUser != nil
	}
	return !slices.ContainsFunc(q.Shares, func(share queue.Share) bool { return share.AMLimit == nil })
}

// charge adds an amount, which may be negative, to what the application's user and queues hold.
func (s *Simulation) charge(app *App, p int, amount resource.Resource) {
	for _, q := range app.queue.fromRoot {
		q.used[p] = resource.Add(q.used[p], amount)
		if q != s.root {
			q.usedCapacity[p] = s.calc.Divide(s.total(p), q.used[p], q.scale[p])
			s.reorderQueue(q, p)
		}
	}
	s.chargeUser(app.queue, app.user, p, amount)
	app.queue.needsReorder(app)
	s.touch(app.queue)
}

// touch records that something has changed in a leaf.
func (s *Simulation) touch(leaf *QueueState) {
	s.version++
	if s.monitor != nil {
		s.monitor.touch(leaf)
	}
}

// reorderQueue moves a queue to its place among its siblings, which are in order.
func (s *Simulation) reorderQueue(q *QueueState, p int) {
	siblings := q.fromRoot[len(q.fromRoot)-2].children[p]
	i := slices.Index(siblings, q)
	for ; i > 0 && s.offerOrder(q, siblings[i-1], p) < 0; i-- {
		siblings[i] = siblings[i-1]
	}
	for ; i+1 < len(siblings) && s.offerOrder(q, siblings[i+1], p) > 0; i++ {
		siblings[i] = siblings[i+1]
	}
	siblings[i] = q
}

// offerOrder mirrors PriorityUtilizationQueueOrderingPolicy, which orders siblings for a node.
func (s *Simulation) offerOrder(a, b *QueueState, p int) int {
	x, y := &a.Shares[p], &b.Shares[p]
	if (x.AbsoluteCapacity > 0) != (y.AbsoluteCapacity > 0) && s.Has(release.OrdersGuaranteedFirst) {
		return cmp.Compare(y.AbsoluteCapacity, x.AbsoluteCapacity)
	}
	priority := b.Priority
	if a.Priority != priority && a.Parent.OrderingPolicy == "priority-utilization" {
		priority = a.Priority
	}
	if order := preempt.CompareUtilization(a.usedCapacity[p], b.usedCapacity[p], priority, b.Priority); order != 0 {
		return order
	}
	order := cmp.Compare(y.AbsoluteCapacity, x.AbsoluteCapacity)
	minA, minB := configuredMin(x), configuredMin(y)
	hasA, hasB := !resource.IsZero(minA), !resource.IsZero(minB)
	if hasA && hasB || (hasA || hasB) && s.Has(release.OrdersByEitherMinimum) {
		order = cmp.Or(cmp.Compare(minB.MemoryMB, minA.MemoryMB), cmp.Compare(minB.VCores, minA.VCores))
	}
	return cmp.Or(order, cmp.Compare(a.index, b.index))
}

func configuredMin(share *queue.Share) resource.Resource {
	if share.ConfiguredMin == nil {
		return resource.Resource{}
	}
	return *share.ConfiguredMin
}

// Holds returns what a queue holds of a partition, reservations included, and how much of that is reserved.
func (s *Simulation) Holds(q *queue.Queue, partition int) (used, reserved resource.Resource) {
	if state := s.queues[q]; state != nil {
		return state.used[partition], state.reserved[partition]
	}
	return used, reserved
}
