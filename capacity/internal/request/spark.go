package request

import (
	"fmt"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/spark"
	"caplint/internal/ruleid"
)

// sparkRequests returns the requests of a Spark job. If Spark refuses the job for any reason, its ApplicationMaster is refused.
func sparkRequests(c *cluster.Cluster) (am, executor Request) {
	job := spark.Resolve(c)
	am, executor = sparkRequest(job, &job.AM, KindSparkAM), sparkRequest(job, &job.Executor, KindSparkExecutor)
	executor.Wanted, executor.Count, executor.taskCores = job.Executors, job.Count, job.TaskCores
	am.Unmanaged, am.jobRefusals = job.Unmanaged, job.Refusals
	if job.ClusterMode {
		am.Kind = KindSparkDriver
	}
	if am.Refusal == nil && len(job.Refusals) > 0 {
		am.Refusal = &job.Refusals[0]
	}
	return am, executor
}

func sparkRequest(job *spark.Job, c *spark.Container, kind string) Request {
	r := Request{
		Kind: kind, Size: c.Size, Refusal: c.Refusal, Memory: c.Memory.Heap.Setting, VCores: c.Cores, Other: c.Other,
		Opts: c.Memory.Heap.Setting, Options: c.Options, Overhead: c.Memory.OverheadSetting(),
		Queue: job.Queue, Label: c.Label, OffHeapMB: c.OffHeapMB, Steps: c.Steps,
	}
	if c.Size != nil {
		r.HeapMB, r.spark = &c.Memory.Heap.MB, &c.Memory
	}
	return r
}

// RunsNoTask says why a Spark executor would stay idle, or returns nil. Spark 2.4 refuses no such job without dynamic allocation:
// TaskSchedulerImpl.resourceOfferSingleTaskSet passes over every executor.
func (r Request) RunsNoTask() *refusal.Refusal {
	cpus := r.taskCores
	if r.Size == nil || !cpus.IsSet() || !cpus.Known() {
		return nil
	}
	n, err := cpus.Long(1)
	if err != nil || n <= r.Size.VCores {
		return nil
	}
	return &refusal.Refusal{
		Code: ruleid.SparkTaskTooLarge, Setting: cpus, Related: []conf.Setting{r.VCores}, Effect: refusal.StopsJob,
		Message: fmt.Sprintf("%s is %d, and an executor has only %d, so the job never runs a task", cpus.Key, n, r.Size.VCores),
		Remedy:  fmt.Sprintf("Set %s to %d or less, or spark.executor.cores to %d.", cpus.Key, r.Size.VCores, n),
		Changes: []refusal.Change{{Setting: cpus, Value: fmt.Sprint(r.Size.VCores)}},
	}
}

// MemoryFor returns the value of the Memory setting with which the request comes nearest to a size without passing it.
// For Spark that is a heap. It is "" if no value does.
func (r Request) MemoryFor(sizeMB int64) string {
	if r.spark != nil {
		return r.spark.LargestHeap(sizeMB)
	}
	return fmt.Sprint(sizeMB)
}

// ShrinkSpark returns the change that brings a Spark container within a size, and its wording, which starts a sentence.
// It reports false for another engine's request, and where no one setting would do.
func ShrinkSpark(r Request, sizeMB int64) (string, refusal.Change, bool) {
	if r.spark == nil {
		return "", refusal.Change{}, false
	}
	return r.spark.Shrink(sizeMB)
}

// SparkError is how Spark's client words a container above the cluster's maximum (Client.verifyClusterResources).
// It is "" for another engine's request.
func SparkError(r Request, maximum int64) string {
	if r.spark == nil {
		return ""
	}
	if r.IsAM() {
		return fmt.Sprintf("Required AM memory (%d+%d MB) is above the max threshold (%d MB) of this cluster!",
			*r.HeapMB, r.spark.OverheadMB(), maximum)
	}
	return fmt.Sprintf("Required executor memory (%d MB) ... is above the max threshold (%d MB) of this cluster!", *r.HeapMB, maximum)
}
