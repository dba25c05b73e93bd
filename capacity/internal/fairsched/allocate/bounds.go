package allocate

import (
	"math"
	"slices"
	"sort"

	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/fairsched/share"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// A Bound is how many more applications or containers one limit allows, as the cluster now is.
type Bound struct {
	// Word is one of the limitedby words.
	Word   string
	Allows int
	// Queue is the one whose limit it is, if any. Type is the resource type that runs out, of which the limit allows Amount.
	Queue  *Queue
	Type   string
	Amount int64
}

// Tightest returns the first of the bounds that allow the least. For many users, that of one user does not count unless it is 0.
func Tightest(bounds []Bound, manyUsers bool) Bound {
	tightest := Bound{Allows: math.MaxInt}
	for _, b := range bounds {
		if b.Allows < tightest.Allows && (!manyUsers || b.Word != limitedby.UserParallelApps || b.Amount <= 0) {
			tightest = b
		}
	}
	return tightest
}

// runnableBounds mirrors MaxRunningAppsEnforcer.canAppBeRunnable. The user's limit must be known.
func (s *Simulation) runnableBounds(leaf *Queue, user string) (bounds []Bound) {
	for q := leaf; q != nil; q = q.above {
		if limit := *q.Fair.MaxRunningApps; limit != allocfile.NoLimit {
			bounds = append(bounds, Bound{Word: limitedby.ParallelApps, Allows: max(limit-q.Runnable, 0), Queue: q, Amount: int64(limit)})
		}
	}
	if limit := *s.Tree.File.UserLimit(user).Int(allocfile.NoLimit); limit != allocfile.NoLimit {
		bounds = append(bounds, Bound{Word: limitedby.UserParallelApps, Allows: max(limit-s.runnable[user], 0), Amount: int64(limit)})
	}
	return bounds
}

func (s *Simulation) runnableRoom(leaf *Queue, user string) int {
	return Tightest(s.runnableBounds(leaf, user), user == "").Allows
}

// ApplicationBounds returns the limits on further applications in an active leaf, each holding only its ApplicationMaster.
func (s *Simulation) ApplicationBounds(leaf *Queue, user string, am resource.Resource) []Bound {
	return slices.Concat(s.runnableBounds(leaf, user), s.masterBounds(leaf, am))
}

func (s *Simulation) masterBounds(leaf *Queue, am resource.Resource) []Bound {
	// Each ApplicationMaster also lowers the limit, where that is a part of what is free.
	shortAt := func(started int) (name string, limit int64) {
		allowed := share.AMLimit(s.Cluster, leaf.Queue, leaf.Share, resource.Subtract(s.free, resource.Times(am, int64(started))))
		for _, name := range s.AllTypes() {
			if leaf.AMUsed.Get(name)+int64(started+1)*am.Get(name) > allowed.Get(name) {
				return name, allowed.Get(name)
			}
		}
		return "", 0
	}
	most := int(s.Calculator().HowMany(s.Total, am)) + 1
	b := Bound{Word: limitedby.AMShare, Queue: leaf}
	b.Allows = sort.Search(most, func(started int) bool {
		name, _ := shortAt(started)
		return name != ""
	})
	if b.Allows == most {
		return s.ContainerBounds(leaf, am)
	}
	b.Type, b.Amount = shortAt(b.Allows)
	return append([]Bound{b}, s.ContainerBounds(leaf, am)...)
}

// ContainerBounds returns the limits on further containers in a leaf: the nodes, and then each maximum that is set.
func (s *Simulation) ContainerBounds(leaf *Queue, size resource.Resource) []Bound {
	bounds := []Bound{s.nodeBound(size)}
	for q := leaf; q != nil; q = q.above {
		b := Bound{Word: limitedby.QueueMaximum, Allows: math.MaxInt, Queue: q}
		for _, name := range s.AllTypes() {
			most, needs := q.Maximum.Get(name), size.Get(name)
			room, allows := most-q.Used.Get(name), 0
			switch {
			case most == math.MaxInt64 || needs == 0 && room >= 0:
				continue
			case room >= 0 && s.Has(release.FairKeepsWithinMaximum):
				allows = int(room / needs)
			case room >= 0:
				allows = int(room/needs) + 1
			}
			if allows < b.Allows {
				b.Allows, b.Type, b.Amount = allows, name, most
			}
		}
		if b.Type != "" {
			bounds = append(bounds, b)
		}
	}
	return bounds
}

// nodeBound counts the room on the nodes that are not reserved. Its type is the one that most of them run out of.
func (s *Simulation) nodeBound(size resource.Resource) Bound {
	types, b := s.AllTypes(), Bound{Word: limitedby.NoNodes}
	shortOf := make([]int, len(types))
	add := func(free resource.Resource, nodes int, open bool) {
		fewest, scarce := int64(math.MaxInt32), 0
		for i, name := range types {
			if needs := size.Get(name); needs > 0 && free.Get(name)/needs < fewest {
				fewest, scarce = free.Get(name)/needs, i
			}
		}
		shortOf[scarce] += nodes
		if open {
			b.Allows += nodes * int(fewest)
		}
	}
	for i := range s.nodes {
		add(s.nodes[i].free, 1, s.nodes[i].reservedFor == nil)
	}
	for _, g := range s.NodeGroups {
		if s.nodes == nil && g.Registers {
			add(*g.Size, g.Count, true)
		}
	}
	if most := slices.Max(shortOf); most > 0 {
		b.Type = types[slices.Index(shortOf, most)]
		b.Word, b.Amount = limitedby.Resource(b.Type), s.Total.Get(b.Type)
	}
	return b
}

// Blocker returns the bound that keeps an application from its next container, once the cluster has settled.
func (s *Simulation) Blocker(app *App) Bound {
	if !app.Runnable {
		return Tightest(s.runnableBounds(app.Queue, app.User), app.User == "")
	}
	bounds := s.ContainerBounds(app.Queue, app.Size)
	if !app.AMStarts {
		bounds = s.masterBounds(app.Queue, app.Size)
	}
	// A full queue would hold it back on any number of nodes, and a full cluster leaves no AM share.
	slices.SortStableFunc(bounds, func(a, b Bound) int {
		return 2*first(a.Word == limitedby.QueueMaximum, b.Word == limitedby.QueueMaximum) + first(a.Queue == nil, b.Queue == nil)
	})
	return Tightest(bounds, false)
}
