// Package lint runs a given list of rules over a model, then suppresses, ranks and sorts what they find.
package lint

import (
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
}

// A Pass is one rule's run over one model.
type Pass struct {
	Model *capacity.Model

	rule *Rule
	run  *run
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

// Report records a finding.
func (p *Pass) Report(f Finding) {
	if f.Rule == "" {
		f.Rule = p.rule.ID
	}
	if f.Severity == 0 {
		f.Severity = p.rule.Severity
	}
	p.run.findings = append(p.run.findings, f)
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

// Flagged reports whether a refusal or an earlier rule has an error or warning on the key,
// so that one mistake gives one finding.
func (p *Pass) Flagged(key string) bool { return p.run.flagged[key] }

// Identity names the finding in a way that survives edits which move or reword it.
func (f Finding) Identity() string {
	return f.Rule + "\x00" + f.Setting.Key + "\x00" + f.Subject
}
