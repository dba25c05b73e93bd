// Package workload holds the question who gets what when several jobs run at once, and the answer that a scheduler fills in.
package workload

import (
	"cmp"
	"fmt"
	"slices"

	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/queue"
)

// MaxJobs is the most jobs that a Workload may have.
const MaxJobs = 10_000

// MaxContainers is the most containers that jobs may come to hold under the Capacity Scheduler, and that nodes are added for.
const MaxContainers = 2_000_000

// A Workload is a question for Model.Simulate: jobs that arrive in turn, each once the cluster has settled, and never finish.
type Workload struct {
	// Jobs ask for Task.Wanted containers, or all that they can get. One with no User has a user of its own, and skips
	// placement rules and ACLs. Their Running and State play no part.
	Jobs []fit.Job
	// Together has the ApplicationMasters ask for nothing until all jobs have arrived.
	Together bool
	// State, if set, is what the cluster holds before the first job arrives.
	State *fit.State
	// Progress, if set, is called now and then with the number of jobs that have arrived.
	Progress func(arrived, of int)
}

// Check refuses a workload that is past the limits.
func Check(w Workload) error {
	if len(w.Jobs) > MaxJobs {
		return fmt.Errorf("%d jobs are more than the %d that caplint simulates", len(w.Jobs), MaxJobs)
	}
	return nil
}

// Name returns the name of the job at that index: its own, or else job1, job2 and so on.
func Name(w Workload, i int) string { return cmp.Or(w.Jobs[i].Name, fmt.Sprint("job", i+1)) }

// EveryLeaf returns a job like the given one for each leaf that takes jobs, and each label of which it has a share.
func EveryLeaf(queues []*queue.Queue, like fit.Job) (jobs []fit.Job) {
	for _, q := range queues {
		if !q.Leaf || q.State == queue.Stopped {
			continue
		}
		like.Queue, like.Name, like.Label = q.Path, q.Name, ""
		// A request with no label goes to the leaf's default one.
		if slices.ContainsFunc(q.Shares, func(s queue.Share) bool { return s.Partition == q.DefaultLabel }) {
			jobs = append(jobs, like)
		}
		for _, share := range q.Shares {
			if label := share.Partition; label != "" && label != q.DefaultLabel && share.AbsoluteCapacity > 0 && q.CanAccess(label) {
				like.Name, like.Label = q.Name+"@"+label, label
				jobs = append(jobs, like)
			}
		}
	}
	return jobs
}
