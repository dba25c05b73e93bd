package ruleid

// The IDs of the Fair Scheduler's refusals.
const (
	FairFileInvalid      = "fair-file-invalid"
	FairPlacementInvalid = "fair-placement-invalid"
	FairQueueInvalid     = "fair-queue-invalid"
	FairValueInvalid     = "fair-value-invalid"
)
