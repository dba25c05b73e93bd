// Package capacity works out what a Hadoop release does with a configuration: effective values,
// the queue tree, container counts, and every reason for which it would refuse.
//
// [Resolve] turns an [Input] into a [Model]. A Model is never changed, and is safe for concurrent use.
package capacity

import (
	"slices"

	"caplint/capacity/internal/capsched"
	"caplint/capacity/internal/master"
	"caplint/capacity/internal/mrv1"
	"caplint/capacity/internal/value"
)

// A Model is what one release makes of one Input. Where Hadoop would refuse, it holds all that can
// still be computed. A nil pointer or a NaN is a figure that is unknown.
type Model struct {
	Input Input
	// Release is the modelled release that was used, such as "2.7.7".
	Release string
	// Spark is the line of Spark that was used, such as "3.5".
	Spark string
	// Loads is false if Hadoop cannot read one of the files.
	Loads bool
	// Starts says whether the ResourceManager or JobTracker accepts the configuration.
	Starts    Verdict
	Scheduler Scheduler

	// Allocation, NodeGroups and Partitions describe the cluster. The default partition comes first.
	Allocation Allocation
	NodeGroups []NodeGroup
	Partitions []Partition
	// Queues lists every queue, each parent before its children, in the order of the file.
	Queues []*Queue
	// SlotMemory is set on MRv1.
	SlotMemory *SlotMemory

	Refusals []Refusal
	// UnreadCapacities are the capacities that Hadoop accepts but does not read as written.
	UnreadCapacities []UnreadCapacity
	// Notes say what was assumed or is not modelled, a sentence each.
	Notes []string
	// Skipped are the files that bear on queues or containers and were not read.
	Skipped []SkippedFile

	master *master.Master
}

// Resolve builds the model. It fails only if the input makes no sense, such as an unknown release;
// a configuration that Hadoop would reject gives a Model with Refusals.
func Resolve(in Input) (*Model, error) {
	started, err := master.Start(in)
	if err != nil {
		return nil, err
	}
	return newModel(started), nil
}

func newModel(from *master.Master) *Model {
	m := &Model{
		Input: from.Input, Release: from.Release.String(), Spark: from.Spark.String(),
		Loads: from.Loads, Starts: from.Starts, Scheduler: from.SchedulerKind,
		Allocation: from.Allocation, NodeGroups: from.NodeGroups, Partitions: from.Partitions, Queues: from.Tree().Queues,
		Refusals: from.Log.Refusals, Notes: from.Log.Notes, Skipped: slices.Concat(from.Input.Skipped, from.Log.Skipped), master: from,
	}
	switch s := from.Scheduler.(type) {
	case *capsched.Scheduler:
		m.UnreadCapacities = s.Shares.UnreadCapacities
	case *mrv1.Scheduler:
		m.SlotMemory = s.SlotMemory
	}
	return m
}

// Conf returns the configuration as the given process sees it.
func (m *Model) Conf(p Process) *Conf { return m.master.Conf(p) }

// ValueFault says what is wrong with a setting's value, by the type and range that its key has in this release.
// Whether that stops anything depends on whether the key is ever read, so the Refusal's Effect means nothing.
// Values that the model itself needs are also among Refusals.
func (m *Model) ValueFault(s Setting) (Refusal, bool) { return value.Fault(m.master.Set, s) }

// Cluster returns the sum of all partitions, or nil if one is unknown.
func (m *Model) Cluster() *Resource { return m.master.Total() }

// UsesLabels reports whether the capacity scheduler partitions the nodes by label.
func (m *Model) UsesLabels() bool {
	return m.Scheduler == SchedulerCapacity && m.master.LabelsEnabled()
}
