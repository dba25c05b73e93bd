package queues

import (
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// ShareRules returns the rules on capacities.
func ShareRules() []lint.Rule {
	return check.AllOn(check.CapacityScheduler2, []lint.Rule{
		{ID: ruleid.InvalidCapacity, Severity: lint.Error},
		{ID: ruleid.CapacityOutOfRange, Severity: lint.Error, Check: checkMaximumRange},
		{ID: ruleid.MissingCapacity, Severity: lint.Error},
		{ID: ruleid.CapacitySum, Severity: lint.Error},
		{ID: ruleid.CapacityUnderEmptyParent, Severity: lint.Error},
		{ID: ruleid.MixedCapacityModes, Severity: lint.Error},
		{ID: ruleid.MaximumBelowCapacity, Severity: lint.Error},
		{ID: ruleid.ChildExceedsParent, Severity: lint.Error},
		{ID: ruleid.LabelMissingOnParent, Severity: lint.Error},
		{ID: "capacity-ignored", Severity: lint.Warning, Check: checkUnreadCapacities},
		{ID: "capacity-sum-unchecked", Severity: lint.Warning, Check: checkUncheckedSums},
		{
			ID: "guarantees-scaled-down", Severity: lint.Warning, Check: checkScaledGuarantees,
			GivesWayTo: check.GivesWayTo("capacity-sum-unchecked"),
		},
	})
}
