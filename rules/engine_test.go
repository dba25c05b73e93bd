package rules

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/lint"
)

const sparkShuffleClass = "org.apache.spark.network.yarn.YarnShuffleService"

const (
	onTez     = "hive-site.xml;hive.execution.engine=tez;"
	dynamicOn = "spark.dynamicAllocation.enabled=true;"
	shuffleOn = "spark.shuffle.service.enabled=true;yarn.nodemanager.aux-services="
	runsSpark = "spark_shuffle;yarn.nodemanager.aux-services.spark_shuffle.class=" + sparkShuffleClass + ";"
)

// Each case has one mistake, or none. want is the severity, rule and key of its one finding above info, or of the one that it names.
var engineCases = []struct{ releases, pairs, want, remedy string }{
	{"", "spark.executor.memory=4096", "error spark-heap-too-small spark.executor.memory", "4g"},
	{"", "spark.executor.memory=4", "error spark-heap-too-small spark.executor.memory", "4g"},
	{"", "spark.executor.memory=1.5g", "error request-invalid spark.executor.memory", "1536m"},
	{"", "spark.executor.memory=2g # ours", "error request-invalid spark.executor.memory", "line of its own"},
	{"", "spark.executor.memory=2Gi", "error request-invalid spark.executor.memory", "2g"},
	{"3.3 4.2", "spark.executor.memory=2Gi", "", ""},
	{"", "spark.driver.memory=2gb", "error request-invalid spark.driver.memory", "2g"},
	{"", "spark.driver.memory=2gb;spark.submit.deployMode=cluster", "", ""},
	{"", "spark.driver.memory=2048", "error spark-heap-too-small spark.driver.memory", "2g"},
	{"", "spark.driver.memory=2048;spark.submit.deployMode=cluster", "", ""},
	{"", "spark.executor.cores=0", "error value-out-of-range spark.executor.cores", "1"},
	{"", "spark.executor.instances=0", "error value-out-of-range spark.executor.instances", "1"},
	{"", dynamicOn + "spark.executor.instances=0", "", ""},
	{"", "spark.master=yarn-cluster", "error value-not-allowed spark.master", "spark.submit.deployMode to cluster"},
	{"3.3 2.4", "spark.master=yarn-cluster", "", ""},
	{"", "spark.master=local[4];spark.executor.memory=64g", "", ""},
	{"", "spark.memory.offHeap.enabled=yes;spark.memory.offHeap.size=1g", "error invalid-boolean spark.memory.offHeap.enabled", "true"},
	{"", "spark.memory.offHeap.enabled=true;spark.memory.offHeap.size=2048", "error request-invalid spark.memory.offHeap.size", "2g"},
	{"", "spark.memory.fraction=60", "error value-out-of-range spark.memory.fraction", "0.6"},
	{"", "spark.kryoserializer.buffer.max=2g", "error value-out-of-range spark.kryoserializer.buffer.max", "2047m"},
	{"", "spark.executor.heartbeatInterval=120s", "error values-out-of-order spark.executor.heartbeatInterval", "10s"},
	{"", "spark.network.timeout=30s", "error values-out-of-order spark.network.timeout", "120s"},
	{"", "spark.executor.resource.gpu.amount=+2;spark.executor.resource.gpu.discoveryScript=a", "", ""},
	{"3.3 3.0", "spark.executor.resource.gpu.amount=+2;spark.executor.resource.gpu.discoveryScript=a",
		"error resource-amount-invalid spark.executor.resource.gpu.amount", ""},
	{"", "spark.driver.memory=2g;spark.driver.maxResultSize=8g", "warning values-out-of-order spark.driver.maxResultSize", "1024m"},
	{"", "spark.driver.memory=1g;spark.sql.autoBroadcastJoinThreshold=4294967296",
		"warning values-out-of-order spark.sql.autoBroadcastJoinThreshold", "512m"},
	{"", "spark.driver.memory=2g;spark.driver.maxResultSize=2g;spark.sql.autoBroadcastJoinThreshold=104857600", "", ""},
	{"", "spark.driver.maxResultSize=8g", "", ""},
	{"", "spark.task.cpus=2", "error spark-task-too-large spark.task.cpus", "1 or less"},
	{"3.3 2.4", "spark.task.cpus=2", "error spark-task-too-large spark.task.cpus", "1 or less"},
	{"", "spark.task.resource.gpu.amount=1", "error spark-task-too-large spark.task.resource.gpu.amount", "Remove"},
	{"", "spark.yarn.executor.resource.memory.amount=1G", "error request-invalid spark.yarn.executor.resource.memory.amount", "Remove"},
	{"", dynamicOn + "spark.dynamicAllocation.minExecutors=5;spark.dynamicAllocation.maxExecutors=2",
		"error values-out-of-order spark.dynamicAllocation.minExecutors", "2 or less"},
	{"", "spark.dynamicAllocation.minExecutors=two", "warning invalid-number spark.dynamicAllocation.minExecutors", "digits"},
	{"3.3 3.3", dynamicOn, "error spark-shuffle-not-kept spark.dynamicAllocation.enabled", "shuffleTracking.enabled to true"},
	{"", "spark.driver.extraJavaOptions=-Xmx2g -Da=b", "error invalid-jvm-option spark.driver.extraJavaOptions", "spark.driver.memory"},
	{"", "spark.executor.extraJavaOptions=-Xms2g", "error invalid-jvm-option spark.executor.extraJavaOptions", "-Xms1024m"},
	{"3.3 3.2", "spark.executor.extraJavaOptions=-XX:+useG1GC", "error invalid-jvm-option spark.executor.extraJavaOptions", "UseG1GC"},
	{"", "spark.executor.extraJavaOptions=-XX:+useG1GC", "", ""},

	{"", "spark.executor.memory=8g", "error request-above-maximum spark.executor.memory", "7448m"},
	{"", "spark.executor.memory=4g;spark.executor.memoryOverhead=1288490188",
		"error request-above-maximum spark.executor.memoryOverhead", "1228m"},
	{"", "spark.executor.memory=4g;spark.executor.memoryOverhead=2147483648", "error request-invalid spark.executor.memoryOverhead", "2g"},
	{"", "spark.executor.memory=4g;spark.executor.memoryOverheadFactor=10",
		"error request-above-maximum spark.executor.memoryOverheadFactor", "0.1"},
	{"", "spark.executor.memory=2g;spark.memory.offHeap.enabled=true;spark.memory.offHeap.size=16g",
		"error request-above-maximum spark.memory.offHeap.size", "5760m"},
	{"", "spark.executor.memory=2g;spark.executor.memoryOverhead=0", "warning heap-fills-container spark.executor.memoryOverhead", "384m"},
	{"3.3 2.4", "spark.memory.offHeap.enabled=true;spark.memory.offHeap.size=2g",
		"warning heap-exceeds-container spark.memory.offHeap.size", "2432m"},
	{"", "spark.executor.memory=4g", "info request-rounded-up spark.executor.memory", "4655m"},

	{"", "spark.executor.memoryoverhead=1g", "warning spark-key-misspelt spark.executor.memoryoverhead", "memoryOverhead"},
	{"", "spark.num-executors=2", "warning spark-key-misspelt spark.num-executors", "spark.executor.instances"},
	{"", "spark.shuffle.service.db.enabled=true;spark.sql.shuffle.partitions=8", "", ""},
	{"", shuffleOn + "mapreduce_shuffle", "warning spark-shuffle-mismatch yarn.nodemanager.aux-services", "spark_shuffle"},
	{"", shuffleOn + runsSpark, "", ""},
	{"", shuffleOn + runsSpark + "spark.shuffle.service.port=7447", "warning spark-shuffle-mismatch spark.shuffle.service.port", "7337"},
	{"", shuffleOn + runsSpark + "spark.authenticate=true", "warning spark-shuffle-mismatch spark.authenticate", "both"},
	{"", "spark.executor.instances=50", "warning job-limit-capped spark.executor.instances", "16 or less"},

	{"", onTez + "hive.tez.container.size=4g", "error invalid-number hive.tez.container.size", "4096"},
	{"2.7", onTez + "hive.tez.cpu.vcores=1", "", ""},
	{"", onTez + "hive.tez.container.size=16384", "error request-above-maximum hive.tez.container.size", "8192"},
	{"", onTez + "hive.tez.container.size=1024;tez.runtime.io.sort.mb=1024", "warning sort-buffer-too-large tez.runtime.io.sort.mb", "327"},
	{"", onTez + "hive.tez.container.size=4096;tez.task.resource.memory.mb=1024;tez.runtime.io.sort.mb=1024", "", ""},
	{"", onTez + "hive.tez.container.size=1024;hive.tez.java.opts=-XX:+UseG1GC;tez.task.launch.cmd-opts=-XX:+UseParallelGC",
		"error invalid-jvm-option hive.tez.java.opts", "remove"},
	{"", onTez + "hive.tez.container.size=1024;tez.am.resource.memory.mb=512;" +
		"yarn-site.xml;yarn.scheduler.minimum-allocation-mb=512", "warning heap-exceeds-container tez.am.resource.memory.mb",
		"tez.am.launch"},
	{"", onTez + "hive.tez.container.size=1024;hive.server2.tez.default.queues=default;hive.server2.tez.sessions.per.default.queue=4",
		"warning hive-session-queue hive.server2.tez.sessions.per.default.queue", "to 2"},
	{"", onTez + "hive.tez.container.size=1024;hive.server2.tez.default.queues=a;hive.server2.tez.initialize.default.sessions=true",
		"error hive-session-queue hive.server2.tez.default.queues", ""},
	{"", "tez.container.max.java.heap.fraction=80", "warning value-out-of-range tez.container.max.java.heap.fraction", "0.8"},
	{"", "tez.grouping.max-size=16777216", "warning values-out-of-order tez.grouping.max-size", "tez.grouping.min-size"},
	{"", "tez.task.launch.cluster-default.cmd-opts=-XX:+UseG1GC", "error invalid-jvm-option tez.task.launch.cluster-default.cmd-opts",
		"too"},

	{"2.8", "mapreduce.reduce.shuffle.memory.limit.percent=0", "error value-out-of-range mapreduce.reduce.shuffle.memory.limit.percent",
		""},
	{"2.9", "mapreduce.reduce.shuffle.memory.limit.percent=0", "", ""},
	{"", "yarn.nodemanager.log.retain-seconds=-1", "warning value-out-of-range yarn.nodemanager.log.retain-seconds", "10800"},
	{"", "yarn.log-aggregation.retain-seconds=-5;yarn.resourcemanager.connect.max-wait.ms=-1", "", ""},
	{"", "yarn.nodemanager.resource-plugins=gpu", "error value-not-allowed yarn.nodemanager.resource-plugins", "yarn.io/gpu"},
	{"", "yarn.log-aggregation.file-formats=tfile", "warning log-format-invalid yarn.log-aggregation.file-formats", "TFile"},
	{"", "yarn.nodemanager.container-executor.class=org.apache.hadoop.yarn.LinuxContainerExecutor",
		"warning class-not-in-release yarn.nodemanager.container-executor.class", "server.nodemanager.Linux"},
	{"", "yarn.nodemanager.remote-app-log-dir=hdfs://tmp/logs", "warning invalid-path yarn.nodemanager.remote-app-log-dir", "hdfs:///tmp"},
	{"", "yarn.nodemanager.remote-app-log-dir=nn:8020/logs", "warning invalid-path yarn.nodemanager.remote-app-log-dir", "hdfs://nn:8020"},
	{"", "yarn.nodemanager.local-dirs=[SSD]file:///a", "warning invalid-path yarn.nodemanager.local-dirs", "Write file:///a."},
	{"", `yarn.nodemanager.local-dirs="file:///a"`, "warning invalid-path yarn.nodemanager.local-dirs", "Write file:///a."},
	{"", `yarn.nodemanager.local-dirs=/a,/b"`, "warning invalid-path yarn.nodemanager.local-dirs", "Write /b."},
	{"", "yarn.nodemanager.local-dirs=//data/nm", "warning invalid-path yarn.nodemanager.local-dirs", "Write /data/nm."},
	{"", "yarn.nodemanager.local-dirs=data/nm", "warning invalid-path yarn.nodemanager.local-dirs", "whole path"},
	{"", "yarn.nodemanager.remote-app-log-dir=hdfs//nn/a", "warning invalid-path yarn.nodemanager.remote-app-log-dir", "hdfs://nn/a"},
	{"", "yarn.nodemanager.remote-app-log-dir=hdfs:/nn:80/a", "warning invalid-path yarn.nodemanager.remote-app-log-dir", "hdfs://nn:80"},
	{"", "yarn.nodemanager.remote-app-log-dir=hdfs:///n:80/a", "warning invalid-path yarn.nodemanager.remote-app-log-dir", "hdfs://n:80"},
	{"", "yarn.nodemanager.remote-app-log-dir=hdfs:a", "warning invalid-path yarn.nodemanager.remote-app-log-dir", "whole path"},
	{"", "yarn.nodemanager.sleep-delay-before-sigkill.ms=-1", "", ""},
	{"", "yarn.nodemanager.local-dirs=/a /b", "warning invalid-path yarn.nodemanager.local-dirs", "/a,/b"},
	{"", `yarn.nodemanager.local-dirs=file:///a, /b,C:\c,/D:/d;yarn.nodemanager.remote-app-log-dir=hdfs://nn/logs`, "", ""},
	{"3.5", "mapreduce.map.java.opts=-XX:MaxPermSize=64m", "warning invalid-jvm-option mapreduce.map.java.opts", "remove"},
	{"3.4", "mapreduce.map.java.opts=-XX:MaxPermSize=64m", "", ""},
	{"", "tez.am.launch.cmd-opts=-Xmx64m", "warning am-too-small tez.am.launch.cmd-opts", "-Xmx819m"},
}

func lintEngines(t *testing.T, releases string, items []string) []lint.Finding {
	t.Helper()
	hadoop, spark, _ := strings.Cut(cmp.Or(releases, "3.3"), " ")
	m, err := capacity.Resolve(capacity.Input{
		Release: hadoop, Spark: spark, Files: conftest.Files(items...),
		Nodes: []capacity.Nodes{{Count: 4, Size: capacity.Resource{MemoryMB: 8192}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return lint.Run(m, All())
}

func describe(f lint.Finding) string { return fmt.Sprint(f.Severity, " ", f.Rule, " ", f.Setting.Key) }

// changed applies a finding's changes to the items that conftest.Files takes.
func changed(items []string, changes []capacity.Change) []string {
	for _, c := range changes {
		pair := cmp.Or(c.Key, c.Setting.Key) + "=" + cmp.Or(c.Value, c.Setting.Value)
		switch i := slices.IndexFunc(items, func(item string) bool { return strings.HasPrefix(item, c.Setting.Key+"=") }); {
		case i < 0:
			items = append([]string{pair}, items...)
		case c.Remove:
			items = slices.Delete(items, i, i+1)
		default:
			items[i] = pair
		}
	}
	return items
}

// TestEngineFindings also applies each remedy, and sees the finding go and no other come.
func TestEngineFindings(t *testing.T) {
	for _, c := range engineCases {
		items := strings.Split(strings.TrimSuffix(c.pairs, ";"), ";")
		notable := func() []lint.Finding {
			return slices.DeleteFunc(lintEngines(t, c.releases, items), func(f lint.Finding) bool {
				return f.Severity == lint.Info && describe(f) != c.want
			})
		}
		found := notable()
		var got []string
		for _, f := range found {
			got = append(got, describe(f))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%s %s: got %q, want %q", c.releases, c.pairs, got, c.want)
			continue
		}
		if c.want == "" {
			continue
		}
		if !strings.Contains(found[0].Remedy, c.remedy) {
			t.Errorf("%s: the remedy %q does not give %q", c.pairs, found[0].Remedy, c.remedy)
		}
		if found[0].Changes != nil {
			items = changed(items, found[0].Changes)
			for _, f := range notable() {
				t.Errorf("%s: after the remedy, %s: %s", c.pairs, describe(f), f.Message)
			}
		}
	}
}
