package rules

import (
	"caplint/capacity"
	"caplint/internal/release"
	"caplint/lint"
)

// A scope is the releases and schedulers to which a check applies. The lists of rules declare it, so that a check need not ask.
type scope func(*capacity.Model) bool

var (
	mrv1 = releasesWith(release.MRv1)
	yarn = releasesWith(release.YARN)
	// yarn2 is 2.2 and later.
	yarn2 = yarn.except(releasesWith(release.EarlyYARN))

	// capacityScheduler is that of any release: on MRv1, CapacityTaskScheduler.
	capacityScheduler  scope = func(m *capacity.Model) bool { return m.Scheduler == capacity.SchedulerCapacity }
	capacityScheduler2       = yarn2.and(capacityScheduler)
	nodeLabels         scope = (*capacity.Model).UsesLabels
	dominantCalculator scope = func(m *capacity.Model) bool { return m.Allocation.Dominant }
	// mapReduceOnYARN is where the client submits its jobs to the ResourceManager.
	mapReduceOnYARN = yarn.and(func(m *capacity.Model) bool { return frameworkOf(m).Value == "yarn" })
)

func releasesWith(t release.Trait) scope {
	return func(m *capacity.Model) bool { return release.Named(m.Release).Has(t) }
}

func releasesWithKey(name string) scope {
	return func(m *capacity.Model) bool {
		_, known := release.Named(m.Release).Key(name)
		return known
	}
}

func (s scope) and(other scope) scope {
	return func(m *capacity.Model) bool { return s(m) && other(m) }
}

func (s scope) or(other scope) scope {
	return func(m *capacity.Model) bool { return s(m) || other(m) }
}

func (s scope) except(other scope) scope {
	return func(m *capacity.Model) bool { return s(m) && !other(m) }
}

// on limits a check to a scope.
func on(s scope, check func(*lint.Pass)) func(*lint.Pass) {
	return func(p *lint.Pass) {
		if s(p.Model) {
			check(p)
		}
	}
}

// allOn limits the check of each rule to a scope. The model's refusals are reported whatever the scope.
func allOn(s scope, rules []lint.Rule) []lint.Rule {
	for i, r := range rules {
		if r.Check != nil {
			rules[i].Check = on(s, r.Check)
		}
	}
	return rules
}

// each joins the checks of a rule that has one for each of several scopes.
func each(checks ...func(*lint.Pass)) func(*lint.Pass) {
	return func(p *lint.Pass) {
		for _, check := range checks {
			check(p)
		}
	}
}
