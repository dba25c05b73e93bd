package capacity

import (
	"fmt"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// caplint's own limits on the queue tree.
const (
	maxQueues      = 200_000
	maxQueueDepth  = 100
	maxQueuePath   = 1024
	maxQueueShares = 2_000_000
)

// A treeBuilder sets up queues as CapacitySchedulerQueueManager.parseQueue does, and goes on past each mistake.
type treeBuilder struct {
	m        *Model
	conf     *Conf
	defaults queueDefaults
	// refused holds the code and key of each refusal, since many queues can inherit one mistake.
	refused map[[2]string]bool
	// weightsCheckedAt holds the lowest bound to which all of a queue's user weights have been held.
	weightsCheckedAt    map[*Queue]float32
	defaultLabelChecked map[*Queue]bool
	// size counts queues as Hadoop would make them: twice where a name is listed twice.
	size       int
	tooLarge   *Refusal
	notedClass bool
}

func (m *Model) newTreeBuilder() *treeBuilder {
	b := &treeBuilder{
		m: m, conf: m.Conf(QueueScheduler),
		refused: map[[2]string]bool{}, weightsCheckedAt: map[*Queue]float32{}, defaultLabelChecked: map[*Queue]bool{},
	}
	b.defaults = b.readDefaults()
	return b
}

func (m *Model) resolveQueueTree() {
	b := m.newTreeBuilder()
	b.checkSchedulerSettings()
	b.checkLabelKeys()
	m.Queues = nil
	m.tree = queueTree{byPath: map[string]*Queue{}, byName: map[string][]*Queue{}, created: m.tree.created}
	before := len(m.Refusals)
	root := b.addListed(nil, "root", 0)
	if b.tooLarge != nil {
		// Half a tree would only mislead.
		root.Children, root.incomplete = nil, true
		m.Queues, m.Refusals = m.Queues[:1], append(m.Refusals[:before], *b.tooLarge)
		m.tree, m.undecided = indexQueues(m.Queues), true
	}
}

func (b *treeBuilder) has(t release.Trait) bool { return b.m.release.Has(t) }

func (b *treeBuilder) refuse(r Refusal) {
	if id := [2]string{r.Code, r.Setting.Key}; !b.refused[id] {
		b.refused[id] = true
		b.m.refuse(r)
	}
}

// known reports whether we have the value of a setting that could stop start-up.
func (b *treeBuilder) known(s Setting) bool { return b.m.readable(s, StopsStart) }

func (b *treeBuilder) newQueue(parent *Queue, name string) *Queue {
	nan := unknownFraction()
	q := &Queue{Path: name, Name: name, Parent: parent, conf: b.conf, Shares: make([]Share, len(b.m.Partitions))}
	if parent == nil {
		// The keys of the capacity-scheduler.xml that Hadoop ships are not the user's.
		file := b.m.Input.Files[CapacityScheduler]
		q.keys, q.hasAllKeys = b.conf.KeysWithPrefix(q.Key("")), file != nil && !file.Partial
	} else {
		q.Path, q.keys, q.hasAllKeys = parent.Path+"."+name, parent.keysBelow(name+"."), parent.hasAllKeys
	}
	for i, p := range b.m.Partitions {
		q.Shares[i] = Share{Partition: p.Name, AbsoluteCapacity: nan, AbsoluteMaxCapacity: nan}
	}
	return q
}

// addListed adds a queue that the configuration lists, and all that are below it.
func (b *treeBuilder) addListed(parent *Queue, name string, depth int) *Queue {
	q := b.newQueue(parent, name)
	names := b.childNames(q)
	b.readKind(q, len(names) > 0)
	b.setUp(q)
	b.m.Queues = append(b.m.Queues, q)
	b.size++
	b.addChildren(q, names, depth+1)
	if q.Reservable && b.has(release.PlanHasDefaultQueue) {
		b.addPlanDefault(q)
	}
	b.addCreated(q)
	b.checkLeafName(q)
	b.m.tree.add(q)
	return q
}

// addChildren puts a name that is listed twice into Children twice, as one Queue.
func (b *treeBuilder) addChildren(q *Queue, names []string, depth int) {
	type branch struct {
		top  *Queue
		size int
	}
	seen := make(map[string]branch, len(names))
	for _, name := range names {
		if !b.hasRoom(q, name, depth) {
			return
		}
		child, again := seen[name]
		if again {
			b.size += child.size
			b.refuseRepeatedLeaf(child.top)
		} else {
			before := b.size
			child.top = b.addListed(q, name, depth)
			child.size = b.size - before
			seen[name] = child
		}
		q.Children = append(q.Children, child.top)
	}
}

func (b *treeBuilder) hasRoom(parent *Queue, name string, depth int) bool {
	var problem string
	switch {
	case b.tooLarge != nil:
		return false
	case b.size >= maxQueues:
		problem = fmt.Sprintf("there are more than %d queues", maxQueues)
	case b.size*len(b.m.Partitions) >= maxQueueShares:
		problem = fmt.Sprintf("queues times partitions come to more than %d", maxQueueShares)
	case depth > maxQueueDepth:
		problem = fmt.Sprintf("queues nest more than %d deep", maxQueueDepth)
	case len(parent.Path)+len(name) >= maxQueuePath:
		problem = fmt.Sprintf("a queue's path is longer than %d bytes", maxQueuePath)
	default:
		return true
	}
	b.tooLarge = &Refusal{
		Code: ruleid.TooManyQueues, Effect: StopsReading, Setting: parent.Setting(queuesKey),
		Message: problem + ", which is caplint's limit and not Hadoop's",
		Remedy:  "Make the tree smaller; no queue has been checked.",
	}
	return false
}

// readKind decides between leaf, parent, plan and the two kinds of auto-creating parent.
func (b *treeBuilder) readKind(q *Queue, listsChildren bool) {
	flag := func(t release.Trait, suffix string) bool {
		if !b.has(t) {
			return false
		}
		s := q.peek(suffix)
		q.incomplete = q.incomplete || !b.known(s)
		return s.Bool(false)
	}
	reservable := flag(release.PlanQueues, "reservable")
	if flag(release.ManagedParents, managedSwitchKey) {
		q.AutoCreation = ManagedCreation
	} else if flag(release.FlexibleParents, flexibleSwitchKey) {
		q.AutoCreation = FlexibleCreation
	}
	isParent := listsChildren || q.AutoCreation != NoAutoCreation && b.has(release.FlexibleParents)
	switch {
	case isParent && reservable:
		b.refuseReservableParent(q)
	case isParent, q.incomplete:
	case q.Parent == nil:
		b.refuseBareRoot(q)
	case reservable:
		q.Reservable, q.AutoCreation = true, NoAutoCreation
	default:
		q.Leaf = q.AutoCreation == NoAutoCreation
	}
}

func (b *treeBuilder) refuseBareRoot(root *Queue) {
	root.incomplete = true
	b.refuse(Refusal{
		Code: ruleid.RootWithoutQueues, Setting: root.Setting(queuesKey),
		Message: "root lists no queues",
		Hadoop:  "Queue configuration missing child queue names for root",
		Remedy:  "Set " + root.Key(queuesKey) + " to at least one name, such as default, and give that queue a capacity.",
	})
}

func (b *treeBuilder) refuseReservableParent(q *Queue) {
	s := q.Setting("reservable")
	b.refuse(Refusal{
		Code: ruleid.ReservableParent, Setting: s, Related: onlySet(q.Setting(queuesKey)),
		Message: q.Path + " is a parent, and only a leaf can be reservable",
		Hadoop:  "Only Leaf Queues can be reservable for " + b.m.hadoopQueueName(q),
		Remedy:  "Make a leaf reservable instead.",
		Changes: []Change{{Setting: s, Remove: true}},
	})
}

// addPlanDefault adds the leaf that runs a plan queue's jobs that have no reservation.
func (b *treeBuilder) addPlanDefault(plan *Queue) {
	q := b.newQueue(plan, plan.Name+"-default")
	q.Leaf, q.Dynamic = true, true
	b.setUp(q)
	q.MinimumUserLimitPercent, q.UserLimitFactor, q.userLimitsUnknown = plan.MinimumUserLimitPercent, plan.UserLimitFactor, plan.userLimitsUnknown
	// ReservationQueue loads nothing per partition, so its AM percent stays 0.
	q.amPercent, q.labelAMPercents = 0, make([]float32, len(q.configuredLabels))
	b.attach(q)
	b.m.tree.add(q)
}

func (b *treeBuilder) attach(q *Queue) {
	q.Parent.Children = append(q.Parent.Children, q)
	b.m.Queues = append(b.m.Queues, q)
}

// hadoopQueueName is the queue as most of the release's messages name it.
func (m *Model) hadoopQueueName(q *Queue) string {
	if m.release.Has(release.DistinctLeafNames) {
		return q.Name
	}
	return q.Path
}

// onlySet returns those of the settings that the user set.
func onlySet(settings ...Setting) []Setting {
	var set []Setting
	for _, s := range settings {
		if s.IsSet() {
			set = append(set, s)
		}
	}
	return set
}
