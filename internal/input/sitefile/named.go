package sitefile

import (
	"strings"

	"caplint/capacity"
	"caplint/xmlconf"
)

// MappingRulesFile returns the path that the scheduler's configuration gives for its JSON placement rules, or "".
func MappingRulesFile(files capacity.Files) string {
	return lastValue(files, capacity.SchedulerPrefix+"mapping-rule-json-file", capacity.YarnSite, capacity.CapacityScheduler)
}

// AllocationFile returns the path that the configuration gives for the Fair Scheduler's queues, or "".
func AllocationFile(files capacity.Files) string {
	return lastValue(files, "yarn.scheduler.fair.allocation.file", capacity.MapredSite, capacity.CoreSite, capacity.YarnSite)
}

// SelectsFair reports whether yarn-site.xml names the Fair Scheduler.
func SelectsFair(files capacity.Files) bool {
	return strings.HasSuffix(lastValue(files, "yarn.resourcemanager.scheduler.class", capacity.YarnSite), ".FairScheduler")
}

func lastValue(files capacity.Files, key string, loadOrder ...string) (value string) {
	for _, name := range loadOrder {
		if d := files[name]; d != nil {
			for i := range d.Properties {
				if p := &d.Properties[i]; p.Name == key && p.HasValue {
					value = strings.TrimSpace(p.Value)
				}
			}
		}
	}
	return value
}

// IsAllocations reports whether a file holds the Fair Scheduler's queues, going by its text or else its name.
func IsAllocations(name, text string) bool {
	return strings.Contains(text, "<allocations") || strings.Contains(name, "fair-scheduler") && !strings.Contains(text, "<configuration")
}

// Absent returns the document of a file that the configuration names, and that was not given.
func Absent(path string) *xmlconf.Document {
	return &xmlconf.Document{Source: &xmlconf.Source{Path: path}, Needs: "the file " + path}
}
