package share

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/apportion"
	"caplint/internal/release"
)

// rescale returns capacities for the children that add up to 100, as a sentence and as changes.
func (r *resolver) rescale(c *queueCapacities, lc *labelCapacity) (string, []refusal.Change) {
	seen := make(map[*queueCapacities]bool, len(c.children))
	for _, child := range c.children {
		if seen[child] {
			return fmt.Sprintf("List %s once in %s: Hadoop counts it each time.", child.Name, c.Key("queues")), nil
		}
		seen[child] = true
	}
	var listed []string
	var changes []refusal.Change
	for i, percent := range apportion.Scale(c.proportions(lc.label), 100, 2) {
		child, value := c.children[i], strconv.FormatFloat(percent, 'f', -1, 64)
		own, fraction := child.of(lc.label), float32(percent)/100
		if len(listed) < queue.MostListed && (percent > 0 || own.capacity.relative > 0) {
			listed = append(listed, child.Name+" "+value)
		}
		if fraction == own.capacity.relative {
			continue
		}
		setting := child.LabelSetting(lc.label, queue.CapacityKey)
		own.coveredBySumFix = !setting.IsSet()
		changes = append(changes, refusal.Change{Setting: setting, File: fileForNewCapacity(setting), Value: value})
		if r.outgrowsMaximum(child, own, lc, fraction) {
			changes = append(changes, refusal.Change{Setting: *own.maximum.setting, Value: value})
			if len(listed) < queue.MostListed {
				listed[len(listed)-1] += " (and its maximum too)"
			}
		}
	}
	if len(listed) == queue.MostListed && len(c.children) > queue.MostListed {
		listed = append(listed, "and so on (lint --diff shows all)")
	}
	return "These add up to 100: " + strings.Join(listed, ", ") + ".", changes
}

func fileForNewCapacity(s conf.Setting) string {
	if s.IsSet() {
		return ""
	}
	return conf.CapacityScheduler
}

// outgrowsMaximum reports whether Hadoop would refuse the queue's maximum once its capacity is the given fraction.
func (r *resolver) outgrowsMaximum(c *queueCapacities, lc, above *labelCapacity, fraction float32) bool {
	if !lc.configured || !lc.maximum.setting.IsSet() || r.Has(release.CapacityVectors) {
		return false
	}
	trial := *lc
	trial.capacity.relative = fraction
	trial.capacity.follow(&above.capacity, fraction)
	return fraction > lc.maximum.relative && r.maximumError(c, &trial) != ""
}

// proportions returns what each child should have, up to a common factor.
func (c *queueCapacities) proportions(label string) []float64 {
	parts := make([]float64, len(c.children))
	var sum float64
	var forgotten, able []int
	for i, child := range c.children {
		lc := child.of(label)
		parts[i], _ = strconv.ParseFloat(percentText(lc.capacity.relative), 64)
		sum += parts[i]
		if label == "" && !lc.capacity.setting.IsSet() {
			forgotten = append(forgotten, i)
		}
		if child.CanAccess(label) {
			able = append(able, i)
		}
	}
	switch {
	case sum < 100 && len(forgotten) > 0:
		for _, i := range forgotten {
			parts[i] = (100 - sum) / float64(len(forgotten))
		}
	case sum == 0:
		for i := range parts {
			if _, can := slices.BinarySearch(able, i); can || len(able) == 0 {
				parts[i] = 1
			}
		}
	}
	return parts
}
