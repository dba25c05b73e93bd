package fair

import (
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// checkFairNoJobStarts looks for leaves in which not even the first of the configured ApplicationMasters starts.
func checkFairNoJobStarts(p *lint.Pass) {
	m := p.Model
	am := m.Container(check.RequestOfKind(m.Requests(), capacity.KindAM))
	var found byElement
	for _, q := range m.Queues {
		if !q.Leaf {
			continue
		}
		if f, stuck := whyNoJobStarts(m, q, am); stuck {
			found.add(q, f)
		}
	}
	found.report(p)
	for user, s := range m.FairUserLimits() {
		if n, err := s.Int(1); err == nil && n < 0 {
			p.Report(lint.Finding{
				Message: fmt.Sprintf("%s is %d, which lets no application run: it does not mean no limit", s.Key, n),
				Remedy:  "Remove it to have no limit.", Setting: s, Subject: user,
			})
		}
	}
}

// whyNoJobStarts leaves a maximum that has nothing of a type to fair-maximum-empty. The AM may be unknown.
func whyNoJobStarts(m *capacity.Model, leaf *capacity.Queue, am *capacity.Resource) (f lint.Finding, stuck bool) {
	const start = "no application starts in " + theQueues + ": "
	for q := leaf; q != nil; q = q.Parent {
		if check.EmptyType(q.Fair.Maximum) != "" {
			return f, false
		}
		if n := q.MaxParallelApps; n != nil && *n <= 0 {
			f.Setting = q.Fair.Setting(capacity.FairRunningApps)
			f.Message, f.Remedy = fmt.Sprintf("%s%s is %d", start, f.Setting.Key, *n), "Remove it to have no limit: -1 does not mean that."
			if *n == 0 {
				f.Severity, f.Remedy = lint.Info, "Raise it, unless the queue is meant to be closed. Jobs are accepted, and wait for good."
			}
			return f, true
		}
	}
	if am == nil || check.EmptyType(leaf.MaxAllocation) != "" || m.Cluster() != nil && m.Cluster().MemoryMB == 0 {
		return f, false
	}
	for _, name := range memoryAndVCores() {
		if most := leaf.MaxAllocation; most != nil && am.Get(name) > most.Get(name) {
			return lint.Finding{
				Message: fmt.Sprintf("%sthe MapReduce AM takes %s, and a container may have %s",
					start, fairAmount(name, am.Get(name)), fairAmount(name, most.Get(name))),
				Remedy: "Raise it, or have jobs there ask for a smaller AM.", Setting: leaf.Fair.Setting(capacity.FairContainerMaximum),
			}, true
		}
		for q := leaf; q != nil && release.Named(m.Release).Has(release.FairKeepsWithinMaximum); q = q.Parent {
			if most := q.Fair.Maximum; most != nil && am.Get(name) > most.Get(name) {
				return lint.Finding{
					Message: fmt.Sprintf("%sthe MapReduce AM takes %s, and %s may hold %s",
						start, fairAmount(name, am.Get(name)), q.Path, fairAmount(name, most.Get(name))),
					Remedy: "Raise it, or have jobs there ask for a smaller AM.", Setting: q.Fair.Setting(capacity.FairMaximum),
				}, true
			}
		}
		if limit := leaf.Fair.AMLimit; limit != nil && am.Get(name) > limit.Get(name) {
			f = blameAMShare(leaf, name)
			f.Message = fmt.Sprintf("%sthe MapReduce AM takes %s, and the AMs may hold %s, %s",
				start, fairAmount(name, am.Get(name)), fairAmount(name, limit.Get(name)), f.Message)
			return f, true
		}
	}
	return f, false
}

// blameAMShare finds what makes a leaf's AM limit small. Its message is the end of a sentence.
func blameAMShare(leaf *capacity.Queue, name string) lint.Finding {
	for q := leaf; q.Parent != nil && leaf.Fair.AMLimit.Get(name) == 0 && leaf.Fair.MaxAMShare > 0; q = q.Parent {
		switch {
		case name == capacity.VCoresType && !q.Fair.DividesVCores:
			return lint.Finding{
				Message: "since the policy is drf and " + q.Parent.Path + " divides no vcores",
				Setting: leaf.Fair.Setting(capacity.FairPolicy),
				Remedy:  "Give every queue above it drf too.",
			}
		case q.Fair.Weight <= 0:
			return lint.Finding{
				Message: "since " + q.Path + " has no weight", Setting: q.Fair.Setting(capacity.FairWeight),
				Remedy: "Give it a small weight, or set maxAMShare to -1.",
			}
		}
	}
	s := leaf.Fair.Setting(capacity.FairAMShare)
	return lint.Finding{
		Message: fmt.Sprintf("by a maxAMShare of %s of the fair share", s.Text("0.5")), Setting: s,
		Related: []capacity.Setting{leaf.Fair.Setting(capacity.FairMaximum)}, Remedy: "Raise maxAMShare, or set it to -1 for no limit.",
	}
}

// checkFairPlacement follows the rules for a job that names no queue but the configured one.
func checkFairPlacement(p *lint.Pass) {
	m := p.Model
	asked, rules := check.RequestOfKind(m.Requests(), capacity.KindAM).Queue, m.FairRules()
	if !asked.Known() || len(rules) == 0 {
		return
	}
	if rules[0].Name == "reject" {
		p.Report(lint.Finding{Message: "the only placement rule rejects every job", Setting: rules[0].Setting,
			Remedy: `Put <rule name="specified"/> before it.`})
		return
	}
	if r := m.FairRefusal(capacity.Submission{Queue: asked.Text("")}); r != nil {
		f := lint.Finding{Message: "every job that names no queue is refused: " + r.Message, Remedy: r.Remedy, Setting: r.Setting}
		if asked.IsSet() {
			f.Related = []capacity.Setting{asked}
		} else if r.Code == ruleid.MappingRejectsJob {
			f.Message = "the placement rules reject every job that names no queue, and one that names default too"
		}
		if !f.Setting.IsSet() && asked.IsSet() {
			f.Setting, f.Related = asked, nil
		}
		p.Report(f)
	}
}

func checkFairPreemption(p *lint.Pass) {
	m := p.Model
	enabled := m.Conf(capacity.ResourceManager).Get(capacity.FairPreemptionKey)
	timeout := firstFairTimeout(m)
	switch {
	case !enabled.Known() || m.Input.Files[capacity.YarnSite] == nil && !enabled.IsSet() || p.Flagged(enabled.Key):
	case timeout.IsSet() && !enabled.Bool(false):
		p.Report(lint.Finding{
			Message: fmt.Sprintf("%s has no effect, nor has any other preemption setting: %s is off (%s)", timeout.Key, enabled.Key,
				enabled.Where()),
			Remedy:  "Set " + enabled.Key + " to true in yarn-site.xml, or remove the timeouts.",
			Setting: timeout, Related: []capacity.Setting{enabled},
		})
	case !timeout.IsSet() && enabled.Bool(false):
		p.Report(lint.Finding{
			Message: "preemption is on, but no queue has a preemption timeout, so nothing is ever preempted", Setting: enabled,
			Remedy: "Set defaultFairSharePreemptionTimeout in the allocation file, in seconds.",
		})
	}
}

func firstFairTimeout(m *capacity.Model) capacity.Setting {
	for _, q := range m.Queues {
		for _, element := range []string{capacity.FairShareTimeout, capacity.FairMinShareTimeout} {
			if s := q.Fair.Setting(element); s.IsSet() {
				return s
			}
		}
	}
	return capacity.Setting{}
}

// checkFairOpenACLs reports the first queue whose list of submitters is undone by one of root's that is not set.
func checkFairOpenACLs(p *lint.Pass) {
	m := p.Model
	open := slices.DeleteFunc([]string{capacity.FairSubmitACL, capacity.FairAdministerACL}, func(element string) bool {
		return m.Queues[0].Fair.Setting(element).IsSet()
	})
	if len(open) == 0 {
		return
	}
	for _, q := range m.Queues {
		if list := m.QueueACL(q, capacity.SubmitACL); list.Setting.IsSet() && list.Setting.Known() && !list.Everyone {
			p.Report(lint.Finding{
				Message: fmt.Sprintf("anyone may submit to %s, whatever its aclSubmitApps says: root has no %s, and so admits everyone",
					q.Path, open[0]),
				Remedy:  `Put the queues within <queue name="root">, and set its aclSubmitApps and aclAdministerApps to one space.`,
				Setting: list.Setting,
			})
			return
		}
	}
}
