// Package check has what the rules share: the scopes to which a check applies, and look-ups of requests and settings.
package check

import (
	"caplint/capacity"
	"caplint/internal/release"
	"caplint/lint"
)

// A scope is the releases and schedulers to which a check applies. The lists of rules declare it, so that a check need not ask.
type Scope func(*capacity.Model) bool

// The scopes.
var (
	MRv1 = ReleasesWith(release.MRv1)
	YARN = ReleasesWith(release.YARN)
	// YARN2 is 2.2 and later.
	YARN2 = YARN.Except(ReleasesWith(release.EarlyYARN))

	// CapacityScheduler is that of any release: on MRv1, CapacityTaskScheduler.
	CapacityScheduler  Scope = func(m *capacity.Model) bool { return m.Scheduler == capacity.SchedulerCapacity }
	CapacityScheduler2       = YARN2.And(CapacityScheduler)
	NodeLabels         Scope = (*capacity.Model).UsesLabels
	DominantCalculator Scope = func(m *capacity.Model) bool { return m.Allocation.Dominant }
	// MapReduceOnYARN is where the client submits its jobs to the ResourceManager.
	MapReduceOnYARN = YARN.And(func(m *capacity.Model) bool { return FrameworkOf(m).Value == "yarn" })
)

// ReleasesWith is the releases that have the trait.
func ReleasesWith(t release.Trait) Scope {
	return func(m *capacity.Model) bool { return release.Named(m.Release).Has(t) }
}

// ReleasesWithKey is the releases that have the key.
func ReleasesWithKey(name string) Scope {
	return func(m *capacity.Model) bool {
		_, known := release.Named(m.Release).Key(name)
		return known
	}
}

// And is what both scopes hold.
func (s Scope) And(other Scope) Scope {
	return func(m *capacity.Model) bool { return s(m) && other(m) }
}

// Or is what either scope holds.
func (s Scope) Or(other Scope) Scope {
	return func(m *capacity.Model) bool { return s(m) || other(m) }
}

// Except is what the other scope does not hold.
func (s Scope) Except(other Scope) Scope {
	return func(m *capacity.Model) bool { return s(m) && !other(m) }
}

// On limits a check to a scope.
func On(s Scope, check func(*lint.Pass)) func(*lint.Pass) {
	return func(p *lint.Pass) {
		if s(p.Model) {
			check(p)
		}
	}
}

// AllOn limits the check of each rule to a scope. The model's refusals are reported whatever the scope.
func AllOn(s Scope, rules []lint.Rule) []lint.Rule {
	for i, r := range rules {
		if r.Check != nil {
			rules[i].Check = On(s, r.Check)
		}
	}
	return rules
}

// Each joins the checks of a rule that has one for each of several scopes.
func Each(checks ...func(*lint.Pass)) func(*lint.Pass) {
	return func(p *lint.Pass) {
		for _, check := range checks {
			check(p)
		}
	}
}

// GivesWayTo names rules to which one gives way, besides those that precedence has for it.
func GivesWayTo(ids ...string) []*lint.Rule {
	rules := make([]*lint.Rule, len(ids))
	for i, id := range ids {
		rules[i] = &lint.Rule{ID: id}
	}
	return rules
}
