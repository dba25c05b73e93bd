package allocate

import (
	"fmt"
	"math"
	"sort"
	"strconv"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/request"
	"caplint/capacity/internal/resource"
	"caplint/internal/phrase"
)

// ContainerLimits works out each limit on the job's containers alone, once its ApplicationMaster runs.
func (s *Simulation) ContainerLimits(job *Job, u *User, task request.Request) []fit.Limit {
	limits := []fit.Limit{s.nodeLimit(job.Task), s.queueLimit(job.Queue, job.Task), s.userLimitOn(job.Queue, u, job.Task)}
	if task.Wanted != nil {
		where := "as given"
		if task.Count.Key != "" {
			where = task.Count.Key + ", " + task.Count.Where()
		}
		limits = append(limits, fit.Limit{Name: limitedby.Requested, Allows: task.Wanted, Setting: task.Count,
			Arithmetic: fmt.Sprintf("The job asks for %d (%s).", *task.Wanted, where)})
	}
	return limits
}

// nodeLimit counts the containers for which the nodes still have room.
func (s *Simulation) nodeLimit(ask *Ask) fit.Limit {
	usable := func(partition int) bool {
		return partition == ask.Partition || ask.Borrows && !s.Partitions[partition].Exclusive
	}
	room := 0
	for i := range s.nodes {
		if node := &s.nodes[i]; usable(int(node.partition)) {
			room += s.room(node, ask)
		}
	}
	limit := fit.Limit{Name: limitedby.NoNodes, Allows: &room, Arithmetic: "No node that the job may use has joined the cluster."}
	var terms []string
	empty, groups, largest, scarce := 0, 0, 0, ""
	for i := range s.NodeGroups {
		g := &s.NodeGroups[i]
		if !g.Registers || !usable(s.PartitionIndex(g.Label)) {
			continue
		}
		each, binding, _ := s.PerNode(g, ask.Size)
		empty += g.Count * int(each)
		if g.Count > largest {
			largest, limit.Name, limit.Setting = g.Count, limitedby.Resource(binding), g.Sources[binding]
			scarce = strings.TrimSuffix(binding, "-mb")
		}
		groups++
		if groups <= 4 {
			terms = append(terms, fmt.Sprintf("%s × %d (%s / %d, %s)",
				phrase.Count(g.Count, "node"), each, resource.AmountText(binding, g.Size.Get(binding)),
				ask.Size.Get(binding), cluster.SizeSource(g, binding)))
		}
	}
	if groups > len(terms) {
		terms = append(terms, fmt.Sprintf("%d more groups", groups-len(terms)))
	}
	if groups > 0 {
		limit.Arithmetic = fmt.Sprintf("%s = %d", strings.Join(terms, " + "), empty)
		if room < empty {
			limit.Arithmetic += fmt.Sprintf(", less %d for what already runs", empty-room)
		}
		limit.Arithmetic += "."
		limit.Reason = fmt.Sprintf("The nodes that the job may use run out of %s: they have room for %d of this size.", scarce, room)
	}
	return limit
}

func (s *Simulation) queueLimit(leaf *QueueState, ask *Ask) fit.Limit {
	q, part := s.tightestQueue(leaf, ask), ask.Partition
	share := q.Shares[part]
	name := s.scarcest(resource.Subtract(q.maximum[part], q.used[part]), ask.Size)
	limit := fit.Limit{Name: limitedby.QueueMaximum, Allows: new(s.queueRoom(q, ask)), Setting: *share.MaxCapacity}
	limit.Arithmetic = fmt.Sprintf("%s may hold %s (maximum-capacity, %s): %s = %d.",
		q.Path, resource.AmountText(name, q.maximum[part].Get(name)),
		limit.Setting.Where(), quotientText(name, q.maximum[part], q.used[part], ask.Size), *limit.Allows)
	limit.Reason = fmt.Sprintf("%s may grow to %s%s, by its maximum-capacity (%s).",
		q.Path, readable(name, q.maximum[part]), phrase.InPartition(share.Partition), limit.Setting.Where())
	if limit.Setting.IsSet() && !q.maximum[part].Equal(s.queues[q.Parent].maximum[part]) {
		if strings.Contains(limit.Setting.Value, "[") {
			return fit.RaisedByRemoval(limit)
		}
		return fit.RaisedBy(limit, "100")
	}
	return limit
}

func (s *Simulation) userLimitOn(q *QueueState, u *User, ask *Ask) fit.Limit {
	part := ask.Partition
	ceiling := s.weighted(s.calc.RoundUp(s.userCeiling(q, part, ask.Size), s.step), u)
	allows := sort.Search(math.MaxInt32, func(n int) bool {
		return s.compare(resource.Add(u.used[part], resource.Times(ask.Size, int64(n))), ceiling) > 0
	})
	factor := s.tree.SettingOrGlobal(q.Queue, "user-limit-factor")
	limit := fit.Limit{Name: limitedby.UserLimit, Allows: &allows, PerUser: true, Setting: factor}
	if s.hasNoUserCeiling(q, part) {
		limit.Allows, limit.Arithmetic = nil, "One user may hold all that the queue may."
		return limit
	}
	name := s.dominantType(ceiling)
	base := s.userCeilingBase(q, part, ask.Size)
	limit.Arithmetic = fmt.Sprintf("One user may hold the guaranteed %s × %v (user-limit-factor, %s)",
		resource.AmountText(name, base.Get(name)), q.UserLimitFactor, factor.Where())
	limit.Reason = fmt.Sprintf("One user may hold %s, even on an idle cluster: the queue's guarantee × its user-limit-factor of %v (%s)",
		readable(name, resource.Multiply(base, float64(q.UserLimitFactor*u.weight))), q.UserLimitFactor, factor.Where())
	if weight, setting := s.tree.WeightOfUser(q.Queue, u.name); weight != 1 {
		limit.Arithmetic += fmt.Sprintf(" × %v (weight, %s)", weight, setting.Where())
		limit.Reason += fmt.Sprintf(" × the user's weight of %v (%s)", weight, setting.Where())
	}
	limit.Reason += "."
	limit.Arithmetic += fmt.Sprintf(", or %d in whole steps, and one container more", ceiling.Get(name))
	// Under the dominant calculator the limit and the containers may be largest in different types.
	if left, size := ceiling.Get(name)-u.used[part].Get(name), ask.Size.Get(name); size > 0 && left >= 0 && left/size+1 == int64(allows) {
		limit.Arithmetic += fmt.Sprintf(": %s + 1 = %d.", quotientText(name, ceiling, u.used[part], ask.Size), allows)
	} else if allows > 0 {
		limit.Arithmetic += fmt.Sprintf(". That is %.4g%% of the cluster, which the user's %s pass at %d.",
			100*float64(ceiling.Get(name))/float64(s.cluster.Get(name)), limitedby.Resource(s.dominantType(ask.Size)), allows)
	} else {
		limit.Arithmetic += fmt.Sprintf(". The user already holds %s.", u.used[part])
	}
	limit.Setting = q.Setting("user-limit-factor")
	return fit.RaisedBy(limit, s.factorToMaximum(q, part, ask.Size))
}

// factorToMaximum returns a user-limit-factor with which one user can reach the queue's maximum, or "" if the present one does.
func (s *Simulation) factorToMaximum(q *QueueState, p int, size resource.Resource) string {
	// Both amounts are truncated, which can lift a whole ratio by a hair.
	factor := math.Ceil(float64(s.calc.Divide(s.cluster, q.maximum[p], s.userCeilingBase(q, p, size))) - 1e-3)
	if !(factor > float64(q.UserLimitFactor)) || math.IsInf(factor, 0) {
		return ""
	}
	return strconv.FormatFloat(factor, 'f', -1, 64)
}

// scarcest returns the counted type of which the available amount holds the fewest such containers.
func (s *Simulation) scarcest(available, size resource.Resource) string {
	name := resource.MemoryType
	for _, other := range s.calc.Counted() {
		if size.Get(other) > 0 && available.Get(other)/size.Get(other) < available.Get(name)/max(size.Get(name), 1) {
			name = other
		}
	}
	return name
}

// dominantType returns the counted type in which a resource is the largest share of the cluster.
func (s *Simulation) dominantType(r resource.Resource) string {
	share := func(name string) float64 { return float64(r.Get(name)) / float64(max(s.cluster.Get(name), 1)) }
	name := resource.MemoryType
	for _, other := range s.calc.Counted() {
		if share(other) > share(name) {
			name = other
		}
	}
	return name
}

// readable words one type of a resource for a limit's Reason.
func readable(name string, r resource.Resource) string { return resource.Readable(name, r.Get(name)) }

// quotientText gives "(8192 - 2048 in use) / 1024".
func quotientText(name string, limit, used, size resource.Resource) string {
	if used.Get(name) == 0 {
		return fmt.Sprintf("%d / %d", limit.Get(name), size.Get(name))
	}
	return fmt.Sprintf("(%d - %d taken) / %d", limit.Get(name), used.Get(name), size.Get(name))
}
