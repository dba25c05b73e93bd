package capacity

import (
	"fmt"

	"caplint/internal/ruleid"
)

// carryStates mirrors AbstractCSQueue.initializeQueueState on a refresh: a queue that lives on keeps
// its state unless the file gives it one, and stopping a parent stops all below it. It sets the states in After.
func (r *refresher) carryStates() {
	before := make(map[string]*Queue, len(r.running.Queues))
	for _, q := range r.running.Queues {
		before[q.Path] = q
	}
	// stoppedAbove marks the queues that this refresh stops, themselves or through an ancestor.
	lives, stoppedAbove := map[*Queue]bool{}, map[*Queue]bool{}
	var staysStopped []*Queue
	for _, q := range r.After.Queues {
		old := before[q.Path]
		if lives[q] = old != nil && old.Leaf == q.Leaf && (q.Parent == nil || lives[q.Parent]); !lives[q] || q.State == "" || old.State == "" {
			continue
		}
		state := old.State
		if stoppedAbove[q] = stoppedAbove[q.Parent]; stoppedAbove[q] {
			state = Stopped
		}
		own := q.Setting("state")
		switch {
		case own.Origin == Unset:
			if state == Stopped && q.State == Running {
				staysStopped = append(staysStopped, q)
			}
			q.State = state
		case q.State == Stopped:
			stoppedAbove[q] = stoppedAbove[q] || state == Running
		case state == Stopped && q.Parent != nil && q.Parent.State == Stopped && q.Parent.Setting("state").Origin == Unset:
			r.refuse(Refusal{Code: ruleid.RefreshParentStopped, Setting: q.Parent.Setting("state"), Related: []Setting{own},
				Message: fmt.Sprintf("%s cannot start while %s is stopped, and taking a state out does not start a queue", q.Path, q.Parent.Path),
				Remedy:  fmt.Sprintf("Set %s to RUNNING.", q.Parent.Key("state")),
				Hadoop:  fmt.Sprintf("The parent Queue:%s is not running. Please activate the parent queue first", q.Parent.Path),
				Changes: []Change{{Setting: q.Parent.Setting("state"), File: CapacityScheduler, Value: Running}}})
			r.Steps = append(r.Steps, fmt.Sprintf("In the new configuration, set %s to RUNNING.", q.Parent.Key("state")))
			q.Parent.State = Running
		}
	}
	if len(staysStopped) > 0 {
		r.note("A refresh leaves %s stopped: it takes a state of RUNNING, written out, to start a queue.", listQueuePaths(staysStopped))
	}
}
