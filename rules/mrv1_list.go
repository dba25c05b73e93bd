package rules

import (
	"caplint/internal/ruleid"
	"caplint/lint"
)

// mrv1Rules are those of MRv1, and the classic faults that began there or in early YARN.
func mrv1Rules() []lint.Rule {
	return []lint.Rule{
		{ID: ruleid.SlotSettingOutOfRange, Severity: lint.Error},
		{ID: ruleid.TaskMemoryAboveCeiling, Severity: lint.Error, Check: reportSlotRefusals(ruleid.TaskMemoryAboveCeiling)},
		{ID: ruleid.TaskMemoryUnset, Severity: lint.Error, Check: reportSlotRefusals(ruleid.TaskMemoryUnset)},
		{ID: "memory-check-incomplete", Severity: lint.Warning, Check: checkMemoryCheck},
		{ID: "zero-memory-request", Severity: lint.Warning, Check: checkZeroMemory},
		{ID: "queue-without-slots", Severity: lint.Warning, Check: checkQueueWithoutSlots},
		{ID: "slots-truncated", Severity: lint.Info, Check: checkSlotsTruncated},
		{ID: "slot-maximum-not-enforced", Severity: lint.Warning, Check: checkSlotMaximum},
	}
}
