package phrase

import (
	"fmt"
	"time"
)

// Killed gives "3 containers", "1 AM" or "3 containers and 1 AM".
func Killed(containers, ams int) string {
	switch {
	case ams == 0:
		return Count(containers, "container")
	case containers == 0:
		return Count(ams, "AM")
	}
	return Count(containers, "container") + " and " + Count(ams, "AM")
}

// After gives "after 18s" or "after 18s to 1m3s".
func After(first, last time.Duration) string {
	if first == last {
		return fmt.Sprint("after ", first)
	}
	return fmt.Sprint("after ", first, " to ", last)
}
