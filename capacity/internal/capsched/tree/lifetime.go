package tree

import (
	"fmt"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	maxLifetimeKey     = "maximum-application-lifetime"
	defaultLifetimeKey = "default-application-lifetime"
)

func (b *builder) readLifetimes(q *queue.Queue) {
	q.MaxLifetime, q.DefaultLifetime = -1, -1
	inherits := b.Has(release.InheritsLifetimes)
	if !b.Has(release.ApplicationLifetimes) || !inherits && !q.Leaf {
		return
	}
	own, above := b.inherited[q], b.inherited[q.Parent]
	longest, longestOK := b.log.Long(queue.Peek(q, maxLifetimeKey), -1, refusal.StopsStart)
	usual, usualOK := b.log.Long(queue.Peek(q, defaultLifetimeKey), -1, refusal.StopsStart)
	own.hasDefaultLifetime, own.lifetimesUnknown = usual >= 0, !longestOK || !usualOK
	if parent := q.Parent; inherits && parent != nil {
		own.hasDefaultLifetime = own.hasDefaultLifetime || above.hasDefaultLifetime
		if longest < 0 {
			longest = parent.MaxLifetime
			own.lifetimesUnknown = own.lifetimesUnknown || above.lifetimesUnknown
		}
		if usual < 0 && above.hasDefaultLifetime {
			usual = min(parent.DefaultLifetime, longest)
		}
	}
	if own.lifetimesUnknown {
		return
	}
	q.MaxLifetime, q.DefaultLifetime = longest, usual
	switch {
	case q.Parent == nil && b.Has(release.RootLifetimesUnchecked):
	case usual > longest && (longest > 0 || !inherits):
		b.refuseLifetimes(q)
		q.DefaultLifetime = longest
	case usual <= 0:
		q.DefaultLifetime = longest
	}
}

func (b *builder) refuseLifetimes(q *queue.Queue) {
	s, longest, gap := q.Setting(defaultLifetimeKey), q.Setting(maxLifetimeKey), ""
	if b.Has(release.InheritsLifetimes) {
		longest, gap = q.InheritedSetting(maxLifetimeKey), " "
	}
	r := refusal.Refusal{
		Code: ruleid.DefaultLifetimeAboveMaximum, Setting: s, Related: []conf.Setting{longest},
		Message: fmt.Sprintf("the default lifetime in %s, %d s, is above its maximum of %d s", q.Path, q.DefaultLifetime, q.MaxLifetime),
		Hadoop:  fmt.Sprintf("Default lifetime%s%d can't exceed maximum lifetime %d", gap, q.DefaultLifetime, q.MaxLifetime),
		Remedy:  fmt.Sprintf("Lower the default to %d, or raise the maximum.", q.MaxLifetime),
		Changes: []refusal.Change{{Setting: s, Value: fmt.Sprint(q.MaxLifetime)}},
	}
	if q.MaxLifetime <= 0 {
		r.Message = fmt.Sprintf("%s has no maximum lifetime, which this release counts as %d s and so as below the default of %d s",
			q.Path, q.MaxLifetime, q.DefaultLifetime)
		r.Remedy, r.Changes = "Set "+maxLifetimeKey+" on this queue too, to at least the default.", nil
	}
	b.refuse(r)
}
