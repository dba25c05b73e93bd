// Package fix applies the changes that findings propose, and tells the safe from the unsafe.
package fix

import (
	"fmt"
	"maps"
	"slices"

	"caplint/capacity"
	"caplint/internal/edit"
	"caplint/lint"
)

// A Fixer fixes one configuration directory, in memory.
type Fixer struct {
	Dir string
	// Joined are the other directories that hold files of the configuration.
	Joined []string
	// Resolve builds the model of a release as it would be with the given files written.
	Resolve func(release string, edited edit.Contents) (*capacity.Model, error)
	// Lint returns the findings that the user wants fixed: none that is off, suppressed or accepted.
	Lint func(*capacity.Model) []lint.Finding
	// Shown is the least severity that the run shows.
	Shown lint.Severity
	// Unsafe also allows the fixes that change what Hadoop does, for the findings that are shown.
	Unsafe bool
	// GuessedRelease makes a fix safe only if it is so on every release that the files could be for.
	GuessedRelease bool
}

// An Outcome is what a Fixer made.
type Outcome struct {
	edit.Result
	// Model is that of the files in After.
	Model *capacity.Model
	// Fixed counts the findings with a fix that were shown and are mended, and Hidden the mended ones that were not shown.
	Fixed, Hidden int
	// Uncovered are the findings that came to light only once others were mended, and were mended too.
	Uncovered []lint.Finding
	// Left counts the rest of those that were shown with a fix: it is unsafe, or does not mend them.
	Left int
}

// maxRounds bounds how often one fix may wait for another.
const maxRounds = 1000

// A state is the configuration with some plans applied.
type state struct {
	// plans are those that led here from the state before, and replaced is what the files that they edit held then.
	plans              []plan
	contents, replaced edit.Contents
	model              *capacity.Model
	findings           []lint.Finding
	// counts holds how often each attemptKey stands in findings.
	counts map[string]int
	// others are the models of the other releases, once they are needed.
	others map[string]*capacity.Model
}

func (f Fixer) newState(m *capacity.Model, contents edit.Contents) *state {
	s := &state{model: m, contents: contents, findings: f.Lint(m), counts: map[string]int{}, others: map[string]*capacity.Model{}}
	for _, finding := range s.findings {
		s.counts[attemptKey(finding)]++
	}
	return s
}

func attemptKey(f lint.Finding) string { return f.Identity() + f.Message }

// An attempt is a fix of one of so many equal findings. Each is made once, so that fixes which undo each other end.
type attempt struct {
	key   string
	count int
}

func (s *state) attemptAt(f lint.Finding) attempt {
	return attempt{attemptKey(f), s.counts[attemptKey(f)]}
}

// Run applies fixes until none is left, so that a second run changes nothing.
func (f Fixer) Run(m *capacity.Model) (Outcome, error) {
	first := f.newState(m, edit.Contents{})
	now, original, tried := first, edit.Contents{}, map[attempt]bool{}
	var mended []lint.Finding
	for range maxRounds {
		untried := slices.DeleteFunc(slices.Clone(now.findings), func(finding lint.Finding) bool { return tried[now.attemptAt(finding)] })
		next, err := f.round(now, untried)
		if err != nil {
			return Outcome{}, err
		}
		if next == nil {
			out := f.count(first.findings, mended, now.findings)
			out.Result, out.Model = edit.Result{Before: original, After: now.contents}, now.model
			return out, nil
		}
		for path, old := range next.replaced {
			if _, edited := now.contents[path]; !edited {
				original[path] = old
			}
		}
		for _, p := range next.plans {
			tried[now.attemptAt(p.finding)], mended = true, append(mended, p.finding)
		}
		now = next
	}
	return Outcome{}, fmt.Errorf("%s: the fixes do not end within %d rounds, so none was made", f.Dir, maxRounds)
}

// count holds the findings at the start against those at the end, so that its figures add up to what lint says has a fix.
func (f Fixer) count(before, mended, after []lint.Finding) (out Outcome) {
	type sighting struct {
		identity string
		shown    bool
	}
	left, known := map[sighting]int{}, map[string]bool{}
	for _, finding := range after {
		if len(finding.Changes) > 0 {
			left[sighting{finding.Identity(), finding.Severity >= f.Shown}]++
		}
	}
	for _, finding := range before {
		s := sighting{finding.Identity(), finding.Severity >= f.Shown}
		known[s.identity] = true
		if len(finding.Changes) == 0 {
			continue
		}
		left[s]--
		switch remains := left[s] >= 0; {
		case s.shown && remains:
			out.Left++
		case s.shown:
			out.Fixed++
		case !remains:
			out.Hidden++
		}
	}
	out.Uncovered = slices.DeleteFunc(mended, func(finding lint.Finding) bool { return known[finding.Identity()] })
	return out
}

// round applies a set of fixes that go together and are allowed. It returns nil if there is none.
func (f Fixer) round(now *state, findings []lint.Finding) (*state, error) {
	var safeOnly, free []plan
	for _, p := range planAll(findings, now.model, f.Dir) {
		if f.Unsafe && p.finding.Severity >= f.Shown {
			free = append(free, p)
		} else {
			safeOnly = append(safeOnly, p)
		}
	}
	for i, plans := range [...][]plan{free, safeOnly} {
		for len(plans) > 0 {
			var batch []plan
			batch, plans = compatible(plans)
			if next, err := f.allowed(now, batch, i > 0); err != nil || next != nil {
				return next, err
			}
		}
	}
	return nil, nil
}

// allowed applies as many of the plans as it quickly finds to be allowed. It returns nil if none is.
func (f Fixer) allowed(now *state, plans []plan, mustBeSafe bool) (*state, error) {
	if len(plans) == 0 {
		return nil, nil
	}
	next, blamed, err := f.try(now, plans, mustBeSafe)
	if err != nil || next != nil || len(plans) == 1 {
		return next, err
	}
	if rest := slices.DeleteFunc(slices.Clone(plans), func(p plan) bool { return p.touches(blamed) }); len(rest) < len(plans) {
		return f.allowed(now, rest, mustBeSafe)
	}
	// No key says which plan is at fault, so halve them.
	next, err = f.allowed(now, plans[:len(plans)/2], mustBeSafe)
	if err != nil || next != nil {
		return next, err
	}
	return f.allowed(now, plans[len(plans)/2:], mustBeSafe)
}

// try returns the state after the plans, or else nil and any keys that tell why they are not allowed.
func (f Fixer) try(now *state, plans []plan, mustBeSafe bool) (next *state, blamed map[string]bool, err error) {
	edits := make([]edit.Plan, len(plans))
	for i, p := range plans {
		edits[i] = p.Plan
	}
	result, impossible := edit.Apply(edits...)
	if impossible != nil { // A file's encoding may lack a character.
		return nil, nil, nil
	}
	contents := maps.Clone(now.contents)
	maps.Copy(contents, result.After)
	m, err := f.Resolve(now.model.Release, contents)
	if err != nil || !m.Loads {
		return nil, nil, err
	}
	if mustBeSafe {
		safe, changed, err := f.isSafe(now, m, contents, result)
		if !safe {
			return nil, changed, err
		}
	}
	next, blamed = f.newState(m, contents), map[string]bool{}
	// A fix that leaves its finding as it is would be made again by every run.
	for _, p := range plans {
		if key := attemptKey(p.finding); next.counts[key] >= now.counts[key] {
			blamed[p.Keys[0]] = true
		}
	}
	if len(blamed) > 0 {
		return nil, blamed, nil
	}
	next.plans, next.replaced = plans, result.Before
	return next, nil, nil
}
