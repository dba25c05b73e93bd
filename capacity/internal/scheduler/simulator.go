package scheduler

import "caplint/capacity/internal/workload"

// A Simulator is a Scheduler that can play several jobs at once. Under any other, that is not modelled.
type Simulator interface {
	// Simulate is given at least one job or a State. It fails only for a workload that is past a limit or makes no sense.
	Simulate(w workload.Workload) (*workload.Outcome, error)
}
