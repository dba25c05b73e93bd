package predict

import (
	"fmt"
	"slices"

	"caplint/capacity/internal/capsched/allocate"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/internal/phrase"
)

// blameOthers says what preemption gives the job on a busy cluster, and adds to the binding limit who holds what it is owed.
func (p *predictor) blameOthers(limits []fit.Limit, s *allocate.Simulation, app *allocate.App, settled allocate.Settlement) []fit.Limit {
	if !p.isBusy() {
		return limits
	}
	p.Preemption = preemptionText(settled)
	stop := s.Stop(app)
	p.HeldByQueue, p.HeldByUser = stop.HeldByQueue, stop.HeldByUser
	if stop.LimitedBy == limitedby.JobAhead || stop.LimitedBy == limitedby.BlockedQueue {
		return append(limits, fit.Limit{Name: stop.LimitedBy, Allows: p.Containers, Binds: true, Arithmetic: stop.Arithmetic})
	}
	reason := ""
	switch {
	case stop.HeldByQueue != "":
		reason = fmt.Sprintf("%s is below its guarantee, and %s: %s holds what it is owed.", p.Queue, stop.Reason, stop.HeldByQueue)
		lent := lender{Simulation: s, tree: p.Tree, preemption: p.preemption, endless: settled.Endless}
		if starved := lent.starvation(app); starved != "" && !p.preemptionUnknown {
			reason = fmt.Sprintf("%s does not get its guarantee: %s", p.Queue, starved)
		}
	case stop.HeldByUser != "":
		reason = fmt.Sprintf("In %s, %s, and %s holds most.", p.Queue, stop.Reason, stop.HeldByUser)
	}
	for i := range limits {
		if limits[i].Binds && reason != "" {
			limits[i].Reason = reason
		}
	}
	return limits
}

// preemptionText says in a sentence what is taken from which leaves, and when. It is "" if nothing is.
func preemptionText(settled allocate.Settlement) string {
	if len(settled.Losses) == 0 {
		return ""
	}
	var leaves []string
	all := settled.Losses[0]
	all.Containers, all.AMs = 0, 0
	for _, loss := range settled.Losses {
		if leaf, _ := loss.App.Owner(); !slices.Contains(leaves, leaf.Path) {
			leaves = append(leaves, leaf.Path)
		}
		all.Containers, all.AMs, all.Last = all.Containers+loss.Containers, all.AMs+loss.AMs, max(all.Last, loss.Last)
	}
	from := phrase.Some(leaves, 3)
	if settled.Endless {
		return fmt.Sprintf("Preemption starts to kill in %s after %v, and never stops.", from, all.First)
	}
	return fmt.Sprintf("Preemption takes %s from %s, %s.", phrase.Killed(all.Containers, all.AMs), from, phrase.After(all.First, all.Last))
}
