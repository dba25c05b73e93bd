package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// An admission is what the ResourceManager makes of one request.
type admission struct {
	accepted  Verdict
	refusal   *Refusal
	limitedBy string
	// container is the size after rounding. It is nil if the request is refused or a figure is unknown.
	container *Resource
	// submitted is the size after the first rounding, which is what an ApplicationMaster takes of the AM share.
	submitted Resource
	// maximum is what the request was held against.
	maximum *Resource
	// raise would let a request through that is too large.
	raise Change
	steps []string
}

// admit checks a request as SchedulerUtils.validateResourceRequest does, then rounds it. q may be nil.
func (m *Model) admit(r Request, q *Queue) admission {
	if m.release.Has(release.EarlyYARN) {
		return m.admitEarly(r)
	}
	a := &m.Allocation
	ad := admission{steps: slices.Clone(r.Steps), maximum: a.Effective}
	if q == nil {
		q = m.plainQueue()
	}
	if q != nil && m.checksQueueAllocation(r) && ad.maximum != nil {
		ad.maximum = nil
		if q.MaxAllocation != nil {
			lower := a.Effective.minEach(*q.MaxAllocation)
			ad.maximum = &lower
		}
	}
	refuse := func(refusal *Refusal, word string) admission {
		ad.accepted, ad.refusal, ad.limitedBy = No, refusal, word
		return ad
	}
	switch {
	case r.Refusal != nil:
		return refuse(r.Refusal, LimitInvalidRequest)
	case r.Size == nil || ad.maximum == nil:
		return ad
	}
	for _, name := range r.Size.otherNames() {
		if !slices.Contains(a.Types, name) {
			refusal := unlistedTypeRefusal(r.setting(name), m.Conf(ResourceManager).Get(resourceTypesKey), name, StopsJob)
			return refuse(&refusal, LimitInvalidRequest)
		}
	}
	checked := a.allTypes()
	if !m.release.Has(release.ChecksEveryType) {
		checked = checked[:2]
	}
	for _, name := range checked {
		if r.Size.Get(name) < 0 {
			return refuse(m.negativeRefusal(r, name, *ad.maximum), LimitInvalidRequest)
		}
	}
	// The configured maximum goes first: larger nodes would not mend that.
	for _, maximum := range []Resource{*a.Maximum, *ad.maximum} {
		for _, name := range checked {
			if r.Size.Get(name) > maximum.Get(name) {
				refusal, limit := m.oversizeRefusal(r, q, name, *ad.maximum)
				ad.raise = m.raiseTo(limit, name, r.Size.Get(name))
				return refuse(refusal, LimitMaximumAllocation)
			}
		}
	}
	ad.accepted = Yes
	if a.Increment != nil {
		ceiling := *a.Effective
		if r.IsAM() && m.release.Has(release.RoundsToQueueAllocation) {
			ceiling = *ad.maximum
		}
		submitted := m.calculator().normalize(*r.Size, *a.Minimum, ceiling, *a.Increment)
		// CapacityScheduler.allocate rounds again, and knows only the cluster's maximum.
		container := m.calculator().normalize(submitted, *a.Minimum, *a.Effective, *a.Increment)
		ad.submitted, ad.container = submitted, &container
		ad.steps = append(ad.steps, m.roundingSteps(*r.Size, container)...)
	}
	return ad
}

// plainQueue returns a nameless queue that sets no maximum allocation, or nil. What it inherits is lower
// than the scheduler's own maximum where capacity-scheduler.xml has the cluster's key.
func (m *Model) plainQueue() *Queue {
	if m.Scheduler != SchedulerCapacity || !m.release.Has(release.ResourceTypes) || m.Allocation.Maximum == nil {
		return nil
	}
	q := &Queue{MaxAllocation: new(*m.Allocation.Maximum)}
	for _, name := range m.Allocation.allTypes() {
		if s := m.MaxAllocationSetting(q, name); s.IsSet() {
			amount, _ := s.Long(q.MaxAllocation.Get(name))
			*q.MaxAllocation = q.MaxAllocation.With(name, amount)
		}
	}
	return q
}

func (m *Model) checksQueueAllocation(r Request) bool {
	return m.release.Has(release.ChecksQueueAllocation) || r.Kind == KindMap || r.Kind == KindReduce
}

func (m *Model) roundingSteps(asked, container Resource) (steps []string) {
	a := &m.Allocation
	for _, name := range m.calculator().counted() {
		from, to := asked.Get(name), container.Get(name)
		least, step, bounds := a.Minimum.Get(name), a.Increment.Get(name), a.Bounds[name]
		rounded := stepUp(max(from, least), step)
		switch {
		case from == to:
		case to < from:
			steps = append(steps, fmt.Sprintf("%s is cut to the maximum allocation of %d, with no error.", amountText(name, from), to))
		case to < rounded:
			steps = append(steps, fmt.Sprintf("%s would round up to %d (steps of %d, %s), and stops at the maximum allocation of %d.",
				amountText(name, from), rounded, step, bounds.Increment.Where(), to))
		case to == least:
			steps = append(steps, fmt.Sprintf("%s rounds up to the minimum allocation of %d (%s).", amountText(name, from), to, bounds.Minimum.Where()))
		default:
			steps = append(steps, fmt.Sprintf("%s rounds up to %d (steps of %d, %s).", amountText(name, from), to, step, bounds.Increment.Where()))
		}
	}
	if !a.Dominant && asked.VCores > 1 {
		counter := "DefaultResourceCalculator"
		if m.Scheduler == SchedulerFIFO {
			counter = "the FIFO scheduler"
		}
		steps = append(steps, fmt.Sprintf("The %d vcores are ignored: %s counts memory only.", asked.VCores, counter))
	}
	return steps
}

func (m *Model) negativeRefusal(r Request, name string, maximum Resource) *Refusal {
	return &Refusal{
		Code: ruleid.RequestInvalid, Effect: StopsJob, Setting: r.setting(name),
		Message: fmt.Sprintf("%s asks for %s, and a request cannot be negative", r.Subject(), amountText(name, r.Size.Get(name))),
		Hadoop:  m.invalidRequestError(*r.Size, maximum, name),
		Remedy:  fmt.Sprintf("Ask for a positive amount. In Hadoop %s a negative one does not mean the default.", m.Release),
	}
}

// oversizeRefusal blames the tightest of the cluster's maximum, the queue's, and the largest node that the request exceeds.
// It also returns that limit's setting.
func (m *Model) oversizeRefusal(r Request, q *Queue, name string, maximum Resource) (*Refusal, Setting) {
	asked := r.Size.Get(name)
	refusal := &Refusal{Code: ruleid.RequestAboveMaximum, Effect: StopsJob, Hadoop: m.invalidRequestError(*r.Size, maximum, name)}
	var limit Setting
	var what string
	switch configured := m.Allocation.Maximum.Get(name); {
	case q != nil && m.checksQueueAllocation(r) && asked > q.MaxAllocation.Get(name) && q.MaxAllocation.Get(name) < configured:
		limit = m.MaxAllocationSetting(q, name)
		what = fmt.Sprintf("the maximum allocation of %s (%s)", amountText(name, q.MaxAllocation.Get(name)), limit.Where())
		if q.Path != "" {
			what += " in " + q.Path
		}
	case asked > configured:
		limit = m.Allocation.Bounds[name].Maximum
		what = fmt.Sprintf("the maximum allocation of %s (%s)", amountText(name, configured), limit.Where())
	default:
		g := m.largestGroup(name)
		refusal.Code, limit = ruleid.RequestAboveNode, g.Sources[name]
		what = fmt.Sprintf("the largest node, whose %s (%s) caps the maximum allocation", amountText(name, g.Size.Get(name)), g.source(name))
	}
	refusal.Message = fmt.Sprintf("%s asks for %s, more than %s", r.Subject(), amountText(name, asked), what)
	refusal.Remedy = m.oversizeRemedy(r, name, maximum, limit)
	if r.spark != nil && name == MemoryType && asked > m.Allocation.Effective.MemoryMB {
		refusal.Hadoop = r.sparkError(m.Allocation.Effective.MemoryMB)
	}
	blamed := []Setting{r.setting(name), limit}
	if name == MemoryType && !r.Memory.IsSet() && r.Opts.IsSet() && len(r.Steps) > 0 {
		blamed = []Setting{r.Opts, r.Memory, limit}
	}
	if !blamed[0].IsSet() {
		slices.Reverse(blamed)
	}
	if blamed = slices.DeleteFunc(blamed, func(s Setting) bool { return s.Key == "" }); len(blamed) > 0 {
		refusal.Setting, refusal.Related = blamed[0], blamed[1:]
	}
	return refusal, limit
}

func (m *Model) oversizeRemedy(r Request, name string, maximum Resource, limit Setting) string {
	asked := r.Size.Get(name)
	shrink := "Ask for at most " + amountText(name, maximum.Get(name))
	if r.spark != nil && name == MemoryType {
		if heap := r.spark.largestHeap(maximum.MemoryMB); heap > 0 {
			shrink = fmt.Sprintf("Set %s to at most %dm, which leaves room for the overhead", r.Memory.Key, heap)
		}
	}
	if limit.Key == "" {
		return fmt.Sprintf("%s, or use nodes with %s.", shrink, amountText(name, asked))
	}
	remedy := fmt.Sprintf("%s, or raise %s to at least %d.", shrink, limit.Key, asked)
	if g := m.largestGroup(name); g != nil && g.Size.Get(name) < asked && g.Sources[name].Key != limit.Key {
		remedy += fmt.Sprintf(" The nodes would have to grow too: the largest has %s (%s).", amountText(name, g.Size.Get(name)), g.source(name))
	}
	return remedy
}

// raiseTo returns the change that lifts a maximum to an amount, in whole steps. A queue's list of amounts is left to its owner.
func (m *Model) raiseTo(limit Setting, name string, amount int64) Change {
	if limit.Key == "" || m.Allocation.Increment == nil || strings.Contains(limit.Value, "=") || strings.HasPrefix(limit.Key, "yarn.nodemanager.") {
		return Change{}
	}
	return Change{Setting: limit, Value: fmt.Sprint(stepUp(amount, m.Allocation.Increment.Get(name)))}
}

// largestGroup returns the registered group with the most of one resource type, or nil.
func (m *Model) largestGroup(name string) *NodeGroup {
	var largest *NodeGroup
	for i, g := range m.NodeGroups {
		if g.Registers && g.Size != nil && (largest == nil || g.Size.Get(name) > largest.Size.Get(name)) {
			largest = &m.NodeGroups[i]
		}
	}
	return largest
}

func (m *Model) invalidRequestError(size, maximum Resource, name string) string {
	switch asked := size.Get(name); {
	case m.release.Has(release.NamesRefusalCause) && asked < 0:
		return fmt.Sprintf("Invalid resource request! Cannot allocate containers as requested resource is less than 0! Requested resource type=[%s]", name)
	case m.release.Has(release.NamesRefusalCause):
		return fmt.Sprintf("Invalid resource request! Cannot allocate containers as requested resource is greater than maximum allowed allocation. "+
			"Requested resource type=[%s], Requested resource=%s, maximum allowed allocation=%s", name, size.javaString(), maximum.javaString())
	case m.release.Has(release.ChecksEveryType):
		return fmt.Sprintf("Invalid resource request, requested resource type=[%s] < 0 or greater than maximum allowed allocation. "+
			"Requested resource=%s, maximum allowed allocation=%s", name, size.javaString(), maximum.javaString())
	case name == VCoresType:
		return fmt.Sprintf("Invalid resource request, requested virtual cores < 0, or requested virtual cores > max configured, "+
			"requestedVirtualCores=%d, maxVirtualCores=%d", asked, maximum.VCores)
	}
	return fmt.Sprintf("Invalid resource request, requested memory < 0, or requested memory > max configured, requestedMemory=%d, maxMemory=%d",
		size.MemoryMB, maximum.MemoryMB)
}

// Subject names the container in a sentence, such as "a map task".
func (r Request) Subject() string {
	switch r.Kind {
	case KindMap, KindReduce:
		return "a " + r.Kind + " task"
	case KindAM:
		return "the ApplicationMaster"
	case KindSparkExecutor:
		return "a Spark executor"
	case KindSparkDriver:
		return "the Spark driver"
	case KindSparkAM:
		return "Spark's ApplicationMaster"
	case KindTezTask:
		return "a Tez task"
	case KindTezAM:
		return "Tez's ApplicationMaster"
	}
	return "a container"
}
