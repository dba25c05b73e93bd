package capacity

// Names of Hadoop's that several tests use.
const (
	slotSchedulerPrefix = "mapred.capacity-scheduler."
	taskSchedulerKey    = "mapred.jobtracker.taskScheduler"
	monitorSwitchKey    = "yarn.resourcemanager.scheduler.monitor.enable"
	preemptionClass     = "org.apache.hadoop.yarn.server.resourcemanager.monitor.capacity.ProportionalCapacityPreemptionPolicy"
	preemptionPrefix    = "yarn.resourcemanager.monitor.capacity.preemption."
	placementPackage    = "org.apache.hadoop.yarn.server.resourcemanager.placement."
	nodeDetectKey       = "yarn.nodemanager.resource.detect-hardware-capabilities"
	nodeMemoryKey       = "yarn.nodemanager.resource.memory-mb"
	nodeTypesPrefix     = "yarn.nodemanager.resource-type."
	amResourcePrefix    = "yarn.app.mapreduce.am.resource."
	dominantCalculator  = "org.apache.hadoop.yarn.util.resource.DominantResourceCalculator"
)
