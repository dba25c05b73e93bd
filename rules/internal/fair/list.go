// Package fair has the rules on the Fair Scheduler.
package fair

import (
	"caplint/capacity"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// fairScheduler is the Fair Scheduler of the releases whose queues are modelled.
var fairScheduler = check.ReleasesWith(release.FairQueues).And(func(m *capacity.Model) bool {
	return m.Scheduler == capacity.SchedulerFair
})

// Rules are about the allocation file. Its elements share their names, so these rules do not ask whether a key is flagged.
func Rules() []lint.Rule {
	rules := []lint.Rule{
		{ID: ruleid.FairFileInvalid, Severity: lint.Error},
		{ID: ruleid.FairQueueInvalid, Severity: lint.Error},
		{ID: ruleid.FairValueInvalid, Severity: lint.Error},
		{ID: ruleid.FairPlacementInvalid, Severity: lint.Error},
		{ID: "fair-maximum-empty", Severity: lint.Warning, Check: checkFairEmptyMaximums},
		{ID: "fair-minimum-above-maximum", Severity: lint.Warning, Check: checkFairMinimumAboveMaximum},
		{ID: "fair-minimums-too-large", Severity: lint.Warning, Check: checkFairMinimums},
		{ID: "fair-default-caps-cluster", Severity: lint.Warning, Check: checkFairDefaults},
		{ID: "fair-queue-starts-no-job", Severity: lint.Warning, Check: checkFairNoJobStarts},
		{ID: "fair-placement-rejects-jobs", Severity: lint.Warning, Check: checkFairPlacement},
		{ID: "fair-preemption-inactive", Severity: lint.Warning, Check: checkFairPreemption},
		{ID: "fair-acl-left-open", Severity: lint.Warning, Check: checkFairOpenACLs},
	}
	for _, id := range []string{
		ruleid.FairQueueVanishes, ruleid.FairElementIgnored, ruleid.FairElementRepeated, ruleid.FairValueIgnored, ruleid.FairSharesOverflow,
	} {
		rules = append(rules, lint.Rule{ID: id, Severity: lint.Warning, Check: fairLosses(id)})
	}
	return check.AllOn(fairScheduler.And(func(m *capacity.Model) bool { return len(m.Queues) > 0 }), rules)
}

// fairLosses returns the check that reports the model's losses of one kind.
func fairLosses(id string) func(*lint.Pass) {
	return func(p *lint.Pass) {
		for _, l := range lint.Shared(p, (*capacity.Model).FairLosses) {
			if l.Code == id {
				p.Report(lint.Finding{Message: l.Message, Remedy: l.Remedy, Setting: l.Setting, Related: l.Related, Span: l.Span,
					Subject: l.Queue})
			}
		}
	}
}
