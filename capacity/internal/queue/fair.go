package queue

import (
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/resource"
	"caplint/xmlconf"
)

// The elements that give a Fair Scheduler queue its settings.
const (
	FairWeight            = "weight"
	FairMinimum           = "minResources"
	FairMaximum           = "maxResources"
	FairChildMaximum      = "maxChildResources"
	FairContainerMaximum  = "maxContainerAllocation"
	FairRunningApps       = "maxRunningApps"
	FairAMShare           = "maxAMShare"
	FairPolicy            = "schedulingPolicy"
	FairSubmitACL         = "aclSubmitApps"
	FairAdministerACL     = "aclAdministerApps"
	FairMinShareTimeout   = "minSharePreemptionTimeout"
	FairShareTimeout      = "fairSharePreemptionTimeout"
	FairShareThreshold    = "fairSharePreemptionThreshold"
	FairAllowsPreemption  = "allowPreemptionFrom"
	FairReservationMarker = "reservation"
)

// The Fair Scheduler's policies, as a queue's OrderingPolicy has them.
const (
	PolicyFair = "fair"
	PolicyDRF  = "drf"
	PolicyFIFO = "fifo"
)

// Fair is what the Fair Scheduler keeps of a queue, beyond the fields that it shares with the Capacity Scheduler.
// A nil pointer or a NaN is a figure that is unknown.
type Fair struct {
	// Element is the queue's last declaration, or nil if the file has none.
	Element *xmlconf.Element
	Weight  float32
	// Minimum and Maximum are the queue's own, capped by nothing. A type that has no limit has math.MaxInt64.
	Minimum, Maximum *resource.Resource
	// DividesVCores is set if the policy that gives the queue its share is drf. Otherwise it has a share of memory alone.
	DividesVCores bool
	// MaxRunningApps bounds the applications at and below the queue. It is math.MaxInt32 where nothing does.
	MaxRunningApps *int
	// MaxAMShare is the part of a leaf's fair share that ApplicationMasters may hold, or -1 for no limit.
	MaxAMShare float32
	// AMLimit is what they may hold while no other queue is busy. Where the cluster is unknown, it is that on a very large one.
	AMLimit *resource.Resource

	lookUp func(element string) conf.Setting
}

// NewFair returns the Fair part of a queue that finds its settings through lookUp.
func NewFair(lookUp func(element string) conf.Setting) *Fair { return &Fair{lookUp: lookUp} }

// Setting returns the element that gives the queue one of its settings: its own, an ancestor's where that is inherited, or
// the file's default. Its Key is the name of the element that was found, or else the one asked for.
func (f *Fair) Setting(element string) conf.Setting { return f.lookUp(element) }
