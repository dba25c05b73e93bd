// Package rules is caplint's catalogue: its opinions, their fixes and their pages.
package rules

import (
	"slices"

	"caplint/lint"
	"caplint/rules/internal/containers"
	"caplint/rules/internal/engines"
	"caplint/rules/internal/fair"
	"caplint/rules/internal/keys"
	"caplint/rules/internal/queues"
)

// All returns every rule. Their order decides nothing.
func All() []lint.Rule {
	return link(slices.Concat(
		keys.FileRules(),
		queues.TreeRules(),
		queues.ShareRules(),
		containers.AllocationRules(),
		queues.PlacementRules(),
		containers.MRv1Rules(),
		keys.KeyRules(),
		containers.SizeRules(),
		queues.QueueRules(),
		engines.Rules(),
		fair.Rules(),
		queues.PreemptionRules(),
		[]lint.Rule{{ID: lint.StaleSuppression, Severity: lint.Warning}},
	))
}
