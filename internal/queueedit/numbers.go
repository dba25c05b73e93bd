package queueedit

import (
	"fmt"
	"math"
	"slices"

	"caplint/capacity"
	"caplint/internal/apportion"
)

func (p *planner) divideNumbers(g siblings) error {
	numbers, err := p.numbersOf(g)
	if err != nil {
		return err
	}
	for i, s := range g.all {
		// A new queue needs a capacity in the default partition, if only 0.
		if numbers[i] != s.number() || s.queue == nil && g.label == "" {
			p.set(keyOf(s.path, g.label, capacityKey), numberText(numbers[i], g.mode))
		}
	}
	return nil
}

// numbersOf returns the siblings' new percentages or weights. Weights keep their total, as percentages keep 100,
// wherever a queue is to have or to keep a part of the parent.
func (p *planner) numbersOf(g siblings) ([]float64, error) {
	total := totalOf(g)
	numbers := make([]float64, len(g.all))
	for i, s := range g.all {
		numbers[i] = s.number()
		if s.target == nil {
			continue
		}
		number, err := targetNumber(g, s, total)
		if err != nil {
			return nil, err
		}
		numbers[i] = number
	}
	if !p.needsScaling(g, numbers) {
		return numbers, nil
	}
	return numbers, p.scaleFree(g, numbers, total)
}

func numberText(number float64, mode capacity.Mode) string {
	if mode == capacity.WeightMode {
		return apportion.Text(number) + "w"
	}
	return apportion.Text(number)
}

func sumOf(list []sibling) (sum float64) {
	for _, s := range list {
		sum += s.number()
	}
	return apportion.Round(sum, apportion.MostDecimals)
}

func totalOf(g siblings) float64 {
	if sum := sumOf(g.all) + sumOf(g.gone); g.mode == capacity.WeightMode && sum > 0 {
		return sum
	}
	return 100
}

// targetNumber gives a size the fewest decimals with which the queue gets it, and at most a thousandth more.
func targetNumber(g siblings, s sibling, total float64) (float64, error) {
	switch {
	case s.target.Mode == capacity.WeightMode:
		return s.target.Number, nil
	case s.target.Mode == capacity.PercentMode:
		return apportion.Round(s.target.Number*total/100, apportion.MostDecimals), nil
	case len(s.target.Amount) > 1:
		return 0, fmt.Errorf("the children of %s get the same part of every resource: give %s its memory alone", g.where(), s.path)
	case g.whole.Guaranteed == nil:
		return 0, errSizeUnknown(g)
	case s.target.Amount[capacity.MemoryType] > g.whole.Guaranteed.MemoryMB:
		return 0, fmt.Errorf("%s is guaranteed only %d MB, less than is asked for %s", g.where(), g.whole.Guaranteed.MemoryMB, s.path)
	}
	exact := float64(s.target.Amount[capacity.MemoryType]) / float64(g.whole.Guaranteed.MemoryMB) * total
	for decimals := 0; ; decimals++ {
		number := math.Ceil(exact*math.Pow10(decimals)-1e-9) / math.Pow10(decimals)
		if number <= exact*1.001 || decimals == apportion.MostDecimals {
			return number, nil
		}
	}
}

func errSizeUnknown(g siblings) error {
	return fmt.Errorf("the size of %s is unknown: describe the cluster with --nodes", g.where())
}

// needsScaling is false where the request leaves the partition alone, or where Hadoop divides by the weights itself.
func (p *planner) needsScaling(g siblings, numbers []float64) bool {
	targeted := slices.ContainsFunc(g.all, hasTarget)
	if slices.Max(numbers) == 0 && !targeted {
		// The last child with a share went, or a leaf becomes a parent. Its share must still reach a leaf.
		hadShare := g.whole.Percent > 0 || g.whole.Weight > 0 || g.whole.AbsoluteCapacity > 0
		return sumOf(g.gone) > 0 || len(listedChildren(g.parent)) == 0 && hadShare
	}
	if !targeted && sumOf(g.gone) == 0 {
		return false
	}
	return g.mode == capacity.PercentMode || slices.ContainsFunc(g.all, func(s sibling) bool {
		return s.kept || s.target != nil && s.target.Mode != capacity.WeightMode
	})
}

// scaleFree changes the numbers of the free siblings so that all add up to the total.
func (p *planner) scaleFree(g siblings, numbers []float64, total float64) error {
	left, parts := total, make([]float64, len(g.all))
	for i, s := range g.all {
		if s.isFree() {
			parts[i] = numbers[i]
		} else {
			left -= numbers[i]
		}
	}
	left = apportion.Round(left, apportion.MostDecimals)
	if slices.Max(parts) == 0 && !slices.ContainsFunc(g.all, hasTarget) {
		parts = p.partsOfHeirs(g)
	}
	taken := apportion.Text(apportion.Round((total-left)/total*100, 4))
	switch {
	case left < 0:
		return fmt.Errorf("the shares that are given or kept under %s add up to %s%%", g.where(), taken)
	case left == 0 && slices.Max(parts) == 0:
		return nil
	case slices.Max(parts) == 0:
		return fmt.Errorf("the shares that are given or kept under %s add up to %s%%, and no other queue there can take the rest",
			g.where(), taken)
	case left == 0:
		p.note("The other queues under %s are left with no guarantee.", g.where())
		clear(parts)
	default:
		// Four digits of the total, as 100.00 has.
		parts = apportion.Scale(parts, left, max(0, 4-int(math.Ceil(math.Log10(total)))))
	}
	for i, s := range g.all {
		if s.isFree() {
			numbers[i] = parts[i]
		}
	}
	return nil
}

// partsOfHeirs divides a partition in which no child has a share as the default one is divided, among those with access.
func (p *planner) partsOfHeirs(g siblings) []float64 {
	parts := make([]float64, len(g.all))
	for i, s := range g.all {
		switch {
		case !s.isFree() || s.queue != nil && !s.queue.CanAccess(g.label):
		case s.queue != nil:
			parts[i] = sibling{share: p.model.LabelShare(s.queue, "")}.number()
		default:
			parts[i] = max(p.targets[s.path].Number, float64(p.targets[s.path].Amount[capacity.MemoryType]))
		}
	}
	return parts
}
