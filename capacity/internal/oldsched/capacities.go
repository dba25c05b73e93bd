package oldsched

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
)

// UnknownShare returns a share with those settings and no figures yet.
func UnknownShare(capacity, maximum *conf.Setting) queue.Share {
	return queue.Share{Capacity: capacity, MaxCapacity: maximum,
		AbsoluteCapacity: queue.UnknownFraction(), AbsoluteMaxCapacity: queue.UnknownFraction()}
}

// BlameListSpaces points a refusal at the list of queues if the spaces in it are the cause.
func BlameListSpaces(r *refusal.Refusal, name string, list conf.Setting) {
	if strings.TrimSpace(name) == name {
		return
	}
	r.Message += ": the white space in the list of queues is part of its name"
	r.Remedy = "Separate the names by commas alone."
	r.Setting, r.Related = list, []conf.Setting{r.Setting}
	names := list.Strings()
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	r.Changes = []refusal.Change{{Setting: list, Value: strings.Join(names, ",")}}
}

// An Percent is one queue's term in a sum of capacities.
type Percent struct {
	Name    string
	Setting conf.Setting
	Percent float64
}

// WithWholePercents completes the refusal of a wrong sum with whole percentages, in the same proportions, that add
// up to 100. Whole numbers add exactly in a float, and early YARN takes no others.
func WithWholePercents(r refusal.Refusal, parts []Percent) refusal.Refusal {
	const listed = 8
	var sum float64
	var terms []string
	for i, part := range parts {
		sum += part.Percent
		if i < listed {
			terms = append(terms, fmt.Sprintf("%s %v", part.Name, float32(part.Percent)))
			r.Related = append(r.Related, part.Setting)
		}
	}
	if len(parts) > listed {
		terms = append(terms, fmt.Sprintf("%d more", len(parts)-listed))
	}
	r.Message += " (" + strings.Join(terms, " + ") + ")"
	r.Setting, r.Related = r.Related[0], r.Related[1:]
	r.Remedy = "Change the capacities so that they add up to 100."
	if sum == 0 {
		return r
	}
	var values []string
	var changes []refusal.Change
	for i, whole := range largestRemainders(parts, sum) {
		if whole == 0 && parts[i].Percent > 0 {
			return r
		}
		values = append(values, fmt.Sprintf("%s %d", parts[i].Name, whole))
		if float64(whole) != parts[i].Percent {
			changes = append(changes, refusal.Change{Setting: parts[i].Setting, Value: fmt.Sprint(whole)})
		}
	}
	r.Remedy, r.Changes = "These keep the proportions and add up to 100: "+strings.Join(values, ", ")+".", changes
	return r
}

func largestRemainders(parts []Percent, sum float64) []int {
	wholes, order, left := make([]int, len(parts)), make([]int, len(parts)), 100
	exact := func(i int) float64 { return parts[i].Percent * 100 / sum }
	for i := range parts {
		wholes[i], order[i] = int(exact(i)), i
		left -= wholes[i]
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Compare(exact(b)-float64(wholes[b]), exact(a)-float64(wholes[a]))
	})
	for _, i := range order[:min(left, len(order))] {
		wholes[i]++
	}
	return wholes
}

// PercentOf gives a fraction as a percentage of at most four decimals.
func PercentOf(fraction float32) float64 { return math.Round(float64(fraction)*1e6) / 1e4 }
