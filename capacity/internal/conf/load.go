package conf

import (
	"slices"

	"caplint/internal/release"
)

// A Process is a reader of the configuration. Each loads its own files in its own order.
type Process string

// The processes.
const (
	// ResourceManager is the master daemon; on MRv1, the JobTracker.
	ResourceManager Process = "resourcemanager"
	// QueueScheduler is the capacity scheduler inside the master, which also loads capacity-scheduler.xml.
	QueueScheduler Process = "scheduler"
	// NodeManager is the worker daemon; on MRv1, the TaskTracker.
	NodeManager Process = "nodemanager"
	// JobClient submits MapReduce jobs.
	JobClient Process = "client"
	// SparkClient reads spark-defaults.conf alone.
	SparkClient Process = "spark"
	// TezClient loads tez-site.xml on top of the site files.
	TezClient Process = "tez"
	// HiveSession opens Hive's sessions on Tez. To it hive-site.xml and the site files win over tez-site.xml.
	HiveSession Process = "hive"
	// HiveQuery sizes the tasks of Hive's queries. To it tez-site.xml wins.
	HiveQuery Process = "hive-query"
)

// A siteFile is a site file, and the layer whose defaults are loaded just before it, if any.
type siteFile struct {
	defaults release.Layer
	file     string
}

// loadOrder lists what a process loads; the last wins. The order is that in which classes are initialised.
// A daemon meets YarnConfiguration first, and JobConf when ReflectionUtils.setJobConf looks for it.
// A client meets JobConf first, whose ConfigUtil.loadResources ends with yarn-site.xml.
func loadOrder(r release.Release, p Process) []siteFile {
	core := []siteFile{{release.CoreLayer, CoreSite}}
	mapred := []siteFile{{release.MapredLayer, MapredSite}}
	yarn := []siteFile{{release.YarnLayer, YarnSite}}
	only := func(trait release.Trait, files ...string) (resources []siteFile) {
		for _, file := range files {
			if r.Has(trait) {
				resources = append(resources, siteFile{file: file})
			}
		}
		return resources
	}
	yarn = append(yarn, only(release.ResourceTypesEverywhere, ResourceTypes)...)
	switch {
	case p == SparkClient:
		return []siteFile{{file: SparkDefaults}}
	case r.Has(release.MRv1) && p == QueueScheduler:
		return []siteFile{{file: CapacityScheduler}}
	case r.Has(release.MRv1):
		return slices.Concat(core, mapred)
	case p == QueueScheduler:
		// The scheduler sees resource-types.xml only where that is a default resource.
		return slices.Concat(core, yarn, mapred,
			only(release.SiteFilesReadAgain, CoreSite, YarnSite), []siteFile{{file: CapacityScheduler}})
	case p == ResourceManager:
		// ResourceUtils lets resource-types.xml win, but only in a configuration of its own.
		return slices.Concat(core, yarn, only(release.ResourceTypesFile, ResourceTypes), mapred,
			only(release.SiteFilesReadAgain, CoreSite, YarnSite))
	case p == NodeManager:
		return slices.Concat(core, yarn, mapred, only(release.ResourceTypesFile, NodeResources))
	case p == TezClient:
		return slices.Concat(core, mapred, yarn, []siteFile{{file: TezSite}})
	case p == HiveSession: // TezSessionState.openInternal
		return slices.Concat([]siteFile{{file: TezSite}}, core, mapred, yarn, []siteFile{{file: HiveSite}})
	case p == HiveQuery: // DagUtils.createConfiguration
		return slices.Concat(core, mapred, yarn, []siteFile{{file: HiveSite}, {file: TezSite}})
	}
	return slices.Concat(core, mapred, yarn)
}

// Processes returns every process that a Model has a Conf for.
func Processes() []Process {
	return []Process{ResourceManager, QueueScheduler, NodeManager, JobClient, TezClient, SparkClient, HiveSession, HiveQuery}
}
