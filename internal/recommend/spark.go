package recommend

import (
	"fmt"

	"caplint/capacity"
)

const (
	// leastPerCoreMB holds Spark's smallest heap and its least overhead.
	leastPerCoreMB     = gb
	leastSparkOverhead = 384
	// mostExecutorCores is the usual advice: more tasks in one JVM gain little and lengthen its pauses.
	mostExecutorCores = 5
)

// sizeForSpark gives every vcore the same memory, so that containers of any number of vcores fill a node together.
func (p *Plan) sizeForSpark(usableMB int64) error {
	if usableMB < leastContainers*leastPerCoreMB {
		return tooLittleMemory(leastContainers * leastPerCoreMB)
	}
	vcores := p.sparkVCores(usableMB)
	cores := executorCores(vcores)
	count := vcores / cores
	unit := roundSize(usableMB / (count * cores))
	p.PerNode, p.Container = count, capacity.Resource{MemoryMB: cores * unit, VCores: cores}
	p.Node = capacity.Resource{MemoryMB: count * cores * unit, VCores: count * cores}
	heap, overhead := splitOverhead(p.Container.MemoryMB)
	p.step("Executors a node: %d of %d cores each, the split into at least two that uses most of those cores.", count, cores)
	p.step("Memory a core: %s.", quotientText(usableMB, count*cores, unit))
	p.step("Each executor: %d × %d = %d MB, which is %d of heap and %d of overhead (a tenth of the heap, at least %d).",
		cores, unit, p.Container.MemoryMB, heap, overhead, leastSparkOverhead)
	p.setNode(usableMB, unit)
	p.setMapReduce(unit, unit)
	p.setQueue(unit)
	p.set(capacity.CapacityScheduler, capacity.SchedulerPrefix+"resource-calculator",
		"org.apache.hadoop.yarn.util.resource.DominantResourceCalculator", "or vcores are ignored")

	const file = capacity.SparkDefaults
	p.set(file, "spark.master", "yarn", "the cluster manager")
	p.set(file, "spark.executor.cores", cores, "tasks at once in an executor")
	p.setSparkJVM("spark.executor.", p.Container.MemoryMB, "an executor's")
	p.setSparkJVM("spark.driver.", unit, "one core's")
	p.setSparkJVM("spark.yarn.am.", unit, "one core's")
	p.Notes = append(p.Notes, "How many executors to ask for is each job's choice: use --num-executors, or dynamic allocation.")
	if p.Hardware.Disks > 0 {
		p.Notes = append(p.Notes, "The number of disks does not enter into Spark's sizes.")
	}
	if p.Container.MemoryMB > largeContainerMB {
		p.Notes = append(p.Notes, "A heap above 32 GB loses compressed pointers and pauses for longer. "+
			"For smaller executors, divide their cores and memory alike.")
	}
	return nil
}

func (p *Plan) sparkVCores(usableMB int64) int64 {
	h := p.Hardware
	vcores, sum := h.Cores, fmt.Sprint(h.Cores)
	if h.ReserveCores > 0 {
		vcores, sum = vcores-h.ReserveCores, fmt.Sprintf("%s - %d reserved", sum, h.ReserveCores)
	}
	if vcores > 4 {
		vcores, sum = vcores-1, sum+" - 1 for the system"
	}
	if vcores != h.Cores {
		sum += fmt.Sprintf(" = %d", vcores)
	}
	switch byMemory := usableMB / leastPerCoreMB; {
	case vcores > byMemory:
		vcores, sum = byMemory, fmt.Sprintf("%s, of which %d can have %d MB each", sum, byMemory, leastPerCoreMB)
	case vcores < leastContainers:
		vcores, sum = leastContainers, fmt.Sprintf("%s, offered as %d so that a driver and an executor can share it", sum, leastContainers)
	}
	p.step("Cores for containers: %s.", sum)
	return vcores
}

// executorCores prefers three to five cores, and among those the size that leaves the fewest cores idle.
func executorCores(vcores int64) int64 {
	largest := min(vcores/leastContainers, mostExecutorCores)
	least := int64(3)
	if largest < least {
		least = 1
	}
	best := largest
	for cores := largest; cores >= least; cores-- {
		if vcores%cores < vcores%best {
			best = cores
		}
	}
	return best
}

func splitOverhead(containerMB int64) (heapMB, overheadMB int64) {
	overheadMB = max((containerMB+10)/11, leastSparkOverhead)
	return containerMB - overheadMB, overheadMB
}

func (p *Plan) setSparkJVM(prefix string, containerMB int64, whose string) {
	heap, overhead := splitOverhead(containerMB)
	p.set(capacity.SparkDefaults, prefix+"memory", fmt.Sprintf("%dm", heap), whose+" memory, less overhead")
	p.set(capacity.SparkDefaults, prefix+"memoryOverhead", overhead, fmt.Sprintf("makes it %d MB", containerMB))
}
