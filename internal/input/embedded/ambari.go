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
