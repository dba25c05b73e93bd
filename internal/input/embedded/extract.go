package embedded

import (
	"cmp"
	"slices"
	"strings"

	"caplint/internal/input/sitefile"
	"caplint/internal/input/syntax"
)

// An extractor finds Hadoop's settings wherever they stand in a JSON or YAML file.
type extractor struct {
	file    *File
	configs []*Config
	groups  []group
	// visited holds the nodes already read, which an alias may bring round again.
	visited map[*syntax.Node]bool
	// envFiles holds what Compose's services name, by path, and plainServices the lists of them that a service has taken unchanged.
	envFiles      map[string]*Config
	plainServices map[string]bool
}

// A scope names the part of the file that is being read.
type scope struct {
	name, namespace string
	// named is set within a Kubernetes object, whose own name is better than any key.
	named bool
	// cluster is the blueprint or the EMR cluster that is being read, if any.
	cluster   *syntax.Node
	stack     string
	expansion expansion
	// unseen is as in Config.
	unseen string
}

func extract(file *File, roots []*syntax.Node) []*Config {
	x := extractor{file: file, visited: map[*syntax.Node]bool{}, envFiles: map[string]*Config{}, plainServices: map[string]bool{}}
	for _, root := range roots {
		x.walk(root, scope{})
	}
	configs := x.attachGroups(merge(x.configs))
	slices.SortStableFunc(configs, func(a, c *Config) int { return a.start - c.start })
	return configs
}

func (x *extractor) walk(n *syntax.Node, s scope) {
	if n.IsScalar() || x.visited[n] {
		return
	}
	x.visited[n] = true
	s = s.within(n)
	c := newConfig(x.file, s.name, n.Start)
	c.Namespace, c.InKubernetes, c.cluster, c.stack = s.namespace, s.named, s.cluster, s.stack
	c.expansion, c.unseen = s.expansion, s.unseen
	switch {
	case n.IsList():
		x.readList(n, c, s)
	case n.Get("env_file") != nil && !s.named && x.envFiles != nil:
		x.readService(n, c, s)
	case instanceRole(n) != "":
		x.addInstances(n, "", s)
	case !x.readConfigGroup(n, s):
		x.readMap(n, c, s)
	}
	if len(c.SiteFiles()) > 0 {
		x.configs = append(x.configs, c)
	}
}

// within returns the scope inside a node.
func (s scope) within(n *syntax.Node) scope {
	if metadata := n.Get("metadata"); n.Get("kind") != nil && metadata.TextOf("name") != "" {
		s = scope{name: metadata.TextOf("name"), namespace: metadata.TextOf("namespace"), named: true}
	}
	if n.Get("Blueprints", "host_groups", "ReleaseLabel", "Instances", "Applications") != nil {
		s.cluster = n
	}
	if n.Get("envFrom") != nil {
		s.unseen = "what envFrom puts into"
	}
	s.stack = cmp.Or(stackOf(n), s.stack)
	return s
}

func (x *extractor) readList(n *syntax.Node, c *Config, s scope) {
	for _, item := range currentVersions(n.Items) {
		switch {
		case item.IsScalar():
			c.addVariableItem(item)
		case c.addNamedVariable(item):
		case item.Get("kind") == nil && isOneFile(item):
			c.stack = cmp.Or(c.stack, stackOf(item))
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
			if !c.addVariable(key.Text, key.Span(c.source), c.valueOf(value), c.expansion) && strings.TrimSpace(key.Text) != "" {
				c.addText(key.Text, value)
			}
		case file != "" && value.IsMap():
			c.addAmbari(file, value)
			c.document(file).Partial, c.unseen = true, "the deployment's own"
		case key.Text == "host_groups":
			x.readHostGroups(value, s)
		case x.readInstances(key.Text, value, s):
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
	// Compose files often keep the shared variables under an x- key, for the services to merge.
	if !s.named && (key == "environment" || strings.HasPrefix(key, "x-")) {
		s.expansion = compose
	}
	return s
}
