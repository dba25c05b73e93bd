package findings

import (
	"slices"
	"sort"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/xmlconf"
)

// A survey lints one input on several releases, each when it is first asked for.
type survey struct {
	input    capacity.Input
	rules    []lint.Rule
	guess    release.Release
	outcomes map[release.Release]outcome
}

func (s *survey) on(r release.Release) outcome {
	if _, done := s.outcomes[r]; !done {
		in := s.input
		in.Release, s.outcomes[r] = r.String(), outcome{}
		if m, err := capacity.Resolve(in); err == nil {
			s.outcomes[r] = newOutcome(m, lint.Run(m, s.rules))
		}
	}
	return s.outcomes[r]
}

// first returns the index of the release from which something holds. It takes that to hold on the last, and to change once.
func (s *survey) first(releases []release.Release, holds func(outcome) bool) int {
	last := len(releases) - 1
	holdsAt := func(at int) bool { return at == last || holds(s.on(releases[at])) }
	if holdsAt(0) {
		return 0
	}
	// Most changed with 3.0, which is quicker to try than to search for.
	if at := slices.IndexFunc(releases, func(r release.Release) bool { return r.Has(release.NeedsJava8) }); at > 0 &&
		!holdsAt(at-1) && holdsAt(at) {
		return at
	}
	return sort.Search(last, holdsAt)
}

// firstOfLastRun is first for what may come and go. It tries each release from the last backwards, and so is slower.
func (s *survey) firstOfLastRun(releases []release.Release, holds func(outcome) bool) int {
	at := len(releases) - 1
	for at > 0 && holds(s.on(releases[at-1])) {
		at--
	}
	return at
}

// An outcome is what one release makes of the files.
type outcome struct {
	starts bool
	// named holds the gravest finding of each identity, and warned the places that have a warning or an error.
	named  map[string]lint.Severity
	warned map[xmlconf.Span]bool
	// refusals holds the identities of the findings that stop start-up.
	refusals []string
}

func newOutcome(m *capacity.Model, found []lint.Finding) outcome {
	o := outcome{starts: m.Starts != capacity.No, named: map[string]lint.Severity{}, warned: map[xmlconf.Span]bool{}}
	for _, r := range m.Refusals {
		if r.Effect == capacity.StopsStart {
			o.refusals = append(o.refusals, lint.FromRefusal(r).Identity())
		}
	}
	for _, f := range found {
		o.named[f.Identity()] = max(o.named[f.Identity()], f.Severity)
		if f.Severity >= lint.Warning && f.Setting.IsSet() {
			o.warned[f.Span] = true
		}
	}
	return o
}

// has reports whether the release finds the same mistake, if under another rule.
func (o outcome) has(f *lint.Finding) bool {
	return o.named[f.Identity()] >= min(f.Severity, lint.Warning) || f.Setting.IsSet() && o.warned[f.Span]
}

// refusesOtherwiseThan reports whether the release does not start for a reason that the other lacks. It may word one mistake otherwise.
func (o outcome) refusesOtherwiseThan(other outcome) bool {
	return slices.ContainsFunc(o.refusals, func(identity string) bool { return other.named[identity] == 0 })
}
