package queues

import (
	"caplint/capacity"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// PreemptionRules returns the rules on preemption.
func PreemptionRules() []lint.Rule {
	return []lint.Rule{
		{ID: "guarantee-in-dead-zone", Severity: lint.Warning, Check: whenPreempting(checkDeadZone)},
		{
			ID: "borrower-not-preemptible", Severity: lint.Info, Check: whenPreempting(checkProtectedBorrower),
			GivesWayTo: check.GivesWayTo("preemption-cannot-act"),
		},
		{
			ID: "container-above-preemption-round", Severity: lint.Warning, Check: whenPreempting(checkContainerAboveRound),
			GivesWayTo: check.GivesWayTo("preemption-cannot-act"),
		},
		{ID: "balancing-never-kills", Severity: lint.Warning, Check: whenPreempting(checkBalanceWait)},
		{ID: "preemption-ambiguous-queue", Severity: lint.Warning, Check: whenPreempting(checkAmbiguousLeaf)},
	}
}

func whenPreempting(run func(*lint.Pass, *capacity.PreemptionPolicy)) func(*lint.Pass) {
	return func(p *lint.Pass) {
		if policy := p.Model.PreemptionPolicy(); policy != nil {
			run(p, policy)
		}
	}
}
