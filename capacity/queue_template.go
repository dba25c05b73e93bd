package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	managedPrefix      = "auto-create-child-queue."
	managedSwitchKey   = managedPrefix + "enabled"
	leafTemplatePrefix = "leaf-queue-template."
	flexiblePrefix     = "auto-queue-creation-v2."
	flexibleSwitchKey  = flexiblePrefix + "enabled"
	creationDepthKey   = flexiblePrefix + "maximum-queue-depth"
	managementClass    = schedulerPackage + "capacity.queuemanagement.GuaranteedOrZeroCapacityOverTimePolicy"
)

// seesOnlyTemplate reports whether the queue is set up from its template alone, with no setting for all queues.
func (m *Model) seesOnlyTemplate(q *Queue) bool {
	return q.sources != nil && m.release.Has(release.IsolatedLeafTemplate)
}

func (q *Queue) isFlexibleLeaf() bool {
	return q.sources != nil && q.Leaf && q.Parent.AutoCreation == FlexibleCreation
}

// overridesForFlexibleLeaf reports whether AbstractLeafQueue.parseAndSetDynamicTemplates gives the setting a value of its own.
func (q *Queue) overridesForFlexibleLeaf(suffix string) bool {
	return q.isFlexibleLeaf() && (suffix == userLimitFactorKey || suffix == amPercentKey)
}

// templateSetting returns the strongest of an auto-created queue's settings, or else the template's key that would set it.
func (q *Queue) templateSetting(suffix string) Setting {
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
		return Setting{Key: q.sources[0] + suffix}
	case q.Leaf:
		return Setting{Key: q.Parent.Key(flexiblePrefix + "leaf-template." + suffix)}
	}
	return Setting{Key: q.Parent.Key(flexiblePrefix + "parent-template." + suffix)}
}

// templateSources returns the key prefixes of an auto-created queue, the strongest first.
func (b *treeBuilder) templateSources(q *Queue) []string {
	parent := q.Parent
	if parent.AutoCreation == ManagedCreation {
		if b.has(release.IsolatedLeafTemplate) {
			return []string{parent.Key(leafTemplatePrefix)}
		}
		return []string{parent.Key(leafTemplatePrefix), q.Key("")}
	}
	// AutoCreatedQueueTemplate: the parent's path, and then the same with ever more of its end as "*".
	parts := strings.Split(parent.Path, ".")
	paths := []string{parent.Path}
	depth, _ := b.creationDepth(b.conf.Get(parent.Key(creationDepthKey)))
	for level := 1; level <= min(depth, len(parts)-1); level++ {
		parts[len(parts)-level] = "*"
		paths = append(paths, strings.Join(parts, "."))
	}
	kind := "parent-template."
	if q.Leaf {
		kind = "leaf-template."
	}
	sources := []string{q.Key("")}
	for _, template := range []string{kind, "template."} {
		for _, path := range paths {
			sources = append(sources, SchedulerPrefix+path+"."+flexiblePrefix+template)
		}
	}
	return sources
}

// creationDepth is getMaximumAutoCreatedQueueDepth, given the queue's own setting.
func (b *treeBuilder) creationDepth(s Setting) (int, bool) {
	fallback, fallbackOK := b.defaults.creationDepth()
	depth, ok := b.m.readInt(s, fallback, StopsStart)
	return depth, ok && (fallbackOK || s.Exists())
}

// checkCreationSettings parses what a parent reads at start-up for the children that it may create.
func (b *treeBuilder) checkCreationSettings(q *Queue) {
	if b.has(release.FlexibleParents) {
		b.creationDepth(b.conf.Get(q.Key(creationDepthKey)))
	}
	if q.Reservable {
		b.m.readInt(q.Setting(applicationsKey), -1, StopsStart)
	}
	if q.AutoCreation != ManagedCreation {
		return
	}
	template := q.Key(leafTemplatePrefix)
	b.m.readFloat(b.conf.Get(template+amPercentKey), 0, StopsStart)
	for _, label := range b.labelsBelow(q, leafTemplatePrefix) {
		b.m.readFloat(b.conf.Get(template+labelsKey+"."+label+"."+amPercentKey), 0, StopsStart)
		b.checkTemplateLabel(q, label)
	}
	s := q.Setting(managedPrefix + "management-policy")
	if s.Exists() && b.known(s) && s.Value != managementClass && !b.mayLoad(s.Value) {
		b.refuseClass(s, s.Value, "Could not instantiate AutoCreatedQueueManagementPolicy: "+s.Value+" for queue: "+q.Path, managementClass)
	}
}

// checkTemplateLabel is GuaranteedOrZeroCapacityOverTimePolicy.initializeLeafQueueTemplate. A parent with
// access to every label counts as having only those that its keys name, which for root is any that a key names.
func (b *treeBuilder) checkTemplateLabel(q *Queue, label string) {
	labels := q.Labels
	if q.anyLabel() {
		labels = q.configuredLabels
	}
	if _, found := slices.BinarySearch(labels, label); found || q.labelsUnknown || q.Parent == nil && b.has(release.ScansAllLabelKeys) {
		return
	}
	r := Refusal{
		Code: ruleid.LabelOutsideParent, Setting: b.conf.WithPrefix(q.Key(leafTemplatePrefix + labelsKey + "." + label + "."))[0],
		Related: []Setting{q.InheritedSetting(labelsKey)},
		Message: fmt.Sprintf("the template of %s has settings for the label %s, but the queue has access to %s", q.Path, label, q.labelsText()),
		Hadoop:  "Invalid node label " + label + " on configured leaf template on parent queue " + b.m.hadoopQueueName(q),
		Remedy:  "Add the label to the queue's " + labelsKey + ", and give the queue a capacity in it.",
	}
	if q.anyLabel() {
		r.Related = []Setting{q.LabelSetting(label, "capacity")}
		r.Message = fmt.Sprintf("the template of %s has settings for the label %s, but the queue itself has none", q.Path, label)
		r.Remedy = "Set " + r.Related[0].Key + "."
	}
	b.refuse(r)
}
