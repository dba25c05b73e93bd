package capacity

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

func TestRequests(t *testing.T) {
	for _, c := range []struct {
		name, hadoop, kind string
		pairs              []string
		// want is the size and the heap, or the refusal's code.
		want string
	}{
		{"defaults of 2.x", "2.10", KindMap, nil, "1024 MB, 1 vcore; heap 200"},
		{"the heap follows the memory", "3.3", KindMap, []string{"mapreduce.map.memory.mb=2048"}, "2048 MB, 1 vcore; heap 1639"},
		{"the memory follows the heap", "3.3", KindReduce, []string{"mapreduce.reduce.java.opts=-Xmx2g"}, "2560 MB, 1 vcore; heap 2048"},
		{"but not on 2.x", "2.10", KindReduce, []string{"mapreduce.reduce.java.opts=-Xmx2g"}, "1024 MB, 1 vcore; heap 2048"},
		{"zero counts as unset", "3.3", KindMap,
			[]string{"mapreduce.map.memory.mb=0", "mapred.child.java.opts=-Xmx400m"}, "500 MB, 1 vcore; heap 400"},
		{"newer keys win, and the heap ignores them", "3.3", KindMap,
			[]string{"mapreduce.map.memory.mb=1000", "mapreduce.map.resource.memory-mb=2Gi", "mapreduce.map.resource.vcores=3"},
			"2048 MB, 3 vcores; heap 800"},
		{"2.9 has no newer keys", "2.9", KindAM, []string{amResourcePrefix + "memory-mb=2Gi"}, "1536 MB, 1 vcore; heap 1024"},
		{"both memory keys", "3.3", KindMap,
			[]string{"mapreduce.map.resource.memory=1Gi", "mapreduce.map.resource.memory-mb=1Gi"}, "request-invalid"},
		{"the AM's older key is not trimmed", "3.3", KindAM, []string{amResourcePrefix + "mb= 2048"}, "resource-amount-invalid"},
		{"as it is on 2.9", "2.9", KindAM, []string{amResourcePrefix + "mb= 2048"}, "2048 MB, 1 vcore; heap 1024"},
		{"a GPU", "3.3", KindMap, []string{useFair, useGPUs, "mapreduce.map.resource.yarn.io/gpu=1"},
			"1024 MB, 1 vcore, 1 yarn.io/gpu; heap 820"},
		{"whose key 3.1 cannot see", "3.1", KindMap,
			[]string{useFair, useGPUs, "mapreduce.map.resource.yarn.io/gpu=1"}, "1024 MB, 1 vcore; heap 820"},
		{"not a number", "3.3", KindMap, []string{"mapreduce.map.memory.mb=2g"}, "invalid-number"},
		{"an unknown variable", "3.3", KindMap, []string{"mapreduce.map.memory.mb=${env.M}"}, "?; heap ?"},

		{"Spark's least overhead", "3.3", KindSparkExecutor, []string{"spark.executor.cores=2"}, "1408 MB, 2 vcores; heap 1024"},
		{"a tenth, cut off", "3.3", KindSparkExecutor, []string{"spark.executor.memory=7g"}, "7884 MB, 1 vcore; heap 7168"},
		{"a factor", "3.3", KindSparkExecutor,
			[]string{"spark.executor.memory=4096m", "spark.executor.memoryOverheadFactor=0.25"}, "5120 MB, 1 vcore; heap 4096"},
		{"the older overhead key", "3.3", KindSparkExecutor,
			[]string{"spark.yarn.executor.memoryOverhead=100"}, "1124 MB, 1 vcore; heap 1024"},
		{"off-heap is in bytes", "3.3", KindSparkExecutor,
			[]string{"spark.memory.offHeap.enabled=true", "spark.memory.offHeap.size=1073741824"},
			"2432 MB, 1 vcore; heap 1024"},
		{"and needs its switch", "3.3", KindSparkExecutor, []string{"spark.memory.offHeap.size=1g"}, "1408 MB, 1 vcore; heap 1024"},
		{"PySpark", "3.3", KindSparkExecutor, []string{"spark.executor.pyspark.memory=512m"}, "1920 MB, 1 vcore; heap 1024"},
		{"a fraction", "3.3", KindSparkExecutor, []string{"spark.executor.memory=1.5g"}, "request-invalid"},
		{"Spark's GPUs", "3.3", KindSparkExecutor,
			[]string{useFair, useGPUs, "spark.executor.resource.gpu.amount=2"}, "1408 MB, 1 vcore, 2 yarn.io/gpu; heap 1024"},
		{"client mode", "3.3", KindSparkAM, []string{"spark.driver.memory=8g"}, "896 MB, 1 vcore; heap 512"},
		{"cluster mode", "3.3", KindSparkDriver,
			[]string{"spark.driver.memory=8g", "spark.submit.deployMode=cluster"}, "9011 MB, 1 vcore; heap 8192"},
		{"Spark elsewhere", "3.3", KindSparkExecutor, []string{"spark.master=local[4]"}, "no such request"},

		{"Tez's heap is a fraction", "3.3", KindTezTask, []string{"tez.task.resource.memory.mb=2048"}, "2048 MB, 1 vcore; heap 1638"},
		{"unless it is given", "3.3", KindTezAM, []string{"tez.am.launch.cmd-opts=-Xmx700m"}, "1024 MB, 1 vcore; heap 700"},
	} {
		requests, got := sizedModel(t, c.hadoop, nil, c.pairs...).Requests(), "no such request"
		if i := slices.IndexFunc(requests, func(r Request) bool { return r.Kind == c.kind }); i >= 0 {
			r := requests[i]
			got = sizeOrUnknown(r.Size) + "; heap ?"
			switch {
			case r.Refusal != nil:
				got = r.Refusal.Code
			case r.HeapMB != nil:
				got = fmt.Sprintf("%s; heap %d", sizeOrUnknown(r.Size), *r.HeapMB)
			}
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestPack(t *testing.T) {
	oneQueue := []string{"root.queues=a", "root.a.capacity=100"}
	dominant := append([]string{useDominant}, oneQueue...)
	small := append([]string{"root.a.maximum-allocation-mb=2048"}, oneQueue...)
	for _, c := range []struct {
		name, hadoop, queue string
		size                Resource
		pairs               []string
		want                string
	}{
		{"vcores are ignored", "3.4.1", "", Resource{MemoryMB: 768, VCores: 4}, nil, "8 × 1024 MB, 1 vcore (memory)"},
		{"vcores count", "3.4.1", "", Resource{MemoryMB: 768, VCores: 4}, dominant, "2 × 1024 MB, 4 vcores (vcores)"},
		{"ignored vcores are still checked", "3.4.1", "",
			Resource{MemoryMB: 768, VCores: 5}, nil, "0 × ? (maximum-allocation) request-above-maximum"},
		{"zero", "3.4.1", "", Resource{}, dominant, "8 × 1024 MB, 1 vcore (memory)"},
		{"negative", "3.4.1", "", Resource{MemoryMB: -1, VCores: 1}, nil, "0 × ? (invalid-request) request-invalid"},
		{"rounding stops at the maximum", "3.4.1", "", Resource{MemoryMB: 2500, VCores: 1},
			[]string{"yarn.scheduler.maximum-allocation-mb=2700"}, "3 × 2700 MB, 1 vcore (memory)"},
		{"the node caps the maximum", "2.7", "", Resource{MemoryMB: 5000, VCores: 1},
			[]string{nodeMemoryKey + "=4096"}, "0 × ? (maximum-allocation) request-above-node"},
		{"and before 2.7 the job hangs", "2.6", "", Resource{MemoryMB: 5000, VCores: 1},
			[]string{nodeMemoryKey + "=4096"}, "0 × 5120 MB, 1 vcore (memory)"},
		{"Fair has its own step", "3.4.1", "", Resource{MemoryMB: 1100, VCores: 2},
			[]string{useFair, "yarn.scheduler.increment-allocation-mb=256"}, "4 × 1280 MB, 2 vcores (vcores)"},
		{"FIFO counts memory", "3.4.1", "", Resource{MemoryMB: 1100, VCores: 4}, []string{useFIFO}, "4 × 2048 MB, 1 vcore (memory)"},
		{"old FIFO allows one vcore", "2.6", "", Resource{MemoryMB: 1100, VCores: 2},
			[]string{useFIFO}, "0 × ? (maximum-allocation) request-above-maximum"},
		{"no queue's limits", "3.4.1", "", Resource{MemoryMB: 3000, VCores: 1}, small, "2 × 3072 MB, 1 vcore (memory)"},
		{"a queue's limits", "3.4.1", "a", Resource{MemoryMB: 3000, VCores: 1}, small, "0 × ? (maximum-allocation) request-above-maximum"},
		{"which 2.9.2 checks", "2.9", "a", Resource{MemoryMB: 3000, VCores: 1}, small, "0 × ? (maximum-allocation) request-above-maximum"},
		{"and 3.0 leaves to the job", "3.0", "a", Resource{MemoryMB: 3000, VCores: 1}, small, "2 × 3072 MB, 1 vcore (memory)"},
		{"the cluster's key beside the queues", "3.3", "", Resource{MemoryMB: 3000, VCores: 1},
			slices.Concat([]string{CapacityScheduler, "yarn.scheduler.maximum-allocation-mb=2048"}, oneQueue),
			"0 × ? (maximum-allocation) request-above-maximum"},
		{"a queue smaller than a node", "3.4.1", "a", Resource{MemoryMB: 1024, VCores: 1},
			[]string{"root.queues=a,b", "root.a.capacity=25", "root.a.maximum-capacity=25", "root.b.capacity=75"},
			"4 × 1024 MB, 1 vcore (queue-maximum)"},
		{"GPUs", "3.4.1", "", Resource{MemoryMB: 1024, VCores: 1, Other: map[string]int64{cluster.GPUType: 2}},
			append([]string{useGPUs, nodeTypesPrefix + "yarn.io/gpu=5"}, dominant...),
			"2 × 1024 MB, 1 vcore, 2 yarn.io/gpu (other-resource)"},
		{"3.0 cuts them without a word", "3.0", "", Resource{MemoryMB: 1024, VCores: 1, Other: map[string]int64{cluster.GPUType: 3}},
			append([]string{useGPUs, nodeTypesPrefix + "yarn.io/gpu=2"}, dominant...),
			"1 × 1024 MB, 1 vcore, 2 yarn.io/gpu (other-resource)"},
		{"no GPU for their minimum", "3.4.1", "", Resource{MemoryMB: 1024, VCores: 1},
			append([]string{useGPUs, "yarn.resource-types.yarn.io/gpu.minimum-allocation=1"}, dominant...),
			"0 × 1024 MB, 1 vcore (other-resource)"},
		{"too few GPUs for their minimum", "3.4.1", "", Resource{MemoryMB: 1024, VCores: 1},
			append([]string{useGPUs, nodeTypesPrefix + "yarn.io/gpu=1", "yarn.resource-types.yarn.io/gpu.minimum-allocation=2"},
				dominant...),
			"0 × 1024 MB, 1 vcore, 1 yarn.io/gpu (other-resource)"},
	} {
		m := sizedModel(t, c.hadoop, []Nodes{{Count: 2}}, c.pairs...)
		packings, err := m.Pack(m.CustomRequest(c.size), c.queue)
		if err != nil {
			t.Fatal(err)
		}
		p := packings[0]
		got := fmt.Sprintf("%s × %s (%s)", countOrUnknown(p.PerNode), sizeOrUnknown(p.Container), p.LimitedBy)
		if p.Refusal != nil {
			got += " " + p.Refusal.Code
		}
		if got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func TestSparkRemedyLeavesRoomForOverhead(t *testing.T) {
	refusal := func(heap string) *Refusal {
		m := sizedModel(t, "3.4.1", nil, "spark.executor.memory="+heap)
		job, _ := m.ConfiguredJob(Spark)
		packings, _ := m.Pack(job.Task, "")
		return packings[0].Refusal
	}
	if r := refusal("8g"); r == nil || !strings.Contains(r.Remedy, "at most 7448m") {
		t.Errorf("8g: got %+v, want a remedy of 7448m", r)
	}
	if refusal("7448m") != nil || refusal("7449m") == nil {
		t.Error("7448m is not the largest heap that is accepted")
	}
}

// A granted container covers its request, and a full node has no room for another.
func TestPackFillsTheNode(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	releases := release.All()[release.V2_2:]
	accepted := 0
	for range 500 {
		hadoop := releases[random.IntN(len(releases))].String()
		node := nodesOf(1, 2048+random.Int64N(60000), 1+random.Int64N(32))
		m := sizedModel(t, hadoop, []Nodes{node}, "root.queues=a", "root.a.capacity=100",
			[]string{useDominant, useFair, useFIFO, useLabels}[random.IntN(4)],
			fmt.Sprint("yarn.scheduler.minimum-allocation-mb=", 1+random.IntN(2048)))
		size := Resource{MemoryMB: random.Int64N(9000), VCores: random.Int64N(5)}
		packings, _ := m.Pack(m.CustomRequest(size), "")
		p, calc := packings[0], m.master.Calculator()
		if p.Accepted != Yes {
			continue
		}
		accepted++
		n := int64(*p.PerNode)
		if !calc.FitsIn(size, *p.Container) || !resource.FitsIn(*p.Container, *m.Allocation.Effective) ||
			!calc.FitsIn(resource.Times(*p.Container, n), node.Size) || calc.FitsIn(resource.Times(*p.Container, n+1), node.Size) {
			t.Fatalf("%s, %s: %s gives %d × %s on %s", hadoop, m.Scheduler, size, n, p.Container, node.Size)
		}
	}
	if accepted < 250 {
		t.Errorf("only %d requests were accepted", accepted)
	}
}
