// Package memsize reads a memory size as people write it, which is more than Hadoop or the JVM takes.
package memsize

import (
	"strconv"
	"strings"
)

// A Unit is the number of megabytes that a suffix stands for.
type Unit int

// The units. All are binary, however they are spelt.
const (
	None Unit = 0
	MB   Unit = 1
	GB   Unit = 1024 * MB
	TB   Unit = 1024 * GB
)

var units = map[string]Unit{
	"":  None,
	"m": MB, "mb": MB, "mi": MB, "mib": MB,
	"g": GB, "gb": GB, "gi": GB, "gib": GB,
	"t": TB, "tb": TB, "ti": TB, "tib": TB,
}

// Parse reads a size such as 8g, 8 GB, 8GiB, 512m or 1.5g, in any letter case, and also returns the unit that was written.
// A bare number counts megabytes. The result may be negative, huge or a fraction: bounds and rounding are the caller's.
func Parse(text string) (megabytes float64, unit Unit, ok bool) {
	text = strings.ToLower(strings.TrimSpace(text))
	suffix := strings.TrimLeft(text, "-.0123456789")
	amount, err := strconv.ParseFloat(strings.TrimSuffix(text, suffix), 64)
	unit, known := units[strings.TrimLeft(suffix, " ")]
	if err != nil || !known {
		return 0, None, false
	}
	return amount * float64(max(unit, MB)), unit, true
}
