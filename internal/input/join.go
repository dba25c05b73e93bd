package input

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/discovery"
)

// Join makes clusters of what LoadPlace gave for each place: it puts together what belongs together, and drops what
// went into another config. Named are the paths that the user gave; if oneCluster is set, they all describe one.
// It also returns the files that were not read and belong to no cluster.
func Join(loaded []Config, named []string, oneCluster bool) (clusters []Config, skipped []capacity.SkippedFile) {
	if len(loaded) == 1 && len(loaded[0].Files) > 0 {
		return []Config{loaded[0].completed()}, nil
	}
	j := joiner{named: map[string]bool{}, oneCluster: oneCluster}
	for _, p := range named {
		j.named[discovery.Absolute(p)] = true
	}
	for _, c := range uncovered(loaded) {
		j.parts = append(j.parts, &part{Config: c, home: j.homeOf(c)})
	}
	j.joinPieces()
	j.joinReplies()
	j.joinEngines()
	return j.result()
}

type joiner struct {
	parts      []*part
	named      map[string]bool
	oneCluster bool
}

// A part is a config that may yet go into another.
type part struct {
	Config
	home  string
	taken bool
}

func (j *joiner) homeOf(c Config) string {
	switch {
	case j.oneCluster:
		return ""
	case c.isDirectory:
		return discovery.Home(c.Path)
	}
	return discovery.Home(filepath.Dir(c.place))
}

// uncovered drops the configs that lie at or below what another covers.
func uncovered(configs []Config) []Config {
	coveredBy, ansibleRoots := map[string][]*Config{}, map[string]bool{}
	for i, c := range configs {
		for _, covered := range c.Covers {
			covered = discovery.Absolute(covered)
			coveredBy[covered] = append(coveredBy[covered], &configs[i])
		}
		if c.Root != "" {
			ansibleRoots[discovery.Absolute(c.Root)] = true
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(configs), func(c Config) bool {
		own := discovery.Absolute(c.place)
		for at := own; at != filepath.Dir(at); at = filepath.Dir(at) {
			if slices.ContainsFunc(coveredBy[at], func(by *Config) bool { return by.place != c.place && by.below == "" }) {
				return true
			}
		}
		// Two Compose files may stand for one env file.
		repeated := seen[c.Path] && len(c.Covers) > 0
		seen[c.Path] = true
		return repeated && c.Root == "" || c.isDirectory && ansibleRoots[own]
	})
}

// byHome groups the parts that are still their own, and pass the test.
func (j *joiner) byHome(test func(*part) bool) map[string][]*part {
	groups := map[string][]*part{}
	for _, p := range j.parts {
		if !p.taken && len(p.Files) > 0 && test(p) {
			groups[p.home] = append(groups[p.home], p)
		}
	}
	return groups
}

// joinPieces joins templates and ConfigMaps with their neighbours, if no two of those give the same file.
func (j *joiner) joinPieces() {
	mayJoin := func(p *part) bool { return p.below == "" && (p.shape == plain || p.shape == piece) && !p.isEngines() }
	for _, group := range j.byHome(mayJoin) {
		for _, isDirectory := range [...]bool{true, false} {
			alike := slices.DeleteFunc(slices.Clone(group), func(p *part) bool {
				return p.isDirectory != isDirectory || !isDirectory && p.shape != piece
			})
			clusters := slices.DeleteFunc(slices.Clone(alike), func(p *part) bool { return !p.isCluster() })
			isSplit := slices.ContainsFunc(alike, func(p *part) bool { return p.shape == piece })
			if len(clusters) == 0 || !isSplit || clash(clusters) {
				continue
			}
			main := clusters[max(slices.IndexFunc(clusters, func(p *part) bool { return p.has(capacity.YarnSite) }), 0)]
			for _, p := range slices.Concat(clusters, alike) {
				if p != main && !p.taken && !clash([]*part{main, p}) {
					main.take(p)
				}
			}
		}
	}
}

func clash(parts []*part) bool {
	given := map[string]bool{}
	for _, p := range parts {
		for name := range p.Files {
			if given[name] && p.has(name) {
				return true
			}
			given[name] = given[name] || p.has(name)
		}
	}
	return false
}

// joinReplies gives a daemon's reply the scheduler's file that is named with it, or lies beside it.
func (j *joiner) joinReplies() {
	replies := slices.DeleteFunc(slices.Clone(j.parts), func(p *part) bool { return p.shape != reply || p.hasQueues() })
	if len(replies) != 1 {
		return
	}
	r := replies[0]
	offers := slices.DeleteFunc(slices.Clone(j.parts), func(p *part) bool {
		if p.taken || !p.hasQueues() {
			return true
		}
		for _, name := range [...]string{capacity.CapacityScheduler, capacity.FairAllocations} {
			if p.has(name) && j.named[discovery.Absolute(p.Files[name].Source.Path)] {
				return false
			}
		}
		return p.has(capacity.YarnSite) && p.isDirectory || p.home != r.home && !j.named[discovery.Absolute(p.place)]
	})
	if len(offers) == 1 {
		r.take(offers[0])
	}
}

// joinEngines gives the files of Spark, Tez and Hive to the one cluster beside them.
func (j *joiner) joinEngines() {
	clusters := j.byHome(func(p *part) bool { return p.isCluster() && p.shape != whole && p.below == "" })
	oneDown := map[string][]*part{}
	for home, group := range clusters {
		oneDown[path.Dir(home)] = append(oneDown[path.Dir(home)], group...)
	}
	// Spark's directory often holds a copy of hive-site.xml, so each engine's own goes first.
	for _, engine := range engineFiles() {
		for _, p := range j.parts {
			if p.taken || p.shape == whole || !p.isEngines() || p.mainEngine() != engine {
				continue
			}
			beside := clusters[p.home]
			if len(beside) == 0 {
				beside = slices.Concat(oneDown[p.home], clusters[path.Dir(p.home)])
			}
			if slices.ContainsFunc(beside, func(c *part) bool { return c.isDirectory == p.isDirectory }) {
				beside = slices.DeleteFunc(slices.Clone(beside), func(c *part) bool { return c.isDirectory != p.isDirectory })
			}
			if len(beside) == 1 && !beside[0].has(engine) {
				beside[0].take(p)
			}
		}
	}
}

func (p *part) take(other *part) {
	p.absorb(other.Config)
	other.taken = true
}

// result sets aside what lies below a cluster, and a core-site.xml alone where there is more to check.
func (j *joiner) result() (clusters []Config, skipped []capacity.SkippedFile) {
	left := slices.DeleteFunc(j.parts, func(p *part) bool { return p.taken })
	hasOthers := slices.ContainsFunc(left, func(p *part) bool { return len(p.Files) > 0 && !p.isStray() })
	below := map[string][]string{}
	for _, p := range left {
		switch {
		case p.below != "":
			if len(p.Files) > 0 && !p.isStray() {
				below[p.below] = append(below[p.below], p.Path)
			}
		case len(p.Files) == 0:
			skipped = append(skipped, p.Skipped...)
		case p.isStray() && hasOthers && !j.asksFor(p, left):
			skipped = append(skipped, p.Skipped...)
			if p.isDirectory {
				skipped = append(skipped, capacity.SkippedFile{
					File: p.Files[capacity.CoreSite].Source.Path, Reason: "a core-site.xml alone is no cluster; name it to check it",
				})
			}
		default:
			clusters = append(clusters, p.completed())
		}
	}
	for _, dir := range slices.Sorted(maps.Keys(below)) {
		what := "it lies"
		if more := len(below[dir]) - 1; more > 0 {
			what = fmt.Sprintf("it and %d more lie", more)
		}
		skipped = append(skipped, capacity.SkippedFile{
			File: below[dir][0], Reason: fmt.Sprintf("%s below the config in %s, where the search stops; add --recursive", what, dir),
		})
	}
	return clusters, skipped
}

// asksFor reports whether the user named the stray file, or its directory with nothing else below it.
func (j *joiner) asksFor(stray *part, all []*part) bool {
	own := discovery.Absolute(stray.place)
	return j.named[discovery.Absolute(stray.Files[capacity.CoreSite].Source.Path)] ||
		j.named[own] && !slices.ContainsFunc(all, func(p *part) bool {
			return strings.HasPrefix(discovery.Absolute(p.place), own+string(filepath.Separator))
		})
}
