package compare

import (
	"fmt"
	"slices"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/lint"
)

func model(t testing.TB, hadoop string, nodes int, more ...string) *capacity.Model {
	t.Helper()
	pairs := slices.Concat([]string{"root.queues=default,batch", "root.default.capacity=50", "root.batch.capacity=50",
		"root.batch.queues=etl", "root.batch.etl.capacity=100", "yarn.nodemanager.resource.memory-mb=16384"}, more)
	m, err := capacity.Resolve(capacity.Input{Release: hadoop, Files: conftest.Files(pairs...), Nodes: []capacity.Nodes{{Count: nodes}}})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func rowOf(rows []Row, subject string) Row {
	if i := slices.IndexFunc(rows, func(r Row) bool { return r.Subject == subject }); i >= 0 {
		return rows[i]
	}
	return Row{}
}

func TestSameModelsHaveNoDifference(t *testing.T) {
	r := Models(model(t, "3.3", 4), model(t, "3.3", 4))
	if len(r.Settings)+len(r.Cluster)+len(r.Queues)+len(r.Containers) > 0 || r.Refresh.Accepted != capacity.Yes {
		t.Errorf("got %+v", r)
	}
}

func TestAQueueMovesWithItsParent(t *testing.T) {
	r := Models(model(t, "3.3", 4), model(t, "3.3", 4, "root.default.capacity=25", "root.batch.capacity=75"))
	etl := rowOf(r.Queues, "root.batch.etl")
	if got := fmt.Sprint(etl.Figure("guaranteed_mb"), etl.Indirect, etl.Needs); got != "{guaranteed_mb 32768 49152} true [refresh]" {
		t.Errorf("root.batch.etl: got %s", got)
	}
	if rowOf(r.Queues, "root.batch").Indirect || rowOf(r.Queues, "root").Subject != "" {
		t.Errorf("got %+v", r.Queues)
	}
}

func TestRunningApplications(t *testing.T) {
	r := Models(model(t, "3.3", 4), model(t, "3.3", 4, "root.batch.etl.maximum-am-resource-percent=0.5"))
	if f := rowOf(r.Queues, "root.batch.etl").Figure("running_applications"); f.Old != int64(3) || f.New != int64(16) {
		t.Errorf("got %v", f)
	}
}

func TestWhatASettingNeeds(t *testing.T) {
	const maximum = "yarn.scheduler.maximum-allocation-mb"
	for _, c := range []struct {
		hadoop    string
		old, next []string
		want      Need
	}{
		{"3.3", nil, []string{"root.default.user-limit-factor=2"}, Refresh},
		{"3.3", nil, []string{"yarn.scheduler.minimum-allocation-mb=512"}, RestartRM},
		{"3.3", nil, []string{
			capacity.SchedulerPrefix + "resource-calculator=org.apache.hadoop.yarn.util.resource.DominantResourceCalculator",
		}, RestartRM},
		{"3.3", []string{maximum + "=8192"}, []string{maximum + "=16384"}, Refresh},
		{"3.0", []string{maximum + "=8192"}, []string{maximum + "=16384"}, RestartRM},
		{"3.3", []string{maximum + "=8192"}, []string{maximum + "=4096"}, RestartRM},
		{"3.3", []string{"root.default.state=STOPPED"}, nil, RestartRM},
		{"3.3", []string{"root.default.state=STOPPED"}, []string{"root.default.state=RUNNING"}, Refresh},
		{"3.3", nil, []string{"yarn.nodemanager.vmem-pmem-ratio=4"}, RestartNodeManagers},
		{"3.3", nil, []string{capacity.CapacityScheduler, "yarn.nodemanager.vmem-pmem-ratio=4"}, Nothing},
		{"3.3", nil, []string{"mapreduce.map.memory.mb=2048"}, NewJobs},
		{"3.3", nil, []string{"hadoop.proxyuser.hive.hosts=*"}, RefreshProxies},
		{"3.3", nil, []string{"root.default.capactiy=1"}, Nothing},
		{"3.3", []string{"yarn.scheduler.configuration.store.class=zk"},
			[]string{"yarn.scheduler.configuration.store.class=zk", "root.default.user-limit-factor=2"}, UpdateStore},
	} {
		r := Models(model(t, c.hadoop, 4, c.old...), model(t, c.hadoop, 4, c.next...))
		if len(r.Settings) != 1 || !slices.Equal(r.Needs(), []Need{c.want}) {
			t.Errorf("%s, %v to %v: %d settings need %q, want one that needs %q",
				c.hadoop, c.old, c.next, len(r.Settings), r.Needs(), c.want)
		}
	}
}

func TestNewNodesAndNewNodeSettingsDiffer(t *testing.T) {
	more := Models(model(t, "3.3", 4), model(t, "3.3", 8))
	larger := Models(model(t, "3.3", 4), model(t, "3.3", 4, "yarn.nodemanager.resource.memory-mb=32768"))
	if got := fmt.Sprint(more.Needs(), len(more.Containers), larger.Needs(), rowOf(larger.Containers, "map").Figure("per_node")); got !=
		"[change nodes] 0 [restart nodemanagers] {per_node 16 32}" {
		t.Errorf("got %s", got)
	}
}

func TestMoreSlotsNeedNoRefresh(t *testing.T) {
	pairs := []string{
		"mapred.jobtracker.taskScheduler=org.apache.hadoop.mapred.CapacityTaskScheduler",
		"mapred.capacity-scheduler.queue.default.capacity=100",
	}
	r := Models(model(t, "1.2.1", 2, pairs...), model(t, "1.2.1", 2, append(pairs, "mapred.tasktracker.map.tasks.maximum=4")...))
	if got := fmt.Sprint(rowOf(r.Queues, "default").Figure("map_slots"), r.Needs()); got != "{map_slots 4 8} [restart tasktrackers]" {
		t.Errorf("got %s", got)
	}
}

func TestUpgrade(t *testing.T) {
	const gone = "yarn.nodemanager.docker-container-executor.exec-name"
	pairs := []string{gone + "=/usr/bin/docker", "mapred.map.child.java.opts=-Xmx2048m"}
	r := Models(model(t, "2.7", 4, pairs...), model(t, "3.3", 4, pairs...))
	if len(r.Settings) != 1 || r.Settings[0].Key != gone || !r.Settings[0].Gone {
		t.Errorf("settings: got %+v", r.Settings)
	}
	if f := rowOf(r.Containers, "map").Figure("container_mb"); f.Old != int64(1024) || f.New != int64(3072) {
		t.Errorf("a map's size follows its heap on 3.x: got %v", f)
	}
	if !slices.ContainsFunc(r.Defaults, func(s Setting) bool { return s.Key == "yarn.scheduler.maximum-allocation-vcores" }) {
		t.Errorf("defaults: got %+v", r.Defaults)
	}
}

func TestFindingsAreMatchedWithoutTheirWords(t *testing.T) {
	finding := func(rule, message string, severity lint.Severity) lint.Finding {
		return lint.Finding{Rule: rule, Message: message, Severity: severity}
	}
	added, mended := Findings(
		[]lint.Finding{finding("same", "90%", lint.Error), finding("gone", "", lint.Warning), finding("worse", "", lint.Info)},
		[]lint.Finding{finding("same", "80%", lint.Error), finding("same", "again", lint.Error), finding("worse", "", lint.Warning)})
	if len(added) != 2 || added[0].Message != "again" || added[1].Rule != "worse" || mended != 2 {
		t.Errorf("got %+v, and %d gone", added, mended)
	}
}
