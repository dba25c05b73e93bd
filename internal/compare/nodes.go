package compare

import (
	"reflect"
	"slices"

	"caplint/capacity"
)

func (c *comparison) compareCluster() {
	old, next := partitionFigures(c.old), partitionFigures(c.next)
	for _, name := range partitionNames(c.old, c.next) {
		before, now := old[name], next[name]
		row := Row{Subject: "cluster", Where: name, Added: before == nil, Removed: now == nil, Figures: figures(before, now)}
		if anyChanged(row.Figures) {
			row.Needs = c.nodeNeeds()
			c.Cluster = append(c.Cluster, row)
		}
	}
}

// partitionFigures gives each partition's figures, by name.
func partitionFigures(m *capacity.Model) map[string]side {
	nodes := map[string]int{}
	for _, g := range m.NodeGroups {
		if g.Registers {
			nodes[g.Label] += g.Count
		}
	}
	all := map[string]side{}
	for _, p := range m.Partitions {
		var s side
		switch {
		case p.Slots != nil:
			s.count("nodes", new(nodes[p.Name]))
			s.count("map_slots", &p.Slots.Map)
			s.count("reduce_slots", &p.Slots.Reduce)
		case p.Total != nil:
			s.count("nodes", new(nodes[p.Name]))
			s.size("total", p.Total, m.Allocation.Types)
		default:
			s.add("nodes", nil)
		}
		all[p.Name] = s
	}
	return all
}

func sameHardware(old, next []capacity.Nodes) bool {
	return slices.EqualFunc(old, next, func(a, b capacity.Nodes) bool {
		a.Files, b.Files = nil, nil
		return reflect.DeepEqual(a, b)
	})
}

// nodeNeeds tells new hardware from new settings on the old.
func (c *comparison) nodeNeeds() []Need {
	switch {
	case c.upgrade():
		return []Need{Upgrade}
	case !c.sameNodes:
		return []Need{ChangeNodes}
	case c.needed[c.restartWorkers()] || !c.needed[c.restartMaster()]:
		return []Need{c.restartWorkers()}
	}
	return []Need{c.restartMaster()}
}

// A packed request is how it fills one group of nodes.
type packed struct {
	kind, group string
	position    int
	figures     side
}

func packAll(m *capacity.Model) []packed {
	var all []packed
	for _, request := range m.Requests() {
		packings, _ := m.Pack(request, "") // It fails only on a queue's name.
		for i, p := range packings {
			var s side
			if i < len(m.NodeGroups) && m.NodeGroups[i].Size != nil {
				s.size("node", m.NodeGroups[i].Size, nil)
			}
			s.size("requested", request.Size, nil)
			if p.Accepted != capacity.Unknown {
				s.add("accepted", p.Accepted == capacity.Yes)
			}
			s.size("container", p.Container, nil)
			s.count("per_node", p.PerNode)
			if p.SlotsPerTask != nil {
				s.count("slots_per_task", p.SlotsPerTask)
			}
			all = append(all, packed{request.Kind, p.NodeGroup, i, s})
		}
	}
	return all
}

// compareContainers pairs node groups by name, and those whose names differ by their order.
func (c *comparison) compareContainers() {
	old, next := packAll(c.old), packAll(c.next)
	type key struct{ kind, group string }
	unpaired, kept := map[key]packed{}, map[string]bool{}
	for _, p := range old {
		unpaired[key{p.kind, p.group}] = p
	}
	for _, g := range c.next.NodeGroups {
		kept[g.Name] = true
	}
	for _, p := range next {
		k := key{p.kind, p.group}
		if _, ok := unpaired[k]; !ok && p.position < len(c.old.NodeGroups) && !kept[c.old.NodeGroups[p.position].Name] {
			k.group = c.old.NodeGroups[p.position].Name
		}
		c.addContainers(p, unpaired[k].figures, p.figures)
		delete(unpaired, k)
	}
	for _, p := range old {
		if _, ok := unpaired[key{p.kind, p.group}]; ok && c.next.Starts != capacity.No {
			c.addContainers(p, p.figures, nil)
		}
	}
}

func (c *comparison) addContainers(p packed, before, now side) {
	row := Row{Subject: p.kind, Where: p.group, Added: before == nil, Removed: now == nil, Figures: figures(before, now)}
	if !anyChanged(row.Figures) || c.next.Starts == capacity.No && row.Figure("per_node").New == nil {
		return
	}
	changed := func(prefix string) bool {
		return row.Figure(prefix+"_mb").Changed() || row.Figure(prefix+"_vcores").Changed()
	}
	oneSided := row.Added || row.Removed
	switch {
	case c.upgrade():
		row.Needs = []Need{Upgrade}
	case oneSided && len(c.old.NodeGroups) != len(c.next.NodeGroups):
		row.Needs = c.nodeNeeds()
	case oneSided:
		row.Needs = []Need{NewJobs}
	default:
		if changed("requested") {
			row.Needs = append(row.Needs, NewJobs)
		}
		if need, ok := c.allocationNeed(); ok {
			row.Needs = append(row.Needs, need)
		}
		if changed("node") || len(row.Needs) == 0 {
			row.Needs = append(row.Needs, c.nodeNeeds()...)
		}
	}
	c.Containers = append(c.Containers, row)
}

// allocationNeed returns what the new rules for sizing containers need, if they are new.
func (c *comparison) allocationNeed() (Need, bool) {
	same := func(a, b *capacity.Resource) bool { return a == nil && b == nil || a != nil && b != nil && a.Equal(*b) }
	old, next := c.old.Allocation, c.next.Allocation
	switch {
	case old.Dominant != next.Dominant || !same(old.Minimum, next.Minimum) || !same(old.Increment, next.Increment):
		return c.restartMaster(), true
	case same(old.Maximum, next.Maximum):
		return "", false
	case c.Refresh.After != nil && !c.Refresh.Restart && same(c.Refresh.After.Allocation.Maximum, next.Maximum) &&
		c.next.RefreshReads("yarn.scheduler.maximum-allocation-mb"):
		return Refresh, true
	}
	return c.restartMaster(), true
}
