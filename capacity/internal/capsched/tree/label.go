package tree

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

func (b *builder) readLabels(q *queue.Queue) {
	if !b.Has(release.QueueLabelAccess) {
		return
	}
	queue.Internal(q).ConfiguredLabels = b.configuredLabels(q)
	inheritsDefault := false
	if q.Parent == nil {
		q.Labels = []string{queue.AnyLabel} // whatever it is set to
	} else {
		inheritsDefault = b.readAccess(q)
	}
	if s := queue.Peek(q, queue.DefaultLabelKey); !s.Exists() && inheritsDefault {
		q.DefaultLabel = q.Parent.DefaultLabel
	} else if b.known(s) {
		q.DefaultLabel = jvm.Trim(s.Value)
	}
}

// readAccess reports whether the queue has every label that its parent lists, of which "*" is one.
func (b *builder) readAccess(q *queue.Queue) bool {
	parent, s := q.Parent, queue.Peek(q, queue.LabelsKey)
	if !s.Exists() {
		q.Labels, b.inherited[q].labelsUnknown = parent.Labels, b.inherited[parent].labelsUnknown
		return true
	}
	if !b.known(s) {
		q.Labels, b.inherited[q].labelsUnknown = []string{queue.AnyLabel}, true
		return false
	}
	for _, label := range s.Strings() {
		label = jvm.Trim(label)
		if label != "" {
			q.Labels = append(q.Labels, label)
		}
	}
	slices.Sort(q.Labels)
	q.Labels = slices.Compact(q.Labels)
	if slices.Contains(q.Labels, queue.AnyLabel) {
		q.Labels = []string{queue.AnyLabel}
	}
	if beyond := inaccessible(parent, q.Labels); len(beyond) > 0 {
		b.refuseLabelsBeyondParent(q, s, beyond)
	}
	return !b.inherited[parent].labelsUnknown && !slices.ContainsFunc(parent.Labels, func(label string) bool {
		_, found := slices.BinarySearch(q.Labels, label)
		return !found
	})
}

func inaccessible(q *queue.Queue, labels []string) []string {
	return slices.DeleteFunc(slices.Clone(labels), q.CanAccess)
}

// labelsText says which labels the queue has access to, for a message.
func labelsText(q *queue.Queue) string {
	switch {
	case len(q.Labels) == 0:
		return "no label"
	case len(q.Labels) > queue.MostListed:
		return fmt.Sprintf("only %d others", len(q.Labels))
	}
	return "only " + strings.Join(q.Labels, ", ")
}

func (b *builder) refuseLabelsBeyondParent(q *queue.Queue, s conf.Setting, beyond []string) {
	r := refusal.Refusal{
		Code: ruleid.LabelOutsideParent, Setting: s, Related: conf.OnlySet(q.Parent.InheritedSetting(queue.LabelsKey)),
		Message: fmt.Sprintf("%s has access to %s, but its parent has %s", q.Path, strings.Join(beyond, ", "), labelsText(q.Parent)),
		Hadoop:  "Some labels of child queue is not a subset of parent queue, these labels=[" + strings.Join(beyond, ",") + "]",
		Remedy:  "Give " + q.Parent.Path + " the same access, or take it from this queue.",
	}
	if queue.HasAnyLabel(q) {
		r.Message = fmt.Sprintf("%s has access to every label, but its parent has %s", q.Path, labelsText(q.Parent))
		r.Hadoop = "Parent's accessible queue is not ANY(*), but child's accessible queue is *"
		r.Remedy, r.Changes = "Remove the property, so that the queue has its parent's labels.",
			[]refusal.Change{{Setting: s, Remove: true}}
	}
	b.refuse(r)
}

// checkDefaultLabel is SchedulerUtils.checkQueueLabelExpression.
func (b *builder) checkDefaultLabel(q *queue.Queue) {
	if q.DefaultLabel == "" || queue.HasAnyLabel(q) {
		return
	}
	// Leaves that inherit both settings from one parent are all alike.
	if !queue.Peek(q, queue.LabelsKey).Exists() && !queue.Peek(q, queue.DefaultLabelKey).Exists() {
		if b.defaultLabelChecked[q.Parent] {
			return
		}
		b.defaultLabelChecked[q.Parent] = true
	}
	for label := range strings.SplitSeq(q.DefaultLabel, "&&") {
		label = jvm.Trim(label)
		if q.CanAccess(label) {
			continue
		}
		b.refuse(refusal.Refusal{
			Code: ruleid.DefaultLabelInaccessible, Setting: q.InheritedSetting(queue.DefaultLabelKey),
			Related: conf.OnlySet(q.InheritedSetting(queue.LabelsKey)),
			Message: fmt.Sprintf("the default label of %s is %q, but it has access to %s", q.Path, label, labelsText(q)),
			Hadoop: "Invalid default label expression of  queue=" + b.Tree.HadoopName(q) +
				" doesn't have permission to access all labels in default label expression",
			Remedy: "Add the label to the queue's " + queue.LabelsKey + ", or remove the default.",
		})
		return
	}
}

// configuredLabels is getConfiguredNodeLabels. An auto-created queue has its template's, if that names any.
func (b *builder) configuredLabels(q *queue.Queue) []string {
	var labels []string
	switch {
	case !queue.HasTemplates(q):
	case q.Parent.AutoCreation == queue.ManagedCreation:
		labels = b.labelsBelow(q.Parent, queue.LeafTemplatePrefix)
	default:
		labels = b.labelsBelow(q.Parent, queue.FlexiblePrefix+"template.")
	}
	if labels == nil && !b.Tree.SeesOnlyTemplate(q) {
		labels = b.labelsBelow(q, "")
	}
	return labels
}

// labelsBelow returns the labels in the keys of one of the queue's templates or, if that is "", in its own.
func (b *builder) labelsBelow(q *queue.Queue, template string) []string {
	labels, incomplete := queue.LabelsInKeys(q, template)
	for _, key := range incomplete {
		b.refuseLabelKey(b.conf.Get(key))
	}
	return labels
}

// checkLabelKeys is getConfiguredNodeLabelsByQueue, which trips on a key whether or not its queue exists.
func (b *builder) checkLabelKeys() {
	if !b.Has(release.ScansAllLabelKeys) {
		return
	}
	for _, key := range b.conf.Keys() {
		rest, ours := strings.CutPrefix(key, conf.SchedulerPrefix)
		if !ours {
			continue
		}
		if ofQueue, setting, found := strings.Cut(rest, queue.LabelsKey+"."); found && (ofQueue == "" || !strings.Contains(setting, ".")) {
			b.refuseLabelKey(b.conf.Get(key))
		}
	}
}

func (b *builder) refuseLabelKey(s conf.Setting) {
	lacks := "a label, or the name of a setting after it"
	if strings.HasPrefix(s.Key, conf.SchedulerPrefix+queue.LabelsKey) {
		lacks = "the path of a queue"
	}
	b.refuse(refusal.Refusal{
		Code: ruleid.IncompleteLabelKey, Setting: s,
		Message: "the key lacks " + lacks,
		Hadoop:  "java.lang.StringIndexOutOfBoundsException",
		Remedy: "Write it as " + conf.SchedulerPrefix + "QUEUE." +
			queue.LabelsKey + ".LABEL.capacity, or with another setting's name at the end.",
	})
}
