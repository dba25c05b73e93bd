package capacity_test

import (
	"fmt"
	"log"

	"caplint/capacity"
	"caplint/xmlconf"
)

// tenNodes resolves two queues on ten nodes of 64 GB.
func tenNodes(etlPercent string) *capacity.Model {
	text := xmlconf.NewFile(
		xmlconf.Pair{Name: "yarn.scheduler.capacity.root.queues", Value: "etl,default"},
		xmlconf.Pair{Name: "yarn.scheduler.capacity.root.etl.capacity", Value: etlPercent},
		xmlconf.Pair{Name: "yarn.scheduler.capacity.root.default.capacity", Value: "25"},
	)
	m, err := capacity.Resolve(capacity.Input{
		Release: "3.3.6",
		Files:   capacity.Files{capacity.CapacityScheduler: xmlconf.Parse(capacity.CapacityScheduler, text, xmlconf.Options{})},
		Nodes:   []capacity.Nodes{{Count: 10, Size: capacity.Resource{MemoryMB: 65536, VCores: 16}}},
	})
	if err != nil {
		log.Fatal(err)
	}
	return m
}

func ExampleResolve() {
	for _, q := range tenNodes("75").Queues {
		fmt.Println(q.Path, q.Shares[0].Guaranteed.MemoryMB)
	}
	// Output:
	// root 655360
	// root.etl 491520
	// root.default 163840
}

// A configuration that Hadoop would reject is no error: its Model has Refusals.
func ExampleResolve_refused() {
	m := tenNodes("70")
	fmt.Println(m.Starts == capacity.No)
	fmt.Println(m.Refusals[0].Code+":", m.Refusals[0].Message)
	// Output:
	// true
	// capacity-sum: children of root add up to 95%, not 100%: etl 70 + default 25
}

func ExampleModel_Pack() {
	m := tenNodes("75")
	packings, err := m.Pack(m.CustomRequest(capacity.Resource{MemoryMB: 4500, VCores: 1}), "")
	if err != nil {
		log.Fatal(err)
	}
	p := packings[0]
	fmt.Printf("%d of %d MB on a node, limited by %s\n", *p.PerNode, p.Container.MemoryMB, p.LimitedBy)
	// Output: 12 of 5120 MB on a node, limited by memory
}

func ExampleModel_Fit() {
	m := tenNodes("75")
	job, err := m.ConfiguredJob(capacity.MapReduce)
	if err != nil {
		log.Fatal(err)
	}
	fit, err := m.Fit(job)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d maps in %s, limited by %s\n", *fit.Containers, fit.Queue, fit.LimitedBy)
	// Output: 159 maps in root.default, limited by user-limit
}
