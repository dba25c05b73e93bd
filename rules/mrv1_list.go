package rules

import (
	"caplint/internal/ruleid"
	"caplint/lint"
)

// mrv1Rules are those of MRv1, and the classic faults that began there or in early YARN.
func mrv1Rules() []lint.Rule {
	slotQueues := mrv1.and(capacityScheduler)
	return []lint.Rule{
		{ID: ruleid.SlotSettingOutOfRange, Severity: lint.Error},
		{ID: ruleid.TaskMemoryAboveCeiling, Severity: lint.Error, Check: on(mrv1, reportSlotRefusals(ruleid.TaskMemoryAboveCeiling))},
		{ID: ruleid.TaskMemoryUnset, Severity: lint.Error, Check: on(mrv1, reportSlotRefusals(ruleid.TaskMemoryUnset))},
		{ID: "memory-check-incomplete", Severity: lint.Warning, Check: on(mrv1, checkMemoryCheck)},
		{ID: "zero-memory-request", Severity: lint.Warning, Check: each(on(yarn, checkZeroMemory), on(slotQueues, checkZeroSlotMemory))},
		{ID: "queue-without-slots", Severity: lint.Warning, Check: on(slotQueues, checkQueueWithoutSlots)},
		{ID: "slots-truncated", Severity: lint.Info, Check: on(slotQueues, checkSlotsTruncated)},
		{ID: "slot-maximum-not-enforced", Severity: lint.Warning, Check: on(slotQueues, checkSlotMaximum)},
	}
}
