package capacity

import (
	"fmt"
	"strings"
	"testing"

	"caplint/capacity/internal/cluster"
	"caplint/internal/conftest"
)

const (
	useDominant = cluster.CalculatorKey + "=" + dominantCalculator
	useFair     = cluster.SchedulerClassKey + "=" + cluster.SchedulerPackage + "fair.FairScheduler"
	useFIFO     = cluster.SchedulerClassKey + "=" + cluster.SchedulerPackage + "fifo.FifoScheduler"
	useGPUs     = "yarn.resource-types=yarn.io/gpu"
	useLabels   = "yarn.node-labels.enabled=true"
)

// sizedModel resolves key=value pairs on the given nodes.
func sizedModel(t testing.TB, hadoop string, nodes []Nodes, pairs ...string) *Model {
	t.Helper()
	m, err := Resolve(Input{Release: hadoop, Files: conftest.Files(pairs...), Nodes: nodes})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func nodesOf(count int, memoryMB, vcores int64) Nodes {
	return Nodes{Count: count, Size: Resource{MemoryMB: memoryMB, VCores: vcores}}
}

func sizeOrUnknown(r *Resource) string {
	if r == nil {
		return "?"
	}
	return r.String()
}

func countOrUnknown(n *int) string {
	if n == nil {
		return "?"
	}
	return fmt.Sprint(*n)
}

func codesOf(refusals []Refusal) string {
	var codes []string
	for _, r := range refusals {
		codes = append(codes, r.Code)
	}
	return strings.Join(codes, " ")
}

func TestAllocationRefusals(t *testing.T) {
	const minimum, maximum = "yarn.scheduler.minimum-allocation-", "yarn.scheduler.maximum-allocation-"
	for _, c := range []struct {
		name, hadoop string
		pairs        []string
		starts       Verdict
		codes        string
	}{
		{"zero minimum", "3.4.1", []string{minimum + "mb=0"}, No, "minimum-allocation-not-positive"},
		{"zero minimum by the type's key", "3.3.6",
			[]string{"yarn.resource-types.memory-mb.minimum-allocation=0"}, No, "minimum-allocation-not-positive"},
		{"resource-types.xml is not what is checked", "3.3.6", []string{maximum + "mb=8192", ResourceTypes, maximum + "mb=512"}, Yes, ""},
		{"and in 3.0 is not even seen", "3.0", []string{ResourceTypes, maximum + "mb=512"}, Yes, ""},
		{"a space in a type's name", "2.10", []string{useFair, "yarn.resource-types=my disks"}, No, "resource-type-invalid"},
		{"zero minimum under Fair", "3.4.1", []string{useFair, minimum + "mb=0"}, Yes, ""},
		{"zero increment under Fair", "3.4.1",
			[]string{useFair, "yarn.scheduler.increment-allocation-mb=0"}, No, "minimum-allocation-not-positive"},
		{"FIFO does not check vcores", "3.4.1", []string{useFIFO, minimum + "vcores=0"}, Yes, ""},
		{"maximum below the default minimum", "2.7", []string{maximum + "mb=512"}, No, "minimum-allocation-above-maximum"},
		{"checked where it is then ignored", "3.3.6",
			[]string{CapacityScheduler, "root.queues=a", "root.a.capacity=100", minimum + "mb=0"}, No,
			"minimum-allocation-not-positive"},
		{"scheduler's name is not trimmed", "3.4.1", []string{useFair + " "}, No, "scheduler-class-missing"},
		{"calculator's name is trimmed", "3.4.1", []string{useDominant + " ", "root.queues=a", "root.a.capacity=100"}, Yes, ""},
		{"another vendor's scheduler", "3.4.1", []string{cluster.SchedulerClassKey + "=com.example.Scheduler"}, Unknown, ""},
		{"types under the default calculator", "3.1", []string{useGPUs}, No, "resource-type-needs-dominant"},
		{"which 2.10 allows", "2.10", []string{useGPUs}, Yes, ""},
		{"and 2.9 does not read", "2.9", []string{"yarn.resource-types=memory"}, Yes, ""},
		{"a space in the list", "3.2", []string{useFair, "yarn.resource-types=a, b"}, No, "resource-type-invalid"},
		{"which 3.3 trims", "3.3", []string{useFair, "yarn.resource-types=a, b"}, Yes, ""},
		{"a type twice", "3.3", []string{useFair, "yarn.resource-types=a,a"}, No, "resource-type-invalid"},
		{"a unit for GPUs", "3.3", []string{useFair, useGPUs, "yarn.resource-types.yarn.io/gpu.units=k"}, No, "resource-type-invalid"},
		{"an increment that is no amount", "3.3",
			[]string{useFair, "yarn.resource-types.memory-mb.increment-allocation=1g"}, No, "resource-amount-invalid"},
	} {
		m := sizedModel(t, c.hadoop, nil, c.pairs...)
		if m.Starts != c.starts || codesOf(m.Refusals) != c.codes {
			t.Errorf("%s: starts %v with %q, want %v with %q", c.name, m.Starts, codesOf(m.Refusals), c.starts, c.codes)
		}
	}
}

func TestWhichFileSetsTheMinimum(t *testing.T) {
	const key = "yarn.scheduler.minimum-allocation-mb="
	beside := []string{CapacityScheduler, "root.queues=a", "root.a.capacity=100", key + "512"}
	for _, c := range []struct {
		name, hadoop string
		pairs        []string
		want         int64
	}{
		{"beside the queues, on 2.9", "2.9", beside, 512},
		{"beside the queues, on 3.3", "3.3", beside, 1024},
		{"mapred-site.xml wins in ResourceUtils", "3.5", []string{key + "2048", MapredSite, key + "4096"}, 4096},
		{"and resource-types.xml over that", "3.5", []string{MapredSite, key + "4096", ResourceTypes, key + "128"}, 128},
		{"the type's own key", "3.3", []string{key + "2048", "yarn.resource-types.memory-mb.minimum-allocation=256"}, 256},
	} {
		if got := sizedModel(t, c.hadoop, nil, c.pairs...).Allocation.Minimum.MemoryMB; got != c.want {
			t.Errorf("%s: minimum %d, want %d", c.name, got, c.want)
		}
	}
}

func TestNodes(t *testing.T) {
	const memory, detect = nodeMemoryKey + "=", nodeDetectKey + "=true"
	labelled := []Nodes{{Count: 2}, {Count: 1, Label: "x"}}
	for _, c := range []struct {
		name, hadoop string
		nodes        []Nodes
		pairs        []string
		// want is each partition's total, then the effective maximum allocation, then the refusals.
		want string
	}{
		{"defaults", "3.4.1", []Nodes{{Count: 2}}, nil, "16384 MB, 16 vcores | 8192 MB, 4 vcores | "},
		{"count unknown", "3.4.1", nil, []string{memory + "2048"}, "? | 2048 MB, 4 vcores | "},
		{"no cap before 2.7", "2.6", []Nodes{{Count: 1}}, []string{memory + "2048"}, "2048 MB, 8 vcores | 8192 MB, 32 vcores | "},
		{"each type's largest", "3.4.1", []Nodes{nodesOf(1, 4096, 1), nodesOf(1, 2048, 3)},
			nil, "6144 MB, 4 vcores | 4096 MB, 3 vcores | "},
		{"-1 on 2.7", "2.7", []Nodes{{Count: 1}}, []string{memory + "-1"}, "0 MB, 0 vcores | 8192 MB, 32 vcores | node-below-minimum"},
		{"detected", "3.4.1", []Nodes{{Count: 1}}, []string{detect}, "? | 8192 MB, 4 vcores | "},
		{"detected and given", "3.4.1", []Nodes{nodesOf(1, 2048, 2)}, []string{detect}, "2048 MB, 2 vcores | 2048 MB, 2 vcores | "},
		{"turned away", "3.4.1", []Nodes{nodesOf(5, 512, 64), nodesOf(1, 2048, 2)},
			nil, "2048 MB, 2 vcores | 2048 MB, 2 vcores | node-below-minimum"},
		{"own files", "3.4.1", []Nodes{{Count: 1, Files: conftest.Files(memory + "3072")}},
			[]string{memory + "65536"}, "3072 MB, 8 vcores | 3072 MB, 4 vcores | "},
		{"labels off", "3.4.1", labelled, nil, "24576 MB, 24 vcores | 8192 MB, 4 vcores | "},
		{"labels on", "3.4.1", labelled, []string{useLabels}, "16384 MB, 16 vcores; 8192 MB, 8 vcores | 8192 MB, 4 vcores | "},
		{"node-resources.xml", "3.4.1", []Nodes{{Count: 2}}, []string{useFair, useGPUs, NodeResources, nodeTypesPrefix + "yarn.io/gpu=3"},
			"16384 MB, 16 vcores, 6 yarn.io/gpu | 8192 MB, 4 vcores, 3 yarn.io/gpu | "},
		{"a type that is not listed", "3.4.1", []Nodes{{Count: 2}},
			[]string{nodeTypesPrefix + "disks=3"}, "0 MB, 0 vcores | 8192 MB, 4 vcores | resource-type-unlisted"},
	} {
		m := sizedModel(t, c.hadoop, c.nodes, c.pairs...)
		var totals []string
		for _, p := range m.Partitions {
			totals = append(totals, sizeOrUnknown(p.Total))
		}
		if got := strings.Join(totals, "; ") + " | " + sizeOrUnknown(m.Allocation.Effective) + " | " + codesOf(m.Refusals); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestTooManyNodes(t *testing.T) {
	_, err := Resolve(Input{Release: "3.4.1", Nodes: []Nodes{{Count: MaxNodes}, {Count: 1}}})
	if err == nil || !strings.Contains(err.Error(), fmt.Sprint(MaxNodes)) {
		t.Errorf("got %v, want an error that states the limit", err)
	}
}
