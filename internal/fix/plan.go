package fix

import (
	"slices"

	"caplint/capacity"
	"caplint/internal/edit"
	"caplint/lint"
)

// A plan is a finding with the edits that fix it.
type plan struct {
	finding lint.Finding
	edit.Plan
}

func (p plan) touches(keys map[string]bool) bool {
	return slices.ContainsFunc(p.Keys, func(key string) bool { return keys[key] })
}

// Prune takes the changes off the findings whose changes cannot be made, so that no fix is promised in vain.
func Prune(findings []lint.Finding, m *capacity.Model) {
	planner := edit.NewPlanner("", m.Input.Files)
	for i := range findings {
		if _, possible := planFor(findings[i], m, planner); !possible {
			findings[i].Changes = nil
		}
	}
}

func planAll(findings []lint.Finding, m *capacity.Model, dir string) []plan {
	planner := edit.NewPlanner(dir, m.Input.Files)
	var plans []plan
	for _, finding := range findings {
		if p, possible := planFor(finding, m, planner); possible {
			plans = append(plans, p)
		}
	}
	return plans
}

// planFor offers no fix for a model with overrides, since a fix must suit the files as they are.
func planFor(finding lint.Finding, m *capacity.Model, planner *edit.Planner) (p plan, possible bool) {
	if len(finding.Changes) == 0 || len(m.Input.Overrides) > 0 {
		return plan{}, false
	}
	edits, err := planner.Plan(finding.Changes)
	return plan{finding, edits}, err == nil && !edits.IsEmpty()
}

// keepsValues reports whether the plan only renames, moves or removes what the user wrote.
func (p plan) keepsValues() bool {
	return !slices.ContainsFunc(p.finding.Changes, func(c capacity.Change) bool { return c.Value != "" })
}

// compatible splits off the plans that must wait for a later round: those that share a key with an earlier
// one, and those that choose a value while a misplaced key may yet supply the user's own.
func compatible(plans []plan) (batch, rest []plan) {
	taken := map[string]bool{}
	keysFirst := slices.ContainsFunc(plans, plan.keepsValues)
	for _, p := range plans {
		if p.touches(taken) || keysFirst && !p.keepsValues() {
			rest = append(rest, p)
			continue
		}
		for _, key := range p.Keys {
			taken[key] = true
		}
		batch = append(batch, p)
	}
	return batch, rest
}
