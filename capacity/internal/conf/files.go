package conf

import (
	"strings"

	"caplint/xmlconf"
)

// The names under which Input.Files holds its documents.
const (
	CoreSite          = "core-site.xml"
	YarnSite          = "yarn-site.xml"
	MapredSite        = "mapred-site.xml"
	CapacityScheduler = "capacity-scheduler.xml"
	ResourceTypes     = "resource-types.xml"
	NodeResources     = "node-resources.xml"
	TezSite           = "tez-site.xml"
	SparkDefaults     = "spark-defaults.conf"
	HiveSite          = "hive-site.xml"
	// FairAllocations is the file that yarn.scheduler.fair.allocation.file names. It has a Root and no properties.
	FairAllocations = "fair-scheduler.xml"
	// MappingRulesJSON is the file that yarn.scheduler.capacity.mapping-rule-json-file names. Only its Source is set.
	MappingRulesJSON = "mapping-rules.json"
)

// Files holds a configuration's documents by the name under which Hadoop looks for them.
type Files map[string]*xmlconf.Document

// SchedulerPrefix starts every key of the capacity scheduler.
const SchedulerPrefix = "yarn.scheduler.capacity."

// UsualFile returns the name of the file in which a key is normally set, going by its prefix.
func UsualFile(key string) string {
	for _, home := range [...]struct{ prefix, file string }{
		{SchedulerPrefix, CapacityScheduler},
		{"mapred.capacity-scheduler.", CapacityScheduler},
		{"yarn.resource-types", ResourceTypes},
		{"yarn.app.mapreduce.", MapredSite},
		{"yarn.", YarnSite},
		{"mapred", MapredSite},
		{"io.sort.", MapredSite},
		{"spark.", SparkDefaults},
		{"tez.", TezSite},
		{"hive.", HiveSite},
	} {
		if strings.HasPrefix(key, home.prefix) {
			return home.file
		}
	}
	return CoreSite
}
