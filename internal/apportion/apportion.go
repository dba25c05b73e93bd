// Package apportion divides a total among queues in short decimals that add up to it exactly.
package apportion

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// MostDecimals is as many as a float32 keeps of a percentage.
const MostDecimals = 6

// MostWeight is the bound in CapacitySchedulerConfiguration.throwExceptionForUnexpectedWeight.
const MostWeight = 10000

// Scale scales parts to add up to the total, by largest remainder. It uses the given number of decimals,
// or more where the total has more or a part would otherwise be lost. Some part must be above 0.
func Scale(parts []float64, total float64, decimals int) []float64 {
	sum, least := 0.0, math.Inf(1)
	for _, part := range parts {
		sum += part
		if part > 0 {
			least = min(least, part)
		}
	}
	for decimals < MostDecimals && (Round(total, decimals) != Round(total, MostDecimals) || least/sum*total*math.Pow10(decimals) < 10) {
		decimals++
	}
	units := math.Round(total * math.Pow10(decimals))
	whole, order := make([]float64, len(parts)), make([]int, len(parts))
	left := units
	for i, part := range parts {
		whole[i], order[i] = math.Floor(part/sum*units), i
		left -= whole[i]
	}
	remainder := func(i int) float64 { return float64(parts[i]/sum*units) - whole[i] }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(remainder(b), remainder(a)) })
	for _, i := range order[:min(max(int(left), 0), len(order))] {
		whole[i]++
	}
	for i := range whole {
		whole[i] /= math.Pow10(decimals)
	}
	return whole
}

// Round rounds to a number of decimals.
func Round(x float64, decimals int) float64 {
	return math.Round(x*math.Pow10(decimals)) / math.Pow10(decimals)
}

// Text writes a number as a setting has it, with no exponent and no needless digit.
func Text(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
