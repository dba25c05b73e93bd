package generate

import (
	"fmt"
	"maps"
	"math/rand/v2"

	"caplint/conformance/internal/question"
)

// Large returns a cluster of 50 leaves to time, with two jobs for every five nodes, which together want more than it has.
// kind is question.Busy or question.Preemption.
func Large(kind string, nodes int) question.Question {
	d := &draft{Rand: rand.New(rand.NewPCG(1, 2))}
	d.Kind, d.Files = kind, question.Files{}
	d.Nodes = []question.Nodes{{Count: nodes, Size: question.Size{MemoryMB: 65536, VCores: 32}}}
	d.yarn("yarn.scheduler.maximum-allocation-mb", 65536)
	d.yarn("yarn.resourcemanager.scheduler.monitor.enable", kind == question.Preemption)
	d.scheduler("maximum-am-resource-percent", 0.3)
	d.root = &queue{name: "root"}
	child := func(parent *queue, name string, capacity int) *queue {
		q := &queue{name: name, parent: parent, settings: map[string]string{"capacity": fmt.Sprint(capacity)}}
		parent.children = append(parent.children, q)
		return q
	}
	for i := range 10 {
		parent := child(d.root, fmt.Sprint("d", i), 10)
		for k := range 5 {
			leaf := child(parent, fmt.Sprint("q", k), 10+5*k)
			leaf.set("user-limit-factor", pick(d, 1, 2, 4))
			leaf.set("minimum-user-limit-percent", pick(d, 25, 100))
			leaf.set("ordering-policy", pick(d, "fifo", "fair"))
		}
	}
	d.root.write(d.Files)
	for range nodes * 2 / 5 {
		d.Jobs = append(d.Jobs, question.BusyJob{Queue: d.anyLeaf().path(), User: fmt.Sprint("u", d.IntN(60)),
			Containers: d.between(20, 200), AM: question.Size{MemoryMB: 2048, VCores: 1},
			Task: question.Size{MemoryMB: pick[int64](d, 2048, 2048, 4096, 8192), VCores: 1}})
	}
	return d.Question
}

// Incidents returns small clusters on which the last job arrives when the others hold much or all.
func Incidents() map[string]question.Question {
	job := func(queue, user string, containers int, mb int64) question.BusyJob {
		return question.BusyJob{Queue: queue, User: user, Containers: containers,
			AM: question.Size{MemoryMB: 1024, VCores: 1}, Task: question.Size{MemoryMB: mb, VCores: 1}}
	}
	incident := func(settings map[string]any, jobs ...question.BusyJob) question.Question {
		d := &draft{Question: question.Question{Kind: question.Busy, Files: question.Files{}, Jobs: jobs}}
		d.Nodes = []question.Nodes{{Count: 4, Size: question.Size{MemoryMB: 16384, VCores: 16}}}
		all := map[string]any{"root.queues": "prod,adhoc", "root.prod.capacity": 75, "root.adhoc.capacity": 25,
			"root.prod.queues": "etl,reports", "root.prod.etl.capacity": 60, "root.prod.reports.capacity": 40,
			"root.prod.etl.user-limit-factor": 4, "root.adhoc.user-limit-factor": 4, "maximum-am-resource-percent": 0.5}
		maps.Copy(all, settings)
		for suffix, value := range all {
			d.scheduler(suffix, value)
		}
		return d.Question
	}
	return map[string]question.Question{
		"full": incident(nil, job("etl", "ann", 7, 2048), job("adhoc", "bob", 90, 1024), job("reports", "cai", 5, 1024)),
		"room": incident(map[string]any{"root.adhoc.maximum-capacity": 40, "resource-calculator": dominant},
			job("adhoc", "bob", 40, 2048), job("etl", "ann", 6, 3072), job("etl", "dee", 4, 1024), job("reports", "cai", 30, 1024)),
		"waiting": incident(map[string]any{"root.adhoc.maximum-am-resource-percent": 0.03, "root.adhoc.minimum-user-limit-percent": 50},
			job("adhoc", "bob", 9, 1024), job("adhoc", "eli", 3, 2048), job("adhoc", "gus", 3, 1024), job("adhoc", "cai", 3, 1024)),
	}
}
