package phrase

import (
	"slices"
	"strconv"
	"strings"
)

// Some gives "a, b and c", or the first few items and a count of the rest: "a, b and 12 more".
func Some(items []string, few int) string {
	if len(items) > few+1 {
		items = append(slices.Clone(items[:few]), strconv.Itoa(len(items)-few)+" more")
	}
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	return strings.Join(items[:len(items)-1], ", ") + " and " + items[len(items)-1]
}
