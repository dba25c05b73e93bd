package predict

import (
	"fmt"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/fairsched/allocate"
	"caplint/capacity/internal/fairsched/allocfile"
	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/limitedby"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/phrase"
	"caplint/internal/release"
)

// describe words a bound on containers of a size. What they are is "AM" or "container".
func describe(s *allocate.Simulation, b allocate.Bound, size resource.Resource, user, what string) fit.Limit {
	limit := fit.Limit{Name: b.Word, Allows: &b.Allows}
	switch b.Word {
	case limitedby.Requested:
		limit.Arithmetic = fmt.Sprintf("The job asks for %d.", b.Allows)
	case limitedby.NoNodes:
		limit.Arithmetic = "No node has joined the cluster."
	case limitedby.ParallelApps:
		limit.Setting = settingOf(b.Queue.Queue, queue.FairRunningApps)
		limit.Arithmetic = fmt.Sprintf("%s may run %s (%s)%s.", b.Queue.Path, phrase.Count(int(b.Amount), "application"),
			cite(b.Queue.Fair.Setting(queue.FairRunningApps)), running(b))
		return fit.RaisedBy(limit, fit.Doubled(int(b.Amount)))
	case limitedby.UserParallelApps:
		_, limit.Setting = s.Tree.UserLimit(user)
		limit.PerUser = true
		limit.Arithmetic = fmt.Sprintf("One user may run %s (%s)%s.", phrase.Count(int(b.Amount), "application"), cite(limit.Setting),
			running(b))
		if limit.Setting.Key == allocfile.UserRunningApps {
			return fit.RaisedBy(limit, fit.Doubled(int(b.Amount)))
		}
	case limitedby.AMShare:
		return describeAMShare(s, b, size, limit)
	case limitedby.QueueMaximum:
		return describeMaximum(s, b, size, limit)
	default:
		g := s.LargestGroup(b.Type)
		limit.Setting = g.Sources[b.Type]
		limit.Arithmetic = fmt.Sprintf("The nodes have %s in all, and room for %s of %s.",
			resource.AmountText(b.Type, b.Amount), phrase.Count(b.Allows, "more "+what), size)
		limit.Reason = fmt.Sprintf("The nodes run out of %s: they have room for %d of this size.", strings.TrimSuffix(b.Type, "-mb"),
			b.Allows)
	}
	return limit
}

func describeMaximum(s *allocate.Simulation, b allocate.Bound, size resource.Resource, limit fit.Limit) fit.Limit {
	q, source := b.Queue, cite(b.Queue.Fair.Setting(queue.FairMaximum))
	limit.Setting = settingOf(q.Queue, queue.FairMaximum)
	more := ""
	if !s.Has(release.FairKeepsWithinMaximum) {
		more = ", and this release places one more"
	}
	limit.Arithmetic = fmt.Sprintf("%s may hold %s (%s): (%d - %d in use) / %d%s = %d.",
		q.Path, resource.AmountText(b.Type, b.Amount), source, b.Amount, q.Used.Get(b.Type), size.Get(b.Type), more, b.Allows)
	limit.Reason = fmt.Sprintf("%s may grow to %s (%s).", q.Path, resource.Readable(b.Type, b.Amount), source)
	if limit.Setting.Key == queue.FairChildMaximum {
		limit.Setting.Key = allocfile.OverrideKey(q.Parent.Path, queue.FairChildMaximum)
	}
	return fit.RaisedByRemoval(limit)
}

func describeAMShare(s *allocate.Simulation, b allocate.Bound, size resource.Resource, limit fit.Limit) fit.Limit {
	q, source := b.Queue, cite(b.Queue.Fair.Setting(queue.FairAMShare))
	limit.Setting = settingOf(q.Queue, queue.FairAMShare)
	base := "its fair share of " + resource.Readable(b.Type, q.Share.Get(b.Type))
	if q.Share.Get(b.Type) == 0 && s.Has(release.FairAMShareOfFree) {
		base = "the " + strings.TrimSuffix(b.Type, "-mb") + " then free within its maximum, since it has no fair share of that"
	}
	limit.Arithmetic = fmt.Sprintf("The AMs in %s may hold %s (%s) × %s: (%s - %d in use) / %d allows %d.", q.Path,
		jvm.FloatString(q.Fair.MaxAMShare), source, base, resource.AmountText(b.Type, b.Amount), q.AMUsed.Get(b.Type), size.Get(b.Type),
		b.Allows)
	limit.Reason = fmt.Sprintf("The AMs in %s may hold %s, and each takes %s (%s).",
		q.Path, resource.Readable(b.Type, b.Amount), resource.Readable(b.Type, size.Get(b.Type)), source)
	if part := q.Fair.MaxAMShare; part > 0 && part < 0.5 {
		return fit.RaisedBy(limit, jvm.FloatString(2*part))
	}
	return fit.RaisedBy(limit, "-1")
}

// settingOf returns a queue's setting under the key by which an override reaches it.
func settingOf(q *queue.Queue, element string) conf.Setting {
	s := q.Fair.Setting(element)
	switch {
	case s.Key != element:
	case q.Fair.Element == nil && element == queue.FairAMShare:
		s.Key = allocfile.DefaultAMShare
	default:
		s.Key = allocfile.OverrideKey(q.Path, element)
	}
	return s
}

func cite(s conf.Setting) string { return s.Key + ", " + s.Where() }

func running(b allocate.Bound) string {
	if n := int(b.Amount) - b.Allows; n > 0 {
		return fmt.Sprintf(", and has %d", n)
	}
	return ""
}
