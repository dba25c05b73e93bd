package recommend

import (
	"fmt"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
)

func TestRepack(t *testing.T) {
	const node = "yarn.nodemanager.resource.memory-mb=8192;"
	for _, c := range []struct{ release, pairs, kind, want string }{
		{"3.4.1", node + "mapreduce.map.memory.mb=2048", "map", ""},
		{"3.4.1", node + "mapreduce.map.memory.mb=3072", "map",
			"4x2048 mapreduce.map.memory.mb=2048 | 2x4096 mapreduce.map.memory.mb=4096"},
		{"3.4.1", node + "mapreduce.map.memory.mb=768", "map",
			"8x1024 mapreduce.map.memory.mb=1024 | 10x768 yarn.scheduler.minimum-allocation-mb=256"},
		{"2.10.2", node + "mapreduce.map.memory.mb=3072;mapred.child.java.opts=-Xms2400m -Xmx2400m", "map",
			"4x2048 mapreduce.map.memory.mb=2048 mapreduce.map.java.opts=-Xms1600m -Xmx1600m | " +
				"2x4096 mapreduce.map.memory.mb=4096 mapreduce.map.java.opts=-Xms2400m -Xmx3200m"},
		{"3.4.1", node + "spark.executor.memory=4g;spark.executor.pyspark.memory=512m", "spark-executor",
			"2x4096 spark.executor.memory=3200m spark.executor.memoryOverhead=384 | " +
				"1x8192 spark.executor.memory=6981m spark.executor.memoryOverhead=699"},
	} {
		m, err := capacity.Resolve(capacity.Input{Release: c.release, Files: conftest.Files(strings.Split(c.pairs, ";")...)})
		if err != nil {
			t.Fatal(err)
		}
		got := "no such task"
		for _, task := range Repack(m) {
			if task.Kind == c.kind {
				got = optionsText(task.Options)
			}
		}
		if got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.pairs, got, c.want)
		}
	}
}

func optionsText(options []Option) string {
	var texts []string
	for _, o := range options {
		text := fmt.Sprintf("%dx%d", o.Containers, o.ContainerMB)
		for _, change := range o.Changes {
			text += " " + change.Key + "=" + change.Value
		}
		texts = append(texts, text)
	}
	return strings.Join(texts, " | ")
}
