package mrv1

import (
	"fmt"
	"math"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/slot"
	"caplint/internal/jvm"
	"caplint/internal/ruleid"
)

func (b *builder) resolveSlotMemory() {
	memory := &slot.Memory{Map: b.taskMemory(request.KindMap), Reduce: b.taskMemory(request.KindReduce), Enabled: refusal.Yes}
	for _, s := range memory.Switches() {
		if !s.Known() {
			memory.Enabled = refusal.Unknown
		} else if s.MB == slot.NoMemoryLimit {
			memory.Enabled = refusal.No
			break
		}
	}
	b.SlotMemory = memory
}

// taskMemory mirrors JobTracker.initializeTaskMemoryRelatedConfig and JobConf.getMemoryForMapTask.
// The old keys, in bytes, win: the ceiling's whenever it is present, the request's only if it is valid.
func (sc *Scheduler) taskMemory(kind string) slot.TaskMemory {
	tracker, client := sc.Conf(conf.ResourceManager), sc.Conf(conf.JobClient)
	memory := slot.TaskMemory{
		Slot:    slot.ReadMemory(tracker.Get("mapred.cluster."+kind+".memory.mb"), 1),
		Ceiling: slot.ReadMemory(tracker.Get("mapred.cluster.max."+kind+".memory.mb"), 1),
		Request: slot.ReadMemory(client.Get("mapred.job."+kind+".memory.mb"), 1),
	}
	if old := tracker.Get("mapred.task.limit.maxvmem"); old.Exists() {
		memory.Ceiling = slot.ReadMemory(old, slot.BytesPerMB)
	}
	if old := slot.ReadMemory(client.Get("mapred.task.maxvmem"), slot.BytesPerMB); old.MB != slot.NoMemoryLimit || !old.Known() {
		memory.Request = old
	}
	return memory
}

// slotCharge mirrors JobConf.computeNumSlotsPerMap.
func slotCharge(requestMB, slotMB int64) int {
	return int(jvm.Int(math.Ceil(float64(float32(requestMB) / float32(slotMB)))))
}

// checkJobMemory mirrors JobTracker.checkMemoryRequirements, which judges a job by both of its requests.
// The given request stands in for the configured one of its kind.
func (sc *Scheduler) checkJobMemory(r request.Request) (refusal.Verdict, *refusal.Refusal) {
	if sc.SlotMemory.Enabled == refusal.No {
		return refusal.Yes, nil
	}
	if sc.SlotMemory.Enabled == refusal.Unknown {
		return refusal.Unknown, nil
	}
	job := *sc.SlotMemory
	slot.ByKind(r.Kind, &job.Map, &job.Reduce).Request = slotRequestMemory(r)
	sizes := fmt.Sprintf("(%d memForMapTasks %d memForReduceTasks): ", job.Map.Request.MB, job.Reduce.Request.MB)
	kinds := slot.ByKind(r.Kind, []string{request.KindMap, request.KindReduce}, []string{request.KindReduce, request.KindMap})
	for _, kind := range kinds {
		if task := job.Of(kind); task.Request.MB > task.Ceiling.MB {
			return refusal.No, &refusal.Refusal{
				Code: ruleid.TaskMemoryAboveCeiling, Effect: refusal.StopsJob,
				Message: fmt.Sprintf("a %s task asks for %d MB, above the ceiling of %d MB", kind, task.Request.MB, task.Ceiling.MB),
				Hadoop:  sizes + "Exceeds the cluster's max-memory-limit.",
				Remedy:  fmt.Sprintf("Ask for %d MB at most, or raise %s.", task.Ceiling.MB, task.Ceiling.Key),
				Setting: task.Request.Setting, Related: []conf.Setting{task.Ceiling.Setting},
			}
		}
	}
	verdict := refusal.Yes
	for _, kind := range kinds {
		switch task := job.Of(kind); {
		case !task.Request.Known():
			verdict = refusal.Unknown
		case task.Request.MB == slot.NoMemoryLimit:
			size := min(task.Slot.MB, task.Ceiling.MB)
			return refusal.No, &refusal.Refusal{
				Code: ruleid.TaskMemoryUnset, Effect: refusal.StopsJob,
				Message: fmt.Sprintf("memory scheduling is on and %s gives no size, so every job that does not set it is refused",
					task.Request.Key),
				Hadoop: sizes + "Invalid job requirements.",
				Remedy: fmt.Sprintf("Set %s, for example to %d. It does not default to the slot size, "+
					"and a job needs it even if it has no %s task.", task.Request.Key, size, kind),
				Setting: task.Request.Setting, Related: []conf.Setting{task.Slot.Setting},
				Changes: []refusal.Change{{Setting: task.Request.Setting, File: conf.MapredSite, Value: fmt.Sprint(size)}},
			}
		}
	}
	return verdict, nil
}

func slotRequestMemory(r request.Request) slot.MemorySetting {
	if r.Size == nil || r.Size.MemoryMB < 0 {
		return slot.MemorySetting{Setting: r.Memory, MB: slot.NoMemoryLimit}
	}
	return slot.MemorySetting{Setting: r.Memory, MB: r.Size.MemoryMB}
}
