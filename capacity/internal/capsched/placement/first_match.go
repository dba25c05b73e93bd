package placement

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/submission"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const invalidTarget = "mapping contains invalid or non-leaf queue "

// splitTarget cuts a queue path at its last dot.
func splitTarget(target string) (parent, leaf string, hasParent bool) {
	i := strings.LastIndexByte(target, '.')
	if i < 0 {
		return "", target, false
	}
	return jvm.Trim(target[:i]), jvm.Trim(target[i+1:]), true
}

// checkFirstMatchMappings mirrors UserGroupMappingPlacementRule.initialize and AppNameMappingPlacementRule.initialize.
func (rr *ruleReader) checkFirstMatchMappings(mappings []Mapping) []Mapping {
	for i := range mappings {
		p := &mappings[i]
		p.leaf = p.Target
		before := len(rr.log.Refusals)
		switch {
		case rr.partialTree:
			rr.unknown = "the queue tree is not whole"
			continue
		case !rr.Has(release.MappingParents):
			if p.Target != varUser && p.Target != varPrimaryGroup {
				rr.requireLeafTarget(p, p.Target, invalidTarget+p.Target, invalidTarget+p.Target)
			}
		default:
			rr.checkTargetWithParent(p)
		}
		if len(rr.log.Refusals) == before && p.Fault == "" {
			p.Fault = rr.firstMatchFault(p)
		}
	}
	return mappings
}

func (rr *ruleReader) checkTargetWithParent(p *Mapping) {
	parent, leaf, hasParent := splitTarget(p.Target)
	byPath := rr.Has(release.SubmissionByPath)
	name, variable := leaf, strings.Contains(p.Target, varUser) || strings.Contains(p.Target, varPrimaryGroup)
	if byPath {
		variable = strings.Contains(leaf, varUser) || strings.Contains(leaf, varPrimaryGroup) || strings.Contains(leaf, varSecondaryGroup)
		p.parent, p.leaf = parent, leaf
		if hasParent {
			name = parent + "." + leaf
		}
	}
	if q, _ := rr.tree.Lookup(name); !variable && (q != nil || !hasParent) {
		rr.requireLeafTarget(p, name, invalidTarget+leaf, invalidTarget+": "+p.Target)
		return
	}
	if !hasParent || byPath && p.Kind != ApplicationMapping && (parent == varPrimaryGroup || parent == varSecondaryGroup) {
		return
	}
	p.parent, p.leaf = parent, leaf
	if byPath && p.Kind == ApplicationMapping {
		leaf = name
	}
	q, ambiguous := rr.tree.Lookup(parent)
	switch {
	case q == nil:
		problem, remedy := rr.explainMissingQueue(parent, ambiguous)
		rr.refuseMapping(p, ruleid.MappingTarget, fmt.Sprintf("the mapping %s names the parent %s", p.Name, problem), remedy,
			fmt.Sprintf("%s[%s] and invalid parent queue [%s]", invalidTarget, leaf, parent))
	case q.AutoCreation != queue.ManagedCreation:
		rr.refuseMapping(p, ruleid.MappingTarget,
			fmt.Sprintf("the mapping %s needs %s to create the queue %s, which it does not", p.Name, q.Path, p.leaf),
			fmt.Sprintf("Name a leaf queue that exists, or set %s to true.", q.Key("auto-create-child-queue.enabled")),
			fmt.Sprintf("mapping contains leaf queue [%s] and invalid parent queue "+
				"which does not have auto creation of leaf queues enabled [%s]", leaf, parent))
	}
}

func (rr *ruleReader) requireLeafTarget(p *Mapping, name, ifMissing, ifParent string) {
	q, ambiguous := rr.tree.Lookup(name)
	switch {
	case q == nil:
		if len(ambiguous) > 0 {
			ifMissing = "mapping contains ambiguous leaf queue reference " + name
		}
		problem, remedy := rr.explainMissingQueue(name, ambiguous)
		rr.refuseMapping(p, ruleid.MappingTarget, fmt.Sprintf("the mapping %s names the queue %s", p.Name, problem), remedy, ifMissing)
	case !q.Leaf:
		rr.refuseParentTarget(p, q, ifParent)
	default:
		p.Queue = q
	}
}

func (rr *ruleReader) refuseParentTarget(p *Mapping, q *queue.Queue, hadoop string) {
	rr.refuseMapping(p, ruleid.MappingTarget,
		fmt.Sprintf("%s sends jobs to %s, which is a parent queue", p.Subject(), q.Path), "Name a leaf queue.", hadoop)
}

// firstMatchFault finds the mappings that pass the checks at start-up and fail on every job.
func (rs *Rules) firstMatchFault(p *Mapping) string {
	byPath := rs.Has(release.SubmissionByPath)
	if _, replaced := rs.firstMatchVariable(p); !replaced && strings.Contains(p.leaf, "%") && p.Queue == nil {
		return fmt.Sprintf("%s does not replace %s in such a mapping, and takes it as the queue's name", rs.Release, p.leaf)
	}
	if strings.HasPrefix(p.parent, "%") && (!p.All || p.leaf != varUser) {
		return fmt.Sprintf("%s replaces %s as a parent only in u:%%user:%s.%%user", rs.Release, p.parent, p.parent)
	}
	if p.Queue == nil {
		return ""
	}
	if !byPath && p.leaf != p.Queue.Name {
		return fmt.Sprintf("%s looks a queue up by its short name, %s, and refuses jobs for %s", rs.Release, p.Queue.Name, p.Target)
	}
	if _, ambiguous := rs.tree.Lookup(p.leaf); len(ambiguous) > 0 {
		return fmt.Sprintf("%s keeps only the last part of the path, and refuses the jobs because %s is ambiguous (%s)",
			rs.Release, p.leaf, queue.ListPaths(ambiguous))
	}
	return ""
}

// firstMatchVariable returns the variable that the mapping's leaf is, if the release replaces it in such a mapping.
func (rs *Rules) firstMatchVariable(p *Mapping) (variable string, replaced bool) {
	byPath := rs.Has(release.SubmissionByPath)
	switch p.leaf {
	case varUser:
		replaced = p.Kind == UserMapping && p.All || p.Kind == GroupMapping && rs.Has(release.MappingParents)
	case varPrimaryGroup:
		replaced = p.Kind == UserMapping && (p.All || byPath)
	case varSecondaryGroup:
		replaced = p.Kind == UserMapping && byPath
	case varApplication:
		replaced = p.Kind == ApplicationMapping && p.All
	}
	if !replaced {
		return "", false
	}
	return p.leaf, true
}

// runFirstMatch mirrors getPlacementForApp of the user-group and app-name rules. It returns nil if the list does not place the job.
func (r *placer) runFirstMatch(mappings []Mapping) *mappedQueue {
	i := slices.IndexFunc(mappings, func(p Mapping) bool {
		return p.All || p.Kind == UserMapping && p.Source == r.User || p.Kind == ApplicationMapping && p.Source == r.Application ||
			p.Kind == GroupMapping && slices.Contains(r.Groups, p.Source)
	})
	if i < 0 {
		r.Step("No mapping in %s (%s) matches.", mappings[0].Setting.Key, mappings[0].Setting.Where())
		return nil
	}
	p := &mappings[i]
	to := &mappedQueue{parent: p.parent, leaf: p.leaf, by: p}
	switch variable, _ := r.rules.firstMatchVariable(p); variable {
	case varUser:
		to.leaf = r.User
	case varPrimaryGroup:
		to.leaf = r.Groups[0]
	case varApplication:
		to.leaf = r.Application
	case varSecondaryGroup:
		to.leaf = r.groupWithQueue("", r.Groups[1:])
	}
	if r.rules.Has(release.SubmissionByPath) && p.Kind != ApplicationMapping && !r.checkMatchedTarget(to) {
		return nil
	}
	if r.Queue != submission.DefaultQueue && !r.override() && (r.Queue != to.leaf || !r.rules.Has(release.MappingParents)) {
		r.Step("The mapping %s matches, but the job names a queue and %s is off.", p.cite(), MappingOverrideKey)
		return nil
	}
	r.Step("The mapping %s sends the job to %s.", p.cite(), to.path())
	return to
}

// checkMatchedTarget mirrors how 3.3 checks a target when a job arrives: it passes over a missing queue and refuses an unclear one.
func (r *placer) checkMatchedTarget(to *mappedQueue) bool {
	p := to.by
	pass := func(format string, args ...any) bool {
		r.Step("The mapping %s matches, but %s, so it does nothing.", p.cite(), fmt.Sprintf(format, args...))
		return false
	}
	byGroup := p.All && p.leaf == varUser && (p.parent == varPrimaryGroup || p.parent == varSecondaryGroup)
	if byGroup {
		to.parent = r.Groups[0]
		if p.parent == varSecondaryGroup {
			to.parent = r.groupWithQueue("", r.Groups[1:])
		}
	}
	if to.leaf == "" || byGroup && to.parent == "" {
		if parent, _ := r.rules.tree.Lookup(to.parent); p.All && parent != nil && parent.AutoCreation == queue.ManagedCreation {
			to.leaf = submission.DefaultQueue // Hadoop clears the job's queue, which then reads as its default.
			return true
		}
		return pass("no secondary group of %s has a queue", r.User)
	}
	if to.parent == "" {
		q, ambiguous := r.rules.tree.Lookup(to.leaf)
		if len(ambiguous) > 0 || q != nil && q.Parent == nil {
			r.refuseMapped(p, fmt.Sprintf("the mapping %s gives %s, which is not one leaf queue", p.Name, to.leaf),
				"mapping contains ambiguous leaf queue reference "+to.leaf)
			return false
		}
		if q == nil {
			return pass("there is no queue %s", to.leaf)
		}
		to.parent = q.Parent.Path
		return true
	}
	parent, _ := r.rules.tree.Lookup(to.parent)
	if parent == nil {
		return pass("%s names no one queue", to.parent)
	}
	to.parent = parent.Path
	q := r.rules.tree.AtPath(to.path())
	switch {
	case parent.AutoCreation == queue.ManagedCreation:
	case byGroup && (q == nil || !q.Leaf):
		r.refuseMapped(p, fmt.Sprintf("the mapping %s gives %s, which is not a leaf queue and cannot be created", p.Name, to.path()),
			invalidTarget+" and no managed parent is found: "+to.path())
		return false
	case q == nil:
		return pass("there is no queue %s", to.path())
	}
	return true
}

// groupWithQueue returns the first group for which prefix+group names a queue, or "".
func (r *placer) groupWithQueue(prefix string, groups []string) string {
	for _, group := range groups {
		if q, _ := r.rules.tree.Lookup(prefix + group); q != nil {
			return group
		}
	}
	return ""
}
