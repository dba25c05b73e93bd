package capacity

import (
	"fmt"
	"math"
	"strings"

	"caplint/internal/jvm"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

const maxQueueWeight = 10000

// readClaim reads a queue's capacity and maximum for one partition. Hadoop reads each value up to
// four times, as a percentage, a weight, an amount and a vector, and any reading may throw.
func (r *shareResolver) readClaim(c *claimant, label string) *claim {
	cl := c.newClaim(label)
	cl.configured = true
	r.readBound(c, cl, &cl.capacity)
	r.readBound(c, cl, &cl.maximum)
	if weight, uniform := cl.capacity.vector.uniformWeight(); uniform {
		cl.weight = weight
	}
	switch {
	case r.vectors:
		cl.mode, cl.percent = cl.capacity.vector.mode(), 0
		if v := cl.capacity.vector; v != nil && v[0].mode == PercentMode {
			cl.percent = float32(v[0].value)
		}
	case c.parent != nil && r.isAbsolute(c, cl):
		cl.mode = AbsoluteMode
	case c.parent != nil && cl.weight >= 0:
		cl.mode = WeightMode
	}
	return cl
}

func (r *shareResolver) readBound(c *claimant, cl *claim, b *claimBound) {
	if !r.readable(*b.setting, StopsStart) {
		// Root's capacity is 100 whatever it is set to.
		b.faulty = c.parent != nil || b != &cl.capacity
		b.relative = 1
		return
	}
	b.bracketed = r.release.Has(release.AbsoluteCapacities) && isAbsoluteResource(b.setting.Value)
	refusal := r.readPercent(c, cl, b)
	if refusal == nil && b == &cl.capacity {
		refusal = r.readWeight(c, cl)
	}
	if refusal == nil && r.readsAmount(c, b == &cl.maximum) {
		refusal = r.readAmounts(c, b)
	}
	if refusal != nil {
		refusal.Setting = *b.setting
		r.refuseShare(c, *refusal)
		*b = claimBound{setting: b.setting, faulty: true}
	}
}

// refuseShare records a refusal about a queue. One that does not exist until a job needs it stops only the job.
func (r *shareResolver) refuseShare(c *claimant, refusal Refusal) {
	if c.Dynamic && !c.Parent.Reservable {
		refusal.Effect = StopsJob
	}
	r.refuse(refusal)
}

func (r *shareResolver) readPercent(c *claimant, cl *claim, b *claimBound) *Refusal {
	isCapacity, value := b == &cl.capacity, b.setting.Value
	percent := float32(100)
	if isCapacity {
		percent = 0
	}
	hasVectors := r.release.Has(release.CapacityVectors)
	switch {
	case c.parent == nil && (cl.label == "" && isCapacity || cl.label != "" && r.release.Has(release.RootHasWholeLabel)):
		percent = 100
	case b.setting.Origin == Unset:
		if isCapacity && cl.label == "" && r.release.Has(release.RequiresCapacity) {
			return &Refusal{
				Code: ruleid.MissingCapacity, Message: c.Path + " has no capacity",
				Hadoop:  "Illegal capacity of -1.0 for queue " + c.Path,
				Remedy:  "Set " + b.setting.Key + " so that it and its siblings add up to 100.",
				Related: []Setting{c.Parent.Setting("queues")},
			}
		}
	case b.bracketed, hasVectors && isCapacityVector(value):
	case hasVectors && strings.HasSuffix(value, "w") && (isCapacity || cl.label != ""):
	default:
		var err error
		if percent, err = jvm.ParseFloat(value); err != nil {
			return r.notACapacity(c, b, err)
		}
		if percent == -1 && !isCapacity && cl.label == "" {
			percent = 100
		}
		if refusal := r.checkPercentRange(c, cl, b, percent); refusal != nil {
			return refusal
		}
	}
	b.relative = percent / 100
	if isCapacity {
		cl.percent = percent
	}
	return nil
}

func (r *shareResolver) checkPercentRange(c *claimant, cl *claim, b *claimBound, percent float32) *Refusal {
	if outside := percent < 0 || percent > 100; !outside {
		return nil
	}
	refusal := &Refusal{
		Code:    ruleid.CapacityOutOfRange,
		Message: fmt.Sprintf("the %s of %s%s is %s%%, outside 0 to 100", b.name(), c.Path, phrase.InPartition(cl.label), plainFloat(percent)),
		Remedy:  "Give a percentage of the parent, from 0 to 100.",
	}
	switch {
	case cl.label != "":
		refusal.Hadoop = fmt.Sprintf("Illegal capacity of %s for node-label=%s in queue=%s, valid capacity should in range of [0, 100].",
			jvm.FloatString(percent), cl.label, c.Path)
		switch {
		case percent != -1:
		case b == &cl.capacity:
			refusal.Remedy = "Remove the setting: -1 does not mean none for a label."
			refusal.Changes = []Change{{Setting: *b.setting, Remove: true}}
		case c.parent == nil:
			refusal.Remedy = "Remove the setting: -1 means no maximum only in the default partition."
			refusal.Changes = []Change{{Setting: *b.setting, Remove: true}}
		default:
			refusal.Remedy = "Write 100: -1 means no maximum only in the default partition."
			refusal.Changes = []Change{{Setting: *b.setting, Value: "100"}}
		}
	case b == &cl.capacity:
		refusal.Hadoop = fmt.Sprintf("Illegal capacity of %s for queue %s", jvm.FloatString(percent), c.Path)
	case r.release.Has(release.BoundsMaximumCapacity):
		refusal.Hadoop = illegalMaximum(percent/100, c.Name)
	default:
		return nil
	}
	return refusal
}

func illegalMaximum(fraction float32, queue string) string {
	return fmt.Sprintf("Illegal value  of maximumCapacity %s used in call to setMaxCapacity for queue %s", jvm.FloatString(fraction), queue)
}

func (r *shareResolver) readWeight(c *claimant, cl *claim) *Refusal {
	value := cl.capacity.setting.Value
	if !r.release.Has(release.CapacityVectors) || !strings.HasSuffix(value, "w") {
		return nil
	}
	number, _, _ := strings.Cut(value, "w")
	weight, err := jvm.ParseFloat(number)
	if err != nil {
		return r.notACapacity(c, &cl.capacity, err)
	}
	if float64(weight) < -1e-6 && math.Abs(float64(weight+1)) > 1e-6 || weight > maxQueueWeight {
		return &Refusal{
			Code:    ruleid.CapacityOutOfRange,
			Message: fmt.Sprintf("the weight of %s%s is %s, outside 0 to %d", c.Path, phrase.InPartition(cl.label), plainFloat(weight), maxQueueWeight),
			Hadoop: fmt.Sprintf("Illegal weight=%s for queue=%slabel=%s. Acceptable values: [0, 10000], -1 is same as not set",
				jvm.FloatString(weight), c.Path, cl.label),
			Remedy: "Give a weight from 0w to 10000w; only the ratio between siblings matters.",
		}
	}
	cl.weight = weight
	return nil
}

func (r *shareResolver) readAmounts(c *claimant, b *claimBound) *Refusal {
	var err error
	if b.bracketed {
		var written writtenAmount
		written, err = r.parseAbsolute(b.setting.Value, b.noteUnread(!r.vectors))
		b.amount, b.units = written.Resource, written.units
	}
	if err == nil && r.release.Has(release.CapacityVectors) && !c.isTemplate() {
		if c.parent == nil {
			b.vector = r.uniformVector(100, PercentMode)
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
func (r *shareResolver) notACapacity(c *claimant, b *claimBound, err error) *Refusal {
	value := strings.TrimSpace(b.setting.Value)
	refusal := &Refusal{
		Code: ruleid.InvalidCapacity, Hadoop: err.Error(),
		Message: fmt.Sprintf("%q is not a valid %s for %s", b.setting.Value, b.name(), c.Path),
	}
	suggest := func(remedy, mended string) {
		refusal.Remedy, refusal.Changes = remedy, []Change{{Setting: *b.setting, Value: mended}}
	}
	isWeight, isBracketed := isNumberWith(value, "w") || isNumberWith(value, "W"), strings.HasPrefix(value, "[")
	hasVectors := r.release.Has(release.CapacityVectors)
	switch {
	case isNumberWith(value, "%"):
		suggest("Write the percentage without its % sign.", strings.TrimSpace(strings.TrimSuffix(value, "%")))
	case strings.Count(value, ",") == 1 && isNumberWith(strings.Replace(value, ",", ".", 1), ""):
		suggest("Write the decimal point as a full stop.", strings.Replace(value, ",", ".", 1))
	case isWeight && b.name() == maximumSuffix:
		refusal.Remedy = "Give a percentage: a maximum cannot be a weight."
	case isWeight && !hasVectors:
		refusal.Remedy = "Give a percentage: weights need Hadoop 3.4 or later."
	case isWeight:
		suggest("End the value with a lower-case w, with nothing after it.", strings.ToLower(value))
	case isBracketed && !r.release.Has(release.AbsoluteCapacities):
		refusal.Remedy = "Give a percentage: absolute resources need Hadoop 3.1 or later."
	case isBracketed && !hasVectors && strings.Contains(value, "%"):
		refusal.Remedy = "Give a plain percentage, or amounts alone: percentages inside brackets need Hadoop 3.4 or later."
	case isBracketed:
		refusal.Remedy = "Write whole numbers with no spaces, and Mi, Gi or Ti as the unit, such as [memory=8Gi,vcores=4]."
	default:
		refusal.Remedy = "Give a percentage as a plain number, such as 25 or 12.5."
	}
	return refusal
}

func isNumberWith(value, suffix string) bool {
	number, found := strings.CutSuffix(value, suffix)
	_, err := jvm.ParseFloat(number)
	return found && err == nil
}

// name returns "capacity" or "maximum-capacity".
func (b *claimBound) name() string {
	if strings.HasSuffix(b.setting.Key, maximumSuffix) {
		return maximumSuffix
	}
	return capacitySuffix
}
