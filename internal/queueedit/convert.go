package queueedit

import (
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/apportion"
)

// convertDecimals keeps a third within a millionth of the parent.
const convertDecimals = 4

// convert writes every capacity as a percentage or as a weight.
func (p *planner) convert(to capacity.Mode) error {
	// The request's other parts wait for the converted tree.
	plain := &planner{draft: p.draft}
	for _, parent := range p.model.Queues {
		for _, label := range p.labelsOf(parent) {
			g, err := plain.siblingsOf(parent, label)
			if err == nil && g.mode != to && len(g.all) > 0 {
				err = p.convertSiblings(g, to)
			}
			if err != nil {
				return err
			}
		}
	}
	return p.resolve()
}

func (p *planner) convertSiblings(g siblings, to capacity.Mode) error {
	bySize := g.mode == capacity.AbsoluteMode || g.mode == capacity.MixedMode
	numbers := make([]float64, len(g.all))
	for i, s := range g.all {
		numbers[i] = s.number()
		if !bySize {
			continue
		}
		if s.share.Guaranteed == nil || s.share.Maximum == nil || g.whole.Maximum == nil {
			return errSizeUnknown(g)
		}
		numbers[i] = float64(s.share.Guaranteed.MemoryMB)
		if g.whole.Maximum.MemoryMB == 0 && s.share.ConfiguredMin != nil {
			// A partition without nodes guarantees nothing yet.
			numbers[i] = float64(s.share.ConfiguredMin.MemoryMB)
		}
		p.convertMaximum(g, s)
	}
	if g.mode != capacity.PercentMode && slices.Max(numbers) > 0 {
		numbers = apportion.Scale(numbers, 100, convertDecimals)
	}
	for i, s := range g.all {
		if key := keyOf(s.path, g.label, capacityKey); g.label == "" || p.conf().Get(key).Exists() {
			p.set(key, numberText(numbers[i], to))
		}
	}
	return nil
}

// convertMaximum turns an amount into a percentage of the parent's maximum, as Hadoop ignores it beside any other capacity.
func (p *planner) convertMaximum(g siblings, s sibling) {
	setting := s.queue.LabelSetting(g.label, maximumKey)
	if !strings.Contains(setting.Value, "[") {
		return
	}
	percent := 100.0
	if g.whole.Maximum.MemoryMB > 0 {
		percent = float64(s.share.Maximum.MemoryMB) / float64(g.whole.Maximum.MemoryMB) * 100
	}
	p.set(setting.Key, apportion.Text(apportion.Round(percent, convertDecimals)))
}
