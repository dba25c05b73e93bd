package mrv1

import (
	"fmt"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/slot"
	"caplint/internal/ruleid"
)

const taskSchedulerKey = "mapred.jobtracker.taskScheduler"

func (b *builder) resolveTaskScheduler() {
	const pkg = "org.apache.hadoop.mapred."
	class := b.Conf(conf.ResourceManager).Get(taskSchedulerKey)
	switch name := strings.TrimSpace(class.Value); {
	case !b.log.Readable(class, refusal.StopsStart):
		b.SchedulerKind = cluster.SchedulerOther
		return
	case name == pkg+"CapacityTaskScheduler":
		b.SchedulerKind = cluster.SchedulerCapacity
	case !class.Exists(), name == pkg+"JobQueueTaskScheduler":
		b.SchedulerKind = cluster.SchedulerFIFO
	case name == pkg+"FairScheduler":
		b.SchedulerKind = cluster.SchedulerFair
	default:
		b.SchedulerKind, b.log.Undecided = cluster.SchedulerOther, true
	}
	if name := strings.TrimSpace(class.Value); name != class.Value {
		b.log.Refuse(refusal.Refusal{
			Code:    ruleid.SchedulerClassMissing,
			Message: "the scheduler's class name has white space around it, which this release does not trim",
			Hadoop:  "java.lang.ClassNotFoundException: " + class.Value,
			Remedy:  "Write the name with nothing between it and the value's tags.",
			Setting: class, Changes: []refusal.Change{{Setting: class, Value: name}},
		})
	}
	if b.SchedulerKind != cluster.SchedulerCapacity {
		b.log.Notes = append(b.log.Notes,
			fmt.Sprintf("%s is not CapacityTaskScheduler, so capacity-scheduler.xml is not read and queue shares are not modelled.",
				taskSchedulerKey))
	}
}

func (b *builder) resolveTaskTrackers() error {
	described, groups, err := cluster.NewBuilder(b.Cluster, b.log).UnsizedGroups()
	if err != nil {
		return err
	}
	total, known := slot.Slots{}, true
	for i := range groups {
		g := &groups[i]
		if !resource.IsZero(described[i].Size) {
			b.log.NoteOnce(fmt.Sprintf(
				"A TaskTracker offers slots, so the size given for its node is ignored. Its slots come from %s and %s.",
				slot.CountKey(request.KindMap), slot.CountKey(request.KindReduce)))
		}
		if !g.Registers {
			continue
		}
		maps, mapsKnown := b.log.Int(g.Conf.Get(slot.CountKey(request.KindMap)), 2, refusal.StopsNode)
		reduces, reducesKnown := b.log.Int(g.Conf.Get(slot.CountKey(request.KindReduce)), 2, refusal.StopsNode)
		if mapsKnown && reducesKnown {
			g.Slots = &slot.Slots{Map: max(maps, 0), Reduce: max(reduces, 0)}
			total.Map += g.Count * g.Slots.Map
			total.Reduce += g.Count * g.Slots.Reduce
		}
		known = known && g.Slots != nil && g.Count > 0
	}
	b.NodeGroups, b.Partitions = groups, []cluster.Partition{{Exclusive: true}}
	if known {
		b.Partitions[0].Slots = &total
	}
	return nil
}
