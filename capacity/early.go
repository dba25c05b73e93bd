package capacity

import (
	"fmt"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// earlyFIFOStepMB is the step that FifoScheduler.allocate has written into it in 0.23.0.
const earlyFIFOStepMB = 1024

func (m *Model) resolveEarlyYARN() error {
	m.resolveEarlyScheduler()
	m.resolveEarlyAllocation()
	if err := m.resolveEarlyNodes(); err != nil {
		return err
	}
	if m.Scheduler == SchedulerCapacity {
		m.resolveEarlyQueues()
	}
	m.resolveRequests()
	return nil
}

func (m *Model) resolveEarlyScheduler() {
	class := m.Conf(ResourceManager).Get(schedulerClassKey)
	const fifo, capacity = schedulerPackage + "fifo.FifoScheduler", schedulerPackage + "capacity.CapacityScheduler"
	m.Scheduler = SchedulerOther
	switch name := class.Text(fifo); {
	case !m.readable(class, StopsStart):
	case name == capacity:
		m.Scheduler = SchedulerCapacity
	case name == fifo:
		m.Scheduler = SchedulerFIFO
		m.Notes = append(m.Notes, "This cluster runs FifoScheduler, the default in this release. It has no queues, and does not read capacity-scheduler.xml.")
	case mayBePlugIn(name):
		m.undecided = true
		m.Notes = append(m.Notes, fmt.Sprintf("The scheduler %s is not one of Hadoop's own: its queues and container sizes are not modelled.", name))
	default:
		m.refuseClass(class, "scheduler", "", "java.lang.ClassNotFoundException: "+name)
	}
}

// earlyBound returns the scheduler's own "minimum" or "maximum" allocation setting.
func (m *Model) earlyBound(which string) Setting {
	if m.Scheduler == SchedulerFIFO {
		return m.Conf(ResourceManager).Get("yarn.scheduler.fifo." + which + "-allocation-mb")
	}
	return m.Conf(QueueScheduler).Get(SchedulerPrefix + which + "-allocation-mb")
}

func (m *Model) resolveEarlyAllocation() {
	if m.Scheduler == SchedulerOther {
		return
	}
	if mb, ok := m.readInt(m.earlyBound("maximum"), 10240, StopsStart); ok {
		m.Allocation.Maximum = &Resource{MemoryMB: int64(mb)}
		m.Allocation.Effective = m.Allocation.Maximum
	}
	minimum := m.earlyBound("minimum")
	m.Allocation.Bounds = map[string]Bounds{MemoryType: {Minimum: minimum, Maximum: m.earlyBound("maximum"), Increment: minimum}}
	mb, ok := m.readInt(minimum, 1024, StopsStart)
	if !ok {
		return
	}
	m.Allocation.Minimum = &Resource{MemoryMB: int64(mb)}
	switch {
	case m.Scheduler == SchedulerFIFO && m.release.Has(release.FIFOFixedStep):
		m.Allocation.Increment = &Resource{MemoryMB: earlyFIFOStepMB}
	case mb > 0:
		m.Allocation.Increment = m.Allocation.Minimum
	case mb == 0:
		m.refuse(m.earlyZeroMinimum())
	}
}

func (m *Model) earlyZeroMinimum() Refusal {
	minimum := m.earlyBound("minimum")
	return Refusal{
		Code: ruleid.MinimumAllocationNotPositive, Effect: StopsJob,
		Message: "the minimum allocation is 0 MB: this release starts, then divides by it at the first request",
		Hadoop:  "java.lang.ArithmeticException: / by zero", Remedy: "Set it above 0; the default is 1024.",
		Setting: minimum, Changes: []Change{{Setting: minimum, Value: "1024"}},
	}
}

func (m *Model) resolveEarlyNodes() error {
	described, groups, err := m.oldNodeGroups()
	if err != nil {
		return err
	}
	m.Partitions = []Partition{{Exclusive: true, Total: &Resource{}}}
	for i, g := range groups {
		size := described[i].Size
		if size.VCores != 0 || len(size.Other) > 0 {
			m.noteOnce(fmt.Sprintf("Hadoop %s schedules memory alone, so a node's other resources are ignored.", m.Release))
		}
		if size.MemoryMB != 0 {
			g.Size = &Resource{MemoryMB: size.MemoryMB}
		} else if g.Registers {
			s := g.Conf.Get("yarn.nodemanager.resource.memory-mb")
			g.Sources = map[string]Setting{MemoryType: s}
			if mb, ok := m.readInt(s, 8192, StopsNode); ok {
				g.Size = &Resource{MemoryMB: int64(max(mb, 0))}
			}
		}
		m.NodeGroups = append(m.NodeGroups, g)
		m.addToPartition(g, false)
	}
	return nil
}
