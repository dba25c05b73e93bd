package rules

import (
	"slices"

	"caplint/internal/ruleid"
	"caplint/lint"
)

// precedence returns a function that gives the rules whose finding on a key may be the cause of what a rule sees there.
// A repeated or deprecated key is the cause of nothing: its value is still judged.
func precedence() func(id string) []string {
	// Hadoop takes other text from the file than its author did.
	markup := []string{ruleid.IgnoredElement, ruleid.IncompleteProperty, ruleid.MergedProperties, ruleid.MisreadValue, ruleid.HashComment}
	garbled := slices.Concat(markup, []string{ruleid.VariableLoop, "undefined-variable"})
	// The value that was written is not the one in force.
	lost := slices.Concat(garbled, []string{"empty-value", "key-of-mrv1", "key-removed", "key-too-new", "key-in-wrong-file"})
	// These know what the key is for, and so say more than its type does.
	misused := []string{
		ruleid.MalformedQueueList, ruleid.CapacityOutOfRange, "capacity-ignored", "queue-allocation-too-small", ruleid.AutoCreationFails,
		ruleid.RequestInvalid, ruleid.RequestAboveMaximum, ruleid.TaskMemoryAboveCeiling, ruleid.TaskMemoryUnset,
		"memory-check-incomplete", "slot-maximum-not-enforced", "framework-name-invalid", "aux-service-invalid",
	}
	mistyped := []string{
		ruleid.InvalidNumber, ruleid.ValueOutOfRange, ruleid.ValueNotAllowed, ruleid.InvalidAddress, ruleid.ClassNotFound,
		"invalid-boolean", "invalid-path",
	}
	badValue := slices.Concat(lost, misused, mistyped, []string{"zero-memory-request"})
	badRequest := slices.Concat(badValue, []string{ruleid.RequestAboveNode, "invalid-jvm-option"})
	return func(id string) []string {
		switch id {
		case "empty-value", "key-misspelt", "key-unknown", "key-of-mrv1", "key-removed", "key-too-new", "key-in-wrong-file",
			ruleid.VariableLoop, "invalid-jvm-option":
			return markup
		case "undefined-variable":
			return append(markup, ruleid.VariableLoop)
		case "key-repeated":
			return []string{"key-in-wrong-file"}
		case "key-deprecated", "key-works-by-accident":
			return lost
		case "zero-memory-request":
			return slices.Concat(garbled, misused)
		case ruleid.RequestAboveNode:
			return badValue
		}
		switch {
		case slices.Contains(misused, id):
			return garbled
		case slices.Contains(mistyped, id):
			return slices.Concat(garbled, misused, []string{"zero-memory-request"})
		}
		return badRequest
	}
}

// link gives each rule that has a check the rules to which it gives way.
func link(rules []lint.Rule) []lint.Rule {
	byID := make(map[string]*lint.Rule, len(rules))
	for i := range rules {
		byID[rules[i].ID] = &rules[i]
	}
	causesOf := precedence()
	for i, r := range rules {
		if r.Check == nil {
			continue
		}
		ids := causesOf(r.ID)
		causes := make([]*lint.Rule, 0, len(ids)+len(r.GivesWayTo))
		for _, id := range ids {
			causes = append(causes, byID[id])
		}
		for _, named := range r.GivesWayTo {
			causes = append(causes, byID[named.ID])
		}
		rules[i].GivesWayTo = causes
	}
	return slices.Clone(rules) // The caller may reorder its copy, to which nothing points.
}
