package allocate

import (
	"cmp"
	"math"
	"slices"

	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A leafState is what a leaf keeps of its applications.
type leafState struct {
	// fair is the fair ordering policy, and bySize its size-based weight. byStart breaks its ties by the start of the attempt.
	fair, bySize, byStart bool
	// active lists the applications within the AM share, and waiting the runnable ones that are not, oldest first.
	active, waiting []*App
	// asking lists those of active that have requests, in the order in which they are served.
	asking []*App
	// moved lists the applications whose place in the fair order is out of date.
	moved []*App
	// heartbeats is set once an ApplicationMaster calls the scheduler.
	heartbeats bool

	amUsed []resource.Resource
	// parentLimit is the limit that the parent last handed to this leaf, if offered is set.
	parentLimit resource.Resource
	offered     bool
	amShare     amShareCache
	// lastActivation is what the waiting applications were last held against.
	lastActivation activation

	usersState
}

func (s *Simulation) newLeaf(q *queue.Queue) leafState {
	n := len(s.Partitions)
	leaf := leafState{fair: q.OrderingPolicy == "fair", byStart: s.Has(release.FairOrderByStart), amUsed: make([]resource.Resource, n)}
	leaf.bySize = leaf.fair && q.Setting("ordering-policy.fair.enable-size-based-weight").Bool(false)
	leaf.usersState = usersState{users: map[string]*User{}, usageRatio: make([]float32, n),
		activeUsed: make([]resource.Resource, n), limits: make([][3]cachedLimit, n), usersVersion: 1,
		countsWaiting: s.Has(release.WaitingUsersAreInactive)}
	return leaf
}

// serveOrder mirrors FifoOrderingPolicy and FairOrderingPolicy.
func (leaf *leafState) serveOrder(a, b *App) int {
	switch {
	case a.magnitude != b.magnitude:
		return cmp.Compare(a.magnitude, b.magnitude)
	case leaf.fair && leaf.byStart:
		return cmp.Compare(a.attempt, b.attempt)
	}
	return cmp.Compare(a.id, b.id)
}

// setAsking puts an active application among those that have requests, or takes it out.
func (s *Simulation) setAsking(app *App, asks bool) {
	leaf := app.queue
	switch i, found := slices.BinarySearchFunc(leaf.asking, app, leaf.serveOrder); {
	case asks && !found:
		leaf.asking = slices.Insert(leaf.asking, i, app)
		s.asking++
	case !asks && found:
		leaf.asking = slices.Delete(leaf.asking, i, i+1)
		s.asking--
	}
}

// needsReorder is entityRequiresReordering.
func (leaf *leafState) needsReorder(app *App) {
	if leaf.fair && !app.moved {
		app.moved, leaf.moved = true, append(leaf.moved, app)
	}
}

// reorder mirrors reorderScheduleEntities and FairOrderingPolicy.getMagnitude.
func (s *Simulation) reorder(leaf *QueueState) {
	for _, app := range leaf.moved {
		s.setAsking(app, false)
		app.moved, app.magnitude = false, float64(app.heldMB)
		d := app.demand()
		if leaf.bySize && app.heldMB > 0 {
			app.magnitude /= math.Log1p(float64(app.heldMB+int64(d.pending)*d.ask.Size.MemoryMB)) / math.Ln2
		}
		s.setAsking(app, app.stage == active && d.pending > 0)
	}
	leaf.moved = leaf.moved[:0]
}

// inOrder returns all active applications in the order in which they are served.
func (leaf *leafState) inOrder() []*App {
	slices.SortFunc(leaf.active, leaf.serveOrder)
	return leaf.active
}
