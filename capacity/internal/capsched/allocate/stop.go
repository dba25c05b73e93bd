package allocate

import (
	"slices"

	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/resource"
)

// A survey is what the cluster has to offer as of one version, from which BindingLimit answers for any number of applications.
type survey struct {
	version int
	// checks holds what the limits say to each request that they let through, in the partitions that have been walked.
	checks map[*demand]headroomCheck
	walked map[int]bool
	nodes  map[*Ask]shortage
	// borrowers holds those below each queue that has been asked about.
	borrowers map[queueIn][]*QueueState
}

// A queueIn is a queue in one partition.
type queueIn struct {
	queue     *QueueState
	partition int
}

// A shortage is how the nodes of a partition stand towards one kind of container.
type shortage struct {
	// word names the type of which most nodes are short.
	word string
	// hasRoom is set if some node could take the container, and reserved if one could that is kept for another.
	hasRoom, reserved bool
}

// BindingLimit names what keeps an application from its ApplicationMaster, or from its next container.
func (s *Simulation) BindingLimit(app *App) BindingLimit {
	why, _ := s.findLimit(app)
	return why
}

// findLimit also returns the other application that is in the way, if one is.
func (s *Simulation) findLimit(app *App) (BindingLimit, *App) {
	d := app.demand()
	switch {
	case app.stage != active:
		return app.gate, nil
	case d.pending == 0:
		return BindingLimit{Name: limitedby.Requested}, nil
	}
	nodes := s.shortageOf(d.ask)
	if !nodes.hasRoom {
		return BindingLimit{Name: nodes.word}, nil
	}
	denied := s.denialOf(d)
	switch p, tightest := d.ask.Partition, s.tightestQueue(app.queue, d.ask); {
	case denied.Name == "":
		return BindingLimit{Name: nodes.word}, nil
	case denied.Name != limitedby.QueueMaximum:
		return denied.BindingLimit, nil
	case s.queueRoom(tightest, d.ask) == 0 && (len(s.apps) == 1 || !s.calc.FitsIn(s.total(p), tightest.maximum[p])):
		return BindingLimit{limitedby.QueueMaximum, tightest.Queue}, nil
	case denied.blocker != nil && denied.blocker != app && app.queue.serveOrder(denied.blocker, app) < 0:
		return BindingLimit{limitedby.JobAhead, app.queue.Queue}, denied.blocker
	case len(s.apps) > 1 && s.queueRoom(s.root, d.ask) == 0:
		return s.spokenFor(d.ask), nil
	}
	switch blocker := s.blockerAhead(app.queue, d.ask.Partition); {
	case blocker == nil:
		return BindingLimit{limitedby.QueueMaximum, s.tightestQueue(app.queue, d.ask).Queue}, nil
	case s.queueRoom(s.root, blocker.demand().ask) == 0:
		return s.spokenFor(blocker.demand().ask), nil
	default:
		return BindingLimit{limitedby.BlockedQueue, blocker.queue.Queue}, blocker
	}
}

// spokenFor is the limit where nodes have room, but the partition as a whole, reservations included, has none for the ask.
func (s *Simulation) spokenFor(ask *Ask) BindingLimit {
	left := resource.Subtract(s.total(ask.Partition), s.root.used[ask.Partition])
	return BindingLimit{Name: limitedby.Resource(s.scarcest(left, ask.Size))}
}

func (s *Simulation) currentSurvey() *survey {
	if s.survey.version != s.version {
		s.survey = survey{s.version, map[*demand]headroomCheck{}, map[int]bool{}, map[*Ask]shortage{}, map[queueIn][]*QueueState{}}
	}
	return &s.survey
}

// denialOf returns the limit that would keep a demand from a node that has room, if any would.
func (s *Simulation) denialOf(d *demand) denial {
	survey, p := s.currentSurvey(), d.ask.Partition
	if !survey.walked[p] {
		survey.walked[p] = true
		for _, c := range s.candidates(p, false) {
			survey.checks[c.demand] = c.headroomCheck
		}
	}
	if check, passes := survey.checks[d]; passes {
		if check.needsUnreserve && s.reservationToGiveUp(d, &check) == nil {
			return denial{BindingLimit: BindingLimit{check.limit, check.of.Queue}}
		}
		why, _ := s.refusesCommit(d, p, false, check.needsUnreserve)
		return denial{BindingLimit: why}
	}
	if d.app.denial.isCurrent(s, p) {
		return d.app.denial
	}
	for _, q := range d.app.queue.fromRoot {
		if q.denials[p].isCurrent(s, p) {
			return q.denials[p]
		}
	}
	return denial{}
}

// blockerAhead returns an application for which a queue that comes before the leaf keeps its headroom.
func (s *Simulation) blockerAhead(leaf *QueueState, p int) *App {
	for i, parent := range leaf.fromRoot[:len(leaf.fromRoot)-1] {
		for _, sibling := range parent.children[p][:slices.Index(parent.children[p], leaf.fromRoot[i+1])] {
			for q := range sibling.leaves {
				if denied := q.denials[p]; denied.isCurrent(s, p) && denied.blocker != nil {
					return denied.blocker
				}
			}
		}
	}
	return nil
}

// leaves yields the leaves at or below the queue.
func (q *QueueState) leaves(yield func(*QueueState) bool) { q.eachLeaf(yield) }

func (q *QueueState) eachLeaf(yield func(*QueueState) bool) bool {
	if q.Leaf {
		return yield(q)
	}
	return !slices.ContainsFunc(q.children[0], func(child *QueueState) bool { return !child.eachLeaf(yield) })
}

func (s *Simulation) shortageOf(ask *Ask) shortage {
	survey := s.currentSurvey()
	if known, seen := survey.nodes[ask]; seen {
		return known
	}
	var found shortage
	shortOf, types := map[string]int{}, s.calc.Counted()
	for i := range s.nodes {
		node := &s.nodes[i]
		if int(node.partition) != ask.Partition {
			continue
		}
		at := slices.IndexFunc(types, func(t string) bool { return node.free.Get(t) < max(ask.Size.Get(t), s.step.Get(t)) })
		switch {
		case at >= 0:
			shortOf[limitedby.Resource(types[at])]++
		case node.keptFor != nil:
			found.reserved = true
		default:
			found.hasRoom = true
		}
	}
	found.word = limitedby.NoNodes
	if found.reserved {
		found.word = limitedby.Memory
	}
	for _, candidate := range []string{limitedby.Memory, limitedby.VCores, limitedby.OtherResource} {
		if shortOf[candidate] > shortOf[found.word] {
			found.word = candidate
		}
	}
	survey.nodes[ask] = found
	return found
}

// tightestQueue returns the queue, at or above the leaf, whose maximum leaves room for the fewest
// such containers. Root is no limit of its own, and a child that is no tighter than its parent is not to blame.
func (s *Simulation) tightestQueue(leaf *QueueState, ask *Ask) *QueueState {
	tightest := leaf.fromRoot[1]
	for _, q := range leaf.fromRoot[2:] {
		if s.queueRoom(q, ask) < s.queueRoom(tightest, ask) {
			tightest = q
		}
	}
	return tightest
}

func (s *Simulation) queueRoom(q *QueueState, ask *Ask) int {
	return int(max(s.calc.HowMany(resource.Subtract(q.maximum[ask.Partition], q.used[ask.Partition]), ask.Size), 0))
}
