package ci

import (
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"caplint/internal/render/escape"
	"caplint/internal/render/printer"
	"caplint/internal/render/view"
	"caplint/internal/secret"
	"caplint/lint"
	"caplint/rules"
	"caplint/xmlconf"
)

// object is a piece of a SARIF log, whose many small nested types are each used once.
type object = map[string]any

// What GitHub shows of a rule's description, in characters, and of a result's locations.
const (
	longestDescription = 1000
	mostLocations      = 100
)

var sarifLevels = [...]string{lint.Info: "note", lint.Warning: "warning", lint.Error: "error"}

// A sarifRun holds what the results of one run share.
type sarifRun struct {
	paths      repositoryPaths
	lineHashes map[*xmlconf.Source][]string
	// alerts counts the results that GitHub would take for one: those of one rule and file with one hash.
	alerts map[[3]string]int
}

// SARIF returns the JSON value of a SARIF 2.1.0 log.
func SARIF(l view.Lint) any {
	run := sarifRun{repositoryPaths{}, map[*xmlconf.Source][]string{}, map[[3]string]int{}}
	descriptors, results := []object{}, []object{}
	indexes, seen := map[string]int{}, fingerprints{}
	levels := map[string]lint.Severity{}
	for _, rule := range rules.All() {
		levels[rule.ID] = rule.Severity
	}
	for s, f := range l.All {
		index, described := indexes[f.Rule]
		if !described {
			index, indexes[f.Rule] = len(descriptors), len(descriptors)
			descriptors = append(descriptors, sarifRule(f.Rule, levels[f.Rule]))
		}
		results = append(results, object{
			"ruleId": f.Rule, "ruleIndex": index, "level": sarifLevels[f.Severity],
			"message":             sarifMessage(s.FullMessage(f)),
			"locations":           []object{run.location(s.Position(f), endOf(f.Span))},
			"relatedLocations":    run.related(f),
			"partialFingerprints": object{"caplint/v1": seen.next(s, f), "primaryLocationLineHash": run.lineHash(s, f)},
		})
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":        object{"driver": object{"name": "caplint", "version": l.Version, "rules": descriptors}},
			"invocations": []object{{"executionSuccessful": true, "toolExecutionNotifications": run.notRead(l)}},
			"columnKind":  "unicodeCodePoints",
			"results":     results,
		}},
	}
}

func (r sarifRun) related(f lint.Finding) []object {
	related := []object{}
	add := func(at xmlconf.Span, text string) {
		if at.Source != nil && len(related) < mostLocations-1 {
			location := r.location(at.Position(), endOf(at))
			location["id"], location["message"] = len(related)+1, sarifMessage(escape.Plain(text))
			related = append(related, location)
		}
	}
	if p, ok := view.Template(f); ok {
		add(p.TemplateSpan, "the template of "+secret.Name(p.Name))
	}
	for _, s := range f.Related {
		if s.Property != nil {
			add(view.ValueSpan(s.Property), s.Key)
		}
	}
	return related
}

func (r sarifRun) notRead(l view.Lint) []object {
	notifications := []object{}
	for _, skipped := range l.NotRead() {
		notifications = append(notifications, object{
			"level": "warning", "message": sarifMessage(escape.Plain("not read: " + skipped.Reason)),
			"locations": []object{{"physicalLocation": object{"artifactLocation": r.artifact(skipped.File)}}},
		})
	}
	return notifications
}

// lineHash is taken over the masked text, since a short secret could be worked out from it.
func (r sarifRun) lineHash(s view.Subject, f lint.Finding) string {
	source, at := f.Span.Source, s.Position(f)
	if r.lineHashes[source] == nil {
		text := ""
		if source != nil {
			text = s.Masker().Excerpt(xmlconf.Span{Source: source, End: len(source.Text)})
		}
		r.lineHashes[source] = lineHashes(text)
	}
	hashes := r.lineHashes[source]
	hash := hashes[min(at.Line, len(hashes))-1]
	alert := [3]string{f.Rule, at.File, hash}
	r.alerts[alert]++
	if n := r.alerts[alert]; n > 1 {
		return fmt.Sprintf("%s-%d", hash, n)
	}
	return hash
}

func sarifRule(id string, level lint.Severity) object {
	page, ok := rules.PageOf(id)
	if !ok {
		page = rules.Page{Summary: id, Markdown: id}
	}
	// A page starts with its title, its summary, and why the rule exists.
	description := page.Summary
	if paragraphs := strings.Split(page.Markdown, "\n\n"); len(paragraphs) > 2 {
		description += " " + strings.Join(strings.Fields(paragraphs[2]), " ")
	}
	return object{
		"id":                   id,
		"shortDescription":     object{"text": page.Summary},
		"fullDescription":      object{"text": printer.Shorten(description, longestDescription)},
		"help":                 object{"text": page.Markdown, "markdown": page.Markdown},
		"defaultConfiguration": object{"level": sarifLevels[level]},
	}
}

// sarifMessage escapes what SARIF would take for a placeholder, {0} (section 3.11.5), or for a link, [text](target).
func sarifMessage(text string) object {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return object{"text": strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")}
}

// endOf is where a span ends, which GitHub requires. A finding about a whole file marks its first line.
func endOf(span xmlconf.Span) xmlconf.Position {
	switch {
	case span.Source == nil:
		return xmlconf.Position{Line: 1, Column: 1}
	case span.End == 0:
		return xmlconf.Position{Line: 1, Column: 1 + utf8.RuneCountInString(span.Source.Line(1))}
	}
	span.End = max(span.End, span.Start)
	return span.EndPosition()
}

func (r sarifRun) artifact(file string) object {
	uri := url.URL{Path: r.paths.of(file)}
	if filepath.IsAbs(filepath.FromSlash(uri.Path)) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return object{"uri": uri.String()}
}

func (r sarifRun) location(start, end xmlconf.Position) object {
	region := object{"startLine": start.Line, "startColumn": start.Column, "endLine": end.Line, "endColumn": end.Column}
	return object{"physicalLocation": object{"artifactLocation": r.artifact(start.File), "region": region}}
}
