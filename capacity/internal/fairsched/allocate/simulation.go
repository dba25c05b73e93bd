// Package allocate plays the Fair Scheduler's heartbeats for several applications in several queues, with preemption off.
package allocate

import (
	"cmp"
	"math"
	"slices"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fairsched/share"
	"caplint/capacity/internal/fairsched/tree"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A Simulation is a cluster in use. It holds only the queues that have been asked for.
type Simulation struct {
	*cluster.Cluster
	Tree  *tree.Tree
	Total resource.Resource
	// Endless is set once a division of shares has not ended, so that nothing that follows is known.
	Endless bool

	options
	root   *Queue
	queues map[*queue.Queue]*Queue
	// nodes is nil until one is needed.
	nodes []node
	// free is what the scheduler's metrics say is free. They are brought up to date after each heartbeat.
	free resource.Resource
	// runnable counts each named user's runnable applications.
	runnable map[string]int
	// submitted numbers the applications, and changes counts what heartbeats have done.
	submitted, changes, reservedNodes int
	// reorderedAt is the sum of those two at the end of the last round.
	reorderedAt int
}

// A Queue is a queue with what it holds. Its Share is the instantaneous fair share.
type Queue struct {
	*queue.Queue
	claimant
	above *Queue
	// AMUsed is set on a leaf.
	AMUsed resource.Resource
	// Runnable counts the applications at and below the queue that maxRunningApps lets run.
	Runnable int

	// asked is the sum of the demands of its children or applications, before its own maximum caps it.
	asked resource.Resource
	// active are the children that have a fair share, and asking those of them that lack containers.
	active, asking []*Queue
	// apps are a leaf's runnable applications, and waiting those of them that lack containers.
	apps, waiting []*App
	// isActive is set once it is among its parent's active children.
	isActive bool
	// stale is set if its share has to be divided again, staleBelow if that of a queue below it has, and unsorted if
	// the order of its children or applications may have changed.
	stale, staleBelow, unsorted bool
}

// An App is an application. It asks for its ApplicationMaster, and then for containers of one size.
type App struct {
	claimant
	Queue *Queue
	User  string
	// Size is that of its next container.
	Size               resource.Resource
	Runnable, AMStarts bool
	// Containers leaves out the ApplicationMaster.
	Containers, Pending, ReservedNodes int
}

type node struct {
	size, free resource.Resource
	// reservedFor is nil, or the application that the node is kept for; forAM says for which of its requests.
	reservedFor *App
	forAM       bool
}

// options are the settings that steer a heartbeat.
type options struct {
	assignsMultiple, assignsHalf, weighsBySize bool
	maxAssign                                  int
	reservableNodes                            float32
	reservationThreshold                       resource.Resource
}

const prefix = "yarn.scheduler.fair."

// readOptions reports false if one is unknown or malformed.
func readOptions(c *cluster.Cluster) (o options, known bool) {
	known = true
	get := func(key string) conf.Setting {
		s := c.Conf(conf.ResourceManager).Get(key)
		known = known && s.Known()
		return s
	}
	o.assignsMultiple, o.weighsBySize = get(prefix+"assignmultiple").Bool(false), get(prefix+"sizebasedweight").Bool(false)
	var badCount, badNodes, badMultiple error
	o.maxAssign, badCount = get(prefix + "max.assign").Int(-1)
	if c.Has(release.FairLimitsReservations) {
		var multiple float32
		o.assignsHalf = get(prefix + "dynamic.max.assign").Bool(true)
		o.reservableNodes, badNodes = get(prefix + "reservable-nodes").Float(0.05)
		multiple, badMultiple = get("yarn.scheduler.reservation-threshold.increment-multiple").Float(2)
		o.reservationThreshold = resource.Multiply(*c.Allocation.Increment, float64(multiple))
	}
	return o, known && cmp.Or(badCount, badNodes, badMultiple) == nil
}

// New returns an idle cluster, or nil if its size or a setting that steers heartbeats is unknown.
func New(t *tree.Tree) *Simulation {
	total := t.Cluster.Total()
	if total == nil || t.Cluster.Allocation.Increment == nil {
		return nil
	}
	o, known := readOptions(t.Cluster)
	if !known {
		return nil
	}
	return &Simulation{
		Cluster: t.Cluster, Tree: t, Total: *total, options: o, free: *total,
		queues: map[*queue.Queue]*Queue{}, runnable: map[string]int{},
	}
}

// Queue returns the state of one of the tree's queues, or nil if a figure of it or of an ancestor is unknown.
func (s *Simulation) Queue(q *queue.Queue) *Queue {
	if state := s.queues[q]; state != nil {
		return state
	}
	f := q.Fair
	if f.Minimum == nil || f.Maximum == nil || f.MaxRunningApps == nil || q.OrderingPolicy == "" ||
		math.IsNaN(float64(f.Weight)) || q.Leaf && math.IsNaN(float64(f.MaxAMShare)) {
		return nil
	}
	claim := share.Claim{Weight: f.Weight, Minimum: *f.Minimum, Maximum: *f.Maximum}
	state := &Queue{Queue: q, claimant: claimant{Claim: claim, name: q.Path}}
	if q.Parent == nil {
		s.root, state.Share = state, s.Total
	} else {
		state.above = s.Queue(q.Parent)
		if state.above == nil {
			return nil
		}
	}
	s.queues[q] = state
	return state
}

// Activate gives the leaf a fair share, as its first runnable application does.
func (s *Simulation) Activate(leaf *Queue) {
	for q := leaf; q.above != nil; q = q.above {
		if !q.isActive {
			q.isActive, q.above.stale, q.above.active = true, true, append(q.above.active, q)
		}
		q.above.staleBelow = true
	}
	s.reorder(s.root)
	s.update()
}

// Submit adds an application that asks for its ApplicationMaster. A user of "" has no other.
func (s *Simulation) Submit(leaf *Queue, user string, am resource.Resource) *App {
	s.submitted++
	app := &App{Queue: leaf, User: user, Runnable: s.runnableRoom(leaf, user) > 0, claimant: claimant{started: s.submitted}}
	app.Weight, app.Maximum = 1, s.Tree.Unbounded()
	if app.Runnable {
		leaf.apps = append(leaf.apps, app)
		s.countRunnable(leaf, user, 1)
	}
	s.Request(app, am, 1)
	return app
}

func (s *Simulation) countRunnable(leaf *Queue, user string, n int) {
	for q := leaf; q != nil; q = q.above {
		q.Runnable += n
	}
	if user != "" {
		s.runnable[user] += n
	}
	s.Activate(leaf)
}

// Request has an application that lacks nothing ask for more containers.
func (s *Simulation) Request(app *App, size resource.Resource, count int) {
	more := resource.Times(size, int64(count))
	app.Size, app.Pending, app.demand = size, count, resource.Add(app.demand, more)
	if s.weighsBySize {
		app.Weight = float32(math.Log1p(float64(app.demand.MemoryMB)) / math.Ln2)
	}
	for q := app.Queue; q != nil; q = q.above {
		before := q.demand
		q.asked, q.unsorted = resource.Add(q.asked, more), true
		q.demand = resource.MinEach(q.asked, q.Maximum)
		more = resource.Subtract(q.demand, before)
	}
	app.Queue.stale = true
	if count == 0 || !app.Runnable {
		return
	}
	first := len(app.Queue.waiting) == 0
	app.Queue.waiting = append(app.Queue.waiting, app)
	for q := app.Queue; first && q.above != nil; q = q.above {
		first = len(q.above.asking) == 0
		q.above.asking = append(q.above.asking, q)
	}
}

// satisfied takes an application that lacks nothing out of the heartbeats' way.
func satisfied(app *App) {
	app.Queue.waiting = slices.DeleteFunc(app.Queue.waiting, func(other *App) bool { return other == app })
	last := len(app.Queue.waiting) == 0
	for q := app.Queue; last && q.above != nil; q = q.above {
		q.above.asking = slices.DeleteFunc(q.above.asking, func(other *Queue) bool { return other == q })
		last = len(q.above.asking) == 0
	}
}

// StartMasters submits applications that ask for nothing but their ApplicationMasters, one after another,
// and returns how many of them start. It does without heartbeats: each lands on the first node that has room.
func (s *Simulation) StartMasters(leaf *Queue, user string, am resource.Resource, count int) int {
	runnable := min(count, s.runnableRoom(leaf, user))
	if runnable == 0 {
		return 0
	}
	s.Activate(leaf)
	started := min(runnable, Tightest(s.ApplicationBounds(leaf, user, am), user == "").Allows)
	s.countRunnable(leaf, user, runnable)
	s.registerNodes()
	for i, left := 0, int64(started); left > 0; i++ {
		if n := &s.nodes[i]; n.reservedFor == nil {
			here := min(left, s.Calculator().HowMany(n.free, am))
			n.free, left = resource.Subtract(n.free, resource.Times(am, here)), left-here
		}
	}
	held := resource.Times(am, int64(started))
	s.Request(&App{Queue: leaf}, am, count)
	leaf.AMUsed, s.free = resource.Add(leaf.AMUsed, held), resource.Subtract(s.free, held)
	charge(leaf, held)
	s.reorder(s.root)
	s.update()
	return started
}

func charge(leaf *Queue, amount resource.Resource) {
	for q := leaf; q != nil; q = q.above {
		q.Used = resource.Add(q.Used, amount)
	}
}

func (s *Simulation) registerNodes() {
	if s.nodes != nil {
		return
	}
	s.nodes = []node{}
	for _, g := range s.NodeGroups {
		if g.Registers {
			s.nodes = append(s.nodes, slices.Repeat([]node{{size: *g.Size, free: *g.Size}}, g.Count)...)
		}
	}
}
