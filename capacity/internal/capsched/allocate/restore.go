package allocate

import (
	"slices"

	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/resource"
)

// A Found is an application as it is found on a running cluster.
type Found struct {
	// Waits is set if it is past the AM share, and HasAM if its ApplicationMaster runs.
	Waits, HasAM bool
	// Tasks are its other containers, in the partition of the job's Task, of which it asks for Pending more.
	Tasks   []resource.Resource
	Pending int
}

// Restore puts an application on the cluster past all limits, and spreads its containers over the nodes.
// It reports false if they do not have that much room.
func (s *Simulation) Restore(job *Job, u *User, found Found) bool {
	app, q := s.accept(job, u), job.Queue
	q.addUser(u)
	s.countRunnable(app, 1)
	if found.Waits {
		app.stage, app.gate, q.waiting = waiting, BindingLimit{limitedby.AMShare, q.Queue}, append(q.waiting, app)
	} else {
		s.activate(app)
	}
	switch {
	case job.Unmanaged:
	case !found.HasAM:
		s.setPending(&app.am, 1)
	case !s.spread(&app.am, job.AM.Size):
		return false
	}
	if slices.ContainsFunc(found.Tasks, func(size resource.Resource) bool { return !s.spread(&app.task, size) }) {
		return false
	}
	s.Request(app, app.containers+found.Pending)
	return true
}

// spread puts a container on the next node that has room. If none has, it takes the amount from several.
func (s *Simulation) spread(d *demand, size resource.Resource) bool {
	for _, whole := range []bool{true, false} {
		for range s.nodes {
			s.lastSpread = (s.lastSpread + 1) % len(s.nodes)
			node, piece := &s.nodes[s.lastSpread], size
			if int(node.partition) != d.ask.Partition || whole && !s.calc.FitsIn(size, node.free) {
				continue
			}
			if !s.calc.FitsIn(size, node.free) {
				piece = resource.AtLeastZero(resource.MinEach(size, node.free))
			}
			if s.calc.FitsIn(piece, resource.Resource{}) {
				continue
			}
			s.hold(d, s.lastSpread, piece, 1)
			s.charge(d.app, d.ask.Partition, piece)
			if s.monitor != nil {
				d.app.keep(s.newContainer(d, s.lastSpread, piece))
			}
			size, d = resource.Subtract(size, piece), &d.app.task
			if s.calc.FitsIn(size, resource.Resource{}) {
				return true
			}
		}
	}
	return s.calc.FitsIn(size, resource.Resource{})
}
