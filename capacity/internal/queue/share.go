package queue

import (
	"math"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
)

// A Mode is the way in which a capacity is written.
type Mode uint8

// The modes.
const (
	// PercentMode is a percentage of the parent. A queue with no capacity has 0%.
	PercentMode Mode = iota
	// WeightMode is a weight among siblings, such as 3w.
	WeightMode
	// AbsoluteMode is an amount, such as [memory=8192,vcores=4].
	AbsoluteMode
	// MixedMode is a vector whose resources differ in mode, such as [memory=50%,vcores=2w].
	MixedMode
)

func (m Mode) String() string { return [...]string{"percent", "weight", "absolute", "mixed"}[m] }

// A Share is a queue's part of one partition, as the ResourceManager holds it once the nodes have
// registered. A fraction is NaN, and a resource nil, where it is unknown.
type Share struct {
	Partition string
	// Capacity and MaxCapacity are the settings behind the figures.
	Capacity, MaxCapacity *conf.Setting
	Mode                  Mode
	// Percent is the capacity as it is written, or that of memory in a vector. It is 0 where that is no percentage.
	Percent float32
	// Weight is -1 where the queue has none.
	Weight float32
	// RelativeCapacity and RelativeMaxCapacity are fractions of the parent's. In legacy queue mode,
	// Hadoop leaves RelativeCapacity at 0 for a weight.
	RelativeCapacity, RelativeMaxCapacity float32
	// AbsoluteCapacity and AbsoluteMaxCapacity are fractions of the partition.
	AbsoluteCapacity, AbsoluteMaxCapacity float32
	// ConfiguredMin and ConfiguredMax are the absolute amounts that were asked for, or nil for none.
	// ConfiguredMax may be inherited.
	ConfiguredMin, ConfiguredMax *resource.Resource
	Guaranteed, Maximum          *resource.Resource
	// AMLimit is what a leaf's ApplicationMasters may hold together.
	AMLimit *resource.Resource
}

// UnknownFraction is NaN.
func UnknownFraction() float32 { return float32(math.NaN()) }

// Truncate is the cast to int, or nil for a figure that is unknown.
func Truncate(f float32) *int {
	if math.IsNaN(float64(f)) {
		return nil
	}
	return new(int(jvm.Int(f)))
}
