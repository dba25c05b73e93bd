// Package allocate plays the Capacity Scheduler's heartbeats on a cluster, and lists the limits that it meets.
package allocate

import (
	"math"
	"slices"

	"caplint/capacity/internal/capsched/limits"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A Simulation is a cluster on which applications arrive and nothing ever finishes. Its nodes
// heartbeat in turn, in the order in which they were described.
type Simulation struct {
	*cluster.Cluster
	tree *queue.Tree
	ams  *limits.AMLimiter
	calc resource.Calculator
	// cluster is all partitions together, and step the minimum allocation.
	cluster, step resource.Resource
	nodes         []nodeState
	queues        map[*queue.Queue]*QueueState
	// pendingApps lists the applications that still ask for containers, oldest first.
	pendingApps []*App
	// runnable counts each named user's applications that max-parallel-apps has let through.
	runnable map[string]int
	// unreserves is reservations-continue-look-all-nodes.
	unreserves   bool
	perHeartbeat int
	// maxApplications is the cluster's bound on applications.
	maxApplications int
	// changes counts the containers and reservations so far.
	changes int
	round   roundLog
	// everyRound turns repeatRound off, so that tests can hold it against the long way.
	everyRound bool
}

type nodeState struct {
	group     *cluster.NodeGroup
	partition int
	free      resource.Resource
	reserved  bool
}

// A QueueState is what a queue holds. Its slices of resources have one entry for each partition.
type QueueState struct {
	*queue.Queue
	// fromRoot runs from root to the queue itself.
	fromRoot []*QueueState
	// guarantee and maximum are as the scheduler compares them, and wholeMaximum is in whole steps.
	guarantee, maximum, wholeMaximum []resource.Resource
	// used includes what is reserved. reserved is that of the default partition.
	used, amUsed []resource.Resource
	reserved     resource.Resource
	// usageRatio is the sum of the users' dominant shares.
	usageRatio []float32
	// applications counts all that were accepted, runnable those within max-parallel-apps, and active those within the AM share.
	applications, runnable, active int
	users                          map[string]*User
	// parentLimit is the limit that the parent last handed to this leaf, if offered is set.
	parentLimit resource.Resource
	offered     bool
	amShare     amShareCache
}

// A User is what one user holds in a leaf.
type User struct {
	name                 string
	weight               float32
	maxParallel          int
	used, amUsed         []resource.Resource
	usageRatio           []float32
	applications, active int
}

// A Ask is one kind of container in one partition. The applications of a queue share it.
type Ask struct {
	Size      resource.Resource
	Partition int
	// Borrows is set if the ask may use idle nodes of non-exclusive partitions.
	Borrows bool
	// No node before firstOpenNode takes any container, and none before firstFittingNode has room for this one.
	firstOpenNode, firstFittingNode int
}

// An App is an application whose ApplicationMaster has been activated.
type App struct {
	queue *QueueState
	user  *User
	ask   *Ask
	// Pending is how many containers the application still wants. placed counts those of this ask that it got, by partition.
	Pending int
	placed  []int
	// reservations lists the nodes that it has reserved, by partition.
	reservations [][]int
	// notFirst is set if the leaf's ordering puts another application first.
	notFirst bool
	// missed counts the heartbeats since the default partition last had something for it.
	missed int
	// lastLimit is the limit that last kept it from a node that had room.
	lastLimit BindingLimit
	// unableToReserve holds changes+1 as of the last reservation that a limit denied.
	unableToReserve int
}

// A BindingLimit is a limit that holds, with the queue whose limit it is.
type BindingLimit struct {
	Name  string
	Queue *queue.Queue
}

// New returns an idle cluster, or nil if its size is unknown.
func New(c *cluster.Cluster, tree *queue.Tree) *Simulation {
	total := c.Total()
	if total == nil || c.Allocation.Minimum == nil {
		return nil
	}
	settings := c.Conf(conf.QueueScheduler)
	s := &Simulation{
		Cluster: c, tree: tree, ams: limits.NewAMLimiter(c, tree),
		calc: c.Calculator(), cluster: *total, step: *c.Allocation.Minimum,
		queues: map[*queue.Queue]*QueueState{}, runnable: map[string]int{},
		perHeartbeat: containersPerHeartbeat(c), maxApplications: math.MaxInt32,
	}
	s.unreserves = s.Has(release.UnreservesToPlace) && settings.Get(conf.SchedulerPrefix+"reservations-continue-look-all-nodes").Bool(true)
	if s.Has(release.LimitsSystemApplications) {
		s.maxApplications, _ = settings.Get(conf.SchedulerPrefix + "maximum-applications").Int(10000)
	}
	for i := range c.NodeGroups {
		if g := &c.NodeGroups[i]; g.Registers {
			s.nodes = append(s.nodes,
				slices.Repeat([]nodeState{{group: g, partition: c.PartitionIndex(g.Label), free: *g.Size}}, g.Count)...)
		}
	}
	return s
}

// containersPerHeartbeat mirrors CapacityScheduler.canAllocateMore for requests that name no host.
func containersPerHeartbeat(c *cluster.Cluster) int {
	if !c.Has(release.ChecksHeadroom) {
		return 1
	}
	settings, prefix := c.Conf(conf.QueueScheduler), conf.SchedulerPrefix+"per-node-heartbeat."
	n, _ := settings.Get(prefix + "maximum-offswitch-assignments").Int(1)
	if c.Has(release.CommitsProposals) {
		if most, _ := settings.Get(prefix + "maximum-container-assignments").Int(100); most != -1 {
			n = min(n, most)
		}
		if !settings.Get(prefix + "multiple-assignments-enabled").Bool(true) {
			n = 1
		}
	}
	return max(n, 1)
}

func (s *Simulation) total(partition int) resource.Resource { return *s.Partitions[partition].Total }

// compare orders two resources by their shares of the whole cluster.
func (s *Simulation) compare(a, b resource.Resource) int { return s.calc.Compare(s.cluster, a, b) }

// Queue returns the queue's state, or nil if one of its figures is unknown.
func (s *Simulation) Queue(q *queue.Queue) *QueueState {
	if known, seen := s.queues[q]; seen {
		return known
	}
	n := len(s.Partitions)
	state := &QueueState{Queue: q, used: make([]resource.Resource, n),
		amUsed: make([]resource.Resource, n), usageRatio: make([]float32, n), users: map[string]*User{}}
	if q.Parent != nil {
		parent := s.Queue(q.Parent)
		if parent == nil {
			return nil
		}
		state.fromRoot = slices.Clip(parent.fromRoot)
	}
	state.fromRoot = append(state.fromRoot, state)
	if q.Leaf && !s.knowsLimits(q) {
		return nil
	}
	for p, share := range q.Shares {
		if share.Guaranteed == nil || share.Maximum == nil {
			return nil
		}
		guarantee, maximum := *share.Guaranteed, *share.Maximum
		if !s.Has(release.SchedulesByEffectiveResources) {
			guarantee = s.calc.ScaleUp(s.total(p), float64(share.AbsoluteCapacity), s.step)
			maximum = s.calc.ScaleDown(s.total(p), float64(share.AbsoluteMaxCapacity), s.step)
		}
		state.guarantee, state.maximum = append(state.guarantee, guarantee), append(state.maximum, maximum)
		state.wholeMaximum = append(state.wholeMaximum, s.calc.RoundDown(maximum, s.step))
	}
	s.queues[q] = state
	return state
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

// User returns what the user holds in the leaf.
func (s *Simulation) User(q *QueueState, name string) *User {
	if q.users[name] == nil {
		weight, _ := s.tree.WeightOfUser(q.Queue, name)
		maxParallel, _, _ := UserMaxParallelApps(s.Cluster, name)
		q.users[name] = s.NewUser(&User{name: name, weight: weight, maxParallel: maxParallel})
	}
	return q.users[name]
}

// NewUser returns a user with the settings of another, who holds nothing.
func (s *Simulation) NewUser(like *User) *User {
	n := len(s.Partitions)
	return &User{name: like.name, weight: like.weight, maxParallel: like.maxParallel,
		used: make([]resource.Resource, n), amUsed: make([]resource.Resource, n), usageRatio: make([]float32, n)}
}

// charge adds n of the application's containers to its user and its queues. n may be negative.
func (s *Simulation) charge(app *App, partition, n int) {
	amount := resource.Times(app.ask.Size, int64(n))
	for _, q := range app.queue.fromRoot {
		q.used[partition] = resource.Add(q.used[partition], amount)
	}
	u := app.user
	u.used[partition] = resource.Add(u.used[partition], amount)
	ratio := s.calc.Ratio(u.used[partition], s.total(partition))
	app.queue.usageRatio[partition] += ratio - u.usageRatio[partition]
	u.usageRatio[partition] = ratio
}

// place puts n containers on a node. The caller charges them.
func (s *Simulation) place(app *App, node *nodeState, n int) {
	node.free = resource.Subtract(node.free, resource.Times(app.ask.Size, int64(n)))
	app.Pending -= n
	app.placed[node.partition] += n
	s.changes += n
}

func (s *Simulation) reserve(app *App, i int) {
	p := s.nodes[i].partition
	app.reservations[p] = append(app.reservations[p], i)
	s.markReserved(app, i, 1)
}

// unreserve gives up one of the application's reservations in a partition. Which one makes no
// difference, since none of those nodes will ever have room.
func (s *Simulation) unreserve(app *App, partition int) {
	last := len(app.reservations[partition]) - 1
	i := app.reservations[partition][last]
	app.reservations[partition] = app.reservations[partition][:last]
	s.markReserved(app, i, -1)
}

func (s *Simulation) markReserved(app *App, i, n int) {
	node := &s.nodes[i]
	node.reserved = n > 0
	s.charge(app, node.partition, n)
	if node.partition == 0 {
		for _, q := range app.queue.fromRoot {
			q.reserved = resource.Add(q.reserved,
				resource.Times(resource.Resource{MemoryMB: app.ask.Size.MemoryMB, VCores: app.ask.Size.VCores}, int64(n)))
		}
	}
	s.changes++
	s.round.irregular = true
}

// reservedIn returns what the application has reserved in a partition.
func (app *App) reservedIn(partition int) resource.Resource {
	if len(app.reservations[partition]) == 0 {
		return resource.Resource{}
	}
	return resource.Times(app.ask.Size, int64(len(app.reservations[partition])))
}

// reservedInAll is getCurrentReservation in the releases that do not split it by partition.
func (app *App) reservedInAll() resource.Resource {
	return resource.Times(app.ask.Size, int64(app.ReservationCount()))
}

// ReservationCount counts the nodes that the application has reserved.
func (app *App) ReservationCount() (n int) {
	for _, nodes := range app.reservations {
		n += len(nodes)
	}
	return n
}

// Containers counts those that the application got of its latest request.
func (app *App) Containers() (n int) {
	for _, count := range app.placed {
		n += count
	}
	return n
}

// BorrowedContainers counts those of the application's containers that are on nodes of another partition than it asked for.
func (app *App) BorrowedContainers() int { return app.Containers() - app.placed[app.ask.Partition] }
