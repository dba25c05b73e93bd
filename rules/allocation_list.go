package rules

import (
	"caplint/internal/ruleid"
	"caplint/lint"
)

func allocationRules() []lint.Rule {
	return allOn(yarn, []lint.Rule{
		{ID: ruleid.SchedulerClassMissing, Severity: lint.Error},
		{ID: ruleid.MinimumAllocationNotPositive, Severity: lint.Error},
		{ID: ruleid.MinimumAllocationAboveMaximum, Severity: lint.Error},
		{ID: ruleid.ResourceTypeInvalid, Severity: lint.Error},
		{ID: ruleid.ResourceTypeNeedsDominant, Severity: lint.Error},
		{ID: ruleid.ResourceTypeUnlisted, Severity: lint.Error},
		{ID: ruleid.ResourceAmountInvalid, Severity: lint.Error},
		{ID: ruleid.NodeBelowMinimum, Severity: lint.Error},
		{ID: ruleid.RequestInvalid, Severity: lint.Error, Check: checkRefusedRequests(ruleid.RequestInvalid)},
		{ID: ruleid.RequestAboveMaximum, Severity: lint.Error, Check: checkRefusedRequests(ruleid.RequestAboveMaximum)},
	})
}
