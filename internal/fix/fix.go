// Package fix applies the changes that findings propose, and tells the safe from the unsafe.
package fix

import (
	"maps"
	"slices"

	"caplint/capacity"
	"caplint/internal/edit"
	"caplint/lint"
)

// A Fixer fixes one configuration directory, in memory.
type Fixer struct {
	Dir string
	// Resolve builds the model as it would be with the given files written.
	Resolve func(edited edit.Contents) (*capacity.Model, error)
	// Lint returns the findings that the user has neither suppressed nor accepted.
	Lint func(*capacity.Model) []lint.Finding
	// Unsafe also allows the fixes that change what Hadoop does.
	Unsafe bool
}

// An Outcome is what a Fixer made.
type Outcome struct {
	edit.Result
	// Model is that of the files in After.
	Model *capacity.Model
	// Fixed counts the findings fixed, and Withheld those whose fix is unsafe and was not allowed.
	Fixed, Withheld int
}

// maxRounds bounds how often one fix may uncover another.
const maxRounds = 20

// Run applies fixes until none is left, so that a second run changes nothing.
func (f Fixer) Run(m *capacity.Model) (Outcome, error) {
	out := Outcome{Result: edit.Result{Before: edit.Contents{}, After: edit.Contents{}}, Model: m}
	tried := map[string]bool{}
	for range maxRounds {
		// A finding that outlives its own fix is not fixed twice.
		findings := slices.DeleteFunc(f.Lint(out.Model), func(finding lint.Finding) bool { return tried[attemptKey(finding)] })
		next, withheld, err := f.round(&out, findings)
		out.Withheld = withheld
		if err != nil || len(next.plans) == 0 {
			return out, err
		}
		for path, old := range next.replaced {
			if _, edited := out.After[path]; !edited {
				out.Before[path] = old
			}
		}
		for _, p := range next.plans {
			tried[attemptKey(p.finding)] = true
		}
		out.After, out.Model = next.contents, next.model
		out.Fixed += len(next.plans)
	}
	return out, nil
}

func attemptKey(f lint.Finding) string { return f.Identity() + f.Message }

// A trial is the configuration with some plans applied.
type trial struct {
	plans              []plan
	contents, replaced edit.Contents
	model              *capacity.Model
}

// round finds a set of fixes that go together and are allowed.
func (f Fixer) round(out *Outcome, findings []lint.Finding) (chosen trial, withheld int, err error) {
	plans := planAll(findings, out.Model, f.Dir)
	for len(plans) > 0 {
		batch, rest := compatible(plans)
		chosen, err = f.allowed(out, batch)
		if err != nil || len(chosen.plans) > 0 {
			return chosen, 0, err
		}
		if !f.Unsafe {
			withheld += len(batch)
		}
		plans = rest
	}
	return trial{}, withheld, nil
}

// allowed returns a trial of as many of the plans as it quickly finds to be allowed, or of none if none is.
func (f Fixer) allowed(out *Outcome, plans []plan) (trial, error) {
	if len(plans) == 0 {
		return trial{}, nil
	}
	t, err := f.try(out, plans)
	if err != nil {
		return trial{}, err
	}
	if t.model != nil && t.model.Loads {
		if f.Unsafe {
			return t, nil
		}
		changed := changedKeys(out.Model, t.model)
		if len(changed) == 0 && sameFigures(out.Model, t.model) {
			return t, nil
		}
		if rest := slices.DeleteFunc(slices.Clone(plans), func(p plan) bool { return p.touches(changed) }); len(rest) < len(plans) {
			return f.allowed(out, rest)
		}
	}
	// No key says which plan is at fault, so halve them.
	if len(plans) == 1 {
		return trial{}, nil
	}
	t, err = f.allowed(out, plans[:len(plans)/2])
	if err != nil || len(t.plans) > 0 {
		return t, err
	}
	return f.allowed(out, plans[len(plans)/2:])
}

// try leaves the trial's model nil if the edits cannot be made, as when a file's encoding lacks a character.
func (f Fixer) try(out *Outcome, plans []plan) (t trial, err error) {
	edits := make([]edit.Plan, len(plans))
	for i, p := range plans {
		edits[i] = p.Plan
	}
	result, err := edit.Apply(edits...)
	if err != nil {
		return trial{}, nil
	}
	t = trial{plans: plans, contents: maps.Clone(out.After), replaced: result.Before}
	maps.Copy(t.contents, result.After)
	t.model, err = f.Resolve(t.contents)
	return t, err
}
