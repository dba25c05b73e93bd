package compare

import (
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
)

// keyNeeds asks the catalogue who reads the key, and keeps the readers for which its value changes.
func (c *comparison) keyNeeds(key string) []Need {
	k, known := c.release.Key(key)
	switch {
	case c.upgrade():
		return []Need{Upgrade}
	case strings.HasPrefix(key, "spark.") || strings.HasPrefix(key, "tez."):
		return []Need{NewJobs}
	case strings.HasPrefix(key, "hadoop.proxyuser.") && c.release.Has(release.AdminRefreshes):
		return []Need{RefreshProxies}
	case k.Unread, !known && strings.HasPrefix(key, capacity.SchedulerPrefix):
		return []Need{Nothing}
	case len(k.Readers) == 0:
		return []Need{RestartReaders}
	}
	var needs []Need
	for _, reader := range c.actingReaders(key, k.Readers) {
		process, need := c.readerNeed(reader, key)
		if c.differsFor(process, key) && !slices.Contains(needs, need) {
			needs = append(needs, need)
		}
	}
	if len(needs) == 0 {
		return []Need{Nothing}
	}
	return needs
}

// actingReaders narrows down the catalogue's readers, which are all whose code can reach the key, to those that act on it here.
func (c *comparison) actingReaders(key string, readers []release.Reader) []release.Reader {
	has := func(prefixes ...string) bool {
		return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
	}
	conf := c.next.Conf(capacity.ResourceManager)
	acting := slices.DeleteFunc(slices.Clone(readers), func(reader release.Reader) bool {
		switch {
		case has("yarn.scheduler.", "yarn.node-labels.", "yarn.resource-types.") && !strings.HasSuffix(key, ".units"):
			return reader != release.ResourceManager && reader != release.Scheduler
		case has("yarn.nodemanager.resource.", "yarn.nodemanager.aux-services", "yarn.nodemanager.recovery."):
			return reader != release.NodeManager
		case reader == release.TimelineServer:
			return !has("yarn.timeline-service.") && !conf.Get("yarn.timeline-service.enabled").Bool(false)
		case reader == release.WebProxy:
			return !conf.Get("yarn.web-proxy.address").IsSet()
		case reader == release.Router || reader == release.PolicyGenerator:
			return !conf.Get("yarn.federation.enabled").Bool(false)
		case reader == release.SharedCache:
			return !conf.Get("yarn.sharedcache.enabled").Bool(false)
		}
		return false
	})
	if len(acting) == 0 {
		return readers
	}
	return acting
}

func (c *comparison) readerNeed(reader release.Reader, key string) (capacity.Process, Need) {
	switch reader {
	case release.Scheduler:
		return capacity.QueueScheduler, c.masterNeed(key)
	case release.ResourceManager:
		return capacity.ResourceManager, c.masterNeed(key)
	case release.NodeManager:
		return capacity.NodeManager, c.restartWorkers()
	case release.Client:
		return capacity.JobClient, NewJobs
	}
	return capacity.NodeManager, Need("restart " + reader) // Other daemons load the same site files as a worker.
}

// masterNeed returns the least that makes the ResourceManager or JobTracker take up the key's new value.
func (c *comparison) masterNeed(key string) Need {
	admin := c.release.Has(release.AdminRefreshes)
	switch {
	case admin && key == "yarn.admin.acl":
		return RefreshAdmins
	case admin && (key == "yarn.resourcemanager.nodes.include-path" || key == "yarn.resourcemanager.nodes.exclude-path"):
		return RefreshNodes
	case key == "yarn.cluster.max-application-priority" && c.release.Has(release.PriorityRefresh):
		return RefreshPriority
	case !c.old.RefreshReads(key):
		return c.restartMaster()
	case c.Refresh.InStore && strings.HasPrefix(key, capacity.SchedulerPrefix):
		return UpdateStore
	case c.Refresh.After == nil || c.Refresh.Restart:
		return c.restartMaster()
	}
	after := c.Refresh.After
	if path, ok := strings.CutSuffix(strings.TrimPrefix(key, capacity.SchedulerPrefix), ".state"); ok {
		refreshed, _ := after.FindQueue(path)
		if restarted, _ := c.next.FindQueue(path); refreshed != nil && restarted != nil && refreshed.State != restarted.State {
			return c.restartMaster()
		}
	}
	// A refresh has no yarn-default.xml, so a key that it lacks is as good as one at its default.
	got, want := after.Conf(capacity.QueueScheduler).Get(key), c.next.Conf(capacity.QueueScheduler).Get(key)
	if (got.IsSet() || want.IsSet()) && got.Value != want.Value {
		return c.restartMaster()
	}
	return Refresh
}
