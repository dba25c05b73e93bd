package placement

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/ruleid"
)

// readEngineRules mirrors CSMappingPlacementRule.initialize.
func (rr *ruleReader) readEngineRules() []Mapping {
	format := rr.Conf(conf.QueueScheduler).Get(MappingFormatKey)
	var rules []Mapping
	switch {
	case !rr.placementKnows(format):
	case format.Origin == conf.Unset || format.Value == "legacy":
		rules = append(rr.readMappingList(QueueMappingsKey), rr.readMappingList(AppNameMappingsKey)...)
	case format.Value == "json":
		rules = rr.readJSONRules()
	default:
		r := refusal.Refusal{Code: ruleid.MappingSyntax, Setting: format,
			Message: fmt.Sprintf("the mapping rule format is %q, not legacy or json", format.Value),
			Remedy:  "Write legacy or json, in lower case and with no white space.",
			Hadoop:  fmt.Sprintf("Illegal queue mapping format '%s' please use 'legacy' or 'json'", format.Value)}
		if meant := strings.ToLower(strings.TrimSpace(format.Value)); meant == "legacy" || meant == "json" {
			r.Changes = []refusal.Change{{Setting: format, Value: meant}}
		}
		rr.log.Refuse(r)
	}
	for i := range rules {
		p := &rules[i]
		p.Final = p.action == actionReject || p.action == actionPlace && p.fallback != actionSkip
		if rr.partialTree {
			rr.unknown = "the queue tree is not whole"
		} else if p.action == actionPlace {
			rr.checkEngineTarget(p)
		} else if p.action == actionSetDefault && !strings.Contains(p.Target, "%") {
			_, p.Fault = rr.engineLeaf(p.Target, false)
		}
	}
	return rules
}

func isMappingVariable(part string) bool {
	return slices.Contains([]string{varUser, varPrimaryGroup, varSecondaryGroup, varApplication, varSpecified, varDefault}, part)
}

// tidyTarget mirrors QueuePath.getFullPath, which trims around the last dot.
func tidyTarget(target string) string {
	if parent, leaf, hasParent := splitTarget(target); hasParent {
		return parent + "." + leaf
	}
	return target
}

// checkEngineTarget mirrors MappingRuleValidationContextImpl.validateQueuePath.
func (rr *ruleReader) checkEngineTarget(p *Mapping) {
	fail := func(problem, remedy, hadoop string) {
		rr.refuseMapping(p, ruleid.MappingTarget, p.Subject()+" "+problem, remedy, hadoop)
	}
	written := jvm.Split(p.Target, ".")
	static := slices.IndexFunc(written, isMappingVariable)
	if static < 0 {
		static = len(written)
	}
	switch {
	case p.Target == "" || len(written) == 0:
		fail("names no queue", "Name a queue.", "Queue path is empty.")
		return
	case slices.Contains(written[:static], ""):
		fail(fmt.Sprintf("has an empty part in the path %q", p.Target),
			"Remove the extra dot.", fmt.Sprintf("Path segment cannot be empty '%s'.", p.Target))
		return
	}
	target := tidyTarget(p.Target)
	parts := jvm.Split(target, ".")
	fixed := static == len(written)
	if i := slices.IndexFunc(parts, isMappingVariable); !fixed && i >= 0 {
		parts = parts[:i]
	}
	if len(parts) == 0 {
		return
	}
	top, ambiguous := rr.tree.Lookup(parts[0])
	if top == nil {
		problem, remedy := rr.explainMissingQueue(parts[0], ambiguous)
		verdict := "does not exist"
		if len(ambiguous) > 0 {
			verdict = "is ambiguous"
		}
		fail("names the queue "+problem, remedy,
			fmt.Sprintf("Path root '%s' %s. Path '%s' is invalid", parts[0], verdict, strings.Join(parts, ".")))
		return
	}
	path := strings.Join(append([]string{top.Path}, parts[1:]...), ".")
	q := rr.tree.AtPath(path)
	above, _, _ := splitTarget(path)
	const create = "Name a queue that exists, or turn on auto-creation in its parent."
	switch parent := rr.tree.AtPath(above); {
	case fixed && q != nil && !q.Leaf:
		rr.refuseParentTarget(p, q, fmt.Sprintf("Target queue '%s' but it's not a leaf queue.", target))
	case fixed && q != nil:
		p.Queue, p.Final = q, true
	case fixed && !rr.mayCreate(path):
		writtenParent, leaf, _ := splitTarget(target)
		fail(fmt.Sprintf("names the queue %s, which does not exist and cannot be created", path), create, fmt.Sprintf(
			"Mapping rule specified a parent queue '%s', but it is not a dynamic parent queue, "+
				"and no queue exists with name '%s' under it.", writtenParent, leaf))
	case fixed && !p.create:
		p.Fault = fmt.Sprintf("%s does not exist, and the rule may not create it", path)
	case fixed:
		p.Final = true
	case q != nil && q.Leaf:
		fail(fmt.Sprintf("puts queues below %s, which is a leaf", path), "Name a parent queue, or turn on auto-creation in this one.",
			fmt.Sprintf("Queue path '%s' is invalid because '%s' is a leaf queue, which can have no other queues under it.", target, path))
	case q == nil && (parent == nil || parent.AutoCreation == queue.NoAutoCreation):
		fail(fmt.Sprintf("puts queues below %s, which does not exist and cannot be created", path), create,
			fmt.Sprintf("No eligible parent found on path '%s'.", target))
	}
	if i := slices.IndexFunc(written, func(part string) bool {
		return strings.Contains(part, "%") && !isMappingVariable(part)
	}); i >= 0 && p.Queue == nil {
		p.Fault = fmt.Sprintf("%s is not a variable, so it is taken as a queue's name", written[i])
	}
}

// mayCreate mirrors MappingRuleValidationHelper.validateQueuePathAutoCreation for a full path at which there is no queue.
func (rs *Rules) mayCreate(path string) bool {
	above := path[:max(strings.LastIndexByte(path, '.'), 0)]
	if parent := rs.tree.AtPath(above); parent != nil {
		return parent.AutoCreation != queue.NoAutoCreation
	}
	grandparent := rs.tree.AtPath(above[:max(strings.LastIndexByte(above, '.'), 0)])
	return grandparent != nil && grandparent.AutoCreation == queue.FlexibleCreation
}

// engineLeaf mirrors CSMappingPlacementRule.validateAndNormalizeQueue. It returns a full path, or why there is none.
func (rs *Rules) engineLeaf(name string, create bool) (path, problem string) {
	name = tidyTarget(name)
	parts := strings.Split(name, ".")
	if slices.Contains(parts, "") {
		return "", fmt.Sprintf("the path %q has an empty part", name)
	}
	top, ambiguous := rs.tree.Lookup(parts[0])
	switch {
	case len(ambiguous) > 0:
		return "", parts[0] + " is ambiguous"
	case top == nil:
		return "", "there is no queue " + parts[0]
	}
	parts[0] = top.Path
	path = strings.Join(parts, ".")
	switch q := rs.tree.AtPath(path); {
	case q != nil && !q.Leaf:
		return "", path + " is a parent queue"
	case q != nil:
	case !rs.mayCreate(path):
		return "", path + " does not exist and cannot be created"
	case !create:
		return "", path + " does not exist and the rule may not create it"
	}
	return path, ""
}
