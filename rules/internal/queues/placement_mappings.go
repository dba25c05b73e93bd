package queues

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/lint"
)

func eachMapping(m *capacity.Model) iter.Seq[*capacity.Mapping] {
	return func(yield func(*capacity.Mapping) bool) {
		lists, _ := m.MappingLists()
		for _, list := range lists {
			for i := range list.Mappings {
				if !yield(&list.Mappings[i]) {
					return
				}
			}
		}
	}
}

func mappingFinding(mapping *capacity.Mapping, problem, remedy string) lint.Finding {
	return lint.Finding{Setting: mapping.Setting, Span: mapping.Span, Message: mapping.Subject() + " " + problem, Remedy: remedy,
		Subject: fmt.Sprintf("%s:%s:%s", mapping.Kind, mapping.Source, mapping.Target)}
}

func checkMappingsIgnored(p *lint.Pass) {
	m, r := p.Model, release.Named(p.Model.Release)
	lists, known := m.MappingLists()
	if !known || slices.ContainsFunc(lists, func(list capacity.MappingList) bool { return list.Class != "" }) {
		return
	}
	conf := m.Conf(capacity.QueueScheduler)
	format, rules := conf.Get(capacity.MappingFormatKey), conf.Get(capacity.PlacementRulesKey)
	ignored := func(key string, cause capacity.Setting, why, remedy string) {
		if s := conf.Get(key); s.IsSet() && strings.Trim(s.Value, ", \t\r\n") != "" {
			p.Report(lint.Finding{
				Setting: s, Related: []capacity.Setting{cause}, Message: "these mappings are never read: " + why, Remedy: remedy,
			})
		}
	}
	used := map[string]bool{}
	for mapping := range eachMapping(m) {
		used[mapping.Setting.Key] = true
	}
	switch {
	case r.Has(release.MappingRuleEngine) && format.Value == "json":
		for _, key := range []string{capacity.QueueMappingsKey, capacity.AppNameMappingsKey} {
			ignored(key, format, "the mapping rule format is json", "Write them as JSON rules, or remove them.")
		}
		if inline := conf.Get(capacity.MappingJSONKey); inline.Value != "" {
			ignored(capacity.MappingJSONFileKey, inline, "the inline JSON rules win over the file", "Keep one of the two.")
		}
	case r.Has(release.MappingRuleEngine):
		for _, key := range []string{capacity.MappingJSONKey, capacity.MappingJSONFileKey} {
			ignored(key, format, "the mapping rule format is legacy", fmt.Sprintf("Set %s to json.", format.Key))
		}
	case r.Has(release.MappingParents):
		for _, list := range [][2]string{{capacity.QueueMappingsKey, "user-group"}, {capacity.AppNameMappingsKey, "app-name"}} {
			if !used[list[0]] {
				ignored(list[0], rules, list[1]+" is not among the placement rules", fmt.Sprintf("Add %s to %s.", list[1], rules.Key))
			}
		}
	}
}

func checkMappingsNeverMatch(p *lint.Pass) {
	type source struct {
		kind capacity.MappingKind
		name string
	}
	lists, _ := p.Model.MappingLists()
	for _, list := range lists {
		var catchAll *capacity.Mapping
		taken := map[source]*capacity.Mapping{}
		for i := range list.Mappings {
			mapping := &list.Mappings[i]
			earlier := taken[source{mapping.Kind, mapping.Source}]
			switch {
			case catchAll != nil:
				f := mappingFinding(mapping, fmt.Sprintf("is never reached: %s comes first and takes every job", catchAll.Name),
					orderRemedy(catchAll, mapping))
				if mapping.Queue != nil && mapping.Queue == catchAll.Queue {
					f.Severity = lint.Info
				}
				p.Report(f)
			case earlier != nil:
				p.Report(mappingFinding(mapping,
					fmt.Sprintf("is never reached: %s comes first and takes the jobs of the %s %s",
						earlier.Name, mapping.Kind, mapping.Source),
					"Remove one of the two."))
			case mapping.All:
				if mapping.Final {
					catchAll = mapping
				}
			case strings.ContainsAny(mapping.Source, "*,") && (mapping.Kind != capacity.ApplicationMapping || mapping.Source == "*"):
				p.Report(mappingFinding(mapping,
					fmt.Sprintf("matches only the %s whose name is %q: there are no wildcards or lists here", mapping.Kind, mapping.Source),
					"Give each name a mapping of its own. To match all, write %user or %application as the name."))
			case mapping.Final:
				taken[source{mapping.Kind, mapping.Source}] = mapping
			}
		}
	}
}

func orderRemedy(catchAll, later *capacity.Mapping) string {
	if catchAll.Setting.Key != later.Setting.Key {
		return "User and group mappings always go before application names; JSON rules can be put in any order."
	}
	return fmt.Sprintf("Put %s last.", catchAll.Name)
}

// namesakes returns the queues that share the short name of the mapping's queue, if it is not alone.
func ambiguousQueues(m *capacity.Model, mapping *capacity.Mapping) []*capacity.Queue {
	if mapping.Queue == nil || !release.Named(m.Release).Has(release.SubmissionByPath) {
		return nil
	}
	_, ambiguous := m.FindQueue(mapping.Queue.Name)
	return ambiguous
}

func checkMappingsMissQueue(p *lint.Pass) {
	for mapping := range eachMapping(p.Model) {
		if mapping.Fault != "" && ambiguousQueues(p.Model, mapping) == nil {
			p.Report(mappingFinding(mapping, "does not get jobs to the queue that it means: "+mapping.Fault,
				"Name a leaf queue that exists, in a form that this release takes."))
		}
	}
}

func checkMappingsAmbiguous(p *lint.Pass) {
	m := p.Model
	searched := false
	for mapping := range eachMapping(m) {
		if mapping.Fault != "" && ambiguousQueues(m, mapping) != nil {
			p.Report(mappingFinding(mapping, "cannot place a job: "+mapping.Fault, "Give the queue a name that no other has."))
		}
		if searched || mapping.Fault != "" || mapping.Target != "%user" && mapping.Target != "%primary_group" {
			continue
		}
		searched = true
		for _, q := range m.Queues {
			if _, ambiguous := m.FindQueue(q.Name); len(ambiguous) > 0 && q.Leaf && q.Name != "default" {
				f := mappingFinding(mapping, fmt.Sprintf("cannot place jobs for which %s is %s, since %s and %s both have that name",
					mapping.Target, q.Name, ambiguous[0].Path, ambiguous[1].Path),
					"Name the parent queue in the mapping, or give the queues different names.")
				f.Severity = lint.Info // There may be no such user or group.
				p.Report(f)
				break
			}
		}
	}
}

func checkMappingFields(p *lint.Pass) {
	isRemark := func(field string) bool {
		field = strings.ToLower(field)
		return strings.IndexAny(field, "_#/$") == 0 || slices.Contains([]string{"comment", "description", "note", "name", "id"}, field)
	}
	for mapping := range eachMapping(p.Model) {
		for _, field := range mapping.IgnoredFields {
			if !isRemark(field) {
				f := mappingFinding(mapping, fmt.Sprintf("has the field %q, which Hadoop skips", field),
					"The fields are type, matches, policy, parentQueue, fallbackResult, create, value and customPlacement.")
				f.Subject += ":" + field
				p.Report(f)
			}
		}
	}
}
