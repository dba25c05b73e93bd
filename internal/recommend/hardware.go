// Package recommend goes from hardware to settings, and from a configuration to sizes that pack better.
// It checks its advice with the model.
package recommend

import (
	"errors"
	"fmt"
)

// A Workload is the kind of job that a cluster is sized for.
type Workload string

// The workloads.
const (
	MapReduce Workload = "mapreduce"
	Spark     Workload = "spark"
)

// Hardware describes one worker, and what runs on it beside YARN. Sizes are in megabytes.
type Hardware struct {
	MemoryMB, Cores int64
	// Disks counts the data disks, and Nodes the workers. Each is 0 if it is unknown.
	Disks int64
	Nodes int
	HBase bool
	// SystemMB and HBaseMB replace the usual amounts, each unless it is nil.
	SystemMB, HBaseMB *int64
	// ReserveMB and ReserveCores are for whatever else runs.
	ReserveMB, ReserveCores int64
}

const (
	gb = 1024
	// maxUnits is far above the cores or disks of any machine.
	maxUnits = 65536
)

func (h Hardware) validate() error {
	switch {
	case h.MemoryMB <= 0:
		return errors.New("a node's memory must be above 0")
	case h.Cores <= 0 || h.Cores > maxUnits:
		return fmt.Errorf("a node's cores must be from 1 to %d", maxUnits)
	case h.Disks < 0 || h.Disks > maxUnits:
		return fmt.Errorf("a node's disks must be from 1 to %d", maxUnits)
	case h.ReserveMB < 0 || h.ReserveCores < 0 || h.SystemMB != nil && *h.SystemMB < 0 || h.HBaseMB != nil && *h.HBaseMB < 0:
		return errors.New("what is reserved cannot be negative")
	case h.ReserveCores >= h.Cores:
		return fmt.Errorf("reserving %d of %d cores leaves none for containers", h.ReserveCores, h.Cores)
	}
	return nil
}

// usualReserves gives the memory for the operating system with Hadoop's daemons, and for a region server. It follows the
// table in Hortonworks' HDP 2 installation guide, in a straight line between its rows and level past its ends.
func usualReserves(memoryMB int64) (systemMB, hbaseMB int64) {
	rows := []struct{ memory, system, hbase int64 }{
		{4, 1, 1}, {8, 2, 1}, {16, 2, 2}, {24, 4, 4}, {48, 6, 8}, {64, 8, 8},
		{72, 8, 8}, {96, 12, 16}, {128, 24, 24}, {256, 32, 32}, {512, 64, 64},
	}
	memoryMB = min(max(memoryMB, rows[0].memory*gb), rows[len(rows)-1].memory*gb)
	i := 1
	for rows[i].memory*gb < memoryMB {
		i++
	}
	low, high := rows[i-1], rows[i]
	between := func(from, to int64) int64 {
		return (from*gb + (to-from)*(memoryMB-low.memory*gb)/(high.memory-low.memory)) / 256 * 256
	}
	return between(low.system, high.system), between(low.hbase, high.hbase)
}

// usableMemory returns what is left for containers, and the arithmetic.
func (h Hardware) usableMemory() (mb int64, sum string) {
	system, hbase := usualReserves(h.MemoryMB)
	if h.SystemMB != nil {
		system = *h.SystemMB
	}
	if h.HBaseMB != nil {
		hbase = *h.HBaseMB
	}
	mb, sum = h.MemoryMB-system, fmt.Sprintf("%d MB - %d for the system and Hadoop's daemons", h.MemoryMB, system)
	if h.HBase || h.HBaseMB != nil {
		mb, sum = mb-hbase, fmt.Sprintf("%s - %d for HBase", sum, hbase)
	}
	if h.ReserveMB > 0 {
		mb, sum = mb-h.ReserveMB, fmt.Sprintf("%s - %d reserved", sum, h.ReserveMB)
	}
	return mb, fmt.Sprintf("%s = %d MB", sum, mb)
}

func roundUp(n, step int64) int64 { return (n + step - 1) / step * step }

// roundSize rounds down to a size that people would write, losing under a sixteenth from 2 GB up.
func roundSize(mb int64) int64 {
	step := int64(128)
	for step < gb && step*32 <= mb {
		step *= 2
	}
	return mb / step * step
}

// allocationStep is the largest of 1024, 512, 256 and 128 that divides a rounded size.
func allocationStep(mb int64) int64 {
	step := int64(gb)
	for mb%step != 0 {
		step /= 2
	}
	return step
}
