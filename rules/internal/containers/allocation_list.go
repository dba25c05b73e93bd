package containers

import (
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// AllocationRules returns the rules on requests and the bounds of an allocation.
func AllocationRules() []lint.Rule {
	return check.AllOn(check.YARN, []lint.Rule{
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
