package embedded

import (
	"cmp"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/sitefile"
	"caplint/xmlconf"
)

// markUnseen makes unknown what a tool's own files may set. The scheduler's settings are laid over the file that Hadoop ships.
func (c *Config) markUnseen(files capacity.Files) {
	if c.unseen == "" || slices.Equal(c.SiteFiles(), []string{capacity.CoreSite}) {
		return
	}
	for _, name := range [...]string{capacity.YarnSite, capacity.MapredSite, capacity.TezSite, capacity.HiveSite, capacity.SparkDefaults} {
		if files[name] == nil && sitefile.MakesCluster(name) {
			files[name] = &xmlconf.Document{Source: c.file.Source}
		}
		switch d, keys := files[name], managedKeys(name); {
		case d == nil:
		case keys == nil || c.unseen != emrFiles && c.cluster == nil:
			d.Needs = cmp.Or(d.Needs, c.unseen+" "+name)
		default:
			d.PatternsNeed = c.unseen + " " + name
			for _, key := range keys {
				d.Patterns = append(d.Patterns, strings.Split(key, "*"))
			}
		}
	}
}

const emrFiles = "EMR's own"

// managedKeys returns the keys of a file that EMR and Ambari's stacks set for themselves, or nil if that may be any.
// Both size memory and wire up the daemons, and leave a task's vcores and other resource types at Hadoop's defaults.
func managedKeys(file string) []string {
	switch file {
	case capacity.YarnSite:
		return []string{
			"yarn.scheduler.minimum-allocation-mb", "yarn.scheduler.maximum-allocation-*", "yarn.nodemanager.resource.*",
			"yarn.nodemanager.aux-services*", "yarn.nodemanager.*mem-*", "yarn.nodemanager.env-whitelist", "yarn.nodemanager.*-dir*",
			"yarn.nodemanager.*address", "yarn.nodemanager.*container-executor*", "yarn.nodemanager.recovery.*",
			"yarn.resourcemanager.*address*", "yarn.resourcemanager.hostname*", "yarn.resourcemanager.ha.*",
			"yarn.resourcemanager.recovery.*", "yarn.resourcemanager.store.*", "yarn.resourcemanager.scheduler.monitor.*",
			"yarn.resourcemanager.cluster-id", "yarn.application.classpath", "yarn.log*", "yarn.node-labels.*", "yarn.timeline-service.*",
		}
	case capacity.MapredSite:
		return []string{
			"mapreduce.framework.name", "mapreduce.*.memory.mb", "mapreduce.*opts", "mapreduce.*env", "mapreduce.application.*",
			"mapreduce.task.io.sort.*", "mapreduce.jobhistory.*", "yarn.app.mapreduce.am.resource.mb", "yarn.app.mapreduce.am.*opts",
			"yarn.app.mapreduce.am.*env",
		}
	case capacity.TezSite:
		return []string{"tez.*.mb", "tez.*opts", "tez.*env", "tez.lib.*"}
	case capacity.HiveSite:
		return []string{"hive.execution.engine", "hive.tez.container.size", "hive.tez.java.opts", "hive.server2.*"}
	}
	return nil
}
