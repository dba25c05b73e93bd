// Package placement reads the queue mappings and placement rules, and follows a submission through them and the ACLs.
package placement

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	userGroupRule    = "user-group"
	appNameRule      = "app-name"
	placementPackage = "org.apache.hadoop.yarn.server.resourcemanager.placement."
)

// A MappingList is one of the placement rules that the scheduler asks in turn.
type MappingList struct {
	Mappings []Mapping
	// Class names a placement rule that is not Hadoop's own, and so is not modelled.
	Class string
}

// Rules are the placement rules in force, with the queues that they send jobs to.
type Rules struct {
	*cluster.Cluster
	tree *queue.Tree

	lists []MappingList
	// unknown says why no submission with a user can be placed.
	unknown string
	// partialTree is set if some queues may be missing from the model, so that absence proves nothing.
	partialTree bool
}

// MappingLists returns the placement rules in force, in their order. Known is false if some could not be read.
func (rs *Rules) MappingLists() (lists []MappingList, known bool) {
	return rs.lists, rs.unknown == ""
}

// A ruleReader reads and checks the rules, as the scheduler does at start-up.
type ruleReader struct {
	*Rules
	log *refusal.Log
}

// Read reads the placement rules, the priority ACLs and the workflow priorities.
func Read(c *cluster.Cluster, tree *queue.Tree, log *refusal.Log) *Rules {
	rules := &Rules{Cluster: c, tree: tree, partialTree: tree.Partial()}
	reader := &ruleReader{Rules: rules, log: log}
	reader.checkPriorityACLs()
	reader.checkWorkflowPriorities()
	reader.readLists()
	return rules
}

// WithQueues returns the same rules over a tree that has gained auto-created queues.
func (rs *Rules) WithQueues(tree *queue.Tree) *Rules {
	rules := *rs
	rules.tree = tree
	return &rules
}

func (rr *ruleReader) readLists() {
	if !rr.Has(release.QueueMappings) {
		return
	}
	before := len(rr.log.Refusals)
	engineAdded := false
	for _, name := range rr.placementRuleNames() {
		list := MappingList{}
		switch {
		case name != userGroupRule && name != appNameRule:
			list.Class = name
			rr.log.Notes = append(rr.log.Notes,
				fmt.Sprintf("The placement rule %s is taken to be on the class path; what it does is not modelled.", name))
		case rr.Has(release.MappingRuleEngine):
			if !engineAdded {
				list.Mappings, engineAdded = rr.readEngineRules(), true
			}
		case name == userGroupRule:
			list.Mappings = rr.checkFirstMatchMappings(rr.readMappingList(QueueMappingsKey))
		default:
			list.Mappings = rr.checkFirstMatchMappings(rr.readMappingList(AppNameMappingsKey))
		}
		if list.Class != "" || len(list.Mappings) > 0 {
			rr.lists = append(rr.lists, list)
		}
	}
	if len(rr.log.Refusals) > before {
		rr.unknown = "Hadoop refuses the placement rules"
	}
}

// placementKnows is false, and placement becomes unknown, if the setting depends on a variable that we do not have.
func (rr *ruleReader) placementKnows(s conf.Setting) bool {
	if rr.log.Readable(s, refusal.StopsStart) {
		return true
	}
	rr.unknown = fmt.Sprintf("the value of %s is not known", s.Key)
	return false
}

// placementRuleNames mirrors CapacityScheduler.updatePlacementRules. It gives Hadoop's own rules by their short names.
func (rr *ruleReader) placementRuleNames() []string {
	s := rr.Conf(conf.QueueScheduler).Get(PlacementRulesKey)
	if !rr.Has(release.PlacementRuleList) {
		return []string{userGroupRule}
	}
	if !rr.placementKnows(s) {
		return nil
	}
	listed := s.Strings()
	if len(listed) == 0 {
		return []string{userGroupRule}
	}
	var names []string
	if rr.Has(release.UserGroupRuleForced) {
		names = append(names, userGroupRule) // It also comes first in the HashSet that holds the names.
	}
	seen := map[string]bool{}
	for _, written := range listed {
		if seen[written] && rr.Has(release.MappingParents) {
			rr.log.Refuse(refusal.Refusal{Code: ruleid.PlacementRuleList,
				Setting: s, Message: fmt.Sprintf("the placement rule %s is listed twice", written),
				Remedy: "List it once.", Hadoop: "Invalid PlacementRule inputs which contains duplicate rule strings"})
		}
		if seen[written] {
			continue
		}
		seen[written] = true
		switch name := rr.placementRuleName(written); {
		case name == "":
			rr.refuseRuleName(s, written)
		case name != userGroupRule && name != appNameRule || !slices.Contains(names, name):
			names = append(names, name)
		}
	}
	return names
}

// placementRuleName returns "" for a name that cannot be a working placement rule.
func (rs *Rules) placementRuleName(written string) string {
	engine, appNames := rs.Has(release.MappingRuleEngine), rs.Has(release.MappingParents)
	switch {
	case written == userGroupRule,
		written == placementPackage+"UserGroupMappingPlacementRule" && rs.Has(release.UserGroupRuleByClass),
		written == placementPackage+"CSMappingPlacementRule" && engine:
		return userGroupRule
	case written == appNameRule && appNames, written == placementPackage+"AppNameMappingPlacementRule" && appNames && !engine:
		return appNameRule
	case isPlatformClass(written), !strings.Contains(written, "."), strings.ContainsAny(written, " \t\r\n-:"):
		return ""
	}
	return written
}

// isPlatformClass reports whether the name is in Hadoop's or Java's packages, all of whose placement rules we know.
func isPlatformClass(name string) bool {
	return strings.HasPrefix(name, "org.apache.hadoop.") || strings.HasPrefix(name, "java.")
}

func (rr *ruleReader) refuseRuleName(s conf.Setting, written string) {
	r := refusal.Refusal{Code: ruleid.PlacementRuleList, Setting: s, Hadoop: "java.lang.ClassNotFoundException: " + written,
		Message: fmt.Sprintf("%q is not a placement rule of the capacity scheduler in %s", written, rr.Release),
		Remedy:  "Use user-group or the full name of your own class."}
	if rr.Has(release.MappingParents) {
		r.Remedy = "Use user-group, app-name or the full name of your own class."
	}
	if isPlatformClass(written) {
		r.Hadoop = "" // The class may exist, and fail in a way of its own.
	}
	if trimmed := strings.TrimSpace(written); trimmed == "" || rr.placementRuleName(trimmed) != "" {
		r.Message = fmt.Sprintf("the placement rule %q has white space that Hadoop does not trim", written)
		r.Remedy = "Write the list with no white space."
		if value := strings.Join(strings.Fields(s.Value), ""); value != "" {
			r.Changes = []refusal.Change{{Setting: s, Value: value}}
		}
	}
	rr.log.Refuse(r)
}
