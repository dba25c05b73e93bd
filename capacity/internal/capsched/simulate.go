package capsched

import (
	"caplint/capacity/internal/capsched/predict"
	"caplint/capacity/internal/workload"
)

// Simulate plays several jobs on the cluster.
func (sc *Scheduler) Simulate(w workload.Workload) (*workload.Outcome, error) {
	return predict.Workload(sc.Cluster, sc, w)
}
