package workload

import (
	"fmt"
	"slices"

	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
)

// A Growth is how many nodes it takes for every job to get what it asks for.
type Growth struct {
	// Nodes is the fewest that do, or nil if none do or that is unknown.
	Nodes *int
	// Tried is the most nodes that were added, and Outcome what comes of Nodes, or else of that many.
	Tried   int
	Outcome *Outcome
}

// IsSatisfied reports whether nothing is refused, and nobody asks for more.
func (o *Outcome) IsSatisfied() bool {
	return o.Unknown == "" &&
		!slices.ContainsFunc(o.Jobs, func(job JobOutcome) bool { return job.LimitedBy != limitedby.Requested }) &&
		(len(o.Jobs) > 0 || !slices.ContainsFunc(o.Queues, func(q QueueOutcome) bool { return !resource.IsZero(q.Pending) }))
}

// Grow finds the fewest nodes, up to most, with which simulate leaves everybody satisfied.
func Grow(w Workload, most int, simulate func(nodes int) (*Outcome, error)) (*Growth, error) {
	if len(w.Jobs) == 0 && w.State == nil {
		return nil, fmt.Errorf("no number of nodes is enough for queues that want all they can get; name the jobs")
	}
	var wanted int64
	for i, job := range w.Jobs {
		if job.Task.Wanted == nil {
			return nil, fmt.Errorf("no number of nodes is enough for %s, which wants all it can get; say how many containers", Name(w, i))
		}
		wanted += int64(*job.Task.Wanted)
	}
	if wanted > MaxContainers {
		return nil, fmt.Errorf("the jobs ask for %d containers, and caplint finds the nodes for at most %d", wanted, MaxContainers)
	}
	g := &Growth{}
	// enough keeps the outcome of the fewest nodes that are, or else the latest.
	enough := func(nodes int) (bool, error) {
		o, err := simulate(nodes)
		if err != nil {
			return false, err
		}
		g.Tried = max(g.Tried, nodes)
		satisfied := o.IsSatisfied() && o.Settles != refusal.No
		if satisfied {
			g.Nodes = &nodes
		}
		if satisfied || g.Nodes == nil {
			g.Outcome = o
		}
		return satisfied, nil
	}
	tooFew := -1
	for nodes := 0; ; nodes = min(max(2*nodes, 1), most) {
		if ok, err := enough(nodes); ok {
			break
		} else if err != nil || nodes == most || g.Outcome.Unknown != "" {
			return g, err
		}
		tooFew = nodes
	}
	for *g.Nodes-tooFew > 1 {
		middle := (tooFew + *g.Nodes) / 2
		if ok, err := enough(middle); err != nil {
			return nil, err
		} else if !ok {
			tooFew = middle
		}
	}
	// One more node can shift the containers so that a job loses, so fewer may do than a count that does not.
	for nodes := tooFew - 1; nodes > 0 && nodes >= *g.Nodes-countsBelow; nodes-- {
		if _, err := enough(nodes); err != nil {
			return nil, err
		}
	}
	return g, nil
}

// countsBelow is how many counts below its answer Grow knows to be too few.
const countsBelow = 16
