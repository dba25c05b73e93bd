// Package findings runs caplint's rules over a model, and over its variants where one model does not tell all:
// without a file that does not load, and on other releases.
package findings

import (
	"cmp"
	"maps"
	"slices"
	"sync"

	"caplint/capacity"
	"caplint/lint"
	"caplint/rules"
	"caplint/xmlconf"
)

var allRules = sync.OnceValue(rules.All)

// Of returns what the rules find. A file that does not load hides no mistake in the others.
func Of(m *capacity.Model) []lint.Finding {
	all := allRules()
	found := lint.Run(m, all)
	if m.Loads {
		return found
	}
	rest, err := capacity.Resolve(without(m.Input, func(d *xmlconf.Document) bool { return d.Failure() != nil }))
	if err != nil {
		return found
	}
	type place struct {
		rule string
		span xmlconf.Span
	}
	reported := map[place]bool{}
	for _, f := range found {
		reported[place{f.Rule, f.Span}] = true
	}
	for _, f := range lint.Run(rest, all) {
		// A comment may be there for a finding that needs the broken file.
		if !reported[place{f.Rule, f.Span}] && f.Rule != lint.StaleSuppression {
			f.Changes = nil
			found = append(found, f)
		}
	}
	slices.SortStableFunc(found, func(a, b lint.Finding) int {
		return cmp.Or(cmp.Compare(a.Span.Position().File, b.Span.Position().File), cmp.Compare(a.Span.Start, b.Span.Start))
	})
	return found
}

// without returns the input with some of its files unread, so that whatever they may set is unknown.
func without(in capacity.Input, drop func(*xmlconf.Document) bool) capacity.Input {
	in.Files = maps.Clone(in.Files)
	in.Skipped = slices.Clone(in.Skipped)
	for name, d := range in.Files {
		if d != nil && drop(d) {
			delete(in.Files, name)
			in.Skipped = append(in.Skipped, capacity.SkippedFile{File: name, StandsFor: name})
		}
	}
	return in
}
