package capacity

import (
	"fmt"
	"slices"
	"strings"

	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

func (r *shareResolver) refuseSum(c *claimant, cl *claim, members []member, hadoop string) {
	sum := sumOfFractions(members)
	if cl.label != "" && len(c.children) > manyClaims {
		c = c.narrowedTo(members)
	}
	settings := c.childSettings(cl.label)
	// A child with no capacity is the likely mistake, but not for a label, which few queues have.
	first := max(0, slices.IndexFunc(settings, func(s Setting) bool { return s.IsSet() == (cl.label != "") }))
	refusal := Refusal{
		Code: ruleid.CapacitySum, Effect: r.sumEffect(cl.label), Hadoop: hadoop,
		Message: fmt.Sprintf("children of %s add up to %s%%%s, not 100%%%s", c.Path, percentText(sum), phrase.InPartition(cl.label), c.termsText(cl.label)),
		Setting: settings[first], Related: slices.Concat(settings[:first], settings[first+1:]),
	}
	claims := make([]*claim, len(c.children))
	for i, child := range c.children {
		claims[i] = child.of(cl.label)
	}
	if !blameUnread(&refusal, claims...) {
		refusal.Remedy, refusal.Changes = r.rescale(c, cl)
	}
	if !refusal.Setting.IsSet() {
		refusal.Related = append(refusal.Related, c.Setting("queues"))
	}
	if sum == 0 && cl.label != "" {
		r.explainLabel(c, cl, &refusal)
	}
	r.refuse(refusal)
}

// narrowedTo returns the parent with only the children that a finding about one label need name, so
// that many labels on many queues do not cost their product.
func (c *claimant) narrowedTo(members []member) *claimant {
	narrow := *c
	narrow.children = nil
	for _, m := range members {
		narrow.children = append(narrow.children, m.claimant)
	}
	if len(members) == 0 {
		narrow.children = c.children[:1]
	}
	return &narrow
}

// explainLabel points at the keys through which a parent came to have capacity in a partition that no child uses.
func (r *shareResolver) explainLabel(c *claimant, cl *claim, refusal *Refusal) {
	sources := c.labelSettings(cl.label)
	if key := r.rootLabels[cl.label]; c.parent == nil && key != "" && len(sources) == 0 {
		sources = append(sources, r.Conf(QueueScheduler).Get(key))
	}
	if _, hasNodes := r.totals[cl.label]; hasNodes || refusal.Setting.IsSet() || len(sources) == 0 {
		refusal.Related = slices.Concat(sources, refusal.Related)
		return
	}
	refusal.Related = slices.Concat(sources[1:], []Setting{refusal.Setting}, refusal.Related)
	refusal.Setting, refusal.Changes = sources[0], nil
	refusal.Remedy = fmt.Sprintf("This key gives %s capacity in the partition. If no node has the label, remove the keys that name it; otherwise give it to the children. %s",
		c.Path, refusal.Remedy)
}

func (r *shareResolver) refuseEmptyParent(c *claimant, cl *claim, members []member, hadoop string) {
	if cl.mended {
		return
	}
	remedy := fmt.Sprintf("Give %s some capacity, or set its children's to 0", c.Path)
	if r.release.Has(release.SumsByCapacityMode) {
		remedy += ", or set " + c.Key("allow-zero-capacity-sum") + " to true"
	}
	r.refuse(Refusal{
		Code: ruleid.CapacityUnderEmptyParent, Effect: r.sumEffect(cl.label), Hadoop: hadoop,
		Message: fmt.Sprintf("%s has no capacity%s, but its children have %s%% of it", c.Path, phrase.InPartition(cl.label), percentText(sumOfFractions(members))),
		Remedy:  remedy + ".",
		Setting: c.LabelSetting(cl.label, capacitySuffix), Related: capacitySettings(members),
	})
}

// termsText gives ": etl 50 + adhoc 40", or nothing where there are too many terms to read.
func (c *claimant) termsText(label string) string {
	if len(c.children) < 2 || len(c.children) > mostListed {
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
