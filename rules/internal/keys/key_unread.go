package keys

import (
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/internal/spell"
)

// An unreadKind says why a release does not read a property.
type unreadKind uint8

const (
	unknownKey unreadKind = iota
	misspeltKey
	mrv1Key
	removedKey
	tooNewKey
	unlistedQueueKey
)

// An unreadProperty is a property that the release does not read.
type unreadProperty struct {
	rawProperty
	kind unreadKind
	// meant is the key that a misspelt one was meant to be.
	meant string
	// path and suffix split the key of an unlisted queue.
	path, suffix string
	// releases are those that know a removed or too new key.
	releases release.Trait
}

// keyNames finds the key that a name misspells. It does no work until it meets such a name.
type keyNames struct {
	release release.Release
	speller *spell.Speller
}

func (n *keyNames) nearest(name string) string {
	if n.speller == nil {
		keys := slices.Concat(slices.Collect(n.release.Keys()), slices.Collect(n.release.OldKeys()))
		n.speller = spell.New(slices.Values(slices.DeleteFunc(keys, func(key string) bool { return strings.Contains(key, "*") })))
	}
	meant, edits := n.speller.Nearest(name)
	// People put either of "mapred" and "mapreduce" in the other's place.
	for _, swap := range [...][2]string{{"mapred.", "mapreduce."}, {"mapreduce.", "mapred."}} {
		if rest, ok := strings.CutPrefix(name, swap[0]); ok {
			if other, otherEdits := n.speller.Nearest(swap[1] + rest); other != "" && (meant == "" || otherEdits < edits) {
				meant = other
			}
		}
	}
	return meant
}

// diagnose says why the release does not read a property. It reports false for a key that is not YARN's or MapReduce's.
func (s *propertySet) diagnose(prop rawProperty, declared bool) (unreadProperty, bool) {
	found := unreadProperty{rawProperty: prop}
	if IsMRv1Key(s.release, prop.Name) {
		found.kind = mrv1Key
		return found, true
	}
	if declared || IsThirdPartyKey(prop.Name) || !looksLikeHadoopKey(prop.Name) || s.isVariable(prop.Name) {
		return found, false
	}
	found.releases = release.ReleasesWith(prop.Name)
	if found.releases != 0 {
		found.kind = removedOrTooNew(s.release, found.releases)
		return found, true
	}
	found.meant = s.meantBy(prop.Name)
	if found.meant != "" {
		found.kind = misspeltKey
		if IsMRv1Key(s.release, found.meant) {
			found.kind = mrv1Key
		}
		return found, true
	}
	found.path, found.suffix = s.queues.pathWithoutRoot(prop.Name)
	if found.path != "" {
		found.kind = unlistedQueueKey
		return found, true
	}
	return found, strings.HasPrefix(prop.Name, "yarn.") || strings.HasPrefix(prop.Name, "mapred")
}

func (s *propertySet) meantBy(name string) string {
	if meant := s.names.nearest(name); meant != "" {
		return meant
	}
	// A ResourceManager's ID, or a queue's path, is the user's own, so only the rest can be misspelt.
	if dot := strings.LastIndexByte(name, '.'); dot > 0 {
		if stem := s.names.nearest(name[:dot]); stem != "" {
			if k, ok := s.release.Key(stem + name[dot:]); ok && k.Name == stem+".*" {
				return stem + name[dot:]
			}
		}
	}
	if prefix, path, ok := strings.Cut(name, ".root."); ok && spell.Near(prefix, capacity.SchedulerPrefix) {
		if _, known := s.release.Key(queueKeyPrefix + path); known {
			return queueKeyPrefix + path
		}
	}
	return ""
}

// looksLikeHadoopKey reports whether the name starts as the keys of YARN and MapReduce do, give or take a typo.
func looksLikeHadoopKey(name string) bool {
	first := name
	if end := strings.IndexAny(name, "._-, "); end > 0 {
		first = name[:end]
	}
	return slices.ContainsFunc([]string{"yarn", "mapred", "mapreduce"}, func(word string) bool {
		return spell.Near(word, first) || strings.HasPrefix(first, word)
	})
}

// removedOrTooNew tells a key that is gone from one that is yet to come.
func removedOrTooNew(r release.Release, with release.Trait) unreadKind {
	if lastBefore(r, with) != r {
		return removedKey
	}
	return tooNewKey
}

// lastBefore returns the newest ancestor of r that has the trait, or r if none has. MRv1 comes before all of YARN.
func lastBefore(r release.Release, with release.Trait) release.Release {
	for _, older := range slices.Backward(release.All()[:r]) {
		if older.Has(with) && (r.DescendsFrom(older) || older.Has(release.MRv1)) {
			return older
		}
	}
	return r
}

func firstAfter(r release.Release, with release.Trait) release.Release {
	all := release.All()
	i := slices.IndexFunc(all[r:], func(newer release.Release) bool { return newer.Has(with) })
	if i >= 0 {
		return all[r:][i]
	}
	return all[slices.IndexFunc(all, func(other release.Release) bool { return other.Has(with) })]
}
