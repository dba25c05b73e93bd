package cli

import (
	"bytes"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"caplint/internal/conftest"
)

// fixableSettings are old, misspelt, foreign or at odds with one another. Put in any file, or twice, they are wrong in more ways.
var fixableSettings = []string{
	"mapred.job.map.memory.mb=2048", "mapreduce.map.memory.mb=1500", "mapreduce.map.java.opts=-Xmx4g", "mapreduce.map.memory.bm=3072",
	"mapreduce.framework.name=yarn", "mapred.child.java.opts=-Xmx3g", "mapreduce.task.io.sort.mb=2000", "mapred.reduce.tasks=2",
	"yarn.nodemanager.resource.memory-mb=57344", "yarn.nodemanager.resource.memory-mb=4g",
	"yarn.nodemanager.aux-services=mapreduce.shuffle",
	"yarn.scheduler.minimum-allocation-mb=2048", "yarn.scheduler.maximum-allocation-mb=1024", "yarn.nodemanager.vmem-pmem-rato=4",
	"yarn.resourcemanager.zk-address=a:2181", "yarn.nodemanager.vmem-check-enabled=flase", "mapred.capacity-scheduler.queue.a.capacity=50",
	"yarn.scheduler.capacity.root.queues=a,b", "yarn.scheduler.capacity.root.queues=a,b", "yarn.scheduler.capacity.root.a.capacity=50",
	"yarn.scheduler.capacity.root.b.capacity=30", "yarn.scheduler.capacity.b.capacity=70", "yarn.scheduler.capacity.root.a.capacity=50%",
	"yarn.scheduler.capacity.root.a.maximum-capacity=20", "yarn.scheduler.capacity.maximum-am-resource-percent=10",
	"yarn.scheduler.capacity.root.b.user-limit-factor=1", "yarn.scheduler.capacity.root.b.state=running",
}

func writeFixableConfig(t *testing.T, random *rand.Rand) {
	t.Helper()
	names := []string{"mapred-site.xml", "yarn-site.xml", "capacity-scheduler.xml"}
	files := map[string][]string{}
	for range 2 + random.IntN(12) {
		setting, file := fixableSettings[random.IntN(len(fixableSettings))], 0
		switch {
		case random.IntN(5) == 0:
			file = random.IntN(len(names))
		case strings.Contains(setting, ".capacity"):
			file = 2
		case strings.HasPrefix(setting, "yarn."):
			file = 1
		}
		files[names[file]] = append(files[names[file]], setting)
	}
	if err := os.RemoveAll("conf"); err != nil {
		t.Fatal(err)
	}
	for name, settings := range files {
		writeFile(t, "conf/"+name, conftest.XML(settings...))
	}
}

// figureIn returns the number that the pattern's group matches, or 0.
func figureIn(text, pattern string) int {
	match := regexp.MustCompile(pattern).FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	n, _ := strconv.Atoi(match[1]) // The groups hold digits alone.
	return n
}

// TestFixesSettleAndAddUp holds that --diff accounts for each fix that lint offers, and that a second run changes nothing.
func TestFixesSettleAndAddUp(t *testing.T) {
	t.Chdir(t.TempDir())
	fixed := 0
	for round := range rounds(80) {
		random := rand.New(rand.NewPCG(3, uint64(round)))
		writeFixableConfig(t, random)
		pick := func(choices ...string) []string { return strings.Fields(choices[random.IntN(len(choices))]) }
		lint := slices.Concat([]string{"lint", "conf"}, pick("", "--hadoop 2.7", "--hadoop 3.3", "--hadoop 1.2"), pick("", "--info"))
		unsafe := pick("", "--unsafe-fixes")
		run := func(more ...string) (stdout, stderr string) {
			var out, status bytes.Buffer
			if Run(slices.Concat(lint, more), nil, &out, &status) == exitFailed {
				t.Fatalf("round %d: %v %v: %s", round, lint, more, &status)
			}
			return strings.Join(strings.Fields(out.String()), " "), status.String()
		}
		findings, _ := run()
		patch, tally := run(append(unsafe, "--diff")...)
		offered := figureIn(findings, `(\d+) with a fix`)
		mended, left := figureIn(tally, `mend (\d+) finding`), figureIn(tally, `left (\d+)`)
		if offered != mended+left {
			t.Errorf("round %d: %v offers %d fixes, and --diff %v says %s", round, lint, offered, unsafe, tally)
		}
		run(append(unsafe, "--fix")...)
		if again, _ := run(append(unsafe, "--diff")...); again != "" {
			t.Errorf("round %d: after %v %v made\n%s\na second run would make\n%s", round, lint, unsafe, patch, again)
		}
		fixed += mended
	}
	if fixed == 0 {
		t.Error("nothing was fixed")
	}
}
