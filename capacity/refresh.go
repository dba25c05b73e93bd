package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// A RefreshPlan is what -refreshQueues does with a change, on a cluster whose stopped queues have drained.
type RefreshPlan struct {
	Accepted Verdict
	Refusals []Refusal
	// Restart is set if no series of refreshes gets there.
	Restart bool
	// InStore is set if the queues are in a configuration store, which takes changes by another way.
	InStore bool
	// Steps lead to the new configuration where one refresh does not, a sentence each.
	Steps []string
	// Notes say what the verdict assumes, or why there is none, a sentence each.
	Notes []string
	// After is the cluster once refreshed: the new queues, with all that only a restart changes as it was.
	// It is nil if that is unknown.
	After *Model
}

// Refresh says whether a cluster that runs on m accepts next through yarn rmadmin -refreshQueues, and if not, why.
func (m *Model) Refresh(next *Model) (Verdict, []Refusal) {
	plan := m.PlanRefresh(next)
	return plan.Accepted, plan.Refusals
}

// RefreshCommand returns the release's command that re-reads the queues, or "" if it has none.
func (m *Model) RefreshCommand() string {
	switch {
	case !m.release.Has(release.QueueRefresh):
		return ""
	case m.release.Has(release.MRv1):
		return "hadoop mradmin -refreshQueues"
	}
	return "yarn rmadmin -refreshQueues"
}

func (m *Model) masterName() string {
	if m.release.Has(release.MRv1) {
		return "JobTracker"
	}
	return "ResourceManager"
}

// A refresher plays a refresh of the running model to the one that the scheduler reads.
type refresher struct {
	RefreshPlan
	running, view *Model
	// toStop are queues that must be stopped and drained first. Of those, toReplace must also go before they come back.
	toStop, toReplace []*Queue
}

// PlanRefresh works out whether a cluster that runs on m takes next without a restart, and how to get there if not.
func (m *Model) PlanRefresh(next *Model) RefreshPlan {
	r := &refresher{running: m}
	store := m.configurationStore()
	switch {
	case m.release != next.release:
		r.note("A change of release needs a restart of every daemon.")
	case !m.release.Has(release.QueueRefresh):
		r.note("%s cannot refresh its queues: every change to them needs a restart of the JobTracker.", m.Release)
	case m.Starts == No || !m.Loads:
		r.note("The old configuration does not start, so there is no %s to refresh.", m.masterName())
	case m.Scheduler == SchedulerFIFO:
		r.Accepted = Yes
		r.note("The FIFO scheduler has no queues, so a refresh changes nothing.")
	case m.Scheduler != SchedulerCapacity:
		r.note("Only the capacity scheduler's refresh is modelled.")
	case store.Value != "":
		r.refuse(Refusal{Code: ruleid.RefreshStore, Setting: store, Message: fmt.Sprintf("the queues are kept in the %s store, which a refresh does not read", store.Value),
			Remedy: "Make the change with yarn schedulerconf.", Hadoop: "Scheduler configuration is mutable. refreshQueues is not allowed in this scenario."})
		r.Accepted, r.InStore = No, true
		r.Steps = []string{"Make the same changes with yarn schedulerconf, or through /ws/v1/cluster/scheduler-conf."}
	default:
		r.play(next)
	}
	return r.RefreshPlan
}

// configurationStore returns the zero Setting where the queues are in a file.
func (m *Model) configurationStore() Setting {
	if !m.Loads || !m.release.Has(release.RefreshRefusedByStore) {
		return Setting{}
	}
	if s := m.Conf(ResourceManager).Get("yarn.scheduler.configuration.store.class"); s.Value != "file" && s.Needs == "" {
		return s
	}
	return Setting{}
}

func (r *refresher) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *refresher) refuse(refusal Refusal) {
	refusal.Effect = StopsRefresh
	r.Refusals = append(r.Refusals, refusal)
}

func (r *refresher) play(next *Model) {
	in := r.running.refreshInput(next)
	view, err := resolve(in, true)
	if err != nil {
		r.note("The refresh could not be worked out: %v.", err)
		return
	}
	r.view = view
	if view.Loads {
		r.checkResourceTypes()
	}
	if view.release.Has(release.RefreshChecksChildrenAgain) && len(view.Queues) > 0 {
		r.recheckChildren()
	}
	if !r.Restart {
		r.takeRefusals(next)
	}
	unsound := len(r.Refusals) > 0 && !r.Restart
	known := true
	if view.Loads && len(view.Queues) > 0 && !r.Restart {
		r.checkQueues()
		known = r.checkModeSwitch()
		r.After = r.running.withRunningBounds(in, view)
		if r.After != nil && r.running.release.Has(release.RefreshRemovesStopped) {
			r.carryStates()
		}
	}
	switch {
	case len(r.Refusals) > 0:
		r.Accepted = No
		r.planSteps(next, unsound)
	case !known || view.undecided || !view.Loads || r.running.placement.partialTree:
		r.note("The refresh hangs on a value that is unknown.")
	default:
		r.Accepted = Yes
	}
}

// takeRefusals keeps those of the view's refusals that the scheduler meets again when it re-initializes.
func (r *refresher) takeRefusals(next *Model) {
	type identity struct{ code, key string }
	fromCold := map[identity]bool{}
	for _, refusal := range next.Refusals {
		fromCold[identity{refusal.Code, refusal.Setting.Key}] = true
	}
	for i, refusal := range r.view.Refusals {
		key := refusal.Setting.Key
		met := !r.view.Loads || r.view.RefreshReads(key) || allocationKey(key) || r.view.chosenPolicyClass(key) ||
			i >= r.view.firstQueueRefusal && key == ""
		if refusal.Effect != StopsStart || !met {
			continue
		}
		if !fromCold[identity{refusal.Code, key}] {
			refusal.Message = "on a refresh, though not from cold, " + refusal.Message
			refusal.Remedy = strings.TrimSpace(refusal.Remedy + " " + r.running.refreshSources())
		}
		r.refuse(refusal)
	}
}

func (r *refresher) checkResourceTypes() {
	before, after := r.running.Allocation.Types, r.view.Allocation.Types
	i := slices.IndexFunc(after, func(name string) bool { return !slices.Contains(before, name) })
	if i < 0 || !r.running.release.Has(release.RefreshReadsAfresh) {
		return
	}
	r.Restart = true
	r.refuse(Refusal{Code: ruleid.RefreshResourceType, Setting: r.view.Conf(QueueScheduler).Get("yarn.resource-types"),
		Message: fmt.Sprintf("the running ResourceManager does not know the resource type %s", after[i]),
		Remedy:  "Restart the ResourceManager.", Hadoop: fmt.Sprintf("Unknown resource '%s'", after[i])})
}

func (r *refresher) planSteps(next *Model, unsound bool) {
	step := func(format string, args ...any) { r.Steps = append(r.Steps, fmt.Sprintf(format, args...)) }
	command, master := r.running.RefreshCommand(), r.running.masterName()
	if unsound && next.Starts != No {
		r.Restart = true
	} else if unsound || next.Starts == No && r.Restart {
		step("Mend the errors in the new configuration.")
	}
	if len(r.toStop) > 0 {
		paths := make([]string, len(r.toStop))
		for i, q := range r.toStop {
			paths[i] = q.Path
		}
		step("Stop: in the old configuration, set the state of %s, and of any queues below, to STOPPED, and run %s.", strings.Join(paths, ", "), command)
		step("Drain: wait until the jobs there have finished, or move or kill them.")
	}
	switch {
	case r.Restart:
		step("Install the new configuration and restart the %s.", master)
	case len(r.toReplace) > 0:
		step("Remove: take %s out of the old configuration, give its capacity to another queue, and run %s.", listQueuePaths(r.toReplace), command)
		fallthrough
	case len(r.toStop) > 0 || !unsound:
		step("Install the new configuration and run %s.", command)
	}
}
