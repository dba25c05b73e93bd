package predict

import (
	"cmp"
	"fmt"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fairsched/allocate"
	"caplint/capacity/internal/fairsched/tree"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/workload"
)

func (p *player) report() {
	p.Settles = refusal.Yes
	if p.OrderIsErratic() {
		p.Notes = append(p.Notes, fmt.Sprintf("With these settings Hadoop %s puts the queues in no consistent order, "+
			"so a real cluster may share itself out quite differently.", p.Release))
	}
	if mayPreempt(p.Simulation) {
		p.Settles, p.Notes = refusal.Unknown, append(p.Notes, preemptionNotModelled)
	}
	pending, reserved := map[*queue.Queue]resource.Resource{}, map[*queue.Queue]resource.Resource{}
	holders := p.findHolders()
	for i, app := range p.apps {
		if app == nil {
			continue
		}
		p.reportJob(&p.Jobs[i], app, holders)
		for q := app.Queue.Queue; q != nil; q = q.Parent {
			pending[q] = resource.MinEach(resource.Add(pending[q], resource.Times(app.Size, int64(app.Pending))), p.Total)
			reserved[q] = resource.Add(reserved[q], resource.Times(app.Size, int64(app.ReservedNodes)))
		}
	}
	for _, q := range p.queues.Queues {
		state := p.Queue(q)
		p.Queues = append(p.Queues, workload.QueueOutcome{
			Path: q.Path, Leaf: q.Leaf, Used: resource.Add(state.Used, reserved[q]), Reserved: reserved[q], Pending: pending[q],
			Guaranteed: state.Share, Maximum: *cmp.Or(tree.Reach(q), &p.Total), Total: p.Total, Starved: holders.starved[state],
		})
	}
}

// holders says who has what the others lack.
type holders struct {
	// largest gives the job that holds the most memory in each leaf.
	largest   map[*allocate.Queue]int
	borrowers map[allocate.Shortage]allocate.Borrower
	// starved has a sentence for each leaf that never gets its fair share.
	starved map[*allocate.Queue]string
}

func (p *player) findHolders() holders {
	h := holders{map[*allocate.Queue]int{}, map[allocate.Shortage]allocate.Borrower{}, map[*allocate.Queue]string{}}
	for i, app := range p.apps {
		if app == nil {
			continue
		}
		if j, found := h.largest[app.Queue]; !found || app.Used.MemoryMB > p.apps[j].Used.MemoryMB {
			h.largest[app.Queue] = i
		}
	}
	return h
}

func (p *player) reportJob(out *workload.JobOutcome, app *allocate.App, h holders) {
	out.AMStarts, out.Containers, out.ReservedNodes = refusal.No, &app.Containers, app.ReservedNodes
	out.Fewest, out.Most = app.Containers, app.Containers
	what := "AM"
	if app.AMStarts {
		out.AMStarts, what = refusal.Yes, "container"
	} else {
		out.Accepted, out.Refusal = refusal.Yes, nil // Its containers are never asked for.
	}
	switch {
	case out.Refusal != nil:
		return
	case app.Pending == 0:
		out.Stop = workload.Stop{LimitedBy: limitedby.Requested, Reason: workload.HasAll}
		return
	}
	b := p.Blocker(app)
	limit := describe(p.Simulation, b, app.Size, app.User, what)
	out.Stop = workload.Stop{LimitedBy: b.Word, Reason: reason(b, app.Size), Arithmetic: limit.Arithmetic, Setting: limit.Setting}
	if short, owed := p.Owed(app.Queue, app.Size, 1, b); owed {
		if _, found := h.borrowers[short]; !found {
			h.borrowers[short] = short.Borrower()
		}
		if borrower := h.borrowers[short]; borrower.Leaf != nil {
			out.HeldByQueue = borrower.Leaf.Path
			h.starved[app.Queue] = cmp.Or(h.starved[app.Queue], starvation(p.Simulation, borrower))
			return
		}
	}
	i := h.largest[app.Queue]
	largest, lacksRoom := p.apps[i], b.Type != "" && b.Word != limitedby.AMShare
	if lacksRoom && largest.Used.MemoryMB > app.Used.MemoryMB+app.Size.MemoryMB && (app.User == "" || app.User != largest.User) {
		out.HeldByUser = cmp.Or(largest.User, workload.UserOf(p.Jobs[i].Name))
	}
}

// reason says in a clause how a bound stops a container of that size.
func reason(b allocate.Bound, size resource.Resource) string {
	switch b.Word {
	case limitedby.QueueMaximum:
		return b.Queue.Path + " is at its maximum"
	case limitedby.ParallelApps:
		return b.Queue.Path + " runs all the applications that it may"
	case limitedby.UserParallelApps:
		return "its user runs all the applications that one user may"
	case limitedby.AMShare:
		return "the AM share of " + b.Queue.Path + " has no room for it"
	case limitedby.NoNodes:
		return "no node has joined the cluster"
	}
	return "no node has " + resource.Readable(b.Type, size.Get(b.Type)) + " free"
}

// starvation says in a sentence why a borrower keeps what it has. It is "" where preemption may take that back.
func starvation(s *allocate.Simulation, b allocate.Borrower) string {
	if mayPreempt(s) {
		return ""
	}
	return fmt.Sprintf("%s holds %s above its own, and preemption is off.", b.Leaf.Path, resource.Readable(b.Type, b.Excess))
}

func mayPreempt(s *allocate.Simulation) bool {
	preemption := s.Conf(conf.ResourceManager).Get(tree.PreemptionKey)
	return preemption.Bool(false) || !preemption.Known()
}
