package placement

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/submission"
	"caplint/internal/jvm"
)

const rejectedByRule = "Application submission have been rejected by a mapping rule. Please see the logs for details"

// mappingVariables mirrors VariableContext.
type mappingVariables struct {
	values map[string]string
	// secondary are the groups after the first. Which of them %secondary_group is depends on the path that it is in.
	secondary []string
}

func (r *placer) variables() mappingVariables {
	clean := func(name string) string { return strings.ReplaceAll(name, ".", "_dot_") }
	v := mappingVariables{values: map[string]string{
		varUser: clean(r.User), varPrimaryGroup: clean(r.Groups[0]), varApplication: r.Application,
		varSpecified: r.Queue, varDefault: "root.default",
	}}
	if r.Queue == submission.DefaultQueue {
		v.values[varSpecified] = ""
	}
	for _, group := range r.Groups[1:] {
		v.secondary = append(v.secondary, clean(group))
	}
	if len(v.secondary) == 0 {
		v.values[varSecondaryGroup] = ""
	}
	return v
}

// inText replaces variables anywhere in the text, the longest names first.
func (v mappingVariables) inText(text string) string {
	for _, name := range []string{varSecondaryGroup, varPrimaryGroup, varApplication, varSpecified, varDefault, varUser} {
		// A default queue that is set to itself twice over doubles each time; no real name is that long.
		if value, ok := v.values[name]; ok && len(value)*strings.Count(text, name) < 1<<16 {
			text = strings.ReplaceAll(text, name, value)
		}
	}
	return text
}

// inPath replaces the parts of a path that are variables.
func (r *placer) inPath(v mappingVariables, path string) string {
	parts := jvm.Split(path, ".")
	for i, part := range parts {
		if value, ok := v.values[part]; ok {
			parts[i] = value
		} else if part == varSecondaryGroup {
			parts[i] = ""
			parts[i] = r.groupWithQueue(strings.Join(parts[:i+1], "."), v.secondary)
		}
	}
	return strings.Join(parts, ".")
}

func (r *placer) matches(p *Mapping, v mappingVariables) bool {
	source := v.inText(p.Source)
	switch p.Kind {
	case GroupMapping:
		return slices.Contains(r.Groups, source)
	case ApplicationMapping:
		return source == r.Application
	}
	// In JSON, %user is compared after its dots have been replaced, and so misses a user whose name has any.
	return p.All && (p.Source == "*" || p.Setting.Key == QueueMappingsKey) || source == r.User
}

// runEngine mirrors CSMappingPlacementRule.getPlacementForApp. It returns nil if no rule places the job.
func (r *placer) runEngine(rules []Mapping) *mappedQueue {
	if r.Queue != submission.DefaultQueue && !r.override() {
		r.Step("The mappings are skipped: the job names a queue, and %s is off.", MappingOverrideKey)
		return nil
	}
	v := r.variables()
	for i := range rules {
		p := &rules[i]
		if !r.matches(p, v) {
			continue
		}
		action, path, problem := p.action, "", ""
		if action == actionPlace {
			path, problem = r.rules.engineLeaf(r.inPath(v, p.Target), p.create)
			if problem != "" {
				action = p.fallback
			}
		}
		switch action {
		case actionSetDefault:
			v.values[varDefault] = v.inText(p.Target)
			r.Step("The mapping %s makes %s the default queue.", p.cite(), v.values[varDefault])
			continue
		case actionSkip:
			r.Step("The mapping %s matches, but %s, so it is skipped.", p.cite(), problem)
			continue
		case actionReject:
			if problem != "" {
				problem = ": " + problem
			}
			r.refuseMapped(p, p.Subject()+" rejects the job"+problem, rejectedByRule)
			return nil
		case actionPlaceDefault:
			r.Step("The mapping %s matches, but %s, so it falls back to the default queue.", p.cite(), problem)
			first := problem
			path, problem = r.rules.engineLeaf(v.values[varDefault], false)
			if problem != "" {
				r.refuseMapped(p, fmt.Sprintf("%s rejects the job: %s, and %s", p.Subject(), first, problem), rejectedByRule)
				return nil
			}
		}
		r.Step("The mapping %s sends the job to %s.", p.cite(), path)
		parent, leaf, _ := splitTarget(path)
		return &mappedQueue{parent: parent, leaf: leaf, by: p}
	}
	r.Step("No mapping places the job.")
	return nil
}
