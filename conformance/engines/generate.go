package main

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"caplint/capacity"
)

type draw struct{ *rand.Rand }

// A choice is a key, how many configurations in a hundred set it, and its usual and its odd values, each separated by |.
// In a value, # is a random number of megabytes, and // is a #.
type choice struct {
	key        string
	percent    int
	usual, odd string
}

// pairs sets some of the keys. One value in oddEvery is an odd one, which an engine may or may not take.
func (d draw) pairs(oddEvery int, choices ...choice) (pairs []string) {
	for _, c := range choices {
		if d.IntN(100) >= c.percent {
			continue
		}
		values := strings.Split(c.usual, "|")
		if c.odd != "" && d.IntN(oddEvery) == 0 {
			values = strings.Split(c.odd, "|")
		}
		// Between 450 and 512 MB it depends on the garbage collector whether a driver starts.
		value := strings.ReplaceAll(values[d.IntN(len(values))], "#", fmt.Sprint(512+d.IntN(8000)))
		pairs = append(pairs, c.key+"="+strings.ReplaceAll(value, "//", "#"))
	}
	return pairs
}

const (
	heaps       = "#m|#M|1g|2G|4g|6g|12g|1048576k"
	oddHeaps    = "#|4|2gb|#MB|1.5g|4 g|2Gi|\"2g\"|2g // ours|256m|0|-1g||${spark.ours}|2147483648|64g|1073741824b"
	oddSizes    = "1.5g|1GiB|0|-100|1288490188|4294967296|2147483648|64g|${spark.none}|${spark.loop}|"
	overheads   = "#|#m|1g|384|512mb|${spark.ours}|${env:OVERHEAD}|${spark.executor.memory}"
	oddCounts   = "0|-1|2.0|two|0x2|+2|${spark.two}|2 // ours|"
	oddBooleans = "yes|1|True|FALSE|\"true\"|${spark.on}|"
	options     = "-XX:+UseG1GC|-Dours=1 -Xss1m|-XX:+UseG1GC -XX:MaxGCPauseMillis=200|-Dours='a b'|-Xms256m|-Dours=${spark.ours}"
	oddOptions  = "-Xmx2g|-Dspark.ours=1|-Dours=Xmx|-Xms20g|-Xss128k|-Xms1gb|-XX:+useG1GC|-XX:+UseG1GC -XX:+UseParallelGC|-Dours='a|ours|" +
		"-XX:MaxGCPauseMillis=200ms|-xms1g|\"-XX:+UseG1GC -Dours=1\"|-XX:+UseG1GC,-Xss1m|${spark.heap}|-XX:UseG1GC|-XX:MaxPermSize=256m"
	oddTimes = "0|-1|1.5s|10sec|500ms|1h|${spark.two}"
)

func generateSpark(d draw) files {
	pairs := []string{"spark.ours=600m", "spark.two=2", "spark.on=true", "spark.loop=${spark.loop}", "spark.heap=-Xmx2g"}
	pairs = append(pairs, d.pairs(14,
		choice{"spark.master", 100, "yarn", "yarn|yarn|yarn-client|yarn-cluster|YARN|yarn://master"},
		choice{"spark.submit.deployMode", 60, "client|cluster|cluster", "Cluster|yarn-cluster|"},
		choice{"spark.yarn.queue", 20, "etl|root.etl|${spark.two}", ""},
		choice{"spark.yarn.unmanagedAM.enabled", 10, "true|false", oddBooleans},
		choice{"spark.executor.memory", 80, heaps, oddHeaps},
		choice{"spark.executor.memoryOverhead", 25, overheads, oddSizes},
		choice{"spark.yarn.executor.memoryOverhead", 10, overheads, oddSizes},
		choice{"spark.executor.memoryOverheadFactor", 20, "0.2|0.1875|0.4|1", "0|-0.1|10|20%|0,2|${spark.two}"},
		choice{"spark.executor.minMemoryOverhead", 15, overheads, "0|1.5g|64g"},
		choice{"spark.executor.cores", 50, "1|2|4|5", oddCounts},
		choice{"spark.executor.instances", 40, "1|2|10", oddCounts},
		choice{"spark.executor.extraJavaOptions", 25, options, oddOptions},
		choice{"spark.executor.defaultJavaOptions", 15, options, oddOptions},
		choice{"spark.driver.memory", 55, heaps, oddHeaps},
		choice{"spark.driver.memoryOverhead", 20, overheads, oddSizes},
		choice{"spark.driver.memoryOverheadFactor", 15, "0.2|0.3", "0|10|20%"},
		choice{"spark.driver.minMemoryOverhead", 10, overheads, "0|1.5g"},
		choice{"spark.driver.cores", 20, "1|2|4", oddCounts},
		choice{"spark.driver.extraJavaOptions", 20, options, oddOptions},
		choice{"spark.driver.defaultJavaOptions", 10, options, oddOptions},
		choice{"spark.driver.maxResultSize", 10, "0|2g|512m", "1.5g|-1"},
		choice{"spark.yarn.am.memory", 25, heaps + "|#", oddHeaps},
		choice{"spark.yarn.am.memoryOverhead", 15, overheads, oddSizes},
		choice{"spark.yarn.am.cores", 15, "1|2", oddCounts},
		choice{"spark.yarn.am.extraJavaOptions", 15, options, oddOptions},
		choice{"spark.yarn.maxAppAttempts", 10, "1|4", oddCounts},
		choice{"spark.cores.max", 5, "8", oddCounts},
		choice{"spark.task.cpus", 20, "1|1|1|2", oddCounts + "|0.5"},
		choice{"spark.task.maxFailures", 5, "8", oddCounts},
		choice{"spark.memory.fraction", 10, "0.6|0.8", "1|60|0|-0.1|60%|${spark.two}"},
		choice{"spark.memory.storageFraction", 10, "0.5|0", "1|50|half"},
		choice{"spark.network.timeout", 10, "600s|300|10m", oddTimes + "|30s"},
		choice{"spark.executor.heartbeatInterval", 10, "20s|60s|10000", oddTimes + "|120s"},
		choice{"spark.rpc.message.maxSize", 5, "256|2047", "2048|256m"},
		choice{"spark.kryoserializer.buffer.max", 15, "512m|1g|2047", "2g|1.5g"},
	)...)
	for _, group := range []struct {
		percent int
		choices []choice
	}{
		{20, []choice{
			{"spark.memory.offHeap.enabled", 90, "true|true|false", oddBooleans},
			{"spark.memory.offHeap.size", 90, "#m|2g|1073741824|${spark.ours}", "#|0|-1g|1.5g|64g"},
		}},
		{10, []choice{{"spark.yarn.isPython", 100, "false", ""}, {"spark.executor.pyspark.memory", 100, overheads, oddSizes}}},
		{35, []choice{
			{"spark.dynamicAllocation.enabled", 95, "true|true|true|false", oddBooleans},
			{"spark.shuffle.service.enabled", 70, "true|true|true|false", oddBooleans},
			{"spark.dynamicAllocation.shuffleTracking.enabled", 30, "true|false", oddBooleans},
			{"spark.decommission.enabled", 10, "true|false", oddBooleans},
			{"spark.storage.decommission.shuffleBlocks.enabled", 10, "true|false", ""},
			{"spark.dynamicAllocation.minExecutors", 50, "0|1|2|5", oddCounts},
			{"spark.dynamicAllocation.maxExecutors", 70, "4|10|20|100", oddCounts},
			{"spark.dynamicAllocation.initialExecutors", 30, "0|1|3|8", oddCounts},
			{"spark.dynamicAllocation.executorAllocationRatio", 15, "0.5|1", "0|50|half"},
			{"spark.dynamicAllocation.executorIdleTimeout", 20, "60s|5min|120", oddTimes},
			{"spark.dynamicAllocation.schedulerBacklogTimeout", 20, "1s|5", oddTimes},
		}},
		{12, []choice{
			{"spark.executor.resource.gpu.amount", 90, "1|2|4", oddCounts},
			{"spark.executor.resource.gpu.discoveryScript", 90, "./addresses.sh", ""},
			{"spark.task.resource.gpu.amount", 70, "1|0.5|0.25|2", "0.75|1.5|0|one"},
		}},
		{4, []choice{
			{"spark.driver.resource.gpu.amount", 90, "1|2", oddCounts},
			{"spark.driver.resource.gpu.discoveryScript", 90, "./addresses.sh", ""},
		}},
		{15, []choice{
			{"spark.yarn.executor.resource.disk.amount", 70, "10g|10G|2Gi|500M|1t|7000000", "1.5G|10 G|10GB|-1|500m"},
			{"spark.yarn.am.resource.disk.amount", 30, "1g|100M", "1.5G|10GB"},
			{"spark.yarn.driver.resource.disk.amount", 30, "1g|100M", "1.5G|10GB"},
			{"spark.yarn.executor.resource.unlisted.amount", 15, "1", "1.5|1GB"},
			{"spark.yarn.executor.resource.disk", 4, "1G", ""},
			{"spark.yarn.executor.resource.yarn.io/gpu.amount", 4, "1", ""},
			{"spark.yarn.driver.resource.memory.amount", 4, "1G", ""},
		}},
	} {
		if d.IntN(100) < group.percent {
			pairs = append(pairs, d.pairs(8, group.choices...)...)
		}
	}
	return files{capacity.SparkDefaults: pairs, capacity.YarnSite: yarnSite(d, "16384|24576|32768")}
}

func yarnSite(d draw, maximums string) []string {
	return d.pairs(1, choice{"yarn.scheduler.maximum-allocation-mb", 100, maximums, ""},
		choice{"yarn.scheduler.maximum-allocation-vcores", 100, "64", ""},
		choice{"yarn.scheduler.minimum-allocation-mb", 100, "512|1024|1536|4096", ""})
}

// generateHive sets each key now and then in every file, since Hive reads the files in two orders.
func generateHive(d draw) files {
	const javaOptions = "-Xmx#m|-server -Xmx#m|-XX:+UseNUMA|-Xms256m"
	choices := []choice{
		{"hive.tez.container.size", 60, "#|#|#|-1|0", "4g"},
		{"hive.tez.cpu.vcores", 30, "2|4|-1", "two"},
		{"hive.tez.java.opts", 40, javaOptions, ""},
		{"tez.am.resource.memory.mb", 50, "#", "2g"},
		{"tez.am.resource.cpu.vcores", 20, "2|3", ""},
		{"tez.am.launch.cmd-opts", 35, javaOptions, ""},
		{"tez.am.launch.cluster-default.cmd-opts", 10, javaOptions, ""},
		{"tez.task.resource.memory.mb", 50, "#", "1.5"},
		{"tez.task.resource.cpu.vcores", 20, "2|3", ""},
		{"tez.task.launch.cmd-opts", 35, javaOptions, ""},
		{"tez.task.launch.cluster-default.cmd-opts", 10, javaOptions, ""},
		{"tez.container.max.java.heap.fraction", 30, "0.7|0.85|-1|1|0", "80%"},
		{"tez.queue.name", 30, "a|b|c", ""},
		{"mapreduce.map.memory.mb", 60, "#", ""},
		{"mapreduce.map.cpu.vcores", 20, "2|3", ""},
		{"mapreduce.map.java.opts", 40, javaOptions, ""},
		{"mapred.child.java.opts", 20, javaOptions, ""},
		{"mapreduce.job.queuename", 30, "d|e|f", ""},
		{"yarn.app.mapreduce.am.resource.mb", 40, "#", ""},
		{"yarn.app.mapreduce.am.command-opts", 40, javaOptions, ""},
	}
	f := files{capacity.YarnSite: yarnSite(d, "32768"), capacity.HiveSite: {"hive.execution.engine=tez"}}
	for _, file := range []string{capacity.HiveSite, capacity.TezSite, capacity.MapredSite} {
		f[file] = append(f[file], "ours=1")
		for _, c := range choices {
			if capacity.UsualFile(c.key) != file {
				c.percent = 6
			}
			f[file] = append(f[file], d.pairs(40, c)...)
		}
	}
	return f
}
