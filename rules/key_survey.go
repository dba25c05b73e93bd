package rules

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

// surveyedFiles are the files that hold Hadoop's keys. Overrides are surveyed too, under no file.
var surveyedFiles = [...]string{
	capacity.CoreSite, capacity.YarnSite, capacity.MapredSite, capacity.CapacityScheduler,
	capacity.ResourceTypes, capacity.NodeResources, capacity.TezSite,
}

// A written is one property as the user wrote it, whether or not it takes effect.
type written struct {
	*xmlconf.Property
	// file is "" for an override.
	file string
	// key is nil if the release does not know the name.
	key *release.Key
	// worker is set if the file is that of a node group with its own configuration.
	worker *capacity.Conf
}

// A keySurvey sorts a configuration's properties once, for all the rules on keys and values.
// Each list is in the order of the files. Most of a large configuration is in none of them.
type keySurvey struct {
	model   *capacity.Model
	release release.Release
	// known holds the catalogued properties, but for those of listed queues that are in their own file and well-formed.
	known []written
	// strays holds the properties that the release does not read.
	strays []stray
	// losers holds the properties to which another gives a different value.
	losers []loser
	// idle holds the properties of a scheduler that is not in use.
	idle []written
	// templates holds the settings that listed queues keep for the queues that they create.
	templates []queueTemplate

	queues    queueKeys
	names     keyNames
	variables map[string]bool
}

func surveyOf(p *lint.Pass) *keySurvey { return lint.Shared(p, newKeySurvey) }

func newKeySurvey(m *capacity.Model) *keySurvey {
	s := &keySurvey{model: m, release: release.Named(m.Release)}
	s.queues, s.names = newQueueKeys(m), keyNames{release: s.release}
	for _, file := range surveyedFiles {
		if d := m.Input.Files[file]; d != nil {
			for i := range d.Properties {
				s.add(written{Property: &d.Properties[i], file: file})
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.Input.Overrides)) {
		value := m.Input.Overrides[name]
		s.add(written{Property: &xmlconf.Property{Name: jvm.Trim(name), Value: value, HasValue: value != ""}})
	}
	s.addWorkerFiles()
	return s
}

// addWorkerFiles surveys the site file of the worker daemon in each node group that has its own.
func (s *keySurvey) addWorkerFiles() {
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
			w := written{Property: &d.Properties[i], file: file, worker: m.NodeGroups[group].Conf}
			if w.HasValue && !hasTemplateHole(w.Name) && capacity.UsualFile(w.Name) != capacity.CapacityScheduler {
				s.addPlainKey(w)
			}
		}
	}
}

func (s *keySurvey) add(w written) {
	switch {
	case !w.HasValue || w.Name == "":
	case s.isOfOtherScheduler(w.Name):
		s.idle = append(s.idle, w)
	case strings.HasPrefix(w.Name, queueKeyPrefix) && s.release.Has(release.YARN):
		s.addQueueKey(w)
	case !hasTemplateHole(w.Name):
		s.addPlainKey(w)
	}
}

// hasTemplateHole reports whether a name is yet to be filled in, which is for the rules on files to say.
func hasTemplateHole(name string) bool { return strings.ContainsAny(name, "{<$%") }

func (s *keySurvey) addPlainKey(w written) {
	k, ok := s.release.Key(w.Name)
	if w.file != capacity.TezSite && (!ok || k.Unread || isMRv1Key(s.release, w.Name)) {
		if found, isStray := s.diagnose(w, ok); isStray {
			s.strays = append(s.strays, found)
			return
		}
	}
	if ok {
		w.key = &k
		s.known = append(s.known, w)
	}
	s.addIfBeaten(w, s.effective(w))
}

// effective returns the key's setting in the process that the property was written for.
func (s *keySurvey) effective(w written) capacity.Setting { return s.confOf(w).Get(w.Name) }

func (s *keySurvey) confOf(w written) *capacity.Conf {
	if w.worker != nil {
		return w.worker
	}
	return s.model.Conf(s.processOf(w))
}

func (s *keySurvey) processOf(w written) capacity.Process {
	switch {
	case w.file == capacity.TezSite:
		return capacity.TezClient
	case w.file == capacity.NodeResources:
		return capacity.NodeManager
	case w.file == capacity.CapacityScheduler || capacity.UsualFile(w.Name) == capacity.CapacityScheduler:
		return capacity.QueueScheduler
	case w.key == nil && w.file == capacity.MapredSite:
		return capacity.JobClient
	case w.key == nil || w.key.ReadBy(release.ResourceManager) || w.file == capacity.ResourceTypes:
		return capacity.ResourceManager
	case w.key.ReadBy(release.NodeManager):
		return capacity.NodeManager
	}
	return capacity.JobClient
}

// isInForce reports whether the property is the one that gave the setting its value.
func (w written) isInForce(s capacity.Setting) bool {
	return s.Property == w.Property || w.file == "" && s.Origin == capacity.FromOverride
}

// setting returns the property itself as a Setting, for a finding that is about the element and not its key's value.
func (w written) setting() capacity.Setting {
	if w.file == "" {
		return capacity.Setting{Key: w.Name, Value: w.Value, Origin: capacity.FromOverride}
	}
	return capacity.Setting{Key: w.Name, Value: w.Value, Origin: capacity.FromFile, Property: w.Property}
}

// onName starts a finding that points at the property's name.
func (w written) onName() lint.Finding { return lint.Finding{Setting: w.setting(), Span: w.NameSpan} }

func (w written) removal() []capacity.Change {
	return []capacity.Change{{Setting: w.setting(), Remove: true}}
}

// isStock reports whether the property only repeats a line of a *-default.xml, as happens when people copy that file.
func (s *keySurvey) isStock(w written) bool {
	for d := range s.release.Defaults(w.Name) {
		if d.Key != w.Name {
			break
		}
		if jvm.Trim(d.Value) == jvm.Trim(w.Value) {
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
