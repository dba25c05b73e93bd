package keys

import (
	"maps"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/secret"
	"caplint/lint"
	"caplint/xmlconf"
)

// hadoopFiles are the files that hold Hadoop's keys.
var hadoopFiles = [...]string{
	capacity.CoreSite, capacity.YarnSite, capacity.MapredSite, capacity.CapacityScheduler,
	capacity.ResourceTypes, capacity.NodeResources, capacity.TezSite,
}

// A rawProperty is one property as the user wrote it, whether or not it takes effect.
type rawProperty struct {
	*xmlconf.Property
	// file is "" for an override.
	file string
	// key is nil if the release does not know the name.
	key *release.Key
	// worker is set if the file is that of a node group with its own configuration.
	worker *capacity.Conf
}

// A propertySet classifies a configuration's properties once, for all the rules on keys and values.
// Each list is in the order of the files. Most of a large configuration is in none of them.
type propertySet struct {
	model   *capacity.Model
	release release.Release
	// known holds the catalogued properties, but for those of listed queues that are in their own file and well-formed.
	known []rawProperty
	// unread holds the properties that the release does not read.
	unread []unreadProperty
	// overridden holds the properties to which another gives a different value.
	overridden []overriddenProperty
	// inactive holds the properties of a scheduler that is not in use.
	inactive []rawProperty
	// templates holds the settings that listed queues keep for the queues that they create.
	templates []queueTemplate

	queues    queueKeys
	names     keyNames
	variables map[string]bool
}

func propertiesOf(p *lint.Pass) *propertySet { return lint.Shared(p, newPropertySet) }

func newPropertySet(m *capacity.Model) *propertySet {
	s := &propertySet{model: m, release: release.Named(m.Release)}
	s.queues, s.names = newQueueKeys(m), keyNames{release: s.release}
	for _, file := range hadoopFiles {
		if d := m.Input.Files[file]; d != nil {
			for i := range d.Properties {
				s.add(rawProperty{Property: &d.Properties[i], file: file})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Input.Overrides)) {
		value := m.Input.Overrides[name]
		s.add(rawProperty{Property: &xmlconf.Property{Name: jvm.Trim(name), Value: value, HasValue: value != ""}})
	}
	s.addWorkerFiles()
	return s
}

// addWorkerFiles adds the site file of the worker daemon in each node group that has its own.
func (s *propertySet) addWorkerFiles() {
	m, file := s.model, capacity.YarnSite
	if s.release.Has(release.MRv1) {
		file = capacity.MapredSite
	}
	seen := map[*xmlconf.Document]bool{nil: true, m.Input.Files[file]: true}
	for group, nodes := range m.Input.Nodes[:min(len(m.Input.Nodes), len(m.NodeGroups))] {
		d := nodes.Files[file]
		if seen[d] {
			continue
		}
		seen[d] = true
		for i := range d.Properties {
			prop := rawProperty{Property: &d.Properties[i], file: file, worker: m.NodeGroups[group].Conf}
			if prop.HasValue && !IsTemplatedName(prop.Name) && capacity.UsualFile(prop.Name) != capacity.CapacityScheduler {
				s.addPlainKey(prop)
			}
		}
	}
}

func (s *propertySet) add(prop rawProperty) {
	switch {
	case !prop.HasValue || prop.Name == "":
	case s.isOfOtherScheduler(prop.Name):
		s.inactive = append(s.inactive, prop)
	case strings.HasPrefix(prop.Name, queueKeyPrefix) && s.release.Has(release.YARN):
		s.addQueueKey(prop)
	case !IsTemplatedName(prop.Name):
		s.addPlainKey(prop)
	}
}

// IsTemplatedName reports whether a name is yet to be filled in, which is for the rules on files to say.
func IsTemplatedName(name string) bool { return strings.ContainsAny(name, "{<$%") }

func (s *propertySet) addPlainKey(prop rawProperty) {
	k, ok := s.release.Key(prop.Name)
	if prop.file != capacity.TezSite && (!ok || k.Unread || IsMRv1Key(s.release, prop.Name)) {
		if found, isUnread := s.diagnose(prop, ok); isUnread {
			s.unread = append(s.unread, found)
			return
		}
	}
	if ok {
		prop.key = &k
		s.known = append(s.known, prop)
	}
	s.addIfOverridden(prop, s.effective(prop))
}

// effective returns the key's setting in the process that the property was written for.
func (s *propertySet) effective(prop rawProperty) capacity.Setting {
	return s.confOf(prop).Get(prop.Name)
}

func (s *propertySet) confOf(prop rawProperty) *capacity.Conf {
	if prop.worker != nil {
		return prop.worker
	}
	return s.model.Conf(s.processOf(prop))
}

func (s *propertySet) processOf(prop rawProperty) capacity.Process {
	switch {
	case prop.file == capacity.TezSite:
		return capacity.TezClient
	case prop.file == capacity.NodeResources:
		return capacity.NodeManager
	case prop.file == capacity.CapacityScheduler || capacity.UsualFile(prop.Name) == capacity.CapacityScheduler:
		return capacity.QueueScheduler
	case prop.key == nil && prop.file == capacity.MapredSite:
		return capacity.JobClient
	case prop.key == nil || prop.key.ReadBy(release.ResourceManager) || prop.file == capacity.ResourceTypes:
		return capacity.ResourceManager
	case prop.key.ReadBy(release.NodeManager):
		return capacity.NodeManager
	}
	return capacity.JobClient
}

// isInForce reports whether the property is the one that gave the setting its value.
func (prop rawProperty) isInForce(s capacity.Setting) bool {
	return s.Property == prop.Property || prop.file == "" && s.Origin == capacity.FromOverride
}

// setting returns the property itself as a Setting, for a finding that is about the element and not its key's value.
func (prop rawProperty) setting() capacity.Setting {
	if prop.file == "" {
		return capacity.Setting{Key: prop.Name, Value: prop.Value, Origin: capacity.FromOverride}
	}
	return capacity.Setting{Key: prop.Name, Value: prop.Value, Origin: capacity.FromFile, Property: prop.Property}
}

// findingAtName starts a finding that points at the property's name.
func (prop rawProperty) findingAtName() lint.Finding {
	return lint.Finding{Setting: prop.setting(), Span: prop.NameSpan}
}

func (prop rawProperty) removal() []capacity.Change {
	return []capacity.Change{{Setting: prop.setting(), Remove: true}}
}

// repeatsDefault reports whether the property only repeats a line of a *-default.xml, as happens when people copy that file.
func (s *propertySet) repeatsDefault(prop rawProperty) bool {
	for d := range s.release.Defaults(prop.Name) {
		if d.Key != prop.Name {
			break
		}
		if jvm.Trim(d.Value) == jvm.Trim(prop.Value) {
			return true
		}
	}
	return false
}

// shown returns a value for a message: on one line, short, and never a secret.
func shown(key, value string) string {
	if secret.Key(key) {
		return "a secret"
	}
	value = strings.Join(strings.Fields(secret.Inline(value)), " ")
	if runes := []rune(value); len(runes) > 60 {
		value = string(runes[:57]) + "..."
	}
	return `"` + value + `"`
}
