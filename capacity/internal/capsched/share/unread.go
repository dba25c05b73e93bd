package share

import (
	"fmt"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/jvm"
	"caplint/internal/release"
)

// An UnreadCapacity is a capacity or maximum that Hadoop accepts, but does not read as it is written.
type UnreadCapacity struct {
	Queue   *queue.Queue
	Setting conf.Setting
	// Reason says what Hadoop passes over, as a clause, and Remedy what to do, as a sentence.
	Reason, Remedy string
}

// An unreadFunc is told each part of a value that Hadoop passes over: the remedy, then the reason.
type unreadFunc func(remedy, format string, args ...any)

// The remedies for the parts of a value.
const (
	remedyForPair   = "Write each part as NAME=NUMBER, with commas between."
	remedyForName   = "Write memory, vcores, or a name from yarn.resource-types."
	remedyForUnit   = "Write Mi, Gi or Ti, or megabytes with no unit."
	remedyForMemory = "Give the queue some memory too."
)

// noteUnread returns what records the first part of the bound's value that a parser passes over.
// Each value has two parsers, and only the one that decides the figures matters.
func (b *bound) noteUnread(decides bool) unreadFunc {
	return func(remedy, format string, args ...any) {
		if decides && b.unread == nil {
			b.ignore(fmt.Sprintf(format, args...), remedy)
		}
	}
}

func (b *bound) ignore(reason, remedy string) {
	b.unread = &UnreadCapacity{Setting: *b.setting, Reason: reason, Remedy: remedy}
}

// listUnread adds the values that are well-formed but have no effect on this queue, and records all that was passed over.
func (r *resolver) listUnread(c *queueCapacities) {
	if c.Dynamic {
		return
	}
	for _, lc := range c.labels {
		for _, b := range [...]*bound{&lc.capacity, &lc.maximum} {
			if b.faulty || !b.setting.IsSet() || !b.setting.Known() {
				continue
			}
			if reason, remedy := r.whyIgnored(c, lc, b); reason != "" {
				b.ignore(reason, remedy)
			}
			if b.unread != nil {
				b.unread.Queue = c.Queue
				r.UnreadCapacities = append(r.UnreadCapacities, *b.unread)
			}
		}
	}
}

func (r *resolver) whyIgnored(c *queueCapacities, lc *labelCapacity, b *bound) (reason, remedy string) {
	value, isMaximum := b.setting.Value, b == &lc.maximum
	switch {
	case c.parent == nil:
		percent, err := jvm.ParseFloat(value)
		if fixed := b.relative == 1 && err == nil && percent != 100 && percent != -1; fixed {
			return "root always has the whole partition", "Remove the setting, or give the share to a queue below root."
		}
	case r.vectors:
	case r.Has(release.CapacityVectors) && isCapacityVector(value) && (!b.bracketed || b.vector.hasMode(queue.WeightMode)):
		return "percentages and weights inside brackets count only with legacy queue mode off",
			"Set " + queue.LegacyModeKey + " to false, or write a plain number."
	case c.isTemplate():
		if b.bracketed && !r.Has(release.CapacityVectors) {
			return "a template takes absolute resources only from Hadoop 3.4 on", "Give the template a percentage."
		}
	case !isMaximum || c.modeFault:
	case strings.HasSuffix(value, "w"):
		return "a maximum cannot be a weight", "Give a percentage."
	case b.bracketed && !c.absolute:
		return "an absolute maximum limits only a queue whose capacity is absolute too", r.modeRemedy("Give the maximum as a percentage")
	case !b.bracketed && c.absolute && b.relative != 1:
		return "a percentage does not limit a queue whose capacity is absolute",
			r.modeRemedy("Give the maximum as an amount, such as [memory=8Gi,vcores=4]")
	}
	return "", ""
}

// blameUnread points a refusal at a capacity that Hadoop misreads, as that is then the mistake to mend.
func blameUnread(r *refusal.Refusal, labels ...*labelCapacity) bool {
	for _, lc := range labels {
		if u := lc.capacity.unread; u != nil && lc.capacity.relative == 0 && resource.IsZero(lc.capacity.amount) {
			r.Related = append(r.Related, r.Setting)
			r.Setting = u.Setting
			r.Remedy = fmt.Sprintf("Hadoop reads %s as nothing: %s. %s", jvm.Trim(u.Setting.Value), u.Reason, u.Remedy)
			return true
		}
	}
	return false
}
