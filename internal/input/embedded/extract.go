package embedded

import (
	"slices"
	"strings"

	"caplint/internal/input/sitefile"
	"caplint/internal/input/syntax"
	"caplint/xmlconf"
)

// An extractor finds Hadoop's settings wherever they stand in a JSON or YAML file.
type extractor struct {
	source  *xmlconf.Source
	configs []*Config
	// visited holds the nodes already read, which an alias may bring round again.
	visited map[*syntax.Node]bool
	// skippedGroups is set once settings for only some of the hosts have been passed over.
	skippedGroups bool
}

// A scope names the part of the file that is being read.
type scope struct {
	name, namespace, stack string
	// named is set within a Kubernetes object, whose own name is better than any key.
	named bool
}

// FromJSON returns the configurations in a JSON file, in the order in which they start.
func FromJSON(source *xmlconf.Source) ([]*Config, *xmlconf.Problem) {
	roots, failure := syntax.ParseJSON(source)
	return extract(source, roots), failure
}

// FromYAML returns the configurations in a YAML file, in the order in which they start.
func FromYAML(source *xmlconf.Source) ([]*Config, *xmlconf.Problem) {
	roots, failure := syntax.ParseYAML(source)
	return extract(source, roots), failure
}

func extract(source *xmlconf.Source, roots []*syntax.Node) []*Config {
	x := extractor{source: source, visited: map[*syntax.Node]bool{}}
	for _, root := range roots {
		x.walk(root, scope{})
	}
	for _, c := range x.configs {
		if x.skippedGroups {
			for _, d := range c.documents {
				d.Notes = append(d.Notes, "Settings for one host group or instance group are not read: describe such workers with --nodes.")
			}
		}
	}
	configs := merge(x.configs)
	slices.SortStableFunc(configs, func(a, c *Config) int { return a.start - c.start })
	return configs
}

func (x *extractor) walk(n *syntax.Node, s scope) {
	if n.IsScalar() || x.visited[n] {
		return
	}
	x.visited[n] = true
	if metadata := n.Get("metadata"); n.Get("kind") != nil && metadata.TextOf("name") != "" {
		s = scope{name: metadata.TextOf("name"), namespace: metadata.TextOf("namespace"), named: true}
	}
	if blueprint := n.Get("Blueprints"); blueprint != nil {
		s.stack = blueprint.TextOf("stack_name") + " " + blueprint.TextOf("stack_version")
	}
	c := newConfig(x.source, s.name, n.Start)
	c.Namespace, c.Stack = s.namespace, s.stack
	if n.IsList() {
		x.readList(n, c, s)
	} else {
		x.readMap(n, c, s)
	}
	if len(c.SiteFiles()) > 0 {
		x.configs = append(x.configs, c)
	}
}

func (x *extractor) readList(n *syntax.Node, c *Config, s scope) {
	for _, item := range currentVersions(n.Items) {
		switch {
		case item.IsScalar():
			c.addVariableItem(item)
		case c.addNamedVariable(item):
		case item.Get("kind") == nil && isOneFile(item):
			x.readMap(item, c, s)
		default:
			x.walk(item, s)
		}
	}
}

// isOneFile reports whether a map is EMR's or Ambari's entry for a single file.
func isOneFile(n *syntax.Node) bool {
	return n.IsMap() && (n.Get("classification") != nil || n.Get("type") != nil && n.Get("properties") != nil ||
		len(n.Items) == 2 && sitefile.OfType(n.Items[0].Text) != "")
}

func (x *extractor) readMap(n *syntax.Node, c *Config, s scope) {
	if file := sitefile.OfType(n.TextOf("classification")); file != "" {
		c.addEMR(file, n.Get("properties", "configurationProperties"))
		return
	}
	if file := sitefile.OfType(n.TextOf("type")); file != "" && n.Get("properties").IsMap() {
		c.addAmbari(file, n)
		return
	}
	if c.addReply(n) {
		return
	}
	for key, value := range n.Entries {
		file := sitefile.OfType(key.Text)
		switch {
		case value.IsScalar():
			if !c.addVariable(key.Text, key.Span(x.source), c.valueOf(value)) && strings.TrimSpace(key.Text) != "" {
				c.addText(key.Text, value)
			}
		case file != "" && value.IsMap():
			c.addAmbari(file, value)
			c.document(file).Partial = true
		case slices.Contains([]string{"host_groups", "instances", "instancegroups", "instancefleets"}, strings.ToLower(key.Text)):
			inner := extractor{source: x.source, visited: x.visited}
			inner.walk(value, s)
			x.skippedGroups = x.skippedGroups || len(inner.configs) > 0
		case key.Text == "binaryData" || key.Text == "data" && n.TextOf("kind") == "Secret": // These hold base64.
		case key.Text != "properties_attributes" && key.Text != "configuration_attributes":
			x.walk(value, s.below(key.Text))
		}
	}
}

func (s scope) below(key string) scope {
	generic := []string{"cluster", "clusters", "configurations", "data", "desired_config", "env", "environment", "items", "properties"}
	if !s.named && !slices.Contains(generic, strings.ToLower(key)) {
		s.name = key
	}
	return s
}
