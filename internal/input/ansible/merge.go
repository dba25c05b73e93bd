package ansible

import (
	"cmp"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/ansible/inventory"
	"caplint/xmlconf"
)

// needsAgreement is what a setting Needs that is not the same for all who read it.
const needsAgreement = "one value for all hosts and tasks"

// A version is one file as some hosts may have it.
type version struct {
	*xmlconf.Document
	content            string
	onMaster, onWorker bool
	byName             map[string][]xmlconf.Property
}

// merge makes one set of files of the views. A setting is taken from the hosts that read it, and is unknown if they differ.
func (roles hostRoles) merge(views []view) capacity.Files {
	versions := map[string][]*version{}
	for _, v := range views {
		onMaster := slices.ContainsFunc(v.hosts, func(h *inventory.Host) bool { return roles.masters[h] })
		onWorker := slices.ContainsFunc(v.hosts, func(h *inventory.Host) bool { return roles.workers[h] })
		for name, d := range v.Files {
			one := &version{Document: d, content: v.Contents[name], onMaster: onMaster, onWorker: onWorker}
			versions[name] = append(versions[name], one)
		}
	}
	files := capacity.Files{}
	for name, all := range versions {
		switch name {
		case capacity.CapacityScheduler, capacity.FairAllocations, capacity.MappingRulesJSON:
			all = preferring(all, func(v *version) bool { return v.onMaster })
		}
		files[name] = mergeVersions(name, all)
	}
	return files
}

// preferring returns the versions that pass the test, or all if none does.
func preferring(all []*version, test func(*version) bool) []*version {
	if !slices.ContainsFunc(all, test) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(v *version) bool { return !test(v) })
}

func mergeVersions(name string, all []*version) *xmlconf.Document {
	failed := slices.IndexFunc(all, func(v *version) bool { return v.Failure() != nil })
	if failed >= 0 || len(all) == 1 {
		return all[max(failed, 0)].Document
	}
	if name == capacity.FairAllocations || name == capacity.MappingRulesJSON {
		// A host that only names the file has no content for it.
		all = preferring(all, func(v *version) bool { return v.content != "" })
		if slices.ContainsFunc(all, func(v *version) bool { return v.content != all[0].content }) {
			return &xmlconf.Document{Source: all[0].Source, Needs: needsAgreement}
		}
		return all[0].Document
	}
	merged := &xmlconf.Document{Source: all[0].Source}
	var keys []string
	seen := map[any]bool{}
	for _, v := range all {
		v.byName = map[string][]xmlconf.Property{}
		for _, p := range v.Properties {
			v.byName[p.Name], keys = append(v.byName[p.Name], p), appendNew(seen, keys, p.Name)
		}
		merged.Needs, merged.Template = cmp.Or(merged.Needs, v.Needs), merged.Template || v.Template
		merged.Comments, merged.Problems = appendNew(seen, merged.Comments, v.Comments...), appendNew(seen, merged.Problems, v.Problems...)
		merged.Placeholders = appendNew(seen, merged.Placeholders, v.Placeholders...)
		merged.Notes = appendNew(seen, merged.Notes, v.Notes...)
		merged.RelativeReferences = appendNew(seen, merged.RelativeReferences, v.RelativeReferences...)
		for _, pattern := range v.Patterns {
			if !slices.ContainsFunc(merged.Patterns, func(other xmlconf.Pattern) bool { return slices.Equal(other, pattern) }) {
				merged.Patterns = append(merged.Patterns, pattern)
			}
		}
	}
	for _, key := range keys {
		merged.Properties = append(merged.Properties, mergeKey(key, readersOf(key, all))...)
	}
	return merged
}

func appendNew[T comparable](seen map[any]bool, list []T, items ...T) []T {
	for _, item := range items {
		if !seen[item] {
			seen[item], list = true, append(list, item)
		}
	}
	return list
}

// readersOf returns the versions on the hosts whose daemon reads the key.
func readersOf(key string, all []*version) []*version {
	isUnder := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
	}
	switch {
	case isUnder("yarn.nodemanager.", "mapred.tasktracker.", "mapreduce.tasktracker."):
		return preferring(all, func(v *version) bool { return v.onWorker })
	case isUnder("yarn.scheduler.", "yarn.resourcemanager.", "yarn.resource-types", "yarn.node-labels.", "mapred.jobtracker."):
		return preferring(all, func(v *version) bool { return v.onMaster })
	}
	return all
}

func mergeKey(key string, readers []*version) []xmlconf.Property {
	same := func(a, b xmlconf.Property) bool {
		return a.Value == b.Value && a.Final == b.Final && (a.Needs == "") == (b.Needs == "")
	}
	first := readers[0].byName[key]
	if !slices.ContainsFunc(readers, func(v *version) bool { return !slices.EqualFunc(v.byName[key], first, same) }) {
		return first
	}
	p := preferring(readers, func(v *version) bool { return v.byName[key] != nil })[0].byName[key][0]
	p.Value, p.HasValue, p.Needs, p.TemplateSpan = "{{ unknown }}", true, needsAgreement, cmp.Or(p.TemplateSpan, p.ValueSpan)
	p.Conditional = slices.ContainsFunc(readers, func(v *version) bool { return v.byName[key] == nil })
	return []xmlconf.Property{p}
}
