package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	labelsKey       = "accessible-node-labels"
	defaultLabelKey = "default-node-label-expression"
)

func (b *treeBuilder) readLabels(q *Queue) {
	if !b.has(release.QueueLabelAccess) {
		return
	}
	q.configuredLabels = b.configuredLabels(q)
	inheritsDefault := false
	if q.Parent == nil {
		q.Labels = []string{AnyLabel} // whatever it is set to
	} else {
		inheritsDefault = b.readAccess(q)
	}
	if s := q.peek(defaultLabelKey); !s.Exists() && inheritsDefault {
		q.DefaultLabel = q.Parent.DefaultLabel
	} else if b.known(s) {
		q.DefaultLabel = jvm.Trim(s.Value)
	}
}

// readAccess reports whether the queue has every label that its parent lists, of which "*" is one.
func (b *treeBuilder) readAccess(q *Queue) bool {
	parent, s := q.Parent, q.peek(labelsKey)
	if !s.Exists() {
		q.Labels, q.labelsUnknown = parent.Labels, parent.labelsUnknown
		return true
	}
	if !b.known(s) {
		q.Labels, q.labelsUnknown = []string{AnyLabel}, true
		return false
	}
	for _, label := range s.Strings() {
		if label = jvm.Trim(label); label != "" {
			q.Labels = append(q.Labels, label)
		}
	}
	slices.Sort(q.Labels)
	if q.Labels = slices.Compact(q.Labels); slices.Contains(q.Labels, AnyLabel) {
		q.Labels = []string{AnyLabel}
	}
	if beyond := parent.inaccessible(q.Labels); len(beyond) > 0 {
		b.refuseLabelsBeyondParent(q, s, beyond)
	}
	return !parent.labelsUnknown && !slices.ContainsFunc(parent.Labels, func(label string) bool {
		_, found := slices.BinarySearch(q.Labels, label)
		return !found
	})
}

func (q *Queue) inaccessible(labels []string) []string {
	return slices.DeleteFunc(slices.Clone(labels), q.CanAccess)
}

// labelsText says which labels the queue has access to, for a message.
func (q *Queue) labelsText() string {
	switch {
	case len(q.Labels) == 0:
		return "no label"
	case len(q.Labels) > mostListed:
		return fmt.Sprintf("only %d others", len(q.Labels))
	}
	return "only " + strings.Join(q.Labels, ", ")
}

func (b *treeBuilder) refuseLabelsBeyondParent(q *Queue, s Setting, beyond []string) {
	r := Refusal{
		Code: ruleid.LabelOutsideParent, Setting: s, Related: onlySet(q.Parent.InheritedSetting(labelsKey)),
		Message: fmt.Sprintf("%s has access to %s, but its parent has %s", q.Path, strings.Join(beyond, ", "), q.Parent.labelsText()),
		Hadoop:  "Some labels of child queue is not a subset of parent queue, these labels=[" + strings.Join(beyond, ",") + "]",
		Remedy:  "Give " + q.Parent.Path + " the same access, or take it from this queue.",
	}
	if q.anyLabel() {
		r.Message = fmt.Sprintf("%s has access to every label, but its parent has %s", q.Path, q.Parent.labelsText())
		r.Hadoop = "Parent's accessible queue is not ANY(*), but child's accessible queue is *"
		r.Remedy, r.Changes = "Remove the property, so that the queue has its parent's labels.", []Change{{Setting: s, Remove: true}}
	}
	b.refuse(r)
}

// checkDefaultLabel is SchedulerUtils.checkQueueLabelExpression.
func (b *treeBuilder) checkDefaultLabel(q *Queue) {
	if q.DefaultLabel == "" || q.anyLabel() {
		return
	}
	// Leaves that inherit both settings from one parent are all alike.
	if !q.peek(labelsKey).Exists() && !q.peek(defaultLabelKey).Exists() {
		if b.defaultLabelChecked[q.Parent] {
			return
		}
		b.defaultLabelChecked[q.Parent] = true
	}
	for label := range strings.SplitSeq(q.DefaultLabel, "&&") {
		if label = jvm.Trim(label); q.CanAccess(label) {
			continue
		}
		b.refuse(Refusal{
			Code: ruleid.DefaultLabelInaccessible, Setting: q.InheritedSetting(defaultLabelKey), Related: onlySet(q.InheritedSetting(labelsKey)),
			Message: fmt.Sprintf("the default label of %s is %q, but it has access to %s", q.Path, label, q.labelsText()),
			Hadoop: "Invalid default label expression of  queue=" + b.m.hadoopQueueName(q) +
				" doesn't have permission to access all labels in default label expression",
			Remedy: "Add the label to the queue's " + labelsKey + ", or remove the default.",
		})
		return
	}
}

// configuredLabels is getConfiguredNodeLabels. An auto-created queue has its template's, if that names any.
func (b *treeBuilder) configuredLabels(q *Queue) []string {
	var labels []string
	switch {
	case q.sources == nil:
	case q.Parent.AutoCreation == ManagedCreation:
		labels = b.labelsBelow(q.Parent, leafTemplatePrefix)
	default:
		labels = b.labelsBelow(q.Parent, flexiblePrefix+"template.")
	}
	if labels == nil && !b.m.seesOnlyTemplate(q) {
		labels = b.labelsBelow(q, "")
	}
	return labels
}

// labelsBelow returns the labels in the keys of one of the queue's templates or, if that is "", in its own. They are sorted.
func (b *treeBuilder) labelsBelow(q *Queue, template string) []string {
	start := template + labelsKey + "."
	var labels []string
	for _, key := range q.keysBelow(start) {
		if label, _, whole := strings.Cut(key[q.prefixLength()+len(start):], "."); !whole {
			b.refuseLabelKey(b.conf.Get(key))
		} else if label != "" {
			labels = append(labels, label)
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// checkLabelKeys is getConfiguredNodeLabelsByQueue, which trips on a key whether or not its queue exists.
func (b *treeBuilder) checkLabelKeys() {
	if !b.has(release.ScansAllLabelKeys) {
		return
	}
	for _, key := range b.conf.Keys() {
		rest, ours := strings.CutPrefix(key, SchedulerPrefix)
		if !ours {
			continue
		}
		if queue, setting, found := strings.Cut(rest, labelsKey+"."); found && (queue == "" || !strings.Contains(setting, ".")) {
			b.refuseLabelKey(b.conf.Get(key))
		}
	}
}

func (b *treeBuilder) refuseLabelKey(s Setting) {
	lacks := "a label, or the name of a setting after it"
	if strings.HasPrefix(s.Key, SchedulerPrefix+labelsKey) {
		lacks = "the path of a queue"
	}
	b.refuse(Refusal{
		Code: ruleid.IncompleteLabelKey, Setting: s,
		Message: "the key lacks " + lacks,
		Hadoop:  "java.lang.StringIndexOutOfBoundsException",
		Remedy:  "Write it as " + SchedulerPrefix + "QUEUE." + labelsKey + ".LABEL.capacity, or with another setting's name at the end.",
	})
}
