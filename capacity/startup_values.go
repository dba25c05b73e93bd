package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const managerHostKey = "yarn.resourcemanager.hostname"

// checkStartupValues refuses the values, outside the model's own, on which a daemon fails while it initialises.
// Which those are was found by giving them to each release's daemons.
func (m *Model) checkStartupValues() {
	master := m.Conf(ResourceManager)
	m.checkHeartbeatInterval(master)
	m.checkTokenIntervals(master)
	m.checkDaemonValues(master, release.ResourceManager)
	checked := map[*Conf]bool{nil: true}
	for _, group := range m.NodeGroups {
		if !checked[group.Conf] {
			checked[group.Conf] = true
			m.checkDaemonValues(group.Conf, release.NodeManager)
			m.checkHost(group.Conf, "yarn.nodemanager.hostname", "yarn.nodemanager.localizer.address", StopsNode)
		}
	}
	if m.release.Has(release.HighAvailability) && master.Get(haEnabledKey).Bool(false) {
		m.checkHighAvailability(master)
	} else {
		m.checkHost(master, managerHostKey, managerAddressKeys[0], StopsStart)
	}
	m.refuseFault(master.Get("yarn.resourcemanager.bind-host"), StopsStart)
	if master.Get("yarn.resourcemanager.recovery.enabled").Bool(false) {
		m.checkStateStore(master)
	}
	if m.Scheduler == SchedulerCapacity && master.Get("yarn.resourcemanager.scheduler.monitor.enable").Bool(false) {
		m.refuseFault(master.Get("yarn.resourcemanager.scheduler.monitor.policies"), StopsStart)
	}
}

// checkHost refuses a bad host name from which, as by default, an address that the daemon needs is made.
func (m *Model) checkHost(c *Conf, hostKey, addressKey string, effect Effect) {
	if address, _ := c.Raw(addressKey); strings.HasPrefix(address, "${"+hostKey+"}:") {
		m.refuseFault(c.Get(hostKey), effect)
	}
}

func (m *Model) checkDaemonValues(c *Conf, daemon release.Reader) {
	for _, key := range c.Keys() {
		if !strings.HasPrefix(key, SchedulerPrefix) {
			m.checkStartupValue(c, key, daemon)
		}
	}
}

func (m *Model) checkStartupValue(c *Conf, key string, daemon release.Reader) {
	effect := StopsStart
	if daemon == release.NodeManager {
		effect = StopsNode
	}
	for _, failure := range m.release.Failures(key) {
		s := c.Get(key)
		if failure.Daemon != daemon || !m.isReadAtStartup(c, s, failure) || m.isRefused(key) {
			continue
		}
		if failure.Fault == release.Malformed {
			m.refuseMalformed(s, effect)
			continue
		}
		n, err := jvm.ParseDouble(jvm.Trim(s.Value))
		if s.Known() && err == nil && (n == 0 && failure.Fault == release.Zero || n < 0 && failure.Fault == release.Negative) {
			m.refuse(Refusal{
				Code: ruleid.ValueOutOfRange, Effect: effect, Setting: s, Hadoop: strings.Replace(failure.Error, "=-1", "="+jvm.Trim(s.Value), 1),
				Message: fmt.Sprintf("%s is %s, and may not be %s", key, jvm.Trim(s.Value), failure.Fault),
				Remedy:  "Set a value above 0, or remove the property.",
			})
		}
	}
}

// refuseMalformed leaves a number that is only out of range to the rules: the daemon was tried on 0 and -1 alone.
func (m *Model) refuseMalformed(s Setting, effect Effect) {
	if k, _ := m.release.Key(s.Key); k.Type != release.Address && !m.readable(s, effect) {
		return
	}
	if r, found := m.ValueFault(s); found && r.Code != ruleid.ValueOutOfRange {
		r.Effect = effect
		m.refuse(r)
	}
}

// isReadAtStartup reports whether the conditions hold under which the failure was seen.
func (m *Model) isReadAtStartup(c *Conf, s Setting, failure release.Failure) bool {
	if failure.Scheduler != "" && Scheduler(failure.Scheduler) != m.Scheduler {
		return false
	}
	// Under high availability each ResourceManager's own addresses replace the plain ones.
	if slices.Contains(managerAddressKeys[:], s.Key) && c.Get(haEnabledKey).Bool(false) {
		return false
	}
	// A daemon has read some keys before it comes to load mapred-site.xml.
	if d := m.Input.Files[MapredSite]; d != nil && s.Property != nil && d.Source == s.Property.Span.Source {
		return false
	}
	return !slices.ContainsFunc(failure.Switches, func(key string) bool { return c.Get(key).IsSet() && !m.hasDefaultValue(c.Get(key)) })
}

func (m *Model) hasDefaultValue(s Setting) bool {
	k, _ := m.release.Key(s.Key)
	return strings.EqualFold(jvm.Trim(s.Value), k.Default)
}

func (m *Model) isRefused(key string) bool {
	return slices.ContainsFunc(m.Refusals, func(r Refusal) bool { return r.Setting.Key == key })
}

func (m *Model) refuseFault(s Setting, effect Effect) {
	if !s.IsSet() {
		return
	}
	if r, found := m.ValueFault(s); found && !m.isRefused(s.Key) {
		r.Effect = effect
		m.refuse(r)
	}
}
