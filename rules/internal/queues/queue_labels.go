package queues

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/lint"
	"caplint/rules/internal/check"
)

const labelAccessSuffix = "accessible-node-labels"

func checkJobLabel(p *lint.Pass) {
	m := p.Model
	if refusedSharesOf(p).labels {
		return
	}
	reported := map[string]bool{}
	for _, r := range check.RequestsOf(p) {
		label := r.Label.Text("")
		if label == "" || !r.Label.Known() || reported[r.Label.Key] || p.Flagged(r.Label.Key) {
			continue
		}
		q := queueOfJob(m, r)
		if q == nil || q.CanAccess(label) {
			continue
		}
		reported[r.Label.Key] = true
		access := q.InheritedSetting(labelAccessSuffix)
		p.Report(lint.Finding{
			Message: fmt.Sprintf("%s asks for nodes labelled %s, which its queue %s may not use", r.Subject(), label, q.Path),
			Hadoop: fmt.Sprintf("Invalid resource request, queue=%s doesn't have permission to access all labels in resource request",
				q.Name),
			Effect:  capacity.StopsJob,
			Remedy:  fmt.Sprintf("Add %s to %s and give the queue capacity there, or submit to another queue.", label, access.Key),
			Setting: r.Label, Related: []capacity.Setting{access},
		})
	}
}

// emptyAncestor returns nil if the leaf has some of the partition, and else the highest queue on its path that has 0%.
func emptyAncestor(m *capacity.Model, q *capacity.Queue, label string) *capacity.Queue {
	var highest *capacity.Queue
	for at := q; at != nil; at = at.Parent {
		s := m.LabelShare(at, label)
		if s.Mode != capacity.PercentMode || s.AbsoluteCapacity != 0 {
			break
		}
		if s.RelativeCapacity == 0 {
			highest = at
		}
	}
	return highest
}

func checkLabelWithoutCapacity(p *lint.Pass) {
	m := p.Model
	if refusedSharesOf(p).labels {
		return
	}
	var causes sharedCauses
	used := map[string]bool{}
	for _, q := range openLeaves(m) {
		for _, s := range q.Shares {
			used[s.Partition] = used[s.Partition] || q.CanAccess(s.Partition) && s.AbsoluteCapacity != 0
		}
		access := q.Setting(labelAccessSuffix)
		for _, label := range labelsAskedFor(q, access) {
			empty := emptyAncestor(m, q, label)
			if empty == nil {
				continue
			}
			used[label] = true
			causes.add(empty.Path+" "+label, func() lint.Finding { return labelWithoutCapacityFinding(q, empty, label) })
		}
	}
	causes.report(p)
	for _, partition := range m.Partitions {
		if label := partition.Name; label != "" && len(used) > 0 && !used[label] && partition.Exclusive && !hasAutoCreation(m) {
			p.Report(lint.Finding{
				Message: fmt.Sprintf("no queue has capacity on the nodes labelled %s", label),
				Remedy:  "Give root 100 of the partition, and share that among the queues that may use it.",
				Setting: m.Queues[0].LabelSetting(label, "capacity"),
			})
		}
	}
}

// labelsAskedFor returns the labels that the leaf names itself. Access that it only inherits shows no intent.
func labelsAskedFor(q *capacity.Queue, access capacity.Setting) []string {
	var labels []string
	if access.IsSet() && !slices.Contains(q.Labels, capacity.AnyLabel) {
		labels = q.Labels
	}
	if label := q.DefaultLabel; label != "" && q.CanAccess(label) && !slices.Contains(labels, label) {
		labels = append(slices.Clone(labels), label)
	}
	return labels
}

func hasAutoCreation(m *capacity.Model) bool {
	return slices.ContainsFunc(m.Queues, func(q *capacity.Queue) bool { return q.AutoCreation != capacity.NoAutoCreation })
}

func labelWithoutCapacityFinding(q, empty *capacity.Queue, label string) lint.Finding {
	s := empty.LabelSetting(label, "capacity")
	f := lint.Finding{
		Message: fmt.Sprintf("%s may use the nodes labelled %s and has no capacity there, so its jobs get next to nothing of them",
			q.Path, label),
		Remedy:  fmt.Sprintf("Set %s, and likewise for every queue down to the leaf. Siblings add up to 100 in each partition.", s.Key),
		Setting: s, Related: []capacity.Setting{q.Setting(labelAccessSuffix), q.Setting("default-node-label-expression")},
	}
	if empty != q {
		f.Message += fmt.Sprintf(": %s has none to pass on", empty.Path)
	}
	// A 0 that is written out is a choice, unless it is where the queue's jobs go.
	if s.IsSet() && label != q.DefaultLabel {
		f.Severity = lint.Info
	}
	return f
}

func checkLabelCapacityWithoutAccess(p *lint.Pass) {
	m := p.Model
	if refusedSharesOf(p).labels {
		return
	}
	conf := m.Conf(capacity.QueueScheduler)
	for _, q := range m.Queues {
		if q.Parent == nil || q.CanAccess(capacity.AnyLabel) {
			continue
		}
		prefix := q.Key(labelAccessSuffix + ".")
		for _, key := range conf.KeysWithPrefix(prefix) {
			label, found := strings.CutSuffix(key[len(prefix):], ".capacity")
			if !found || q.CanAccess(label) || !q.Parent.CanAccess(label) || p.Flagged(key) {
				continue
			}
			s := conf.Get(key)
			share := m.LabelShare(q, label)
			if !s.IsSet() || !s.Known() || share.Mode == capacity.PercentMode && strings.Trim(s.Text(""), "0.") == "" {
				continue
			}
			access := q.InheritedSetting(labelAccessSuffix)
			p.Report(lint.Finding{
				Message: fmt.Sprintf("%s has a capacity of %s on the nodes labelled %s, and may not use them", q.Path, s.Text(""), label),
				Remedy:  fmt.Sprintf("Add %s to %s, or give this capacity to a sibling.", label, access.Key),
				Setting: s, Related: []capacity.Setting{access},
			})
		}
	}
}
