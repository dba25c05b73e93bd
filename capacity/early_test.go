package capacity

import (
	"strings"
	"testing"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/oldsched"
)

func TestEarlyRefusals(t *testing.T) {
	const one, two = "root.queues=a;root.a.capacity=100;", "root.queues=a,b;root.a.capacity=50;"
	const twins = two + "root.b.capacity=50;root.b.queues=a;root.b.a.capacity=100"
	checkOldRefusals(t, []oldRefusalCase{
		{"0.23.0", "root.a.capacity=100", "Queue configuration missing child queue names for root"},
		{"0.23.0", two + "root.b.capacity=49", "Illegal capacity of 0.99 for children of queue root"},
		{"0.23.0", two + "root.b.capacity=50.0", `For input string: "50.0"`},
		{"0.23.0", two + "root.b.capacity=0", "Illegal capacity of 0 for queue root.b"},
		{"0.23.0", "root.queues=a, b;root.a.capacity=50;root.b.capacity=50", "Illegal capacity of -1 for queue root. b"},
		{"0.23.0", one + "root.capacity=90", "Illegal capacity of 90 for queue root. Must be 100"},
		{"0.23.0", one + "root.a.state=paused", "No enum constant org.apache.hadoop.yarn.api.records.QueueState.PAUSED"},
		{"0.23.0", one + "root.a.maximum-capacity=-1", ""},
		{"0.23.1", one + "root.a.maximum-capacity=-1",
			"Illegal value  of maximumCapacity -0.01 used in call to setMaxCapacity for queue a"},
		{"0.23.0", one + "root.a.maximum-capacity=50", ""},
		{"0.23.1", one + "root.a.maximum-capacity=50", "Illegal value  of maximumCapacity 0.5 used in call to setMaxCapacity for queue a"},
		{"0.23.0", twins, ""},
		{"0.23.1", twins, "Two leaf queues were named a. Leaf queue names must be distinct"},
	})
}

const undefinedParent = "root.queues=a,b;root.a.capacity=25;root.b.capacity=75;" +
	"root.a.queues=a1,a2;root.a.a1.capacity=50;root.a.a2.capacity=50;" +

	"root.a.a1.maximum-capacity=50;root.a.a1.user-limit-factor=100;root.a.a2.user-limit-factor=100"

func TestEarlyMaximum(t *testing.T) {
	for _, c := range []struct {
		release, parentMaximum string
		want                   float32
	}{
		{"0.23.0", "", 0.125}, {"0.23.1", "", 0.5}, {"0.23.0", "50", 0.125}, {"0.23.1", "50", 0.25},
	} {
		m := resolveOld(t, c.release, 10, strings.Split(undefinedParent+";root.a.maximum-capacity="+c.parentMaximum, ";")...)
		if got := oldsched.ByShortName(m.master.Tree(), "a1").Shares[0].AbsoluteMaxCapacity; got != c.want {
			t.Errorf("%s, parent's maximum %q: a1 reaches %v, want %v", c.release, c.parentMaximum, got, c.want)
		}
	}
}

func TestEarlyRounding(t *testing.T) {
	const fifo = cluster.SchedulerClassKey + "=" + cluster.SchedulerPackage +
		"fifo.FifoScheduler;yarn.scheduler.fifo.minimum-allocation-mb=512;"
	const capacity = "root.queues=default;root.default.capacity=100;yarn.scheduler.minimum-allocation-mb=256;"
	for _, c := range []struct {
		release, pairs string
		// wantMB is 0 for a request that is refused.
		wantMB int64
	}{
		{"0.23.0", fifo + "mapreduce.map.memory.mb=0", 1024},
		{"0.23.1", fifo + "mapreduce.map.memory.mb=0", 512},
		{"0.23.1", capacity + "mapreduce.map.memory.mb=1025", 2048},
		{"0.23.1", capacity + "mapreduce.map.memory.mb=-5", 1024},
		{"0.23.1", capacity + "mapreduce.map.memory.mb=10241", 0},
		{"0.23.1", capacity + "yarn.scheduler.capacity.minimum-allocation-mb=0", 0},
	} {
		m := resolveOld(t, c.release, 1, strings.Split(c.pairs, ";")...)
		var got int64
		if container := m.Container(m.Requests()[0]); container != nil {
			got = container.MemoryMB
		}
		if got != c.wantMB || m.Starts != Yes {
			t.Errorf("%s with %s: a container of %d MB (starts: %v), want %d", c.release, c.pairs, got, m.Starts, c.wantMB)
		}
	}
}

func TestEarlyFit(t *testing.T) {
	const one = "root.queues=default;root.default.capacity=100"
	checkOldFits(t, []oldFitCase{
		{"0.23.0", 10, undefinedParent + ";mapreduce.job.queuename=a1", nil, "8 queue-maximum 1 1"},
		{"0.23.1", 10, undefinedParent + ";mapreduce.job.queuename=a1", nil, "38 queue-maximum 4 4"},
		// The user's 60 GB are passed by one container: 61 in all, of which the AM is two.
		{"0.23.1", 10, undefinedParent + ";mapreduce.job.queuename=b", nil, "59 user-limit 8 8"},
		{"0.23.0", 10, undefinedParent + ";mapreduce.job.queuename=a2;root.a.maximum-capacity=50", nil, "38 queue-maximum 1 1"},
		{"0.23.1", 10, undefinedParent + ";mapreduce.job.queuename=root.b", nil, "0 submission 0 0"},
		{"0.23.0", 2, one + ";root.default.minimum-user-limit-percent=50", nil, "0 user-am-share 0 0"},
		{"0.23.1", 2, one, map[string]int{"default": 1}, "12 memory 1 1"},
		{"0.23.1", 2, one, map[string]int{"root.default": 2}, "0 am-share 0 0"},
	})
}
