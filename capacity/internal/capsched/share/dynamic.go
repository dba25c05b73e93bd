package share

import (
	"fmt"
	"slices"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
	"caplint/internal/ruleid"
)

// isTemplate reports whether c stands for a managed parent's template, not for a queue.
func (c *queueCapacities) isTemplate() bool {
	return c.parent != nil && c.Name == queue.LeafTemplateName && c.parent.AutoCreation == queue.ManagedCreation
}

// readsAmount reports whether Hadoop parses the queue's capacity or maximum as absolute resources at all.
func (r *resolver) readsAmount(c *queueCapacities, isMaximum bool) bool {
	managed := c.isTemplate() || c.Dynamic && c.parent.AutoCreation == queue.ManagedCreation
	switch {
	case !managed:
		return true
	case !r.Has(release.CapacityVectors):
		return false
	}
	return c.Dynamic || !isMaximum || c.parent.absolute
}

// checkTemplate reads a managed parent's template, as the parent does at start-up.
func (r *resolver) checkTemplate(c *queueCapacities) {
	if c.AutoCreation != queue.ManagedCreation {
		return
	}
	q := queue.New(r.Conf(conf.QueueScheduler), c.Queue, queue.LeafTemplateName)
	queue.Internal(q).ConfiguredLabels, _ = queue.LabelsInKeys(c.Queue, queue.LeafTemplatePrefix)
	template := r.readQueue(q, c)
	i := slices.IndexFunc(template.labels, func(lc *labelCapacity) bool { return !resource.IsZero(lc.capacity.amount) })
	if i < 0 || c.absolute || c.modeFault {
		return
	}
	r.log.Refuse(refusal.Refusal{
		Code:    ruleid.MixedCapacityModes,
		Message: fmt.Sprintf("the template of %s has absolute resources, but the queue has %s", c.Path, c.labels[0].modeText()),
		Hadoop:  fmt.Sprintf("Managed Parent Queue %s config type is different from leaf queue template config type", c.Path),
		Remedy:  "Give the template a percentage, or the queue absolute resources.",
		Setting: *template.labels[i].capacity.setting, Related: []conf.Setting{*c.labels[0].capacity.setting},
	})
}

// applyDynamicDefaults gives an auto-created queue what its template leaves out or its parent overrules.
func (r *resolver) applyDynamicDefaults(c *queueCapacities) {
	if c.parent.AutoCreation == queue.ManagedCreation {
		r.applyManagedTemplate(c)
		return
	}
	for _, lc := range c.labels {
		if lc.capacity.vector == nil && !lc.capacity.faulty {
			lc.capacity.vector, lc.maximum.vector = r.uniformVector(1, queue.WeightMode), r.uniformVector(100, queue.PercentMode)
			lc.weight, lc.mode = 1, queue.WeightMode
		}
	}
	if r.vectors {
		return
	}
	for _, above := range c.parent.labels {
		if lc := c.ensure(above.label); lc.weight == -1 {
			lc.weight = 1
		}
	}
}

// applyManagedTemplate gives a managed parent's first child the capacities that it has once it holds an application.
func (r *resolver) applyManagedTemplate(c *queueCapacities) {
	for _, lc := range c.labels {
		if outside := lc.maximum.relative < 0 || lc.maximum.relative > 1; outside {
			r.refuseShare(c, refusal.Refusal{
				Code: ruleid.CapacityOutOfRange, Setting: *lc.maximum.setting, Hadoop: illegalMaximum(lc.maximum.relative, r.errorName(c)),
				Message: fmt.Sprintf("the template of %s has a maximum of %s%%, outside 0 to 100",
					c.parent.Path, percentText(lc.maximum.relative)),
				Remedy: "Give a percentage of the parent, from 0 to 100.",
			})
		}
		switch {
		case r.vectors:
			r.completeTemplateVectors(c, lc)
		case c.parent.absolute && r.Has(release.CapacityVectors) && r.cluster != nil:
			r.deriveTemplateFractions(lc, c.parent.of(lc.label))
		}
	}
}

// completeTemplateVectors is ManagedParentQueue.setLeafQueuesCapacityVector.
func (r *resolver) completeTemplateVectors(c *queueCapacities, lc *labelCapacity) {
	if !lc.capacity.setting.Exists() {
		lc.capacity.vector = r.uniformVector(0, queue.PercentMode)
	}
	switch maximum := &lc.maximum; {
	case !maximum.setting.Exists():
		maximum.vector = r.uniformVector(100, queue.PercentMode)
	case maximum.vector == nil && !maximum.faulty && lc.capacity.vector != nil && c.parent.of(lc.label).configured:
		r.refuseShare(c, refusal.Refusal{
			Code: ruleid.InvalidCapacity, Setting: *maximum.setting, Hadoop: nullPointer,
			Message: fmt.Sprintf("with legacy queue mode off, %q is not a valid maximum in a template", maximum.setting.Value),
			Remedy:  "Write 100 for no maximum.",
		})
	}
}

// deriveTemplateFractions is ManagedParentQueue.updateQueueCapacities: under absolute resources, a
// template's fractions come from its amounts. A child that would not fit in its parent gets nothing.
func (r *resolver) deriveTemplateFractions(lc, above *labelCapacity) {
	ceiling := above.maximum.amount
	if !resource.IsZero(lc.maximum.amount) {
		ceiling = r.calc.Lesser(*r.cluster, lc.maximum.amount, ceiling)
	}
	lc.capacity.relative = r.calc.Divide(*r.cluster, lc.capacity.amount, above.capacity.amount)
	lc.maximum.relative = r.calc.Divide(*r.cluster, ceiling, above.maximum.amount)
	lc.maximum.absolute = lc.maximum.relative * above.maximum.absolute
	if lc.capacity.relative > 1 {
		lc.capacity.relative, lc.capacity.amount = 0, resource.Resource{}
	}
}
