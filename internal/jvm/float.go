package jvm

import (
	"math"
	"strconv"
	"strings"
)

// A Floating is a Java float or double.
type Floating interface{ ~float32 | ~float64 }

// Int is the cast (int) f: it truncates, saturates, and turns NaN into 0.
func Int[F Floating](f F) int32 {
	return int32(min(max(Long(f), math.MinInt32), math.MaxInt32))
}

// Long is the cast (long) f: it truncates, saturates, and turns NaN into 0.
func Long[F Floating](f F) int64 {
	switch d := float64(f); {
	case math.IsNaN(d):
		return 0
	case d >= math.MaxInt64:
		return math.MaxInt64
	case d <= math.MinInt64:
		return math.MinInt64
	default:
		return int64(d)
	}
}

// RoundFloat is Math.round(float): halves go up, towards positive infinity.
func RoundFloat(f float32) int32 { return Int(roundHalfUp(float64(f))) }

// RoundDouble is Math.round(double): halves go up, towards positive infinity.
func RoundDouble(d float64) int64 { return Long(roundHalfUp(d)) }

func roundHalfUp(d float64) float64 {
	floor := math.Floor(d)
	if d-floor >= 0.5 {
		return floor + 1
	}
	return floor
}

// FloatString is Float.toString: 0.9, 100.0, 1.0E7, 5.0E-4.
func FloatString(f float32) string { return floatingString(float64(f), 32) }

// DoubleString is Double.toString.
func DoubleString(d float64) string { return floatingString(d, 64) }

func floatingString(d float64, bits int) string {
	magnitude := math.Abs(d)
	switch {
	case math.IsNaN(d):
		return "NaN"
	case math.IsInf(d, 1):
		return "Infinity"
	case math.IsInf(d, -1):
		return "-Infinity"
	case d == 0 || 1e-3 <= magnitude && magnitude < 1e7:
		return withPoint(strconv.FormatFloat(d, 'f', -1, bits))
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(d, 'e', -1, bits), "e")
	power, _ := strconv.Atoi(exponent) // FormatFloat wrote it.
	return withPoint(mantissa) + "E" + strconv.Itoa(power)
}

func withPoint(digits string) string {
	if strings.Contains(digits, ".") {
		return digits
	}
	return digits + ".0"
}

// Order compares as Java's operators and Math.signum(a - b) do. Unlike cmp.Compare, it gives 0 for a NaN.
func Order[F float32 | float64](a, b F) int {
	switch {
	case a < b:
		return -1
	case a > b:
		return 1
	}
	return 0
}
