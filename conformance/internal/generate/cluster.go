package generate

import (
	"fmt"
	"slices"
	"strings"

	"caplint/conformance/internal/question"
)

const (
	gpu              = "yarn.io/gpu"
	schedulerPackage = "org.apache.hadoop.yarn.server.resourcemanager.scheduler."
	dominant         = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
)

// cluster chooses the allocation bounds, resource types and nodes, with at most mostNodes in a group.
func (d *draft) cluster(mostNodes int) {
	d.minimumMB = 1024
	if d.chance(60) {
		d.minimumMB = pick[int64](d, 128, 256, 512, 512, 682, 1000, 1024, 1536, 2048, 4096)
		d.yarn("yarn.scheduler.minimum-allocation-mb", d.minimumMB)
	}
	if d.chance(65) {
		d.yarn("yarn.scheduler.maximum-allocation-mb", d.minimumMB*int64(d.between(4, 40))+pick[int64](d, 0, 0, 0, 100))
	}
	if d.chance(15) {
		d.yarn("yarn.scheduler.minimum-allocation-vcores", pick(d, 1, 2, 2, 3))
	}
	if d.chance(50) {
		d.yarn("yarn.scheduler.maximum-allocation-vcores", pick(d, 3, 4, 6, 8, 16, 32))
	}
	if d.resourceTypes && d.chance(18) {
		d.declareTypes()
	}
	if len(d.types) > 0 || d.chance(40) {
		d.scheduler("resource-calculator", dominant)
	}
	if d.nodeLabels && d.chance(28) {
		d.labels = []string{"fast", "ssd"}[:pick(d, 1, 1, 2)]
		d.yarn("yarn.node-labels.enabled", true)
	}
	for range pick(d, 1, 1, 2) {
		d.addNodes(mostNodes, "")
	}
	for _, label := range d.labels {
		if d.chance(92) {
			d.addNodes(mostNodes, label)
		}
	}
	if len(d.Nodes) > 1 && d.Nodes[1].Label != "" && d.chance(5) {
		d.Nodes = d.Nodes[1:] // Every node is labelled.
	}
}

func (d *draft) declareTypes() {
	d.types = []string{gpu}
	file := pick(d, typesFile, typesFile, typesFile, yarnFile)
	d.Files.Set(file, "yarn.resource-types", strings.Join(d.types, ","))
	if d.chance(40) {
		d.Files.Set(file, "yarn.resource-types."+gpu+".maximum-allocation", fmt.Sprint(pick(d, 1, 2, 4, 8)))
	}
	if d.chance(8) {
		d.Files.Set(file, "yarn.resource-types."+gpu+".minimum-allocation", fmt.Sprint(pick(d, 0, 1, 2)))
	}
	if d.chance(8) {
		d.Files.Set(file, "yarn.resource-types.memory-mb.maximum-allocation", fmt.Sprint(d.minimumMB*int64(d.between(3, 20))))
	}
}

func (d *draft) addNodes(most int, label string) {
	size := question.Size{MemoryMB: d.minimumMB * int64(d.between(3, 24)), VCores: pick[int64](d, 2, 4, 6, 8, 8, 12, 16, 24, 32)}
	if d.chance(30) {
		size.MemoryMB += d.Int64N(d.minimumMB)
	}
	if d.chance(2) && len(d.Nodes) > 0 {
		size.MemoryMB = d.minimumMB / 2
	}
	if len(d.types) > 0 && d.chance(75) {
		size.Other = map[string]int64{gpu: pick[int64](d, 1, 2, 4, 8)}
	}
	count := d.between(1, min(most, pick(d, 3, 3, 5, 5, 5, 10, 10, most)))
	d.Nodes = append(d.Nodes,
		question.Nodes{Count: count, Size: size, Label: label, NonExclusive: label != "" && d.sharedLabels && d.chance(30)})
}

// total sums the nodes of a partition.
func (d *draft) total(label string) (sum question.Size) {
	sum.Other = map[string]int64{}
	for _, group := range d.Nodes {
		if group.Label == label {
			sum.MemoryMB += int64(group.Count) * group.Size.MemoryMB
			sum.VCores += int64(group.Count) * group.Size.VCores
			sum.Other[gpu] += int64(group.Count) * group.Size.Other[gpu]
		}
	}
	return sum
}

// size returns a request of up to about steps minimum allocations.
func (d *draft) size(steps int) question.Size {
	size := question.Size{MemoryMB: d.minimumMB * int64(d.between(1, steps)), VCores: pick[int64](d, 1, 1, 1, 1, 1, 2, 2, 3, 4)}
	if d.chance(45) {
		size.MemoryMB -= d.Int64N(d.minimumMB)
	}
	if d.chance(5) {
		size.MemoryMB *= 5
	}
	if d.chance(3) {
		size.VCores = pick[int64](d, 5, 9, 40)
	}
	return size
}

func (d *draft) taskSize() question.Size {
	size := d.size(5)
	if len(d.types) > 0 && d.chance(65) {
		size.Other = map[string]int64{gpu: pick[int64](d, 1, 1, 1, 2, 3)}
	}
	return size
}

func (d *draft) otherScheduler() {
	if d.chance(35) {
		d.yarn("yarn.resourcemanager.scheduler.class", schedulerPackage+"fifo.FifoScheduler")
	} else {
		d.yarn("yarn.resourcemanager.scheduler.class", schedulerPackage+"fair.FairScheduler")
		d.fairIncrements()
	}
	d.Nodes = slices.DeleteFunc(d.Nodes, func(group question.Nodes) bool { return group.Label != "" })
	if len(d.Nodes) == 0 {
		d.addNodes(5, "")
	}
}

func (d *draft) fairIncrements() {
	if d.chance(60) {
		d.yarn("yarn.scheduler.increment-allocation-mb", pick(d, 128, 256, 500, 512, 2048))
	}
	if d.chance(20) {
		d.yarn("yarn.scheduler.increment-allocation-vcores", pick(d, 1, 2, 3))
	}
	if d.chance(15) {
		d.yarn("yarn.resource-types.memory-mb.increment-allocation", pick(d, "256", "768", "1Gi"))
	}
	if d.chance(10) {
		d.yarn("yarn.scheduler.minimum-allocation-"+pick(d, "mb", "vcores"), 0)
	}
}
