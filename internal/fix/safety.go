package fix

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/atomicfile"
	"caplint/internal/edit"
	"caplint/internal/project"
	"caplint/internal/release"
)

// isSafe reports whether the edits, which lead to the given model and contents, change nothing for Hadoop.
// If they do, it returns any keys whose value changes.
func (f Fixer) isSafe(now *state, after *capacity.Model, contents edit.Contents, edits edit.Result) (bool, map[string]bool, error) {
	for path := range edits.After {
		// A file from elsewhere may serve configurations that we do not see.
		if !slices.ContainsFunc(append([]string{f.Dir}, f.Joined...), func(dir string) bool { return holds(dir, path) }) {
			return false, nil, nil
		}
	}
	safe, changed := sameToHadoop(now.model, after)
	if !safe || !f.GuessedRelease {
		return safe, changed, nil
	}
	for _, name := range otherReleases(now.model) {
		var err error
		if now.others[name] == nil {
			now.others[name], err = f.Resolve(name, now.contents)
			if err != nil {
				return false, nil, err
			}
		}
		if !couldBeFor(now.others[name], now.model) {
			continue
		}
		other, err := f.Resolve(name, contents)
		if err != nil {
			return false, nil, err
		}
		if safe, changed := sameToHadoop(now.others[name], other); !safe {
			return false, changed, nil
		}
	}
	return true, nil, nil
}

func holds(dir, path string) bool {
	_, within := project.Relative(atomicfile.Resolve(dir), atomicfile.Resolve(path))
	return within
}

func sameToHadoop(before, after *capacity.Model) (same bool, changed map[string]bool) {
	changed = changedKeys(before, after)
	return len(changed) == 0 && figures(before) == figures(after), changed
}

// changedKeys returns the keys whose effective value differs between the models in a process that reads them.
// A key that this release does not know may be read by another or by a plug-in, so any change to it counts.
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
	// No process of this release may load the file that held it.
	remaining := namesIn(after.Input.Files)
	for name := range namesIn(before.Input.Files) {
		if !remaining[name] && belongsElsewhere(r, name) {
			changed[name] = true
		}
	}
	return changed
}

func namesIn(files capacity.Files) map[string]bool {
	names := map[string]bool{}
	for _, d := range files {
		for i := range d.Properties {
			names[d.Properties[i].Name] = true
		}
	}
	return names
}

// belongsElsewhere reports whether the key is not this release's own, and some other program may read it.
func belongsElsewhere(r release.Release, key string) bool {
	entry, known := r.Key(key)
	return !known || entry.Unread && slices.ContainsFunc(release.All(), func(other release.Release) bool {
		entry, known := other.Key(key)
		return known && !entry.Unread
	})
}

func isFinal(s capacity.Setting) bool { return s.Property != nil && s.Property.Final }

func reads(r release.Release, process capacity.Process, key string) bool {
	entry, known := r.Key(key)
	switch {
	case !known || entry.Unread:
		return belongsElsewhere(r, key)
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

// figures words what was computed, to be compared in case the catalogue is wrong about who reads a key.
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
