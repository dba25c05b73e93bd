package keys

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/lint"
)

const schedulerStoreKey = "yarn.scheduler.configuration.store.class"

// A feature is a group of keys that are read only if its switch has a certain value.
type feature struct {
	// key is the switch, and on is how its value must end.
	key, on string
	// prefixes start the keys that depend on it.
	prefixes []string
	// severity is Warning where nobody writes those keys without wanting the feature.
	severity lint.Severity
}

// has reports whether the key depends on the feature's switch.
func (ft feature) has(key string) bool {
	return key != ft.key && slices.ContainsFunc(ft.prefixes, func(prefix string) bool { return strings.HasPrefix(key, prefix) })
}

func features() []feature {
	const rm, nm = "yarn.resourcemanager.", "yarn.nodemanager."
	return []feature{
		{key: rm + "ha.enabled", on: "true", prefixes: []string{rm + "ha.rm-ids", rm + "hostname."}, severity: lint.Warning},
		{
			key: rm + "recovery.enabled", on: "true",
			prefixes: []string{rm + "store.class", rm + "zk-state-store.", rm + "fs.state-store.", rm + "leveldb-state-store."},
		},
		{key: rm + "reservation-system.enable", on: "true", prefixes: []string{rm + "reservation-system."}},
		{key: nm + "recovery.enabled", on: "true", prefixes: []string{nm + "recovery."}},
		{key: nm + "vmem-check-enabled", on: "true", prefixes: []string{nm + "vmem-pmem-ratio"}},
		{
			key: nm + "resource.detect-hardware-capabilities", on: "true",
			prefixes: []string{nm + "resource.system-reserved-memory-mb", nm + "resource.pcores-vcores-multiplier"},
		},
		{
			key: nm + "container-executor.class", on: "LinuxContainerExecutor",
			prefixes: []string{nm + "linux-container-executor.", nm + "runtime.linux."},
		},
		{
			key: "yarn.log-aggregation-enable", on: "true",
			prefixes: []string{"yarn.log-aggregation.", nm + "remote-app-log-dir", nm + "log-aggregation."},
		},
		{key: "yarn.log-aggregation-enable", on: "false", prefixes: []string{nm + "log.retain-seconds"}},
		{key: "yarn.node-labels.enabled", on: "true", prefixes: []string{"yarn.node-labels.", nm + "node-labels."}},
		{key: "yarn.federation.enabled", on: "true", prefixes: []string{"yarn.federation.state-store."}},
		{key: schedulerStoreKey, on: "zk", prefixes: []string{"yarn.scheduler.configuration.zk-store."}},
		{key: schedulerStoreKey, on: "leveldb", prefixes: []string{"yarn.scheduler.configuration.leveldb-store."}},
		{key: "mapreduce.map.output.compress", on: "true", prefixes: []string{"mapreduce.map.output.compress.codec"}},
		{key: "mapred.compress.map.output", on: "true", prefixes: []string{"mapred.map.output.compression.codec"}},
		{key: "mapreduce.job.ubertask.enable", on: "true", prefixes: []string{"mapreduce.job.ubertask."}},
		{key: "mapreduce.jobhistory.recovery.enable", on: "true", prefixes: []string{"mapreduce.jobhistory.recovery."}},
	}
}

// A queueTemplate is a setting that a queue keeps for those that it creates, with the switch that lets it.
type queueTemplate struct {
	rawProperty
	queue *capacity.Queue
	needs string
}

func checkSwitches(p *lint.Pass) {
	s := propertiesOf(p)
	for _, ft := range features() {
		var inactive []rawProperty
		for _, prop := range s.known {
			if prop.worker == nil && ft.has(prop.key.Name) && !isSameValue(prop.Value, prop.key.Default) && !p.Flagged(prop.Name) {
				inactive = append(inactive, prop)
			}
		}
		if len(inactive) > 0 {
			s.reportIfOff(p, ft, inactive)
		}
	}
	checkTemplateSwitches(p, s)
}

func (s *propertySet) reportIfOff(p *lint.Pass, ft feature, inactive []rawProperty) {
	k, exists := s.release.Key(ft.key)
	toggle := s.confOf(inactive[0]).Get(ft.key)
	if !exists || !toggle.Known() || p.Flagged(ft.key) || strings.Contains(toggle.Value, "${") ||
		strings.HasSuffix(strings.ToLower(toggle.Text(k.Default)), strings.ToLower(ft.on)) {
		return
	}
	f := inactiveFinding(inactive, fmt.Sprintf("%s is not %s", ft.key, ft.on))
	f.Related = append([]capacity.Setting{toggle}, f.Related...)
	f.Remedy = fmt.Sprintf("Set %s, or remove what depends on it.", ft.key)
	// Whoever set the switch has chosen to leave the feature off.
	if !toggle.IsSet() {
		f.Severity = ft.severity
	}
	p.Report(f)
}

func checkTemplateSwitches(p *lint.Pass, s *propertySet) {
	inactive := map[string][]rawProperty{}
	for _, t := range s.templates {
		toggle := t.queue.Setting(t.needs)
		if t.queue.AutoCreation == capacity.NoAutoCreation && toggle.Known() && !toggle.Bool(false) && !p.Flagged(toggle.Key) {
			inactive[toggle.Key] = append(inactive[toggle.Key], t.rawProperty)
		}
	}
	for key, settings := range inactive {
		toggle := s.model.Conf(capacity.QueueScheduler).Get(key)
		f := inactiveFinding(settings, key+" is not true")
		f.Related = append([]capacity.Setting{toggle}, f.Related...)
		f.Remedy = "Set it to true if the queue is to create children, or remove the template."
		if !toggle.IsSet() {
			f.Severity = lint.Warning
		}
		p.Report(f)
	}
}

func inactiveFinding(inactive []rawProperty, because string) lint.Finding {
	f := inactive[0].findingAtName()
	f.Message = fmt.Sprintf("%s does nothing, because %s", inactive[0].Name, because)
	if len(inactive) > 1 {
		f.Message = fmt.Sprintf("%s and %d more do nothing, because %s", inactive[0].Name, len(inactive)-1, because)
	}
	for _, prop := range inactive[1:min(len(inactive), 10)] {
		f.Related = append(f.Related, prop.setting())
	}
	return f
}

// isOfOtherScheduler reports whether the key belongs to a scheduler of this release that is not the one in use.
func (s *propertySet) isOfOtherScheduler(name string) bool {
	ofCapacity, ofFair := capacity.SchedulerPrefix, "yarn.scheduler.fair."
	if s.release.Has(release.MRv1) {
		ofCapacity, ofFair = "mapred.capacity-scheduler.", "mapred.fairscheduler."
	}
	inUse := s.model.Scheduler
	return inUse != capacity.SchedulerCapacity && strings.HasPrefix(name, ofCapacity) ||
		inUse != capacity.SchedulerFair && strings.HasPrefix(name, ofFair)
}

func checkOtherScheduler(p *lint.Pass) {
	s := propertiesOf(p)
	class := s.model.Conf(capacity.ResourceManager).Get("yarn.resourcemanager.scheduler.class")
	if s.release.Has(release.MRv1) {
		class = s.model.Conf(capacity.ResourceManager).Get("mapred.jobtracker.taskScheduler")
	}
	// A scheduler that we do not know may extend one that we do.
	if s.model.Scheduler == capacity.SchedulerOther || s.model.Scheduler == "" || p.Flagged(class.Key) {
		return
	}
	groups := map[bool][]rawProperty{}
	for _, prop := range s.inactive {
		if !s.repeatsDefault(prop) {
			fair := capacity.UsualFile(prop.Name) != capacity.CapacityScheduler
			groups[fair] = append(groups[fair], prop)
		}
	}
	for fair, inactive := range groups {
		f := inactiveFinding(inactive, fmt.Sprintf("the %s scheduler is in use (%s)", s.model.Scheduler, class.Where()))
		f.Related = append([]capacity.Setting{class}, f.Related...)
		f.Remedy = "Set " + class.Key + " to the scheduler that you mean, or remove these settings."
		// Every distribution has a capacity-scheduler.xml, and whoever names a scheduler has chosen it.
		if class.IsSet() || !fair && !slices.ContainsFunc(inactive, namesOwnQueue) {
			f.Severity = lint.Info
		}
		p.Report(f)
	}
}

func namesOwnQueue(prop rawProperty) bool {
	return strings.HasSuffix(prop.Name, ".capacity") && !strings.HasSuffix(prop.Name, ".default.capacity") &&
		!strings.HasSuffix(prop.Name, ".root.capacity")
}

func checkConfigurationStore(p *lint.Pass) {
	store := p.Model.Conf(capacity.ResourceManager).Get(schedulerStoreKey)
	if p.Flagged(store.Key) || !slices.Contains([]string{"leveldb", "zk", "fs"}, store.Value) {
		return
	}
	p.Report(lint.Finding{
		Setting: store,
		Message: fmt.Sprintf("the queues are kept in the %s store: capacity-scheduler.xml only fills it on the first start, "+
			"and later edits do nothing", store.Value),
		Remedy: "Change queues with yarn schedulerconf, and lint the ResourceManager's /ws/v1/cluster/scheduler-conf reply. " +
			"To go back to the file, set this to file.",
	})
}
