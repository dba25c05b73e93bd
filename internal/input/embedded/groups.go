package embedded

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/syntax"
	"caplint/xmlconf"
)

// A group is some of a cluster's hosts: one of Ambari's host groups or config groups, or of EMR's instance groups.
type group struct {
	name string
	// count is 0 if it is unknown.
	count               int
	isMaster, isWorkers bool
	// settings are laid over the cluster's on these hosts.
	settings *Config
	// cluster is the part of the file that describes the group's cluster, or nil.
	cluster *syntax.Node
}

func (x *extractor) addGroup(n *syntax.Node, g group, s scope) {
	inner := extractor{file: x.file, visited: map[*syntax.Node]bool{}}
	if configurations := n.Get("configurations"); configurations != nil {
		inner.walk(configurations, scope{})
	}
	g.cluster, g.settings = s.cluster, newConfig(x.file, s.name, n.Start)
	for _, c := range inner.configs {
		g.settings.layOver(c)
	}
	x.groups = append(x.groups, g)
}

// countOf returns the number under any of the keys, or 0.
func countOf(n *syntax.Node, keys ...string) int {
	count, _ := strconv.Atoi(n.TextOf(keys...)) // A parameter's name is an unknown count.
	return max(count, 0)
}

// attachGroups gives each group to its cluster's config, and makes one for a cluster that has settings only in its groups.
func (x *extractor) attachGroups(configs []*Config) []*Config {
	byCluster := map[*syntax.Node]*Config{}
	for _, c := range slices.Backward(configs) {
		byCluster[c.cluster] = c
	}
	if len(configs) == 1 {
		byCluster[nil] = configs[0]
	}
	for _, g := range x.groups {
		if byCluster[g.cluster] == nil && len(g.settings.SiteFiles()) > 0 {
			c := newConfig(x.file, g.settings.Name, g.settings.start)
			c.cluster, c.unseen = g.cluster, "the cluster's own"
			c.document(capacity.YarnSite)
			byCluster[g.cluster], configs = c, append(configs, c)
		}
	}
	for _, g := range x.groups {
		if c := byCluster[g.cluster]; c != nil {
			c.groups = append(c.groups, g)
		}
	}
	return configs
}

// layOver puts another config's settings in place of those of the same names.
func (c *Config) layOver(over *Config) { c.documents = overlaid(c.documents, over.documents) }

func overlaid(base, over capacity.Files) capacity.Files {
	files := maps.Clone(base)
	for name, d := range over {
		if base[name] == nil {
			files[name] = d
			continue
		}
		replaced := map[string]bool{}
		for i := range d.Properties {
			replaced[d.Properties[i].Name] = true
		}
		both := *base[name]
		kept := slices.DeleteFunc(slices.Clone(both.Properties), func(p xmlconf.Property) bool { return replaced[p.Name] })
		both.Properties, both.Problems = append(kept, d.Properties...), slices.Concat(both.Problems, d.Problems)
		both.Patterns = slices.Concat(both.Patterns, d.Patterns)
		if both.Needs == "" {
			both.Needs = d.Needs
		}
		files[name] = &both
	}
	return files
}

// applyGroups lays the master's group over the cluster's files, and describes the workers where the file tells anything of them.
func (c *Config) applyGroups(contents *Contents) {
	cluster, tells := contents.Files, false
	index := map[string]int{}
	for _, g := range c.groups {
		own := g.settings.copyDocuments()
		for _, d := range own {
			c.file.unmask(d, nil)
		}
		if g.isMaster {
			contents.Files = overlaid(contents.Files, own)
		}
		if !g.isWorkers {
			continue
		}
		// Ambari keeps a config group once for each service.
		i, seen := index[strings.ToLower(g.name)]
		if !seen || g.name == "" {
			i, index[strings.ToLower(g.name)] = len(contents.Nodes), len(contents.Nodes)
			contents.Nodes = append(contents.Nodes, capacity.Nodes{Name: g.name, Count: g.count, Files: cluster})
		}
		contents.Nodes[i].Files = overlaid(contents.Nodes[i].Files, own)
		tells = tells || g.count > 0 || own[capacity.YarnSite] != nil
	}
	for i, nodes := range contents.Nodes {
		if maps.Equal(nodes.Files, contents.Files) {
			contents.Nodes[i].Files = nil
		}
	}
	if !tells {
		contents.Nodes = nil
	}
}
