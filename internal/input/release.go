package input

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
)

// forRelease calls load for the named release. With no name it tries the newest, and then
// the newest of MRv1 if that is what the configuration is for.
func forRelease(name string, load func(release.Release) (Config, error)) (Config, error) {
	if name != "" {
		r, err := release.Lookup(name)
		if err != nil {
			return Config{}, err
		}
		c, err := load(r)
		c.Release = name
		return c, err
	}
	c, err := load(release.Newest)
	c.Release, c.ReleaseWhy = release.Newest.String(), "the newest release"
	if key := mrv1Evidence(c.Files); err == nil && key != "" {
		c, err = load(release.NewestMRv1)
		c.Release = release.NewestMRv1.String()
		c.ReleaseWhy = fmt.Sprintf("the newest MRv1 release, since %s is set and nothing of YARN's is", key)
	}
	c.GuessedRelease = true
	return c, err
}

// mrv1Evidence returns a key that only a JobTracker's cluster needs, provided that nothing of YARN's is set.
func mrv1Evidence(files capacity.Files) (key string) {
	prefixes := []string{
		"mapred.job.tracker", "mapred.jobtracker.", "mapred.tasktracker.", "mapred.capacity-scheduler.", "mapred.queue.", "mapred.cluster.",
	}
	for _, name := range [...]string{capacity.YarnSite, capacity.MapredSite, capacity.CapacityScheduler, capacity.CoreSite} {
		d := files[name]
		if d == nil {
			continue
		}
		if name == capacity.YarnSite && d.Failure() != nil {
			return ""
		}
		for i := range d.Properties {
			p := &d.Properties[i]
			runsOnYARN := p.Name == "mapreduce.framework.name" && strings.HasPrefix(strings.TrimSpace(p.Value), "yarn")
			if runsOnYARN || strings.HasPrefix(p.Name, "yarn.") {
				return ""
			}
			if key == "" && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(p.Name, prefix) }) {
				key = p.Name
			}
		}
	}
	return key
}
