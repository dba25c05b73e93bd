package compare

import (
	"maps"
	"slices"
	"strings"

	"caplint/capacity"
)

const allocationFileKey = "yarn.scheduler.fair.allocation.file"

func (c *comparison) bothFair() bool {
	return c.old.Scheduler == capacity.SchedulerFair && c.next.Scheduler == capacity.SchedulerFair
}

// editsAllocations reports whether the key is an override of an element of the allocation file.
func (c *comparison) editsAllocations(key string) bool {
	return c.bothFair() && c.old.RefreshReads(key)
}

// compareAllocations lists the elements that differ or, if the difference lies elsewhere, the file.
func (c *comparison) compareAllocations() {
	need := Refresh
	switch {
	case c.upgrade():
		need = Upgrade
	case c.Refresh.Restart || c.ChangesScheduler:
		need = c.restartMaster()
	case !c.bothFair():
		need = Nothing
	}
	listed := len(c.Settings)
	if old, next := allocationSettings(c.old), allocationSettings(c.next); old != nil && next != nil {
		keys := slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(next))
		slices.Sort(keys)
		for _, key := range slices.Compact(keys) {
			was, now := old[key], next[key]
			if was.Exists() != now.Exists() || was.Value != now.Value && (was.Text("") != now.Text("") || strings.Contains(key, ".acl")) {
				c.addSetting(Setting{Key: key, Old: was, New: now, Needs: []Need{need}})
			}
		}
	}
	if len(c.Settings) == listed {
		c.compareFile(capacity.FairAllocations, allocationFileKey, need)
	}
}

// allocationSettings returns the values of the allocation file with its placement rules as one more, or nil if it is not read.
func allocationSettings(m *capacity.Model) map[string]capacity.Setting {
	settings, rules := m.FairSettings(), m.FairRules()
	if len(rules) == 0 || rules[0].Setting.Key != "rule" {
		return settings
	}
	words := make([]string, len(rules))
	for i := range rules {
		words[i] = ruleText(&rules[i])
	}
	policy := rules[0].Setting
	policy.Key, policy.Value = "queuePlacementPolicy", strings.Join(words, ", ")
	settings[policy.Key] = policy
	return settings
}

func ruleText(r *capacity.FairRule) string {
	text := r.Name
	switch {
	case r.Parent != nil:
		text += "(" + ruleText(r.Parent) + ")"
	case r.Queue != "":
		text += "(" + r.Queue + ")"
	}
	if !r.Create {
		text += " create=false"
	}
	return text
}

// fair adds what only the Fair Scheduler has, and takes out the part of a share that its policy does not divide.
func (s *side) fair(q *capacity.Queue) {
	if q.Parent != nil && !q.Fair.DividesVCores {
		*s = slices.DeleteFunc(*s, func(f Figure) bool { return strings.HasPrefix(f.Field, "guaranteed_") && f.Field != "guaranteed_mb" })
	}
	s.add("weight", fraction(q.Fair.Weight))
	s.size("fair_minimum", q.Fair.Minimum, nil)
	s.count("max_running_apps", q.Fair.MaxRunningApps)
	s.add("policy", q.OrderingPolicy)
}

// withinAncestors returns a Fair queue's share with its maximum capped by those above it, as a Capacity queue's is.
func withinAncestors(q *capacity.Queue) capacity.Share {
	share := q.Shares[0]
	for above := q.Parent; above != nil; above = above.Parent {
		limit := above.Shares[0]
		share.AbsoluteMaxCapacity = min(share.AbsoluteMaxCapacity, limit.AbsoluteMaxCapacity)
		if share.Maximum == nil || limit.Maximum == nil {
			share.Maximum = nil
			continue
		}
		capped := *share.Maximum
		capped.MemoryMB, capped.VCores = min(capped.MemoryMB, limit.Maximum.MemoryMB), min(capped.VCores, limit.Maximum.VCores)
		share.Maximum = &capped
	}
	return share
}
