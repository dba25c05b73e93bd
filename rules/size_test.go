package rules

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/lint"
)

const preemptionPrefix = "yarn.resourcemanager.monitor.capacity.preemption."

// TestSizeAndQueueRules covers the branches that the rules' pages have no room for.
func TestSizeAndQueueRules(t *testing.T) {
	const (
		onYARN = "mapreduce.framework.name=yarn;"
		node   = "yarn.nodemanager.resource.memory-mb=8192;"
		two    = "root.queues=default,b;root.default.capacity=10;root.b.capacity=90;"
		slots  = "mapred.jobtracker.taskScheduler=org.apache.hadoop.mapred.CapacityTaskScheduler;" +
			"mapred.capacity-scheduler.queue.default.capacity=100;" +
			"mapred.cluster.map.memory.mb=512;mapred.cluster.reduce.memory.mb=512;mapred.cluster.max.map.memory.mb=4096;" +
			"mapred.cluster.max.reduce.memory.mb=4096;mapred.job.reduce.memory.mb=512;"
	)
	for _, c := range []struct {
		release, pairs, rule string
		// want is the severity of each finding, and says is in the first one's message.
		want, says string
	}{
		{"2.6", onYARN + "yarn.nodemanager.resource.memory-mb=4096;mapreduce.map.memory.mb=6144",
			"request-above-node", "error", "waits for ever"},
		{"3.4.1", onYARN + "yarn.scheduler.maximum-allocation-mb=32768;mapreduce.map.memory.mb=9000",
			"request-above-node", "warning", "largest node"},
		{"3.4.1", onYARN + "yarn.nodemanager.resource.memory-mb=1024", "request-above-node", "error", "ApplicationMaster"},
		{"1.2.1", slots + "mapred.job.map.memory.mb=1536", "request-above-node", "error", "takes 3 slots and the largest node has 2"},
		{"1.2.1", slots + "mapred.job.map.memory.mb=600", "request-rounded-up", "info", "takes 1024 MB"},
		{"1.2.1", slots + "mapred.job.map.memory.mb=512;mapred.child.java.opts=-Xmx1g",
			"heap-exceeds-container", "warning", "a map or reduce task"},
		{"1.2.1", slots + "mapred.job.map.memory.mb=0", "zero-memory-request", "warning", "without bound"},
		{"1.2.1", slots + "mapred.job.map.memory.mb=512;mapred.cluster.map.memory.mb=0", "zero-memory-request", "error", "ever placed"},
		{"1.2.1", slots + "mapred.job.map.memory.mb=512;mapred.capacity-scheduler.queue.default.user-limit-factor=0.2",
			"queue-too-small-for-job", "warning warning", "may hold 0"},
		{"1.2.1", "mapred.child.java.opts=-Xmx1g", "heap-exceeds-container", "", ""},
		{"3.4.1", onYARN + "mapreduce.map.java.opts=-Xms1g", "invalid-jvm-option", "error", "above -Xmx820m"},
		{"3.4.1", onYARN + "mapreduce.map.java.opts=\n  -Xmx800m\n", "invalid-jvm-option", "error", "line break"},
		{"3.4.1", onYARN + "mapred.child.java.opts=-Xmx1gb", "invalid-jvm-option", "error", "-Xmx1gb"},
		{"3.4.1", onYARN + "mapreduce.map.java.opts=-Xmx${env.HEAP}", "invalid-jvm-option", "", ""},
		{"3.4.1", "spark.executor.extraJavaOptions=-Xmx2g", "invalid-jvm-option", "error", "Spark refuses"},
		{"3.4.1", "spark.executor.memory=2000m;spark.executor.memoryOverhead=48", "heap-fills-container", "warning", "leaves 48 MB"},
		{"3.4.1", "tez.task.launch.cmd-opts=-Xmx2g", "heap-exceeds-container", "warning", "a Tez task"},
		{"3.4.1", "mapreduce.map.memory.mb=600;mapreduce.map.java.opts=-Xmx800m", "heap-exceeds-container", "", ""},
		{"3.4.1", "yarn.nodemanager.pmem-check-enabled=false;mapreduce.map.memory.mb=1024;mapreduce.map.java.opts=-Xmx2g",
			"heap-exceeds-container", "info", "check off"},
		{"2.10", onYARN + "mapreduce.task.io.sort.mb=200", "sort-buffer-too-large", "error", "heap of 200 MB"},
		{"2.10", onYARN + "mapreduce.task.io.sort.mb=150", "sort-buffer-too-large", "warning", "over 70%"},
		{"3.4.1", "tez.task.resource.memory.mb=256;tez.runtime.io.sort.mb=900", "sort-buffer-too-large", "warning", "heap of 819 MB"},
		{"3.4.1", "spark.executor.cores=4", "vcores-ignored", "info", "4 vcores"},
		{"3.4.1", node + two, "queue-too-small-for-job", "warning", "one user of root.default"},
		{"3.4.1", node + two + "root.default.user-limit-factor=4", "queue-too-small-for-job", "", ""},
		{"3.4.1", "yarn.nodemanager.resource.memory-mb=2048", "queue-too-small-for-job", "warning", "the whole cluster"},
		{"3.4.1", two + "yarn.scheduler.capacity.maximum-applications=9", "queue-takes-no-applications", "warning", "truncates to 0"},
		{"3.4.1", two + "root.b.user-limit-factor=0", "queue-takes-no-applications", "warning", "a user of root.b"},
		{"3.4.1", two + "root.b.maximum-applications=0", "queue-takes-no-applications", "info", "root.b takes 0"},
		{"3.4.1", two + "root.default.user-limit-factor=-1;root.b.user-limit-factor=2", "user-limit-below-maximum", "", ""},
		{"3.4.1", two, "user-limit-below-maximum", "info", "1 more queue"},
		{"3.4.1", "yarn.resourcemanager.scheduler.monitor.enable=true", "preemption-cannot-act", "info", "no queue can go above"},
		{"3.4.1", two + "yarn.resourcemanager.scheduler.monitor.enable=true;" + preemptionPrefix + "natural_termination_factor=0",
			"preemption-cannot-act", "warning", "is 0"},
	} {
		m, err := capacity.Resolve(capacity.Input{
			Release: c.release, Files: conftest.Files(strings.Split(strings.TrimSuffix(c.pairs, ";"), ";")...),
			Nodes: []capacity.Nodes{{Count: 1}},
		})
		if err != nil {
			t.Fatal(err)
		}
		found := slices.DeleteFunc(lint.Run(m, All()), func(f lint.Finding) bool { return f.Rule != c.rule })
		var severities []string
		for _, f := range found {
			severities = append(severities, fmt.Sprint(f.Severity))
		}
		if got := strings.Join(severities, " "); got != c.want {
			t.Errorf("%s on %s with %s: got %q, want %q", c.rule, c.release, c.pairs, got, c.want)
		} else if len(found) > 0 && !strings.Contains(found[0].Message, c.says) {
			t.Errorf("%s with %s: %q does not say %q", c.rule, c.pairs, found[0].Message, c.says)
		}
	}
}
