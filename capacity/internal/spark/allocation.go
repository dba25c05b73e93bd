package spark

import (
	"fmt"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// countExecutors finds the most executors that the job asks for, where the user has bounded them.
func (r *reader) countExecutors(job *Job) {
	enabled, count := r.get(dynamic+"enabled"), r.get("spark.executor.instances")
	service := r.get("spark.shuffle.service.enabled")
	if enabled.isTrue() {
		count = r.checkBounds(count)
		r.checkAllocationTimes()
		r.checkShufflesKept(enabled, service)
	}
	job.Count = count.Setting
	if enabled.ok && count.ok && count.Exists() {
		job.Executors = new(max(0, int(count.n)))
	}
}

// checkBounds mirrors SchedulerBackendUtils.getInitialTargetExecutorNumber, and returns the upper bound.
func (r *reader) checkBounds(instances value) value {
	least, most, initial := r.get(dynamic+"minExecutors"), r.get(dynamic+"maxExecutors"), r.get(dynamic+"initialExecutors")
	r.require(&least, least.n >= 0, "at least 0", "0", least.Key+" and "+most.Key+" must be positive!")
	largest := max(least.n, initial.n, instances.n, 1)
	r.require(&most, most.n > 0, "at least 1", fmt.Sprint(largest), most.Key+" cannot be 0!")
	for _, start := range []value{least, initial, instances} {
		if !start.ok || !most.ok || start.n <= most.n {
			continue
		}
		why := setting(refusal.Refusal{
			Code: ruleid.ValuesOutOfOrder, Related: []conf.Setting{most.Setting},
			Message: fmt.Sprintf("%s is %d, above the %d of %s, and dynamic allocation starts with that many executors",
				start.Key, start.n, most.n, most.Key),
			Hadoop: fmt.Sprintf("initial executor number %d must between min executor number %d and max executor number %d",
				largest, least.n, most.n),
		}, start.Setting, fmt.Sprint(most.n))
		why.Remedy = fmt.Sprintf("Set %s to %d or less, or raise %s to %d.", start.Key, most.n, most.Key, start.n)
		r.refuse(start, why)
	}
	return most
}

// checkAllocationTimes mirrors ExecutorAllocationManager.validateSettings, as does checkShufflesKept.
func (r *reader) checkAllocationTimes() {
	for _, name := range []string{"schedulerBacklogTimeout", "sustainedSchedulerBacklogTimeout"} {
		v := r.get(dynamic + name)
		r.require(&v, v.n > 0, "at least a second", "1s", v.Key+" must be > 0!")
	}
	for _, name := range []string{"executorIdleTimeout", "cachedExecutorIdleTimeout"} {
		v := r.get(dynamic + name)
		r.require(&v, v.n >= 0, "at least 0", "60s", "Timeout must be >= 0.")
	}
	ratio := r.get(dynamic + "executorAllocationRatio")
	r.require(&ratio, ratio.f > 0 && ratio.f <= 1, "above 0 and at most 1",
		fractionMeant(ratio.f, "1"), ratio.Key+" must be > 0 and <= 1.0")
}

func (r *reader) checkShufflesKept(enabled, service value) {
	if !service.isFalse() && !r.has(release.SparkAlwaysReadsTracking) {
		return
	}
	mayBeOn := func(name string, byDefault release.SparkTrait) bool {
		v := r.get(name)
		return v.Exists() && !v.isFalse() || !v.Exists() && r.has(byDefault)
	}
	tracking := r.raw(dynamic + "shuffleTracking.enabled")
	tracks := mayBeOn(tracking.Key, release.SparkTracksByDefault)
	moves := mayBeOn("spark.decommission.enabled", 0) &&
		mayBeOn("spark.storage.decommission.shuffleBlocks.enabled", release.SparkMovesByDefault)
	// A plug-in may keep shuffle files in a store of its own.
	if !service.isFalse() || tracks || moves || r.raw("spark.shuffle.sort.io.plugin.class").Exists() {
		return
	}
	why := setting(refusal.Refusal{
		Code: ruleid.SparkShuffleNotKept, Related: []conf.Setting{service.Setting, tracking},
		Message: fmt.Sprintf("dynamic allocation is on, and in Spark %s nothing keeps the shuffle files of an executor that it removes",
			r.cluster.Spark),
		Hadoop: "Dynamic allocation of executors requires",
	}, service.Setting, "true")
	why.Remedy += " The NodeManagers must then run spark_shuffle."
	if r.has(release.SparkTracksShuffles) {
		why = setting(why, tracking, "true")
	}
	r.refuse(enabled, why)
}
