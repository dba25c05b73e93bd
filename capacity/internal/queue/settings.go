package queue

import (
	"cmp"
	"slices"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// LegacyQueueMode reports whether capacities follow the rules that predate capacity vectors.
func (t *Tree) LegacyQueueMode() bool {
	return !t.Has(release.CapacityVectors) || t.Conf(conf.QueueScheduler).Get(LegacyModeKey).Bool(true)
}

// SettingOrGlobal returns the setting behind a leaf's user-limit-factor, minimum-user-limit-percent,
// maximum-am-resource-percent or max-parallel-apps: its own, unless the one for all queues is set and applies.
func (t *Tree) SettingOrGlobal(q *Queue, suffix string) conf.Setting {
	own := q.Setting(suffix)
	isUserLimit := suffix == UserLimitKey || suffix == UserLimitFactorKey
	if own.Exists() || q.conf == nil || t.SeesOnlyTemplate(q) || q.overridesForFlexibleLeaf(suffix) ||
		isUserLimit && !t.Has(release.GlobalUserLimits) {
		return own
	}
	if global := q.conf.Get(conf.SchedulerPrefix + suffix); global.Exists() {
		return global
	}
	return own
}

// AMPercent returns the part of the leaf's resources in a partition that ApplicationMasters may hold, and its setting.
// It is 0 in a partition that none of the leaf's keys names.
func (t *Tree) AMPercent(q *Queue, label string) (float32, conf.Setting) {
	percent := t.AMPercentIn(q, label)
	if label != "" && t.Has(release.AMLimitPerPartition) {
		if s := q.LabelSetting(label, AMPercentKey); s.Exists() || !slices.Contains(q.internal.ConfiguredLabels, label) {
			return percent, s
		}
	}
	return percent, t.SettingOrGlobal(q, AMPercentKey)
}

// AMPercentIn is AMPercent without the cost of finding its setting.
func (t *Tree) AMPercentIn(q *Queue, label string) float32 {
	if label == "" || !t.Has(release.AMLimitPerPartition) {
		return q.internal.AMPercent
	}
	if i, found := slices.BinarySearch(q.internal.ConfiguredLabels, label); found {
		return q.internal.LabelAMPercents[i]
	}
	return 0
}

// HasNoUserLimitFactor reports whether a factor of -1 turns the limit off.
func (t *Tree) HasNoUserLimitFactor(q *Queue) bool {
	return q.UserLimitFactor == -1 && t.Has(release.UserLimitFactorOff)
}

// WeightOfUser returns the user's weight in the queue, and its setting.
func (t *Tree) WeightOfUser(q *Queue, user string) (float32, conf.Setting) {
	for at := q; at != nil; at = at.Parent {
		if i, found := slices.BinarySearchFunc(at.internal.Weights, user, func(w UserWeight, user string) int {
			return cmp.Compare(w.User, user)
		}); found {
			return at.internal.Weights[i].Weight, at.internal.Weights[i].Setting
		}
	}
	return 1, conf.Setting{Key: q.Key("user-settings." + user + ".weight")}
}

// ApplicationsSetting returns the setting that the leaf's MaxApplications is, or is a part of.
func (t *Tree) ApplicationsSetting(q *Queue) conf.Setting {
	own := q.Setting(ApplicationsKey)
	if n, _ := own.Int(-1); n >= 0 || q.conf == nil {
		return own
	}
	perQueue := q.conf.Get(conf.SchedulerPrefix + GlobalApplicationsKey)
	if n, _ := perQueue.Int(-1); n > 0 && t.Has(release.GlobalQueueApplications) {
		return perQueue
	}
	return q.conf.Get(conf.SchedulerPrefix + ApplicationsKey)
}

// A mandatoryLimit is how the largest container is bounded in memory or in vcores.
type mandatoryLimit struct {
	Resource, Suffix string
	Fallback         int64
}

// MandatoryLimits returns the limits on memory and on vcores.
func MandatoryLimits() [2]mandatoryLimit {
	return [2]mandatoryLimit{{resource.MemoryType, MaxAllocationKey + "-mb", 8192}, {resource.VCoresType, MaxAllocationKey + "-vcores", 4}}
}

// MaxAllocationSetting returns the setting that gives the queue's MaxAllocation in one resource type.
func (t *Tree) MaxAllocationSetting(q *Queue, name string) conf.Setting {
	if q != nil && q.Fair != nil {
		return q.Fair.Setting(FairContainerMaximum)
	}
	inherits := t.Has(release.InheritsQueueAllocation)
	for at := q; at != nil && t.Has(release.QueueAllocationLimit) && (inherits || at == q); at = at.Parent {
		if s := at.Setting(MaxAllocationKey); inherits && s.Value != "" {
			return s
		}
		for _, limit := range MandatoryLimits() {
			if s := at.Setting(limit.Suffix); limit.Resource == name && s.Exists() && jvm.Trim(s.Value) != "-1" {
				return s
			}
		}
	}
	return t.ClusterLimitSetting(name)
}

// ClusterLimitSetting returns the setting that queues take for the cluster's maximum in one resource type.
func (t *Tree) ClusterLimitSetting(name string) conf.Setting {
	s := t.Conf(conf.QueueScheduler).Get("yarn.resource-types." + name + "." + MaxAllocationKey)
	for _, limit := range MandatoryLimits() {
		if limit.Resource == name && (!t.Has(release.QueueAllocationReadsTypes) || !s.Exists() || jvm.Trim(s.Value) == "-1") {
			return t.Conf(conf.QueueScheduler).Get("yarn.scheduler." + limit.Suffix)
		}
	}
	return s
}
