package spark

import (
	"iter"

	"caplint/internal/release"
)

// A kind is the way in which Spark parses a key's value. For a size or a time it gives the unit of a bare number.
type kind uint8

const (
	text kind = iota
	boolean
	integer
	double
	bytes
	mebibytes
	seconds
	milliseconds
)

// A key is one of Spark's properties that the model reads.
type key struct {
	name     string
	kind     kind
	fallback string
	// older is a former name that still counts where name is not set.
	older string
	// absentIn are the lines that lack the key, and plainIn those that read it somewhere without expanding variables.
	absentIn, plainIn release.SparkTrait
}

const (
	every   = release.EverySpark
	untyped = release.SparkUntypedKeys
	dynamic = "spark.dynamicAllocation."
)

var keys = [...]key{
	{name: "spark.master", fallback: "yarn", plainIn: every},
	{name: "spark.submit.deployMode", fallback: "client", plainIn: every},
	{name: "spark.yarn.queue"},
	{name: "spark.yarn.unmanagedAM.enabled", kind: boolean, fallback: "false", absentIn: every &^ release.SparkUnmanagedAM},
	{name: "spark.yarn.maxAppAttempts", kind: integer},
	{name: "spark.yarn.priority", kind: integer, absentIn: every &^ release.SparkPriority},
	// spark-submit sets this for a Python application. Who sets memory for PySpark runs such applications.
	{name: "spark.yarn.isPython", kind: boolean, fallback: "true"},

	{name: "spark.executor.memory", kind: mebibytes, fallback: "1g", plainIn: every},
	{name: "spark.executor.memoryOverhead", kind: mebibytes, older: "spark.yarn.executor.memoryOverhead"},
	{name: "spark.executor.memoryOverheadFactor", kind: double, fallback: "0.1", absentIn: every &^ release.SparkOverheadFactor},
	{name: "spark.executor.minMemoryOverhead", kind: mebibytes, fallback: "384m", absentIn: every &^ release.SparkLeastOverhead},
	{name: "spark.executor.pyspark.memory", kind: mebibytes},
	{name: "spark.executor.cores", kind: integer, fallback: "1", plainIn: every},
	{name: "spark.executor.instances", kind: integer},
	{name: "spark.executor.extraJavaOptions"},
	{name: "spark.executor.defaultJavaOptions", absentIn: every &^ release.SparkDefaultOptions},
	{name: "spark.yarn.executor.nodeLabelExpression"},

	{name: "spark.driver.memory", kind: mebibytes, fallback: "1g", plainIn: every},
	{name: "spark.driver.memoryOverhead", kind: mebibytes, older: "spark.yarn.driver.memoryOverhead"},
	{name: "spark.driver.memoryOverheadFactor", kind: double, fallback: "0.1", absentIn: every &^ release.SparkOverheadFactor},
	{name: "spark.driver.minMemoryOverhead", kind: mebibytes, fallback: "384m", absentIn: every &^ release.SparkLeastOverhead},
	{name: "spark.driver.cores", kind: integer, fallback: "1", plainIn: release.SparkChecksDriverCores},
	{name: "spark.driver.maxResultSize", kind: bytes},
	{name: "spark.driver.extraJavaOptions"},
	{name: "spark.driver.defaultJavaOptions", absentIn: every &^ release.SparkDefaultOptions},

	{name: "spark.yarn.am.memory", kind: mebibytes, fallback: "512m"},
	{name: "spark.yarn.am.memoryOverhead", kind: mebibytes},
	{name: "spark.yarn.am.cores", kind: integer, fallback: "1"},
	{name: "spark.yarn.am.extraJavaOptions"},
	{name: "spark.yarn.am.nodeLabelExpression"},

	{name: "spark.cores.max", kind: integer, plainIn: every},
	{name: "spark.task.cpus", kind: integer, fallback: "1", plainIn: untyped},
	{name: "spark.task.maxFailures", kind: integer},
	{name: "spark.memory.fraction", kind: double, plainIn: every},
	{name: "spark.memory.storageFraction", kind: double, plainIn: every},
	{name: "spark.memory.offHeap.enabled", kind: boolean, fallback: "false", older: "spark.unsafe.offHeap"},
	{name: "spark.memory.offHeap.size", kind: bytes, fallback: "0"},
	{name: "spark.kryoserializer.buffer.max", kind: mebibytes, plainIn: untyped},
	{name: "spark.rpc.message.maxSize", kind: integer, plainIn: untyped},
	{name: "spark.network.timeout", kind: seconds, fallback: "120s", plainIn: untyped},
	{name: "spark.network.timeoutInterval", kind: milliseconds, fallback: "60s", plainIn: untyped},
	{name: "spark.executor.heartbeatInterval", kind: milliseconds, fallback: "10s"},

	{name: "spark.yarn.resourceGpuDeviceName", fallback: "yarn.io/gpu", absentIn: every &^ release.SparkDeviceNames},
	{name: "spark.yarn.resourceFpgaDeviceName", fallback: "yarn.io/fpga", absentIn: every &^ release.SparkDeviceNames},

	{name: dynamic + "enabled", kind: boolean, fallback: "false", plainIn: untyped},
	{name: dynamic + "minExecutors", kind: integer, fallback: "0"},
	{name: dynamic + "maxExecutors", kind: integer, fallback: "2147483647"},
	{name: dynamic + "initialExecutors", kind: integer},
	{name: dynamic + "executorAllocationRatio", kind: double},
	{name: dynamic + "executorIdleTimeout", kind: seconds, plainIn: untyped},
	{name: dynamic + "cachedExecutorIdleTimeout", kind: seconds, plainIn: untyped},
	{name: dynamic + "schedulerBacklogTimeout", kind: seconds, plainIn: untyped},
	{name: dynamic + "sustainedSchedulerBacklogTimeout", kind: seconds, plainIn: untyped},
	{name: dynamic + "shuffleTracking.enabled", kind: boolean, absentIn: every &^ release.SparkTracksShuffles},
	{name: "spark.shuffle.service.enabled", kind: boolean, fallback: "false"},
	{name: "spark.shuffle.service.name", fallback: "spark_shuffle", absentIn: every &^ release.SparkNamesShuffleService},
	{name: "spark.shuffle.service.port", kind: integer, plainIn: every},
	{name: "spark.decommission.enabled", kind: boolean, fallback: "false", absentIn: every &^ release.SparkMovesShuffles},
	{name: "spark.storage.decommission.shuffleBlocks.enabled", kind: boolean, absentIn: every &^ release.SparkMovesShuffles},
}

// keyNamed finds a key by its name or its former one.
func keyNamed(name string) (key, bool) {
	for _, k := range keys {
		if k.name == name || k.older == name && name != "" {
			return k, true
		}
	}
	return key{}, false
}

// Keys yields the names of the properties that the model reads, each with whether the line has it.
func Keys(line release.Spark) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		for _, k := range keys {
			if !yield(k.name, !line.Has(k.absentIn)) || k.older != "" && !yield(k.older, true) {
				return
			}
		}
	}
}
