package release

// Traits of MRv1.
var (
	// SlotQueueLimits releases give a queue a maximum capacity, a user-limit factor, a state and limits on
	// jobs, and need a capacity on every queue (CapacitySchedulerQueue.initializeQueue). Without it, queues
	// with no capacity share the rest, and a queue of no slots is passed over (CapacityTaskScheduler.start).
	SlotQueueLimits = since(V1_2_1)
	// SlotOptsPerKind releases read mapred.map.child.java.opts and mapred.reduce.child.java.opts (MAPREDUCE-478).
	SlotOptsPerKind = since(V1_2_1)
	// SlotChargeAlways releases divide a task's memory by the slot size even where memory scheduling
	// is off (TaskSchedulingMgr.getSlotsPerTask).
	SlotChargeAlways = MRv1.lostIn(V1_2_1)
)
