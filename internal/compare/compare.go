// Package compare tells what changes between two models, and what it takes to put each change into effect.
package compare

import (
	"cmp"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
)

// A Need is what it takes to put a change into effect.
type Need string

// The needs, roughly the least first. Any other daemon's is "restart" and its name in the catalogue.
const (
	Nothing             Need = "nothing"
	NewJobs             Need = "new jobs"
	Refresh             Need = "refresh"
	UpdateStore         Need = "schedulerconf"
	RefreshNodes        Need = "refreshNodes"
	RefreshAdmins       Need = "refreshAdminAcls"
	RefreshProxies      Need = "refreshSuperUserGroupsConfiguration"
	RefreshPriority     Need = "refreshClusterMaxPriority"
	RestartRM           Need = "restart resourcemanager"
	RestartNodeManagers Need = "restart nodemanagers"
	RestartReaders      Need = "restart its readers"
	RestartJobTracker   Need = "restart jobtracker"
	RestartTaskTrackers Need = "restart tasktrackers"
	ChangeNodes         Need = "change nodes"
	Upgrade             Need = "upgrade"
)

// A Figure is one value on both sides: an int64, a float32, a string or a bool, or nil where there is none or it is unknown.
type Figure struct {
	Field    string
	Old, New any
}

// Changed reports whether the two sides differ.
func (f Figure) Changed() bool { return f.Old != f.New }

// A Row holds the figures of one queue in one partition, one partition, or one kind of container on one node group.
type Row struct {
	// Subject is a queue's path, "cluster", or a kind of request. Where is the partition or the node group.
	Subject, Where string
	// Added and Removed are set where the subject exists on one side only.
	Added, Removed bool
	// Indirect is set on a queue whose own settings are the same on both sides.
	Indirect bool
	// Figures has unchanged figures too.
	Figures []Figure
	Needs   []Need
}

// Figure returns the row's figure for a field.
func (r Row) Figure(field string) Figure {
	for _, f := range r.Figures {
		if f.Field == field {
			return f
		}
	}
	return Figure{Field: field}
}

// A Result is the difference between two models. It lists only the rows in which something changes.
type Result struct {
	Refresh  capacity.RefreshPlan
	Settings []Setting
	// Defaults are the keys that no file sets and whose default differs, in an upgrade.
	Defaults                    []Setting
	Cluster, Queues, Containers []Row
	// ChangesScheduler is set if the two sides run different schedulers.
	ChangesScheduler bool
	// Unread says what either model lacks of its files, a phrase each. More may change there than the rows show.
	Unread []string
}

// Needs lists what any of the changes needs, in the order in which to do it: refreshes, the master, the workers, the rest.
func (r Result) Needs() []Need {
	var needs []Need
	for _, s := range r.Settings {
		needs = append(needs, s.Needs...)
	}
	for _, row := range slices.Concat(r.Cluster, r.Queues, r.Containers) {
		needs = append(needs, row.Needs...)
	}
	rank := func(need Need) int {
		switch {
		case need == RestartRM || need == RestartJobTracker:
			return 1
		case need == RestartNodeManagers || need == RestartTaskTrackers:
			return 2
		case strings.HasPrefix(string(need), "restart "):
			return 3
		}
		return 0
	}
	slices.SortFunc(needs, func(a, b Need) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a, b)) })
	return slices.Compact(needs)
}

type comparison struct {
	Result
	old, next *capacity.Model
	release   release.Release
	// needed holds what any changed setting needs.
	needed map[Need]bool
	// sameNodes is set if both sides describe the same hardware.
	sameNodes bool
}

// Models compares a running cluster's model with the one that is to replace it.
func Models(old, next *capacity.Model) Result {
	c := &comparison{old: old, next: next, release: release.Named(next.Release), needed: map[Need]bool{}}
	c.sameNodes = sameHardware(old.Input.Nodes, next.Input.Nodes)
	c.Refresh, c.ChangesScheduler = old.PlanRefresh(next), old.Loads && next.Loads && old.Scheduler != next.Scheduler
	c.Unread = slices.Compact(slices.Sorted(slices.Values(slices.Concat(old.Unread(), next.Unread()))))
	if old.Loads && next.Loads {
		c.compareSettings()
		c.compareCluster()
		c.compareQueues()
		c.compareContainers()
	}
	return c.Result
}

func (c *comparison) upgrade() bool { return c.old.Release != c.next.Release }

func (c *comparison) restartMaster() Need {
	if c.release.Has(release.MRv1) {
		return RestartJobTracker
	}
	return RestartRM
}

func (c *comparison) restartWorkers() Need {
	if c.release.Has(release.MRv1) {
		return RestartTaskTrackers
	}
	return RestartNodeManagers
}

// figures pairs the fields of two sides. Either may be nil, and across releases they need not have the same fields.
func figures(old, next []Figure) []Figure {
	paired := slices.Clone(old)
	for i := range paired {
		paired[i].Old, paired[i].New = paired[i].New, nil
	}
	for _, f := range next {
		if i := slices.IndexFunc(paired, func(p Figure) bool { return p.Field == f.Field }); i >= 0 {
			paired[i].New = f.New
		} else {
			paired = append(paired, f)
		}
	}
	return paired
}

func anyChanged(figures []Figure) bool { return slices.ContainsFunc(figures, Figure.Changed) }

// A side collects one model's figures, each in New.
type side []Figure

func (s *side) add(field string, value any) { *s = append(*s, Figure{Field: field, New: value}) }

func (s *side) count(field string, n *int) {
	if n == nil {
		s.add(field, nil)
		return
	}
	s.add(field, int64(*n))
}

// size adds PREFIX_mb and PREFIX_vcores, and PREFIX_TYPE for the other types.
func (s *side) size(prefix string, r *capacity.Resource, types []string) {
	amount := func(name string) any {
		if r == nil {
			return nil
		}
		return r.Get(name)
	}
	s.add(prefix+"_mb", amount(capacity.MemoryType))
	s.add(prefix+"_vcores", amount(capacity.VCoresType))
	for _, name := range types {
		s.add(prefix+"_"+name, amount(name))
	}
}
