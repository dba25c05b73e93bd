package refresh

import (
	"fmt"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/ruleid"
)

// carryStates mirrors AbstractCSQueue.initializeQueueState on a refresh: a queue that lives on keeps
// its state unless the file gives it one, and stopping a parent stops all below it. It sets the states in After.
func (r *refresher) carryStates() {
	before := make(map[string]*queue.Queue, len(r.running.Tree().Queues))
	for _, q := range r.running.Tree().Queues {
		before[q.Path] = q
	}
	// stoppedAbove marks the queues that this refresh stops, themselves or through an ancestor.
	lives, stoppedAbove := map[*queue.Queue]bool{}, map[*queue.Queue]bool{}
	var staysStopped []*queue.Queue
	for _, q := range r.After.Tree().Queues {
		old := before[q.Path]
		lives[q] = old != nil && old.Leaf == q.Leaf && (q.Parent == nil || lives[q.Parent])
		if !lives[q] || q.State == "" || old.State == "" {
			continue
		}
		state := old.State
		stoppedAbove[q] = stoppedAbove[q.Parent]
		if stoppedAbove[q] {
			state = queue.Stopped
		}
		own := q.Setting("state")
		switch {
		case own.Origin == conf.Unset:
			if state == queue.Stopped && q.State == queue.Running {
				staysStopped = append(staysStopped, q)
			}
			q.State = state
		case q.State == queue.Stopped:
			stoppedAbove[q] = stoppedAbove[q] || state == queue.Running
		case state == queue.Stopped && q.Parent != nil && q.Parent.State == queue.Stopped && q.Parent.Setting("state").Origin == conf.Unset:
			r.refuse(refusal.Refusal{Code: ruleid.RefreshParentStopped, Setting: q.Parent.Setting("state"), Related: []conf.Setting{own},
				Message: fmt.Sprintf("%s cannot start while %s is stopped, and taking a state out does not start a queue",
					q.Path, q.Parent.Path),
				Remedy:  fmt.Sprintf("Set %s to RUNNING.", q.Parent.Key("state")),
				Hadoop:  fmt.Sprintf("The parent Queue:%s is not running. Please activate the parent queue first", q.Parent.Path),
				Changes: []refusal.Change{{Setting: q.Parent.Setting("state"), File: conf.CapacityScheduler, Value: queue.Running}}})
			r.Steps = append(r.Steps, fmt.Sprintf("In the new configuration, set %s to RUNNING.", q.Parent.Key("state")))
			q.Parent.State = queue.Running
		}
	}
	if len(staysStopped) > 0 {
		r.note("A refresh leaves %s stopped: it takes a state of RUNNING, written out, to start a queue.", queue.ListPaths(staysStopped))
	}
}
