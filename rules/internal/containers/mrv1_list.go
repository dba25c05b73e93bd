package containers

import (
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// MRv1Rules are those of MRv1, and the classic faults that began there or in early YARN.
func MRv1Rules() []lint.Rule {
	slotQueues := check.MRv1.And(check.CapacityScheduler)
	return []lint.Rule{
		{ID: ruleid.SlotSettingOutOfRange, Severity: lint.Error},
		{
			ID: ruleid.TaskMemoryAboveCeiling, Severity: lint.Error,
			Check: check.On(check.MRv1, reportSlotRefusals(ruleid.TaskMemoryAboveCeiling)),
		},
		{ID: ruleid.TaskMemoryUnset, Severity: lint.Error, Check: check.On(check.MRv1, reportSlotRefusals(ruleid.TaskMemoryUnset))},
		{ID: "memory-check-incomplete", Severity: lint.Warning, Check: check.On(check.MRv1, checkMemoryCheck)},
		{
			ID: "zero-memory-request", Severity: lint.Warning,
			Check: check.Each(check.On(check.YARN, checkZeroMemory), check.On(slotQueues, checkZeroSlotMemory)),
		},
		{ID: "queue-without-slots", Severity: lint.Warning, Check: check.On(slotQueues, checkQueueWithoutSlots)},
		{ID: "slots-truncated", Severity: lint.Info, Check: check.On(slotQueues, checkSlotsTruncated)},
		{ID: "slot-maximum-not-enforced", Severity: lint.Warning, Check: check.On(slotQueues, checkSlotMaximum)},
	}
}
