package allocate

import (
	"cmp"
	"slices"

	"caplint/capacity/internal/capsched/preempt"
	"caplint/capacity/internal/resource"
)

// An Ask is one kind of container in one partition. Like applications share it.
type Ask struct {
	Size      resource.Resource
	Partition int
	// Borrows is set if the ask may use idle nodes of non-exclusive partitions.
	Borrows bool
	// No node before firstWithRoom has had room since the simulation counted that many releases.
	firstWithRoom, releases int
}

// Ask returns the ask of that kind.
func (s *Simulation) Ask(size resource.Resource, partition int, borrows bool) *Ask {
	key := [2]int64{size.MemoryMB, size.VCores}
	for _, ask := range s.asksBySize[key] {
		if ask.Partition == partition && ask.Borrows == borrows && ask.Size.Equal(size) {
			return ask
		}
	}
	ask := &Ask{Size: size, Partition: partition, Borrows: borrows}
	s.asksBySize[key] = append(s.asksBySize[key], ask)
	return ask
}

// A stage is how far an application's attempt has come through the queue's gates.
type stage uint8

const (
	rejected stage = iota
	// parked is past max-parallel-apps, and waiting past the AM share.
	parked
	waiting
	active
)

// An App is an application that has been submitted.
type App struct {
	job   *Job
	queue *QueueState
	user  *User
	// id rises with each application, and attempt with each attempt of any.
	id, attempt int
	stage       stage
	// gate is the limit that keeps it from being active.
	gate BindingLimit
	// am and task are its requests. It has one at a time.
	am, task demand
	// wanted is how many containers its ApplicationMaster asks for.
	wanted int
	hasAM  bool
	// containers leaves the AM out, and borrowed is those of them that are in another partition than it asked for.
	containers, borrowed int
	heldMB               int64
	// reserved has one entry for each partition, once it has reserved a node.
	reserved []resource.Resource
	// counted is set while it makes its user an active one.
	counted bool
	// magnitude is its place in the fair order, which is out of date if moved is set.
	magnitude float64
	moved     bool
	// denial is why it was passed over when the simulation last explained itself.
	denial denial
	// serial counts its containers. They are kept, in amContainer and tasks, only if preemption is on.
	serial      int
	amContainer *preempt.Container
	tasks       []*preempt.Container
}

// A demand is an application's request of one priority, with the nodes that it has reserved.
type demand struct {
	app     *App
	ask     *Ask
	pending int
	// reservations is oldest first, and buckets the size of the HashMap in which Hadoop keeps them.
	reservations []*preempt.Container
	buckets      int
	// reReservations counts the heartbeats of reserved nodes since one came or went, but for rounds skipped after skippedBefore.
	reReservations, skippedBefore int
	// missed counts the heartbeats since the default partition last had something for it.
	missed int
}

// demand returns the request that the application may have outstanding.
func (app *App) demand() *demand {
	if app.hasAM && app.task.ask != nil {
		return &app.task
	}
	return &app.am
}

// Apps lists the applications that were accepted, oldest first.
func (s *Simulation) Apps() []*App { return s.apps }

// Rejected reports whether a count of applications turned it away.
func (app *App) Rejected() bool { return app.stage == rejected }

// HasAM reports whether its ApplicationMaster runs.
func (app *App) HasAM() bool { return app.hasAM }

// Containers counts those that it holds, its AM apart.
func (app *App) Containers() int { return app.containers }

// BorrowedContainers counts those of its containers that are on nodes of another partition than it asked for.
func (app *App) BorrowedContainers() int { return app.borrowed }

// ReservationCount counts the nodes that it has reserved.
func (app *App) ReservationCount() int { return len(app.am.reservations) + len(app.task.reservations) }

// Lacks returns the kind of container that it waits for, and how many.
func (app *App) Lacks() (*Ask, int) { return app.demand().ask, app.demand().pending }

// Request has the application's ApplicationMaster ask for containers, now or once it runs, and again after any that it loses.
func (s *Simulation) Request(app *App, count int) {
	app.wanted = count
	s.ask(app)
}

func (s *Simulation) ask(app *App) {
	if app.hasAM && app.wanted > 0 {
		app.queue.heartbeats = true
		s.setPending(&app.task, max(app.wanted-app.containers, 0))
	}
}

// askAgain gives a heartbeat to each ApplicationMaster that is new, or has lost containers.
func (s *Simulation) askAgain() {
	slices.SortFunc(s.toAsk, func(a, b *App) int { return cmp.Compare(a.id, b.id) })
	for _, app := range slices.Compact(s.toAsk) {
		s.ask(app)
	}
	s.toAsk = s.toAsk[:0]
}

// setPending mirrors AppSchedulingInfo.updatePendingResources.
func (s *Simulation) setPending(d *demand, n int) {
	app, was := d.app, d.pending
	if n == was {
		return
	}
	s.countPending(d, n)
	switch {
	case n == 0:
		s.deactivateUser(app)
	case was == 0:
		s.activateUser(app)
	}
	if app.queue.bySize {
		app.queue.needsReorder(app)
	}
}

func (s *Simulation) countPending(d *demand, n int) {
	for _, q := range d.app.queue.fromRoot {
		q.pending[d.ask.Partition] += n - d.pending
	}
	if d.app.stage == active && (n == 0 || d.pending == 0) {
		s.setAsking(d.app, n > 0)
	}
	d.pending = n
	s.touch(d.app.queue)
}

// place puts n containers on a node. The caller charges them.
func (s *Simulation) place(d *demand, node, n int) {
	s.setPending(d, d.pending-n)
	s.hold(d, node, d.ask.Size, n)
}

// hold gives the application n containers on a node, or takes them from it if n is negative.
func (s *Simulation) hold(d *demand, node int, size resource.Resource, n int) {
	app := d.app
	s.occupy(node, resource.Times(size, int64(n)))
	app.heldMB += size.MemoryMB * int64(n)
	s.holdings += uint64(n) * scatter(app.id)
	s.changes++
	if d == &app.am {
		app.hasAM = n > 0
		s.toAsk = append(s.toAsk, app)
		return
	}
	app.containers += n
	if int(s.nodes[node].partition) != d.ask.Partition {
		app.borrowed += n
	}
}

// scatter is the finalizer of SplitMix64.
func scatter(n int) uint64 {
	x := uint64(n+1) * 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

func (s *Simulation) newContainer(d *demand, node int, size resource.Resource) *preempt.Container {
	app, p := d.app, int(s.nodes[node].partition)
	app.serial++
	return &preempt.Container{App: app.id, Serial: app.serial, Leaf: app.queue.snapshot, Node: node, Partition: p, Size: size,
		AM: d == &app.am, Borrowed: p != d.ask.Partition}
}

// keep records a container that has been placed, for the preemption policy.
func (app *App) keep(c *preempt.Container) {
	if c.AM {
		app.amContainer = c
		return
	}
	i := len(app.tasks)
	if c.Serial < app.serial {
		i, _ = slices.BinarySearchFunc(app.tasks, c, bySerial)
	}
	app.tasks = slices.Insert(app.tasks, i, c)
}

func bySerial(a, b *preempt.Container) int { return cmp.Compare(a.Serial, b.Serial) }
