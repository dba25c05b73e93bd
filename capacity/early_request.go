package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/ruleid"
)

// earlyRequests returns the MapReduce requests of early YARN, which have memory alone.
func (m *Model) earlyRequests() []Request {
	am := m.readRequest(KindAM, JobClient)
	am.Memory, am.Opts = am.conf.Get(amResourcePrefix+"mb"), am.conf.Get("yarn.app.mapreduce.am.command-opts")
	am.size.MemoryMB = am.integer(am.Memory, 2048)
	if am.Opts.Known() {
		am.HeapMB = heapMegabytes(am.Opts.Text("-Xmx1536m"))
	}
	return []Request{m.earlyTaskRequest(KindMap), m.earlyTaskRequest(KindReduce), am.finish()}
}

func (m *Model) earlyTaskRequest(kind string) Request {
	r := m.readRequest(kind, JobClient)
	r.Memory = r.conf.Get("mapreduce." + kind + ".memory.mb")
	r.Opts = r.firstExisting("mapreduce."+kind+".java.opts", "mapred.child.java.opts")
	r.size.MemoryMB = r.integer(r.Memory, 1024)
	if r.Opts.Known() {
		r.HeapMB = heapMegabytes(r.Opts.Value)
	}
	return r.finish()
}

// admitEarly mirrors SchedulerUtils.normalizeRequest. The scheduler neither caps nor refuses a request;
// it is MapReduce's ApplicationMaster that kills a job whose tasks are too large (RMContainerAllocator.handle).
func (m *Model) admitEarly(r Request) admission {
	a := &m.Allocation
	ad := admission{steps: slices.Clone(r.Steps), maximum: a.Maximum}
	switch {
	case r.Refusal != nil:
		ad.accepted, ad.refusal, ad.limitedBy = No, r.Refusal, LimitInvalidRequest
		return ad
	case a.Increment == nil && a.Minimum != nil && a.Minimum.MemoryMB == 0:
		ad.accepted, ad.refusal, ad.limitedBy = No, new(m.earlyZeroMinimum()), LimitInvalidRequest
		return ad
	case r.Size == nil || a.Increment == nil || a.Maximum == nil:
		return ad
	}
	asked, step, bounds := r.Size.MemoryMB, a.Increment.MemoryMB, a.Bounds[MemoryType]
	if (r.Kind == KindMap || r.Kind == KindReduce) && a.Minimum.MemoryMB > 0 && asked > 0 {
		if asked = stepUp(asked, a.Minimum.MemoryMB); asked > a.Maximum.MemoryMB {
			ad.accepted, ad.refusal, ad.limitedBy = No, m.earlyOversize(r, asked), LimitMaximumAllocation
			return ad
		}
	}
	ad.accepted, ad.container = Yes, &Resource{MemoryMB: stepUp(max(asked, step), step)}
	if from, to := r.Size.MemoryMB, ad.container.MemoryMB; from != to {
		where := bounds.Minimum.Where()
		if step != a.Minimum.MemoryMB {
			where = "fixed in this release's FIFO scheduler, whatever its minimum allocation"
		}
		ad.steps = append(ad.steps, fmt.Sprintf("%d MB rounds up to %d (steps of %d, %s).", from, to, step, where))
	}
	if r.Size.VCores > 1 {
		ad.steps = append(ad.steps, fmt.Sprintf("The %d vcores are ignored: Hadoop %s has none.", r.Size.VCores, m.Release))
	}
	return ad
}

func (m *Model) earlyOversize(r Request, rounded int64) *Refusal {
	maximum, limit := m.Allocation.Maximum.MemoryMB, m.Allocation.Bounds[MemoryType].Maximum
	refusal := &Refusal{
		Code: ruleid.RequestAboveMaximum, Effect: StopsJob,
		Message: fmt.Sprintf("%s needs %d MB once rounded, more than the maximum allocation of %d MB (%s)", r.Subject(), rounded, maximum, limit.Where()),
		Hadoop:  strings.ToUpper(r.Kind) + " capability required is more than the supported max container capability in the cluster. Killing the Job.",
		Remedy:  fmt.Sprintf("Ask for less, or raise %s to at least %d.", limit.Key, rounded),
		Setting: r.Memory, Related: []Setting{limit},
	}
	if !r.Memory.IsSet() {
		refusal.Setting, refusal.Related = limit, nil
	}
	return refusal
}
