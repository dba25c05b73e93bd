package input

import (
	"cmp"
	"maps"
	"slices"

	"caplint/capacity"
	"caplint/internal/input/installed"
	"caplint/internal/input/sitefile"
	"caplint/internal/ruleid"
	"caplint/xmlconf"
)

// A Config is one cluster's configuration.
type Config struct {
	// Path is the directory or file, as the user named it. Where a file holds several
	// configurations, # and the name of each follows.
	Path string
	// Release is Options.Release, or else the default; ReleaseWhy gives the reason for a default.
	Release, ReleaseWhy string
	// GuessedRelease is set where neither the options nor the files name the release.
	GuessedRelease bool
	// Spark is Spark's release, if the files name it.
	Spark string
	// Installed holds the statements of the config's project that Release and Spark were taken from.
	Installed installed.Releases
	Files     capacity.Files
	// Workers counts the hosts in the workers or slaves file, or is 0.
	Workers int
	// Nodes are the workers' groups, where the files describe them. They then stand for Workers.
	Nodes []capacity.Nodes
	// Covers are the files and directories that went into this config, so that what a search finds there is no config of its own.
	Covers []string
	// Inventory is the Ansible inventory that the config was rendered for, and Root the repository's directory.
	Root, Inventory string
	// Skipped are the files that bear on queues or containers, and were not read.
	Skipped []capacity.SkippedFile
	// Joined are the other directories and files that Join put into this config. Options.With takes them.
	Joined []string
	// LinkRoot is the Options.LinkRoot that a search read it with.
	LinkRoot string

	// place is the directory or file that was loaded, and below is discovery.Place.Below.
	place, below string
	isDirectory  bool
	shape        shape
	// doubtful is set for a file that does not parse, and may never have held a config.
	doubtful bool
}

// A shape says how much of a cluster a config is likely to be.
type shape uint8

const (
	// plain files are all of Hadoop's own, but may lack those of Spark, Tez and Hive.
	plain shape = iota
	// A piece, such as a folder of templates or a ConfigMap, may have the rest beside it.
	piece
	// A daemon's reply lacks the scheduler's file.
	reply
	// A whole one, such as EMR's, takes nothing from its neighbours.
	whole
)

// Place returns the directory or file that the config was loaded from.
func (c *Config) Place() string { return c.place }

// has reports whether the file was given, and is not just known to be missing.
func (c *Config) has(name string) bool {
	d := c.Files[name]
	return d != nil && (d.Needs == "" || d.Source.Text != "")
}

func (c *Config) hasQueues() bool {
	listsQueues := func(p xmlconf.Property) bool { return p.Name == capacity.SchedulerPrefix+"root.queues" }
	scheduler := c.has(capacity.CapacityScheduler)
	if scheduler && c.shape == reply { // It may hold a few of the scheduler's keys, which the daemon set itself.
		scheduler = slices.ContainsFunc(c.Files[capacity.CapacityScheduler].Properties, listsQueues)
	}
	return scheduler || c.has(capacity.FairAllocations)
}

// absorb takes the files that c lacks from another config.
func (c *Config) absorb(other Config) {
	lacksQueues := c.shape == reply && !c.hasQueues()
	if other.Spark != "" && other.has(capacity.SparkDefaults) && !c.has(capacity.SparkDefaults) {
		c.Spark, c.Installed.Spark = other.Spark, other.Installed.Spark
	}
	c.Files = maps.Clone(c.Files)
	for _, name := range slices.Sorted(maps.Keys(other.Files)) {
		switch d := other.Files[name]; {
		case c.Files[name] == nil, other.has(name) && (!c.has(name) || lacksQueues && name == capacity.CapacityScheduler):
			c.Files[name] = d
		case other.has(name) && c.shape != reply && d.Source.Text != c.Files[name].Source.Text:
			c.Skipped = append(c.Skipped, capacity.SkippedFile{
				File: d.Source.Path, Reason: "the " + name + " of " + c.Files[name].Source.Path + " is read in its place",
			})
		}
	}
	c.Workers = max(c.Workers, other.Workers)
	c.Skipped, c.Joined = slices.Concat(c.Skipped, other.Skipped), slices.Concat(c.Joined, []string{other.place}, other.Joined)
}

// completed marks as unknown the files that the cluster has and we have not, and lists those that could not be read.
func (c Config) completed() Config {
	c.Files = maps.Clone(c.Files)
	unknown := func(name, needs, note string) {
		c.Files[name] = &xmlconf.Document{Source: &xmlconf.Source{Path: c.place}, Needs: needs, Notes: []string{note}}
	}
	switch {
	case c.shape == reply && sitefile.SelectsFair(c.Files):
		c.Files[capacity.FairAllocations] = cmp.Or(c.Files[capacity.FairAllocations], sitefile.Absent(capacity.FairAllocations))
	case c.shape == reply && !c.hasQueues():
		unknown(capacity.CapacityScheduler, "the daemon's capacity-scheduler.xml",
			"A /conf reply holds nothing of the scheduler's own file, so the queues are unknown. Name that file after the reply.")
	case c.isEngines() && c.Files[capacity.YarnSite] == nil:
		unknown(capacity.YarnSite, "the cluster's yarn-site.xml",
			"No Hadoop config came with these files, so the cluster's limits are unknown. Name its directory too, or give them with -D.")
	}
	for _, name := range slices.Sorted(maps.Keys(c.Files)) {
		d := c.Files[name]
		i := slices.IndexFunc(d.Problems, func(p xmlconf.Problem) bool {
			return p.Code == ruleid.InputLimit || p.Code == ruleid.WrongEncoding || p.Code == ruleid.BinaryFile || p.Fatal && p.Ours
		})
		if i < 0 {
			continue
		}
		c.Skipped = append(c.Skipped, capacity.SkippedFile{File: d.Source.Path, Reason: d.Problems[i].Message, StandsFor: name})
		if d.Problems[i].Ours { // Its own program would read it, so it may set anything.
			unread := *d
			unread.Needs = d.Source.Path + ", which was not read"
			c.Files[name] = &unread
		}
	}
	return c
}

// engineFiles are those of the programs that run on a cluster, and are no part of it.
func engineFiles() []string {
	return []string{capacity.TezSite, capacity.HiveSite, capacity.SparkDefaults}
}

// mainEngine returns the file of the engine whose directory this is, or "".
func (c *Config) mainEngine() string {
	for _, name := range slices.Backward(engineFiles()) {
		if c.has(name) {
			return name
		}
	}
	return ""
}

func (c *Config) isEngines() bool { return !c.isCluster() && c.mainEngine() != "" }

// isStray reports whether the config is a core-site.xml alone. One that is broken is worth reporting, unless it only lacks
// a file that it includes: that is how credentials are kept out of a repository.
func (c *Config) isStray() bool {
	failure := c.Files[capacity.CoreSite].Failure()
	return c.has(capacity.CoreSite) && !c.isCluster() && !c.isEngines() && (failure == nil || failure.Code == ruleid.BrokenInclude)
}

func (c *Config) isCluster() bool {
	for name, d := range c.Files {
		if sitefile.MakesCluster(name) && c.has(name) {
			return true
		}
		for i := 0; name == capacity.CoreSite && i < len(d.Properties); i++ {
			if sitefile.MakesCluster(capacity.UsualFile(d.Properties[i].Name)) {
				return true
			}
		}
	}
	return false
}
