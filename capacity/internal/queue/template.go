package queue

import (
	"caplint/capacity/internal/conf"
	"caplint/internal/release"
)

// UseTemplates makes q an auto-created queue, which takes its settings from under those key prefixes, the strongest first.
func UseTemplates(q *Queue, prefixes []string) { q.sources = prefixes }

// HasTemplates reports whether the queue was auto-created from its parent's templates.
func HasTemplates(q *Queue) bool { return q.sources != nil }

// SeesOnlyTemplate reports whether the queue is set up from its template alone, with no setting for all queues.
func (t *Tree) SeesOnlyTemplate(q *Queue) bool {
	return q.sources != nil && t.Has(release.IsolatedLeafTemplate)
}

// IsFlexibleLeaf reports whether auto-queue-creation-v2 created the queue as a leaf.
func IsFlexibleLeaf(q *Queue) bool {
	return q.sources != nil && q.Leaf && q.Parent.AutoCreation == FlexibleCreation
}

// overridesForFlexibleLeaf reports whether AbstractLeafQueue.parseAndSetDynamicTemplates gives the setting a value of its own.
func (q *Queue) overridesForFlexibleLeaf(suffix string) bool {
	return IsFlexibleLeaf(q) && (suffix == UserLimitFactorKey || suffix == AMPercentKey)
}

// templateSetting returns the strongest of an auto-created queue's settings, or else the template's key that would set it.
func (q *Queue) templateSetting(suffix string) conf.Setting {
	own := q.Key(suffix)
	for _, prefix := range q.sources {
		if s := q.conf.Get(prefix + suffix); s.Exists() {
			if s.Key == own && q.overridesForFlexibleLeaf(suffix) {
				break // Hadoop overwrites the queue's own key, and still lets it shut out the templates.
			}
			return s
		}
	}
	switch {
	case q.Parent.AutoCreation == ManagedCreation:
		return conf.Setting{Key: q.sources[0] + suffix}
	case q.Leaf:
		return conf.Setting{Key: q.Parent.Key(FlexiblePrefix + "leaf-template." + suffix)}
	}
	return conf.Setting{Key: q.Parent.Key(FlexiblePrefix + "parent-template." + suffix)}
}
