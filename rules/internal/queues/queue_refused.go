package queues

import (
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/lint"
)

// refusedShares says which figures mean little until a refusal is mended. The rest of the tree is judged all the same.
type refusedShares struct {
	// queues holds those whose share, or that of a sibling or of a queue above, is refused.
	queues map[*capacity.Queue]bool
	// labels is set if a refusal is about node labels.
	labels bool
}

func refusedSharesOf(p *lint.Pass) refusedShares { return lint.Shared(p, findRefusedShares) }

func findRefusedShares(m *capacity.Model) refusedShares {
	refused, keys := refusedShares{queues: map[*capacity.Queue]bool{}}, map[string]bool{}
	for _, r := range m.Refusals {
		if r.Effect != capacity.StopsStart {
			continue
		}
		keys[r.Setting.Key] = true
		for _, s := range r.Related {
			keys[s.Key] = true
		}
	}
	if len(keys) == 0 {
		return refused
	}
	for key := range keys {
		refused.labels = refused.labels || strings.Contains(key, "node-label")
	}
	// childrenOf holds the parents whose children's capacities are in doubt. MRv1's queues have the parent nil.
	childrenOf := map[*capacity.Queue]bool{}
	for _, q := range m.Queues {
		childrenOf[q] = childrenOf[q] || keys[q.Key("queues")]
		for _, s := range q.Shares {
			if s.Capacity != nil {
				childrenOf[q.Parent] = childrenOf[q.Parent] || keys[s.Capacity.Key]
				refused.queues[q] = refused.queues[q] || keys[s.MaxCapacity.Key]
			}
		}
	}
	for _, q := range m.Queues {
		refused.queues[q] = refused.queues[q] || refused.queues[q.Parent] || childrenOf[q.Parent]
	}
	return refused
}

// openLeaves returns the leaves that take jobs. The Fair Scheduler's have other limits, and rules of their own.
func openLeaves(m *capacity.Model) []*capacity.Queue {
	if m.Scheduler == capacity.SchedulerFair {
		return nil
	}
	var leaves []*capacity.Queue
	for _, q := range m.Queues {
		if q.Leaf && !q.Dynamic && q.State == capacity.Running {
			leaves = append(leaves, q)
		}
	}
	return leaves
}

// leafList is a type of its own so that lint.Shared can keep it.
type leafList []*capacity.Queue

// runningLeaves returns the leaves that take jobs, and whose shares Hadoop accepts.
func runningLeaves(p *lint.Pass) []*capacity.Queue {
	return lint.Shared(p, func(m *capacity.Model) leafList {
		refused := refusedSharesOf(p)
		return slices.DeleteFunc(openLeaves(m), func(q *capacity.Queue) bool { return refused.queues[q] })
	})
}
