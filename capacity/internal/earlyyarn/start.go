package earlyyarn

import (
	"fmt"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// fifoStepMB is the step that FifoScheduler.allocate has written into it in 0.23.0.
const fifoStepMB = 1024

func (b *builder) resolveScheduler() {
	class := b.Conf(conf.ResourceManager).Get(cluster.SchedulerClassKey)
	const fifo, capacity = cluster.SchedulerPackage + "fifo.FifoScheduler", cluster.SchedulerPackage + "capacity.CapacityScheduler"
	b.SchedulerKind = cluster.SchedulerOther
	switch name := class.Text(fifo); {
	case !b.log.Readable(class, refusal.StopsStart):
	case name == capacity:
		b.SchedulerKind = cluster.SchedulerCapacity
	case name == fifo:
		b.SchedulerKind = cluster.SchedulerFIFO
		b.log.Notes = append(b.log.Notes,
			"This cluster runs FifoScheduler, the default in this release. It has no queues, and does not read capacity-scheduler.xml.")
	case cluster.MayBePlugIn(name):
		b.log.Undecided = true
		b.log.Notes = append(b.log.Notes,
			fmt.Sprintf("The scheduler %s is not one of Hadoop's own: its queues and container sizes are not modelled.", name))
	default:
		cluster.NewBuilder(b.Cluster, b.log).RefuseClass(class, "scheduler", "", "java.lang.ClassNotFoundException: "+name)
	}
}

// bound returns the scheduler's own "minimum" or "maximum" allocation setting.
func (sc *Scheduler) bound(which string) conf.Setting {
	if sc.SchedulerKind == cluster.SchedulerFIFO {
		return sc.Conf(conf.ResourceManager).Get("yarn.scheduler.fifo." + which + "-allocation-mb")
	}
	return sc.Conf(conf.QueueScheduler).Get(conf.SchedulerPrefix + which + "-allocation-mb")
}

func (b *builder) resolveAllocation() {
	if b.SchedulerKind == cluster.SchedulerOther {
		return
	}
	if mb, ok := b.log.Int(b.bound("maximum"), 10240, refusal.StopsStart); ok {
		b.Allocation.Maximum = &resource.Resource{MemoryMB: int64(mb)}
		b.Allocation.Effective = b.Allocation.Maximum
	}
	minimum := b.bound("minimum")
	b.Allocation.Bounds = map[string]cluster.Bounds{resource.MemoryType: {Minimum: minimum,
		Maximum: b.bound("maximum"), Increment: minimum}}
	mb, ok := b.log.Int(minimum, 1024, refusal.StopsStart)
	if !ok {
		return
	}
	b.Allocation.Minimum = &resource.Resource{MemoryMB: int64(mb)}
	switch {
	case b.SchedulerKind == cluster.SchedulerFIFO && b.Has(release.FIFOFixedStep):
		b.Allocation.Increment = &resource.Resource{MemoryMB: fifoStepMB}
	case mb > 0:
		b.Allocation.Increment = b.Allocation.Minimum
	case mb == 0:
		b.log.Refuse(b.zeroMinimumRefusal())
	}
}

func (sc *Scheduler) zeroMinimumRefusal() refusal.Refusal {
	minimum := sc.bound("minimum")
	return refusal.Refusal{
		Code: ruleid.MinimumAllocationNotPositive, Effect: refusal.StopsJob,
		Message: "the minimum allocation is 0 MB: this release starts, then divides by it at the first request",
		Hadoop:  "java.lang.ArithmeticException: / by zero", Remedy: "Set it above 0; the default is 1024.",
		Setting: minimum, Changes: []refusal.Change{{Setting: minimum, Value: "1024"}},
	}
}

func (b *builder) resolveNodes() error {
	nodes := cluster.NewBuilder(b.Cluster, b.log)
	described, groups, err := nodes.UnsizedGroups()
	if err != nil {
		return err
	}
	b.Partitions = []cluster.Partition{{Exclusive: true, Total: &resource.Resource{}}}
	for i, g := range groups {
		size := described[i].Size
		if size.VCores != 0 || len(size.Other) > 0 {
			b.log.NoteOnce(fmt.Sprintf("Hadoop %s schedules memory alone, so a node's other resources are ignored.", b.Release))
		}
		if size.MemoryMB != 0 {
			g.Size = &resource.Resource{MemoryMB: size.MemoryMB}
		} else if g.Registers {
			s := g.Conf.Get("yarn.nodemanager.resource.memory-mb")
			g.Sources = map[string]conf.Setting{resource.MemoryType: s}
			if mb, ok := b.log.Int(s, 8192, refusal.StopsNode); ok {
				g.Size = &resource.Resource{MemoryMB: int64(max(mb, 0))}
			}
		}
		b.NodeGroups = append(b.NodeGroups, g)
		nodes.AddToPartition(g, false)
	}
	return nil
}
