package lint

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/xmlconf"
)

type run struct {
	model     *capacity.Model
	documents []*xmlconf.Document
	// given holds Run's rules by ID. One of them stands in for the rule of that ID to which another gives way.
	given  map[string]*Rule
	passes map[*Rule]*Pass
	flags  map[string][]flag
	shared map[reflect.Type]any
}

// A flag is an error or warning on a key, from the model or from a rule's check.
type flag struct {
	byModel  bool
	rule     string
	severity Severity
}

// Run returns what the rules find in the model, less what comments suppress, in the order of the files.
// Every refusal of the model is a finding, whether or not a rule has its code.
// What one rule finds does not depend on which others are given, or in what order.
func Run(m *capacity.Model, rules []Rule) []Finding {
	r := &run{
		model: m, documents: documentsOf(m),
		given: make(map[string]*Rule, len(rules)), passes: make(map[*Rule]*Pass, len(rules)), flags: map[string][]flag{},
	}
	var findings []Finding
	for _, refusal := range m.Refusals {
		findings = append(findings, FromRefusal(refusal))
		r.flag(refusal.Setting.Key, flag{byModel: true})
	}
	for i := range rules {
		r.given[rules[i].ID] = &rules[i]
	}
	for i := range rules {
		findings = append(findings, r.pass(&rules[i]).findings...)
	}
	for i := range findings {
		findings[i].Span = locate(&findings[i], m.Input.Files, r.documents)
	}
	return inFileOrder(suppress(findings, r.documents, rules, m.Loads))
}

// pass runs the rule once, after those to which it gives way.
func (r *run) pass(rule *Rule) *Pass {
	if p := r.passes[rule]; p != nil {
		return p
	}
	p := &Pass{Model: r.model, rule: rule, run: r}
	r.passes[rule] = p
	for _, cause := range rule.GivesWayTo {
		r.pass(cmp.Or(r.given[cause.ID], cause))
	}
	reportProblems(p, r.documents)
	if rule.Check != nil && r.model.Loads {
		rule.Check(p)
	}
	for i := range p.findings {
		if f := &p.findings[i]; f.Severity >= Warning {
			r.flag(f.Setting.Key, flag{rule: rule.ID, severity: f.Severity})
		}
	}
	return p
}

func (r *run) flag(key string, f flag) {
	if key != "" && !slices.Contains(r.flags[key], f) {
		r.flags[key] = append(r.flags[key], f)
	}
}

// documentsOf lists the master's documents and then the workers', each once.
func documentsOf(m *capacity.Model) []*xmlconf.Document {
	var documents []*xmlconf.Document
	add := func(files capacity.Files) {
		for _, name := range slices.Sorted(maps.Keys(files)) {
			if d := files[name]; d != nil && !slices.Contains(documents, d) {
				documents = append(documents, d)
			}
		}
	}
	add(m.Input.Files)
	for _, nodes := range m.Input.Nodes {
		add(nodes.Files)
	}
	return documents
}

// reportProblems leaves out the fatal problems, which the model has made refusals.
func reportProblems(p *Pass, documents []*xmlconf.Document) {
	for _, d := range documents {
		for _, problem := range d.Problems {
			if !problem.Fatal && problem.Code == p.rule.ID {
				f := Finding{
					Message: problem.Message, Remedy: problem.Remedy, Hadoop: problem.Hadoop,
					Setting: capacity.Setting{Key: problem.Key}, Span: problem.Span,
				}
				if problem.Harmless {
					f.Severity = Info
				}
				p.Report(f)
			}
		}
	}
}

// Locate returns the finding with the Span that Run would give it.
func Locate(f Finding, m *capacity.Model) Finding {
	f.Span = locate(&f, m.Input.Files, documentsOf(m))
	return f
}

func locate(f *Finding, files capacity.Files, documents []*xmlconf.Document) xmlconf.Span {
	if f.Span.Source != nil {
		return f.Span
	}
	if f.Setting.Property != nil {
		return valueSpan(f.Setting.Property)
	}
	for _, related := range f.Related {
		if related.Property != nil {
			return valueSpan(related.Property)
		}
	}
	if d := files[capacity.UsualFile(f.Setting.Key)]; d != nil {
		return xmlconf.Span{Source: d.Source}
	}
	if d := files[capacity.YarnSite]; d != nil {
		return xmlconf.Span{Source: d.Source}
	}
	if len(documents) > 0 {
		return xmlconf.Span{Source: documents[0].Source}
	}
	return xmlconf.Span{}
}

func valueSpan(p *xmlconf.Property) xmlconf.Span {
	if p.ValueSpan.Source == nil {
		return p.Span
	}
	return p.ValueSpan
}

// inFileOrder sorts the findings and drops exact repeats, which two processes reading one line can cause.
func inFileOrder(findings []Finding) []Finding {
	order := make([]*Finding, len(findings))
	for i := range findings {
		order[i] = &findings[i]
	}
	slices.SortStableFunc(order, compareFindings)
	order = slices.CompactFunc(order, func(a, b *Finding) bool { return compareFindings(a, b) == 0 })
	sorted := make([]Finding, len(order))
	for i, f := range order {
		sorted[i] = *f
	}
	return sorted
}

func compareFindings(a, b *Finding) int {
	c := cmp.Or(strings.Compare(pathOf(a.Span), pathOf(b.Span)), cmp.Compare(a.Span.Start, b.Span.Start))
	if c != 0 {
		return c
	}
	return cmp.Or(cmp.Compare(b.Severity, a.Severity), strings.Compare(a.Rule, b.Rule),
		strings.Compare(a.Setting.Key, b.Setting.Key), strings.Compare(a.Message, b.Message))
}

func pathOf(s xmlconf.Span) string {
	if s.Source == nil {
		return ""
	}
	return s.Source.Path
}
