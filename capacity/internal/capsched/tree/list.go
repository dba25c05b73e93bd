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

// childNames returns the names in the queue's list, with any repeats, but without those that Hadoop cannot create.
func (b *builder) childNames(q *queue.Queue) []string {
	list := queue.Peek(q, queue.QueuesKey)
	if !list.Exists() {
		return nil
	}
	if !b.known(list) {
		queue.Internal(q).Incomplete = true
		return nil
	}
	var names []string
	// byMetrics holds the first name that gave each metrics name. The queue itself has the empty one.
	byMetrics := map[string]string{"": q.Path}
	for _, name := range list.Strings() {
		if b.Has(release.TrimsQueueNames) {
			name = jvm.Trim(name)
		}
		metrics := strings.Join(metricsParts(name), ".")
		if first, taken := byMetrics[metrics]; taken && first != name {
			b.refuseMetricsClash(q, list, name, first)
			continue
		}
		byMetrics[metrics] = name
		names = append(names, name)
	}
	queue.Internal(q).Incomplete = len(names) == 0 && len(list.Strings()) > 0 && q.Parent == nil
	return names
}

// metricsParts splits a path as QueueMetrics.sourceName does.
func metricsParts(path string) []string {
	var parts []string
	for part := range strings.SplitSeq(path, ".") {
		part = strings.TrimSpace(part)
		if part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

func (b *builder) refuseMetricsClash(q *queue.Queue, list conf.Setting, name, first string) {
	if b.refused[[2]string{ruleid.MalformedQueueList, list.Key}] {
		return
	}
	source := "QueueMetrics"
	for i, part := range metricsParts(q.Path + "." + name) {
		source += fmt.Sprintf(",q%d=%s", i, part)
	}
	problem := fmt.Sprintf("lists both %q and %q, whose metrics have one name", first, name)
	if len(metricsParts(name)) == 0 {
		problem = "lists a queue with no name"
	}
	r := queue.ListRefusal(q, list, problem)
	r.Hadoop = "Metrics source " + source + " already exists!"
	b.refuse(r)
}

// checkLeafName runs once a queue's children are set up, as Hadoop's check does. A parent of the same
// name that is set up between two leaves hides the first from the second.
func (b *builder) checkLeafName(q *queue.Queue) {
	named := b.Tree.Named(q.Name)
	if !b.Has(release.DistinctLeafNames) || !q.Leaf || len(named) == 0 || !named[len(named)-1].Leaf {
		return
	}
	other := named[len(named)-1]
	b.refuse(refusal.Refusal{
		Code: ruleid.DuplicateLeafName, Setting: q.Parent.Setting(queue.QueuesKey),
		Related: conf.OnlySet(other.Parent.Setting(queue.QueuesKey)),
		Message: fmt.Sprintf("the leaves %s and %s have the same name", other.Path, q.Path),
		Hadoop:  twoLeavesMessage(q),
		Remedy:  "Rename one of them; only from 3.3 may leaves share a name.",
	})
}

// refuseRepeatedLeaf is checkLeafName for a branch that is listed again.
func (b *builder) refuseRepeatedLeaf(top *queue.Queue) {
	if !b.Has(release.DistinctLeafNames) {
		return
	}
	leaf := top
	for len(leaf.Children) > 0 {
		leaf = leaf.Children[0]
	}
	list := top.Parent.Setting(queue.QueuesKey)
	if leaf.Leaf && !leaf.Dynamic && !b.refused[[2]string{ruleid.MalformedQueueList, list.Key}] {
		r := queue.ListRefusal(top.Parent, list, "lists "+top.Name+" twice")
		r.Hadoop = twoLeavesMessage(leaf)
		b.refuse(r)
	}
}

func twoLeavesMessage(leaf *queue.Queue) string {
	return "Two leaf queues were named " + leaf.Name + ". Leaf queue names must be distinct"
}

// BlameLists reports a faulty list in place of the refusals of capacities that follow from it.
func (built *Built) BlameLists(log *refusal.Log) {
	if len(log.Refusals) == 0 {
		return
	}
	faults := map[string]*refusal.Refusal{} // by the path of each child
	for _, q := range built.Tree.Queues {
		if fault := q.ListFault(); fault != nil {
			for _, child := range q.Children {
				faults[child.Path] = fault
			}
		}
	}
	if len(faults) == 0 {
		return
	}
	reported := map[string]bool{}
	for _, r := range log.Refusals {
		if r.Code == ruleid.MalformedQueueList {
			reported[r.Setting.Key] = true
		}
	}
	var kept []refusal.Refusal
	for _, r := range log.Refusals {
		path, isCapacity := strings.CutSuffix(strings.TrimPrefix(r.Setting.Key, conf.SchedulerPrefix), ".capacity")
		path, _, _ = strings.Cut(path, "."+queue.LabelsKey+".")
		switch fault := faults[path]; {
		case fault == nil || !isCapacity || !followsFromList(r):
			kept = append(kept, r)
		case !reported[fault.Setting.Key]:
			reported[fault.Setting.Key] = true
			queue.Internal(built.Tree.AtPath(path).Parent).Incomplete = true // Mappings may name the queues that were meant.
			fault.Hadoop, fault.Related = r.Hadoop, append([]conf.Setting{r.Setting}, r.Related...)
			kept = append(kept, *fault)
		}
	}
	log.Refusals = kept
}

// followsFromList reports whether a refusal of a child's capacity could be the work of its parent's list.
func followsFromList(r refusal.Refusal) bool {
	return !r.Setting.IsSet() || r.Code == ruleid.CapacitySum || slices.ContainsFunc(r.Related, func(s conf.Setting) bool {
		return !s.IsSet()
	})
}
