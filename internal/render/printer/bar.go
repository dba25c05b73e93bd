package printer

import "strings"

// The characters of a bar, and the bounds of its length.
const (
	BarFull, BarShaded, barEmpty = "█", "░", "·"
	WidestBar, NarrowestBar      = 20, 8
)

// Bar returns a bar that is solid for full columns, and shaded from there up to reach.
func Bar(full, reach, length int) string {
	return strings.Repeat(BarFull, full) + strings.Repeat(BarShaded, reach-full) + strings.Repeat(barEmpty, length-reach)
}
