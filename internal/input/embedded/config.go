// Package embedded finds Hadoop's settings in the files of other tools: ConfigMaps, Ambari blueprints, EMR
// configurations, Docker environments and a daemon's JSON replies.
package embedded

import (
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/input/sitefile"
	"caplint/internal/input/syntax"
	"caplint/xmlconf"
)

// A Config is the settings that one part of a file holds: a ConfigMap, a cluster, a container's environment.
type Config struct {
	Name, Namespace string
	// InKubernetes is set for a part of a Kubernetes object, and IsDump for a daemon's reply of /conf.
	InKubernetes, IsDump bool
	// EnvFiles are the other files that went into the config. IsEnvFile is set if it is nothing but one of them.
	EnvFiles  []*xmlconf.Source
	IsEnvFile bool

	file *File
	// source is the text that was parsed.
	source *xmlconf.Source
	// cluster is the blueprint or EMR cluster that holds the config, and stack is Ambari's, such as "HDP-2.3".
	cluster *syntax.Node
	stack   string
	groups  []group
	// unseen is set where the settings are laid over files that we do not have. A file's name completes it.
	unseen    string
	expansion expansion
	// start is the config's offset in the source.
	start int
	// documents holds the files that are given as keys and values, and texts those that are given as text.
	documents capacity.Files
	texts     map[string]*syntax.Node
	// allocations is the first of the texts that holds the Fair Scheduler's queues.
	allocations string
}

func newConfig(file *File, name string, start int) *Config {
	return &Config{Name: name, file: file, source: file.parsed, start: start, documents: capacity.Files{}, texts: map[string]*syntax.Node{}}
}

// A Release is what a file says of the versions that its cluster runs. What it does not say is empty.
type Release struct{ Hadoop, Spark, Why string }

// Release returns the versions that EMR's cluster or Ambari's stack stands for.
func (c *Config) Release() Release {
	if c.stack != "" {
		return releaseOfStack(c.stack)
	}
	return emrRelease(c.cluster)
}

// IsLaidOver reports whether a tool lays the settings over files of its own.
func (c *Config) IsLaidOver() bool { return c.unseen != "" }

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

// addText keeps a file that is given as text. Any key may name one, since a site file may include another.
func (c *Config) addText(name string, text *syntax.Node) {
	// In a chart's values a site file's name may stand for a path or a switch.
	isWord := c.file.Template == nil && text.Text != "" && !strings.ContainsAny(text.Text, "<= \n")
	if !isWord || !slices.Contains(sitefile.Names(), name) {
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
