package placement

import (
	"fmt"
	"path/filepath"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// The keys that hold mappings.
const (
	QueueMappingsKey   = conf.SchedulerPrefix + "queue-mappings"
	PlacementRulesKey  = "yarn.scheduler.queue-placement-rules"
	AppNameMappingsKey = PlacementRulesKey + ".app-name"
	MappingOverrideKey = conf.SchedulerPrefix + "queue-mappings-override.enable"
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
	Queue *queue.Queue
	// Final is set if no later mapping of the same list sees a job that this one matches.
	Final bool
	// Fault says why the jobs that match do not reach the target, although Hadoop starts.
	Fault string
	// IgnoredFields are the fields of a JSON rule that Hadoop does not know.
	IgnoredFields []string
	// Name is the entry as written, or "rule 3".
	Name    string
	Setting conf.Setting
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

func (rr *ruleReader) refuseMapping(p *Mapping, code, message, remedy, hadoop string) {
	rr.log.Refuse(refusal.Refusal{Code: code, Setting: p.Setting, Span: p.Span, Message: message, Remedy: remedy, Hadoop: hadoop})
}

// readMappingList parses queue-mappings or the application-name list. It leaves out entries that Hadoop refuses.
func (rr *ruleReader) readMappingList(key string) []Mapping {
	s := rr.Conf(conf.QueueScheduler).Get(key)
	if !rr.placementKnows(s) {
		return nil
	}
	var mappings []Mapping
	finder := newEntryFinder(s)
	for _, entry := range conf.DistinctEntries(s, s.Value) {
		p := Mapping{Name: entry, Setting: s, Span: finder.next(entry), Final: true, create: true, fallback: actionPlaceDefault}
		parts := colonParts(entry)
		hadoop := "Illegal queue mapping " + entry
		switch {
		case key == AppNameMappingsKey && len(parts) == 2:
			p.Kind, p.Source, p.Target, p.All = ApplicationMapping, parts[0], parts[1], parts[0] == varApplication
		case key == AppNameMappingsKey:
			rr.refuseMapping(&p, ruleid.MappingSyntax, fmt.Sprintf("the mapping %q has %d parts, not 2", entry, len(parts)),
				"Write APPLICATION:QUEUE, with commas between mappings.", hadoop)
			continue
		case len(parts) != 3:
			rr.refuseMapping(&p, ruleid.MappingSyntax, fmt.Sprintf("the mapping %q has %d parts, not 3", entry, len(parts)),
				"Write u:USER:QUEUE or g:GROUP:QUEUE, one user or group each, with commas between mappings.", hadoop)
			continue
		case parts[0] == "u":
			p.Kind, p.Source, p.Target, p.All = UserMapping, parts[1], parts[2], parts[1] == varUser
		case parts[0] == "g":
			p.Kind, p.Source, p.Target = GroupMapping, parts[1], parts[2]
		default:
			if rr.Has(release.MappingRuleEngine) {
				hadoop = "unknown mapping prefix " + parts[0]
			}
			rr.refuseMapping(&p, ruleid.MappingSyntax, fmt.Sprintf("the mapping %q starts with %q, not u or g", entry, parts[0]),
				"Start it with u: for a user or g: for a group, in lower case.", hadoop)
			continue
		}
		mappings = append(mappings, p)
	}
	return mappings
}

// checkWorkflowPriorities mirrors WorkflowPriorityMappingsManager.getWorkflowMappingFromString.
func (rr *ruleReader) checkWorkflowPriorities() {
	s := rr.Conf(conf.QueueScheduler).Get(conf.SchedulerPrefix + "workflow-priority-mappings")
	if !rr.Has(release.WorkflowPriorities) || !rr.log.Readable(s, refusal.StopsStart) {
		return
	}
	finder := newEntryFinder(s)
	for _, entry := range conf.DistinctEntries(s, s.Value) {
		p := Mapping{Setting: s, Span: finder.next(entry)}
		const remedy = "Write WORKFLOW:QUEUE:PRIORITY, with a whole number as the priority."
		if parts := colonParts(entry); len(parts) != 3 {
			rr.refuseMapping(&p, ruleid.MappingSyntax, fmt.Sprintf("the workflow mapping %q has %d parts, not 3", entry, len(parts)),
				remedy, "Illegal workflow priority mapping "+entry)
		} else if _, err := jvm.ParseInt(parts[2]); err != nil {
			rr.refuseMapping(&p, ruleid.MappingSyntax, fmt.Sprintf("the workflow mapping %q has the priority %q", entry, parts[2]),
				remedy, "Illegal workflow priority for mapping "+entry)
		}
	}
}

// colonParts mirrors StringUtils.getTrimmedStringCollection(entry, ":"), which drops empty parts.
func colonParts(entry string) []string {
	var parts []string
	for part := range strings.SplitSeq(entry, ":") {
		part = jvm.Trim(part)
		if part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// An entryFinder finds the entries of a value in its file, in order.
type entryFinder struct{ rest xmlconf.Span }

func newEntryFinder(s conf.Setting) entryFinder {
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
