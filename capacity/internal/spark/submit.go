package spark

import (
	"fmt"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// leastHeapMB is one and a half times the memory that UnifiedMemoryManager keeps back.
const leastHeapMB = 450

func isOtherManager(line release.Spark, master string) bool {
	return strings.HasPrefix(master, "spark") || strings.HasPrefix(master, "k8s") || strings.HasPrefix(master, "local") ||
		strings.HasPrefix(master, "mesos") && line.Has(release.SparkOnMesos)
}

// clusterMode reads the master and the deploy mode as SparkSubmit.prepareSubmitEnvironment does.
func (r *reader) clusterMode() bool {
	master, mode := r.get("spark.master"), r.get("spark.submit.deployMode")
	if mode.ok && mode.Value != "client" && mode.Value != "cluster" {
		why := refusal.Refusal{
			Message: fmt.Sprintf("Spark has no deploy mode %q", mode.Value),
			Hadoop:  "Deploy mode must be either client or cluster", Remedy: "Write client or cluster.",
		}
		if meant := strings.TrimPrefix(strings.ToLower(text.meant(mode.Value)), "yarn-"); meant == "client" || meant == "cluster" {
			why = setting(why, mode.Setting, meant)
		}
		r.refuse(mode, why)
	}
	named, namesMode := strings.CutPrefix(master.Value, "yarn-")
	namesMode = namesMode && (named == "client" || named == "cluster")
	why := setting(refusal.Refusal{
		Code: ruleid.ValueNotAllowed, Message: fmt.Sprintf("Spark has no master %q", master.Value),
		Hadoop: "Master must either be yarn or start with spark, mesos, k8s, or local",
	}, master.Setting, "yarn")
	switch {
	case !master.ok || master.Value == "yarn" || isOtherManager(r.cluster.Spark, master.Value):
	case !namesMode:
		r.refuse(master, why)
	case !r.has(release.SparkModeInMaster):
		why.Message = fmt.Sprintf("Spark %s has no master %q, which 2.4 was the last to take", r.cluster.Spark, master.Value)
		if mode.Value != named && !mode.Exists() {
			why.Remedy = fmt.Sprintf("Set %s to yarn, and %s to %s.", master.Key, mode.Key, named)
			why.Changes = append(why.Changes, change(mode.Setting, named))
		}
		if r.cluster.Input.Spark == "" {
			why.Remedy += " If you run Spark 2, say so with --spark 2.4."
		}
		r.refuse(master, why)
	case mode.Exists() && mode.Value != named && mode.ok && !r.isRefused(mode.Key):
		why.Message = fmt.Sprintf("the master is %s, and the deploy mode is %s", master.Value, mode.Value)
		why.Hadoop, why.Related = fmt.Sprintf("deploy mode is not compatible with master %q", master.Value), []conf.Setting{mode.Setting}
		r.refuse(master, why)
	}
	return mode.Value == "cluster" || master.Value == "yarn-cluster" && !mode.Exists()
}

// checkArguments mirrors SparkSubmitArguments.validateSubmitArguments, which sees the values as they are written.
func (r *reader) checkArguments() {
	for _, role := range []string{"Driver", "Executor"} {
		prefix := "spark." + strings.ToLower(role)
		memory := r.read(r.raw(prefix+".memory"), key{kind: bytes})
		r.require(&memory, memory.n > 0, "above 0", "1g", role+" memory must be a positive number")
		if role == "Executor" || r.has(release.SparkChecksDriverCores) {
			r.requireCount(r.get(prefix+".cores"), role+" cores must be a positive number")
		}
	}
	r.requireCount(r.get("spark.cores.max"), "Total executor cores must be a positive number")
	if enabled := r.raw(dynamic + "enabled"); enabled.Known() && !strings.EqualFold(enabled.Value, "true") {
		r.requireCount(r.read(r.raw("spark.executor.instances"), key{kind: integer}), "Number of executors must be a positive number")
	}
}

func (r *reader) requireCount(v value, sparkSays string) {
	r.require(&v, v.n > 0, "at least 1", "1", sparkSays)
}

// checkHeaps mirrors UnifiedMemoryManager.getMaxMemory. A bare number is bytes to it, and to the JVM of a client's driver.
func (r *reader) checkHeaps(clusterMode bool) {
	r.requireHeap(r.read(r.raw("spark.executor.memory"), key{kind: bytes}), "an executor", "Executor memory")
	driver := r.read(r.raw("spark.driver.memory"), key{kind: bytes})
	_, suitsJVM := jvm.ParseSize(driver.Value)
	switch {
	case !driver.ok || !driver.Exists():
	case clusterMode:
		driver.n = min(r.get(driver.Key).n, 1<<40) * mebibyte
	case !suitsJVM:
		r.refuse(driver, setting(refusal.Refusal{
			Message: fmt.Sprintf("in client mode the driver's JVM is given -Xmx%s, and takes only k, m, g or t for a unit", driver.Value),
			Hadoop:  "Invalid maximum heap size: -Xmx" + driver.Value,
		}, driver.Setting, sizeText(max(driver.n/mebibyte, 1024))))
	}
	r.requireHeap(driver, "the driver", "System memory")
}

// requireHeap takes a heap in bytes.
func (r *reader) requireHeap(heap value, subject, sparkCallsIt string) {
	if !heap.ok || !heap.Exists() || heap.n >= leastHeapMB*mebibyte {
		return
	}
	why := refusal.Refusal{
		Code:    ruleid.SparkHeapTooSmall,
		Message: fmt.Sprintf("%s is %s, and Spark needs %d MB for %s", heap.Key, heap.Value, leastHeapMB, subject),
		Hadoop:  fmt.Sprintf("%s %d must be at least %d", sparkCallsIt, heap.n, leastHeapMB*mebibyte),
	}
	better := "512m"
	if n, suffix, _ := splitNumber(heap.Value); suffix == "" && n < mebibyte {
		why.Message = fmt.Sprintf("%s is %s with no unit, far below the %d MB that Spark needs for %s",
			heap.Key, heap.Value, leastHeapMB, subject)
		switch {
		case n <= 256:
			better = fmt.Sprintf("%dg", n)
		case n > 512:
			better = sizeText(n)
		}
	}
	r.refuse(heap, setting(why, heap.Setting, better))
}
