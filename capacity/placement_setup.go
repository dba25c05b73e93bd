package capacity

import (
	"fmt"
	"slices"
	"strings"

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

type placementSetup struct {
	lists []MappingList
	// unknown says why no submission with a user can be placed.
	unknown string
	// partialTree is set if some queues may be missing from the model, so that absence proves nothing.
	partialTree bool
}

// MappingLists returns the placement rules in force, in their order. Known is false if some could not be read.
func (m *Model) MappingLists() (lists []MappingList, known bool) {
	return m.placement.lists, m.placement.unknown == ""
}

func (m *Model) resolvePlacement() {
	m.placement.partialTree = len(m.Queues) == 0 || slices.ContainsFunc(m.Queues, func(q *Queue) bool { return q.incomplete })
	m.checkPriorityACLs()
	m.checkWorkflowPriorities()
	if !m.release.Has(release.QueueMappings) {
		return
	}
	before := len(m.Refusals)
	engineAdded := false
	for _, name := range m.placementRuleNames() {
		list := MappingList{}
		switch {
		case name != userGroupRule && name != appNameRule:
			list.Class = name
			m.Notes = append(m.Notes, fmt.Sprintf("The placement rule %s is taken to be on the class path; what it does is not modelled.", name))
		case m.release.Has(release.MappingRuleEngine):
			if !engineAdded {
				list.Mappings, engineAdded = m.readEngineRules(), true
			}
		case name == userGroupRule:
			list.Mappings = m.checkClassicMappings(m.readMappingList(QueueMappingsKey))
		default:
			list.Mappings = m.checkClassicMappings(m.readMappingList(AppNameMappingsKey))
		}
		if list.Class != "" || len(list.Mappings) > 0 {
			m.placement.lists = append(m.placement.lists, list)
		}
	}
	if len(m.Refusals) > before {
		m.placement.unknown = "Hadoop refuses the placement rules"
	}
}

// placementKnows is false, and placement becomes unknown, if the setting hangs on a variable that we do not have.
func (m *Model) placementKnows(s Setting) bool {
	if m.readable(s, StopsStart) {
		return true
	}
	m.placement.unknown = fmt.Sprintf("the value of %s is not known", s.Key)
	return false
}

// placementRuleNames mirrors CapacityScheduler.updatePlacementRules. It gives Hadoop's own rules by their short names.
func (m *Model) placementRuleNames() []string {
	s := m.Conf(QueueScheduler).Get(PlacementRulesKey)
	if !m.release.Has(release.PlacementRuleList) {
		return []string{userGroupRule}
	}
	if !m.placementKnows(s) {
		return nil
	}
	listed := s.Strings()
	if len(listed) == 0 {
		return []string{userGroupRule}
	}
	var names []string
	if m.release.Has(release.UserGroupRuleForced) {
		names = append(names, userGroupRule) // It also comes first in the HashSet that holds the names.
	}
	seen := map[string]bool{}
	for _, written := range listed {
		if seen[written] && m.release.Has(release.MappingParents) {
			m.refuse(Refusal{Code: ruleid.PlacementRuleList, Setting: s, Message: fmt.Sprintf("the placement rule %s is listed twice", written),
				Remedy: "List it once.", Hadoop: "Invalid PlacementRule inputs which contains duplicate rule strings"})
		}
		if seen[written] {
			continue
		}
		seen[written] = true
		switch name := m.placementRuleName(written); {
		case name == "":
			m.refuseRuleName(s, written)
		case name != userGroupRule && name != appNameRule || !slices.Contains(names, name):
			names = append(names, name)
		}
	}
	return names
}

// placementRuleName returns "" for a name that cannot be a working placement rule.
func (m *Model) placementRuleName(written string) string {
	engine, appNames := m.release.Has(release.MappingRuleEngine), m.release.Has(release.MappingParents)
	switch {
	case written == userGroupRule,
		written == placementPackage+"UserGroupMappingPlacementRule" && m.release.Has(release.UserGroupRuleByClass),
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

func (m *Model) refuseRuleName(s Setting, written string) {
	r := Refusal{Code: ruleid.PlacementRuleList, Setting: s, Hadoop: "java.lang.ClassNotFoundException: " + written,
		Message: fmt.Sprintf("%q is not a placement rule of the capacity scheduler in %s", written, m.Release),
		Remedy:  "Use user-group or the full name of your own class."}
	if m.release.Has(release.MappingParents) {
		r.Remedy = "Use user-group, app-name or the full name of your own class."
	}
	if isPlatformClass(written) {
		r.Hadoop = "" // The class may exist, and fail in a way of its own.
	}
	if trimmed := strings.TrimSpace(written); trimmed == "" || m.placementRuleName(trimmed) != "" {
		r.Message = fmt.Sprintf("the placement rule %q has white space that Hadoop does not trim", written)
		r.Remedy = "Write the list with no white space."
		if value := strings.Join(strings.Fields(s.Value), ""); value != "" {
			r.Changes = []Change{{Setting: s, Value: value}}
		}
	}
	m.refuse(r)
}

// schedulerQueue mirrors CapacityScheduler.getQueue, which before 3.3 knows short names only.
func (m *Model) schedulerQueue(name string) (q *Queue, ambiguous []*Queue) {
	q, ambiguous = m.FindQueue(name)
	if q != nil && q.Name != name && !m.release.Has(release.SubmissionByPath) {
		return nil, nil
	}
	return q, ambiguous
}

func (m *Model) queueAtPath(path string) *Queue {
	if q, _ := m.FindQueue(path); q != nil && q.Path == path {
		return q
	}
	return nil
}

func listQueuePaths(queues []*Queue) string {
	const most = 4
	var paths []string
	for _, q := range queues[:min(len(queues), most)] {
		paths = append(paths, q.Path)
	}
	if len(queues) > most {
		paths = append(paths, fmt.Sprintf("%d more", len(queues)-most))
	}
	return strings.Join(paths, ", ")
}
