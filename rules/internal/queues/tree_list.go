package queues

import (
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// TreeRules returns the rules on the tree of queues.
func TreeRules() []lint.Rule {
	return []lint.Rule{
		{ID: ruleid.RootWithoutQueues, Severity: lint.Error},
		{ID: ruleid.MalformedQueueList, Severity: lint.Error, Check: checkQueueLists},
		{ID: ruleid.DuplicateLeafName, Severity: lint.Error},
		{ID: ruleid.ReservableParent, Severity: lint.Error},
		{ID: ruleid.TooManyQueues, Severity: lint.Error},
		{ID: ruleid.InvalidQueueState, Severity: lint.Error},
		{ID: ruleid.RunningUnderStoppedParent, Severity: lint.Error},
		{ID: ruleid.LabelOutsideParent, Severity: lint.Error},
		{ID: ruleid.DefaultLabelInaccessible, Severity: lint.Error},
		{ID: ruleid.IncompleteLabelKey, Severity: lint.Error},
		{ID: ruleid.QueueAllocationAboveCluster, Severity: lint.Error},
		{ID: ruleid.InvalidQueueAllocation, Severity: lint.Error},
		{ID: ruleid.DefaultLifetimeAboveMaximum, Severity: lint.Error},
		{ID: ruleid.UserWeightOutOfRange, Severity: lint.Error},
		{ID: ruleid.InvalidPolicy, Severity: lint.Error},
		{ID: ruleid.UnknownSchedulerStore, Severity: lint.Error},
		{ID: "queue-allocation-too-small", Severity: lint.Warning, Check: checkQueueAllocations},
		{ID: ruleid.AutoCreationFails, Severity: lint.Warning, Check: check.On(check.CapacityScheduler2, checkAutoCreation)},
	}
}
