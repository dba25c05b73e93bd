// Package allocate plays the Capacity Scheduler's heartbeats on a cluster, and lists the limits that it meets.
package allocate

import (
	"math"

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
	// unreserves is reservations-continue-look-all-nodes, and lends is set if a partition is not exclusive.
	unreserves, lends bool
	perHeartbeat      int
	// maxApplications is the cluster's bound on applications.
	maxApplications int

	nodes []nodeState
	// open holds the nodes that have room for a minimum allocation, and reserved those that are kept for a container.
	open, reserved nodeSet
	// queues holds only those that a job has come to, and their parents.
	queues map[*queue.Queue]*QueueState
	root   *QueueState
	// apps lists the applications that were accepted, and parked those of them that max-parallel-apps holds back.
	apps, parked []*App
	// asksBySize holds the asks so far, by memory and vcores.
	asksBySize map[[2]int64][]*Ask
	// toAsk lists the applications whose ApplicationMasters have yet to ask for what they lack.
	toAsk []*App
	// runnable counts each named user's applications that max-parallel-apps has let through.
	runnable map[string]*int
	// attempts counts those so far, asking the active applications that have requests, and reservations the reserved nodes.
	attempts, asking, reservations int
	// changes counts the containers and reservations that came or went, and releases the containers that went.
	changes, releases int
	// version rises with all that a walk of the queues or the preemption policy can see.
	version int
	// holdings is a hash of how many containers each application holds.
	holdings uint64
	// walks holds the latest walk for a partition's own requests, and the latest for those that borrow it.
	walks [2]walk
	round roundLog
	// skippedRounds counts those that were not played one heartbeat after another.
	skippedRounds int
	// survey is what was last found out to name the binding limits.
	survey survey
	// lastSpread is the node that last took a container of a restored application.
	lastSpread int
	// monitor is nil unless preemption is on. Only then is each container kept.
	monitor *monitor
	// everyHeartbeat turns the short cuts off, so that tests can hold them against the long way.
	everyHeartbeat bool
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
		queues: map[*queue.Queue]*QueueState{}, runnable: map[string]*int{}, asksBySize: map[[2]int64][]*Ask{},
		perHeartbeat: containersPerHeartbeat(c), maxApplications: math.MaxInt32, version: 1,
	}
	s.unreserves = s.Has(release.UnreservesToPlace) && settings.Get(conf.SchedulerPrefix+"reservations-continue-look-all-nodes").Bool(true)
	if s.Has(release.LimitsSystemApplications) {
		s.maxApplications, _ = settings.Get(conf.SchedulerPrefix + "maximum-applications").Int(10000)
	}
	s.addNodes()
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
