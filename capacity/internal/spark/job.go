// Package spark follows a job from spark-submit to its first executor: what it asks of YARN, and all that Spark refuses on the way.
package spark

import (
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
)

// A Job is what one line of Spark makes of spark-defaults.conf.
type Job struct {
	// ClusterMode is set where the ApplicationMaster runs the driver, and Unmanaged where the client runs the ApplicationMaster.
	ClusterMode, Unmanaged bool
	AM, Executor           Container
	Queue                  conf.Setting
	// Executors is the most that the job asks for, if the user has bounded them. Count is the setting that does or would.
	Executors *int
	Count     conf.Setting
	// TaskCores is the setting that gives each task its cores.
	TaskCores conf.Setting
	// Refusals has one entry for each setting at fault.
	Refusals []refusal.Refusal
}

// A Container is what the job asks for, for one of its JVMs.
type Container struct {
	// Size is nil if it is unknown or invalid. Refusal is then set if it is invalid.
	Size    *resource.Resource
	Refusal *refusal.Refusal
	Memory  Memory
	// OffHeapMB is part of Memory only in the lines that ask for it.
	OffHeapMB int64
	// Cores and Other are the settings behind the other resource types.
	Cores, Label conf.Setting
	Other        map[string]conf.Setting
	// Options are the settings that hold the JVM's options, in their order.
	Options []conf.Setting
	// Steps show how the size follows from the settings, a sentence each.
	Steps []string
}

// OnYARN reports whether Spark is configured, and for no other cluster manager than YARN.
func OnYARN(c *cluster.Cluster) bool {
	settings := c.Conf(conf.SparkClient)
	if len(settings.KeysWithPrefix("spark.")) == 0 {
		return false
	}
	master := settings.Get("spark.master")
	return master.Known() && !isOtherManager(c.Spark, master.Value) && !settings.Get("spark.remote").Exists()
}

// Resolve submits the job on paper. Where spark.master names another cluster manager, --master yarn is taken to be given.
func Resolve(c *cluster.Cluster) *Job {
	r := newReader(c)
	job := &Job{ClusterMode: r.clusterMode(), Queue: r.get("spark.yarn.queue").Setting}
	job.Unmanaged = r.get("spark.yarn.unmanagedAM.enabled").isTrue() && !job.ClusterMode
	job.TaskCores = r.get("spark.task.cpus").Setting
	r.checkArguments()
	r.checkHeaps(job.ClusterMode)
	r.checkContext()
	r.checkTasks()
	r.countExecutors(job)
	job.Executor, job.AM = r.executor(), r.applicationMaster(job.ClusterMode)
	r.checkOptions(job)
	job.Refusals = r.refusals
	return job
}
