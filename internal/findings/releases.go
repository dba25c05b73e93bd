package findings

import (
	"fmt"
	"slices"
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
		switch f := &found[i]; {
		case f.Rule == "key-too-new":
			f.Severity = lint.Info // It names the releases itself, and the key belies the guess.
		case f.Rule == "mapred-home-missing":
			// This is so common that it is worth knowing the answer without a survey.
			all := release.All()
			sayFrom(f, all, slices.IndexFunc(all, func(r release.Release) bool { return r.Has(release.ContainersGetWhitelistOnly) }))
		case f.Severity >= least && !isSameOnAllReleases(f.Rule):
			doubted, ids[f.Rule] = append(doubted, f), true
		}
	}
	if len(doubted) == 0 {
		return found
	}
	s := &survey{
		input: without(m.Input, func(d *xmlconf.Document) bool { return len(d.Properties) > mostProperties || d.Failure() != nil }),
		rules: slices.DeleteFunc(slices.Clone(allRules()), func(r lint.Rule) bool { return !ids[r.ID] }),
		guess: release.Named(m.Release), outcomes: map[release.Release]outcome{},
	}
	if len(s.input.Skipped) == len(m.Input.Skipped) {
		s.outcomes[s.guess] = newOutcome(m, found)
	}
	releases := s.possibleReleases()
	for _, f := range doubted {
		s.qualify(f, releasesWithKeysOf(f, releases))
	}
	return found
}

// qualify makes a finding say from which of the releases it holds, unless that is the first.
func (s *survey) qualify(f *lint.Finding, releases []release.Release) {
	guessed := s.on(s.guess)
	if !guessed.has(f) {
		return // It needs a file that is left out.
	}
	stopsStart := f.Severity == lint.Error && f.Effect == capacity.StopsStart
	holds := func(o outcome) bool { return o.has(f) || stopsStart && o.refusesOtherwiseThan(guessed) }
	search := s.first
	if f.Severity == lint.Error {
		search = s.firstOfLastRun
	}
	if first := search(releases, holds); first > 0 {
		sayFrom(f, releases, first)
	}
}

func sayFrom(f *lint.Finding, releases []release.Release, first int) {
	f.Message += fmt.Sprintf(" (from Hadoop %s, not on %s)", releases[first], releases[first-1])
	f.Remedy = strings.TrimSpace(f.Remedy + " Name the release that you run with --hadoop.")
	if f.Severity == lint.Warning {
		f.Severity = lint.Info
	}
}

// isSameOnAllReleases spares the usual findings a second look: these rules go by the files, and by nothing that a release changed.
func isSameOnAllReleases(rule string) bool {
	return slices.Contains([]string{
		"key-misspelt", "key-unknown", "key-repeated", "key-of-mrv1", "final-overridden", "queue-unlisted", "queue-path-wrong",
		"jobs-run-locally", "default-queue-unusable", "shuffle-service-missing", "node-size-default", "user-limit-below-maximum",
		"unknown-value", lint.StaleSuppression,
	}, rule)
}

// possibleReleases returns the releases of the guess's kind, up to the guess.
// The files are not for those that refuse them, unless the guess does too.
func (s *survey) possibleReleases() []release.Release {
	releases := slices.DeleteFunc(release.All()[:s.guess+1], func(r release.Release) bool {
		return r.Has(release.MRv1) != s.guess.Has(release.MRv1) || r.Has(release.EarlyYARN)
	})
	if !s.on(s.guess).starts {
		return releases
	}
	return releases[s.first(releases, func(o outcome) bool { return o.starts }):]
}

// releasesWithKeysOf leaves out the first releases, if they lack a key that the user set and the finding is about.
func releasesWithKeysOf(f *lint.Finding, releases []release.Release) []release.Release {
	for _, s := range append([]capacity.Setting{f.Setting}, f.Related...) {
		if s.IsSet() {
			first := slices.IndexFunc(releases, func(r release.Release) bool {
				_, known := r.Key(s.Key)
				return known
			})
			releases = releases[max(first, 0):]
		}
	}
	return releases
}
