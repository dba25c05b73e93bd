package queueedit

import (
	"math"
	"slices"
	"strconv"

	"caplint/capacity"
	"caplint/internal/apportion"
	"caplint/internal/phrase"
	"caplint/internal/release"
)

// raiseMaximums lifts each percentage maximum that a guarantee has outgrown, which Hadoop would refuse or cut the guarantee to.
// It multiplies the written shares out itself, as the model has no figures for what Hadoop refuses.
func (p *planner) raiseMaximums() {
	for _, label := range p.labelsOf(p.model.Queues[0], p.label) {
		p.raiseBelow(p.model.Queues[0], label, fractions{was: 1, capacity: 1, maximum: 1})
	}
}

// fractions are a queue's parts of a partition: its capacity before and after the edit, and its maximum.
type fractions struct{ was, capacity, maximum float64 }

func (p *planner) raiseBelow(parent *capacity.Queue, label string, above fractions) {
	old := p.before
	oldParent, _ := old.FindQueue(parent.Path)
	parts, oldParts := partsOf(p.model, parent, label), partsOf(old, oldParent, label)
	comparesWritten := release.Named(old.Release).Has(release.ComparesRelativeMaximum)
	for _, q := range listedChildren(parent) {
		part, s := parts[q.Path], q.LabelSetting(label, maximumKey)
		most, err := strconv.ParseFloat(s.Text("100"), 64)
		if err != nil || most < 0 {
			most = 100
		}
		own := fractions{above.was * oldParts[q.Path], above.capacity * part, above.maximum * most / 100}
		percent := apportion.Round(part*100, apportion.MostDecimals)
		outgrown := own.capacity > own.was*(1+1e-9) && own.capacity > own.maximum*(1-1e-6)
		if percent > most && (outgrown || comparesWritten) {
			most = math.Ceil(percent*100) / 100
			if !comparesWritten {
				most = min(most, math.Floor(own.capacity/above.maximum*100+1e-4)+1)
			}
			own.maximum = above.maximum * most / 100
			p.set(s.Key, apportion.Text(most))
			p.note("The maximum of %s%s rises to %s%%, to hold its guarantee.", q.Path, phrase.InPartition(label), apportion.Text(most))
		}
		p.raiseBelow(q, label, own)
	}
}

// partsOf returns each child's part of the parent, by path, where they all have percentages or all have weights.
func partsOf(m *capacity.Model, parent *capacity.Queue, label string) map[string]float64 {
	if parent == nil {
		return nil
	}
	var all []sibling
	for _, q := range listedChildren(parent) {
		all = append(all, sibling{path: q.Path, share: m.LabelShare(q, label)})
	}
	parts, total := map[string]float64{}, 100.0
	if slices.ContainsFunc(all, func(s sibling) bool { return s.share.Weight > 0 }) {
		total = sumOf(all)
	}
	for _, s := range all {
		parts[s.path] = s.number() / total
	}
	return parts
}

// raiseMaximumAmount lifts a queue's own absolute maximum to its new amount.
func (p *planner) raiseMaximumAmount(s sibling, label string, amount capacity.Resource) {
	setting, old := s.queue.LabelSetting(label, maximumKey), s.share.ConfiguredMax
	if old == nil || !setting.IsSet() {
		return
	}
	next := *old
	for _, name := range p.types() {
		if old.Get(name) > 0 || name == capacity.VCoresType {
			next = next.With(name, max(old.Get(name), amount.Get(name)))
		}
	}
	if !next.Equal(*old) {
		value := p.rewriteAmount(setting.Value, *old, next)
		p.set(setting.Key, value)
		p.note("The maximum of %s%s rises to %s, to hold its guarantee.", s.path, phrase.InPartition(label), value)
	}
}
