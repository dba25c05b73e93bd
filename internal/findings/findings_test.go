package findings

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/xmlconf"
)

func resolve(t *testing.T, files capacity.Files) *capacity.Model {
	t.Helper()
	m, err := capacity.Resolve(capacity.Input{Release: release.Newest.String(), Files: files})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestABrokenFileHidesNoMistakeInAnother(t *testing.T) {
	files := conftest.Files("root.queues=a,b", "root.a.capacity=70", "root.b.capacity=70", "mapreduce.framework.name=yarn")
	files[capacity.YarnSite] = xmlconf.Parse(capacity.YarnSite, []byte("<configuration>"), xmlconf.Options{})
	var got []string
	for _, f := range Of(resolve(t, files)) {
		if f.Severity >= lint.Warning && f.Rule != "default-queue-unusable" {
			got = append(got, f.Rule)
		}
	}
	if want := []string{"capacity-sum", "malformed-xml"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOnGuessedRelease(t *testing.T) {
	mapReduce := []string{"mapreduce.framework.name=yarn", "yarn.nodemanager.aux-services=mapreduce_shuffle"}
	smallTasks := []string{"yarn.scheduler.minimum-allocation-mb=256", "mapreduce.map.memory.mb=256"}
	manyQueues := []string{"yarn.resourcemanager.system-metrics-publisher.enabled=true"}
	for i := range mostProperties {
		manyQueues = append(manyQueues, fmt.Sprintf("root.q%d.capacity=1", i))
	}
	const from3 = "info (from Hadoop 3.0.3, not on 2.10.2)"
	for _, c := range []struct {
		name, rule, want string
		items            []string
	}{
		{"a warning of later releases", "mapred-home-missing", from3, nil},
		{"one that is surveyed", "virtual-memory-kill", from3, smallTasks},
		{"beside many queues", "key-deprecated", "info (from Hadoop 2.9.2, not on 2.8.5)", manyQueues},
		{"its key shows the release", "label-without-capacity", "warning", []string{
			"yarn.node-labels.enabled=true", "root.default.accessible-node-labels=gpu", "root.queues=default", "root.default.capacity=100",
		}},
		{"older ones refuse the files", "virtual-memory-kill", "warning", append(smallTasks, "root.queues=a", "root.a.capacity=1w")},
		{"a warning of all", "heap-exceeds-container", "warning", []string{
			"mapreduce.map.memory.mb=1024", "mapreduce.map.java.opts=-Xmx2g",
		}},
		{"an error of the oldest and the newest", "zookeeper-address-missing", "error (from Hadoop 3.5.0, not on 3.4.3)", []string{
			"yarn.resourcemanager.ha.enabled=true", "yarn.resourcemanager.ha.rm-ids=a,b", "yarn.resourcemanager.cluster-id=c",
			"yarn.resourcemanager.hostname.a=a", "yarn.resourcemanager.hostname.b=b", "hadoop.zk.address=z:2181",
		}},
		{"an error stays one", "running-under-stopped-parent", "error (from Hadoop 2.9.2, not on 2.8.5)", []string{
			"root.queues=default", "root.default.capacity=100", "root.state=STOPPED", "root.default.state=RUNNING",
		}},
	} {
		got := "nothing"
		for _, f := range OnGuessedRelease(resolve(t, conftest.Files(slices.Concat(mapReduce, c.items)...)), lint.Info) {
			if f.Rule != c.rule {
				continue
			}
			got = f.Severity.String()
			if at := strings.Index(f.Message, " (from Hadoop"); at >= 0 {
				got += f.Message[at:]
			}
		}
		if got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
