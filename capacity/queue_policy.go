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
	orderingKey    = "ordering-policy"
	multiNodeKey   = "multi-node-sorting.policy"
	multiNodeClass = schedulerPackage + "placement.ResourceUsageMultiNodeLookupPolicy"
)

// mayLoad reports whether a class that is none of Hadoop's own for the purpose may be on the cluster's
// class path. If so, start-up is undecided.
func (b *treeBuilder) mayLoad(class string) bool {
	if !strings.Contains(class, ".") || strings.HasPrefix(class, "org.apache.hadoop.") || strings.HasPrefix(class, "java.") ||
		strings.ContainsAny(class, " \t\r\n") {
		return false
	}
	b.m.undecided = true
	if !b.notedClass {
		b.notedClass = true
		b.m.noteOnce("The ResourceManager starts only if " + class + ", and any other policy from outside Hadoop, is on its class path.")
	}
	return true
}

func (b *treeBuilder) readPolicies(q *Queue) {
	if b.has(release.QueuePriorities) {
		q.Priority, _ = b.m.readInt(q.peek("priority"), 0, StopsStart)
	}
	if q.Leaf {
		b.readLeafOrdering(q)
	} else {
		b.readParentOrdering(q)
	}
	if b.has(release.MultiNodePolicies) {
		b.checkMultiNodeChoice(q)
	}
}

// leafOrderings returns the names that ordering-policy takes on a leaf, and the classes that it takes.
func (b *treeBuilder) leafOrderings() (names, classes []string) {
	const prefix = schedulerPackage + "policy."
	names = []string{"fifo", "fair"}
	classes = []string{prefix + "FifoOrderingPolicy", prefix + "FairOrderingPolicy", prefix + "FifoOrderingPolicyForPendingApps"}
	if b.has(release.PartitionOrdering) {
		names, classes = append(names, "fifo-with-partitions"), append(classes, prefix+"FifoOrderingPolicyWithExclusivePartitions")
	}
	if b.has(release.PendingAppsOrdering) {
		names = append(names, "fifo-for-pending-apps")
	}
	return names, classes
}

func (b *treeBuilder) readLeafOrdering(q *Queue) {
	q.OrderingPolicy = "fifo"
	if !b.has(release.LeafOrdering) {
		return
	}
	b.m.readInt(q.peek("default-application-priority"), 0, StopsStart)
	s := q.peek(orderingKey)
	if !s.Exists() || !b.known(s) {
		return
	}
	names, classes := b.leafOrderings()
	switch policy := jvm.Trim(s.Value); {
	case s.Value == classes[1]:
		q.OrderingPolicy = "fair"
	case s.Value == classes[0]:
	case slices.Contains(names, policy), slices.Contains(classes, s.Value), b.mayLoad(s.Value):
		q.OrderingPolicy = policy
	default:
		b.refuseOrdering(q, s, "leaf", names, "Unable to construct ordering policy for: "+s.Value)
	}
}

func (b *treeBuilder) readParentOrdering(q *Queue) {
	q.OrderingPolicy = "utilization"
	if !b.has(release.QueuePriorities) {
		return
	}
	if q.Parent != nil {
		q.OrderingPolicy = q.Parent.OrderingPolicy
	}
	s := q.peek(orderingKey)
	if !s.Exists() || !b.known(s) || q.incomplete {
		return
	}
	names := []string{"utilization", "priority-utilization"}
	if policy := jvm.Trim(s.Value); slices.Contains(names, policy) || b.has(release.CustomQueueOrdering) && b.mayLoad(policy) {
		q.OrderingPolicy = policy
	} else {
		b.refuseOrdering(q, s, "parent", names, "Unable to construct queue ordering policy="+policy+" queue="+q.Path)
	}
}

func (b *treeBuilder) refuseOrdering(q *Queue, s Setting, kind string, names []string, hadoop string) {
	r := Refusal{
		Code: ruleid.InvalidPolicy, Setting: s, Hadoop: hadoop,
		Message: fmt.Sprintf("%s is a %s, and %q is no ordering policy for one", q.Path, kind, s.Value),
		Remedy:  "Write one of " + strings.Join(names, ", ") + ", or remove the property.",
	}
	switch meant := strings.ToLower(jvm.Trim(s.Value)); {
	case slices.Contains(names, meant):
		r.Changes = []Change{{Setting: s, Value: meant}}
	case !q.Leaf && (meant == "fifo" || meant == "fair"):
		r.Remedy = "Set it on the leaves instead; a parent takes " + strings.Join(names, " or ") + "."
	}
	b.refuse(r)
}

// checkMultiNodeChoice is getMultiNodesSortingAlgorithmPolicy, which runs even if multi-node placement is off.
func (b *treeBuilder) checkMultiNodeChoice(q *Queue) {
	choice := q.peek(multiNodeKey)
	if b.m.seesOnlyTemplate(q) {
		if choice.Value != "" {
			b.refuse(Refusal{
				Code: ruleid.InvalidPolicy, Setting: choice, Hadoop: classlessPolicyMessage(jvm.Trim(choice.Value)),
				Message: "the template names a multi-node policy, and cannot see the class of any",
				Remedy:  "Remove the policy from the template.",
			})
		}
		return
	}
	if !choice.Exists() {
		choice = b.defaults.multiNodePolicy
	}
	if choice.Value != "" && b.known(choice) {
		b.checkMultiNodeClass(choice, jvm.Trim(choice.Value), false)
	}
}

// checkMultiNodePolicies is getMultiNodePlacementPolicies.
func (b *treeBuilder) checkMultiNodePolicies() {
	list := b.global(multiNodeKey + ".names")
	if !b.known(list) {
		return
	}
	for _, name := range list.TrimmedStrings() {
		if name == "" {
			continue
		}
		b.checkMultiNodeClass(list, name, name == "default")
		s := b.global(multiNodeKey + "." + name + ".sorting-interval.ms")
		if interval, ok := b.m.readLong(s, 1000, StopsStart); ok && interval < 0 {
			b.refuse(Refusal{
				Code: ruleid.InvalidPolicy, Setting: s,
				Message: fmt.Sprintf("the sorting interval of %s is negative", name),
				Hadoop:  fmt.Sprintf("%s multi-node policy is configured with invalid sorting-interval:%d", name, interval),
				Remedy:  "Give milliseconds, or 0 to sort on demand only.",
			})
		}
	}
}

func (b *treeBuilder) checkMultiNodeClass(naming Setting, name string, hasDefault bool) {
	s := b.global(multiNodeKey + "." + name + ".class")
	switch class := jvm.Trim(s.Value); {
	case !b.known(s), !s.Exists() && hasDefault, class == multiNodeClass, b.mayLoad(class):
	case !s.Exists():
		b.refuse(Refusal{
			Code: ruleid.InvalidPolicy, Setting: s, Related: []Setting{naming}, Hadoop: classlessPolicyMessage(name),
			Message: fmt.Sprintf("the multi-node policy %q has no class", name),
			Remedy:  "Set " + s.Key + " to " + multiNodeClass + ".",
			Changes: []Change{{Setting: s, File: CapacityScheduler, Value: multiNodeClass}},
		})
	default:
		b.refuseClass(s, class, "Could not instantiate NodesSortingPolicy: "+class, multiNodeClass)
	}
}

func classlessPolicyMessage(name string) string {
	return name + " Class is not configured or not an instance of " + schedulerPackage + "placement.MultiNodeLookupPolicy"
}

func (b *treeBuilder) refuseClass(s Setting, class, hadoop, usual string) {
	b.refuse(Refusal{
		Code: ruleid.InvalidPolicy, Setting: s, Hadoop: hadoop,
		Message: fmt.Sprintf("Hadoop has no such policy as %q", class),
		Remedy:  "Name a class in full, with no space around it, such as " + usual + ".",
	})
}
