package release

// What MRv1 and 0.23 lack, or have alone, outside their own schedulers.
var (
	// RunsSparkAndTez releases are those for which these engines' requests are modelled.
	RunsSparkAndTez = since(V2_2)
	// ResourceCalculators releases let the capacity scheduler be given one (CapacitySchedulerConfiguration.getResourceCalculator).
	ResourceCalculators = since(V2_2)
	// SchedulersShareBounds releases have yarn.scheduler.minimum-allocation-mb in place of a key for each scheduler.
	SchedulersShareBounds = since(V2_2)
	// RefreshAddsStopped releases add a new queue as stopped (QueueManager.refreshQueues).
	RefreshAddsStopped = MRv1
)
