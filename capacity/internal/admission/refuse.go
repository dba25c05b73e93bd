package admission

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

func (adm *admitter) negativeRefusal(r request.Request, name string, maximum resource.Resource) *refusal.Refusal {
	return &refusal.Refusal{
		Code: ruleid.RequestInvalid, Effect: refusal.StopsJob, Setting: request.SettingFor(r, name),
		Message: fmt.Sprintf("%s asks for %s, and a request cannot be negative", r.Subject(), resource.AmountText(name, r.Size.Get(name))),
		Hadoop:  adm.invalidRequestError(*r.Size, maximum, name),
		Remedy:  fmt.Sprintf("Ask for a positive amount. In Hadoop %s a negative one does not mean the default.", adm.Release),
	}
}

// oversizeRefusal blames the tightest of the cluster's maximum, the queue's, and the largest node that the request exceeds.
// It also returns that limit's setting.
func (adm *admitter) oversizeRefusal(r request.Request, q *queue.Queue,
	name string, maximum resource.Resource) (*refusal.Refusal, conf.Setting) {
	asked := r.Size.Get(name)
	refused := &refusal.Refusal{Code: ruleid.RequestAboveMaximum,
		Effect: refusal.StopsJob, Hadoop: adm.invalidRequestError(*r.Size, maximum, name)}
	var limit conf.Setting
	var what string
	switch configured := adm.Allocation.Maximum.Get(name); {
	case q != nil && adm.checksQueueAllocation(r) && asked > q.MaxAllocation.Get(name) && q.MaxAllocation.Get(name) < configured:
		limit = adm.tree.MaxAllocationSetting(q, name)
		what = fmt.Sprintf("the maximum allocation of %s (%s)", resource.AmountText(name, q.MaxAllocation.Get(name)), limit.Where())
		if q.Path != "" {
			what += " in " + q.Path
		}
	case asked > configured:
		limit = adm.Allocation.Bounds[name].Maximum
		what = fmt.Sprintf("the maximum allocation of %s (%s)", resource.AmountText(name, configured), limit.Where())
	default:
		g := adm.LargestGroup(name)
		refused.Code, limit = ruleid.RequestAboveNode, g.Sources[name]
		what = fmt.Sprintf("the largest node, whose %s (%s) caps the maximum allocation",
			resource.AmountText(name, g.Size.Get(name)), cluster.SizeSource(g, name))
	}
	refused.Message = fmt.Sprintf("%s asks for %s, more than %s", r.Subject(), resource.AmountText(name, asked), what)
	refused.Remedy = adm.oversizeRemedy(r, name, maximum, limit)
	if name == resource.MemoryType && asked > adm.Allocation.Effective.MemoryMB {
		refused.Hadoop = cmp.Or(request.SparkError(r, adm.Allocation.Effective.MemoryMB), refused.Hadoop)
	}
	if _, change, ok := request.ShrinkSpark(r, maximum.MemoryMB); ok && name == resource.MemoryType && change.Setting.IsSet() {
		refused.Changes = []refusal.Change{change}
	}
	blamed := []conf.Setting{request.SettingFor(r, name), limit}
	switch {
	case name != resource.MemoryType:
	case blamed[0].Key != r.Memory.Key:
		blamed = slices.Insert(blamed, 1, r.Memory)
	case !r.Memory.IsSet() && r.Opts.IsSet() && len(r.Steps) > 0 && (r.Kind == request.KindMap || r.Kind == request.KindReduce):
		blamed = []conf.Setting{r.Opts, r.Memory, limit}
	}
	if !blamed[0].IsSet() {
		slices.Reverse(blamed)
	}
	blamed = slices.DeleteFunc(blamed, func(s conf.Setting) bool { return s.Key == "" })
	if len(blamed) > 0 {
		refused.Setting, refused.Related = blamed[0], blamed[1:]
	}
	return refused, limit
}

func (adm *admitter) oversizeRemedy(r request.Request, name string, maximum resource.Resource, limit conf.Setting) string {
	asked := r.Size.Get(name)
	shrink := "Ask for at most " + resource.AmountText(name, maximum.Get(name))
	if words, _, ok := request.ShrinkSpark(r, maximum.MemoryMB); ok && name == resource.MemoryType {
		shrink = words
	}
	if limit.Key == "" {
		return fmt.Sprintf("%s, or use nodes with %s.", shrink, resource.AmountText(name, asked))
	}
	remedy := fmt.Sprintf("%s, or raise %s to at least %d.", shrink, limit.Key, asked)
	if g := adm.LargestGroup(name); g != nil && g.Size.Get(name) < asked && g.Sources[name].Key != limit.Key {
		remedy += fmt.Sprintf(" The nodes would have to grow too: the largest has %s (%s).",
			resource.AmountText(name, g.Size.Get(name)), cluster.SizeSource(g, name))
	}
	return remedy
}

// raiseTo returns the change that lifts a maximum to an amount, in whole steps. A queue's list of amounts is left to its owner.
func (adm *admitter) raiseTo(limit conf.Setting, name string, amount int64) refusal.Change {
	if limit.Key == "" || limit.Key == queue.FairContainerMaximum || adm.Allocation.Increment == nil ||
		strings.Contains(limit.Value, "=") || strings.HasPrefix(limit.Key, "yarn.nodemanager.") {
		return refusal.Change{}
	}
	return refusal.Change{Setting: limit, Value: fmt.Sprint(resource.StepUp(amount, adm.Allocation.Increment.Get(name)))}
}

func (adm *admitter) invalidRequestError(size, maximum resource.Resource, name string) string {
	switch asked := size.Get(name); {
	case adm.Has(release.NamesRefusalCause) && asked < 0:
		return fmt.Sprintf(
			"Invalid resource request! Cannot allocate containers as requested resource is less than 0! Requested resource type=[%s]", name)
	case adm.Has(release.NamesRefusalCause):
		return fmt.Sprintf(
			"Invalid resource request! Cannot allocate containers as requested resource is greater than maximum allowed allocation. "+
				"Requested resource type=[%s], Requested resource=%s, maximum allowed allocation=%s",
			name, resource.JavaString(size), resource.JavaString(maximum))
	case adm.Has(release.ChecksEveryType):
		return fmt.Sprintf("Invalid resource request, requested resource type=[%s] < 0 or greater than maximum allowed allocation. "+
			"Requested resource=%s, maximum allowed allocation=%s", name, resource.JavaString(size), resource.JavaString(maximum))
	case name == resource.VCoresType:
		return fmt.Sprintf("Invalid resource request, requested virtual cores < 0, or requested virtual cores > max configured, "+
			"requestedVirtualCores=%d, maxVirtualCores=%d", asked, maximum.VCores)
	}
	return fmt.Sprintf(
		"Invalid resource request, requested memory < 0, or requested memory > max configured, requestedMemory=%d, maxMemory=%d",
		size.MemoryMB, maximum.MemoryMB)
}

// emptyMaximumRefusal mirrors FairScheduler.validateResourceRequests, which sees an ApplicationMaster's request once it is rounded.
func (adm *admitter) emptyMaximumRefusal(r request.Request, q *queue.Queue, container *resource.Resource) *refusal.Refusal {
	if q == nil || q.Fair == nil || q.Fair.Maximum == nil || !adm.Has(release.FairRefusesEmptyMaximum) {
		return nil
	}
	size := r.Size
	if r.IsAM() && container != nil {
		size = container
	}
	for _, name := range adm.AllTypes() {
		if q.Fair.Maximum.Get(name) == 0 && size.Get(name) > 0 {
			s := q.Fair.Setting(queue.FairMaximum)
			return &refusal.Refusal{
				Code: ruleid.RequestAboveMaximum, Effect: refusal.StopsJob, Setting: s,
				Message: fmt.Sprintf("%s asks for %s, and %s may hold none (%s, %s)",
					r.Subject(), resource.AmountText(name, size.Get(name)), q.Path, s.Key, s.Where()),
				Hadoop: "has zero amount of resource for a requested resource!",
				Remedy: fmt.Sprintf("Give %s an amount of %s above 0.", s.Key, name),
			}
		}
	}
	return nil
}
