package share

import (
	"fmt"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

func (r *resolver) refuseSum(c *queueCapacities, lc *labelCapacity, children []childCapacity, hadoop string) {
	sum := sumOfFractions(children)
	if lc.label != "" && len(c.children) > manyLabels {
		c = c.narrowedTo(children)
	}
	settings := c.childSettings(lc.label)
	// A child with no capacity is the likely mistake, but not for a label, which few queues have.
	first := max(0, slices.IndexFunc(settings, func(s conf.Setting) bool { return s.IsSet() == (lc.label != "") }))
	refused := refusal.Refusal{
		Code: ruleid.CapacitySum, Effect: r.sumEffect(lc.label), Hadoop: hadoop,
		Message: fmt.Sprintf("children of %s add up to %s%%%s, not 100%%%s",
			c.Path, percentText(sum), phrase.InPartition(lc.label), c.termsText(lc.label)),
		Setting: settings[first], Related: slices.Concat(settings[:first], settings[first+1:]),
	}
	labels := make([]*labelCapacity, len(c.children))
	for i, child := range c.children {
		labels[i] = child.of(lc.label)
	}
	if !blameUnread(&refused, labels...) {
		refused.Remedy, refused.Changes = r.rescale(c, lc)
	}
	if !refused.Setting.IsSet() {
		refused.Related = append(refused.Related, c.Setting("queues"))
	}
	if sum == 0 && lc.label != "" {
		r.explainLabel(c, lc, &refused)
	}
	r.log.Refuse(refused)
}

// narrowedTo returns the parent with only the children that a finding about one label need name, so
// that many labels on many queues do not cost their product.
func (c *queueCapacities) narrowedTo(children []childCapacity) *queueCapacities {
	narrow := *c
	narrow.children = nil
	for _, cc := range children {
		narrow.children = append(narrow.children, cc.queueCapacities)
	}
	if len(children) == 0 {
		narrow.children = c.children[:1]
	}
	return &narrow
}

// explainLabel points at the keys through which a parent came to have capacity in a partition that no child uses.
func (r *resolver) explainLabel(c *queueCapacities, lc *labelCapacity, refused *refusal.Refusal) {
	sources := queue.LabelSettings(c.Queue, lc.label)
	if key := r.rootLabels[lc.label]; c.parent == nil && key != "" && len(sources) == 0 {
		sources = append(sources, r.Conf(conf.QueueScheduler).Get(key))
	}
	if _, hasNodes := r.totals[lc.label]; hasNodes || refused.Setting.IsSet() || len(sources) == 0 {
		refused.Related = slices.Concat(sources, refused.Related)
		return
	}
	refused.Related = slices.Concat(sources[1:], []conf.Setting{refused.Setting}, refused.Related)
	refused.Setting, refused.Changes = sources[0], nil
	refused.Remedy = fmt.Sprintf("This key gives %s capacity in the partition. "+
		"If no node has the label, remove the keys that name it; otherwise give it to the children. %s",
		c.Path, refused.Remedy)
}

func (r *resolver) refuseEmptyParent(c *queueCapacities, lc *labelCapacity, children []childCapacity, hadoop string) {
	if lc.coveredBySumFix {
		return
	}
	remedy := fmt.Sprintf("Give %s some capacity, or set its children's to 0", c.Path)
	if r.Has(release.SumsByCapacityMode) {
		remedy += ", or set " + c.Key("allow-zero-capacity-sum") + " to true"
	}
	r.log.Refuse(refusal.Refusal{
		Code: ruleid.CapacityUnderEmptyParent, Effect: r.sumEffect(lc.label), Hadoop: hadoop,
		Message: fmt.Sprintf("%s has no capacity%s, but its children have %s%% of it",
			c.Path, phrase.InPartition(lc.label), percentText(sumOfFractions(children))),
		Remedy:  remedy + ".",
		Setting: c.LabelSetting(lc.label, queue.CapacityKey), Related: capacitySettings(children),
	})
}

// termsText gives ": etl 50 + adhoc 40", or nothing where there are too many terms to read.
func (c *queueCapacities) termsText(label string) string {
	if len(c.children) < 2 || len(c.children) > queue.MostListed {
		return ""
	}
	terms := make([]string, len(c.children))
	for i, child := range c.children {
		capacity := &child.of(label).capacity
		terms[i] = child.Name + " " + percentText(capacity.relative)
		if capacity.setting == nil || !capacity.setting.Exists() {
			terms[i] = child.Name + " (not set)"
		}
	}
	return ": " + strings.Join(terms, " + ")
}
