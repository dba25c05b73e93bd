package convert

import (
	"fmt"
	"maps"
	"strings"

	"caplint/capacity"
	"caplint/xmlconf"
)

// rewrittenFiles writes each site file anew from its properties, for an input that cannot be edited.
func (c *converter) rewrittenFiles(source Source) map[string][]byte {
	changed, pairs := map[*xmlconf.Property]capacity.Change{}, map[string][]xmlconf.Pair{}
	for _, change := range c.site {
		changed[change.Setting.Property] = change
	}
	for name, d := range c.fair.Input.Files {
		if name != capacity.CapacityScheduler {
			pairs[name] = c.pairsOf(d, changed)
		}
	}
	for _, change := range c.site {
		if change.Setting.Property == nil {
			pairs[capacity.YarnSite] = append(pairs[capacity.YarnSite], xmlconf.Pair{Name: change.Setting.Key, Value: change.Value})
		}
	}
	files := map[string][]byte{}
	maps.Copy(files, source.Files)
	for name, list := range pairs {
		switch {
		case len(list) == 0 && files[name] == nil:
		case name != capacity.SparkDefaults:
			files[name] = xmlconf.NewFile(list...)
		case files[name] == nil:
			files[name] = propertiesFile(list)
		}
	}
	return files
}

// pairsOf returns a document's properties with the changes made, and records what a name and a value cannot hold.
func (c *converter) pairsOf(d *xmlconf.Document, changed map[*xmlconf.Property]capacity.Change) (pairs []xmlconf.Pair) {
	final := map[string]bool{}
	for i := range d.Properties {
		p := &d.Properties[i]
		value, at := p.Value, capacity.Setting{Key: p.Name, Property: p, Origin: capacity.FromFile}
		change, isChanged := changed[p]
		switch {
		case change.Remove || final[p.Name] || !isChanged && !p.HasValue:
			continue
		case isChanged:
			value = change.Value
		case p.Needs != "" || p.Templated:
			c.lose(at, "this property is left out, as its value is unknown")
			continue
		}
		if p.Final {
			final[p.Name] = true
			c.lose(at, "this property is no longer final")
		}
		pairs = append(pairs, xmlconf.Pair{Name: p.Name, Value: value})
	}
	return pairs
}

func propertiesFile(pairs []xmlconf.Pair) []byte {
	escape := strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`)
	var text []byte
	for _, p := range pairs {
		text = fmt.Appendf(text, "%s %s\n", p.Name, escape.Replace(p.Value))
	}
	return text
}
