package capacity

import "caplint/capacity/internal/slot"

// Slots counts MRv1 task slots.
type Slots = slot.Slots

// SlotCountKey returns the key that gives a TaskTracker its slots for a kind of request.
func SlotCountKey(kind string) string { return slot.CountKey(kind) }

// NoMemoryLimit is the size that MRv1 gives to a memory setting that is unset, negative or malformed.
const NoMemoryLimit = slot.NoMemoryLimit

// A MemorySetting is one of MRv1's memory settings with the size that Hadoop reads from it.
type MemorySetting = slot.MemorySetting

// TaskMemory holds MRv1's memory settings for one kind of task.
type TaskMemory = slot.TaskMemory

// SlotMemory holds MRv1's memory settings.
type SlotMemory = slot.Memory

// QueueSlots is an MRv1 queue's part of the cluster's slots.
type QueueSlots = slot.QueueSlots
