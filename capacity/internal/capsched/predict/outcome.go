package predict

import (
	"fmt"

	"caplint/capacity/internal/capsched/allocate"
	"caplint/capacity/internal/capsched/preempt"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/workload"
	"caplint/internal/phrase"
)

type leafIn struct {
	path      string
	partition int
}

// likeApps are saved applications for all of which the first can speak.
type likeApps struct {
	leafIn
	user string
	ask  *allocate.Ask
}

// describe fills the outcome in from the settled cluster.
func (r *run) describe() {
	starved, waiting := map[leafIn]string{}, map[leafIn]*workload.Stop{}
	lender := lender{Simulation: r.simulation, tree: r.tree, preemption: r.preemption, endless: r.endless}
	for i, a := range r.arrivals {
		if a.app != nil {
			r.describeJob(&r.Jobs[i], a.app)
		}
	}
	asked := map[likeApps]bool{}
	for _, app := range r.simulation.Apps() {
		ask, lacking := app.Lacks()
		leaf, user := app.Owner()
		at := leafIn{leaf.Path, ask.Partition}
		_, isJob := r.jobOf[app]
		if lacking == 0 || !isJob && asked[likeApps{at, user, ask}] {
			continue
		}
		asked[likeApps{at, user, ask}] = true
		if starved[at] == "" {
			starved[at] = lender.starvation(app)
		}
		if !isJob && waiting[at] == nil {
			waiting[at] = new(r.simulation.Stop(app))
		}
	}
	for p, partition := range r.Partitions {
		pending := r.simulation.Pending(p)
		for _, q := range r.tree.Queues {
			share := q.Shares[p]
			used, reserved := r.simulation.Holds(q, p)
			if share.Guaranteed == nil || share.Maximum == nil || !q.CanAccess(partition.Name) && resource.IsZero(used) {
				continue
			}
			r.Queues = append(r.Queues, workload.QueueOutcome{Path: q.Path, Partition: partition.Name, Leaf: q.Leaf,
				Used: used, Reserved: reserved, Pending: pending[q], Guaranteed: *share.Guaranteed, Maximum: *share.Maximum,
				Total: *partition.Total, Starved: starved[leafIn{q.Path, p}], Waiting: waiting[leafIn{q.Path, p}]})
		}
	}
	if r.endless {
		r.simulation.Swing(r.sampleSwing)
	}
}

// describeJob fills in what a job that reached its queue has in the end.
func (r *run) describeJob(out *workload.JobOutcome, app *allocate.App) {
	out.AMStarts, out.Containers, out.ReservedNodes = refusal.No, new(app.Containers()), app.ReservationCount()
	out.Fewest, out.Most = app.Containers(), app.Containers()
	if app.HasAM() {
		out.AMStarts = refusal.Yes
	}
	switch {
	case app.Rejected():
		out.Accepted, out.Refusal = refusal.No, r.simulation.RejectionRefusal(app)
	case out.Refusal != nil && app.HasAM():
		return
	default:
		out.Accepted, out.Refusal = refusal.Yes, nil
	}
	out.Stop = r.simulation.Stop(app)
	if out.LimitedBy == limitedby.Requested {
		out.Reason = workload.HasAll
	}
}

func (r *run) sampleSwing() {
	for i, a := range r.arrivals {
		if out := &r.Jobs[i]; a.app != nil {
			out.Fewest, out.Most = min(out.Fewest, a.app.Containers()), max(out.Most, a.app.Containers())
		}
	}
}

// A lender says why a leaf does not get back what it has lent.
type lender struct {
	*allocate.Simulation
	tree       *queue.Tree
	preemption *preempt.Settings
	endless    bool
}

// starvation returns a sentence if the application's next container lies within its leaf's guarantee and another leaf has the room.
func (l lender) starvation(app *allocate.App) string {
	ask, _ := app.Lacks()
	leaf, _ := app.Owner()
	p, calc := ask.Partition, l.Calculator()
	used, reserved := l.Holds(leaf, p)
	if !calc.FitsIn(resource.Add(resource.Subtract(used, reserved), ask.Size), *leaf.Shares[p].Guaranteed) {
		return ""
	}
	borrower := l.tree.AtPath(l.Stop(app).HeldByQueue)
	if borrower == nil {
		return ""
	}
	held, _ := l.Holds(borrower, p)
	guarantee := *borrower.Shares[p].Guaranteed
	if calc.Compare(*l.Total(), held, guarantee) <= 0 {
		return borrower.Path + " keeps the free space for a container that it cannot place."
	}
	over := resource.Subtract(held, guarantee)
	return fmt.Sprintf("%s holds %s above its own, %s.", borrower.Path, l.ReadableShare(over), l.whyKept(borrower, ask))
}

// whyKept says why preemption leaves a borrower what it has.
func (l lender) whyKept(borrower *queue.Queue, ask *allocate.Ask) string {
	where := func(suffix string) string {
		return suffix + ", " + l.Conf(conf.QueueScheduler).Get(preempt.Prefix+suffix).Where()
	}
	if l.preemption == nil {
		return "and preemption is off"
	}
	if l.PolicyThrows() {
		return "and the preemption policy throws, as a queue that it takes from has the short name of another"
	}
	if borrower.PreemptionDisabled {
		return "and has disable_preemption (" + borrower.InheritedSetting("disable_preemption").Where() + ")"
	}
	calc, total := l.Calculator(), *l.Total()
	held, _ := l.Holds(borrower, ask.Partition)
	perRound := resource.Multiply(total, float64(l.preemption.PerRound))
	tolerated := resource.Multiply(*borrower.Shares[ask.Partition].Guaranteed, 1+l.preemption.DeadZone)
	switch {
	case !l.endless && calc.Compare(total, held, tolerated) <= 0:
		return fmt.Sprintf("which is within the %s%% that preemption ignores (%s)",
			phrase.Percent(float32(l.preemption.DeadZone), 6), where("max_ignored_over_capacity"))
	case !l.HasTaskWithin(borrower, perRound):
		return fmt.Sprintf("in no container but AMs that fits into the %s that one pass may take (%s)",
			l.ReadableShare(perRound), where("total_preemption_per_round"))
	case l.endless:
		return "and gets back what preemption frees, as no node gains room for " + l.ReadableShare(ask.Size)
	}
	return "and preemption takes no more of that"
}
