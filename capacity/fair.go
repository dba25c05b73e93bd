package capacity

import (
	"caplint/capacity/internal/fairsched/loss"
	"caplint/capacity/internal/fairsched/placement"
	"caplint/capacity/internal/fairsched/tree"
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

// FairPreemptionKey turns the Fair Scheduler's preemption on.
const FairPreemptionKey = tree.PreemptionKey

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

// FairRefusal returns why the placement rules turn a submission away, or nil. It leaves out the ACLs, and is far cheaper than Place.
func (m *Model) FairRefusal(s Submission) *Refusal {
	fair := m.master.Fair()
	if fair == nil {
		return nil
	}
	_, refused := placement.Route(fair.Tree, fair.Rules, s)
	return refused
}

// FairSettings returns every value that Hadoop takes from the allocation file, by the key that overrides it: root.etl.weight,
// or queueMaxAppsDefault. A user's limit is under user.NAME.maxRunningApps.
func (m *Model) FairSettings() map[string]Setting {
	if s := m.master.Fair(); s != nil {
		return s.Tree.Settings()
	}
	return nil
}

// A FairLoss is a part of the allocation file that Hadoop accepts, and that does not have the effect that it seems to have.
type FairLoss = loss.Loss

// FairLosses returns the elements that Hadoop skips or misreads, and the queues that it does not create.
func (m *Model) FairLosses() []FairLoss {
	if s := m.master.Fair(); s != nil {
		return loss.All(s.Tree)
	}
	return nil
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
