// Package refresh works out what -refreshQueues does with a changed configuration.
package refresh

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/master"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// A Plan is what -refreshQueues does with a change, on a cluster whose stopped queues have drained.
// capacity.RefreshPlan describes its fields.
type Plan struct {
	Accepted refusal.Verdict
	Refusals []refusal.Refusal
	Restart  bool
	InStore  bool
	Steps    []string
	Notes    []string
	After    *master.Master
}

// A refresher plays a refresh of the running model to the one that the scheduler reads.
type refresher struct {
	Plan
	running, view *master.Master
	// toStop are queues that must be stopped and drained first. Of those, toReplace must also go before they come back.
	toStop, toReplace []*queue.Queue
}

// NewPlan works out whether a cluster that runs on m takes next without a restart, and how to get there if not.
func NewPlan(m *master.Master, next *master.Master) Plan {
	r := &refresher{running: m}
	store := configurationStore(m)
	switch {
	case m.Release != next.Release:
		r.note("A change of release needs a restart of every daemon.")
	case !m.Has(release.QueueRefresh):
		r.note("%s cannot refresh its queues: every change to them needs a restart of the JobTracker.", m.Release)
	case m.Starts == refusal.No || !m.Loads:
		r.note("The old configuration does not start, so there is no %s to refresh.", daemonOf(m.Set).name)
	case m.HasQueues() && next.HasQueues() && m.SchedulerKind != next.SchedulerKind:
		r.changeScheduler(next)
	case m.RunsFair():
		r.reload(next)
	case m.SchedulerKind == cluster.SchedulerFIFO:
		r.Accepted = refusal.Yes
		r.note("The FIFO scheduler has no queues, so a refresh changes nothing.")
	case m.SchedulerKind != cluster.SchedulerCapacity:
		r.note("This scheduler's refresh is not modelled.")
	case store.Value != "":
		r.refuse(refusal.Refusal{Code: ruleid.RefreshStore, Setting: store,
			Message: fmt.Sprintf("the queues are kept in the %s store, which a refresh does not read", store.Value),
			Remedy:  "Make the change with yarn schedulerconf.",
			Hadoop:  "Scheduler configuration is mutable. refreshQueues is not allowed in this scenario."})
		r.Accepted, r.InStore = refusal.No, true
		r.Steps = []string{"Make the same changes with yarn schedulerconf, or through /ws/v1/cluster/scheduler-conf."}
	default:
		r.play(next)
	}
	return r.Plan
}

// configurationStore returns the zero Setting where the queues are in a file.
func configurationStore(m *master.Master) conf.Setting {
	if !m.Loads || !m.Has(release.RefreshRefusedByStore) {
		return conf.Setting{}
	}
	if s := m.Conf(conf.ResourceManager).Get("yarn.scheduler.configuration.store.class"); s.Value != "file" && s.Needs == "" {
		return s
	}
	return conf.Setting{}
}

func (r *refresher) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *refresher) refuse(refused refusal.Refusal) {
	refused.Effect = refusal.StopsRefresh
	r.Refusals = append(r.Refusals, refused)
}

func (r *refresher) play(next *master.Master) {
	in := refreshInput(r.running, next)
	view, err := master.Reread(in)
	if err != nil {
		r.note("The refresh could not be worked out: %v.", err)
		return
	}
	r.view = view
	if view.Loads {
		r.checkResourceTypes()
	}
	if view.Has(release.RefreshChecksChildrenAgain) && len(view.Tree().Queues) > 0 && view.Starts != refusal.No {
		for _, refused := range view.Capacity().Shares.RecheckChildren(r.running.Tree(), view.Log) {
			r.refuse(refused)
		}
	}
	if !r.Restart {
		r.takeRefusals(next)
	}
	hasErrors := len(r.Refusals) > 0 && !r.Restart
	known := true
	if view.Loads && len(view.Tree().Queues) > 0 && !r.Restart {
		r.checkQueues()
		known = r.checkModeSwitch()
		r.After = withRunningBounds(r.running, in, view)
		if r.After != nil && r.running.Has(release.RefreshRemovesStopped) {
			r.carryStates()
		}
	}
	switch {
	case len(r.Refusals) > 0:
		r.Accepted = refusal.No
		r.planSteps(next, hasErrors)
	case !known || view.Log.Undecided || !view.Loads || r.running.Tree().Partial():
		r.note("The refresh depends on a value that is unknown.")
	default:
		r.Accepted = refusal.Yes
	}
}

// takeRefusals keeps those of the view's refusals that the scheduler meets again when it re-initializes.
func (r *refresher) takeRefusals(next *master.Master) {
	type identity struct{ code, key string }
	fromCold := map[identity]bool{}
	for _, why := range next.Log.Refusals {
		fromCold[identity{why.Code, why.Setting.Key}] = true
	}
	for i, refused := range r.view.Log.Refusals {
		key := refused.Setting.Key
		met := !r.view.Loads || Reads(r.view, key) || allocationKey(key) || chosenPolicyClass(r.view, key) ||
			i >= r.view.FirstQueueRefusal && key == ""
		if refused.Effect != refusal.StopsStart || !met {
			continue
		}
		if !fromCold[identity{refused.Code, key}] {
			refused.Message = "on a refresh, though not from cold, " + refused.Message
			refused.Remedy = strings.TrimSpace(refused.Remedy + " " + refreshSources(r.running))
		}
		r.refuse(refused)
	}
}

func (r *refresher) checkResourceTypes() {
	before, after := r.running.Allocation.Types, r.view.Allocation.Types
	i := slices.IndexFunc(after, func(name string) bool { return !slices.Contains(before, name) })
	if i < 0 || !r.running.Has(release.RefreshReadsAfresh) {
		return
	}
	r.Restart = true
	r.refuse(refusal.Refusal{Code: ruleid.RefreshResourceType, Setting: r.view.Conf(conf.QueueScheduler).Get("yarn.resource-types"),
		Message: fmt.Sprintf("the running ResourceManager does not know the resource type %s", after[i]),
		Remedy:  "Restart the ResourceManager.", Hadoop: fmt.Sprintf("Unknown resource '%s'", after[i])})
}

func (r *refresher) planSteps(next *master.Master, hasErrors bool) {
	step := func(format string, args ...any) { r.Steps = append(r.Steps, fmt.Sprintf(format, args...)) }
	command, process := Command(r.running), daemonOf(r.running.Set).name
	if hasErrors && next.Starts != refusal.No {
		r.Restart = true
	} else if hasErrors || next.Starts == refusal.No && r.Restart {
		step("Mend the errors in the new configuration.")
	}
	if len(r.toStop) > 0 {
		paths := make([]string, len(r.toStop))
		for i, q := range r.toStop {
			paths[i] = q.Path
		}
		step("Stop: in the old configuration, set the state of %s, and of any queues below, to STOPPED, and run %s.",
			strings.Join(paths, ", "), command)
		step("Drain: wait until the jobs there have finished, or move or kill them.")
	}
	switch {
	case r.Restart:
		step("Install the new configuration and restart the %s.", process)
	case len(r.toReplace) > 0:
		step("Remove: take %s out of the old configuration, give its capacity to another queue, and run %s.",
			queue.ListPaths(r.toReplace), command)
		fallthrough
	case len(r.toStop) > 0 || !hasErrors:
		step("Install the new configuration and run %s.", command)
	}
}
