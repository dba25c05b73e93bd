package queueedit

import "caplint/capacity"

// BreaksOn returns an older release that starts on the configuration as it was, and not on the edited one, or "".
// It is for a run that names no release. The two tried are the last without weights, and the last of Hadoop 2.
func BreaksOn(old, edited *capacity.Model) string {
	for _, release := range []string{"3.3.6", "2.10.2"} {
		if startsOn(edited, release) == capacity.No && startsOn(old, release) != capacity.No {
			return release
		}
	}
	return ""
}

func startsOn(m *capacity.Model, release string) capacity.Verdict {
	in := m.Input
	in.Release = release
	m, err := capacity.Resolve(in)
	if err != nil {
		return capacity.Unknown
	}
	return m.Starts
}
