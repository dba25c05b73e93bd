package tree

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	orderingKey    = "ordering-policy"
	multiNodeClass = cluster.SchedulerPackage + "placement.ResourceUsageMultiNodeLookupPolicy"
)

// mayLoad reports whether a class that is none of Hadoop's own for the purpose may be on the cluster's
// class path. If so, start-up is undecided.
func (b *builder) mayLoad(class string) bool {
	if !strings.Contains(class, ".") || strings.HasPrefix(class, "org.apache.hadoop.") || strings.HasPrefix(class, "java.") ||
		strings.ContainsAny(class, " \t\r\n") {
		return false
	}
	b.log.Undecided = true
	if !b.notedClass {
		b.notedClass = true
		b.log.NoteOnce("The ResourceManager starts only if " + class + ", and any other policy from outside Hadoop, is on its class path.")
	}
	return true
}

func (b *builder) readPolicies(q *queue.Queue) {
	if b.Has(release.QueuePriorities) {
		q.Priority, _ = b.log.Int(queue.Peek(q, "priority"), 0, refusal.StopsStart)
	}
	if q.Leaf {
		b.readLeafOrdering(q)
	} else {
		b.readParentOrdering(q)
	}
	if b.Has(release.MultiNodePolicies) {
		b.checkMultiNodeChoice(q)
	}
}

// leafOrderings returns the names that ordering-policy takes on a leaf, and the classes that it takes.
func (b *builder) leafOrderings() (names, classes []string) {
	const prefix = cluster.SchedulerPackage + "policy."
	names = []string{"fifo", "fair"}
	classes = []string{prefix + "FifoOrderingPolicy", prefix + "FairOrderingPolicy", prefix + "FifoOrderingPolicyForPendingApps"}
	if b.Has(release.PartitionOrdering) {
		names, classes = append(names, "fifo-with-partitions"), append(classes, prefix+"FifoOrderingPolicyWithExclusivePartitions")
	}
	if b.Has(release.PendingAppsOrdering) {
		names = append(names, "fifo-for-pending-apps")
	}
	return names, classes
}

func (b *builder) readLeafOrdering(q *queue.Queue) {
	q.OrderingPolicy = "fifo"
	if !b.Has(release.LeafOrdering) {
		return
	}
	b.log.Int(queue.Peek(q, "default-application-priority"), 0, refusal.StopsStart)
	s := queue.Peek(q, orderingKey)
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

func (b *builder) readParentOrdering(q *queue.Queue) {
	q.OrderingPolicy = "utilization"
	if !b.Has(release.QueuePriorities) {
		return
	}
	if q.Parent != nil {
		q.OrderingPolicy = q.Parent.OrderingPolicy
	}
	s := queue.Peek(q, orderingKey)
	if !s.Exists() || !b.known(s) || queue.Internal(q).Incomplete {
		return
	}
	names := []string{"utilization", "priority-utilization"}
	if policy := jvm.Trim(s.Value); slices.Contains(names, policy) || b.Has(release.CustomQueueOrdering) && b.mayLoad(policy) {
		q.OrderingPolicy = policy
	} else {
		b.refuseOrdering(q, s, "parent", names, "Unable to construct queue ordering policy="+policy+" queue="+q.Path)
	}
}

func (b *builder) refuseOrdering(q *queue.Queue, s conf.Setting, kind string, names []string, hadoop string) {
	r := refusal.Refusal{
		Code: ruleid.InvalidPolicy, Setting: s, Hadoop: hadoop,
		Message: fmt.Sprintf("%s is a %s, and %q is no ordering policy for one", q.Path, kind, s.Value),
		Remedy:  "Write one of " + strings.Join(names, ", ") + ", or remove the property.",
	}
	switch meant := strings.ToLower(jvm.Trim(s.Value)); {
	case slices.Contains(names, meant):
		r.Changes = []refusal.Change{{Setting: s, Value: meant}}
	case !q.Leaf && (meant == "fifo" || meant == "fair"):
		r.Remedy = "Set it on the leaves instead; a parent takes " + strings.Join(names, " or ") + "."
	}
	b.refuse(r)
}

// checkMultiNodeChoice is getMultiNodesSortingAlgorithmPolicy, which runs even if multi-node placement is off.
func (b *builder) checkMultiNodeChoice(q *queue.Queue) {
	choice := queue.Peek(q, queue.MultiNodeKey)
	if b.Tree.SeesOnlyTemplate(q) {
		if choice.Value != "" {
			b.refuse(refusal.Refusal{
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
func (b *builder) checkMultiNodePolicies() {
	list := b.global(queue.MultiNodeKey + ".names")
	if !b.known(list) {
		return
	}
	for _, name := range list.TrimmedStrings() {
		if name == "" {
			continue
		}
		b.checkMultiNodeClass(list, name, name == "default")
		s := b.global(queue.MultiNodeKey + "." + name + ".sorting-interval.ms")
		if interval, ok := b.log.Long(s, 1000, refusal.StopsStart); ok && interval < 0 {
			b.refuse(refusal.Refusal{
				Code: ruleid.InvalidPolicy, Setting: s,
				Message: fmt.Sprintf("the sorting interval of %s is negative", name),
				Hadoop:  fmt.Sprintf("%s multi-node policy is configured with invalid sorting-interval:%d", name, interval),
				Remedy:  "Give milliseconds, or 0 to sort on demand only.",
			})
		}
	}
}

func (b *builder) checkMultiNodeClass(naming conf.Setting, name string, hasDefault bool) {
	s := b.global(queue.MultiNodeKey + "." + name + ".class")
	switch class := jvm.Trim(s.Value); {
	case !b.known(s), !s.Exists() && hasDefault, class == multiNodeClass, b.mayLoad(class):
	case !s.Exists():
		b.refuse(refusal.Refusal{
			Code: ruleid.InvalidPolicy, Setting: s, Related: []conf.Setting{naming}, Hadoop: classlessPolicyMessage(name),
			Message: fmt.Sprintf("the multi-node policy %q has no class", name),
			Remedy:  "Set " + s.Key + " to " + multiNodeClass + ".",
			Changes: []refusal.Change{{Setting: s, File: conf.CapacityScheduler, Value: multiNodeClass}},
		})
	default:
		b.refuseClass(s, class, "Could not instantiate NodesSortingPolicy: "+class, multiNodeClass)
	}
}

func classlessPolicyMessage(name string) string {
	return name + " Class is not configured or not an instance of " + cluster.SchedulerPackage + "placement.MultiNodeLookupPolicy"
}

func (b *builder) refuseClass(s conf.Setting, class, hadoop, usual string) {
	b.refuse(refusal.Refusal{
		Code: ruleid.InvalidPolicy, Setting: s, Hadoop: hadoop,
		Message: fmt.Sprintf("Hadoop has no such policy as %q", class),
		Remedy:  "Name a class in full, with no space around it, such as " + usual + ".",
	})
}
