package check

import (
	"slices"

	"caplint/capacity"
	"caplint/lint"
)

// An EmptyMaximum is a setting that leaves a Fair Scheduler queue, or each of its containers, none of a resource type.
type EmptyMaximum struct {
	Queue   *capacity.Queue
	Setting capacity.Setting
	Type    string
}

// EmptyMaximums lists them queue by queue.
func EmptyMaximums(m *capacity.Model) (empty []EmptyMaximum) {
	add := func(q *capacity.Queue, most *capacity.Resource, element string) {
		if name := EmptyType(most); name != "" && q.Fair.Setting(element).IsSet() {
			empty = append(empty, EmptyMaximum{q, q.Fair.Setting(element), name})
		}
	}
	for _, q := range m.Queues {
		if q.Fair != nil {
			add(q, q.Fair.Maximum, capacity.FairMaximum)
			add(q, q.MaxAllocation, capacity.FairContainerMaximum)
		}
	}
	return empty
}

// Causes reports whether the finding blames this maximum.
func (e EmptyMaximum) Causes(f lint.Finding) bool {
	is := func(s capacity.Setting) bool {
		return s.Key == e.Setting.Key && s.Property == e.Setting.Property && s.Value == e.Setting.Value
	}
	return is(f.Setting) || slices.ContainsFunc(f.Related, is)
}

// EmptyType returns a resource type that every container needs and of which a maximum has none, or "".
func EmptyType(most *capacity.Resource) string {
	switch {
	case most == nil:
	case most.MemoryMB <= 0:
		return capacity.MemoryType
	case most.VCores <= 0:
		return capacity.VCoresType
	}
	return ""
}
