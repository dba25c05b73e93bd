package ruleid

// The IDs of the Fair Scheduler's refusals.
const (
	FairFileInvalid      = "fair-file-invalid"
	FairPlacementInvalid = "fair-placement-invalid"
	FairQueueInvalid     = "fair-queue-invalid"
	FairValueInvalid     = "fair-value-invalid"
)

// The IDs of what the Fair Scheduler accepts, and does not do as it is written.
const (
	FairElementIgnored  = "fair-element-ignored"
	FairElementRepeated = "fair-element-repeated"
	FairQueueVanishes   = "fair-queue-vanishes"
	FairSharesOverflow  = "fair-shares-overflow"
	FairValueIgnored    = "fair-value-ignored"
)
