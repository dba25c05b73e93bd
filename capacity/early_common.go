package capacity

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

func oldNaN() float32 { return float32(math.NaN()) }

func oldShare(capacity, maximum *Setting) Share {
	return Share{Capacity: capacity, MaxCapacity: maximum, AbsoluteCapacity: oldNaN(), AbsoluteMaxCapacity: oldNaN()}
}

// oldNodeGroups returns the groups as described, and beside each a NodeGroup that lacks only its size.
func (m *Model) oldNodeGroups() ([]Nodes, []NodeGroup, error) {
	described := m.Input.Nodes
	if len(described) == 0 {
		described = []Nodes{{}}
	}
	groups := make([]NodeGroup, len(described))
	for i, nodes := range described {
		groups[i] = NodeGroup{Name: nodeGroupName(described, i), Count: nodes.Count}
		groups[i].Conf, groups[i].Registers = m.workerConf(nodes.Files)
		m.usableLabel(nodes.Label)
	}
	return described, groups, checkNodes(described)
}

// blameListSpaces points a refusal at the list of queues if the spaces in it are the cause.
func blameListSpaces(r *Refusal, name string, list Setting) {
	if strings.TrimSpace(name) == name {
		return
	}
	r.Message += ": the white space in the list of queues is part of its name"
	r.Remedy = "Separate the names by commas alone."
	r.Setting, r.Related = list, []Setting{r.Setting}
	names := list.Strings()
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	r.Changes = []Change{{Setting: list, Value: strings.Join(names, ",")}}
}

// An oldPercent is one queue's term in a sum of capacities.
type oldPercent struct {
	name    string
	setting Setting
	percent float64
}

// withWholePercents completes the refusal of a wrong sum with whole percentages, in the same proportions, that add
// up to 100. Whole numbers add exactly in a float, and early YARN takes no others.
func withWholePercents(r Refusal, parts []oldPercent) Refusal {
	const listed = 8
	var sum float64
	var terms []string
	for i, part := range parts {
		sum += part.percent
		if i < listed {
			terms = append(terms, fmt.Sprintf("%s %v", part.name, float32(part.percent)))
			r.Related = append(r.Related, part.setting)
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
	var changes []Change
	for i, whole := range largestRemainders(parts, sum) {
		if whole == 0 && parts[i].percent > 0 {
			return r
		}
		values = append(values, fmt.Sprintf("%s %d", parts[i].name, whole))
		if float64(whole) != parts[i].percent {
			changes = append(changes, Change{Setting: parts[i].setting, Value: fmt.Sprint(whole)})
		}
	}
	r.Remedy, r.Changes = "These keep the proportions and add up to 100: "+strings.Join(values, ", ")+".", changes
	return r
}

func largestRemainders(parts []oldPercent, sum float64) []int {
	wholes, order, left := make([]int, len(parts)), make([]int, len(parts)), 100
	exact := func(i int) float64 { return parts[i].percent * 100 / sum }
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
