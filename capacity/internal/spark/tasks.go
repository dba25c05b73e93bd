package spark

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// checkTasks mirrors ResourceProfile.calculateTasksAndLimitingResource: one task must fit an executor.
func (r *reader) checkTasks() {
	cores, cpus := r.get("spark.executor.cores"), r.get("spark.task.cpus")
	if !r.has(release.SparkChecksTaskCores) && !r.get(dynamic+"enabled").isTrue() {
		return
	}
	r.require(&cpus, cpus.f > 0, "above 0", "1", "CPUs per task configuration has to be > 0")
	if cores.ok && cpus.ok && cpus.f > cores.f {
		r.refuseTask(cpus, cores, fmt.Sprintf("The number of cores per executor (=%d) has to be >= the number of cpus per task = %s.",
			cores.n, cpus.Value))
		cpus.ok = false
	}
	if !r.has(release.SparkResources) {
		return
	}
	r.checkReservedTypes()
	r.requireDiscovery(r.amounts("spark.driver.resource.", integer))
	ofExecutor, ofTask := r.amounts("spark.executor.resource.", integer), r.amounts("spark.task.resource.", double)
	r.requireDiscovery(ofExecutor)
	for _, name := range slices.Sorted(maps.Keys(ofTask)) {
		task := ofTask[name]
		executor, given := ofExecutor[name]
		if !given {
			executor = value{Setting: conf.Setting{Key: "spark.executor.resource." + name + ".amount"}, ok: true}
		}
		r.require(&task, task.f <= 0.5 || task.f == math.Trunc(task.f), "a whole number, or at most 0.5", "1",
			fmt.Sprintf("amount %s must be either <= 0.5, or a whole number.", task.Value))
		switch {
		case !task.ok || !executor.ok || task.f <= 0:
		case task.f > executor.f:
			r.refuseTask(task, executor, "The executor resource: "+name+" needs to be >= the task resource request amount")
		case r.has(release.SparkCoresMustLimit) && cores.ok && cpus.ok:
			r.requireCoresLimit(task, executor, cores, cpus)
		}
	}
}

func (r *reader) refuseTask(task, executor value, sparkSays string) {
	needed := int64(math.Ceil(task.f))
	why := refusal.Refusal{
		Code: ruleid.SparkTaskTooLarge, Related: []conf.Setting{executor.Setting}, Hadoop: sparkSays,
		Message: fmt.Sprintf("%s is %s, and an executor has only %d (%s)", task.Key, task.Value, executor.n, executor.Where()),
		Remedy:  fmt.Sprintf("Remove it, or set %s to %d.", executor.Key, needed),
		Changes: []refusal.Change{{Setting: task.Setting, Remove: true}},
	}
	if executor.n > 0 {
		why = setting(why, task.Setting, fmt.Sprint(executor.n))
		why.Remedy = fmt.Sprintf("Set %s to %d or less, or %s to %d.", task.Key, executor.n, executor.Key, needed)
	}
	r.refuse(task, why)
}

func (r *reader) requireCoresLimit(task, executor, cores, cpus value) {
	tasks := int64(executor.f * math.Max(1, math.Floor(1/task.f)) / math.Ceil(task.f))
	if byCores := cores.n / cpus.n; tasks < byCores {
		r.refuse(cores, setting(refusal.Refusal{
			Related: []conf.Setting{task.Setting, executor.Setting},
			Message: fmt.Sprintf("an executor has cores for %d tasks and by %s room for %d, which Spark %s refuses",
				byCores, executor.Key, tasks, r.cluster.Spark),
			Hadoop: "The number of slots on an executor has to be limited by the number of cores",
		}, cores.Setting, fmt.Sprint(tasks*cpus.n)))
	}
}

// amounts mirrors ResourceUtils.parseAllResourceRequests: every resource that is named under the prefix needs an amount.
func (r *reader) amounts(prefix string, k kind) map[string]value {
	amounts := map[string]value{}
	for _, full := range r.conf.KeysWithPrefix(prefix) {
		name, _, hasSuffix := strings.Cut(full[len(prefix):], ".")
		named := value{Setting: r.raw(full)}
		amount := r.read(r.raw(prefix+name+".amount"), key{kind: k})
		switch {
		case !hasSuffix:
			r.refuseWithoutAmount(named, "You must specify an amount config for resource: "+name)
			amount.ok = false
		case !amount.Exists():
			r.refuse(amount, setting(refusal.Refusal{
				Code: ruleid.ResourceAmountInvalid, Related: []conf.Setting{named.Setting},
				Hadoop:  "You must specify an amount for " + name,
				Message: fmt.Sprintf("%s names the resource %s, which has no amount", full, name),
			}, amount.Setting, "1"))
			amount.ok = false
		}
		amounts[name] = amount
	}
	return amounts
}

// requireDiscovery mirrors ResourceDiscoveryScriptPlugin. YARN does not tell a JVM the addresses of its resources.
func (r *reader) requireDiscovery(amounts map[string]value) {
	if r.raw("spark.resources.discoveryPlugin").Exists() || r.raw("spark.driver.resourcesFile").Exists() {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(amounts)) {
		amount := amounts[name]
		if script := r.raw(strings.TrimSuffix(amount.Key, "amount") + "discoveryScript"); amount.ok && amount.n > 0 && !script.Exists() {
			r.refuse(value{Setting: script}, refusal.Refusal{
				Related: []conf.Setting{amount.Setting},
				Message: fmt.Sprintf("%s is %d, and no script tells the JVM which of them it has", amount.Key, amount.n),
				Hadoop:  fmt.Sprintf("User is expecting to use resource: %s, but didn't specify a discovery script!", name),
				Remedy:  fmt.Sprintf("Set %s to a script that prints their addresses.", script.Key),
			})
		}
	}
}
