// Package tree sets queues up from capacity-scheduler.xml, with all their settings but capacities and ACLs.
package tree

import (
	"fmt"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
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

// A Built is the queues as they were set up, with what it takes to set up more.
type Built struct {
	*cluster.Cluster
	Tree *queue.Tree
	// created lists the queues that jobs have brought into being, each parent before its children.
	created   []createdQueue
	inherited map[*queue.Queue]*inheritance
}

// An inheritance is what a queue hands down to its children beyond its own fields.
type inheritance struct {
	// labelsUnknown is set if Labels depends on a value that we do not have.
	labelsUnknown bool
	// hasDefaultLifetime is set if the queue or an ancestor sets one, and lifetimesUnknown if either lifetime is bad.
	hasDefaultLifetime, lifetimesUnknown bool
	// intraQueuePreemptionOff takes no account of PreemptionDisabled.
	intraQueuePreemptionOff bool
}

// Build sets up the queues that the configuration lists.
func Build(c *cluster.Cluster, log *refusal.Log) *Built { return buildWith(c, nil, log) }

// A builder sets up queues as CapacitySchedulerQueueManager.parseQueue does, and goes on past each mistake.
type builder struct {
	*Built
	log      *refusal.Log
	conf     *conf.Conf
	defaults queueDefaults
	// refused holds the code and key of each refusal, since many queues can inherit one mistake.
	refused map[[2]string]bool
	// weightsCheckedAt holds the lowest bound to which all of a queue's user weights have been held.
	weightsCheckedAt    map[*queue.Queue]float32
	defaultLabelChecked map[*queue.Queue]bool
	// size counts queues as Hadoop would make them: twice where a name is listed twice.
	size       int
	tooLarge   *refusal.Refusal
	notedClass bool
}

func (built *Built) newBuilder(log *refusal.Log) *builder {
	b := &builder{
		Built: built, log: log, conf: built.Conf(conf.QueueScheduler),
		refused: map[[2]string]bool{}, weightsCheckedAt: map[*queue.Queue]float32{}, defaultLabelChecked: map[*queue.Queue]bool{},
	}
	b.defaults = b.readDefaults()
	return b
}

func buildWith(c *cluster.Cluster, created []createdQueue, log *refusal.Log) *Built {
	built := &Built{Cluster: c, Tree: queue.NewTree(c.Set), created: created, inherited: map[*queue.Queue]*inheritance{}}
	b := built.newBuilder(log)
	b.checkSchedulerSettings()
	b.checkLabelKeys()
	before := len(log.Refusals)
	root := b.addListed(nil, "root", 0)
	if b.tooLarge != nil {
		// Half a tree would only mislead.
		root.Children, queue.Internal(root).Incomplete = nil, true
		built.Tree = queue.NewTree(c.Set)
		built.Tree.Append(root)
		log.Refusals, log.Undecided = append(log.Refusals[:before], *b.tooLarge), true
	}
	return built
}

func (b *builder) refuse(r refusal.Refusal) {
	if id := [2]string{r.Code, r.Setting.Key}; !b.refused[id] {
		b.refused[id] = true
		b.log.Refuse(r)
	}
}

// known reports whether we have the value of a setting that could stop start-up.
func (b *builder) known(s conf.Setting) bool { return b.log.Readable(s, refusal.StopsStart) }

func (b *builder) newQueue(parent *queue.Queue, name string) *queue.Queue {
	nan := queue.UnknownFraction()
	q := queue.New(b.conf, parent, name)
	// The keys of the capacity-scheduler.xml that Hadoop ships are not the user's.
	file := b.Files[conf.CapacityScheduler]
	queue.IndexKeys(q, file != nil && !file.Partial && !conf.IsOpen(file))
	b.inherited[q] = &inheritance{}
	q.Shares = make([]queue.Share, len(b.Partitions))
	for i, p := range b.Partitions {
		q.Shares[i] = queue.Share{Partition: p.Name, AbsoluteCapacity: nan, AbsoluteMaxCapacity: nan}
	}
	return q
}

// addListed adds a queue that the configuration lists, and all that are below it.
func (b *builder) addListed(parent *queue.Queue, name string, depth int) *queue.Queue {
	q := b.newQueue(parent, name)
	names := b.childNames(q)
	b.readKind(q, len(names) > 0)
	b.setUp(q)
	b.Tree.Queues = append(b.Tree.Queues, q)
	b.size++
	b.addChildren(q, names, depth+1)
	if q.Reservable && b.Has(release.PlanHasDefaultQueue) {
		b.addPlanDefault(q)
	}
	b.addCreated(q)
	b.checkLeafName(q)
	b.Tree.Index(q)
	return q
}

// addChildren puts a name that is listed twice into Children twice, as one Queue.
func (b *builder) addChildren(q *queue.Queue, names []string, depth int) {
	type branch struct {
		top  *queue.Queue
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

func (b *builder) hasRoom(parent *queue.Queue, name string, depth int) bool {
	var problem string
	switch {
	case b.tooLarge != nil:
		return false
	case b.size >= maxQueues:
		problem = fmt.Sprintf("there are more than %d queues", maxQueues)
	case b.size*len(b.Partitions) >= maxQueueShares:
		problem = fmt.Sprintf("queues times partitions come to more than %d", maxQueueShares)
	case depth > maxQueueDepth:
		problem = fmt.Sprintf("queues nest more than %d deep", maxQueueDepth)
	case len(parent.Path)+len(name) >= maxQueuePath:
		problem = fmt.Sprintf("a queue's path is longer than %d bytes", maxQueuePath)
	default:
		return true
	}
	b.tooLarge = &refusal.Refusal{
		Code: ruleid.TooManyQueues, Effect: refusal.StopsReading, Setting: parent.Setting(queue.QueuesKey),
		Message: problem + ", which is caplint's limit and not Hadoop's",
		Remedy:  "Make the tree smaller; no queue has been checked.",
	}
	return false
}

// readKind decides between leaf, parent, plan and the two kinds of auto-creating parent.
func (b *builder) readKind(q *queue.Queue, listsChildren bool) {
	flag := func(t release.Trait, suffix string) bool {
		if !b.Has(t) {
			return false
		}
		s := queue.Peek(q, suffix)
		// A queue that lists children is a plain parent, unless a line says otherwise.
		if !b.known(s) && (!listsChildren || !s.MayBeSet()) {
			queue.Internal(q).Incomplete = true
		}
		return s.Bool(false)
	}
	reservable := flag(release.PlanQueues, "reservable")
	if flag(release.ManagedParents, queue.ManagedSwitchKey) {
		q.AutoCreation = queue.ManagedCreation
	} else if flag(release.FlexibleParents, queue.FlexibleSwitchKey) {
		q.AutoCreation = queue.FlexibleCreation
	}
	isParent := listsChildren || q.AutoCreation != queue.NoAutoCreation && b.Has(release.FlexibleParents)
	switch {
	case isParent && reservable:
		b.refuseReservableParent(q)
	case isParent, queue.Internal(q).Incomplete:
	case q.Parent == nil:
		b.refuseBareRoot(q)
	case reservable:
		q.Reservable, q.AutoCreation = true, queue.NoAutoCreation
	default:
		q.Leaf = q.AutoCreation == queue.NoAutoCreation
	}
}

func (b *builder) refuseBareRoot(root *queue.Queue) {
	queue.Internal(root).Incomplete = true
	b.refuse(refusal.Refusal{
		Code: ruleid.RootWithoutQueues, Setting: root.Setting(queue.QueuesKey),
		Message: "root lists no queues",
		Hadoop:  "Queue configuration missing child queue names for root",
		Remedy:  "Set " + root.Key(queue.QueuesKey) + " to at least one name, such as default, and give that queue a capacity.",
	})
}

func (b *builder) refuseReservableParent(q *queue.Queue) {
	s := q.Setting("reservable")
	b.refuse(refusal.Refusal{
		Code: ruleid.ReservableParent, Setting: s, Related: conf.OnlySet(q.Setting(queue.QueuesKey)),
		Message: q.Path + " is a parent, and only a leaf can be reservable",
		Hadoop:  "Only Leaf Queues can be reservable for " + b.Tree.HadoopName(q),
		Remedy:  "Make a leaf reservable instead.",
		Changes: []refusal.Change{{Setting: s, Remove: true}},
	})
}

// addPlanDefault adds the leaf that runs a plan queue's jobs that have no reservation.
func (b *builder) addPlanDefault(plan *queue.Queue) {
	q := b.newQueue(plan, plan.Name+"-default")
	q.Leaf, q.Dynamic = true, true
	b.setUp(q)
	q.MinimumUserLimitPercent, q.UserLimitFactor, queue.Internal(q).UserLimitsUnknown = plan.MinimumUserLimitPercent,
		plan.UserLimitFactor, queue.Internal(plan).UserLimitsUnknown
	// ReservationQueue loads nothing per partition, so its AM percent stays 0.
	queue.Internal(q).AMPercent, queue.Internal(q).LabelAMPercents = 0, make([]float32, len(queue.Internal(q).ConfiguredLabels))
	b.attach(q)
	b.Tree.Index(q)
}

func (b *builder) attach(q *queue.Queue) {
	q.Parent.Children = append(q.Parent.Children, q)
	b.Tree.Queues = append(b.Tree.Queues, q)
}
