package input

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/confined"
	"caplint/internal/input/discovery"
	"caplint/internal/input/installed"
	"caplint/internal/release"
)

// A loader reads a configuration as a release does.
type loader func(release.Release) (Config, error)

// forRelease calls load for the release that the options name, or else that the config's project installs, or else for a guess.
func forRelease(options Options, load loader) (c Config, err error) {
	stated := options.installed()
	switch {
	case options.Release != "":
		c, err = forNamed(options.Release, load)
	case stated.Hadoop.Version != "":
		c, err = forInstalled(stated.Hadoop, load)
	default:
		c, err = forGuess(load)
	}
	c.Spark, c.Installed.Spark = stated.Spark.Modelled(), stated.Spark
	return c, err
}

// installed returns what the project of the place that is being read installs.
func (o Options) installed() installed.Releases {
	switch place := o.place; {
	case place.Tree == nil:
		return installed.Releases{}
	case place.Ansible && o.Inventory != "" && !isWithin(place.Path, o.Inventory):
		return installed.Releases{} // That inventory may set another.
	case place.Ansible:
		return place.Tree.ForAnsible(place.Path, o.Vars)
	case confined.IsDir(place.Path):
		return place.Tree.For(place.Path)
	default:
		return place.Tree.For(filepath.Dir(place.Path))
	}
}

func isWithin(dir, path string) bool {
	relative, err := filepath.Rel(discovery.Absolute(dir), discovery.Absolute(path))
	return err == nil && filepath.IsLocal(relative)
}

func forNamed(name string, load loader) (Config, error) {
	r, err := release.Lookup(name)
	if err != nil {
		return Config{}, err
	}
	c, err := load(r)
	c.Release = name
	return c, err
}

// forInstalled falls back on a guess where the files belie the statement: MRv1's on a release of YARN, or the reverse.
func forInstalled(stated installed.Statement, load loader) (Config, error) {
	c, err := forNamed(stated.Version, load)
	key, hasYARN := mrv1Evidence(c.Files)
	isMRv1 := release.Named(stated.Modelled()).Has(release.MRv1)
	if err == nil && (isMRv1 && hasYARN || !isMRv1 && key != "") {
		return forGuess(load)
	}
	c.ReleaseWhy, c.Installed.Hadoop = stated.Why(), stated
	return c, err
}

// forGuess tries the newest release, and then the newest of MRv1 if that is what the configuration is for.
func forGuess(load loader) (Config, error) {
	c, err := load(release.Newest)
	c.Release, c.ReleaseWhy = release.Newest.String(), "the newest release"
	if key, _ := mrv1Evidence(c.Files); err == nil && key != "" {
		c, err = load(release.NewestMRv1)
		c.Release = release.NewestMRv1.String()
		c.ReleaseWhy = fmt.Sprintf("the newest MRv1 release, since %s is set and nothing of YARN's is", key)
	}
	c.GuessedRelease = true
	return c, err
}

// mrv1Evidence returns a key that only a JobTracker's cluster needs, provided that nothing of YARN's is set.
func mrv1Evidence(files capacity.Files) (key string, hasYARN bool) {
	prefixes := []string{
		"mapred.job.tracker", "mapred.jobtracker.", "mapred.tasktracker.", "mapred.capacity-scheduler.", "mapred.queue.", "mapred.cluster.",
	}
	for _, name := range [...]string{capacity.YarnSite, capacity.MapredSite, capacity.CapacityScheduler, capacity.CoreSite} {
		d := files[name]
		if d == nil {
			continue
		}
		if name == capacity.YarnSite && d.Failure() != nil {
			return "", true
		}
		for i := range d.Properties {
			p := &d.Properties[i]
			runsOnYARN := p.Name == "mapreduce.framework.name" && strings.HasPrefix(strings.TrimSpace(p.Value), "yarn")
			if runsOnYARN || strings.HasPrefix(p.Name, "yarn.") {
				return "", true
			}
			if key == "" && slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(p.Name, prefix) }) {
				key = p.Name
			}
		}
	}
	return key, false
}
