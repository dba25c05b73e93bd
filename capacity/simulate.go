package capacity

import (
	"slices"

	"caplint/capacity/internal/capsched/preempt"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/scheduler"
	"caplint/capacity/internal/workload"
)

// MaxJobs is the most jobs that a Workload may have.
const MaxJobs = workload.MaxJobs

// A Workload is a question for Model.Simulate.
type Workload = workload.Workload

// An Outcome is what the scheduler makes of a Workload.
type Outcome = workload.Outcome

// A JobOutcome is what one job has in the end.
type JobOutcome = workload.JobOutcome

// A Stop is what keeps a job from its ApplicationMaster, or from its next container.
type Stop = workload.Stop

// A QueueOutcome is what one queue holds of one partition in the end.
type QueueOutcome = workload.QueueOutcome

// A Preemption is what one job loses after another has arrived.
type Preemption = workload.Preemption

// A State is what a running cluster's leaves hold.
type State = fit.State

// A LeafState is what one leaf holds and asks for in one partition.
type LeafState = fit.LeafState

// A UserState is what one user holds in a leaf.
type UserState = fit.UserState

// Simulate says who gets what when the jobs run at once. With no jobs and no State, every leaf
// has one job of the configured map tasks, and they ask together for all that they can get.
func (m *Model) Simulate(w Workload) (*Outcome, error) {
	simulator, modelled := m.master.Scheduler.(scheduler.Simulator)
	switch {
	case !m.Loads || m.Starts == No:
		return workload.Unanswered(w, "Hadoop does not start on this configuration. caplint lint says why."), nil
	case !modelled:
		return workload.Unanswered(w, "Several jobs at once are not modelled under this scheduler and release."), nil
	}
	if len(w.Jobs) == 0 && w.State == nil {
		like, err := m.ConfiguredJob(MapReduce)
		if err != nil {
			return nil, err
		}
		w.Jobs, w.Together = workload.EveryLeaf(m.Queues, like), true
		if len(w.Jobs) == 0 {
			return workload.Unanswered(w, "No leaf that takes jobs is known. Name the jobs to run."), nil
		}
	}
	if err := workload.Check(w); err != nil {
		return nil, err
	}
	return simulator.Simulate(w)
}

// A PreemptionPolicy holds the settings of the Capacity Scheduler's preemption.
type PreemptionPolicy = preempt.Settings

// PreemptionPolicy returns nil if preemption is off, unknown or not modelled.
func (m *Model) PreemptionPolicy() *PreemptionPolicy {
	if m.master.Capacity() == nil {
		return nil
	}
	policy, err := preempt.Read(m.master.Cluster, m.master.Tree())
	if err != nil {
		return nil
	}
	return policy
}

// A Growth is how many nodes it takes for every job to get what it asks for.
type Growth = workload.Growth

// NodesToAdd finds the fewest such nodes with which every job gets all its containers. The group's Count plays no part.
func (m *Model) NodesToAdd(w Workload, like Nodes) (*Growth, error) {
	most := MaxNodes
	for _, nodes := range m.Input.Nodes {
		most -= nodes.Count
	}
	return workload.Grow(w, most, func(count int) (*Outcome, error) {
		if count == 0 {
			return m.Simulate(w)
		}
		in := m.Input
		like.Count, in.Nodes = count, slices.Clip(in.Nodes)
		in.Nodes = append(in.Nodes, like)
		grown, err := Resolve(in)
		if err != nil {
			return nil, err
		}
		return grown.Simulate(w)
	})
}
