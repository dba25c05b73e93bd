package capacity

import (
	"fmt"
	"math"
	"strings"
	"sync"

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
	maxAllocation                  func() *Resource
	preempts, preemptsWithinQueues bool
	checkLeafSettings              func()
	multiNodePolicy                Setting
}

func (b *treeBuilder) readDefaults() queueDefaults {
	float := func(suffix string, fallback float32) func() (float32, bool) {
		return sync.OnceValues(func() (float32, bool) { return b.m.readFloat(b.global(suffix), fallback, StopsStart) })
	}
	integer := func(suffix string, fallback int) func() (int, bool) {
		return sync.OnceValues(func() (int, bool) { return b.m.readInt(b.global(suffix), fallback, StopsStart) })
	}
	return queueDefaults{
		amPercent:            sync.OnceValue(func() float32 { return b.readAMPercent(b.global(amPercentKey), defaultAMPercent) }),
		userLimit:            float(userLimitKey, 100),
		userLimitFactor:      float(userLimitFactorKey, 1),
		parallelApps:         integer(parallelAppsKey, math.MaxInt32),
		creationDepth:        integer(creationDepthKey, 2),
		maxAllocation:        sync.OnceValue(b.clusterMaxAllocation),
		preempts:             b.conf.Get(monitorSwitchKey).Bool(false),
		preemptsWithinQueues: b.conf.Get(preemptionPrefix + "intra-queue-preemption.enabled").Bool(false),
		checkLeafSettings:    sync.OnceFunc(b.checkLocalityDelays),
		multiNodePolicy:      b.global(multiNodeKey),
	}
}

// global returns one of the scheduler's settings that belong to no queue.
func (b *treeBuilder) global(suffix string) Setting { return b.conf.Get(SchedulerPrefix + suffix) }

// setUp reads what setupQueueConfigs reads, but for capacities and ACLs. The parent is already set up.
func (b *treeBuilder) setUp(q *Queue) {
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

func (b *treeBuilder) readState(q *Queue) {
	inherits := q.Parent != nil && b.has(release.InheritsQueueState)
	s := q.peek("state")
	state := strings.ToUpper(s.Value)
	switch {
	case !b.known(s):
	case !s.Exists() && inherits:
		q.State = q.Parent.State
	case !s.Exists():
		q.State = Running
	case state != Running && state != Stopped:
		b.refuseState(q, s, state)
	case state == Running && inherits && q.Parent.State == Stopped:
		// Its children, whatever they say, are then no further mistake.
		b.refuseRunningChild(q, s)
	default:
		q.State = state
	}
}

func (b *treeBuilder) refuseState(q *Queue, s Setting, state string) {
	r := Refusal{
		Code: ruleid.InvalidQueueState, Setting: s,
		Message: fmt.Sprintf("the state of %s is %q, not RUNNING or STOPPED", q.Path, s.Value),
		Hadoop:  "No enum constant org.apache.hadoop.yarn.api.records.QueueState." + state,
		Remedy:  "Write RUNNING or STOPPED, with no space around it.",
	}
	switch trimmed := strings.TrimSpace(state); trimmed {
	case Running, Stopped:
		r.Changes = []Change{{Setting: s, Value: trimmed}}
	case "DRAINING":
		r.Remedy, r.Changes = "Write STOPPED: a stopped queue drains by itself.", []Change{{Setting: s, Value: Stopped}}
	}
	if state == "DRAINING" && b.has(release.InheritsQueueState) {
		r.Hadoop = "Invalid queue state configuration. We can only use RUNNING or STOPPED."
	}
	b.refuse(r)
}

func (b *treeBuilder) refuseRunningChild(q *Queue, s Setting) {
	hadoop := "The parent queue:%s cannot be STOPPED as the child queue:%s is in RUNNING state."
	if b.has(release.DistinctLeafNames) {
		hadoop = "The parent queue:%s state is STOPPED, child queue:%s state cannot be RUNNING."
	}
	b.refuse(Refusal{
		Code: ruleid.RunningUnderStoppedParent, Setting: s, Related: onlySet(q.Parent.InheritedSetting("state")),
		Message: fmt.Sprintf("%s is RUNNING, but its parent %s is STOPPED", q.Path, q.Parent.Path),
		Hadoop:  fmt.Sprintf(hadoop, b.m.hadoopQueueName(q.Parent), b.m.hadoopQueueName(q)),
		Remedy:  "Stop this queue too, or let the parent run and stop its other children one by one.",
	})
}

const parallelAppsKey = "max-parallel-apps"

func (b *treeBuilder) readParallelApps(q *Queue) {
	if !b.has(release.ParallelAppLimits) {
		return
	}
	limit, ok := math.MaxInt32, true
	s := q.peek(parallelAppsKey)
	if !b.m.seesOnlyTemplate(q) && (!s.Exists() || !b.has(release.FlexibleParents)) {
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
func (b *treeBuilder) plainInt(s Setting) (int, bool) {
	n, ok := b.m.readInt(s, 0, StopsStart)
	if _, err := jvm.ParseInt(s.Value); ok && err != nil {
		b.refuse(Refusal{
			Code: ruleid.InvalidNumber, Setting: s,
			Message: fmt.Sprintf("%q is not a plain number, and this setting takes neither spaces nor hexadecimal", s.Value),
			Hadoop:  fmt.Sprintf(`For input string: "%s"`, s.Value),
			Remedy:  fmt.Sprintf("Write %d.", n),
			Changes: []Change{{Setting: s, Value: fmt.Sprint(n)}},
		})
		return 0, false
	}
	return n, ok
}

func (b *treeBuilder) readPreemption(q *Queue) {
	const key = "disable_preemption"
	q.PreemptionDisabled, q.intraQueuePreemptionOff = !b.defaults.preempts, true
	if b.defaults.preempts && b.has(release.QueuePreemptionSwitch) {
		q.PreemptionDisabled = q.peek(key).Bool(q.Parent != nil && q.Parent.PreemptionDisabled)
	}
	if b.defaults.preemptsWithinQueues && b.has(release.IntraQueuePreemptionSwitch) {
		q.intraQueuePreemptionOff = q.peek("intra-queue-preemption." + key).Bool(q.Parent != nil && q.Parent.intraQueuePreemptionOff)
	}
	q.IntraQueuePreemptionDisabled = q.PreemptionDisabled || q.intraQueuePreemptionOff
}
