package capacity

import (
	"fmt"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const (
	maxLifetimeKey     = "maximum-application-lifetime"
	defaultLifetimeKey = "default-application-lifetime"
)

func (b *treeBuilder) readLifetimes(q *Queue) {
	q.MaxLifetime, q.DefaultLifetime = -1, -1
	inherits := b.has(release.InheritsLifetimes)
	if !b.has(release.ApplicationLifetimes) || !inherits && !q.Leaf {
		return
	}
	longest, longestOK := b.m.readLong(q.peek(maxLifetimeKey), -1, StopsStart)
	usual, usualOK := b.m.readLong(q.peek(defaultLifetimeKey), -1, StopsStart)
	q.hasDefaultLifetime, q.lifetimesUnknown = usual >= 0, !longestOK || !usualOK
	if parent := q.Parent; inherits && parent != nil {
		q.hasDefaultLifetime = q.hasDefaultLifetime || parent.hasDefaultLifetime
		if longest < 0 {
			longest = parent.MaxLifetime
			q.lifetimesUnknown = q.lifetimesUnknown || parent.lifetimesUnknown
		}
		if usual < 0 && parent.hasDefaultLifetime {
			usual = min(parent.DefaultLifetime, longest)
		}
	}
	if q.lifetimesUnknown {
		return
	}
	q.MaxLifetime, q.DefaultLifetime = longest, usual
	switch {
	case q.Parent == nil && b.has(release.RootLifetimesUnchecked):
	case usual > longest && (longest > 0 || !inherits):
		b.refuseLifetimes(q)
		q.DefaultLifetime = longest
	case usual <= 0:
		q.DefaultLifetime = longest
	}
}

func (b *treeBuilder) refuseLifetimes(q *Queue) {
	s, longest, gap := q.Setting(defaultLifetimeKey), q.Setting(maxLifetimeKey), ""
	if b.has(release.InheritsLifetimes) {
		longest, gap = q.InheritedSetting(maxLifetimeKey), " "
	}
	r := Refusal{
		Code: ruleid.DefaultLifetimeAboveMaximum, Setting: s, Related: []Setting{longest},
		Message: fmt.Sprintf("the default lifetime in %s, %d s, is above its maximum of %d s", q.Path, q.DefaultLifetime, q.MaxLifetime),
		Hadoop:  fmt.Sprintf("Default lifetime%s%d can't exceed maximum lifetime %d", gap, q.DefaultLifetime, q.MaxLifetime),
		Remedy:  fmt.Sprintf("Lower the default to %d, or raise the maximum.", q.MaxLifetime),
		Changes: []Change{{Setting: s, Value: fmt.Sprint(q.MaxLifetime)}},
	}
	if q.MaxLifetime <= 0 {
		r.Message = fmt.Sprintf("%s has no maximum lifetime, which this release counts as %d s and so as below the default of %d s",
			q.Path, q.MaxLifetime, q.DefaultLifetime)
		r.Remedy, r.Changes = "Set "+maxLifetimeKey+" on this queue too, to at least the default.", nil
	}
	b.refuse(r)
}
