// Package figure writes counts, sizes and shares for people to read.
package figure

import (
	"math"
	"strconv"

	"caplint/capacity"
	"caplint/internal/phrase"
)

// Unknown stands in a table for a figure that is not known.
const Unknown = "?"

// Number writes a whole number.
func Number[T int | int64](n T) string { return strconv.FormatInt(int64(n), 10) }

// Count writes Unknown for nil.
func Count(n *int) string {
	if n == nil {
		return Unknown
	}
	return Number(*n)
}

// Size writes Unknown for nil.
func Size(r *capacity.Resource) string {
	if r == nil {
		return Unknown
	}
	return r.String()
}

// Memory uses GB only where that loses nothing.
func Memory(mb int64) string {
	if mb != 0 && mb%512 == 0 && mb >= 1024 {
		return Gigabytes(mb) + " GB"
	}
	return Number(mb) + " MB"
}

// Gigabytes writes megabytes as GB, exactly and without the unit.
func Gigabytes(mb int64) string { return strconv.FormatFloat(float64(mb)/1024, 'f', -1, 64) }

// Percent shows two decimals, or as many more as keep a small share from reading as none.
func Percent(fraction float32) string {
	percent := float64(fraction) * 100
	switch {
	case math.IsNaN(percent):
		return Unknown
	case percent > 1e9:
		return NoLimit
	case percent != 0 && math.Abs(percent) < 0.01:
		return phrase.Percent(fraction, 1) + "%"
	}
	return Decimal(percent) + "%"
}

// Decimal rounds to two decimals at most.
func Decimal(f float64) string { return strconv.FormatFloat(math.Round(f*100)/100, 'f', -1, 64) }

// Plural writes a count with its noun.
func Plural[T int | int64](n T, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return Number(n) + " " + noun + "s"
}
