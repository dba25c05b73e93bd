package embedded

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"caplint/internal/input/properties"
	"caplint/internal/input/syntax"
	"caplint/xmlconf"
)

// currentVersions drops what Ambari's history holds of older versions.
func currentVersions(items []*syntax.Node) []*syntax.Node {
	version := func(n *syntax.Node) int {
		v, _ := strconv.Atoi(n.TextOf("version")) // An item with no version counts as 0.
		return v
	}
	newest := map[string]int{}
	for _, item := range items {
		if kind := item.TextOf("type"); kind != "" {
			newest[kind] = max(newest[kind], version(item))
		}
	}
	return slices.DeleteFunc(slices.Clone(items), func(item *syntax.Node) bool {
		return item.TextOf("is_current") == "false" || item.Get("properties") != nil && version(item) < newest[item.TextOf("type")]
	})
}

// addAmbari reads one type of configuration, whose properties stand either under "properties" or bare.
func (c *Config) addAmbari(file string, config *syntax.Node) {
	settings, final := cmp.Or(config.Get("properties"), config), map[string]bool{}
	for key, value := range config.Get("properties_attributes").Get("final").Entries {
		final[key.Text] = value.Text == "true"
	}
	d := c.document(file)
	for key, value := range settings.Entries {
		if key.Text == "properties_attributes" {
			continue
		}
		// Ambari's editor saves all of the scheduler's settings as one text, under the type's own name.
		if key.Text == "capacity-scheduler" {
			parsed := properties.ParseEmbedded(c.source, value.Text, value.SourceOffsets(c.source))
			d.Properties = append(d.Properties, parsed.Properties...)
			continue
		}
		p := c.propertyOf(key, value)
		p.Final = final[p.Name]
		if strings.Contains(p.Value, "%HOSTGROUP::") || xmlconf.Placeholder(p.Name, p.Value) != "" {
			p.Needs = "what Ambari puts into it"
		}
		c.add(file, p)
	}
}

// stackOf returns the stack that a node names, such as "HDP-2.6", or "".
func stackOf(n *syntax.Node) string {
	if blueprint := n.Get("Blueprints"); blueprint != nil {
		return blueprint.TextOf("stack_name") + "-" + blueprint.TextOf("stack_version")
	}
	return cmp.Or(n.TextOf("stack_id"), n.Get("Config").TextOf("stack_id"), n.Get("Clusters").TextOf("version"))
}

func releaseOfStack(stack string) Release {
	lines := map[string]string{
		"HDP-2.0": "2.2", "HDP-2.1": "2.4", "HDP-2.2": "2.6", "HDP-2.3": "2.7", "HDP-2.4": "2.7", "HDP-2.5": "2.7", "HDP-2.6": "2.7",
		"HDP-3.0": "3.1", "HDP-3.1": "3.1",
	}
	return Release{Hadoop: lines[stack], Why: "the line in " + strings.Replace(stack, "-", " ", 1)}
}

// readHostGroups reads those of a blueprint or of a cluster's creation template. A blueprint's cardinality is only a hint.
func (x *extractor) readHostGroups(groups *syntax.Node, s scope) {
	for _, n := range groups.Items {
		components := n.All("components")
		runs := func(daemon string) bool {
			return slices.ContainsFunc(components, func(c *syntax.Node) bool { return c.TextOf("name") == daemon })
		}
		g := group{name: n.TextOf("name"), isMaster: runs("RESOURCEMANAGER"), isWorkers: runs("NODEMANAGER") || len(components) == 0}
		if len(components) > 0 {
			g.count = max(len(n.All("hosts")), countOf(n, "host_count"))
		}
		x.addGroup(n, g, s)
	}
}

// readConfigGroup reads an item of service_config_versions, and reports whether it overrides the cluster's settings for some hosts.
// The default group has the ID -1, and holds all other hosts.
func (x *extractor) readConfigGroup(n *syntax.Node, s scope) bool {
	id := n.TextOf("group_id")
	if id == "" || n.Get("configurations") == nil {
		return false
	}
	g := group{name: n.TextOf("group_name"), isWorkers: n.TextOf("service_name") == "YARN"}
	if strings.HasPrefix(id, "-") {
		x.addGroup(&syntax.Node{}, g, s)
		return false
	}
	g.count = len(n.All("hosts"))
	x.addGroup(n, g, s)
	return true
}
