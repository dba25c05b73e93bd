package generate

import (
	"fmt"
	"slices"
	"strconv"

	"caplint/conformance/internal/question"
)

// A mode is the way in which a tree gives its capacities.
type mode int

const (
	percents mode = iota
	weights
	absolutes
	// vectors mixes all three, also within one queue.
	vectors
)

func (d *draft) chooseMode() {
	switch {
	case d.weights:
		d.mode = pick(d, percents, percents, percents, weights, weights, weights, absolutes, absolutes, vectors, vectors)
		if d.mode == vectors || d.chance(12) {
			d.scheduler("legacy-queue-mode.enabled", false)
		}
	case d.absolute:
		d.mode = pick(d, percents, percents, absolutes)
	}
}

func (d *draft) shareAll() {
	d.root.amounts = map[string]question.Size{}
	for _, label := range append([]string{""}, d.labels...) {
		amount := d.total(label)
		// Amounts are often written for another cluster than the one they run on.
		scale := pick[int64](d, 100, 100, 100, 80, 150)
		amount.MemoryMB, amount.VCores = max(amount.MemoryMB*scale/100, 8192), max(amount.VCores*scale/100, 8)
		d.root.amounts[label] = amount
		if label != "" && d.chance(93) {
			d.root.set(labelKey(label, "capacity"), 100)
		}
	}
	for _, q := range d.root.all() {
		d.share(q)
	}
}

// share deals each of the parent's partitions out to its children.
func (d *draft) share(parent *queue) {
	childMode := d.mode
	if childMode == weights && d.chance(12) {
		childMode = percents // A level of percentages may stand below or above one of weights.
	}
	for _, label := range append([]string{""}, parent.labels...) {
		queues := slices.DeleteFunc(slices.Clone(parent.children),
			func(q *queue) bool { return label != "" && !slices.Contains(q.labels, label) })
		for i, part := range d.split(queues) {
			d.give(queues[i], label, part, childMode)
		}
	}
}

// split returns hundredths of a percent that add up to the whole. Only a leaf may get none.
func (d *draft) split(queues []*queue) []int64 {
	parts := make([]int64, len(queues))
	step := pick[int64](d, 1000, 500, 500, 100, 100, 10, 1)
	left := 10000 / step
	for i := range parts {
		later := int64(len(parts) - 1 - i)
		switch {
		case later == 0:
			parts[i] = left
		case len(queues[i].children) > 0 || !d.chance(3):
			parts[i] = 1 + d.Int64N(max(1, min(left-later, 2*left/(later+1))))
		}
		left -= parts[i]
		parts[i] *= step
	}
	return parts
}

func percentText(part int64) string { return strconv.FormatFloat(float64(part)/100, 'f', -1, 64) }

func (d *draft) give(q *queue, label string, part int64, childMode mode) {
	whole := q.parent.amounts[label]
	amount := question.Size{
		MemoryMB: whole.MemoryMB * part / 10000, VCores: whole.VCores * part / 10000,
		Other: map[string]int64{gpu: whole.Other[gpu] * part / 10000},
	}
	if amount.MemoryMB > 2048 && d.chance(60) {
		amount.MemoryMB -= amount.MemoryMB % 1024
	}
	if q.amounts == nil {
		q.amounts = map[string]question.Size{}
	}
	q.amounts[label] = amount
	capacity, maximum := labelKey(label, "capacity"), labelKey(label, "maximum-capacity")
	delete(q.settings, maximum)
	if childMode == vectors && d.chance(45) {
		q.set(capacity, d.vector(amount, part))
	} else {
		if childMode == vectors {
			childMode = pick(d, percents, weights, absolutes)
		}
		q.set(capacity, [...]string{percentText(part), d.weight(), d.amount(amount)}[childMode])
	}
	if !d.chance(45) {
		return
	}
	ceiling := pick(d, 10000, part, min(10000, part*2), (part+d.Int64N(10001-part)+99)/100*100)
	if childMode == weights {
		ceiling = pick[int64](d, 10000, 9000, 7500, 5000)
	}
	most := question.Size{
		MemoryMB: max(amount.MemoryMB, whole.MemoryMB*ceiling/10000),
		VCores:   max(amount.VCores, whole.VCores*ceiling/10000), Other: whole.Other,
	}
	switch {
	case childMode == absolutes && d.chance(90):
		q.set(maximum, d.amount(most))
	case childMode == vectors && d.chance(50):
		q.set(maximum, fmt.Sprintf("[memory=%d,vcores=%s%%]", most.MemoryMB, percentText(ceiling)))
	default:
		q.set(maximum, percentText(ceiling))
	}
}

func (d *draft) weight() string {
	return pick(d, "1w", "1w", "2w", "3w", "5w", "0.5w", "2.5w", "10w", "70w")
}

func (d *draft) amount(size question.Size) string {
	memory := fmt.Sprint(size.MemoryMB)
	if size.MemoryMB%1024 == 0 && d.chance(15) {
		memory = fmt.Sprint(size.MemoryMB/1024, "Gi")
	}
	text := fmt.Sprintf("[memory=%s,vcores=%d", memory, size.VCores)
	if len(d.types) > 0 && d.chance(85) {
		text += fmt.Sprintf(",%s=%d", gpu, size.Other[gpu])
	}
	return text + "]"
}

func (d *draft) vector(size question.Size, part int64) string {
	one := func(amount int64) string { return pick(d, fmt.Sprint(amount), percentText(part)+"%", d.weight()) }
	text := "[memory=" + one(size.MemoryMB) + pick(d, ",", ", ") + "vcores=" + one(size.VCores)
	if len(d.types) > 0 && d.chance(70) {
		text += "," + gpu + "=" + one(size.Other[gpu])
	}
	return text + "]"
}
