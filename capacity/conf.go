package capacity

import "caplint/capacity/internal/conf"

// A Conf mirrors one org.apache.hadoop.conf.Configuration object. It is safe for concurrent use.
type Conf = conf.Conf

// A Process is a reader of the configuration. Each loads its own files in its own order.
type Process = conf.Process

// The processes.
const (
	// ResourceManager is the master daemon; on MRv1, the JobTracker.
	ResourceManager = conf.ResourceManager
	// QueueScheduler is the capacity scheduler inside the master, which also loads capacity-scheduler.xml.
	QueueScheduler = conf.QueueScheduler
	// NodeManager is the worker daemon; on MRv1, the TaskTracker.
	NodeManager = conf.NodeManager
	// JobClient submits MapReduce jobs.
	JobClient = conf.JobClient
	// SparkClient reads spark-defaults.conf alone.
	SparkClient = conf.SparkClient
	// TezClient loads tez-site.xml on top of the site files.
	TezClient = conf.TezClient
	// HiveSession opens Hive's sessions on Tez. To it hive-site.xml and the site files win over tez-site.xml.
	HiveSession = conf.HiveSession
	// HiveQuery sizes the tasks of Hive's queries. To it tez-site.xml wins.
	HiveQuery = conf.HiveQuery
)

// An Origin is where a setting's value came from.
type Origin = conf.Origin

// The origins.
const (
	// Unset means that Configuration.get returns null, so the default in Hadoop's code applies.
	Unset = conf.Unset
	// FromDefaults means a file that Hadoop ships, such as yarn-default.xml.
	FromDefaults = conf.FromDefaults
	FromFile     = conf.FromFile
	FromOverride = conf.FromOverride
)

// A Setting is a key's effective value in one process.
type Setting = conf.Setting

// ErrUnknownValue is returned for a number whose setting Needs something or is TooDeep.
var ErrUnknownValue = conf.ErrUnknownValue

// The names under which Input.Files holds its documents.
const (
	CoreSite          = conf.CoreSite
	YarnSite          = conf.YarnSite
	MapredSite        = conf.MapredSite
	CapacityScheduler = conf.CapacityScheduler
	ResourceTypes     = conf.ResourceTypes
	NodeResources     = conf.NodeResources
	TezSite           = conf.TezSite
	SparkDefaults     = conf.SparkDefaults
	HiveSite          = conf.HiveSite
	// FairAllocations is the file that yarn.scheduler.fair.allocation.file names. It has a Root and no properties.
	FairAllocations = conf.FairAllocations
	// MappingRulesJSON is the file that yarn.scheduler.capacity.mapping-rule-json-file names. Only its Source is set.
	MappingRulesJSON = conf.MappingRulesJSON
)

// Files holds a configuration's documents by the name under which Hadoop looks for them.
type Files = conf.Files

// Processes returns every process that a Model has a Conf for.
func Processes() []Process { return conf.Processes() }

// SchedulerPrefix starts every key of the capacity scheduler.
const SchedulerPrefix = conf.SchedulerPrefix

// UsualFile returns the name of the file in which a key is normally set, going by its prefix.
func UsualFile(key string) string { return conf.UsualFile(key) }
