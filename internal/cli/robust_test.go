package cli

import (
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"testing"

	"caplint/internal/release"
)

var (
	oddValues = []string{
		"", "0", "-1", "-5", "1", "0.0001", "100", "1e30", "NaN", "Infinity",
		"2147483647", "9223372036854775807", "x", "*", ",", "a,a", "true",
		"3w", "[memory=1,vcores=0]", "[memory=50%,vcores=2w]", "[]", "${env.X}", "${nothing}", "{{ x }}",
		"-Xmx0", "STOPPED", "u:%user:%user", "gpu",
	}
	oddQueueKeys = []string{
		"capacity", "maximum-capacity", "queues", "state", "user-limit-factor", "minimum-user-limit-percent", "maximum-am-resource-percent",
		"maximum-applications", "maximum-allocation-mb", "max-parallel-apps",
		"accessible-node-labels", "accessible-node-labels.gpu.capacity",
		"default-node-label-expression", "auto-create-child-queue.enabled", "auto-queue-creation-v2.enabled",
		"reservable", "acl_submit_applications",
	}
	oddKeys = []string{
		"yarn.scheduler.minimum-allocation-mb", "yarn.scheduler.maximum-allocation-mb", "yarn.scheduler.minimum-allocation-vcores",
		"yarn.scheduler.maximum-allocation-vcores", "yarn.nodemanager.resource.memory-mb", "yarn.nodemanager.resource.cpu-vcores",
		"yarn.node-labels.enabled", "yarn.resource-types", "yarn.resourcemanager.scheduler.class", "yarn.scheduler.capacity.queue-mappings",
		"yarn.scheduler.capacity.legacy-queue-mode.enabled", "yarn.scheduler.capacity.minimum-allocation-mb",
		"yarn.nodemanager.vmem-pmem-ratio",
		"mapreduce.map.memory.mb", "mapreduce.map.cpu.vcores", "mapreduce.map.java.opts", "yarn.app.mapreduce.am.resource.mb",
		"mapreduce.job.queuename", "spark.executor.memory", "spark.executor.cores", "tez.task.resource.memory.mb",
		"mapred.queue.names", "mapred.cluster.map.memory.mb", "mapred.job.map.memory.mb", "mapred.tasktracker.map.tasks.maximum",
		"mapred.capacity-scheduler.queue.etl.capacity", "mapred.capacity-scheduler.queue.etl.user-limit-factor",
	}
	anyCommand = []string{
		"lint", "report", "report --format text", "queues --wide --format csv", "containers --queue etl", "config",
		"fit --queue etl", "fit --user kim", "fit --queue etl --running etl=2 --format text", "diff", "recommend",
	}
)

// rounds is how often a property is tried. ROUNDS in the environment asks for a longer run.
func rounds(usual int) int {
	if asked, err := strconv.Atoi(os.Getenv("ROUNDS")); err == nil {
		return asked
	}
	return usual
}

// TestOddValuesGetAnAnswer gives every command the examples with odd values in them. None may panic, and JSON stays JSON.
func TestOddValuesGetAnAnswer(t *testing.T) {
	for round := range rounds(400) {
		args := oddArguments(rand.New(rand.NewPCG(1, uint64(round))))
		func() {
			defer func() {
				if r := recover(); r != nil {
					t.Errorf("%q panics: %v", args, r)
				}
			}()
			var stdout, stderr bytes.Buffer
			status := Run(args, nil, &stdout, &stderr)
			switch {
			case status == exitFailed && (stderr.Len() == 0 ||
				strings.Contains(stderr.String(), "json:") || strings.Contains(stderr.String(), "unknown flag")):
				t.Errorf("%q fails with %q", args, &stderr)
			case status != exitFailed && args[len(args)-1] == "json" && !json.Valid(stdout.Bytes()):
				t.Errorf("%q writes no JSON", args)
			}
		}()
	}
}

func oddArguments(random *rand.Rand) []string {
	pick := func(list ...string) string { return list[random.IntN(len(list))] }
	all := release.All()
	r, dir := all[random.IntN(len(all))], "../../examples/cluster"
	if r.Has(release.MRv1) {
		dir = "../../examples/mrv1"
	}
	command := pick(anyCommand...)
	nodes := pick("1", "3", "2,label=gpu", "2,memory=1", "5,memory=1t,vcores=1")
	args := append(strings.Fields(command), dir, "--hadoop", r.String(), "--nodes", nodes)
	for range 1 + random.IntN(3) {
		key := pick(oddKeys...)
		if random.IntN(2) == 0 {
			key = "yarn.scheduler.capacity." + pick("root.", "root.prod.", "root.prod.etl.", "root.default.") + pick(oddQueueKeys...)
		}
		args = append(args, "-D", key+"="+pick(oddValues...))
	}
	if !strings.Contains(command, "--format") && command != "report" {
		args = append(args, "--format", pick("json", "text"))
	}
	return args
}
