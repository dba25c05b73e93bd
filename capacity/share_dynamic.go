package capacity

import (
	"fmt"
	"slices"

	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// leafTemplateName follows a managed parent's path in the keys of its template.
const leafTemplateName = "leaf-queue-template"

// isTemplate reports whether the claimant stands for a managed parent's template, not for a queue.
func (c *claimant) isTemplate() bool {
	return c.parent != nil && c.Name == leafTemplateName && c.parent.AutoCreation == ManagedCreation
}

// readsAmount reports whether Hadoop parses the queue's capacity or maximum as absolute resources at all.
func (r *shareResolver) readsAmount(c *claimant, isMaximum bool) bool {
	managed := c.isTemplate() || c.Dynamic && c.parent.AutoCreation == ManagedCreation
	switch {
	case !managed:
		return true
	case !r.release.Has(release.CapacityVectors):
		return false
	}
	return c.Dynamic || !isMaximum || c.parent.absolute
}

// checkTemplate reads a managed parent's template, as the parent does at start-up.
func (r *shareResolver) checkTemplate(c *claimant) {
	if c.AutoCreation != ManagedCreation {
		return
	}
	q := &Queue{Path: c.Path + "." + leafTemplateName, Name: leafTemplateName, Parent: c.Queue, conf: c.conf}
	q.configuredLabels = r.scratch().newTreeBuilder().labelsBelow(c.Queue, leafTemplatePrefix)
	template := r.readClaims(q, c)
	i := slices.IndexFunc(template.claims, func(cl *claim) bool { return !cl.capacity.amount.isZero() })
	if i < 0 || c.absolute || c.modeFault {
		return
	}
	r.refuse(Refusal{
		Code:    ruleid.MixedCapacityModes,
		Message: fmt.Sprintf("the template of %s has absolute resources, but the queue has %s", c.Path, c.claims[0].modeText()),
		Hadoop:  fmt.Sprintf("Managed Parent Queue %s config type is different from leaf queue template config type", c.Path),
		Remedy:  "Give the template a percentage, or the queue absolute resources.",
		Setting: *template.claims[i].capacity.setting, Related: []Setting{*c.claims[0].capacity.setting},
	})
}

// applyDynamicDefaults gives an auto-created queue what its template leaves out or its parent overrules.
func (r *shareResolver) applyDynamicDefaults(c *claimant) {
	if c.parent.AutoCreation == ManagedCreation {
		r.applyManagedTemplate(c)
		return
	}
	for _, cl := range c.claims {
		if cl.capacity.vector == nil && !cl.capacity.faulty {
			cl.capacity.vector, cl.maximum.vector = r.uniformVector(1, WeightMode), r.uniformVector(100, PercentMode)
			cl.weight, cl.mode = 1, WeightMode
		}
	}
	if r.vectors {
		return
	}
	for _, above := range c.parent.claims {
		if cl := c.ensure(above.label); cl.weight == -1 {
			cl.weight = 1
		}
	}
}

// applyManagedTemplate gives a managed parent's first child the capacities that it has once it holds an application.
func (r *shareResolver) applyManagedTemplate(c *claimant) {
	for _, cl := range c.claims {
		if outside := cl.maximum.relative < 0 || cl.maximum.relative > 1; outside {
			r.refuseShare(c, Refusal{
				Code: ruleid.CapacityOutOfRange, Setting: *cl.maximum.setting, Hadoop: illegalMaximum(cl.maximum.relative, r.errorName(c)),
				Message: fmt.Sprintf("the template of %s has a maximum of %s%%, outside 0 to 100", c.parent.Path, percentText(cl.maximum.relative)),
				Remedy:  "Give a percentage of the parent, from 0 to 100.",
			})
		}
		switch {
		case r.vectors:
			r.completeTemplateVectors(c, cl)
		case c.parent.absolute && r.release.Has(release.CapacityVectors) && r.cluster != nil:
			r.deriveTemplateFractions(cl, c.parent.of(cl.label))
		}
	}
}

// completeTemplateVectors is ManagedParentQueue.setLeafQueuesCapacityVector.
func (r *shareResolver) completeTemplateVectors(c *claimant, cl *claim) {
	if !cl.capacity.setting.Exists() {
		cl.capacity.vector = r.uniformVector(0, PercentMode)
	}
	switch maximum := &cl.maximum; {
	case !maximum.setting.Exists():
		maximum.vector = r.uniformVector(100, PercentMode)
	case maximum.vector == nil && !maximum.faulty && cl.capacity.vector != nil && c.parent.of(cl.label).configured:
		r.refuseShare(c, Refusal{
			Code: ruleid.InvalidCapacity, Setting: *maximum.setting, Hadoop: nullPointer,
			Message: fmt.Sprintf("with legacy queue mode off, %q is not a valid maximum in a template", maximum.setting.Value),
			Remedy:  "Write 100 for no maximum.",
		})
	}
}

// deriveTemplateFractions is ManagedParentQueue.updateQueueCapacities: under absolute resources, a
// template's fractions come from its amounts. A child that would not fit in its parent gets nothing.
func (r *shareResolver) deriveTemplateFractions(cl, above *claim) {
	ceiling := above.maximum.amount
	if !cl.maximum.amount.isZero() {
		ceiling = r.calc.lesser(*r.cluster, cl.maximum.amount, ceiling)
	}
	cl.capacity.relative = r.calc.divide(*r.cluster, cl.capacity.amount, above.capacity.amount)
	cl.maximum.relative = r.calc.divide(*r.cluster, ceiling, above.maximum.amount)
	cl.maximum.absolute = cl.maximum.relative * above.maximum.absolute
	if cl.capacity.relative > 1 {
		cl.capacity.relative, cl.capacity.amount = 0, Resource{}
	}
}
