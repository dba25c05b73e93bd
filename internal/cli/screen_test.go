package cli

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caplint/internal/conftest"
)

// TestAnswersFitOneScreen gives fit and containers all that makes an answer long.
func TestAnswersFitOneScreen(t *testing.T) {
	const prefix, mostLines = "yarn.scheduler.capacity.root.", 20
	dir, long := t.TempDir(), strings.Repeat("very-long-", 30)
	writeFile(t, filepath.Join(dir, "capacity-scheduler.xml"), conftest.XML(
		prefix+"queues=default,"+long, prefix+"default.capacity=3", prefix+long+".capacity=97"))
	writeFile(t, filepath.Join(dir, "spark-defaults.conf"), "spark.master yarn\nspark.executor.memory 5g\n")
	writeFile(t, filepath.Join(dir, "tez-site.xml"), conftest.XML("tez.task.resource.memory.mb=1500"))
	var groups, broken []string
	for i := range 30 {
		groups = append(groups, fmt.Sprintf("--nodes=%d,name=rack%d,memory=%dg", i+1, i, 20+i))
	}
	for _, key := range []string{"default.maximum-capacity", "default.user-limit-factor", long + ".state", long + ".capacity"} {
		broken = append(broken, "-D"+prefix+key+"="+strings.Repeat("bad value ", 40))
	}
	for _, command := range []string{"fit", "containers"} {
		for _, flags := range [][]string{nil, {"--memory=3000"}, {"--memory=900g"}, {"--queue=" + long}, {"--hadoop=2.6"}, broken} {
			for _, nodes := range [][]string{nil, groups[:1], groups} {
				args := slices.Concat([]string{command, dir}, flags, nodes)
				var stdout, stderr bytes.Buffer
				if Run(args, nil, &stdout, &stderr) == exitFailed {
					t.Fatalf("%v: %s", args, &stderr)
				}
				if lines := strings.Count(stdout.String(), "\n"); lines > mostLines || !strings.Contains(stdout.String(), "--explain") {
					t.Errorf("%v gives %d lines:\n%s", args, lines, &stdout)
				}
			}
		}
	}
}
