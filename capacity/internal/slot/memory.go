package slot

import (
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
)

// NoMemoryLimit is the size that MRv1 gives to a memory setting that is unset, negative or malformed.
const NoMemoryLimit = -1

// BytesPerMB converts MRv1's older settings, which are in bytes.
const BytesPerMB = 1 << 20

// A MemorySetting is one of MRv1's memory settings with the size that Hadoop reads from it.
type MemorySetting struct {
	conf.Setting
	MB int64
}

// TaskMemory holds MRv1's memory settings for one kind of task.
type TaskMemory struct {
	// Slot is the size of a slot, Ceiling the most that a task may ask for, and Request what jobs ask for.
	Slot, Ceiling, Request MemorySetting
}

// Memory holds MRv1's memory settings.
type Memory struct {
	Map, Reduce TaskMemory
	// Enabled says whether tasks are scheduled by memory, which takes both slot sizes and both ceilings.
	Enabled refusal.Verdict
}

// Of returns the settings for a kind of request.
func (s *Memory) Of(kind string) TaskMemory { return ByKind(kind, s.Map, s.Reduce) }

// Switches returns the four settings that turn memory scheduling on.
func (s *Memory) Switches() []MemorySetting {
	return []MemorySetting{s.Map.Slot, s.Reduce.Slot, s.Map.Ceiling, s.Reduce.Ceiling}
}

// ReadMemory reads a size of which so many units make a megabyte.
func ReadMemory(s conf.Setting, perMB int64) MemorySetting {
	n, _ := s.Long(NoMemoryLimit) // Callers ask whether the setting is Known.
	if n < 0 {
		return MemorySetting{s, NoMemoryLimit}
	}
	return MemorySetting{s, n / perMB}
}
