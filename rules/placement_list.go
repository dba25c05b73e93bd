package rules

import (
	"caplint/internal/ruleid"
	"caplint/lint"
)

func placementRules() []lint.Rule {
	return []lint.Rule{
		{ID: ruleid.MappingSyntax, Severity: lint.Error},
		{ID: ruleid.MappingTarget, Severity: lint.Error},
		{ID: ruleid.PlacementRuleList, Severity: lint.Error},
		{ID: ruleid.PriorityACLSyntax, Severity: lint.Error},

		{ID: "mapping-ignored", Severity: lint.Warning, Check: checkMappingsIgnored},
		{ID: "mapping-never-matches", Severity: lint.Warning, Check: checkMappingsNeverMatch},
		{ID: "mapping-misses-queue", Severity: lint.Warning, Check: checkMappingsMissQueue},
		{ID: "mapping-ambiguous", Severity: lint.Warning, Check: checkMappingsAmbiguous},
		{ID: "mapping-field-unknown", Severity: lint.Warning, Check: checkMappingFields},
		{ID: ruleid.MappingRejectsJob, Severity: lint.Error},

		{ID: ruleid.JobQueueMissing, Severity: lint.Error, Check: checkJobQueues(ruleid.JobQueueMissing)},
		{ID: ruleid.JobQueueStopped, Severity: lint.Error, Check: checkJobQueues(ruleid.JobQueueStopped)},
		{ID: "default-queue-unusable", Severity: lint.Warning, Check: checkDefaultQueue},

		{ID: ruleid.JobACLDenied, Severity: lint.Error},
		{ID: "acl-misread", Severity: lint.Warning, Check: checkACLSpelling},
		{ID: "acl-not-enabled", Severity: lint.Warning, Check: checkACLsEnabled},
		{ID: "acl-left-open", Severity: lint.Warning, Check: checkACLsLeftOpen},
		{ID: "priority-acl-default-missing", Severity: lint.Warning, Check: checkPriorityDefaults},

		{ID: ruleid.RefreshQueueRemoved, Severity: lint.Error},
		{ID: ruleid.RefreshQueueMoved, Severity: lint.Error},
		{ID: ruleid.RefreshQueueConverted, Severity: lint.Error},
		{ID: ruleid.RefreshParentStopped, Severity: lint.Error},
		{ID: ruleid.RefreshAllocationLowered, Severity: lint.Error},
		{ID: ruleid.RefreshResourceType, Severity: lint.Error},
		{ID: ruleid.RefreshStore, Severity: lint.Error},
	}
}
