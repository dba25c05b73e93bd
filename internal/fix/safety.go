package fix

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
)

// changedKeys returns the keys whose effective value differs between the models in a process that reads them.
// A key that the catalogue does not know may be read by a plug-in, so any change to it counts.
func changedKeys(before, after *capacity.Model) map[string]bool {
	r := release.Named(before.Release)
	changed := map[string]bool{}
	for _, process := range capacity.Processes() {
		a, b := before.Conf(process), after.Conf(process)
		for _, key := range slices.Concat(a.Keys(), b.Keys()) {
			was, is := a.Get(key), b.Get(key)
			if (was.Value != is.Value || was.Exists() != is.Exists() || isFinal(was) != isFinal(is)) && reads(r, process, key) {
				changed[key] = true
			}
		}
	}
	return changed
}

func isFinal(s capacity.Setting) bool { return s.Property != nil && s.Property.Final }

func reads(r release.Release, process capacity.Process, key string) bool {
	entry, known := r.Key(key)
	switch {
	case !known:
		return release.ReleasesWith(key) == 0
	case entry.Unread:
		return false
	case len(entry.Readers) == 0:
		return true
	}
	return slices.ContainsFunc(entry.Readers, func(reader release.Reader) bool {
		if slices.Contains(capacity.Processes(), capacity.Process(reader)) {
			return capacity.Process(reader) == process
		}
		// The other daemons have no view of their own in the model; they load the files as one of these does.
		return process == capacity.ResourceManager || process == capacity.JobClient
	})
}

// sameFigures compares what was computed, in case the catalogue is wrong about who reads a key.
func sameFigures(before, after *capacity.Model) bool { return figures(before) == figures(after) }

func figures(m *capacity.Model) string {
	var text strings.Builder
	write := func(values ...any) { fmt.Fprintln(&text, values...) }
	write(m.Starts, m.Scheduler, m.Allocation.Dominant,
		value(m.Allocation.Minimum), value(m.Allocation.Maximum), value(m.Allocation.Increment))
	for _, r := range m.Refusals {
		write(r.Code)
	}
	for _, g := range m.NodeGroups {
		write(value(g.Size), value(g.Slots), g.Registers)
	}
	for _, r := range m.Requests() {
		write(r.Kind, value(r.Size), value(r.HeapMB))
	}
	for _, q := range m.Queues {
		write(q.Path, q.State, q.Labels, q.UserLimitFactor,
			value(q.MaxApplications), value(q.MaxApplicationsPerUser), value(q.MaxAllocation))
		for _, s := range q.Shares {
			write(s.AbsoluteCapacity, s.AbsoluteMaxCapacity, value(s.Guaranteed), value(s.Maximum), value(s.AMLimit))
		}
	}
	return text.String()
}

func value[T any](pointer *T) any {
	if pointer == nil {
		return nil
	}
	return *pointer
}
