// Package cluster works out what every scheduler starts from: resource types, container sizes, nodes and partitions.
package cluster

import (
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
)

// Input is all that a Model depends on.
type Input struct {
	// Release is a release or a line, such as "3.3.6" or "2.7".
	Release string
	Files   conf.Files
	// Overrides beat every file, as if they had been edited in.
	Overrides map[string]string
	// Env gives the values of ${env.X}. A variable that is not here is unknown.
	Env map[string]string
	// Nodes describes the workers. With none, one group of unknown count and configured size is assumed.
	Nodes []Nodes
	// Spark is Spark's release or line, such as "3.5". Empty picks the default.
	Spark string
	// Skipped are the files that were found and not read.
	Skipped []refusal.SkippedFile
}

// A SchedulerKind is the kind of scheduler that the configuration selects.
type SchedulerKind string

// The schedulers. The queues of the Capacity Scheduler are modelled, and from 2.6 on those of the Fair Scheduler.
const (
	SchedulerCapacity SchedulerKind = "capacity"
	SchedulerFair     SchedulerKind = "fair"
	SchedulerFIFO     SchedulerKind = "fifo"
	SchedulerOther    SchedulerKind = "other"
)

// A Cluster is what the master daemon knows before it sets up queues: its configuration, its nodes and
// the sizes of containers. Once a Builder has filled it in, it is not changed.
type Cluster struct {
	*conf.Set
	Input         Input
	Spark         release.Spark
	SchedulerKind SchedulerKind
	// Refreshing is set where this is what a running scheduler reads on a refresh, with its nodes registered.
	Refreshing bool

	Allocation Allocation
	NodeGroups []NodeGroup
	// Partitions begins with the default partition.
	Partitions []Partition

	// TypesUnknown is set if Allocation.Types may be incomplete.
	TypesUnknown bool
	// typesConf is the configuration that ResourceUtils loads for itself.
	typesConf *conf.Conf
}

// New loads the input's files. It fails if Hadoop's release or Spark's is unknown.
func New(in Input) (*Cluster, error) {
	r, err := release.Lookup(in.Release)
	if err != nil {
		return nil, err
	}
	spark, err := release.LookupSpark(in.Spark)
	if err != nil {
		return nil, err
	}
	return &Cluster{Set: conf.NewSet(r, refusal.WithSkipped(in.Files, in.Skipped), in.Overrides, in.Env), Input: in, Spark: spark}, nil
}

// A Builder fills a Cluster in, and records what the daemons refuse.
type Builder struct {
	*Cluster
	log *refusal.Log
}

// NewBuilder returns a builder for the cluster.
func NewBuilder(c *Cluster, log *refusal.Log) *Builder {
	return &Builder{Cluster: c, log: log}
}

// ResolveYARN works out the scheduler, the container sizes and the nodes of Hadoop 2.2 or later.
func (cb *Builder) ResolveYARN() error {
	cb.resolveAllocation()
	return cb.resolveNodes()
}
