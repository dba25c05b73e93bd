package tree

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const managementClass = cluster.SchedulerPackage + "capacity.queuemanagement.GuaranteedOrZeroCapacityOverTimePolicy"

// templateSources returns the key prefixes of an auto-created queue, the strongest first.
func (b *builder) templateSources(q *queue.Queue) []string {
	parent := q.Parent
	if parent.AutoCreation == queue.ManagedCreation {
		if b.Has(release.IsolatedLeafTemplate) {
			return []string{parent.Key(queue.LeafTemplatePrefix)}
		}
		return []string{parent.Key(queue.LeafTemplatePrefix), q.Key("")}
	}
	// AutoCreatedQueueTemplate: the parent's path, and then the same with ever more of its end as "*".
	parts := strings.Split(parent.Path, ".")
	paths := []string{parent.Path}
	depth, _ := b.creationDepth(b.conf.Get(parent.Key(queue.CreationDepthKey)))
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
			sources = append(sources, conf.SchedulerPrefix+path+"."+queue.FlexiblePrefix+template)
		}
	}
	return sources
}

// creationDepth is getMaximumAutoCreatedQueueDepth, given the queue's own setting.
func (b *builder) creationDepth(s conf.Setting) (int, bool) {
	fallback, fallbackOK := b.defaults.creationDepth()
	depth, ok := b.log.Int(s, fallback, refusal.StopsStart)
	return depth, ok && (fallbackOK || s.Exists())
}

// checkCreationSettings parses what a parent reads at start-up for the children that it may create.
func (b *builder) checkCreationSettings(q *queue.Queue) {
	if b.Has(release.FlexibleParents) {
		b.creationDepth(b.conf.Get(q.Key(queue.CreationDepthKey)))
	}
	if q.Reservable {
		b.log.Int(q.Setting(queue.ApplicationsKey), -1, refusal.StopsStart)
	}
	if q.AutoCreation != queue.ManagedCreation {
		return
	}
	template := q.Key(queue.LeafTemplatePrefix)
	b.log.Float(b.conf.Get(template+queue.AMPercentKey), 0, refusal.StopsStart)
	for _, label := range b.labelsBelow(q, queue.LeafTemplatePrefix) {
		b.log.Float(b.conf.Get(template+queue.LabelsKey+"."+label+"."+queue.AMPercentKey), 0, refusal.StopsStart)
		b.checkTemplateLabel(q, label)
	}
	s := q.Setting(queue.ManagedPrefix + "management-policy")
	if s.Exists() && b.known(s) && s.Value != managementClass && !b.mayLoad(s.Value) {
		b.refuseClass(s, s.Value, "Could not instantiate AutoCreatedQueueManagementPolicy: "+s.Value+" for queue: "+q.Path, managementClass)
	}
}

// checkTemplateLabel is GuaranteedOrZeroCapacityOverTimePolicy.initializeLeafQueueTemplate. A parent with
// access to every label counts as having only those that its keys name, which for root is any that a key names.
func (b *builder) checkTemplateLabel(q *queue.Queue, label string) {
	labels := q.Labels
	if queue.HasAnyLabel(q) {
		labels = queue.Internal(q).ConfiguredLabels
	}
	if _, found := slices.BinarySearch(labels, label); found ||
		b.inherited[q].labelsUnknown || q.Parent == nil && b.Has(release.ScansAllLabelKeys) {
		return
	}
	r := refusal.Refusal{
		Code:    ruleid.LabelOutsideParent,
		Setting: b.conf.WithPrefix(q.Key(queue.LeafTemplatePrefix + queue.LabelsKey + "." + label + "."))[0],
		Related: []conf.Setting{q.InheritedSetting(queue.LabelsKey)},
		Message: fmt.Sprintf("the template of %s has settings for the label %s, but the queue has access to %s",
			q.Path, label, labelsText(q)),
		Hadoop: "Invalid node label " + label + " on configured leaf template on parent queue " + b.Tree.HadoopName(q),
		Remedy: "Add the label to the queue's " + queue.LabelsKey + ", and give the queue a capacity in it.",
	}
	if queue.HasAnyLabel(q) {
		r.Related = []conf.Setting{q.LabelSetting(label, "capacity")}
		r.Message = fmt.Sprintf("the template of %s has settings for the label %s, but the queue itself has none", q.Path, label)
		r.Remedy = "Set " + r.Related[0].Key + "."
	}
	b.refuse(r)
}
