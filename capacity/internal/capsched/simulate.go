package capsched

import (
	"fmt"

	"caplint/capacity/internal/capsched/predict"
	"caplint/capacity/internal/workload"
)

// Simulate plays several jobs on the cluster.
func (sc *Scheduler) Simulate(w workload.Workload) (*workload.Outcome, error) {
	out, err := predict.Workload(sc.Cluster, sc, w)
	if err != nil || out.Unknown != "" {
		return out, err
	}
	for i, job := range w.Jobs {
		if s, found := sc.unknownFor(out.Jobs[i].Queue, job); found {
			return workload.Unanswered(w, fmt.Sprintf("The counts depend on %s, which is unknown (%s).", s.Key, s.Where())), nil
		}
	}
	return out, nil
}
