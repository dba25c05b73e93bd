package recommend

import (
	"fmt"

	"caplint/capacity"
)

const (
	// leastContainers lets a cluster of one node run an ApplicationMaster and a task.
	leastContainers = 2
	// largeContainerMB is past what most tasks can use, and about where a JVM loses compressed pointers.
	largeContainerMB = 40 * gb
)

// smallestTask follows Hortonworks' table, but for 512 MB at least, which a current JVM needs.
func smallestTask(nodeMB, usableMB int64) int64 {
	mb := int64(2 * gb)
	switch {
	case nodeMB <= 8*gb:
		mb = 512
	case nodeMB <= 24*gb:
		mb = gb
	}
	for mb > 512 && mb*leastContainers > usableMB {
		mb /= 2
	}
	return mb
}

// sizeForMapReduce runs as many tasks as the scarcest of cores, disks and memory allows, and shares the memory among them.
func (p *Plan) sizeForMapReduce(usableMB int64) error {
	h := p.Hardware
	cores, smallest := h.Cores-h.ReserveCores, smallestTask(h.MemoryMB, usableMB)
	if usableMB < leastContainers*smallest {
		return tooLittleMemory(leastContainers * smallest)
	}
	count := min(2*cores, usableMB/smallest)
	terms := fmt.Sprintf("cores (2 × %d = %d)", cores, 2*cores)
	if h.Disks > 0 {
		byDisks := tasksForDisks(h.Disks)
		count, terms = min(count, byDisks), fmt.Sprintf("%s, disks (1.8 × %d, rounded up, = %d)", terms, h.Disks, byDisks)
	} else {
		p.Notes = append(p.Notes, "Disks are taken to be no limit, as with SSDs or object storage. Give --node-disks for spinning ones.")
	}
	size := roundSize(usableMB / count)
	p.step("Containers a node: %d, the least that %s and memory (%d MB / %d at the smallest = %d) allow.",
		count, terms, usableMB, smallest, usableMB/smallest)
	p.step("Each container: %s.", quotientText(usableMB, count, size))
	p.PerNode, p.Container = count, capacity.Resource{MemoryMB: size, VCores: 1}
	p.Node = capacity.Resource{MemoryMB: count * size, VCores: cores}
	am := amSize(size)
	p.setNode(usableMB, size)
	p.setMapReduce(size, am)
	p.setQueue(am)
	if size > largeContainerMB {
		p.Notes = append(p.Notes, "Few MapReduce tasks can use this much memory. "+
			"The node has more than its cores and disks can put to work.")
	}
	return nil
}

// tasksForDisks is 1.8 tasks a disk, rounded up.
func tasksForDisks(disks int64) int64 { return (disks*18 + 9) / 10 }

func quotientText(totalMB, count, rounded int64) string {
	if totalMB == count*rounded {
		return fmt.Sprintf("%d MB / %d = %d MB", totalMB, count, rounded)
	}
	return fmt.Sprintf("%d MB / %d, rounded down, = %d MB", totalMB, count, rounded)
}

// amSize is the smallest size from 2 GB up that divides a task's container, so that the two leave no gaps between them.
func amSize(taskMB int64) int64 {
	step := allocationStep(taskMB)
	for mb := roundUp(2*gb, step); mb < taskMB; mb += step {
		if taskMB%mb == 0 {
			return mb
		}
	}
	return taskMB
}
