package figure

import (
	"math"
	"strconv"
)

// A Unit writes all the amounts of memory in one column alike.
type Unit struct {
	// Name is MB, GB or TB.
	Name      string
	megabytes float64
	decimals  int
}

// Megabytes is the exact unit.
func Megabytes() Unit { return Unit{Name: "MB", megabytes: 1} }

// UnitFor picks the unit for a column of megabytes, with the decimals that its smallest amount needs for two digits.
func UnitFor(amounts []int64) Unit {
	smallest, largest := math.Inf(1), 0.0
	for _, mb := range amounts {
		if mb > 0 && !IsUnlimited(mb) {
			smallest, largest = min(smallest, float64(mb)), max(largest, float64(mb))
		}
	}
	u := Unit{Name: "GB", megabytes: 1 << 10}
	switch {
	case largest > 0 && largest < u.megabytes:
		return Megabytes()
	case largest >= 100_000*u.megabytes:
		u = Unit{Name: "TB", megabytes: 1 << 20}
	}
	switch {
	case smallest < u.megabytes:
		u.decimals = 2
	case smallest < 20*u.megabytes:
		u.decimals = 1
	}
	return u
}

// Number writes megabytes in the unit, without its name. An amount that is not 0 never reads as 0.
func (u Unit) Number(mb int64) string {
	scale := math.Pow10(u.decimals)
	rounded := math.Round(float64(mb)/u.megabytes*scale) / scale
	switch {
	case IsUnlimited(mb):
		return NoLimit
	case rounded == 0 && mb > 0:
		return "<" + strconv.FormatFloat(1/scale, 'f', -1, 64)
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// NoLimit stands for the largest int or long, with which Hadoop says that nothing bounds an amount.
const NoLimit = "no limit"

// IsUnlimited reports whether an amount is Hadoop's way to say NoLimit.
func IsUnlimited[T int | int64](n T) bool {
	return int64(n) == math.MaxInt32 || int64(n) == math.MaxInt64
}

// Limit writes a count that may be NoLimit.
func Limit[T int | int64](n T) string {
	if IsUnlimited(n) {
		return NoLimit
	}
	return Number(n)
}
