package queues

import (
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// PlacementRules returns the rules on mappings, ACLs and refreshes.
func PlacementRules() []lint.Rule {
	ruleLists := check.CapacityScheduler.And(check.ReleasesWith(release.PlacementRuleList))
	queuePaths := check.CapacityScheduler.And(check.ReleasesWith(release.SubmissionByPath))
	namedQueues := check.CapacityScheduler.Or(check.MRv1) // The JobTracker has queues under any scheduler.
	return []lint.Rule{
		{ID: ruleid.MappingSyntax, Severity: lint.Error},
		{ID: ruleid.MappingTarget, Severity: lint.Error},
		{ID: ruleid.PlacementRuleList, Severity: lint.Error},
		{ID: ruleid.PriorityACLSyntax, Severity: lint.Error},

		{ID: "mapping-ignored", Severity: lint.Warning, Check: check.On(ruleLists, checkMappingsIgnored)},
		{ID: "mapping-never-matches", Severity: lint.Warning, Check: check.On(check.CapacityScheduler2, checkMappingsNeverMatch)},
		{ID: "mapping-misses-queue", Severity: lint.Warning, Check: check.On(check.CapacityScheduler2, checkMappingsMissQueue)},
		{ID: "mapping-ambiguous", Severity: lint.Warning, Check: check.On(queuePaths, checkMappingsAmbiguous)},
		{ID: "mapping-field-unknown", Severity: lint.Warning, Check: check.On(check.CapacityScheduler2, checkMappingFields)},
		{ID: ruleid.MappingRejectsJob, Severity: lint.Error},

		{ID: ruleid.JobQueueMissing, Severity: lint.Error, Check: check.On(namedQueues, checkJobQueues(ruleid.JobQueueMissing))},
		{ID: ruleid.JobQueueStopped, Severity: lint.Error, Check: check.On(namedQueues, checkJobQueues(ruleid.JobQueueStopped))},
		{ID: "default-queue-unusable", Severity: lint.Warning, Check: check.On(namedQueues, checkDefaultQueue)},

		{ID: ruleid.JobACLDenied, Severity: lint.Error},
		{ID: "acl-misread", Severity: lint.Warning, Check: check.On(check.CapacityScheduler2, checkACLSpelling)},
		{ID: "acl-not-enabled", Severity: lint.Warning, Check: check.On(check.CapacityScheduler2, checkACLsEnabled)},
		{
			ID: "acl-left-open", Severity: lint.Warning, Check: check.On(check.CapacityScheduler2, checkACLsLeftOpen),
			GivesWayTo: check.GivesWayTo("acl-misread"),
		},
		{ID: "priority-acl-default-missing", Severity: lint.Warning, Check: check.On(check.CapacityScheduler2, checkPriorityDefaults)},

		{ID: ruleid.RefreshQueueRemoved, Severity: lint.Error},
		{ID: ruleid.RefreshQueueMoved, Severity: lint.Error},
		{ID: ruleid.RefreshQueueConverted, Severity: lint.Error},
		{ID: ruleid.RefreshParentStopped, Severity: lint.Error},
		{ID: ruleid.RefreshAllocationLowered, Severity: lint.Error},
		{ID: ruleid.RefreshResourceType, Severity: lint.Error},
		{ID: ruleid.RefreshStore, Severity: lint.Error},
	}
}
