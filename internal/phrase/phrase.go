// Package phrase words the figures and names that messages of the model, the rules and the views have in common.
package phrase

import "strconv"

// InPartition names a partition at the end of a clause, unless it is the default one.
func InPartition(label string) string {
	if label == "" {
		return ""
	}
	return " in partition " + label
}

// Percent writes a fraction as a percentage of at most that many significant digits, without the sign.
// Six digits give back the percentage that was written, without float32's noise.
func Percent(fraction float32, digits int) string {
	text := strconv.FormatFloat(float64(fraction)*100, 'g', digits, 64)
	rounded, _ := strconv.ParseFloat(text, 64) // What FormatFloat writes always parses.
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// Count gives "1 node" or "2 nodes".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return strconv.Itoa(n) + " " + noun + "s"
}
