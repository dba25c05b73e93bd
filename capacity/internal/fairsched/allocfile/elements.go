package allocfile

import (
	"caplint/capacity/internal/queue"
	"caplint/internal/release"
)

// The elements that hold others.
const (
	RootElement      = "allocations"
	QueueElement     = "queue"
	UserElement      = "user"
	PlacementElement = "queuePlacementPolicy"
)

// A kind is the way in which an element's text is read.
type kind uint8

const (
	plainText kind = iota
	// marker has no text that Hadoop reads.
	marker
	intNumber
	longNumber
	floatNumber
	doubleNumber
	amount
	policy
)

// A Spec describes an element that holds one value.
type Spec struct {
	Name string
	// Sets is the queue's setting that the element gives, or is the default of.
	Sets string
	// Releases are those that know the element.
	Releases release.Trait
	kind     kind
}

// The defaults for a user's maxRunningApps, and for a queue's maxAMShare.
const (
	UserRunningApps = "userMaxAppsDefault"
	DefaultAMShare  = "queueMaxAMShareDefault"
)

// QueueSpecs lists the values that a queue element can hold.
func QueueSpecs() []Spec {
	own := func(name string, k kind, releases release.Trait) Spec { return Spec{name, name, releases, k} }
	all := release.FairQueues
	return []Spec{
		own(queue.FairWeight, doubleNumber, all),
		own(queue.FairMinimum, amount, all),
		own(queue.FairMaximum, amount, all),
		own(queue.FairRunningApps, intNumber, all),
		own(queue.FairAMShare, floatNumber, all),
		own(queue.FairPolicy, policy, all),
		{"schedulingMode", queue.FairPolicy, all, policy},
		own(queue.FairSubmitACL, plainText, all),
		own(queue.FairAdministerACL, plainText, all),
		own(queue.FairMinShareTimeout, longNumber, all),
		own(queue.FairShareTimeout, longNumber, all),
		own(queue.FairShareThreshold, floatNumber, all),
		own(queue.FairReservationMarker, marker, release.FairReservations),
		own("aclAdministerReservations", plainText, release.FairDefaultMaximum),
		own("aclListReservations", plainText, release.FairDefaultMaximum),
		own("aclSubmitReservations", plainText, release.FairDefaultMaximum),
		own(queue.FairChildMaximum, amount, release.FairPercentages),
		own(queue.FairAllowsPreemption, plainText, release.FairPercentages),
		own(queue.FairContainerMaximum, amount, release.FairContainerAllocation),
	}
}

// DefaultSpecs lists the values that the root element can hold.
func DefaultSpecs() []Spec {
	all := release.FairQueues
	return []Spec{
		{"queueMaxAppsDefault", queue.FairRunningApps, all, intNumber},
		{UserRunningApps, UserRunningApps, all, intNumber},
		{DefaultAMShare, queue.FairAMShare, all, floatNumber},
		{"defaultQueueSchedulingPolicy", queue.FairPolicy, all, policy},
		{"defaultQueueSchedulingMode", queue.FairPolicy, all, policy},
		{"defaultMinSharePreemptionTimeout", queue.FairMinShareTimeout, all, longNumber},
		{"defaultFairSharePreemptionTimeout", queue.FairShareTimeout, all, longNumber},
		{queue.FairShareTimeout, queue.FairShareTimeout, all, longNumber},
		{"defaultFairSharePreemptionThreshold", queue.FairShareThreshold, all, floatNumber},
		{"queueMaxResourcesDefault", queue.FairMaximum, release.FairDefaultMaximum, amount},
		{"reservation-planner", "reservation-planner", release.FairReservations, plainText},
		{"reservation-agent", "reservation-agent", release.FairReservations, plainText},
		{"reservation-policy", "reservation-policy", release.FairReservations, plainText},
	}
}

// UserSpecs lists the values that a user element can hold.
func UserSpecs() []Spec {
	return []Spec{{queue.FairRunningApps, queue.FairRunningApps, release.FairQueues, intNumber}}
}
