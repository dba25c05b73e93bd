package release

// Traits of the Fair Scheduler's allocation file.
var (
	// FairQueues releases are those whose Fair Scheduler queues are modelled.
	FairQueues = since(V2_6)
	// FairRefusesDots releases refuse a dot in a queue's name, and write a user's or group's as _dot_
	// (AllocationFileLoaderService.loadQueue, QueuePlacementRule.cleanName).
	FairRefusesDots = since(V2_7)
	// FairLowerCasesAmounts releases take MB as mb, after any white space (FairSchedulerConfiguration.parseResourceConfigValue).
	FairLowerCasesAmounts = since(V2_7)
	// FairReservations releases know the reservation element and its defaults (AllocationFileLoaderService.loadQueue).
	FairReservations = since(V2_7)
	// FairRefusesTypedParent releases refuse type="parent" on a queue that has children (AllocationFileLoaderService.loadQueue).
	FairRefusesTypedParent = since(V2_7).lostIn(V2_9)
	// FairTrimsNames releases trim a queue's name and refuse an empty one (AllocationFileLoaderService.loadQueue).
	FairTrimsNames = since(V2_8)
	// FairDefaultMaximum releases know queueMaxResourcesDefault and the reservation ACLs (AllocationFileLoaderService).
	FairDefaultMaximum = since(V2_8)
	// FairDecimalAmounts releases read 1024.5 mb as 1024, not as 5 (FairSchedulerConfiguration.findResource).
	FairDecimalAmounts = since(V2_8)
	// FairPercentages releases know percentages of the cluster, maxChildResources and allowPreemptionFrom (ConfigurableResource).
	FairPercentages = since(V2_9)
	// FairFileSystems releases read the file through a FileSystem, of four kinds (AllocationFileLoaderService.getAllocationFile).
	FairFileSystems = since(V2_10, V3_1)
	// FairParsesLastDefault releases parse only the last of a repeated default, and merge the ACLs of a queue that
	// is declared twice (AllocationFileParser, AllocationFileQueueParser).
	FairParsesLastDefault = since(V3_1)
	// FairNamedAmounts releases know memory-mb=1024, vcores=1 (FairSchedulerConfiguration.parseNewStyleResource).
	FairNamedAmounts = since(V3_2)
	// FairContainerAllocation releases know maxContainerAllocation, and refuse maxAMShare on a parent (AllocationFileQueueParser).
	FairContainerAllocation = since(V3_2)
	// FairStrictAmounts releases match each part of an amount from its start, and refuse a negative one
	// (FairSchedulerConfiguration.findResourceFromValues).
	FairStrictAmounts = since(V3_3)
	// FairRefusesDoctype releases use XMLUtils.newSecureDocumentBuilderFactory (AllocationFileLoaderService.reloadAllocations).
	FairRefusesDoctype = since(V3_3)
)

// Traits of the Fair Scheduler's queues and placement.
var (
	// FairChecksPolicies releases create no queue whose policy its parent's does not allow (QueueManager.createNewQueues).
	FairChecksPolicies = since(V2_9)
	// FairMinimumLiftsMaximum releases raise a maximum to the minimum (FSQueue.getMaxShare).
	FairMinimumLiftsMaximum = since(V2_9)
	// FairUnboundedMemoryIsLong releases have Long.MAX_VALUE for no limit on memory (Resources.unbounded).
	FairUnboundedMemoryIsLong = since(V2_8)
	// FairSharesEveryType releases divide every resource type under drf, and have Long.MAX_VALUE for no limit on each
	// (DominantResourceFairnessPolicy.computeShares).
	FairSharesEveryType = since(V3_0)
	// FairSharesInLong releases add shares up with no overflow (ComputeFairShares.safeAdd).
	FairSharesInLong = since(V2_10, V3_1)
	// FairRemovesQueues releases drop a queue that the file no longer has, once it is empty (QueueManager.removeEmptyDynamicQueues).
	FairRemovesQueues = since(V3_2)
	// FairPlacesFirst releases follow the placement rules before they check the request (RMAppManager.placeApplication).
	FairPlacesFirst = since(V3_3)
	// FairDefaultQueue releases always have root.default (QueueManager.initialize).
	FairDefaultQueue = since(V2_6).lostIn(V3_4_1)
	// FairTriesPrimaryGroup releases count the primary group among the secondary ones (SecondaryGroupExistingPlacementRule).
	FairTriesPrimaryGroup = since(V3_4_1)
)

// Traits of the Fair Scheduler's placing of containers.
var (
	// FairRoundsAMByMemory releases first round an ApplicationMaster to the minimum allocation, with one vcore
	// (RMAppManager.validateAndCreateResourceRequest).
	FairRoundsAMByMemory = since(V2_7).lostIn(V2_9)
	// FairReservesWithinMaximum releases reserve no node for a container beyond a queue's maximum (FairScheduler.fitsInMaxShare).
	FairReservesWithinMaximum = since(V2_7)
	// FairKeepsWithinMaximum releases place no such container either. Older ones pass the maximum by one
	// (FSAppAttempt.hasContainerForNode).
	FairKeepsWithinMaximum = since(V2_8)
	// FairLimitsReservations releases reserve only for large containers and on few nodes, and assign at most half
	// a node in one heartbeat (FSAppAttempt.reservationExceedsThreshold, FairScheduler.shouldContinueAssigning).
	FairLimitsReservations = since(V2_8)
	// FairReservesWhenStarved releases reserve only for an application below its fair share (FSAppAttempt.isReservable).
	FairReservesWhenStarved = since(V2_9)
	// FairAMShareOfFree releases take what is free where the fair share is 0, and round up (FSLeafQueue.computeMaxAMResource).
	FairAMShareOfFree = since(V2_9)
	// FairOrdersByDemand releases put last what has no demand or no weight, and break drf's ties by name (FairShareComparator).
	FairOrdersByDemand = since(V2_9)
	// FairRefusesEmptyMaximum releases refuse a request for a type of which the queue may hold none
	// (FairScheduler.validateResourceRequests).
	FairRefusesEmptyMaximum = since(V3_2)
	// FairNodeMustFitEveryType releases reserve no node that is too small in any type (FSAppAttempt.hasContainerForNode).
	FairNodeMustFitEveryType = since(V3_2)
	// FairMistakesNeedy releases judge the second of two queues by the first one's usage (DominantResourceFairnessComparator2).
	FairMistakesNeedy = since(V3_0).lostIn(V3_3)
	// FairAMShareOfEveryType releases also take what is free of further resource types (QueueMetrics.fillInValuesFromAvailableResources).
	FairAMShareOfEveryType = since(V3_3)
)
