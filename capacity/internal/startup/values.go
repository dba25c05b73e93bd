package startup

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/value"
	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// A checker finds the values on which the daemons of a cluster fail as they start.
type checker struct {
	*cluster.Cluster
	log *refusal.Log
}

// CheckDaemons refuses the values, outside the scheduler's own, on which a daemon fails while it initialises.
// Which those are was found by giving them to each release's daemons.
func CheckDaemons(c *cluster.Cluster, log *refusal.Log) {
	ch := &checker{Cluster: c, log: log}
	ch.checkStartupValues()
}

const managerHostKey = "yarn.resourcemanager.hostname"

func (ch *checker) checkStartupValues() {
	master := ch.Conf(conf.ResourceManager)
	ch.checkHeartbeatInterval(master)
	ch.checkTokenIntervals(master)
	ch.checkDaemonValues(master, release.ResourceManager)
	checked := map[*conf.Conf]bool{nil: true}
	for _, group := range ch.NodeGroups {
		if !checked[group.Conf] {
			checked[group.Conf] = true
			ch.checkDaemonValues(group.Conf, release.NodeManager)
			ch.checkResourcePlugins(group.Conf)
			ch.checkHost(group.Conf, "yarn.nodemanager.hostname", "yarn.nodemanager.localizer.address", refusal.StopsNode)
		}
	}
	if ch.Has(release.HighAvailability) && master.Get(haEnabledKey).Bool(false) {
		ch.checkHighAvailability(master)
	} else {
		ch.checkHost(master, managerHostKey, managerAddressKeys[0], refusal.StopsStart)
	}
	ch.refuseFault(master.Get("yarn.resourcemanager.bind-host"), refusal.StopsStart)
	if master.Get("yarn.resourcemanager.recovery.enabled").Bool(false) {
		ch.checkStateStore(master)
	}
	if ch.SchedulerKind == cluster.SchedulerCapacity && master.Get("yarn.resourcemanager.scheduler.monitor.enable").Bool(false) {
		ch.refuseFault(master.Get("yarn.resourcemanager.scheduler.monitor.policies"), refusal.StopsStart)
	}
}

// checkHost refuses a bad host name from which, as by default, an address that the daemon needs is made.
func (ch *checker) checkHost(c *conf.Conf, hostKey, addressKey string, effect refusal.Effect) {
	if address, _ := c.Raw(addressKey); strings.HasPrefix(address, "${"+hostKey+"}:") {
		ch.refuseFault(c.Get(hostKey), effect)
	}
}

func (ch *checker) checkDaemonValues(c *conf.Conf, daemon release.Reader) {
	for _, key := range c.Keys() {
		if !strings.HasPrefix(key, conf.SchedulerPrefix) {
			ch.checkStartupValue(c, key, daemon)
		}
	}
}

func (ch *checker) checkStartupValue(c *conf.Conf, key string, daemon release.Reader) {
	effect := refusal.StopsStart
	if daemon == release.NodeManager {
		effect = refusal.StopsNode
	}
	for _, failure := range ch.Release.Failures(key) {
		s := c.Get(key)
		if failure.Daemon != daemon || !ch.isReadAtStartup(c, s, failure) || ch.log.IsRefused(key) {
			continue
		}
		if failure.Fault == release.Malformed {
			ch.refuseMalformed(s, effect)
			continue
		}
		n, err := jvm.ParseDouble(jvm.Trim(s.Value))
		if s.Known() && err == nil && (n == 0 && failure.Fault == release.Zero || n < 0 && failure.Fault == release.Negative) {
			ch.log.Refuse(refusal.Refusal{
				Code: ruleid.ValueOutOfRange, Effect: effect, Setting: s,
				Hadoop:  strings.Replace(failure.Error, "=-1", "="+jvm.Trim(s.Value), 1),
				Message: fmt.Sprintf("%s is %s, and may not be %s", key, jvm.Trim(s.Value), failure.Fault),
				Remedy:  "Set a value above 0, or remove the property.",
			})
		}
	}
}

// refuseMalformed leaves a number that is only out of range to the rules: the daemon was tried on 0 and -1 alone.
func (ch *checker) refuseMalformed(s conf.Setting, effect refusal.Effect) {
	if k, _ := ch.Release.Key(s.Key); k.Type != release.Address && !ch.log.Readable(s, effect) {
		return
	}
	if r, found := value.Fault(ch.Set, s); found && r.Code != ruleid.ValueOutOfRange {
		r.Effect = effect
		ch.log.Refuse(r)
	}
}

// isReadAtStartup reports whether the conditions hold under which the failure was seen.
func (ch *checker) isReadAtStartup(c *conf.Conf, s conf.Setting, failure release.Failure) bool {
	if failure.Scheduler != "" && cluster.SchedulerKind(failure.Scheduler) != ch.SchedulerKind {
		return false
	}
	// Under high availability each ResourceManager's own addresses replace the plain ones.
	if slices.Contains(managerAddressKeys[:], s.Key) && c.Get(haEnabledKey).Bool(false) {
		return false
	}
	// A daemon has read some keys before it comes to load mapred-site.xml.
	if d := ch.Input.Files[conf.MapredSite]; d != nil && s.Property != nil && d.Source == s.Property.Span.Source {
		return false
	}
	return !slices.ContainsFunc(failure.Switches, func(key string) bool { return c.Get(key).IsSet() && !ch.hasDefaultValue(c.Get(key)) })
}

func (ch *checker) hasDefaultValue(s conf.Setting) bool {
	k, _ := ch.Release.Key(s.Key)
	return strings.EqualFold(jvm.Trim(s.Value), k.Default)
}

func (ch *checker) refuseFault(s conf.Setting, effect refusal.Effect) {
	if !s.IsSet() {
		return
	}
	if r, found := value.Fault(ch.Set, s); found && !ch.log.IsRefused(s.Key) {
		r.Effect = effect
		ch.log.Refuse(r)
	}
}
