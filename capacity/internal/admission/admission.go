// Package admission checks a request against the maximum allocation, and rounds it to a container.
package admission

import (
	"fmt"
	"slices"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// An admitter checks and rounds requests for one cluster and its queues.
type admitter struct {
	*cluster.Cluster
	tree *queue.Tree
}

// Admit checks a request as SchedulerUtils.validateResourceRequest does, then rounds it. The leaf may be nil.
func Admit(c *cluster.Cluster, tree *queue.Tree, r request.Request, leaf *queue.Queue) Result {
	return (&admitter{Cluster: c, tree: tree}).admit(r, leaf)
}

// An Result is what the ResourceManager makes of one request.
type Result struct {
	Accepted  refusal.Verdict
	Refusal   *refusal.Refusal
	LimitedBy string
	// Container is the size after rounding. It is nil if the request is refused or a figure is unknown.
	Container *resource.Resource
	// Submitted is the size after the first rounding, which is what an ApplicationMaster takes of the AM share.
	Submitted resource.Resource
	// Maximum is what the request was held against.
	Maximum *resource.Resource
	// Raise would let a request through that is too large.
	Raise refusal.Change
	Steps []string
}

func (adm *admitter) admit(r request.Request, q *queue.Queue) Result {
	a := &adm.Allocation
	ad := Result{Steps: slices.Clone(r.Steps), Maximum: a.Effective}
	if q == nil {
		q = adm.plainQueue()
	}
	if q != nil && adm.checksQueueAllocation(r) && ad.Maximum != nil {
		ad.Maximum = nil
		if q.MaxAllocation != nil {
			lower := resource.MinEach(*a.Effective, *q.MaxAllocation)
			ad.Maximum = &lower
		}
	}
	refuse := func(refused *refusal.Refusal, word string) Result {
		ad.Accepted, ad.Refusal, ad.LimitedBy = refusal.No, refused, word
		return ad
	}
	switch {
	case r.Refusal != nil:
		return refuse(r.Refusal, limitedby.InvalidRequest)
	case r.Size == nil || ad.Maximum == nil:
		return ad
	}
	for _, name := range resource.OtherNames(*r.Size) {
		if !slices.Contains(a.Types, name) {
			why := cluster.UnlistedTypeRefusal(request.SettingFor(r, name),
				adm.Conf(conf.ResourceManager).Get(cluster.ResourceTypesKey), name, refusal.StopsJob)
			return refuse(&why, limitedby.InvalidRequest)
		}
	}
	checked := adm.AllTypes()
	if !adm.Has(release.ChecksEveryType) {
		checked = checked[:2]
	}
	for _, name := range checked {
		if r.Size.Get(name) < 0 {
			return refuse(adm.negativeRefusal(r, name, *ad.Maximum), limitedby.InvalidRequest)
		}
	}
	// The configured maximum goes first: larger nodes would not mend that.
	for _, maximum := range []resource.Resource{*a.Maximum, *ad.Maximum} {
		for _, name := range checked {
			if r.Size.Get(name) > maximum.Get(name) {
				why, limit := adm.oversizeRefusal(r, q, name, *ad.Maximum)
				ad.Raise = adm.raiseTo(limit, name, r.Size.Get(name))
				return refuse(why, limitedby.MaximumAllocation)
			}
		}
	}
	ad.Accepted = refusal.Yes
	if r.Unmanaged {
		// FiCaSchedulerApp charges the AM share one minimum allocation for it.
		ad.Container, ad.Steps = &resource.Resource{}, []string{"It is unmanaged: it runs in the client, and takes no container."}
		if a.Minimum != nil {
			ad.Submitted = *a.Minimum
		}
		return ad
	}
	if a.Increment != nil {
		adm.round(r, &ad)
	}
	if why := adm.emptyMaximumRefusal(r, q, ad.Container); why != nil {
		ad.Container = nil
		return refuse(why, limitedby.QueueMaximum)
	}
	return ad
}

// round sizes a container twice: as the request arrives, and in the scheduler's allocate.
func (adm *admitter) round(r request.Request, ad *Result) {
	a := &adm.Allocation
	// CapacityScheduler.allocate knows only the cluster's maximum.
	first, second := *a.Effective, *a.Effective
	switch {
	case adm.RunsFair():
		first, second = *ad.Maximum, *ad.Maximum
	case r.IsAM() && adm.Has(release.RoundsToQueueAllocation):
		first = *ad.Maximum
	}
	asked := *r.Size
	if r.IsAM() && adm.RunsFair() && adm.Has(release.FairRoundsAMByMemory) {
		asked = resource.Calculator{}.Normalize(asked, *a.Minimum, first, *a.Minimum)
		if !asked.Equal(*r.Size) {
			ad.Steps = append(ad.Steps, fmt.Sprintf("This release first makes an AM %s: whole minimum allocations (%s), with one vcore.",
				asked, a.Bounds[resource.MemoryType].Minimum.Where()))
		}
	}
	ad.Submitted = adm.Calculator().Normalize(asked, *a.Minimum, first, *a.Increment)
	ad.Container = new(adm.Calculator().Normalize(ad.Submitted, *a.Minimum, second, *a.Increment))
	ad.Steps = append(ad.Steps, adm.roundingSteps(asked, *ad.Container)...)
}

// plainQueue returns a nameless queue that sets no maximum allocation, or nil. What it inherits is lower
// than the scheduler's own maximum where capacity-scheduler.xml has the cluster's key.
func (adm *admitter) plainQueue() *queue.Queue {
	if adm.SchedulerKind != cluster.SchedulerCapacity || !adm.Has(release.ResourceTypes) || adm.Allocation.Maximum == nil {
		return nil
	}
	q := &queue.Queue{MaxAllocation: new(*adm.Allocation.Maximum)}
	for _, name := range adm.AllTypes() {
		if s := adm.tree.MaxAllocationSetting(q, name); s.IsSet() {
			amount, _ := s.Long(q.MaxAllocation.Get(name))
			*q.MaxAllocation = q.MaxAllocation.With(name, amount)
		}
	}
	return q
}

func (adm *admitter) checksQueueAllocation(r request.Request) bool {
	return adm.Has(release.ChecksQueueAllocation) || r.Kind == request.KindMap || r.Kind == request.KindReduce
}

func (adm *admitter) roundingSteps(asked, container resource.Resource) (steps []string) {
	a := &adm.Allocation
	for _, name := range adm.Calculator().Counted() {
		from, to := asked.Get(name), container.Get(name)
		least, step, bounds := a.Minimum.Get(name), a.Increment.Get(name), a.Bounds[name]
		rounded := resource.StepUp(max(from, least), step)
		switch {
		case from == to:
		case to < from:
			steps = append(steps,
				fmt.Sprintf("%s is cut to the maximum allocation of %d, with no error.", resource.AmountText(name, from), to))
		case to < rounded:
			steps = append(steps, fmt.Sprintf("%s would round up to %d (steps of %d, %s), and stops at the maximum allocation of %d.",
				resource.AmountText(name, from), rounded, step, bounds.Increment.Where(), to))
		case to == least:
			steps = append(steps, fmt.Sprintf("%s rounds up to the minimum allocation of %d (%s).",
				resource.AmountText(name, from), to, bounds.Minimum.Where()))
		default:
			steps = append(steps,
				fmt.Sprintf("%s rounds up to %d (steps of %d, %s).", resource.AmountText(name, from), to, step, bounds.Increment.Where()))
		}
	}
	if !a.Dominant && asked.VCores > 1 {
		counter := "DefaultResourceCalculator"
		if adm.SchedulerKind == cluster.SchedulerFIFO {
			counter = "the FIFO scheduler"
		}
		steps = append(steps, fmt.Sprintf("The %d vcores are ignored: %s counts memory only.", asked.VCores, counter))
	}
	return steps
}
