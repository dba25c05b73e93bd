// Package advice finds the changes that raise a job's counts, by resolving the changed configuration.
package advice

import (
	"maps"
	"slices"
	"sort"
	"strconv"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/master"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
)

const (
	// maxChanges bounds the changes in one piece of advice.
	maxChanges = 3
	// mostSearched covers percentages and factors, in seven tries at most.
	mostSearched = 100
)

// For says what raising each binding limit would give.
func For(m *master.Master, job fit.Job, f *fit.Fit) (advice []fit.Advice) {
	if m.Starts == refusal.No {
		return nil
	}
	if a, ok := roundLess(m, job, f); ok {
		advice = append(advice, a)
	}
	for _, count := range []string{fit.CountContainers, fit.CountOneUser, fit.CountManyUsers} {
		if a, ok := raise(m, job, f, count); ok {
			advice = append(advice, a)
		}
	}
	return advice
}

// raise raises the binding limit, and the next and the next, until the count grows.
func raise(m *master.Master, job fit.Job, f *fit.Fit, count string) (fit.Advice, bool) {
	before, _, _ := fit.Count(f, count)
	want := fit.Counts{Containers: count == fit.CountContainers, OneUser: count == fit.CountOneUser, ManyUsers: count == fit.CountManyUsers}
	a := fit.Advice{Count: count}
	for at := m; before != nil && len(a.Changes)+a.MoreNodes < maxChanges; {
		_, word, limits := fit.Count(f, count)
		i := slices.IndexFunc(limits, func(l fit.Limit) bool { return l.Binds && l.Name == word })
		if i < 0 {
			break
		}
		in, ok := withRaised(at, limits[i], f.Partition, &a)
		if !ok {
			break
		}
		at, f = predictOn(in, job, want)
		if f == nil {
			break
		}
		if after, word, _ := fit.Count(f, count); after != nil && *after > *before {
			a.Gives, a.LimitedBy = *after, word
			if count == fit.CountContainers && len(a.Changes) == 1 && a.MoreNodes == 0 && word != limits[i].Name {
				a = least(m, job, a)
			}
			return a, true
		}
	}
	return a, false
}

// least lowers the whole number in one change as far as it still gives as many containers.
func least(m *master.Master, job fit.Job, a fit.Advice) fit.Advice {
	change := a.Changes[0]
	enough, err := strconv.Atoi(change.Value)
	if err != nil || enough > mostSearched {
		return a
	}
	value := 1 + sort.Search(enough-1, func(i int) bool {
		_, f := predictOn(overridden(m, change.Setting.Key, strconv.Itoa(i+1)), job, fit.Counts{Containers: true})
		if f == nil || f.Containers == nil || *f.Containers < a.Gives {
			return false
		}
		a.Gives, a.LimitedBy = *f.Containers, f.LimitedBy
		return true
	})
	a.Changes[0].Value = strconv.Itoa(value)
	return a
}

// predictOn resolves a changed input. The Fit is nil if Hadoop would not start on it.
func predictOn(in cluster.Input, job fit.Job, want fit.Counts) (*master.Master, *fit.Fit) {
	m, err := master.Start(in)
	if err != nil || m.Starts == refusal.No || !m.Loads {
		return nil, nil
	}
	f, _ := m.Scheduler.Predict(job, want) // With an error there is no Fit.
	return m, f
}

// overridden returns the input with one more override. An empty value removes the key.
func overridden(m *master.Master, key, value string) cluster.Input {
	in := m.Input
	in.Overrides = map[string]string{}
	maps.Copy(in.Overrides, m.Input.Overrides)
	in.Overrides[key] = value
	return in
}

// withRaised returns the input with one limit raised, and adds that change to the advice.
func withRaised(m *master.Master, l fit.Limit, partition string, a *fit.Advice) (cluster.Input, bool) {
	change, ok := fit.RaisingChange(l)
	if !ok {
		return withOneMoreNode(m, l, partition, a)
	}
	if slices.ContainsFunc(a.Changes, func(c refusal.Change) bool { return c.Setting.Key == l.Setting.Key }) {
		return m.Input, false
	}
	a.Changes = append(a.Changes, change)
	return overridden(m, l.Setting.Key, change.Value), true
}

// roundLess tries a smaller step of allocation, where rounding takes an eighth or more of a container.
func roundLess(m *master.Master, job fit.Job, f *fit.Fit) (fit.Advice, bool) {
	if f.Containers == nil || f.Container == nil || f.AMStarts != refusal.Yes ||
		f.LimitedBy == limitedby.Requested || m.Allocation.Bounds == nil || job.Task.Size.MemoryMB <= 0 {
		return fit.Advice{}, false
	}
	for step := m.Allocation.Increment.MemoryMB / 2; step >= 128; step /= 2 {
		if 8*resource.StepUp(job.Task.Size.MemoryMB, step) > 7*f.Container.MemoryMB {
			continue
		}
		change := refusal.Change{Setting: m.Allocation.Bounds[resource.MemoryType].Increment, Value: strconv.FormatInt(step, 10)}
		_, after := predictOn(overridden(m, change.Setting.Key, change.Value), job, fit.Counts{Containers: true})
		if after == nil || after.Containers == nil || *after.Containers <= *f.Containers {
			break
		}
		return fit.Advice{Count: fit.CountContainers, Changes: []refusal.Change{change},
			Gives: *after.Containers, LimitedBy: after.LimitedBy}, true
	}
	return fit.Advice{}, false
}

// withOneMoreNode is the advice where the nodes are the limit, or a queue that already reaches all of them.
func withOneMoreNode(m *master.Master, l fit.Limit, partition string, a *fit.Advice) (cluster.Input, bool) {
	in := m.Input
	if !slices.Contains([]string{limitedby.Memory, limitedby.VCores, limitedby.OtherResource, limitedby.QueueMaximum, limitedby.UserLimit},
		l.Name) {
		return in, false
	}
	for i, g := range slices.Backward(m.NodeGroups) {
		if g.Registers && g.Label == partition {
			in.Nodes = slices.Clone(in.Nodes)
			in.Nodes[i].Count++
			a.MoreNodes, a.NodeGroup = a.MoreNodes+1, g.Name
			return in, true
		}
	}
	return in, false
}
