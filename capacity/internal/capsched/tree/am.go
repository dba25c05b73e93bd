package tree

import (
	"math"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/release"
)

// defaultAMPercent is CapacitySchedulerConfiguration.DEFAULT_MAXIMUM_APPLICATIONMASTERS_RESOURCE_PERCENT.
const defaultAMPercent = 0.1

func (b *builder) readAMPercents(q *queue.Queue) {
	perPartition := b.Has(release.AMLimitPerPartition)
	if !q.Leaf && !perPartition {
		return
	}
	fallback := b.defaults.amPercent()
	if queue.IsFlexibleLeaf(q) {
		fallback = 1
	} else if b.Tree.SeesOnlyTemplate(q) {
		fallback = defaultAMPercent
	}
	queue.Internal(q).AMPercent = b.readAMPercent(queue.Peek(q, queue.AMPercentKey), fallback)
	if perPartition {
		for _, label := range queue.Internal(q).ConfiguredLabels {
			queue.Internal(q).LabelAMPercents = append(queue.Internal(q).LabelAMPercents,
				b.readAMPercent(q.LabelSetting(label, queue.AMPercentKey), queue.Internal(q).AMPercent))
		}
	}
}

// readAMPercent returns NaN for a value that is bad or unknown. One written as NaN has the same effect as 0.
func (b *builder) readAMPercent(s conf.Setting, fallback float32) float32 {
	switch percent, ok := b.log.Float(s, fallback, refusal.StopsStart); {
	case !ok:
		return queue.UnknownFraction()
	case s.Exists() && math.IsNaN(float64(percent)):
		return 0
	default:
		return percent
	}
}
