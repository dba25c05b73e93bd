// Package embedded finds Hadoop's settings in the files of other tools: ConfigMaps, Ambari blueprints, EMR
// configurations, Docker environments and a daemon's JSON replies.
package embedded

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/properties"
	"caplint/internal/input/sitefile"
	"caplint/internal/input/syntax"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// A Config is the settings that one part of a file holds: a ConfigMap, a cluster, a container's environment.
type Config struct {
	Name, Namespace string
	source          *xmlconf.Source
	// Stack is the Hortonworks stack that a blueprint names, such as "HDP 2.3".
	Stack string
	// start is the config's offset in the source.
	start int
	// documents holds the files that are given as keys and values, and texts those that are given as text.
	documents capacity.Files
	texts     map[string]*syntax.Node
	// allocations is the first of the texts that holds the Fair Scheduler's queues.
	allocations string
}

func newConfig(source *xmlconf.Source, name string, start int) *Config {
	return &Config{Name: name, source: source, start: start, documents: capacity.Files{}, texts: map[string]*syntax.Node{}}
}

func (c *Config) document(file string) *xmlconf.Document {
	if c.documents[file] == nil {
		c.documents[file] = &xmlconf.Document{Source: c.source}
	}
	return c.documents[file]
}

func (c *Config) add(file string, p xmlconf.Property) {
	d := c.document(file)
	p.Name, p.HasValue = strings.TrimSpace(p.Name), p.Value != "" || p.Needs != ""
	p.Span = xmlconf.Span{Source: c.source, Start: min(p.NameSpan.Start, p.ValueSpan.Start), End: max(p.NameSpan.End, p.ValueSpan.End)}
	if p.Needs == "" {
		d.NotePlaceholders(&p)
	}
	d.Properties = append(d.Properties, p)
}

// SiteFiles returns the names of the site files that the config gives.
func (c *Config) SiteFiles() []string {
	names := slices.DeleteFunc(sitefile.Names(), func(name string) bool { return c.documents[name] == nil && c.texts[name] == nil })
	if c.allocations != "" {
		names = append(names, capacity.FairAllocations)
	}
	return names
}

// merge joins the configs of a namespace if no two give the same file, since charts often keep each
// file in a ConfigMap of its own. If some do, those with nothing but a core-site.xml belong to other products.
func merge(configs []*Config) []*Config {
	type place struct{ namespace, file string }
	given, clashes, hasYARN := map[place]bool{}, map[string]bool{}, map[string]bool{}
	for _, c := range configs {
		for _, file := range c.SiteFiles() {
			clashes[c.Namespace] = clashes[c.Namespace] || given[place{c.Namespace, file}]
			hasYARN[c.Namespace] = hasYARN[c.Namespace] || file != capacity.CoreSite
			given[place{c.Namespace, file}] = true
		}
	}
	all := len(configs)
	configs = slices.DeleteFunc(configs, func(c *Config) bool {
		return clashes[c.Namespace] && hasYARN[c.Namespace] && slices.Equal(c.SiteFiles(), []string{capacity.CoreSite})
	})
	if len(configs) < all {
		return merge(configs)
	}
	first := map[string]*Config{}
	return slices.DeleteFunc(configs, func(c *Config) bool {
		into := first[c.Namespace]
		if into == nil || clashes[c.Namespace] {
			first[c.Namespace] = c
			return false
		}
		maps.Copy(into.documents, c.documents)
		maps.Copy(into.texts, c.texts)
		into.allocations = cmp.Or(into.allocations, c.allocations)
		return true
	})
}

// Read returns the documents as the release reads them, and the number of hosts in the workers file, or 0.
func (c *Config) Read(r release.Release) (files capacity.Files, workers int) {
	files = maps.Clone(c.documents)
	options := sitefile.XMLOptions(r, nil)
	options.Embedded = map[string]*xmlconf.Source{}
	for name, n := range c.texts {
		options.Embedded[name] = xmlconf.Embed(c.source, name, strings.TrimPrefix(n.Text, "\ufeff"), offsetsAfterBOM(n, c.source))
	}
	for _, name := range sitefile.Names() {
		switch n := c.texts[name]; {
		case n == nil:
		case name == capacity.SparkDefaults:
			files[name] = properties.ParseEmbedded(c.source, n.Text, n.SourceOffsets(c.source))
		default:
			files[name] = xmlconf.ParseEmbedded(options.Embedded[name], options)
		}
	}
	named := sitefile.AllocationFile(files)
	if text := options.Embedded[path.Base(cmp.Or(named, c.allocations))]; text != nil {
		files[capacity.FairAllocations] = xmlconf.ParseElements(text.Path, []byte(text.Text), options)
	} else if named != "" {
		files[capacity.FairAllocations] = sitefile.Absent(named)
	}
	if name := path.Base(sitefile.MappingRulesFile(files)); c.texts[name] != nil {
		rules := &xmlconf.Source{Path: c.source.Path + "#" + name, Text: c.texts[name].Text}
		files[capacity.MappingRulesJSON] = &xmlconf.Document{Source: rules}
	}
	for _, name := range slices.Backward(sitefile.WorkerFiles(r)) {
		if n := c.texts[name]; n != nil {
			workers = sitefile.CountHosts(n.Text)
		}
	}
	return files, workers
}

// offsetsAfterBOM is Node.SourceOffsets for the text that follows any byte order mark.
func offsetsAfterBOM(n *syntax.Node, source *xmlconf.Source) func(int) int {
	place, skipped := n.SourceOffsets(source), len(n.Text)-len(strings.TrimPrefix(n.Text, "\ufeff"))
	return func(offset int) int { return place(offset + skipped) }
}

// addText keeps a file that is given as text. Any key may name one, since a site file may include another.
func (c *Config) addText(name string, text *syntax.Node) {
	// In a chart's values a site file's name may stand for a path or a switch.
	if isSite := slices.Contains(sitefile.Names(), name); !isSite || text.Text == "" || strings.ContainsAny(text.Text, "<= \n") {
		c.texts[name] = text
	}
	if strings.Contains(text.Text, "<allocations") && (c.allocations == "" || name == capacity.FairAllocations) {
		c.allocations = name
	}
}

// valueOf returns a property that has only its value. CloudFormation's functions leave that unknown.
func (c *Config) valueOf(n *syntax.Node) xmlconf.Property {
	p := xmlconf.Property{Value: n.Text, ValueSpan: n.Span(c.source)}
	if !n.IsScalar() || n.Tag != "" && (n.Tag != "!Sub" || strings.Contains(n.Text, "${")) {
		p.Needs = "the value that the deployment gives it"
	}
	return p
}

func (c *Config) propertyOf(key, value *syntax.Node) xmlconf.Property {
	p := c.valueOf(value)
	p.Name, p.NameSpan = key.Text, key.Span(c.source)
	return p
}
