package release

// Traits of early YARN.
var (
	// MaximumOfParentCapacity releases take a queue's maximum as a fraction of its parent's capacity,
	// not of its parent's maximum, and check no maximum (MAPREDUCE-3683).
	MaximumOfParentCapacity = YARN.lostIn(V0_23_1)
	// ActiveApplicationsTruncate releases count 2048 MB for each AM and truncate, so that a user's limit
	// can be 0 (LeafQueue.computeMaxActiveApplicationsPerUser).
	ActiveApplicationsTruncate = YARN.lostIn(V0_23_1)
	// FIFOFixedStep releases round to 1024 MB under the FIFO scheduler, whatever its minimum (FifoScheduler.allocate).
	FIFOFixedStep = YARN.lostIn(V0_23_1)
	// LeafNamesUnchecked releases let two leaves have one name (CapacityScheduler.parseQueue).
	LeafNamesUnchecked = YARN.lostIn(V0_23_1)
)
