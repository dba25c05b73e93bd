// Package request reads the container sizes that MapReduce, Spark, Tez and Hive ask for.
package request

import (
	"maps"
	"slices"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/slot"
	"caplint/capacity/internal/spark"
	"caplint/internal/ruleid"
)

// The kinds of request.
const (
	KindMap           = slot.KindMap
	KindReduce        = slot.KindReduce
	KindAM            = "am"
	KindSparkExecutor = "spark-executor"
	// KindSparkDriver is Spark's ApplicationMaster in cluster mode, and KindSparkAM in client mode.
	KindSparkDriver = "spark-driver"
	KindSparkAM     = "spark-am"
	KindTezTask     = "tez-task"
	// KindTezAM is also the ApplicationMaster of Hive's sessions.
	KindTezAM    = "tez-am"
	KindHiveTask = "hive-task"
	KindCustom   = "custom"
)

// A Request is the size that a job asks for, for one kind of container.
type Request struct {
	Kind string
	// Size is nil if it is unknown or invalid.
	Size *resource.Resource
	// Refusal says why the settings give no size.
	Refusal *refusal.Refusal
	// Memory and VCores are the settings that decide the size, where any does. Other has those of further types.
	Memory, VCores conf.Setting
	Other          map[string]conf.Setting
	// HeapMB is the JVM's maximum heap, given or inferred, and Opts the setting that holds or would hold it.
	// HeapMB is nil if it is unknown or left to the JVM.
	HeapMB *int64
	Opts   conf.Setting
	// Options are all the settings from which the JVM gets options, in their order. MRv1 has only Opts.
	Options []conf.Setting
	// Overhead is the setting that decides what Spark adds to the heap.
	Overhead conf.Setting
	// OffHeapMB is the memory that a Spark executor takes outside its heap, whether or not Size includes it.
	OffHeapMB int64
	// Unmanaged is set for an ApplicationMaster that runs in the client and takes no container.
	Unmanaged bool
	// Queue and Label name the job's queue and the request's node label, each if it exists.
	Queue, Label conf.Setting
	// Wanted is how many such containers the job asks for, and Count the setting behind it. Nil means as many as it can get.
	Wanted *int
	Count  conf.Setting
	// Steps show how the size follows from the settings, a sentence each.
	Steps []string

	// spark holds the terms of a Spark container's memory.
	spark *spark.Memory
	// taskCores gives the cores of each task that a Spark executor runs.
	taskCores conf.Setting
	// jobRefusals are all the reasons for which the engine refuses the job. Its ApplicationMaster's request has them.
	jobRefusals []refusal.Refusal
}

// JVMOptions joins the options that the settings give the JVM, and reports whether all are known.
func (r Request) JVMOptions() (options string, known bool) {
	known = true
	for _, s := range r.Options {
		options, known = options+s.Value+" ", known && s.Known()
	}
	return options, known
}

// IsAM reports whether the request is for an ApplicationMaster.
func (r Request) IsAM() bool {
	return r.Kind == KindAM || r.Kind == KindSparkDriver || r.Kind == KindSparkAM || r.Kind == KindTezAM
}

// SettingFor returns the setting that does most to decide the request in one resource type.
func SettingFor(r Request, name string) conf.Setting {
	switch name {
	case resource.MemoryType:
		if r.spark != nil {
			return r.spark.Largest().Setting
		}
		return r.Memory
	case resource.VCoresType:
		return r.VCores
	}
	return r.Other[name]
}

// With returns the request with one resource type given outright, not by any setting. If the
// settings gave no size, the other types start from one vcore and nothing else.
func (r Request) With(name string, amount int64) Request {
	size := resource.Resource{VCores: 1}
	switch {
	case r.Size != nil:
		size = *r.Size
	case name != resource.MemoryType:
		return r
	}
	size = size.With(name, amount)
	r.Size, r.Refusal = &size, nil
	replaced := SettingFor(r, name).Key
	if i := slices.IndexFunc(r.jobRefusals, func(why refusal.Refusal) bool { return why.Setting.Key != replaced }); i >= 0 {
		r.Refusal = &r.jobRefusals[i]
	}
	switch name {
	case resource.MemoryType:
		r.Memory, r.HeapMB, r.Steps, r.spark = conf.Setting{}, nil, nil, nil
		if r.Kind == KindMap || r.Kind == KindReduce {
			r.Kind = KindCustom
		}
	case resource.VCoresType:
		r.VCores = conf.Setting{}
	default:
		r.Other = maps.Clone(r.Other)
		delete(r.Other, name)
	}
	return r
}

// Configured returns what the configured jobs ask for: map, reduce and AM, then Spark's, Hive's and Tez's if configured.
func Configured(c *cluster.Cluster) []Request {
	requests := []Request{taskRequest(c, KindMap), taskRequest(c, KindReduce), mapReduceAMRequest(c)}
	if spark.OnYARN(c) {
		am, executor := sparkRequests(c)
		requests = append(requests, executor)
		if !am.Unmanaged || am.Refusal != nil {
			requests = append(requests, am)
		}
	}
	switch tez := c.Conf(conf.TezClient); {
	case hiveRunsOnTez(c):
		requests = append(requests, hiveTaskRequest(c))
		if len(tez.KeysWithPrefix("tez.task.resource.")) > 0 {
			requests = append(requests, tezRequest(c, KindTezTask))
		}
		requests = append(requests, hiveAMRequest(c))
	case len(tez.KeysWithPrefix("tez.")) > 0:
		requests = append(requests, tezRequest(c, KindTezTask), tezRequest(c, KindTezAM))
	}
	return requests
}

// RecordRefusals records the settings for which an engine refuses a job, or cannot work out a size.
// It leaves to the rules what a later release of the engine mends.
func RecordRefusals(requests []Request, log *refusal.Log) {
	for _, r := range requests {
		for _, why := range r.jobRefusals {
			log.RefuseValueOnce(why)
		}
		if r.Refusal != nil && r.Refusal.Code != ruleid.HiveContainerUnsized {
			log.RefuseValueOnce(*r.Refusal)
		}
	}
}

// Subject names the container in a sentence, such as "a map task".
func (r Request) Subject() string {
	switch r.Kind {
	case KindMap, KindReduce:
		return "a " + r.Kind + " task"
	case KindAM:
		return "the ApplicationMaster"
	case KindSparkExecutor:
		return "a Spark executor"
	case KindSparkDriver:
		return "the Spark driver"
	case KindSparkAM:
		return "Spark's ApplicationMaster"
	case KindTezTask:
		return "a Tez task"
	case KindHiveTask:
		return "a Hive task"
	case KindTezAM:
		return "Tez's ApplicationMaster"
	}
	return "a container"
}
