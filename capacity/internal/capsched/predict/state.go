package predict

import (
	"fmt"
	"slices"

	"caplint/capacity/internal/capsched/allocate"
	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/capacity/internal/scheduler"
	"caplint/capacity/internal/submission"
	"caplint/capacity/internal/workload"
	"caplint/internal/phrase"
)

// withLeavesOf returns the scheduler with each leaf of a state in it, auto-created if need be. It fails for a state that does not fit.
func withLeavesOf(c *cluster.Cluster, s scheduler.Scheduler, state *fit.State) (scheduler.Scheduler, error) {
	if state == nil || s.Queues().Partial() {
		return s, nil
	}
	applications := 0
	for _, leaf := range state.Leaves {
		if s.Queues().AtPath(leaf.Path) == nil {
			_, s = s.Place(submission.Submission{Queue: leaf.Path})
		}
		switch q := s.Queues().AtPath(leaf.Path); {
		case q == nil || !q.Leaf:
			return nil, fmt.Errorf("%s has applications in %s, which is no leaf of this configuration", state.Source, leaf.Path)
		case c.Total() != nil && c.PartitionIndex(leaf.Partition) < 0:
			return nil, fmt.Errorf("%s has containers on nodes labelled %s; describe those with --nodes COUNT,label=%[2]s",
				state.Source, leaf.Partition)
		}
		for _, u := range leaf.Users {
			applications += min(u.Active, fit.MaxRunning+1) + min(u.Waiting, fit.MaxRunning+1)
		}
	}
	if applications > fit.MaxRunning {
		return nil, fmt.Errorf("%s has more than the %d applications that caplint takes", state.Source, fit.MaxRunning)
	}
	return s, nil
}

// stateNotes say what a saved reply leaves unknown.
func stateNotes(c *cluster.Cluster, state *fit.State) []string {
	notes := []string{state.Source + " gives totals by queue and user, not the size, node or age of each container, nor whose the " +
		"pending ones are. caplint takes average sizes, spreads them over the nodes, and lets nothing finish."}
	if total := c.Partitions[0].Total; state.Total != nil && state.Total.MemoryMB != total.MemoryMB {
		notes = append(notes, fmt.Sprintf("%s was saved from a cluster of %s, and these nodes have %s.",
			state.Source, phrase.Memory(state.Total.MemoryMB), phrase.Memory(total.MemoryMB)))
	}
	return notes
}

// restore fills an idle cluster with applications that add up to the state.
func restore(s *allocate.Simulation, tree *queue.Tree, state *fit.State) error {
	containers := int64(0)
	for _, leaf := range state.Leaves {
		q := tree.AtPath(leaf.Path)
		if q == nil || s.Queue(q) == nil {
			return errInvalid
		}
		r := newRestorer(s, s.Queue(q), leaf)
		containers += r.tasks
		if containers > workload.MaxContainers {
			return fmt.Errorf("%s has more than the %d containers that caplint takes", state.Source, workload.MaxContainers)
		}
		if slices.ContainsFunc(leaf.Users, func(u fit.UserState) bool { return !r.restoreUser(u) }) {
			return fmt.Errorf("%s holds more than these nodes have%s. Describe them all with --nodes",
				state.Source, phrase.InPartition(leaf.Partition))
		}
	}
	return nil
}

// A restorer makes up the applications of one leaf in one partition.
type restorer struct {
	*allocate.Simulation
	leaf      *allocate.QueueState
	partition int
	step      resource.Resource
	// am is the size of an ApplicationMaster that waits, and task that of a pending container.
	am, task resource.Resource
	// tasks counts the containers that are no ApplicationMasters, which hold taskMB together.
	tasks, taskMB int64
	// pending and reserved are what has yet to be dealt out, to that many askers.
	pending, askers int64
	reserved        resource.Resource
	// everyoneAsks is set where the reply does not say who does.
	everyoneAsks bool
}

func newRestorer(s *allocate.Simulation, q *allocate.QueueState, leaf fit.LeafState) *restorer {
	r := &restorer{Simulation: s, leaf: q, partition: s.PartitionIndex(leaf.Partition), step: *s.Allocation.Minimum,
		reserved: leaf.Reserved}
	r.everyoneAsks = !slices.ContainsFunc(leaf.Users, func(u fit.UserState) bool { return u.Asks && u.Active > 0 })
	var used, ams resource.Resource
	var active int64
	for _, u := range leaf.Users {
		used, ams, active = resource.Add(used, u.Used), resource.Add(ams, u.AMUsed), active+int64(u.Active)
	}
	r.am = r.mean(ams, active)
	var placedAMs, askedAMs int64
	for _, u := range leaf.Users {
		placed := r.placedAMs(u)
		placedAMs, askedAMs = placedAMs+placed, askedAMs+int64(u.Active+u.Waiting)-placed
		if r.asks(u) {
			r.askers++
		}
	}
	tasks := resource.AtLeastZero(resource.Subtract(used, resource.Add(leaf.Reserved, resource.Times(r.am, placedAMs))))
	r.taskMB, r.tasks = tasks.MemoryMB, int64(leaf.Containers)-placedAMs
	if r.tasks <= 0 {
		r.tasks = r.taskMB / r.step.MemoryMB
	}
	pending := resource.AtLeastZero(resource.Subtract(leaf.Pending, resource.Times(r.am, askedAMs)))
	r.task = r.mean(tasks, r.tasks)
	if n := int64(leaf.PendingContainers) - askedAMs; n > 0 {
		r.task = r.mean(pending, n)
	}
	r.pending = min(pending.MemoryMB/r.task.MemoryMB, allItCanGet)
	return r
}

// mean is the size of one of n containers, in whole steps.
func (r *restorer) mean(total resource.Resource, n int64) resource.Resource {
	each := resource.Map(total, func(amount int64) int64 { return amount / max(n, 1) })
	return resource.MaxEach(r.Calculator().RoundDown(each, r.step), r.step)
}

// placedAMs counts the user's ApplicationMasters that have a container. The others have been activated, and wait for one.
func (r *restorer) placedAMs(u fit.UserState) int64 {
	return min(int64(u.Active), u.Used.MemoryMB/r.mean(u.AMUsed, int64(u.Active)).MemoryMB)
}

func (r *restorer) asks(u fit.UserState) bool {
	return (u.Asks || r.everyoneAsks) && u.Used.MemoryMB > 0
}

// restoreUser reports false if the nodes have no room for what the user holds.
func (r *restorer) restoreUser(state fit.UserState) bool {
	u, am, placed := r.User(r.leaf, state.Name), r.mean(state.AMUsed, int64(state.Active)), r.placedAMs(state)
	if state.Active == 0 {
		am = r.am
	}
	held := resource.AtLeastZero(resource.Subtract(state.Used, resource.Times(am, placed)))
	pending := int64(0)
	if r.asks(state) {
		// What is reserved is asked for again.
		reserved := resource.MinEach(held, r.reserved)
		held, r.reserved = resource.Subtract(held, reserved), resource.Subtract(r.reserved, reserved)
		pending = r.pending / r.askers
		r.pending, r.askers = r.pending-pending, r.askers-1
	}
	job := &allocate.Job{Queue: r.leaf, AM: r.Ask(am, r.partition, false), AMCharge: am,
		Task: r.Ask(r.task, r.partition, r.partition == 0 && sharesNodes(r.Cluster))}
	tasks := r.split(held)
	if placed == 0 && len(tasks) > 0 {
		// Their ApplicationMasters run in another partition, or outside the cluster.
		elsewhere := &allocate.Job{Queue: r.leaf, AM: job.AM, Task: job.Task, Unmanaged: true}
		if !r.Restore(elsewhere, u, allocate.Found{Tasks: tasks, Pending: int(pending)}) {
			return false
		}
	}
	for i := range int64(state.Active + state.Waiting) {
		found := allocate.Found{Waits: i >= int64(state.Active), HasAM: i < placed}
		if n := int64(len(tasks)); found.HasAM {
			found.Tasks, found.Pending = tasks[n*i/placed:n*(i+1)/placed], int(pending*(i+1)/placed-pending*i/placed)
		}
		if !r.Restore(job, u, found) {
			return false
		}
	}
	return true
}

// split cuts an amount into containers of about the leaf's average size, which add up to it.
func (r *restorer) split(total resource.Resource) []resource.Resource {
	steps := total.MemoryMB / r.step.MemoryMB
	if steps == 0 {
		return nil
	}
	n := min(max(int64(float64(r.tasks)*float64(total.MemoryMB)/float64(max(r.taskMB, 1))+0.5), 1), steps, workload.MaxContainers)
	sizes := make([]resource.Resource, n)
	for i := range n {
		part := func(amount int64) int64 { return amount/n + (amount%n+i)/n }
		sizes[i] = resource.Map(total, part)
		sizes[i].MemoryMB = part(steps) * r.step.MemoryMB
	}
	sizes[0].MemoryMB += total.MemoryMB % r.step.MemoryMB
	return sizes
}
