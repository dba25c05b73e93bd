package release

// Traits of the capacity scheduler with several jobs at once.
var (
	// SimulatesJobs releases are those whose order of queues and jobs is modelled.
	SimulatesJobs = since(V2_10, V3_1)
	// SimulatesPreemption releases are those whose ProportionalCapacityPreemptionPolicy is modelled.
	SimulatesPreemption = since(V2_10, V3_2)
	// WaitingUsersAreInactive releases count a user as active only with an application that is within
	// the AM share (UsersManager.activateApplication, YARN-4606).
	WaitingUsersAreInactive = since(V2_10, V3_1)
	// OrdersGuaranteedFirst releases offer a node to queues with a capacity before those with none, and break
	// ties by absolute resources (PriorityUtilizationQueueOrderingPolicy.PriorityQueueComparator).
	OrdersGuaranteedFirst = since(V3_1)
	// OrdersByEitherMinimum releases break such a tie also where only one of the queues has absolute resources.
	OrdersByEitherMinimum = since(V3_4_3)
	// FairOrderByStart releases put the older attempt first among applications that hold the same (FairOrderingPolicy.FairComparator).
	FairOrderByStart = since(V3_3)
	// ReservationEndsHeartbeat releases place nothing else on a node that came reserved (CapacityScheduler.allocateContainerOnSingleNode).
	ReservationEndsHeartbeat = since(V3_3)
	// PreemptsToBalance releases can preempt for queues that have their guarantee (FifoCandidatesSelector).
	PreemptsToBalance = since(V3_2)
	// SharesUnguaranteedTypes releases also share out a type of which a queue is guaranteed nothing
	// (AbstractPreemptableResourceCalculator.resetCapacity).
	SharesUnguaranteedTypes = since(V3_4_1)
)
