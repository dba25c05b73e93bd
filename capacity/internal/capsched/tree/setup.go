package tree

import (
	"fmt"
	"math"
	"strings"
	"sync"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// queueDefaults holds the settings that apply to all queues. Each is read when the first queue
// needs it, since Hadoop refuses no value that it never reads.
type queueDefaults struct {
	amPercent                      func() float32
	userLimit, userLimitFactor     func() (float32, bool)
	parallelApps, creationDepth    func() (int, bool)
	maxAllocation                  func() *resource.Resource
	preempts, preemptsWithinQueues bool
	checkLeafSettings              func()
	multiNodePolicy                conf.Setting
}

func (b *builder) readDefaults() queueDefaults {
	float := func(suffix string, fallback float32) func() (float32, bool) {
		return sync.OnceValues(func() (float32, bool) { return b.log.Float(b.global(suffix), fallback, refusal.StopsStart) })
	}
	integer := func(suffix string, fallback int) func() (int, bool) {
		return sync.OnceValues(func() (int, bool) { return b.log.Int(b.global(suffix), fallback, refusal.StopsStart) })
	}
	return queueDefaults{
		amPercent:            sync.OnceValue(func() float32 { return b.readAMPercent(b.global(queue.AMPercentKey), defaultAMPercent) }),
		userLimit:            float(queue.UserLimitKey, 100),
		userLimitFactor:      float(queue.UserLimitFactorKey, 1),
		parallelApps:         integer(parallelAppsKey, math.MaxInt32),
		creationDepth:        integer(queue.CreationDepthKey, 2),
		maxAllocation:        sync.OnceValue(b.clusterMaxAllocation),
		preempts:             b.conf.Get(monitorSwitchKey).Bool(false),
		preemptsWithinQueues: b.conf.Get(preemptionPrefix + "intra-queue-preemption.enabled").Bool(false),
		checkLeafSettings:    sync.OnceFunc(b.checkLocalityDelays),
		multiNodePolicy:      b.global(queue.MultiNodeKey),
	}
}

// global returns one of the scheduler's settings that belong to no queue.
func (b *builder) global(suffix string) conf.Setting {
	return b.conf.Get(conf.SchedulerPrefix + suffix)
}

// setUp reads what setupQueueConfigs reads, but for capacities and ACLs. The parent is already set up.
func (b *builder) setUp(q *queue.Queue) {
	b.readLabels(q)
	b.readAMPercents(q)
	b.readMaxAllocation(q)
	b.readState(q)
	b.readParallelApps(q)
	b.readPreemption(q)
	b.readUserWeights(q)
	b.readLifetimes(q)
	b.readPolicies(q)
	if q.Leaf || q.Reservable {
		b.readUserLimits(q)
	}
	if q.Leaf {
		b.checkDefaultLabel(q)
		b.checkUserWeights(q)
		b.defaults.checkLeafSettings()
	} else {
		b.checkCreationSettings(q)
	}
}

func (b *builder) readState(q *queue.Queue) {
	inherits := q.Parent != nil && b.Has(release.InheritsQueueState)
	s := queue.Peek(q, "state")
	state := strings.ToUpper(s.Value)
	switch {
	case !b.known(s):
	case !s.Exists() && inherits:
		q.State = q.Parent.State
	case !s.Exists():
		q.State = queue.Running
	case state != queue.Running && state != queue.Stopped:
		b.refuseState(q, s, state)
	case state == queue.Running && inherits && q.Parent.State == queue.Stopped:
		// Its children, whatever they say, are then no further mistake.
		b.refuseRunningChild(q, s)
	default:
		q.State = state
	}
}

func (b *builder) refuseState(q *queue.Queue, s conf.Setting, state string) {
	r := refusal.Refusal{
		Code: ruleid.InvalidQueueState, Setting: s,
		Message: fmt.Sprintf("the state of %s is %q, not RUNNING or STOPPED", q.Path, s.Value),
		Hadoop:  "No enum constant org.apache.hadoop.yarn.api.records.QueueState." + state,
		Remedy:  "Write RUNNING or STOPPED, with no space around it.",
	}
	switch trimmed := strings.TrimSpace(state); trimmed {
	case queue.Running, queue.Stopped:
		r.Changes = []refusal.Change{{Setting: s, Value: trimmed}}
	case "DRAINING":
		r.Remedy, r.Changes = "Write STOPPED: a stopped queue drains by itself.", []refusal.Change{{Setting: s, Value: queue.Stopped}}
	}
	if state == "DRAINING" && b.Has(release.InheritsQueueState) {
		r.Hadoop = "Invalid queue state configuration. We can only use RUNNING or STOPPED."
	}
	b.refuse(r)
}

func (b *builder) refuseRunningChild(q *queue.Queue, s conf.Setting) {
	hadoop := "The parent queue:%s cannot be STOPPED as the child queue:%s is in RUNNING state."
	if b.Has(release.DistinctLeafNames) {
		hadoop = "The parent queue:%s state is STOPPED, child queue:%s state cannot be RUNNING."
	}
	b.refuse(refusal.Refusal{
		Code: ruleid.RunningUnderStoppedParent, Setting: s, Related: conf.OnlySet(q.Parent.InheritedSetting("state")),
		Message: fmt.Sprintf("%s is RUNNING, but its parent %s is STOPPED", q.Path, q.Parent.Path),
		Hadoop:  fmt.Sprintf(hadoop, b.Tree.HadoopName(q.Parent), b.Tree.HadoopName(q)),
		Remedy:  "Stop this queue too, or let the parent run and stop its other children one by one.",
	})
}

const parallelAppsKey = "max-parallel-apps"

func (b *builder) readParallelApps(q *queue.Queue) {
	if !b.Has(release.ParallelAppLimits) {
		return
	}
	limit, ok := math.MaxInt32, true
	s := queue.Peek(q, parallelAppsKey)
	if !b.Tree.SeesOnlyTemplate(q) && (!s.Exists() || !b.Has(release.FlexibleParents)) {
		limit, ok = b.defaults.parallelApps()
	}
	if s.Exists() {
		limit, ok = b.plainInt(s)
	}
	if ok && limit != math.MaxInt32 {
		q.MaxParallelApps = new(limit)
	}
}

// plainInt is Integer.parseInt of the value, which unlike Configuration.getInt takes no spaces and no hexadecimal.
func (b *builder) plainInt(s conf.Setting) (int, bool) {
	n, ok := b.log.Int(s, 0, refusal.StopsStart)
	if _, err := jvm.ParseInt(s.Value); ok && err != nil {
		b.refuse(refusal.Refusal{
			Code: ruleid.InvalidNumber, Setting: s,
			Message: fmt.Sprintf("%q is not a plain number, and this setting takes neither spaces nor hexadecimal", s.Value),
			Hadoop:  fmt.Sprintf(`For input string: "%s"`, s.Value),
			Remedy:  fmt.Sprintf("Write %d.", n),
			Changes: []refusal.Change{{Setting: s, Value: fmt.Sprint(n)}},
		})
		return 0, false
	}
	return n, ok
}

func (b *builder) readPreemption(q *queue.Queue) {
	const key = "disable_preemption"
	own := b.inherited[q]
	q.PreemptionDisabled, own.intraQueuePreemptionOff = !b.defaults.preempts, true
	if b.defaults.preempts && b.Has(release.QueuePreemptionSwitch) {
		q.PreemptionDisabled = queue.Peek(q, key).Bool(q.Parent != nil && q.Parent.PreemptionDisabled)
	}
	if b.defaults.preemptsWithinQueues && b.Has(release.IntraQueuePreemptionSwitch) {
		own.intraQueuePreemptionOff = queue.Peek(q,
			"intra-queue-preemption."+key).Bool(q.Parent != nil && b.inherited[q.Parent].intraQueuePreemptionOff)
	}
	q.IntraQueuePreemptionDisabled = q.PreemptionDisabled || own.intraQueuePreemptionOff
}
