package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const queuesKey = "queues"

// childNames returns the names in the queue's list, with any repeats, but without those that Hadoop cannot create.
func (b *treeBuilder) childNames(q *Queue) []string {
	list := q.peek(queuesKey)
	if !list.Exists() {
		return nil
	}
	if !b.known(list) {
		q.incomplete = true
		return nil
	}
	var names []string
	// byMetrics holds the first name that gave each metrics name. The queue itself has the empty one.
	byMetrics := map[string]string{"": q.Path}
	for _, name := range list.Strings() {
		if b.has(release.TrimsQueueNames) {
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
	q.incomplete = len(names) == 0 && len(list.Strings()) > 0 && q.Parent == nil
	return names
}

// metricsParts splits a path as QueueMetrics.sourceName does.
func metricsParts(path string) []string {
	var parts []string
	for part := range strings.SplitSeq(path, ".") {
		if part = strings.TrimSpace(part); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

func (b *treeBuilder) refuseMetricsClash(q *Queue, list Setting, name, first string) {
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
	r := q.listRefusal(list, problem)
	r.Hadoop = "Metrics source " + source + " already exists!"
	b.refuse(r)
}

// ListFault says what is wrong with the queue's list of children, if it repeats a name, or has one that
// is unlikely and has no capacity. Hadoop takes such a list as it is, and may or may not start.
func (q *Queue) ListFault() *Refusal {
	seen := make(map[*Queue]bool, len(q.Children))
	for _, child := range q.Children {
		var problem string
		switch {
		case seen[child]:
			problem = fmt.Sprintf("lists %s twice, so its capacity counts twice", child.Name)
		case child.Dynamic, !strings.ContainsAny(child.Name, nameBreaks+"."), child.Setting("capacity").IsSet():
		case strings.ContainsAny(jvm.Trim(child.Name), nameBreaks):
			problem = fmt.Sprintf("lists %q as one queue, since only commas part names", child.Name)
		case child.Name != jvm.Trim(child.Name):
			problem = fmt.Sprintf("lists %q, and this release keeps the white space in the name", child.Name)
		case q.shortName(child.Name) != child.Name:
			problem = fmt.Sprintf("lists the path %s, which makes a queue %s", child.Name, child.Path)
		}
		if problem != "" {
			r := q.listRefusal(q.Setting(queuesKey), problem)
			return &r
		}
		seen[child] = true
	}
	return nil
}

// nameBreaks are what people put between names in place of a comma.
const nameBreaks = " \t\r\n;:|，、"

// shortName takes the queue's own path, or name, off the front of a child's.
func (q *Queue) shortName(listed string) string {
	if name, found := strings.CutPrefix(listed, q.Path+"."); found {
		return name
	}
	return strings.TrimPrefix(listed, q.Name+".")
}

func (q *Queue) listRefusal(list Setting, problem string) Refusal {
	var names []string
	seen := map[string]bool{}
	for name := range strings.FieldsFuncSeq(list.Value, func(r rune) bool { return r == ',' || strings.ContainsRune(nameBreaks, r) }) {
		if name = strings.Trim(q.shortName(name), "."); name != "" && !seen[name] {
			seen[name] = true
			names = append(names, name)
		}
	}
	meant := strings.Join(names, ",")
	r := Refusal{
		Code: ruleid.MalformedQueueList, Setting: list, Message: q.Path + " " + problem,
		Remedy:  "List each child once, by its short name, with only a comma between names.",
		Changes: []Change{{Setting: list, Value: meant, Remove: meant == ""}},
	}
	if meant == "" {
		r.Remedy = "List the queue's children, or remove the property."
	}
	return r
}

// blameQueueLists reports a faulty list in place of the refusals of capacities that follow from it.
func (m *Model) blameQueueLists() {
	if len(m.Refusals) == 0 {
		return
	}
	faults := map[string]*Refusal{} // by the path of each child
	for _, q := range m.Queues {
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
	for _, r := range m.Refusals {
		if r.Code == ruleid.MalformedQueueList {
			reported[r.Setting.Key] = true
		}
	}
	var kept []Refusal
	for _, r := range m.Refusals {
		path, isCapacity := strings.CutSuffix(strings.TrimPrefix(r.Setting.Key, SchedulerPrefix), ".capacity")
		path, _, _ = strings.Cut(path, "."+labelsKey+".")
		switch fault := faults[path]; {
		case fault == nil || !isCapacity || !followsFromList(r):
			kept = append(kept, r)
		case !reported[fault.Setting.Key]:
			reported[fault.Setting.Key] = true
			m.tree.byPath[path].Parent.incomplete = true // Mappings may name the queues that were meant.
			fault.Hadoop, fault.Related = r.Hadoop, append([]Setting{r.Setting}, r.Related...)
			kept = append(kept, *fault)
		}
	}
	m.Refusals = kept
}

// followsFromList reports whether a refusal of a child's capacity could be the work of its parent's list.
func followsFromList(r Refusal) bool {
	return !r.Setting.IsSet() || r.Code == ruleid.CapacitySum || slices.ContainsFunc(r.Related, func(s Setting) bool { return !s.IsSet() })
}

// checkLeafName runs once a queue's children are set up, as Hadoop's check does. A parent of the same
// name that is set up between two leaves hides the first from the second.
func (b *treeBuilder) checkLeafName(q *Queue) {
	named := b.m.tree.byName[q.Name]
	if !b.has(release.DistinctLeafNames) || !q.Leaf || len(named) == 0 || !named[len(named)-1].Leaf {
		return
	}
	other := named[len(named)-1]
	b.refuse(Refusal{
		Code: ruleid.DuplicateLeafName, Setting: q.Parent.Setting(queuesKey), Related: onlySet(other.Parent.Setting(queuesKey)),
		Message: fmt.Sprintf("the leaves %s and %s have the same name", other.Path, q.Path),
		Hadoop:  twoLeavesMessage(q),
		Remedy:  "Rename one of them; only from 3.3 may leaves share a name.",
	})
}

// refuseRepeatedLeaf is checkLeafName for a branch that is listed again.
func (b *treeBuilder) refuseRepeatedLeaf(top *Queue) {
	if !b.has(release.DistinctLeafNames) {
		return
	}
	leaf := top
	for len(leaf.Children) > 0 {
		leaf = leaf.Children[0]
	}
	list := top.Parent.Setting(queuesKey)
	if leaf.Leaf && !leaf.Dynamic && !b.refused[[2]string{ruleid.MalformedQueueList, list.Key}] {
		r := top.Parent.listRefusal(list, "lists "+top.Name+" twice")
		r.Hadoop = twoLeavesMessage(leaf)
		b.refuse(r)
	}
}

func twoLeavesMessage(leaf *Queue) string {
	return "Two leaf queues were named " + leaf.Name + ". Leaf queue names must be distinct"
}
