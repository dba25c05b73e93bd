// Package rules is caplint's catalogue: its opinions, their fixes and their pages.
package rules

import (
	"slices"

	"caplint/lint"
)

// All returns every rule. Their order decides nothing.
func All() []lint.Rule {
	return link(slices.Concat(
		fileRules(),
		treeRules(),
		shareRules(),
		allocationRules(),
		placementRules(),
		mrv1Rules(),
		keyRules(),
		sizeRules(),
		queueRules(),
		engineRules(),
		fairRules(),
		preemptionRules(),
		[]lint.Rule{{ID: lint.StaleSuppression, Severity: lint.Warning}},
	))
}
