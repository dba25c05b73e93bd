package queueedit

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"caplint/capacity"
	"caplint/internal/phrase"
)

// verify holds the request against the model's figures, since a maximum above, or siblings of mixed modes, can defeat it.
func (p *planner) verify(old *capacity.Model) error {
	for _, path := range slices.Sorted(maps.Keys(p.targets)) {
		q, _ := p.model.FindQueue(path)
		if q == nil {
			return fmt.Errorf("%s would not be set up: its parent takes no listed children", path)
		}
		if err := meets(p.shareOf(q), p.shareOf(q.Parent), p.targets[path]); err != nil {
			return fmt.Errorf("%s cannot have that share: %w", path, err)
		}
	}
	for _, path := range slices.Sorted(maps.Keys(p.kept)) {
		was, _ := old.FindQueue(path)
		q, _ := p.model.FindQueue(path)
		for i, share := range q.Shares {
			if moved(was.Shares[i], share) {
				return fmt.Errorf("%s cannot be kept: the way in which its siblings' capacities are written would move its guarantee%s",
					path, phrase.InPartition(share.Partition))
			}
		}
	}
	return nil
}

func (p *planner) shareOf(q *capacity.Queue) capacity.Share {
	if p.label == "" {
		return q.Shares[0]
	}
	return p.model.LabelShare(q, p.label)
}

// slack is what truncation at each level and float32 can cost a guarantee, in MB.
func slack(megabytes float64) float64 { return 4 + megabytes*1e-5 }

func meets(own, whole capacity.Share, target Share) error {
	if target.Mode == capacity.WeightMode || own.Guaranteed == nil || whole.Guaranteed == nil || whole.Guaranteed.MemoryMB == 0 {
		return nil
	}
	want, above := float64(whole.Guaranteed.MemoryMB)*target.Number/100, 0.0
	if target.Mode == capacity.AbsoluteMode {
		want = float64(target.Amount[capacity.MemoryType])
		above = want / 1000
	}
	if got := float64(own.Guaranteed.MemoryMB); got < want-slack(want) || got > want+above+slack(want) {
		return fmt.Errorf("a maximum, or the amounts that it and its siblings are promised, would leave it %.0f MB, not %.0f MB", got, want)
	}
	return nil
}

func moved(was, now capacity.Share) bool {
	if was.Guaranteed != nil && now.Guaranteed != nil {
		return math.Abs(float64(was.Guaranteed.MemoryMB-now.Guaranteed.MemoryMB)) > slack(float64(was.Guaranteed.MemoryMB))
	}
	return math.Abs(float64(was.AbsoluteCapacity-now.AbsoluteCapacity)) > 1e-5
}
