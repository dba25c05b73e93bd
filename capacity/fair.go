package capacity

import (
	"caplint/capacity/internal/fairsched/placement"
	"caplint/capacity/internal/queue"
)

// A FairQueue is what the Fair Scheduler keeps of a queue, beyond the fields that it shares with the Capacity Scheduler.
type FairQueue = queue.Fair

// The elements that give a Fair Scheduler queue its settings, for FairQueue.Setting.
const (
	FairWeight           = queue.FairWeight
	FairMinimum          = queue.FairMinimum
	FairMaximum          = queue.FairMaximum
	FairChildMaximum     = queue.FairChildMaximum
	FairContainerMaximum = queue.FairContainerMaximum
	FairRunningApps      = queue.FairRunningApps
	FairAMShare          = queue.FairAMShare
	FairPolicy           = queue.FairPolicy
	FairSubmitACL        = queue.FairSubmitACL
	FairAdministerACL    = queue.FairAdministerACL
	FairMinShareTimeout  = queue.FairMinShareTimeout
	FairShareTimeout     = queue.FairShareTimeout
	FairShareThreshold   = queue.FairShareThreshold
	FairAllowsPreemption = queue.FairAllowsPreemption
)

// A FairRule is one of the Fair Scheduler's placement rules.
type FairRule = placement.Rule

// FairRules returns the placement rules in force, also where they come from yarn-site.xml.
// It is nil if they are refused or unknown, or the scheduler is another.
func (m *Model) FairRules() []FairRule {
	if s := m.master.Fair(); s != nil {
		return s.Rules
	}
	return nil
}

// FairACL returns a Fair Scheduler queue's own FairSubmitACL or FairAdministerACL.
// Unset, it admits everyone on root and no one elsewhere.
func (m *Model) FairACL(q *Queue, element string) ACL {
	return placement.ACLOf(m.master.Set, q, element)
}

// FairUserLimits returns the maxRunningApps of each user who has one, and under "" the userMaxAppsDefault, if it is set.
func (m *Model) FairUserLimits() map[string]Setting {
	s := m.master.Fair()
	if s == nil {
		return nil
	}
	limits := map[string]Setting{}
	if _, all := s.Tree.UserLimit(""); all.Exists() {
		limits[""] = all
	}
	for user := range s.Tree.File.Users {
		_, limits[user] = s.Tree.UserLimit(user)
	}
	return limits
}
