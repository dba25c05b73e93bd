package refresh

import (
	"maps"
	"slices"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/master"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
)

// changeScheduler is the plan for a change between the Fair and the Capacity Scheduler.
func (r *refresher) changeScheduler(next *master.Master) {
	r.Restart = true
	r.note("The %s scheduler (%s) takes over only when the ResourceManager restarts.",
		next.SchedulerKind, next.Conf(conf.ResourceManager).Get(cluster.SchedulerClassKey).Where())
}

// reload plays AllocationFileLoaderService.reloadAllocations, which takes nothing but the allocation file.
func (r *refresher) reload(next *master.Master) {
	view, err := master.Reread(reloadInput(r.running, next))
	if err != nil {
		r.note("The reload could not be worked out: %v.", err)
		return
	}
	for _, refused := range view.Log.Refusals {
		if refused.Effect == refusal.StopsStart {
			r.refuse(refused)
		}
	}
	switch {
	case len(r.Refusals) > 0:
		r.Accepted = refusal.No
		r.note("The Fair Scheduler only logs that, and keeps its queues. refreshQueues reports no error, and the next start fails.")
	case view.Log.Undecided || view.Fair() == nil || r.running.Fair() == nil:
		r.note("The reload depends on a file or a value that is unknown.")
	case r.running.Files[conf.FairAllocations] == nil && view.Files[conf.FairAllocations] != nil:
		r.Restart = true
		r.note("The ResourceManager looks for the allocation file only when it starts, and found none.")
	default:
		after := *view
		after.Scheduler = view.Fair().AfterReload(r.running.Fair())
		if path := after.Fair().Tree.TripsOver; path != "" {
			r.note("The reload applies the new settings, and then fails as it drops %s, which does not exist. "+
				"Queues that were removed may stay until a restart.", path)
			return
		}
		r.Accepted, r.After = refusal.Yes, &after
		r.noteLeftovers(view)
	}
}

// reloadInput returns the running input with next's allocation file, and next's overrides of that.
func reloadInput(m, next *master.Master) cluster.Input {
	in := m.Input
	in.Files, in.Overrides, in.Skipped = maps.Clone(in.Files), map[string]string{}, next.Input.Skipped
	if d := next.Input.Files[conf.FairAllocations]; d != nil {
		in.Files[conf.FairAllocations] = d
	}
	for key, value := range m.Input.Overrides {
		if !allocfile.IsOverrideKey(key) {
			in.Overrides[key] = value
		}
	}
	for key, value := range next.Input.Overrides {
		if allocfile.IsOverrideKey(key) {
			in.Overrides[key] = value
		}
	}
	return in
}

// noteLeftovers says where the reloaded scheduler differs from one that starts on the same file.
func (r *refresher) noteLeftovers(fromCold *master.Master) {
	queues := r.After.Fair().Tree
	if clash := queues.AtPath(queues.Clash); clash != nil && queues.Clash != fromCold.Fair().Tree.Clash {
		r.note("The reload leaves the policies of %s and the queues above it as they were: that of %s would not allow its new one.",
			clash.Path, clash.Parent.Path)
	}
	left := slices.DeleteFunc(slices.Clone(queues.Queues), func(q *queue.Queue) bool { return fromCold.Tree().AtPath(q.Path) != nil })
	switch {
	case len(left) == 0:
	case r.running.Has(release.FairRemovesQueues):
		r.note("A restart would drop %s, which a reload keeps.", queue.ListPaths(left))
	default:
		r.note("This release keeps %s until it restarts, each with a steady fair share and the file's defaults.", queue.ListPaths(left))
	}
}
