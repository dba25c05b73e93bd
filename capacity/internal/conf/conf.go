// Package conf mirrors Hadoop's Configuration: which files each process loads, and what value a key then has.
package conf

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"caplint/internal/release"
	"caplint/xmlconf"
)

// A Conf mirrors one org.apache.hadoop.conf.Configuration object. It is safe for concurrent use.
type Conf struct {
	release release.Release
	shipped *shippedKeys
	env     map[string]string
	// files and layers are what the process has loaded, in order.
	files  []string
	layers []release.Layer
	// literal is set for Spark, which has no variables.
	literal bool
	// open lists those of the files that may set more than we see.
	open []openFile
	// entries holds, by their current names, the keys that a file or an override names. Others are looked up in the defaults.
	entries map[string]*entry
	// ordered holds the same entries in the order of the files, which is nearly sorted.
	ordered []*entry

	sortOnce   sync.Once
	sortedKeys []string
}

// A entry is a key's value before variables are expanded.
type entry struct {
	key, value string
	property   *xmlconf.Property
	shadowed   []*xmlconf.Property
	origin     Origin
	final      bool
}

// Get returns the key's setting. An unset key gives a Setting with only its Key.
// A deprecated name gives the setting of the key that replaced it.
func (c *Conf) Get(key string) Setting {
	e := c.entry(key)
	s := Setting{
		Key: key, Value: e.value, Origin: e.origin, Property: e.property, Shadowed: e.shadowed,
		lenientNumbers: !c.literal && c.release.Has(release.LenientNumbers),
		splitsLines:    c.release.Has(release.ListsSplitAtLineBreaks),
	}
	if e.property != nil && e.property.Needs != "" {
		s.Needs = e.property.Needs
	} else if !c.literal && strings.Contains(s.Value, "${") {
		c.expand(&s)
	}
	if c.open != nil && !s.IsSet() {
		c.doubt(&s)
	}
	return s
}

// Raw is Configuration.getRaw: the value with its variables left as they are.
func (c *Conf) Raw(key string) (value string, ok bool) {
	e := c.entry(key)
	return e.value, e.origin != Unset
}

// Keys returns the keys that the user set, by their current names, sorted. The caller must not change the slice.
func (c *Conf) Keys() []string {
	c.sortOnce.Do(func() {
		c.sortedKeys = make([]string, 0, len(c.entries))
		for _, e := range c.ordered {
			if e.origin >= FromFile {
				c.sortedKeys = append(c.sortedKeys, e.key)
			}
		}
		slices.Sort(c.sortedKeys)
	})
	return c.sortedKeys
}

// KeysWithPrefix returns the part of Keys that starts with prefix, without a scan of all keys.
func (c *Conf) KeysWithPrefix(prefix string) []string {
	keys := c.Keys()
	keys = keys[sort.SearchStrings(keys, prefix):]
	return slices.Clip(keys[:sort.Search(len(keys), func(i int) bool { return !strings.HasPrefix(keys[i], prefix) })])
}

// WithPrefix returns the settings whose key starts with prefix, Hadoop's defaults included, sorted by key.
func (c *Conf) WithPrefix(prefix string) []Setting {
	keys := c.KeysWithPrefix(prefix)
	if !strings.HasPrefix(prefix, SchedulerPrefix) {
		keys = slices.Clone(keys)
		for d := range c.release.Defaults(prefix) {
			if slices.Contains(c.layers, d.Layer) && c.replacements(d.Key) == nil {
				keys = append(keys, d.Key)
			}
		}
		slices.Sort(keys)
		keys = slices.Compact(keys)
	}
	var settings []Setting
	for _, key := range keys {
		if s := c.Get(key); s.Exists() {
			settings = append(settings, s)
		}
	}
	return settings
}

// Files returns the names of the site files that the process looks for, in the order of their last loading.
func (c *Conf) Files() []string { return c.files }

func (c *Conf) entry(key string) entry {
	if e := c.entries[key]; e != nil {
		return *e
	}
	if names := c.replacements(key); names != nil {
		key = names[len(names)-1]
		if e := c.entries[key]; e != nil {
			return *e
		}
	}
	return c.defaultEntry(key)
}

func (c *Conf) defaultEntry(key string) entry {
	if defaults := c.shipped.of(key).defaults; defaults != nil {
		for _, layer := range slices.Backward(c.layers) {
			if value, ok := c.defaultIn(layer, defaults); ok {
				return entry{value: value, origin: FromDefaults}
			}
		}
	}
	return entry{}
}

func (c *Conf) defaultIn(layer release.Layer, defaults []shippedDefault) (string, bool) {
	for _, d := range defaults {
		if d.Layer == layer && slices.Contains(c.layers, d.renamedIn) {
			return d.Value, true
		}
	}
	return "", false
}

// replacements returns the keys for which a deprecated name stands in this process, or nil.
func (c *Conf) replacements(name string) []string {
	if d := &c.shipped.of(name).deprecation; d.New != nil && slices.Contains(c.layers, d.Layer) {
		return d.New
	}
	return nil
}

// currentNames returns the keys under which Configuration stores a property of the given name.
func (c *Conf) currentNames(name string) []string {
	if names := c.replacements(name); names != nil {
		return names
	}
	return []string{name}
}
