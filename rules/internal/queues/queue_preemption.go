package queues

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/lint"
)

const preemptionPrefix = "yarn.resourcemanager.monitor.capacity.preemption."

func checkPreemption(p *lint.Pass) {
	m := p.Model
	enabled := m.Conf(capacity.ResourceManager).Get("yarn.resourcemanager.scheduler.monitor.enable")
	leaves := openLeaves(m)
	if len(leaves) == 0 || !enabled.Bool(false) {
		return
	}
	f, found := inactivePolicy(m)
	if !found && !hasAutoCreation(m) && len(runningLeaves(p)) == len(leaves) && !hasUnknownQueues(m) {
		f, found = nothingToPreempt(m, leaves, enabled)
	}
	if found && !p.Flagged(f.Setting.Key) {
		f.Message = "preemption is on, but " + f.Message
		if f.Setting.Key != enabled.Key {
			f.Related = append(f.Related, enabled)
		}
		p.Report(f)
	}
}

// inactivePolicy follows the settings of ProportionalCapacityPreemptionPolicy.
func inactivePolicy(m *capacity.Model) (lint.Finding, bool) {
	conf := m.Conf(capacity.QueueScheduler)
	policies := m.Conf(capacity.ResourceManager).Get("yarn.resourcemanager.scheduler.monitor.policies")
	thirdParty := slices.ContainsFunc(policies.TrimmedStrings(),
		func(class string) bool { return !strings.HasPrefix(class, "org.apache.hadoop.") })
	if policies.IsSet() && policies.Known() && !thirdParty && !strings.Contains(policies.Value, "PreemptionPolicy") {
		return lint.Finding{
			Severity: lint.Info, Message: "the monitor's policies do not include ProportionalCapacityPreemptionPolicy",
			Remedy: "Add it to the list, unless the monitor is on for the other policies alone.", Setting: policies,
		}, true
	}
	for _, suffix := range []string{"total_preemption_per_round", "natural_termination_factor"} {
		s := conf.Get(preemptionPrefix + suffix)
		if factor, err := s.Double(1); err == nil && factor <= 0 {
			return lint.Finding{
				Message: fmt.Sprintf("%s is %v, so nothing is ever taken back for another queue", suffix, factor),
				Remedy:  "Write a fraction above 0, or remove it to get the default.", Setting: s,
				Changes: []capacity.Change{{Setting: s, Remove: true}},
			}, true
		}
	}
	s := conf.Get(preemptionPrefix + "observe_only")
	return lint.Finding{
		Severity: lint.Info, Message: "observe_only is true, so it logs what it would do and takes nothing back",
		Remedy: "Set it to false once the trial is over.", Setting: s,
	}, s.Bool(false)
}

// nothingToPreempt finds a tree in which no queue both can go above its guarantee and can be preempted.
func nothingToPreempt(m *capacity.Model, leaves []*capacity.Queue, enabled capacity.Setting) (lint.Finding, bool) {
	if m.Conf(capacity.QueueScheduler).Get(preemptionPrefix + "intra-queue-preemption.enabled").Bool(false) {
		return lint.Finding{}, false
	}
	var protected *capacity.Queue
	for _, q := range leaves {
		grows := slices.ContainsFunc(q.Shares, func(s capacity.Share) bool {
			return q.CanAccess(s.Partition) && !(s.AbsoluteMaxCapacity <= s.AbsoluteCapacity*1.0001)
		})
		switch {
		case grows && !q.PreemptionDisabled:
			return lint.Finding{}, false
		case grows && protected == nil:
			protected = q
		}
	}
	if protected != nil {
		return lint.Finding{
			Message: fmt.Sprintf("every queue that can go above its guarantee, such as %s, has disable_preemption", protected.Path),
			Remedy:  "Allow preemption on the queues that should give back what they borrow.",
			Setting: protected.InheritedSetting("disable_preemption"),
		}, true
	}
	return lint.Finding{
		Severity: lint.Info, Message: "no queue can go above its guarantee, so there is never anything to take back",
		Remedy: "That is harmless. To preempt among the users of one queue, turn on intra-queue-preemption.enabled.", Setting: enabled,
	}, true
}
