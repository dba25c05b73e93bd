package ci

import (
	"net/url"
	"path/filepath"
	"strings"

	"caplint/internal/render/escape"
	"caplint/internal/render/view"
	"caplint/lint"
	"caplint/rules"
	"caplint/xmlconf"
)

// object is a piece of a SARIF log, whose many small nested types are each used once.
type object = map[string]any

var sarifLevels = [...]string{lint.Info: "note", lint.Warning: "warning", lint.Error: "error"}

// SARIF returns the JSON value of a SARIF 2.1.0 log.
func SARIF(l view.Lint) any {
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
		related := []object{}
		for _, r := range f.Related {
			if r.Property != nil {
				location := sarifLocation(view.SettingPosition(r), xmlconf.Position{})
				location["id"], location["message"] = len(related)+1, sarifMessage(escape.Plain(r.Key))
				related = append(related, location)
			}
		}
		if p, ok := view.Template(f); ok {
			location := sarifLocation(p.TemplateSpan.Position(), p.TemplateSpan.EndPosition())
			location["id"], location["message"] = len(related)+1, sarifMessage("the template of "+escape.Plain(p.Name))
			related = append(related, location)
		}
		results = append(results, object{
			"ruleId": f.Rule, "ruleIndex": index, "level": sarifLevels[f.Severity],
			"message":             sarifMessage(s.FullMessage(f)),
			"locations":           []object{sarifLocation(s.Position(f), f.Span.EndPosition())},
			"relatedLocations":    related,
			"partialFingerprints": object{"caplint/v1": seen.next(s, f)},
		})
	}
	return object{
		"$schema": "https://json.schemastore.org/sarif-2.1.0.json",
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "caplint", "version": l.Version, "rules": descriptors}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	}
}

func sarifRule(id string, level lint.Severity) object {
	rule := object{"id": id}
	if page, ok := rules.PageOf(id); ok {
		rule["shortDescription"] = object{"text": page.Summary}
		rule["help"] = object{"text": page.Markdown, "markdown": page.Markdown}
		rule["defaultConfiguration"] = object{"level": sarifLevels[level]}
	}
	return rule
}

// sarifMessage escapes what SARIF would take for a link, [text](target).
func sarifMessage(text string) object {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return object{"text": text}
}

func sarifLocation(start, end xmlconf.Position) object {
	uri := url.URL{Path: filepath.ToSlash(filepath.Clean(start.File))}
	if filepath.IsAbs(start.File) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	region := object{"startLine": start.Line, "startColumn": start.Column}
	if end.Line > 0 && end != start {
		region["endLine"], region["endColumn"] = end.Line, end.Column
	}
	return object{"physicalLocation": object{"artifactLocation": object{"uri": uri.String()}, "region": region}}
}
