// Package advice finds the changes that raise a job's counts, by resolving the changed configuration.
package advice

import (
	"fmt"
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
	r := &raiser{master: m, job: job, before: f, tried: map[string]trial{}}
	for _, count := range []string{fit.CountContainers, fit.CountOneUser, fit.CountManyUsers} {
		if a, ok := r.raise(count); ok {
			advice = append(advice, a)
		}
	}
	return advice
}

// A raiser tries changes for one job. Counts that one limit binds call for the same changes, and share each try.
type raiser struct {
	master *master.Master
	job    fit.Job
	before *fit.Fit
	tried  map[string]trial
}

type trial struct {
	master *master.Master
	fit    *fit.Fit
}

// raise raises the binding limit, and the next and the next, until the count grows.
func (r *raiser) raise(count string) (fit.Advice, bool) {
	before, _, _ := fit.Count(r.before, count)
	a := fit.Advice{Count: count}
	for at := (trial{r.master, r.before}); before != nil; {
		_, word, limits := fit.Count(at.fit, count)
		in, ok := withRaised(at.master, binding(limits, word), at.fit.Partition, &a)
		if !ok || len(a.Changes)+a.MoreNodes > maxChanges {
			break
		}
		at = r.try(in, r.boundAlike(count))
		if at.fit == nil {
			break
		}
		if after, next, _ := fit.Count(at.fit, count); after != nil && *after > *before {
			a.Gives, a.LimitedBy = *after, next
			if count == fit.CountContainers && len(a.Changes) == 1 && a.MoreNodes == 0 && next != word {
				a = least(r.master, r.job, a)
			}
			return a, true
		}
	}
	return a, false
}

// boundAlike selects the count, and those that stop at the same limit.
func (r *raiser) boundAlike(count string) fit.Counts {
	f := r.before
	_, word, _ := fit.Count(f, count)
	if count == fit.CountContainers && f.AMStarts != refusal.No {
		return fit.Counts{Containers: true}
	}
	return fit.Counts{
		Containers: f.AMStarts == refusal.No && f.LimitedBy == word,
		OneUser:    f.OneUserLimitedBy == word, ManyUsers: f.ManyUsersLimitedBy == word,
	}
}

func (r *raiser) try(in cluster.Input, want fit.Counts) trial {
	key := fmt.Sprint(in.Overrides, want)
	for _, nodes := range in.Nodes {
		key += fmt.Sprint(" ", nodes.Count)
	}
	t, done := r.tried[key]
	if !done {
		t.master, t.fit = predictOn(in, r.job, want)
		r.tried[key] = t
	}
	return t
}

// binding returns the limit that binds, and then those of its kind that other settings make just as tight, as a parent's can be.
func binding(limits []fit.Limit, word string) []fit.Limit {
	i := slices.IndexFunc(limits, func(l fit.Limit) bool { return l.Binds && l.Name == word })
	if i < 0 {
		return nil
	}
	tight := []fit.Limit{limits[i]}
	for _, l := range limits {
		_, raisable := fit.RaisingChange(l)
		ties := l.Name == word && l.Allows != nil && tight[0].Allows != nil && *l.Allows == *tight[0].Allows
		listed := slices.ContainsFunc(tight, func(o fit.Limit) bool { return o.Setting.Key == l.Setting.Key })
		if ties && raisable && l.Setting.IsSet() && !listed {
			tight = append(tight, l)
		}
	}
	return tight
}

// least lowers the whole number in one change as far as it still gives as many containers.
func least(m *master.Master, job fit.Job, a fit.Advice) fit.Advice {
	change := a.Changes[0]
	enough, err := strconv.Atoi(change.Value)
	if err != nil || enough > mostSearched {
		return a
	}
	value := 1 + sort.Search(enough-1, func(i int) bool {
		_, f := predictOn(overridden(m.Input, change.Setting.Key, strconv.Itoa(i+1)), job, fit.Counts{Containers: true})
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
func overridden(in cluster.Input, key, value string) cluster.Input {
	overrides := map[string]string{}
	maps.Copy(overrides, in.Overrides)
	overrides[key] = value
	in.Overrides = overrides
	return in
}

// withRaised returns the input with the limits raised, and adds those changes to the advice.
func withRaised(m *master.Master, limits []fit.Limit, partition string, a *fit.Advice) (cluster.Input, bool) {
	in := m.Input
	for _, l := range limits {
		change, ok := fit.RaisingChange(l)
		if !ok {
			return withOneMoreNode(m, l, partition, a)
		}
		if slices.ContainsFunc(a.Changes, func(c refusal.Change) bool { return c.Setting.Key == l.Setting.Key }) {
			return in, false
		}
		a.Changes, in = append(a.Changes, change), overridden(in, l.Setting.Key, change.Value)
	}
	return in, len(limits) > 0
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
		_, after := predictOn(overridden(m.Input, change.Setting.Key, change.Value), job, fit.Counts{Containers: true})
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
