package findings

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/xmlconf"
)

// mostProperties bounds a file that is resolved again for other releases. A larger one is left out of that.
const mostProperties = 2000

// OnGuessedRelease is Of for a model whose release nobody named. A finding of at least the given severity that does not hold
// on an older release which the files could be for says from which it holds, and such a warning becomes info.
func OnGuessedRelease(m *capacity.Model, least lint.Severity) []lint.Finding {
	found := Of(m)
	var doubted []*lint.Finding
	ids := map[string]bool{}
	for i := range found {
		if f := &found[i]; f.Severity >= least && !isSameOnAllReleases(f.Rule) {
			doubted, ids[f.Rule] = append(doubted, f), true
		}
	}
	if len(doubted) == 0 || !m.Loads {
		return found
	}
	s := &survey{
		input:    without(m.Input, func(_ string, d *xmlconf.Document) bool { return len(d.Properties) > mostProperties }),
		rules:    slices.DeleteFunc(slices.Clone(allRules()), func(r lint.Rule) bool { return !ids[r.ID] }),
		outcomes: map[release.Release]outcome{},
	}
	guess, releases := release.Named(m.Release), possibleReleases(m)
	if len(s.input.Skipped) == len(m.Input.Skipped) {
		s.outcomes[guess] = newOutcome(m, found)
	}
	// The files are not for a release that refuses them, unless the guess does too.
	if m.Starts != capacity.No {
		releases = releases[s.first(releases, func(o outcome) bool { return o.starts }):]
	}
	for _, f := range doubted {
		if !s.on(guess).has(f) {
			continue // It needs a file that is left out.
		}
		if first := s.first(releases, func(o outcome) bool { return o.has(f) }); first > 0 {
			f.Message += fmt.Sprintf(" (from Hadoop %s, not on %s)", releases[first], releases[first-1])
			f.Remedy = strings.TrimSpace(f.Remedy + " Name the release that you run with --hadoop.")
			if f.Severity == lint.Warning {
				f.Severity = lint.Info
			}
		}
	}
	return found
}

// isSameOnAllReleases spares the usual findings a second look: these rules go by the files, and by nothing that a release changed.
func isSameOnAllReleases(rule string) bool {
	return slices.Contains([]string{
		"key-misspelt", "key-unknown", "key-repeated", "key-of-mrv1", "final-overridden", "queue-unlisted", "queue-path-wrong",
		"jobs-run-locally", "default-queue-unusable", "shuffle-service-missing", "node-size-default", "user-limit-below-maximum",
		"unknown-value", lint.StaleSuppression,
	}, rule)
}

// possibleReleases returns the releases of the guess's kind, up to the guess, from the first that has every key which the files set.
func possibleReleases(m *capacity.Model) []release.Release {
	guess := release.Named(m.Release)
	releases := slices.DeleteFunc(release.All()[:guess+1], func(r release.Release) bool {
		return r.Has(release.MRv1) != guess.Has(release.MRv1) || r.Has(release.EarlyYARN)
	})
	seen := map[string]bool{}
	for _, d := range m.Input.Files {
		for i := 0; d != nil && i < min(len(d.Properties), mostProperties); i++ {
			name := d.Properties[i].Name
			kind := name
			if strings.HasPrefix(name, capacity.SchedulerPrefix+"root.") {
				kind = name[strings.LastIndexByte(name, '.'):] // One queue's setting stands for that of all.
			}
			if !seen[kind] {
				seen[kind] = true
				with := release.ReleasesWith(name)
				releases = releases[max(slices.IndexFunc(releases, func(r release.Release) bool { return r.Has(with) }), 0):]
			}
		}
	}
	return releases
}

// A survey lints one input on several releases, each when it is first asked for.
type survey struct {
	input    capacity.Input
	rules    []lint.Rule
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

// An outcome is what one release makes of the files.
type outcome struct {
	starts bool
	// named holds the gravest finding of each identity, and warned the places that have a warning or an error.
	named  map[string]lint.Severity
	warned map[xmlconf.Span]bool
}

func newOutcome(m *capacity.Model, found []lint.Finding) outcome {
	o := outcome{starts: m.Starts != capacity.No, named: map[string]lint.Severity{}, warned: map[xmlconf.Span]bool{}}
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
