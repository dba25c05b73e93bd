// Package lint runs a given list of rules over a model, then suppresses, ranks and sorts what they find.
package lint

import (
	"slices"

	"caplint/capacity"
	"caplint/xmlconf"
)

// A Rule looks for one kind of mistake.
type Rule struct {
	// ID names the mistake, in kebab-case.
	ID       string
	Severity Severity
	// Check reports findings. It is not called if the files do not load. It may be nil:
	// the model's refusals and the files' problems whose code is ID are reported without it.
	Check func(*Pass)
	// GivesWayTo lists the rules that may have found the cause of what this one sees: Pass.Flagged tells of their findings.
	// They run first, even if Run is not given them, and must not lead back to this rule.
	GivesWayTo []*Rule
}

// A Pass is one rule's run over one model.
type Pass struct {
	Model *capacity.Model

	rule     *Rule
	run      *run
	findings []Finding
}

// A Finding is one mistake.
type Finding struct {
	// Rule and Severity are filled in by Report, each if it is left zero.
	Rule     string
	Severity Severity
	// Message says what is wrong, with the numbers, in lower case and with no full stop.
	Message string
	// Remedy says what to change, as a sentence.
	Remedy string
	// Hadoop is Hadoop's own error, and Effect what it prevents.
	Hadoop string
	Effect capacity.Effect
	// Setting is the one to change. It has a Key even where that key is missing.
	Setting capacity.Setting
	Related []capacity.Setting
	// Span defaults to Setting's value; failing that to the first Related in a file, then to the top of a file.
	Span xmlconf.Span
	// Subject tells apart findings of one rule on one key, for baselines. It holds no line number.
	Subject string
	// Changes fix the mistake. Whether they are safe is found by resolving again.
	Changes []capacity.Change
}

// Report records a finding, unless it rests on the absence of a key that may well be set.
func (p *Pass) Report(f Finding) {
	if f.Setting.MayBeSet() || slices.ContainsFunc(f.Related, capacity.Setting.MayBeSet) {
		return
	}
	if f.Rule == "" {
		f.Rule = p.rule.ID
	}
	if f.Severity == 0 {
		f.Severity = p.rule.Severity
	}
	p.findings = append(p.findings, f)
}

// ReportRefusal records a refusal that the rule drew from the model, such as that of a request.
func (p *Pass) ReportRefusal(r capacity.Refusal) { p.Report(FromRefusal(r)) }

// FromRefusal returns the error finding that reports r.
func FromRefusal(r capacity.Refusal) Finding {
	return Finding{
		Rule: r.Code, Severity: Error, Message: r.Message, Remedy: r.Remedy, Hadoop: r.Hadoop, Effect: r.Effect,
		Setting: r.Setting, Related: r.Related, Span: r.Span, Changes: r.Changes,
	}
}

// Flagged reports whether the model refuses the key, or a rule that this one gives way to has an error or warning on it,
// so that one mistake gives one finding. A rule of errors is told only of errors, so that a warning never hides one.
// The order of the rules, their levels and what is suppressed do not change the answer.
func (p *Pass) Flagged(key string) bool { return p.FlaggedAtLeast(key, p.rule.Severity) }

// FlaggedAtLeast is Flagged for a finding whose severity is not the rule's own.
func (p *Pass) FlaggedAtLeast(key string, severity Severity) bool {
	return slices.ContainsFunc(p.run.flags[key], func(f flag) bool {
		return f.byModel || f.severity >= severity && slices.ContainsFunc(p.rule.GivesWayTo, func(r *Rule) bool { return r.ID == f.rule })
	})
}

// Identity names the finding in a way that survives edits which move or reword it.
func (f Finding) Identity() string {
	return f.Rule + "\x00" + f.Setting.Key + "\x00" + f.Subject
}
