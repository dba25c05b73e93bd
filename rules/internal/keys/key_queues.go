package keys

import (
	"iter"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/internal/spell"
)

const (
	queueKeyPrefix = capacity.SchedulerPrefix + "root."
	// maxSplits bounds the places at which one key is tried as a path and a suffix. No suffix has more parts.
	maxSplits = 8
)

// queueKeys splits the capacity scheduler's keys into a queue's path and a suffix.
type queueKeys struct {
	release release.Release
	// byPath knows no short names, unlike Model.FindQueue: a key holds its queue's whole path.
	byPath map[string]*capacity.Queue
	// suffixes remembers each answer of release.QueueKey, since thousands of queues share a few suffixes.
	suffixes map[string]*release.Key
	// valid holds the values that are known to be well-formed for a key.
	valid   map[keyValue]bool
	speller *spell.Speller
	// unique is set if each queue's key is written once, so that every property is in force.
	unique bool
}

type keyValue struct {
	key   *release.Key
	value string
}

func newQueueKeys(m *capacity.Model) queueKeys {
	k := queueKeys{
		release: release.Named(m.Release), byPath: make(map[string]*capacity.Queue, len(m.Queues)),
		suffixes: map[string]*release.Key{}, valid: map[keyValue]bool{},
	}
	for _, q := range m.Queues {
		k.byPath[q.Path] = q
	}
	properties := 0
	for _, d := range m.Input.Files {
		for i := 0; d != nil && i < len(d.Properties); i++ {
			if strings.HasPrefix(d.Properties[i].Name, queueKeyPrefix) {
				properties++
			}
		}
	}
	k.unique = len(m.Input.Overrides) == 0 && properties == len(m.Conf(capacity.QueueScheduler).KeysWithPrefix(queueKeyPrefix))
	return k
}

// lastDots yields the places of up to limit dots, from the end of the text backwards.
func lastDots(text string, limit int) iter.Seq[int] {
	return func(yield func(int) bool) {
		dot := len(text)
		for range limit {
			dot = strings.LastIndexByte(text[:dot], '.')
			if dot <= 0 || !yield(dot) {
				return
			}
		}
	}
}

// split returns the deepest listed queue whose path starts the text, and the rest.
func (k *queueKeys) split(text string) (*capacity.Queue, string) {
	for dot := range lastDots(text, 4*maxSplits) {
		if q := k.byPath[text[:dot]]; q != nil {
			return q, text[dot+1:]
		}
	}
	return nil, text
}

func (k *queueKeys) lookUp(suffix string) *release.Key {
	key, seen := k.suffixes[suffix]
	if !seen {
		if found, ok := k.release.QueueKey(suffix); ok {
			key = &found
		}
		k.suffixes[suffix] = key
	}
	return key
}

// cutSuffix splits text before the longest suffix that the release knows, other than all of it.
func (k *queueKeys) cutSuffix(text string) (path, suffix string) {
	for dot := range lastDots(text, maxSplits) {
		if k.lookUp(text[dot+1:]) != nil {
			path, suffix = text[:dot], text[dot+1:]
		}
	}
	return path, suffix
}

// pathWithoutRoot splits a queue's key whose path does not start at the root.
func (k *queueKeys) pathWithoutRoot(name string) (path, suffix string) {
	if text, ok := strings.CutPrefix(name, capacity.SchedulerPrefix); ok && len(k.byPath) > 0 {
		return k.cutSuffix(text)
	}
	return "", ""
}

// meantSuffix returns the suffix that the given one misspells. The names of labels and users are kept as they are.
func (k *queueKeys) meantSuffix(suffix string) (meant string, edits int) {
	if k.speller == nil {
		k.speller = spell.New(k.release.QueueSettings())
	}
	template, setting, _ := release.CutTemplate(suffix)
	if parts := strings.SplitN(setting, ".", 3); len(parts) == 3 {
		meant, _ = k.speller.Nearest(parts[0] + "." + parts[2])
		if strings.Contains(meant, ".*.") {
			return template + strings.Replace(meant, "*", parts[1], 1), 0
		}
	}
	meant, edits = k.speller.Nearest(setting)
	if meant == "" || strings.Contains(meant, "*") {
		return "", 0
	}
	return template + meant, edits
}

func (s *propertySet) addQueueKey(prop rawProperty) {
	q, suffix := s.queues.split(prop.Name[len(capacity.SchedulerPrefix):])
	if q == nil {
		return // The tree could not be built, so no key can be placed in it.
	}
	prop.key = s.queues.lookUp(suffix)
	if prop.key == nil {
		if found, isUnread := s.diagnoseQueueKey(prop, q, suffix); isUnread {
			s.unread = append(s.unread, found)
			return
		}
	}
	if !s.queues.unique {
		s.addIfOverridden(prop, s.effective(prop))
	}
	if prop.key == nil {
		return
	}
	if _, _, needs := release.CutTemplate(suffix); needs != "" {
		s.templates = append(s.templates, queueTemplate{rawProperty: prop, queue: q, needs: needs})
	}
	if prop.file != capacity.CapacityScheduler || !s.hasValidValue(prop) {
		s.known = append(s.known, prop)
	}
}

// hasValidValue reports whether no rule on values has anything to say of a queue's setting.
func (s *propertySet) hasValidValue(prop rawProperty) bool {
	value := keyValue{prop.key, prop.Value}
	if prop.key.Type == release.Text || prop.key.Type == release.List || isShareKey(prop.key.Name) || s.queues.valid[value] {
		return true
	}
	now := s.effective(prop)
	_, faulty := s.model.ValueFault(now)
	valid := !faulty && (prop.key.Type != release.Bool || isBoolean(now.Value))
	s.queues.valid[value] = valid && prop.isInForce(now)
	return valid
}

// isShareKey reports whether the key takes weights and amounts as well as numbers. The model judges those.
func isShareKey(name string) bool {
	return strings.HasPrefix(name, capacity.SchedulerPrefix) &&
		(strings.HasSuffix(name, ".capacity") || strings.HasSuffix(name, ".maximum-capacity"))
}

// diagnoseQueueKey says why the scheduler does not read what follows a listed queue's path.
func (s *propertySet) diagnoseQueueKey(prop rawProperty, q *capacity.Queue, suffix string) (unreadProperty, bool) {
	found := unreadProperty{rawProperty: prop}
	if IsTemplatedName(prop.Name) || IsThirdPartyKey(prop.Name) || s.isVariable(prop.Name) {
		return found, false
	}
	found.releases = release.QueueKeyReleases(suffix)
	if found.releases != 0 {
		found.kind = removedOrTooNew(s.release, found.releases)
		return found, true
	}
	meant, edits := s.queues.meantSuffix(suffix)
	below, rest := s.queues.cutSuffix(suffix)
	switch {
	case meant != "" && (edits == 0 || below == ""):
		found.kind, found.meant = misspeltKey, q.Key(meant)
	case below != "":
		// A queue that is created on demand is listed nowhere, and "*" stands for any such.
		if q.AutoCreation != capacity.NoAutoCreation || q.Reservable || slices.Contains(strings.Split(below, "."), "*") {
			return found, false
		}
		found.kind, found.path, found.suffix = unlistedQueueKey, q.Path+"."+below, rest
	default:
		if _, global := s.release.Key(capacity.SchedulerPrefix + suffix); global {
			found.kind, found.meant = misspeltKey, capacity.SchedulerPrefix+suffix
		}
	}
	return found, true
}
