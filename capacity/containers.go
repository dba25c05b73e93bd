package capacity

import (
	"caplint/capacity/internal/packing"
	"caplint/capacity/internal/request"
)

// A Packing is how one kind of request fills one node.
type Packing = packing.Packing

// An Engine is a kind of job whose settings caplint reads.
type Engine = request.Engine

// The engines.
const (
	MapReduce = request.MapReduce
	Spark     = request.Spark
	Tez       = request.Tez
	Hive      = request.Hive
)

// The kinds of request.
const (
	KindMap           = request.KindMap
	KindReduce        = request.KindReduce
	KindAM            = request.KindAM
	KindSparkExecutor = request.KindSparkExecutor
	// KindSparkDriver is Spark's ApplicationMaster in cluster mode, and KindSparkAM in client mode.
	KindSparkDriver = request.KindSparkDriver
	KindSparkAM     = request.KindSparkAM
	KindTezTask     = request.KindTezTask
	KindTezAM       = request.KindTezAM
	KindHiveTask    = request.KindHiveTask
	KindCustom      = request.KindCustom
)

// A Request is the size that a job asks for, for one kind of container.
type Request = request.Request

// Requests returns what the configured jobs ask for: map, reduce and AM, then Spark's, Hive's and Tez's if configured.
func (m *Model) Requests() []Request {
	if !m.Loads {
		return nil
	}
	return m.master.Scheduler.Requests()
}

// CustomRequest returns a request of the given size, which no setting decides.
func (m *Model) CustomRequest(size Resource) Request { return Request{Kind: KindCustom, Size: &size} }

// Container returns the size to which the scheduler rounds the request, whatever the node. It is nil
// if the request is refused or a figure is unknown, and on MRv1 unless tasks are scheduled by memory.
func (m *Model) Container(r Request) *Resource { return m.master.Scheduler.Container(r) }

// Pack returns one Packing for each node group. No queue's limits apply unless a queue is named.
func (m *Model) Pack(r Request, queue string) ([]Packing, error) {
	leaf, err := m.master.NamedLeaf(queue)
	if err != nil {
		return nil, err
	}
	return m.master.Scheduler.Pack(r, leaf), nil
}

// Holds returns how many containers of a size go into an amount, by the resources that the scheduler counts.
func (m *Model) Holds(amount, container Resource) int64 {
	return m.master.Calculator().HowMany(amount, container)
}

// MinimumContainers returns how many containers of the minimum allocation an amount holds, or nil if that is unknown.
// It does not ask whether they would pack onto the nodes.
func (m *Model) MinimumContainers(amount *Resource) *int { return m.master.MinimumContainers(amount) }
