package tree

import (
	"cmp"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/queue"
	"caplint/internal/jvm"
)

// PreemptionKey turns the Fair Scheduler's preemption on.
const PreemptionKey = "yarn.scheduler.fair.preemption"

// Value returns the value that gives a queue one of its settings, or nil if Hadoop's own default applies.
func (t *Tree) Value(q *queue.Queue, setting string) *allocfile.Value {
	declared := t.File.Queues[q.Path]
	own := declared.Get(setting)
	inherited := func() *allocfile.Value {
		if q.Parent == nil {
			return t.File.Defaults.Get(setting)
		}
		return t.Value(q.Parent, setting)
	}
	switch setting {
	case queue.FairMinimum:
		if isPercentage(own) {
			return nil
		}
	case queue.FairMaximum:
		if declared == nil && q.Parent != nil {
			own = t.File.Queues[q.Parent.Path].Get(queue.FairChildMaximum)
		}
	case queue.FairContainerMaximum, queue.FairMinShareTimeout, queue.FairShareTimeout, queue.FairShareThreshold:
		if own == nil || isPercentage(own) {
			return inherited()
		}
	case queue.FairAllowsPreemption:
		if above := inherited(); above != nil && !isTrue(above) {
			return above
		}
	}
	return cmp.Or(own, t.File.Defaults.Get(setting))
}

// DeclaredSetting returns what the file gives a queue, itself or by a default, whether or not the queue exists.
func (t *Tree) DeclaredSetting(path, setting string) conf.Setting {
	return t.setting(cmp.Or(t.File.Queues[path].Get(setting), t.File.Defaults.Get(setting)), setting)
}

// Settings returns every value that Hadoop takes from the file, by the key of an override: root.etl.weight or queueMaxAppsDefault.
// A user's limit is under user.NAME.maxRunningApps.
func (t *Tree) Settings() map[string]conf.Setting {
	all := map[string]conf.Setting{}
	for _, v := range t.File.Defaults {
		all[v.Element.Name] = t.ElementSetting(v.Element)
	}
	for _, q := range t.File.Declared {
		for _, v := range q.Values {
			all[allocfile.OverrideKey(q.Path, v.Sets)] = t.ElementSetting(v.Element)
		}
	}
	for user, v := range t.File.Users {
		all[allocfile.OverrideKey(allocfile.UserElement+"."+user, v.Sets)] = t.ElementSetting(v.Element)
	}
	return all
}

// setting returns a value as a setting, or else one that is unset and has the given name.
func (t *Tree) setting(v *allocfile.Value, name string) conf.Setting {
	if v == nil {
		return conf.Setting{Key: name}
	}
	return t.ElementSetting(v.Element)
}

// UserLimit returns how many applications a user may run, or nil if that is unknown, and its setting.
func (t *Tree) UserLimit(user string) (*int, conf.Setting) {
	v := t.File.UserLimit(user)
	return v.Int(allocfile.NoLimit), t.setting(v, allocfile.UserRunningApps)
}

func isPercentage(v *allocfile.Value) bool {
	return v != nil && v.Amount != nil && v.Amount.Fractions != nil
}

// isTrue is Boolean.parseBoolean.
func isTrue(v *allocfile.Value) bool { return strings.EqualFold(jvm.Trim(v.Element.Value), "true") }
