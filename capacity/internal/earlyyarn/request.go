package earlyyarn

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/admission"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/internal/ruleid"
)

// admit mirrors SchedulerUtils.normalizeRequest. The scheduler neither caps nor refuses a request;
// it is MapReduce's ApplicationMaster that kills a job whose tasks are too large (RMContainerAllocator.handle).
func (sc *Scheduler) admit(r request.Request) admission.Result {
	a := &sc.Allocation
	ad := admission.Result{Steps: slices.Clone(r.Steps), Maximum: a.Maximum}
	switch {
	case r.Refusal != nil:
		ad.Accepted, ad.Refusal, ad.LimitedBy = refusal.No, r.Refusal, limitedby.InvalidRequest
		return ad
	case a.Increment == nil && a.Minimum != nil && a.Minimum.MemoryMB == 0:
		ad.Accepted, ad.Refusal, ad.LimitedBy = refusal.No, new(sc.zeroMinimumRefusal()), limitedby.InvalidRequest
		return ad
	case r.Size == nil || a.Increment == nil || a.Maximum == nil:
		return ad
	}
	asked, step, bounds := r.Size.MemoryMB, a.Increment.MemoryMB, a.Bounds[resource.MemoryType]
	if (r.Kind == request.KindMap || r.Kind == request.KindReduce) && a.Minimum.MemoryMB > 0 && asked > 0 {
		asked = resource.StepUp(asked, a.Minimum.MemoryMB)
		if asked > a.Maximum.MemoryMB {
			ad.Accepted, ad.Refusal, ad.LimitedBy = refusal.No, sc.oversizeRefusal(r, asked), limitedby.MaximumAllocation
			return ad
		}
	}
	ad.Accepted, ad.Container = refusal.Yes, &resource.Resource{MemoryMB: resource.StepUp(max(asked, step), step)}
	if from, to := r.Size.MemoryMB, ad.Container.MemoryMB; from != to {
		where := bounds.Minimum.Where()
		if step != a.Minimum.MemoryMB {
			where = "fixed in this release's FIFO scheduler, whatever its minimum allocation"
		}
		ad.Steps = append(ad.Steps, fmt.Sprintf("%d MB rounds up to %d (steps of %d, %s).", from, to, step, where))
	}
	if r.Size.VCores > 1 {
		ad.Steps = append(ad.Steps, fmt.Sprintf("The %d vcores are ignored: Hadoop %s has none.", r.Size.VCores, sc.Release))
	}
	return ad
}

func (sc *Scheduler) oversizeRefusal(r request.Request, rounded int64) *refusal.Refusal {
	maximum, limit := sc.Allocation.Maximum.MemoryMB, sc.Allocation.Bounds[resource.MemoryType].Maximum
	refused := &refusal.Refusal{
		Code: ruleid.RequestAboveMaximum, Effect: refusal.StopsJob,
		Message: fmt.Sprintf("%s needs %d MB once rounded, more than the maximum allocation of %d MB (%s)",
			r.Subject(), rounded, maximum, limit.Where()),
		Hadoop: strings.ToUpper(r.Kind) +
			" capability required is more than the supported max container capability in the cluster. Killing the Job.",
		Remedy:  fmt.Sprintf("Ask for less, or raise %s to at least %d.", limit.Key, rounded),
		Setting: r.Memory, Related: []conf.Setting{limit},
	}
	if !r.Memory.IsSet() {
		refused.Setting, refused.Related = limit, nil
	}
	return refused
}
