package predict

import (
	"caplint/capacity/internal/admission"
	"caplint/capacity/internal/fairsched/tree"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// stageAM checks and rounds an ApplicationMaster's request. The ResourceManager holds it against the
// maxContainerAllocation of a queue that exists beforehand: the one asked for or, from 3.3 on, the job's own.
// The scheduler then cuts it to that of the leaf.
func stageAM(before *tree.Tree, asked string, leaf *queue.Queue, r request.Request) admission.Result {
	if before.Has(release.FairPlacesFirst) {
		asked = leaf.Path
	}
	checked := *leaf
	checked.MaxAllocation = before.Cluster.Allocation.Maximum
	if q := before.AtPath(tree.WithRoot(asked)); q != nil {
		checked.MaxAllocation = q.MaxAllocation
	}
	am := admission.Admit(before.Cluster, before.Tree, fit.AsAM(r), &checked)
	if am.Container != nil && leaf.MaxAllocation != nil {
		am.Container = new(resource.MinEach(*am.Container, *leaf.MaxAllocation))
	}
	return am
}

// isPlayable reports whether a container's size is known, and takes up room.
func isPlayable(size *resource.Resource) bool {
	return size != nil && !resource.IsZero(*size) && resource.FitsIn(resource.Resource{}, *size)
}

// asksForLabel reports whether the job names a node label.
func asksForLabel(job fit.Job) bool {
	return job.Label != "" || job.AM.Label.Text("") != "" || job.Task.Label.Text("") != ""
}

const (
	labelsNotModelled     = "The job asks for a node label, which is not modelled: the Fair Scheduler does not schedule by labels."
	stateNotModelled      = "A saved reply is not modelled under the Fair Scheduler, so the counts are unknown."
	preemptionNotModelled = "Preemption is on, and is not modelled under the Fair Scheduler: these are the counts before it acts."
	unknownSetting        = "The counts are unknown: they depend on a setting that is invalid or unknown. caplint lint names it."
)

// whyUnknown says why a cluster cannot be played.
func whyUnknown(t *tree.Tree) string {
	if t.Cluster.Total() == nil {
		return fit.NodesUnknown
	}
	return unknownSetting
}
