package predict

import (
	"fmt"
	"strings"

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
	if preemption := p.Conf(conf.ResourceManager).Get(tree.PreemptionKey); preemption.Bool(false) || !preemption.Known() {
		p.Settles, p.Notes = refusal.Unknown, append(p.Notes, preemptionNotModelled)
	}
	pending, reserved := map[*queue.Queue]resource.Resource{}, map[*queue.Queue]resource.Resource{}
	greediest := p.greediest()
	for i, app := range p.apps {
		if app == nil {
			continue
		}
		p.reportJob(&p.Jobs[i], app, greediest)
		for q := app.Queue.Queue; q != nil; q = q.Parent {
			pending[q] = resource.MinEach(resource.Add(pending[q], resource.Times(app.Size, int64(app.Pending))), p.Total)
			reserved[q] = resource.Add(reserved[q], resource.Times(app.Size, int64(app.ReservedNodes)))
		}
	}
	for _, q := range p.queues.Queues {
		state := p.Queue(q)
		p.Queues = append(p.Queues, workload.QueueOutcome{
			Path: q.Path, Leaf: q.Leaf, Used: resource.Add(state.Used, reserved[q]), Reserved: reserved[q], Pending: pending[q],
			Guaranteed: state.Share, Maximum: resource.MinEach(state.Maximum, p.Total), Total: p.Total,
		})
	}
}

// greediest returns the leaf that holds the most memory above its fair share, or nil.
func (p *player) greediest() (leaf *allocate.Queue) {
	var most int64
	for _, app := range p.apps {
		if app != nil && app.Queue.Used.MemoryMB-app.Queue.Share.MemoryMB > most {
			leaf, most = app.Queue, app.Queue.Used.MemoryMB-app.Queue.Share.MemoryMB
		}
	}
	return leaf
}

func (p *player) reportJob(out *workload.JobOutcome, app *allocate.App, greediest *allocate.Queue) {
	out.AMStarts, out.Containers, out.ReservedNodes = refusal.No, &app.Containers, app.ReservedNodes
	out.Fewest, out.Most = app.Containers, app.Containers
	what := "AM"
	if app.AMStarts {
		out.AMStarts, what = refusal.Yes, "container"
	}
	switch {
	case out.Refusal != nil:
		return
	case app.Pending == 0:
		out.Stop = workload.Stop{LimitedBy: limitedby.Requested, Reason: "it has all that it asked for"}
		return
	}
	b := p.Blocker(app)
	limit := describe(p.Simulation, b, app.Size, app.User, what)
	out.Stop = workload.Stop{LimitedBy: b.Word, Arithmetic: limit.Arithmetic, Setting: limit.Setting}
	switch b.Word {
	case limitedby.QueueMaximum:
		out.Reason = b.Queue.Path + " is at its maximum"
	case limitedby.ParallelApps:
		out.Reason = b.Queue.Path + " runs all the applications that it may"
	case limitedby.UserParallelApps:
		out.Reason = "its user runs all the applications that one user may"
	case limitedby.AMShare:
		out.Reason = "the AM share of " + b.Queue.Path + " has no room for it"
	case limitedby.NoNodes:
		out.Reason = "no node has joined the cluster"
	default:
		out.Reason = "no node has enough " + strings.TrimSuffix(b.Type, "-mb") + " free"
		if leaf := app.Queue; greediest != nil && leaf.Used.MemoryMB+app.Size.MemoryMB <= leaf.Share.MemoryMB {
			out.HeldByQueue = greediest.Path
		}
	}
}
