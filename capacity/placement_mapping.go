package capacity

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// The keys that hold mappings.
const (
	QueueMappingsKey   = SchedulerPrefix + "queue-mappings"
	PlacementRulesKey  = "yarn.scheduler.queue-placement-rules"
	AppNameMappingsKey = PlacementRulesKey + ".app-name"
	MappingOverrideKey = SchedulerPrefix + "queue-mappings-override.enable"
)

const (
	varUser           = "%user"
	varPrimaryGroup   = "%primary_group"
	varSecondaryGroup = "%secondary_group"
	varApplication    = "%application"
	varSpecified      = "%specified"
	varDefault        = "%default"
)

// A MappingKind is what a mapping matches on.
type MappingKind string

// The kinds of mapping.
const (
	UserMapping        MappingKind = "user"
	GroupMapping       MappingKind = "group"
	ApplicationMapping MappingKind = "application"
)

type mappingAction uint8

const (
	actionPlace mappingAction = iota
	actionReject
	actionSetDefault
	actionSkip
	actionPlaceDefault
)

// A Mapping is one entry of a mapping list, or one JSON rule.
type Mapping struct {
	Kind MappingKind
	// Source is the user, group or application name. All is set if it stands for every one.
	Source string
	All    bool
	// Target is the queue as written, variables included. It is empty in a rule that rejects.
	Target string
	// Queue is the target, if that is one queue which exists.
	Queue *Queue
	// Final is set if no later mapping of the same list sees a job that this one matches.
	Final bool
	// Fault says why the jobs that match do not reach the target, although Hadoop starts.
	Fault string
	// IgnoredFields are the fields of a JSON rule that Hadoop does not know.
	IgnoredFields []string
	// Name is the entry as written, or "rule 3".
	Name    string
	Setting Setting
	// Span is the entry itself, where it can be told apart from the rest of the value.
	Span xmlconf.Span

	action, fallback mappingAction
	create           bool
	// parent and leaf are what releases without the rule engine make of Target.
	parent, leaf string
}

// Subject names the mapping in a sentence.
func (p *Mapping) Subject() string {
	if p.Setting.Key == MappingJSONKey || p.Setting.Key == MappingJSONFileKey {
		return "mapping " + p.Name
	}
	return "the mapping " + p.Name
}

// cite names the mapping and its place.
func (p *Mapping) cite() string {
	where := p.Setting.Where()
	if at := p.Span.Position(); at.Line > 0 {
		where = fmt.Sprintf("%s:%d", filepath.Base(at.File), at.Line)
	}
	return fmt.Sprintf("%s (%s)", p.Name, where)
}

func (m *Model) refuseMapping(p *Mapping, code, message, remedy, hadoop string) {
	m.refuse(Refusal{Code: code, Setting: p.Setting, Span: p.Span, Message: message, Remedy: remedy, Hadoop: hadoop})
}

// readMappingList parses queue-mappings or the application-name list. It leaves out entries that Hadoop refuses.
func (m *Model) readMappingList(key string) []Mapping {
	s := m.Conf(QueueScheduler).Get(key)
	if !m.placementKnows(s) {
		return nil
	}
	var mappings []Mapping
	finder := newEntryFinder(s)
	for _, entry := range distinctEntries(s, s.Value) {
		p := Mapping{Name: entry, Setting: s, Span: finder.next(entry), Final: true, create: true, fallback: actionPlaceDefault}
		parts := colonParts(entry)
		hadoop := "Illegal queue mapping " + entry
		switch {
		case key == AppNameMappingsKey && len(parts) == 2:
			p.Kind, p.Source, p.Target, p.All = ApplicationMapping, parts[0], parts[1], parts[0] == varApplication
		case key == AppNameMappingsKey:
			m.refuseMapping(&p, ruleid.MappingSyntax, fmt.Sprintf("the mapping %q has %d parts, not 2", entry, len(parts)),
				"Write APPLICATION:QUEUE, with commas between mappings.", hadoop)
			continue
		case len(parts) != 3:
			m.refuseMapping(&p, ruleid.MappingSyntax, fmt.Sprintf("the mapping %q has %d parts, not 3", entry, len(parts)),
				"Write u:USER:QUEUE or g:GROUP:QUEUE, one user or group each, with commas between mappings.", hadoop)
			continue
		case parts[0] == "u":
			p.Kind, p.Source, p.Target, p.All = UserMapping, parts[1], parts[2], parts[1] == varUser
		case parts[0] == "g":
			p.Kind, p.Source, p.Target = GroupMapping, parts[1], parts[2]
		default:
			if m.release.Has(release.MappingRuleEngine) {
				hadoop = "unknown mapping prefix " + parts[0]
			}
			m.refuseMapping(&p, ruleid.MappingSyntax, fmt.Sprintf("the mapping %q starts with %q, not u or g", entry, parts[0]),
				"Start it with u: for a user or g: for a group, in lower case.", hadoop)
			continue
		}
		mappings = append(mappings, p)
	}
	return mappings
}

// checkWorkflowPriorities mirrors WorkflowPriorityMappingsManager.getWorkflowMappingFromString.
func (m *Model) checkWorkflowPriorities() {
	s := m.Conf(QueueScheduler).Get(SchedulerPrefix + "workflow-priority-mappings")
	if !m.release.Has(release.WorkflowPriorities) || !m.readable(s, StopsStart) {
		return
	}
	finder := newEntryFinder(s)
	for _, entry := range distinctEntries(s, s.Value) {
		p := Mapping{Setting: s, Span: finder.next(entry)}
		const remedy = "Write WORKFLOW:QUEUE:PRIORITY, with a whole number as the priority."
		if parts := colonParts(entry); len(parts) != 3 {
			m.refuseMapping(&p, ruleid.MappingSyntax, fmt.Sprintf("the workflow mapping %q has %d parts, not 3", entry, len(parts)),
				remedy, "Illegal workflow priority mapping "+entry)
		} else if _, err := jvm.ParseInt(parts[2]); err != nil {
			m.refuseMapping(&p, ruleid.MappingSyntax, fmt.Sprintf("the workflow mapping %q has the priority %q", entry, parts[2]),
				remedy, "Illegal workflow priority for mapping "+entry)
		}
	}
}

// distinctEntries mirrors StringUtils.getTrimmedStringCollection on text, which is all or part of the setting's value.
func distinctEntries(s Setting, text string) []string {
	s.Value = text
	seen := map[string]bool{"": true}
	return slices.DeleteFunc(s.TrimmedStrings(), func(entry string) bool {
		repeat := seen[entry]
		seen[entry] = true
		return repeat
	})
}

// colonParts mirrors StringUtils.getTrimmedStringCollection(entry, ":"), which drops empty parts.
func colonParts(entry string) []string {
	var parts []string
	for part := range strings.SplitSeq(entry, ":") {
		if part = jvm.Trim(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// An entryFinder finds the entries of a value in its file, in order.
type entryFinder struct{ rest xmlconf.Span }

func newEntryFinder(s Setting) entryFinder {
	if s.Property == nil {
		return entryFinder{}
	}
	return entryFinder{s.Property.ValueSpan}
}

// next gives up for good at an entry that is not in the file as it is, as when it comes from a variable.
func (f *entryFinder) next(entry string) xmlconf.Span {
	if f.rest.Source == nil {
		return xmlconf.Span{}
	}
	i := strings.Index(f.rest.Source.Text[f.rest.Start:f.rest.End], entry)
	if i < 0 {
		f.rest = xmlconf.Span{}
		return f.rest
	}
	start := f.rest.Start + i
	f.rest.Start = start + len(entry)
	return xmlconf.Span{Source: f.rest.Source, Start: start, End: f.rest.Start}
}
