package placement

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// The keys of JSON mapping rules.
const (
	MappingFormatKey   = conf.SchedulerPrefix + "mapping-rule-format"
	MappingJSONKey     = conf.SchedulerPrefix + "mapping-rule-json"
	MappingJSONFileKey = conf.SchedulerPrefix + "mapping-rule-json-file"
)

// readJSONRules mirrors CapacitySchedulerConfiguration.parseJSONMappingRules.
func (rr *ruleReader) readJSONRules() []Mapping {
	settings := rr.Conf(conf.QueueScheduler)
	inline, file := settings.Get(MappingJSONKey), settings.Get(MappingJSONFileKey)
	if !rr.placementKnows(inline) {
		return nil
	}
	if inline.Value != "" {
		finder := newEntryFinder(inline)
		return rr.parseJSONRules(inline, inline.Value, finder.next(inline.Value))
	}
	if !rr.placementKnows(file) || file.Value == "" {
		return nil
	}
	doc := rr.Input.Files[conf.MappingRulesJSON]
	if doc == nil || doc.Source == nil {
		rr.log.Undecided = true
		rr.unknown = fmt.Sprintf("the rules file %s is not beside the configuration", strings.TrimSpace(file.Value))
		rr.log.Notes = append(rr.log.Notes, "The mapping rules are unknown: "+rr.unknown+".")
		return nil
	}
	text := strings.TrimPrefix(doc.Source.Text, "\uFEFF")
	return rr.parseJSONRules(file, text,
		xmlconf.Span{Source: doc.Source, Start: len(doc.Source.Text) - len(text), End: len(doc.Source.Text)})
}

// parseJSONRules reads text as Jackson does, which stops after the first value. The span holds text, or is zero.
func (rr *ruleReader) parseJSONRules(s conf.Setting, text string, span xmlconf.Span) []Mapping {
	within := func(start, end int) xmlconf.Span {
		if span.Source == nil {
			return span
		}
		return xmlconf.Span{Source: span.Source, Start: span.Start + start, End: span.Start + end}
	}
	whole := &Mapping{Setting: s, Span: span}
	const shape = `Write {"rules": [{"type": ..., "matches": ..., "policy": ...}]}.`
	var top map[string]json.RawMessage
	err := json.NewDecoder(strings.NewReader(text)).Decode(&top)
	var syntax *json.SyntaxError
	switch {
	case errors.As(err, &syntax):
		at := min(max(int(syntax.Offset), 1), len(text))
		whole.Span = within(at-1, at)
		rr.refuseMapping(whole, ruleid.MappingSyntax, "the mapping rules are not JSON: "+syntax.Error(), shape, "")
		return nil
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		rr.refuseMapping(whole, ruleid.MappingSyntax, "the mapping rules are not JSON: the text ends too soon", shape, "")
		return nil
	case top == nil:
		rr.refuseMapping(whole, ruleid.MappingSyntax, "the mapping rules are not a JSON object", shape, "")
		return nil
	}
	var raws []json.RawMessage
	if list, ok := top["rules"]; ok && (json.Unmarshal(list, &raws) != nil || raws == nil) {
		rr.refuseMapping(whole, ruleid.MappingSyntax, `"rules" is not a JSON array`, shape, "")
		return nil
	}
	var mappings []Mapping
	from := 0
	for i, raw := range raws {
		from += strings.Index(text[from:], string(raw))
		p := Mapping{Name: fmt.Sprintf("rule %d", i+1), Setting: s, Span: within(from, from+len(raw))}
		from += len(raw)
		if fault := p.fromJSON(raw); fault != nil {
			rr.refuseMapping(&p, ruleid.MappingSyntax, p.Subject()+" "+fault.problem, fault.remedy, fault.hadoop)
			continue
		}
		mappings = append(mappings, p)
	}
	return mappings
}

type jsonRuleFault struct{ problem, remedy, hadoop string }

// A jsonRule hands out a rule's fields, and keeps the first fault in them.
type jsonRule struct {
	fields map[string]json.RawMessage
	fault  *jsonRuleFault
}

func (r *jsonRule) fail(problem, remedy, hadoop string) {
	if r.fault == nil {
		r.fault = &jsonRuleFault{problem, remedy, hadoop}
	}
}

// text takes a field out. Jackson turns any scalar into a string.
func (r *jsonRule) text(name string) (value string, present bool) {
	raw := r.fields[name]
	delete(r.fields, name)
	switch {
	case len(raw) == 0 || string(raw) == "null":
		return "", false
	case raw[0] == '{' || raw[0] == '[':
		r.fail(fmt.Sprintf("has a list or an object as %q", name), "Give one value, and a rule of its own to each other.", "")
	case json.Unmarshal(raw, &value) != nil:
		value = string(raw)
	}
	return value, true
}

func (r *jsonRule) oneOf(name string, allowed ...string) string {
	value, present := r.text(name)
	if present && !slices.Contains(allowed, value) {
		r.fail(fmt.Sprintf("has %q as its %s", value, name), "Use one of "+strings.Join(allowed, ", ")+".", "")
	}
	return value
}

// create follows Jackson, which takes whole numbers and a few strings as booleans.
func (r *jsonRule) create() bool {
	quoted := strings.HasPrefix(string(r.fields["create"]), `"`)
	value, _ := r.text("create")
	value = strings.TrimSpace(value)
	switch {
	case value == "false", value == "False", value == "FALSE", !quoted && value == "0":
		return false
	case value == "", value == "null", value == "true", value == "True", value == "TRUE", !quoted && !strings.ContainsAny(value, ".eE"):
	default:
		r.fail(fmt.Sprintf("has %q as its create", value), "Use true or false.", "")
	}
	return true
}

// fromJSON mirrors MappingRuleCreator.getMappingRules.
func (p *Mapping) fromJSON(raw json.RawMessage) *jsonRuleFault {
	var r jsonRule
	if json.Unmarshal(raw, &r.fields) != nil || r.fields == nil {
		return &jsonRuleFault{problem: "is not a JSON object", remedy: `Write {"type": ..., "matches": ..., "policy": ...}.`}
	}
	p.Kind = MappingKind(r.oneOf("type", "user", "group", "application"))
	policy := r.oneOf("policy", "specified", "reject", "defaultQueue", "user", "primaryGroup", "secondaryGroup",
		"primaryGroupUser", "secondaryGroupUser", "applicationName", "setDefaultQueue", "custom")
	switch r.oneOf("fallbackResult", "skip", "reject", "placeDefault") {
	case "reject":
		p.fallback = actionReject
	case "placeDefault":
		p.fallback = actionPlaceDefault
	default:
		p.fallback = actionSkip
	}
	p.create = r.create()
	source, hasSource := r.text("matches")
	parent, hasParent := r.text("parentQueue")
	custom, hasCustom := r.text("customPlacement")
	value, hasValue := r.text("value")
	p.Source, p.All = source, p.Kind == UserMapping && (source == "*" || source == varUser) ||
		p.Kind == ApplicationMapping && source == varApplication
	p.IgnoredFields = slices.Sorted(maps.Keys(r.fields))
	switch {
	case policy == "":
		r.fail("has no policy", `Add a "policy".`, "Rule policy is undefined")
	case p.Kind == "":
		r.fail("has no type", `Add "type": user, group or application.`, "Rule type is undefined")
	case !hasSource:
		r.fail("has nothing to match", `Add "matches".`, "Match string is undefined")
	case source == "":
		r.fail("has nothing to match", `Give "matches" a name.`, "Match string is empty")
	case p.Kind == GroupMapping && source == "*":
		r.fail("matches the group *", `To match everyone, use "type": "user".`, "Cannot match '*' for groups")
	case policy == "custom" && !hasCustom:
		r.fail("has the policy custom and no queue", `Add "customPlacement".`, "custom queue is undefined")
	case policy == "setDefaultQueue" && !hasValue:
		r.fail("has the policy setDefaultQueue and no queue", `Add "value".`, "default queue is undefined")
	}
	switch policy {
	case "reject":
		p.action = actionReject
	case "setDefaultQueue":
		p.action, p.Target = actionSetDefault, value
	case "defaultQueue":
		p.Target, p.create = varDefault, false
	case "specified":
		p.Target = varSpecified
	case "custom":
		p.Target = custom
	default:
		p.Target = policyPattern(policy)
		if hasParent {
			p.Target = parent + "." + p.Target
		}
	}
	return r.fault
}

func policyPattern(policy string) string {
	switch policy {
	case "primaryGroup":
		return varPrimaryGroup
	case "secondaryGroup":
		return varSecondaryGroup
	case "primaryGroupUser":
		return varPrimaryGroup + "." + varUser
	case "secondaryGroupUser":
		return varSecondaryGroup + "." + varUser
	case "applicationName":
		return varApplication
	}
	return varUser
}
