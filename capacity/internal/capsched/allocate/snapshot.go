package allocate

import (
	"cmp"
	"slices"

	"caplint/capacity/internal/capsched/preempt"
	"caplint/capacity/internal/resource"
)

// touch marks a leaf, and the queues above it, for the next snapshot.
func (m *monitor) touch(leaf *QueueState) {
	if leaf.snapshot != nil && leaf.snapshot.Changed {
		return
	}
	m.changed = append(m.changed, leaf)
	for i, q := range leaf.fromRoot {
		if q.snapshot == nil {
			q.snapshot = &preempt.Queue{Queue: q.Queue, Usage: make([]preempt.Usage, len(q.used))}
			if i > 0 {
				parent := leaf.fromRoot[i-1].snapshot
				parent.Children = append(parent.Children, q.snapshot)
			}
		}
		q.snapshot.Changed = true
	}
}

// snapshot brings the policy's view of the leaves that have changed up to date.
func (s *Simulation) snapshot() preempt.Snapshot {
	for _, leaf := range s.monitor.changed {
		s.reorder(leaf)
		if len(leaf.active) > 0 {
			leaf.recountUsers()
		}
		if leaf.snapshot.Apps == nil {
			leaf.snapshot.Apps = func() []preempt.App { return s.snapshotApps(leaf) }
		}
		for p := range s.Partitions {
			pending, unreserved := s.pendingWithinUserLimits(leaf, p)
			was := leaf.snapshot.Usage[p]
			pending, unreserved = resource.Subtract(pending, was.Pending), resource.Subtract(unreserved, was.Unreserved)
			for _, q := range leaf.fromRoot {
				u := &q.snapshot.Usage[p]
				*u = preempt.Usage{Used: q.used[p], UsedCapacity: q.usedCapacity[p],
					Pending: resource.Add(u.Pending, pending), Unreserved: resource.Add(u.Unreserved, unreserved)}
			}
		}
	}
	s.monitor.changed = s.monitor.changed[:0]
	return preempt.Snapshot{Root: s.root.snapshot, ReservedNodes: s.snapshotNodes}
}

// pendingWithinUserLimits mirrors LeafQueue.getTotalPendingResourcesConsideringUserLimit, with and without what is reserved.
func (s *Simulation) pendingWithinUserLimits(leaf *QueueState, p int) (pending, unreserved resource.Resource) {
	type asked struct{ pending, unreserved, headroom resource.Resource }
	byUser := map[*User]asked{}
	for _, app := range leaf.asking {
		d := app.demand()
		if d.ask.Partition != p {
			continue
		}
		sum, amount := byUser[app.user], resource.Times(d.ask.Size, int64(d.pending))
		byUser[app.user] = asked{
			pending:    resource.Add(sum.pending, amount),
			unreserved: resource.Add(sum.unreserved, resource.AtLeastZero(resource.Subtract(amount, app.reservedIn(p)))),
			headroom:   resource.AtLeastZero(resource.Subtract(s.userLimit(d, p, false), app.user.used[p])),
		}
	}
	for _, sum := range byUser {
		pending = resource.Add(pending, resource.MinEach(sum.pending, sum.headroom))
		unreserved = resource.Add(unreserved, resource.MinEach(sum.unreserved, sum.headroom))
	}
	return pending, unreserved
}

func (s *Simulation) snapshotApps(leaf *QueueState) []preempt.App {
	within, apps := s.monitor.policy.WithinQueues, leaf.inOrder()
	if within {
		apps = slices.Concat(apps, leaf.waiting)
		slices.SortFunc(apps, leaf.serveOrder)
	}
	snapshots, users := make([]preempt.App, len(apps)), map[*User]*preempt.User{}
	for i, app := range apps {
		snapshots[i] = preempt.App{ID: app.id, Active: app.stage == active, AM: app.amContainer, Tasks: app.tasks}
		if app.ReservationCount() > 0 {
			snapshots[i].Reservations = slices.Concat(app.am.inHashOrder(), app.task.inHashOrder())
		}
		if within {
			if users[app.user] == nil {
				users[app.user] = s.snapshotUser(leaf, app.user)
			}
			snapshots[i].User = users[app.user]
			s.addAmounts(&snapshots[i], app)
		}
	}
	return snapshots
}

func (d *demand) inHashOrder() []*preempt.Container {
	return slices.SortedStableFunc(slices.Values(d.reservations), d.hashOrder)
}

func (s *Simulation) snapshotUser(leaf *QueueState, u *User) *preempt.User {
	snapshot := &preempt.User{Used: u.used}
	for p := range s.Partitions {
		snapshot.Limit = append(snapshot.Limit, s.weighted(s.sharedUserLimit(leaf, p, ofAllUsers, s.step), u))
	}
	return snapshot
}

// addAmounts fills in what only preemption within a queue looks at.
func (s *Simulation) addAmounts(snapshot *preempt.App, app *App) {
	n, d := len(s.Partitions), app.demand()
	amounts := make([]resource.Resource, 3*n)
	snapshot.Used, snapshot.Pending, snapshot.AMCharge = amounts[:n], amounts[n:2*n], amounts[2*n:]
	snapshot.Pending[d.ask.Partition] = resource.Times(d.ask.Size, int64(d.pending))
	snapshot.AMCharge[app.job.AM.Partition] = app.job.AMCharge
	if c := app.amContainer; c != nil {
		snapshot.Used[c.Partition] = c.Size
	}
	for _, c := range app.tasks {
		snapshot.Used[c.Partition] = resource.Add(snapshot.Used[c.Partition], c.Size)
	}
}

func (s *Simulation) snapshotNodes() []preempt.Node {
	var nodes []preempt.Node
	if s.reservations == 0 {
		return nil
	}
	tasks := map[int][]*preempt.Container{}
	for _, app := range s.apps {
		for _, c := range app.tasks {
			if s.reserved.has(c.Node) {
				tasks[c.Node] = append(tasks[c.Node], c)
			}
		}
	}
	for i := s.reserved.next(0, len(s.nodes)); i < len(s.nodes); i = s.reserved.next(i+1, len(s.nodes)) {
		nodes = append(nodes, preempt.Node{Free: s.nodes[i].free, Reservation: s.nodes[i].keptFor.reservationOn(i), Tasks: tasks[i]})
	}
	mask := uint32(15)
	for len(s.nodes) > int(mask+1)/4*3 {
		mask = 2*mask + 1
	}
	slices.SortStableFunc(nodes, func(a, b preempt.Node) int {
		return cmp.Compare(nodeHash(a.Reservation.Node)&mask, nodeHash(b.Reservation.Node)&mask)
	})
	return nodes
}
