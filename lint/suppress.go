package lint

import (
	"cmp"
	"fmt"
	"slices"
	"sort"
	"strings"

	"caplint/xmlconf"
)

// StaleSuppression is the ID under which Run reports a comment that suppresses nothing, if it is given that rule.
const StaleSuppression = "stale-suppression"

const (
	ignoreProperty = "caplint:ignore"
	ignoreFile     = "caplint:ignore-file"
)

// A scope is what a comment silences: one rule on one property, or in a whole file if start is wholeFile.
type scope struct {
	rule   string
	source *xmlconf.Source
	start  int
}

const (
	wholeFile  = -1
	noProperty = -2
)

type directive struct {
	scope
	comment xmlconf.Span
	// covers is the entry that the comment is about, in a file of variables.
	covers xmlconf.Span
	key    string
}

// suppress drops the findings that comments silence. If every rule has run, it reports the comments that silenced none.
func suppress(findings []Finding, documents []*xmlconf.Document, rules []Rule, complete bool) []Finding {
	directives, properties := readDirectives(documents)
	if len(directives) == 0 {
		return findings
	}
	used := make(map[scope]bool, len(directives))
	onVariables := map[*xmlconf.Source][]directive{}
	for _, d := range directives {
		used[d.scope] = false
		onVariables[d.covers.Source] = append(onVariables[d.covers.Source], d)
	}
	findings = slices.DeleteFunc(findings, func(f Finding) bool {
		for _, s := range scopesOf(&f, properties, onVariables) {
			if _, silenced := used[s]; silenced {
				used[s] = true
				return true
			}
		}
		return false
	})
	findings = slices.DeleteFunc(findings, func(f Finding) bool { return useRelated(&f, used) })
	stale := slices.IndexFunc(rules, func(r Rule) bool { return r.ID == StaleSuppression })
	if stale < 0 || !complete {
		return findings
	}
	for _, d := range directives {
		if !used[d.scope] {
			f := d.staleFinding(rules)
			f.Rule, f.Severity = StaleSuppression, rules[stale].Severity
			findings = append(findings, f)
		}
	}
	return findings
}

// useRelated lets a comment that has silenced nothing silence a finding which has its property among the related ones.
// So a comment outlives a release of caplint that blames another of the finding's settings.
func useRelated(f *Finding, used map[scope]bool) bool {
	for _, related := range f.Related {
		if related.Property == nil {
			continue
		}
		s := scope{f.Rule, related.Property.Span.Source, related.Property.Span.Start}
		if spent, exists := used[s]; exists && !spent {
			used[s] = true
			return true
		}
	}
	return false
}

// A propertyIndex holds each source's properties in the order of their text.
type propertyIndex map[*xmlconf.Source][]*xmlconf.Property

// from returns the first property that ends past the start of the span: the one around it, or the next.
func (index propertyIndex) from(s xmlconf.Span) *xmlconf.Property {
	list := index[s.Source]
	if i := sort.Search(len(list), func(i int) bool { return list[i].Span.End > s.Start }); i < len(list) {
		return list[i]
	}
	return nil
}

func indexProperties(documents []*xmlconf.Document) propertyIndex {
	index := propertyIndex{}
	for _, d := range documents {
		for i := range d.Properties {
			p := &d.Properties[i]
			index[p.Span.Source] = append(index[p.Span.Source], p)
		}
		for e := range d.Root.All() {
			index[e.Span.Source] = append(index[e.Span.Source], &e.Property)
		}
	}
	for _, list := range index {
		slices.SortFunc(list, func(a, b *xmlconf.Property) int { return a.Span.End - b.Span.End })
	}
	return index
}

func readDirectives(documents []*xmlconf.Document) (directives []directive, properties propertyIndex) {
	seen := map[xmlconf.Span]bool{}
	for _, d := range documents {
		for _, comment := range d.Comments {
			if !strings.Contains(comment.Text, ignoreProperty) || seen[comment.Span] {
				continue
			}
			words := append(strings.Fields(strings.ReplaceAll(comment.Text, ", ", ",")), "")
			if words[0] != ignoreProperty && words[0] != ignoreFile {
				continue
			}
			seen[comment.Span] = true
			if properties == nil {
				properties = indexProperties(documents)
			}
			next := directive{scope: scope{source: comment.Span.Source, start: noProperty}, comment: comment.Span}
			if words[0] == ignoreFile {
				next.start = wholeFile
			} else if comment.Covers.Source != nil {
				next.start, next.covers = comment.Covers.Start, comment.Covers
			} else if p := properties.from(comment.Span); p != nil {
				next.start, next.key = p.Span.Start, p.Name
			}
			for rule := range strings.SplitSeq(strings.TrimRight(words[1], ":"), ",") {
				next.rule = rule
				directives = append(directives, next)
			}
		}
	}
	return directives, properties
}

func scopesOf(f *Finding, properties propertyIndex, onVariables map[*xmlconf.Source][]directive) []scope {
	var scopes []scope
	if p := properties.from(f.Span); p != nil && p.Span.Start <= f.Span.Start {
		scopes = append(scopes, scope{f.Rule, p.Span.Source, p.Span.Start})
	}
	if p := f.Setting.Property; p != nil {
		scopes = append(scopes, scope{f.Rule, p.Span.Source, p.Span.Start})
	}
	// A value that was rendered may be silenced in its template, or where its variable stands.
	if p := f.Setting.Property; p != nil && p.TemplateSpan.Source != nil {
		for _, d := range onVariables[p.ValueSpan.Source] {
			if d.covers.Start <= p.ValueSpan.Start && p.ValueSpan.Start < d.covers.End {
				scopes = append(scopes, scope{f.Rule, d.source, d.start})
			}
		}
		scopes = append(scopes, scope{f.Rule, p.Span.Source, wholeFile}, scope{f.Rule, p.ValueSpan.Source, wholeFile})
	}
	return append(scopes, scope{f.Rule, f.Span.Source, wholeFile})
}

func (d directive) staleFinding(rules []Rule) Finding {
	f := Finding{Span: d.comment, Subject: d.rule, Remedy: "Remove the comment."}
	f.Setting.Key = d.key
	switch {
	case d.rule == "":
		f.Message = "this comment names no rule, so it suppresses nothing"
		f.Remedy = "Write it as: " + ignoreProperty + " RULE reason."
	case !slices.ContainsFunc(rules, func(r Rule) bool { return r.ID == d.rule }):
		f.Message = fmt.Sprintf("there is no rule %q, so this comment suppresses nothing", d.rule)
		f.Remedy = "Take the rule's ID from the finding, or from caplint rules."
	case d.start == noProperty:
		f.Message = "no property follows this comment, so it suppresses nothing"
		f.Remedy = "Put it before the property, or use " + ignoreFile + "."
	case d.start == wholeFile:
		f.Message = d.rule + " finds nothing in this file"
	default:
		f.Message = d.rule + " finds nothing on " + cmp.Or(d.key, "this variable")
	}
	return f
}
