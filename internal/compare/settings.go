package compare

import (
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
)

// A Setting is a key whose value differs for some process, or that an upgrade leaves behind.
type Setting struct {
	Key      string
	Old, New capacity.Setting
	// Gone is set if the old release reads the key and the new one does not.
	Gone bool
	// File is set where Key names a whole file, whose text Old and New hold.
	File  bool
	Needs []Need
}

func processes() []capacity.Process {
	return []capacity.Process{capacity.QueueScheduler, capacity.ResourceManager, capacity.NodeManager,
		capacity.JobClient, capacity.SparkClient, capacity.TezClient}
}

func sameValue(a, b capacity.Setting) bool { return a.Exists() == b.Exists() && a.Value == b.Value }

func (c *comparison) differsFor(p capacity.Process, key string) bool {
	return !sameValue(c.old.Conf(p).Get(key), c.next.Conf(p).Get(key))
}

func (c *comparison) compareSettings() {
	var keys []string
	for _, p := range processes() {
		keys = append(append(keys, c.old.Conf(p).Keys()...), c.next.Conf(p).Keys()...)
	}
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		if s, changed := c.compareKey(key); changed && !c.editsAllocations(key) {
			c.addSetting(s)
		}
	}
	c.compareFile(capacity.MappingRulesJSON, capacity.MappingJSONFileKey, c.masterNeed(capacity.MappingJSONFileKey))
	c.compareAllocations()
	if c.upgrade() {
		c.compareDefaults()
	}
}

// compareFile compares, but for white space, a file that key names and that is no list of properties.
func (c *comparison) compareFile(name, key string, need Need) {
	text := func(m *capacity.Model) capacity.Setting {
		if d := m.Input.Files[name]; d != nil && d.Source != nil {
			return capacity.Setting{Key: key, Value: d.Source.Text, Origin: capacity.FromFile}
		}
		return capacity.Setting{Key: key}
	}
	old, next := text(c.old), text(c.next)
	if !slices.Equal(strings.Fields(old.Value), strings.Fields(next.Value)) {
		c.addSetting(Setting{Key: name, Old: old, New: next, File: true, Needs: []Need{need}})
	}
}

func (c *comparison) addSetting(s Setting) {
	c.Settings = append(c.Settings, s)
	for _, need := range s.Needs {
		c.needed[need] = true
	}
}

func (c *comparison) compareKey(key string) (s Setting, changed bool) {
	s.Key = key
	for _, p := range processes() {
		old, next := c.old.Conf(p).Get(key), c.next.Conf(p).Get(key)
		if !old.IsSet() && !next.IsSet() {
			continue
		}
		// Releases differ in which process loads which file, and in the name that a key goes by.
		if c.upgrade() {
			if !next.IsSet() && c.setUnderAnyName(c.next, old) || !old.IsSet() && c.setUnderAnyName(c.old, next) {
				continue
			}
			s.Gone = next.IsSet() && isRead(release.Named(c.old.Release), key) && !isRead(c.release, key)
			if s.Gone {
				s.Old, s.New, s.Needs = old, next, []Need{Upgrade}
				return s, true
			}
		}
		if !sameValue(old, next) {
			s.Old, s.New, s.Needs = old, next, c.keyNeeds(key)
			return s, true
		}
	}
	return s, false
}

// setUnderAnyName reports whether some process of m has the line that made s.
func (c *comparison) setUnderAnyName(m *capacity.Model, s capacity.Setting) bool {
	return s.Property != nil && slices.ContainsFunc(processes(), func(p capacity.Process) bool {
		other := m.Conf(p).Get(s.Property.Name)
		return other.IsSet() && other.Value == s.Value
	})
}

func isRead(r release.Release, key string) bool {
	k, known := r.Key(key)
	return known && !k.Unread
}

// compareDefaults leaves out class paths and the like, which every release rewrites and no one tunes.
func (c *comparison) compareDefaults() {
	for _, prefix := range []string{"mapreduce.", "yarn."} {
		for _, next := range c.next.Conf(capacity.QueueScheduler).WithPrefix(prefix) {
			old := c.old.Conf(capacity.QueueScheduler).Get(next.Key)
			if old.Origin == capacity.FromDefaults && next.Origin == capacity.FromDefaults && old.Known() && next.Known() &&
				strings.TrimSpace(old.Value) != strings.TrimSpace(next.Value) && !strings.Contains(next.Key, "classpath") {
				c.Defaults = append(c.Defaults, Setting{Key: next.Key, Old: old, New: next, Needs: []Need{Upgrade}})
			}
		}
	}
}
