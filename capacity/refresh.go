package capacity

import "caplint/capacity/internal/refresh"

// A RefreshPlan is what -refreshQueues does with a change, on a cluster whose stopped queues have drained.
type RefreshPlan struct {
	Accepted Verdict
	Refusals []Refusal
	// Restart is set if no series of refreshes gets there.
	Restart bool
	// InStore is set if the queues are in a configuration store, which takes changes by another way.
	InStore bool
	// Steps lead to the new configuration where one refresh does not, a sentence each.
	Steps []string
	// Notes say what the verdict assumes, or why there is none, a sentence each.
	Notes []string
	// After is the cluster once refreshed: the new queues, with all that only a restart changes as it was.
	// It is nil if that is unknown.
	After *Model
}

// PlanRefresh works out whether a cluster that runs on m takes next without a restart, and how to get there if not.
func (m *Model) PlanRefresh(next *Model) RefreshPlan {
	p := refresh.NewPlan(m.master, next.master)
	plan := RefreshPlan{Accepted: p.Accepted, Refusals: p.Refusals, Restart: p.Restart, InStore: p.InStore, Steps: p.Steps, Notes: p.Notes}
	if p.After != nil {
		plan.After = newModel(p.After)
	}
	return plan
}

// Refresh says whether a cluster that runs on m accepts next through yarn rmadmin -refreshQueues, and if not, why.
func (m *Model) Refresh(next *Model) (Verdict, []Refusal) {
	plan := m.PlanRefresh(next)
	return plan.Accepted, plan.Refusals
}

// RefreshCommand returns the release's command that re-reads the queues, or "" if it has none.
func (m *Model) RefreshCommand() string { return refresh.Command(m.master) }

// RefreshReads reports whether a refresh of the queues takes the key up, provided that it is in a file which a refresh reads.
func (m *Model) RefreshReads(key string) bool { return refresh.Reads(m.master, key) }
