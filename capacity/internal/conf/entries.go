package conf

import (
	"maps"
	"slices"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// loadDefaults lets a *-default.xml replace what earlier site files set.
func (c *Conf) loadDefaults(layer release.Layer) {
	for _, e := range c.ordered {
		if e.final {
			continue
		}
		if value, ok := c.defaultIn(layer, c.shipped.of(e.key).defaults); ok {
			e.set(value, FromDefaults, nil)
		}
	}
}

func (c *Conf) add(key string, e *entry) {
	e.key, c.entries[key], c.ordered = key, e, append(c.ordered, e)
}

func (c *Conf) loadDocument(document *xmlconf.Document, origin Origin) {
	fresh := make([]entry, 0, len(document.Properties))
	for i := range document.Properties {
		p := &document.Properties[i]
		for _, key := range c.currentNames(p.Name) {
			e := c.entries[key]
			if e == nil {
				if !p.HasValue && !p.Final {
					continue
				}
				var first entry
				if !p.HasValue {
					first = c.defaultEntry(key)
				}
				fresh = append(fresh, first)
				e = &fresh[len(fresh)-1]
				c.add(key, e)
			}
			e.load(p, origin)
		}
	}
}

// load is Configuration.loadProperty. An empty value sets nothing, but can make the key final.
func (e *entry) load(p *xmlconf.Property, origin Origin) {
	switch {
	case !p.HasValue:
	case e.final:
		e.shadowed = append(e.shadowed, p)
	case origin == FromFile:
		e.set(p.Value, origin, p)
	default:
		e.set(p.Value, origin, nil)
	}
	e.final = e.final || p.Final
}

func (e *entry) set(value string, origin Origin, p *xmlconf.Property) {
	if e.property != nil {
		e.shadowed = append(e.shadowed, e.property)
	}
	e.value, e.origin, e.property = value, origin, p
}

// loadOverrides applies -D. An empty value removes the key from the files, as emptying its element would.
func (c *Conf) loadOverrides(overrides map[string]string) {
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		for _, key := range c.currentNames(jvm.Trim(name)) {
			e := c.entries[key]
			if e == nil {
				e = &entry{}
				c.add(key, e)
			}
			if value := overrides[name]; value != "" {
				e.set(value, FromOverride, nil)
			} else {
				fallback := c.defaultEntry(key)
				e.set(fallback.value, fallback.origin, nil)
			}
		}
	}
}

// tidyShadowed lists each overridden property once, since a daemon loads some files twice.
func (c *Conf) tidyShadowed() {
	for _, e := range c.ordered {
		if len(e.shadowed) == 0 {
			continue
		}
		seen := map[*xmlconf.Property]bool{e.property: true}
		e.shadowed = slices.DeleteFunc(e.shadowed, func(p *xmlconf.Property) bool {
			repeated := seen[p]
			seen[p] = true
			return repeated
		})
		if len(e.shadowed) == 0 {
			e.shadowed = nil
		}
	}
}
