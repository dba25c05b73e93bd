package refresh

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/master"
	"caplint/capacity/internal/queue"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// allocationKey reports whether CapacityScheduler.validateConf or ResourceUtils checks the key on a refresh.
func allocationKey(key string) bool {
	return strings.HasPrefix(key, "yarn.scheduler.minimum-allocation-") || strings.HasPrefix(key, "yarn.scheduler.maximum-allocation-") ||
		strings.HasPrefix(key, "yarn.resource-types")
}

// chosenPolicyClass reports whether the key gives the class of a multi-node policy that some queue chooses.
// Each queue loads that class as it is set up, whereas the list of policies is read at the start only.
func chosenPolicyClass(m *master.Master, key string) bool {
	const global = conf.SchedulerPrefix + queue.MultiNodeKey
	return strings.HasPrefix(key, global) && slices.ContainsFunc(m.Tree().Queues, func(q *queue.Queue) bool {
		return key == global+"."+q.Setting(queue.MultiNodeKey).Text(m.Conf(conf.QueueScheduler).Get(global).Text(""))+".class"
	})
}

// refreshSources says how what a refresh reads differs from what a start does.
func refreshSources(m *master.Master) string {
	switch {
	case m.Has(release.RefreshReadsAfresh):
		return "A refresh reads yarn-site.xml, " +
			"resource-types.xml and capacity-scheduler.xml alone, and checks against the registered nodes."
	case m.Has(release.RefreshKeepsYarnSite):
		return "A refresh keeps the values that yarn-site.xml had at the start."
	}
	return ""
}

// refreshInput returns next's input as a scheduler that runs on m reads it.
func refreshInput(m *master.Master, next *master.Master) cluster.Input {
	in := next.Input
	in.Files, in.Overrides = maps.Clone(in.Files), maps.Clone(in.Overrides)
	if in.Overrides == nil {
		in.Overrides = map[string]string{}
	}
	switch {
	case m.Has(release.RefreshReadsAfresh):
		delete(in.Files, conf.CoreSite)
		delete(in.Files, conf.MapredSite)
		readResourceTypesLast(m, in)
	case m.Has(release.RefreshKeepsYarnSite):
		keepStartupFile(m, in, conf.CoreSite)
		keepStartupFile(m, in, conf.YarnSite)
	}
	daemonOf(m.Set).keep(m, &in)
	return in
}

// readResourceTypesLast mirrors AdminService.loadNewConfiguration, in which resource-types.xml
// wins over yarn-site.xml unless that is final. At the start the scheduler has them the other way round.
func readResourceTypesLast(m *master.Master, in cluster.Input) {
	site, types := in.Files[conf.YarnSite], in.Files[conf.ResourceTypes]
	if site == nil || types == nil {
		return
	}
	merged := *site
	merged.Properties = slices.Clone(site.Properties)
	for _, p := range types.Properties {
		if Reads(m, p.Name) || allocationKey(p.Name) {
			merged.Properties = append(merged.Properties, p)
		}
	}
	in.Files[conf.YarnSite] = &merged
}

// keepStartupFile lays a file's old properties over its new ones. The ResourceManager adds the file as
// a stream, whose properties stay cached, on top of the one on the class path, which is read again.
func keepStartupFile(m *master.Master, in cluster.Input, name string) {
	old := m.Input.Files[name]
	if old == nil {
		return
	}
	merged := *old
	if now := in.Files[name]; now != nil {
		merged = *now
		merged.Properties = slices.Concat(now.Properties, old.Properties)
	}
	in.Files[name] = &merged
	for _, p := range old.Properties {
		if p.HasValue && !inDocument(in.Files[conf.CapacityScheduler], p.Name, in.Overrides) {
			delete(in.Overrides, p.Name)
		}
	}
}

// inDocument reports whether an overridden key stands in the document, so that the override is an edit to it.
func inDocument(doc *xmlconf.Document, key string, overrides map[string]string) bool {
	_, overridden := overrides[key]
	return overridden && doc != nil && slices.ContainsFunc(doc.Properties, func(p xmlconf.Property) bool { return p.Name == key })
}

// withRunningBounds returns the view with the minimum allocation that the scheduler started with, which a refresh checks
// and does not apply.
func withRunningBounds(m *master.Master, in cluster.Input, view *master.Master) *master.Master {
	was, now := m.Allocation.Minimum, view.Allocation.Minimum
	if was == nil || now == nil || was.MemoryMB == now.MemoryMB && was.VCores == now.VCores {
		return view
	}
	if !m.Has(release.SchedulersShareBounds) {
		return nil
	}
	in.Overrides = maps.Clone(in.Overrides)
	for key, n := range map[string]int64{
		"yarn.scheduler.minimum-allocation-mb": was.MemoryMB, "yarn.resource-types.memory-mb.minimum-allocation": was.MemoryMB,
		"yarn.scheduler.minimum-allocation-vcores": was.VCores, "yarn.resource-types.vcores.minimum-allocation": was.VCores,
	} {
		in.Overrides[key] = strconv.FormatInt(n, 10)
	}
	after, err := master.Reread(in)
	if err != nil || len(after.Tree().Queues) != len(view.Tree().Queues) {
		return nil
	}
	return after
}
