package share

import (
	"fmt"
	"math"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const maxQueueWeight = 10000

// readLabel reads a queue's capacity and maximum for one partition. Hadoop reads each value up to
// four times, as a percentage, a weight, an amount and a vector, and any reading may throw.
func (r *resolver) readLabel(c *queueCapacities, label string) *labelCapacity {
	lc := c.newLabel(label)
	lc.configured = true
	r.readBound(c, lc, &lc.capacity)
	r.readBound(c, lc, &lc.maximum)
	if weight, uniform := lc.capacity.vector.uniformWeight(); uniform {
		lc.weight = weight
	}
	switch {
	case r.vectors:
		lc.mode, lc.percent = lc.capacity.vector.mode(), 0
		if v := lc.capacity.vector; v != nil && v[0].mode == queue.PercentMode {
			lc.percent = float32(v[0].value)
		}
	case c.parent != nil && r.isAbsolute(c, lc):
		lc.mode = queue.AbsoluteMode
	case c.parent != nil && lc.weight >= 0:
		lc.mode = queue.WeightMode
	}
	return lc
}

func (r *resolver) readBound(c *queueCapacities, lc *labelCapacity, b *bound) {
	if !r.log.Readable(*b.setting, refusal.StopsStart) {
		// Root's capacity is 100 whatever it is set to.
		b.faulty = c.parent != nil || b != &lc.capacity
		b.relative = 1
		return
	}
	b.bracketed = r.Has(release.AbsoluteCapacities) && isAbsoluteResource(b.setting.Value)
	refused := r.readPercent(c, lc, b)
	if refused == nil && b == &lc.capacity {
		refused = r.readWeight(c, lc)
	}
	if refused == nil && r.readsAmount(c, b == &lc.maximum) {
		refused = r.readAmounts(c, b)
	}
	if refused != nil {
		refused.Setting = *b.setting
		r.refuseShare(c, *refused)
		*b = bound{setting: b.setting, faulty: true}
	}
}

// refuseShare records a refusal about a queue. One that does not exist until a job needs it stops only the job.
func (r *resolver) refuseShare(c *queueCapacities, refused refusal.Refusal) {
	if c.Dynamic && !c.Parent.Reservable {
		refused.Effect = refusal.StopsJob
	}
	r.log.Refuse(refused)
}

func (r *resolver) readPercent(c *queueCapacities, lc *labelCapacity, b *bound) *refusal.Refusal {
	isCapacity, value := b == &lc.capacity, b.setting.Value
	percent := float32(100)
	if isCapacity {
		percent = 0
	}
	hasVectors := r.Has(release.CapacityVectors)
	switch {
	case c.parent == nil && (lc.label == "" && isCapacity || lc.label != "" && r.Has(release.RootHasWholeLabel)):
		percent = 100
	case b.setting.Origin == conf.Unset:
		if isCapacity && lc.label == "" && r.Has(release.RequiresCapacity) {
			return &refusal.Refusal{
				Code: ruleid.MissingCapacity, Message: c.Path + " has no capacity",
				Hadoop:  "Illegal capacity of -1.0 for queue " + c.Path,
				Remedy:  "Set " + b.setting.Key + " so that it and its siblings add up to 100.",
				Related: []conf.Setting{c.Parent.Setting("queues")},
			}
		}
	case b.bracketed, hasVectors && isCapacityVector(value):
	case hasVectors && strings.HasSuffix(value, "w") && (isCapacity || lc.label != ""):
	default:
		var err error
		percent, err = jvm.ParseFloat(value)
		if err != nil {
			return r.notACapacity(c, b, err)
		}
		if percent == -1 && !isCapacity && lc.label == "" {
			percent = 100
		}
		if refused := r.checkPercentRange(c, lc, b, percent); refused != nil {
			return refused
		}
	}
	b.relative = percent / 100
	if isCapacity {
		lc.percent = percent
	}
	return nil
}

func (r *resolver) checkPercentRange(c *queueCapacities, lc *labelCapacity, b *bound, percent float32) *refusal.Refusal {
	if outside := percent < 0 || percent > 100; !outside {
		return nil
	}
	refused := &refusal.Refusal{
		Code: ruleid.CapacityOutOfRange,
		Message: fmt.Sprintf("the %s of %s%s is %s%%, outside 0 to 100",
			b.name(), c.Path, phrase.InPartition(lc.label), plainFloat(percent)),
		Remedy: "Give a percentage of the parent, from 0 to 100.",
	}
	switch {
	case lc.label != "":
		refused.Hadoop = fmt.Sprintf("Illegal capacity of %s for node-label=%s in queue=%s, valid capacity should in range of [0, 100].",
			jvm.FloatString(percent), lc.label, c.Path)
		switch {
		case percent != -1:
		case b == &lc.capacity:
			refused.Remedy = "Remove the setting: -1 does not mean none for a label."
			refused.Changes = []refusal.Change{{Setting: *b.setting, Remove: true}}
		case c.parent == nil:
			refused.Remedy = "Remove the setting: -1 means no maximum only in the default partition."
			refused.Changes = []refusal.Change{{Setting: *b.setting, Remove: true}}
		default:
			refused.Remedy = "Write 100: -1 means no maximum only in the default partition."
			refused.Changes = []refusal.Change{{Setting: *b.setting, Value: "100"}}
		}
	case b == &lc.capacity:
		refused.Hadoop = fmt.Sprintf("Illegal capacity of %s for queue %s", jvm.FloatString(percent), c.Path)
	case r.Has(release.BoundsMaximumCapacity):
		refused.Hadoop = illegalMaximum(percent/100, c.Name)
	default:
		return nil
	}
	return refused
}

func illegalMaximum(fraction float32, ofQueue string) string {
	return fmt.Sprintf("Illegal value  of maximumCapacity %s used in call to setMaxCapacity for queue %s",
		jvm.FloatString(fraction), ofQueue)
}

func (r *resolver) readWeight(c *queueCapacities, lc *labelCapacity) *refusal.Refusal {
	value := lc.capacity.setting.Value
	if !r.Has(release.CapacityVectors) || !strings.HasSuffix(value, "w") {
		return nil
	}
	number, _, _ := strings.Cut(value, "w")
	weight, err := jvm.ParseFloat(number)
	if err != nil {
		return r.notACapacity(c, &lc.capacity, err)
	}
	if float64(weight) < -1e-6 && math.Abs(float64(weight+1)) > 1e-6 || weight > maxQueueWeight {
		return &refusal.Refusal{
			Code: ruleid.CapacityOutOfRange,
			Message: fmt.Sprintf("the weight of %s%s is %s, outside 0 to %d",
				c.Path, phrase.InPartition(lc.label), plainFloat(weight), maxQueueWeight),
			Hadoop: fmt.Sprintf("Illegal weight=%s for queue=%slabel=%s. Acceptable values: [0, 10000], -1 is same as not set",
				jvm.FloatString(weight), c.Path, lc.label),
			Remedy: "Give a weight from 0w to 10000w; only the ratio between siblings matters.",
		}
	}
	lc.weight = weight
	return nil
}

func (r *resolver) readAmounts(c *queueCapacities, b *bound) *refusal.Refusal {
	var err error
	if b.bracketed {
		var written amountWithUnits
		written, err = r.parseAbsolute(b.setting.Value, b.noteUnread(!r.vectors))
		b.amount, b.units = written.Resource, written.units
	}
	if err == nil && r.Has(release.CapacityVectors) && !c.isTemplate() {
		if c.parent == nil {
			b.vector = r.uniformVector(100, queue.PercentMode)
		} else {
			b.vector, err = r.parseVector(b.setting.Value, b.noteUnread(r.vectors))
		}
	}
	if err != nil {
		return r.notACapacity(c, b, err)
	}
	return nil
}

// notACapacity explains a value that cannot be parsed.
func (r *resolver) notACapacity(c *queueCapacities, b *bound, err error) *refusal.Refusal {
	value := strings.TrimSpace(b.setting.Value)
	refused := &refusal.Refusal{
		Code: ruleid.InvalidCapacity, Hadoop: err.Error(),
		Message: fmt.Sprintf("%q is not a valid %s for %s", b.setting.Value, b.name(), c.Path),
	}
	suggest := func(remedy, corrected string) {
		refused.Remedy, refused.Changes = remedy, []refusal.Change{{Setting: *b.setting, Value: corrected}}
	}
	isWeight, isBracketed := isNumberWith(value, "w") || isNumberWith(value, "W"), strings.HasPrefix(value, "[")
	hasVectors := r.Has(release.CapacityVectors)
	switch {
	case isNumberWith(value, "%"):
		suggest("Write the percentage without its % sign.", strings.TrimSpace(strings.TrimSuffix(value, "%")))
	case strings.Count(value, ",") == 1 && isNumberWith(strings.Replace(value, ",", ".", 1), ""):
		suggest("Write the decimal point as a full stop.", strings.Replace(value, ",", ".", 1))
	case isWeight && b.name() == queue.MaximumCapacityKey:
		refused.Remedy = "Give a percentage: a maximum cannot be a weight."
	case isWeight && !hasVectors:
		refused.Remedy = "Give a percentage: weights need Hadoop 3.4 or later."
	case isWeight:
		suggest("End the value with a lower-case w, with nothing after it.", strings.ToLower(value))
	case isBracketed && !r.Has(release.AbsoluteCapacities):
		refused.Remedy = "Give a percentage: absolute resources need Hadoop 3.1 or later."
	case isBracketed && !hasVectors && strings.Contains(value, "%"):
		refused.Remedy = "Give a plain percentage, or amounts alone: percentages inside brackets need Hadoop 3.4 or later."
	case isBracketed:
		refused.Remedy = "Write whole numbers with no spaces, and Mi, Gi or Ti as the unit, such as [memory=8Gi,vcores=4]."
	default:
		refused.Remedy = "Give a percentage as a plain number, such as 25 or 12.5."
	}
	return refused
}

func isNumberWith(value, suffix string) bool {
	number, found := strings.CutSuffix(value, suffix)
	_, err := jvm.ParseFloat(number)
	return found && err == nil
}

// name returns "capacity" or "maximum-capacity".
func (b *bound) name() string {
	if strings.HasSuffix(b.setting.Key, queue.MaximumCapacityKey) {
		return queue.MaximumCapacityKey
	}
	return queue.CapacityKey
}
