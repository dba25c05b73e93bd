package allocate

import (
	"cmp"
	"slices"

	"caplint/capacity/internal/capsched/preempt"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

func (s *Simulation) reserve(d *demand, node int) {
	c := s.newContainer(d, node, d.ask.Size)
	if len(d.reservations) == 0 {
		d.buckets = 16
	}
	d.reservations = append(d.reservations, c)
	if len(d.reservations) > d.buckets/4*3 {
		d.buckets *= 2
	}
	s.markReserved(d, c, 1)
	s.charge(d.app, c.Partition, c.Size)
}

func (s *Simulation) unreserve(d *demand, c *preempt.Container) {
	s.endReservation(d, c)
	s.charge(d.app, c.Partition, resource.Times(c.Size, -1))
}

func (s *Simulation) endReservation(d *demand, c *preempt.Container) {
	i := slices.Index(d.reservations, c)
	d.reservations = slices.Delete(d.reservations, i, i+1)
	s.markReserved(d, c, -1)
}

func (s *Simulation) markReserved(d *demand, c *preempt.Container, n int) {
	app, amount := d.app, resource.Times(c.Size, int64(n))
	c.Reserved, s.nodes[c.Node].keptFor = n > 0, nil
	if c.Reserved {
		s.nodes[c.Node].keptFor = d
	}
	s.reserved.set(c.Node, c.Reserved)
	if app.reserved == nil {
		app.reserved = make([]resource.Resource, len(s.Partitions))
	}
	app.reserved[c.Partition] = resource.Add(app.reserved[c.Partition], amount)
	for _, q := range app.queue.fromRoot {
		q.reserved[c.Partition] = resource.Add(q.reserved[c.Partition], amount)
	}
	d.reReservations, d.skippedBefore = 0, s.skippedRounds
	s.reservations += n
	s.changes++
	s.round.irregular = true
}

// serveReservation mirrors allocateFromReservedContainer. No limit applies: the container has been charged already.
func (s *Simulation) serveReservation(node int) {
	d := s.nodes[node].keptFor
	switch {
	case d.pending == 0:
		s.unreserve(d, d.reservationOn(node))
	case s.calc.FitsIn(d.ask.Size, s.nodes[node].free):
		c := d.reservationOn(node)
		s.endReservation(d, c)
		s.place(d, node, 1)
		if s.monitor != nil {
			d.app.keep(c)
		}
	default:
		d.reReservations++
	}
}

func (d *demand) reservationOn(node int) *preempt.Container {
	return d.reservations[slices.IndexFunc(d.reservations, func(c *preempt.Container) bool { return c.Node == node })]
}

// wantsMore is shouldAllocOrReserveNewContainer: the longer its reservations wait, the more nodes an application asks for.
// Where no reservation is ever given up, it is therefore never held back in the end.
func (s *Simulation) wantsMore(d *demand) bool {
	if !s.unreserves || d.pending > len(d.reservations) || s.starves(d, s.reReservations(d)) {
		return true
	}
	if !slices.Contains(s.round.content, d) {
		s.round.content = append(s.round.content, d)
	}
	return false
}

func (s *Simulation) reReservations(d *demand) int {
	return d.reReservations + (s.skippedRounds-d.skippedBefore)*len(d.reservations)
}

// starves reports whether that many heartbeats of its reserved nodes make a demand ask for one more.
func (s *Simulation) starves(d *demand, reReservations int) bool {
	held, largest := len(d.reservations), d.app.queue.MaxAllocation
	if reReservations < held || largest == nil {
		return false
	}
	factor := min(s.calc.Ratio(d.ask.Size, *largest), s.calc.Ratio(resource.Subtract(*largest, s.step), *largest))
	starvation := jvm.Int(float32(float32(reReservations) / float32(held) * (1 - factor)))
	return int(starvation)+d.pending > held
}

func (s *Simulation) unreservesIn(partition int) bool {
	return s.unreserves && (partition == 0 || s.Has(release.UnreservesOnLabels) || !s.Has(release.PassesLimitsDown))
}

// reservationToGiveUp mirrors FiCaSchedulerApp.getNodeIdToUnreserve. It returns nil if none covers the shortfall.
func (s *Simulation) reservationToGiveUp(d *demand, check *headroomCheck) *preempt.Container {
	if len(d.reservations) == 0 {
		return nil
	}
	covers := s.calc.FitsIn(check.shortfall, d.ask.Size)
	if !s.Has(release.ChecksHeadroom) {
		covers = s.compare(check.shortfall, d.ask.Size) <= 0
	}
	if check.needsUnreserve && !covers {
		return nil
	}
	return slices.MinFunc(d.reservations, d.hashOrder)
}

// hashOrder is the order of a HashMap keyed by NodeId. On a real cluster that depends on the hosts' names.
func (d *demand) hashOrder(a, b *preempt.Container) int {
	return cmp.Compare(nodeHash(a.Node)&uint32(d.buckets-1), nodeHash(b.Node)&uint32(d.buckets-1))
}

// nodeHash is HashMap.hash of NodeId.hashCode, for nodes of one host whose ports count up from 10000.
func nodeHash(node int) uint32 {
	const prime, seed, loopback = 493217, 8501, 1505998205 // "127.0.0.1".hashCode()
	h := uint32((prime*(prime*seed+loopback)+10000)%(1<<32)) + uint32(node)
	return h ^ h>>16
}

// reservedIn returns what the application has reserved in a partition.
func (app *App) reservedIn(partition int) resource.Resource {
	if app.reserved == nil {
		return resource.Resource{}
	}
	return app.reserved[partition]
}

// reservedInAll is getCurrentReservation in the releases that do not split it by partition.
func (app *App) reservedInAll() (sum resource.Resource) {
	for _, amount := range app.reserved {
		sum = resource.Add(sum, amount)
	}
	return sum
}
