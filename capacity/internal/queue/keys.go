package queue

import (
	"slices"
	"sort"
	"strings"

	"caplint/capacity/internal/conf"
)

// The last parts of a queue's keys. Some also follow SchedulerPrefix alone, for all queues.
const (
	QueuesKey             = "queues"
	CapacityKey           = "capacity"
	MaximumCapacityKey    = "maximum-capacity"
	LabelsKey             = "accessible-node-labels"
	DefaultLabelKey       = "default-node-label-expression"
	AMPercentKey          = "maximum-am-resource-percent"
	ApplicationsKey       = "maximum-applications"
	GlobalApplicationsKey = "global-queue-max-application"
	UserLimitKey          = "minimum-user-limit-percent"
	UserLimitFactorKey    = "user-limit-factor"
	MaxAllocationKey      = "maximum-allocation"
	MultiNodeKey          = "multi-node-sorting.policy"
)

// The parts of a parent's keys for the queues that it creates.
const (
	ManagedPrefix      = "auto-create-child-queue."
	ManagedSwitchKey   = ManagedPrefix + "enabled"
	LeafTemplateName   = "leaf-queue-template"
	LeafTemplatePrefix = LeafTemplateName + "."
	FlexiblePrefix     = "auto-queue-creation-v2."
	FlexibleSwitchKey  = FlexiblePrefix + "enabled"
	CreationDepthKey   = FlexiblePrefix + "maximum-queue-depth"
)

// LegacyModeKey turns legacy queue mode off.
const LegacyModeKey = conf.SchedulerPrefix + "legacy-queue-mode.enabled"

// IndexKeys lets a new queue find its keys among its parent's, which is faster than building each one.
// For root, complete says that no key but the user's has a value.
func IndexKeys(q *Queue, complete bool) {
	if q.Parent == nil {
		q.keys, q.hasAllKeys = q.conf.KeysWithPrefix(q.Key("")), complete
		return
	}
	q.keys, q.hasAllKeys = KeysBelow(q.Parent, q.Name+"."), q.Parent.hasAllKeys
}

// Key returns the queue's key that ends in suffix, such as "capacity".
func (q *Queue) Key(suffix string) string { return conf.SchedulerPrefix + q.Path + "." + suffix }

// Setting returns the queue's setting whose key ends in suffix. That of a Dynamic queue may come from a template.
func (q *Queue) Setting(suffix string) conf.Setting {
	s := Peek(q, suffix)
	if s.Key == "" {
		s.Key = q.Key(suffix)
	}
	return s
}

// Peek is Setting, but may leave out the Key of one that is unset. Most are, and building their keys is slow.
func Peek(q *Queue, suffix string) conf.Setting {
	switch {
	case q.conf == nil:
		return conf.Setting{}
	case q.sources != nil:
		return q.templateSetting(suffix)
	case !q.hasAllKeys:
		return q.conf.Get(q.Key(suffix))
	}
	if keys := q.keysFrom(suffix); len(keys) > 0 && keys[0][q.prefixLength():] == suffix {
		return q.conf.Get(keys[0])
	}
	return conf.Setting{}
}

func (q *Queue) prefixLength() int { return len(conf.SchedulerPrefix) + len(q.Path) + len(".") }

// keysFrom returns those of the queue's keys whose suffix does not sort before the given one.
func (q *Queue) keysFrom(suffix string) []string {
	n := q.prefixLength()
	return q.keys[sort.Search(len(q.keys), func(i int) bool { return q.keys[i][n:] >= suffix }):]
}

// KeysBelow returns those of the queue's keys whose suffix starts in the given way.
func KeysBelow(q *Queue, start string) []string {
	keys, n := q.keysFrom(start), q.prefixLength()
	return keys[:sort.Search(len(keys), func(i int) bool { return !strings.HasPrefix(keys[i][n:], start) })]
}

// LabelSetting is Setting for one partition.
func (q *Queue) LabelSetting(label, suffix string) conf.Setting {
	if label == "" {
		return q.Setting(suffix)
	}
	return q.Setting(LabelsKey + "." + label + "." + suffix)
}

// InheritedSetting returns the setting of the nearest of the queue and its ancestors that has one, or else the queue's own.
func (q *Queue) InheritedSetting(suffix string) conf.Setting {
	for at := q; at != nil; at = at.Parent {
		if s := Peek(at, suffix); s.Exists() {
			return s
		}
	}
	return q.Setting(suffix)
}

// LabelsInKeys returns the labels in the keys of one of the queue's templates or, if that is "", in its own. They are sorted.
// It also returns the keys that end after the label, on which Hadoop throws.
func LabelsInKeys(q *Queue, template string) (labels, incomplete []string) {
	start := template + LabelsKey + "."
	for _, key := range KeysBelow(q, start) {
		label, _, whole := strings.Cut(key[q.prefixLength()+len(start):], ".")
		if !whole {
			incomplete = append(incomplete, key)
		} else if label != "" {
			labels = append(labels, label)
		}
	}
	slices.Sort(labels)
	return slices.Compact(labels), incomplete
}

// LabelSettings returns all of the queue's keys that name the label.
func LabelSettings(q *Queue, label string) []conf.Setting {
	return q.conf.WithPrefix(q.Key(LabelsKey + "." + label + "."))
}
