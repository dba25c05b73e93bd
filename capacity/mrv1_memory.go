package capacity

import (
	"fmt"
	"math"

	"caplint/internal/jvm"
	"caplint/internal/ruleid"
)

// NoMemoryLimit is the size that MRv1 gives to a memory setting that is unset, negative or malformed.
const NoMemoryLimit = -1

const bytesPerMB = 1 << 20

// A MemorySetting is one of MRv1's memory settings with the size that Hadoop reads from it.
type MemorySetting struct {
	Setting
	MB int64
}

// TaskMemory holds MRv1's memory settings for one kind of task.
type TaskMemory struct {
	// Slot is the size of a slot, Ceiling the most that a task may ask for, and Request what jobs ask for.
	Slot, Ceiling, Request MemorySetting
}

// SlotMemory holds MRv1's memory settings.
type SlotMemory struct {
	Map, Reduce TaskMemory
	// Enabled says whether tasks are scheduled by memory, which takes both slot sizes and both ceilings.
	Enabled Verdict
}

// Of returns the settings for a kind of request.
func (s *SlotMemory) Of(kind string) TaskMemory { return byTaskKind(kind, s.Map, s.Reduce) }

// Switches returns the four settings that turn memory scheduling on.
func (s *SlotMemory) Switches() []MemorySetting {
	return []MemorySetting{s.Map.Slot, s.Reduce.Slot, s.Map.Ceiling, s.Reduce.Ceiling}
}

func (m *Model) resolveSlotMemory() {
	memory := &SlotMemory{Map: m.taskMemory(KindMap), Reduce: m.taskMemory(KindReduce), Enabled: Yes}
	for _, s := range memory.Switches() {
		if !s.Known() {
			memory.Enabled = Unknown
		} else if s.MB == NoMemoryLimit {
			memory.Enabled = No
			break
		}
	}
	m.SlotMemory = memory
}

// taskMemory mirrors JobTracker.initializeTaskMemoryRelatedConfig and JobConf.getMemoryForMapTask.
// The old keys, in bytes, win: the ceiling's whenever it is present, the request's only if it is valid.
func (m *Model) taskMemory(kind string) TaskMemory {
	tracker, client := m.Conf(ResourceManager), m.Conf(JobClient)
	memory := TaskMemory{
		Slot:    memorySetting(tracker.Get("mapred.cluster."+kind+".memory.mb"), 1),
		Ceiling: memorySetting(tracker.Get("mapred.cluster.max."+kind+".memory.mb"), 1),
		Request: memorySetting(client.Get("mapred.job."+kind+".memory.mb"), 1),
	}
	if old := tracker.Get("mapred.task.limit.maxvmem"); old.Exists() {
		memory.Ceiling = memorySetting(old, bytesPerMB)
	}
	if old := memorySetting(client.Get("mapred.task.maxvmem"), bytesPerMB); old.MB != NoMemoryLimit || !old.Known() {
		memory.Request = old
	}
	return memory
}

func memorySetting(s Setting, perMB int64) MemorySetting {
	n, _ := s.Long(NoMemoryLimit) // Callers ask whether the setting is Known.
	if n < 0 {
		return MemorySetting{s, NoMemoryLimit}
	}
	return MemorySetting{s, n / perMB}
}

// TaskBudget returns the virtual memory, in MB, that a TaskTracker of the group lets all its tasks use,
// and whether it watches them at all (TaskTracker.initializeMemoryManagement). An unset slot size counts as -1 MB.
func (g NodeGroup) TaskBudget() (mb int64, watched bool) {
	if g.Slots == nil {
		return 0, false
	}
	mapSlot, mapErr := g.Conf.Get("mapred.cluster.map.memory.mb").Long(NoMemoryLimit)
	reduceSlot, reduceErr := g.Conf.Get("mapred.cluster.reduce.memory.mb").Long(NoMemoryLimit)
	if mapErr != nil || reduceErr != nil {
		return 0, false
	}
	if mb = int64(g.Slots.Map)*mapSlot + int64(g.Slots.Reduce)*reduceSlot; mb >= 0 {
		return mb, true
	}
	each := memorySetting(g.Conf.Get("mapred.task.default.maxvmem"), 1).MB
	limit := memorySetting(g.Conf.Get("mapred.task.limit.maxvmem"), 1).MB
	if each == NoMemoryLimit || each > limit {
		return 0, false
	}
	return int64(g.Slots.Map+g.Slots.Reduce) * (each / bytesPerMB), true
}

// slotCharge mirrors JobConf.computeNumSlotsPerMap.
func slotCharge(requestMB, slotMB int64) int {
	return int(jvm.Int(math.Ceil(float64(float32(requestMB) / float32(slotMB)))))
}

// checkJobMemory mirrors JobTracker.checkMemoryRequirements, which judges a job by both of its requests.
// The given request stands in for the configured one of its kind.
func (m *Model) checkJobMemory(r Request) (Verdict, *Refusal) {
	if m.SlotMemory.Enabled == No {
		return Yes, nil
	}
	if m.SlotMemory.Enabled == Unknown {
		return Unknown, nil
	}
	job := *m.SlotMemory
	byTaskKind(r.Kind, &job.Map, &job.Reduce).Request = slotRequestMemory(r)
	sizes := fmt.Sprintf("(%d memForMapTasks %d memForReduceTasks): ", job.Map.Request.MB, job.Reduce.Request.MB)
	kinds := byTaskKind(r.Kind, []string{KindMap, KindReduce}, []string{KindReduce, KindMap})
	for _, kind := range kinds {
		if task := job.Of(kind); task.Request.MB > task.Ceiling.MB {
			return No, &Refusal{
				Code: ruleid.TaskMemoryAboveCeiling, Effect: StopsJob,
				Message: fmt.Sprintf("a %s task asks for %d MB, above the ceiling of %d MB", kind, task.Request.MB, task.Ceiling.MB),
				Hadoop:  sizes + "Exceeds the cluster's max-memory-limit.",
				Remedy:  fmt.Sprintf("Ask for %d MB at most, or raise %s.", task.Ceiling.MB, task.Ceiling.Key),
				Setting: task.Request.Setting, Related: []Setting{task.Ceiling.Setting},
			}
		}
	}
	verdict := Yes
	for _, kind := range kinds {
		switch task := job.Of(kind); {
		case !task.Request.Known():
			verdict = Unknown
		case task.Request.MB == NoMemoryLimit:
			size := min(task.Slot.MB, task.Ceiling.MB)
			return No, &Refusal{
				Code: ruleid.TaskMemoryUnset, Effect: StopsJob,
				Message: fmt.Sprintf("memory scheduling is on and %s gives no size, so every job that does not set it is refused", task.Request.Key),
				Hadoop:  sizes + "Invalid job requirements.",
				Remedy:  fmt.Sprintf("Set %s, for example to %d. It does not default to the slot size, and a job needs it even if it has no %s task.", task.Request.Key, size, kind),
				Setting: task.Request.Setting, Related: []Setting{task.Slot.Setting},
				Changes: []Change{{Setting: task.Request.Setting, File: MapredSite, Value: fmt.Sprint(size)}},
			}
		}
	}
	return verdict, nil
}

func slotRequestMemory(r Request) MemorySetting {
	if r.Size == nil || r.Size.MemoryMB < 0 {
		return MemorySetting{r.Memory, NoMemoryLimit}
	}
	return MemorySetting{r.Memory, r.Size.MemoryMB}
}
