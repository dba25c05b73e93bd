// Package fittest draws clusters and jobs for property tests.
package fittest

import (
	"fmt"
	"math/rand/v2"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/internal/conftest"
	"caplint/internal/release"
)

// Random draws a release, a tree two deep with the leaves a and b, nodes of mixed sizes, and a job for a.
func Random(random *rand.Rand) (cluster.Input, fit.Job) {
	pick := func(values ...string) string { return values[random.IntN(len(values))] }
	share := 10 + random.IntN(81)
	files := conftest.Files("root.queues=p,b", "root.p.queues=a", "root.p.a.capacity=100", "yarn.node-labels.enabled=true",
		fmt.Sprint("root.p.capacity=", share), fmt.Sprint("root.b.capacity=", 100-share),
		fmt.Sprint("root.p.maximum-capacity=", share+random.IntN(101-share)),
		"root.p.a.user-limit-factor="+pick("0.5", "1", "1.5", "10"),
		"root.p.a.minimum-user-limit-percent="+pick("25", "100"),
		"root.p.a.maximum-am-resource-percent="+pick("0.1", "0.5", "1"),
		"yarn.scheduler.minimum-allocation-mb="+pick("256", "1000", "1024"),
		cluster.CalculatorKey+"=org.apache.hadoop.yarn.util.resource."+pick("Default", "Dominant")+"ResourceCalculator",
		conf.SchedulerPrefix+"reservations-continue-look-all-nodes="+pick("true", "true", "false"),
		conf.SchedulerPrefix+"per-node-heartbeat.maximum-offswitch-assignments="+pick("1", "3"))
	in := cluster.Input{Files: files}
	for range 1 + random.IntN(3) {
		count := 1 + random.IntN(4)
		size := resource.Resource{MemoryMB: 4096 + random.Int64N(60000), VCores: 4 + random.Int64N(40)}
		in.Nodes = append(in.Nodes, cluster.Nodes{Count: count, Size: size})
	}
	if random.IntN(4) == 0 {
		in.Nodes = append(in.Nodes, cluster.Nodes{Count: 2, Label: "x", NonExclusive: true})
	}
	releases := release.All()[release.V2_2:]
	in.Release = releases[random.IntN(len(releases))].String()

	am := resource.Resource{MemoryMB: 1 + random.Int64N(4096), VCores: 1}
	task := resource.Resource{MemoryMB: 1 + random.Int64N(4096), VCores: 1 + random.Int64N(3)}
	job := fit.Job{Queue: "a", AM: request.Request{Kind: request.KindAM, Size: &am},
		Task: request.Request{Kind: request.KindCustom, Size: &task}}
	if random.IntN(3) == 0 {
		job.Running = map[string]int{"b": random.IntN(4)}
	}
	return in, job
}
