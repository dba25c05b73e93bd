package share

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/release"
)

// manyLabels is the number of labels or siblings past which we stop pairing each with each.
const manyLabels = 64

// A queueCapacities is a queue with its capacities in each partition, like Hadoop's class of that name.
type queueCapacities struct {
	*queue.Queue
	parent   *queueCapacities
	children []*queueCapacities
	// labels are sorted by label, so that the default partition's comes first.
	labels []*labelCapacity
	// absolute is Hadoop's capacityConfigType: the queue is sized from amounts, not fractions.
	absolute bool
	// modeFault is set once the queue's mode is refused or unknown, so that nothing more is said of it.
	modeFault bool
}

// A labelCapacity is what one queue asks of one partition, and what it gets.
type labelCapacity struct {
	label             string
	capacity, maximum bound
	mode              queue.Mode
	percent           float32
	// weight is -1 if there is none.
	weight float32
	// configured is false where no key of the queue names the label.
	configured bool
	// overMaximum is set if the capacity was found to exceed the maximum, here or in an ancestor.
	overMaximum bool
	// coveredBySumFix is set if the remedy for its siblings' sum gives it the capacity that it lacks.
	coveredBySumFix bool
}

// A bound is a queue's capacity or its maximum, in one partition.
type bound struct {
	setting *conf.Setting
	// bracketed is set if the value has the form of an absolute resource, whatever it comes to.
	bracketed bool
	// amount is the absolute resource that was asked for. It is zero for none.
	amount resource.Resource
	units  map[string]string
	vector capacityVector
	// relative is a fraction of the parent's, and absolute of the partition.
	relative, absolute float32
	effective          resource.Resource
	// unread is set if Hadoop passes over some or all of the value.
	unread *UnreadCapacity
	// faulty is set if the value is refused or unknown.
	faulty bool
	// absoluteUnknown is set if absolute is unknown, and effectiveUnknown if effective is.
	absoluteUnknown, effectiveUnknown bool
}

func (b *bound) withUnits() amountWithUnits { return amountWithUnits{b.amount, b.units} }

func (b *bound) configured() *resource.Resource {
	if resource.IsZero(b.amount) {
		return nil
	}
	return &b.amount
}

func (b *bound) figures() (relative, absolute float32, effective *resource.Resource) {
	relative, absolute, effective = b.relative, b.absolute, &b.effective
	if b.faulty || b.absoluteUnknown && b.bracketed {
		relative = queue.UnknownFraction()
	}
	if b.absoluteUnknown {
		absolute = queue.UnknownFraction()
	}
	if b.absoluteUnknown || b.effectiveUnknown {
		effective = nil
	}
	return relative, absolute, effective
}

// follow makes the bound a fraction of its parent's.
func (b *bound) follow(parent *bound, fraction float32) {
	b.absoluteUnknown = b.faulty
	if fraction > 0 {
		b.absolute = fraction * parent.absolute
		b.absoluteUnknown = b.absoluteUnknown || parent.absoluteUnknown
	}
}

func (c *queueCapacities) search(label string) (int, bool) {
	return slices.BinarySearchFunc(c.labels, label, func(have *labelCapacity, label string) int { return cmp.Compare(have.label, label) })
}

// of returns the capacities in a partition. Hadoop reads a label that a queue does not have as all zeros.
func (c *queueCapacities) of(label string) *labelCapacity {
	if i, found := c.search(label); found {
		return c.labels[i]
	}
	return &labelCapacity{label: label, weight: -1}
}

func (c *queueCapacities) newLabel(label string) *labelCapacity {
	settings := [...]conf.Setting{c.LabelSetting(label, queue.CapacityKey), c.LabelSetting(label, queue.MaximumCapacityKey)}
	return &labelCapacity{label: label, weight: -1, capacity: bound{setting: &settings[0]}, maximum: bound{setting: &settings[1]}}
}

// ensure is of, but the result is kept.
func (c *queueCapacities) ensure(label string) *labelCapacity {
	i, found := c.search(label)
	if !found {
		c.labels = slices.Insert(c.labels, i, c.newLabel(label))
	}
	return c.labels[i]
}

// above returns the parent's capacities in a partition. Above root is the whole partition.
func (c *queueCapacities) above(label string) *labelCapacity {
	if c.parent == nil {
		whole := bound{relative: 1, absolute: 1}
		return &labelCapacity{label: label, capacity: whole, maximum: whole, weight: -1, configured: true}
	}
	return c.parent.of(label)
}

// A childCapacity is a child with its capacities in one partition.
type childCapacity struct {
	*queueCapacities
	*labelCapacity
}

// childrenByLabel groups the children's capacities by label, each group in the order of the children.
func (c *queueCapacities) childrenByLabel() map[string][]childCapacity {
	if len(c.children) == 0 {
		return nil
	}
	byLabel := map[string][]childCapacity{"": make([]childCapacity, 0, len(c.children))}
	for _, child := range c.children {
		for _, lc := range child.labels {
			byLabel[lc.label] = append(byLabel[lc.label], childCapacity{child, lc})
		}
	}
	return byLabel
}

// readQueue reads and checks one queue's values, as its constructor does before any node registers.
func (r *resolver) readQueue(q *queue.Queue, parent *queueCapacities) *queueCapacities {
	c := &queueCapacities{Queue: q, parent: parent}
	if q.Dynamic && q.Parent.Reservable {
		r.entitleToWholePlan(c)
		return c
	}
	c.labels = append(c.labels, r.readLabel(c, ""))
	for _, label := range r.labelsOf(q) {
		c.labels = append(c.labels, r.readLabel(c, label))
	}
	if q.Dynamic {
		r.applyDynamicDefaults(c)
	}
	c.absolute = r.isAbsolute(c, c.labels[0])
	for _, lc := range c.labels {
		above := c.above(lc.label)
		lc.capacity.follow(&above.capacity, lc.capacity.relative)
		lc.maximum.follow(&above.maximum, lc.maximum.relative)
		if r.Has(release.MultipliesEveryShare) {
			lc.capacity.absolute = lc.capacity.relative * above.capacity.absolute
			lc.maximum.absolute = lc.maximum.relative * above.maximum.absolute
		}
		r.checkMaximumFraction(c, lc, above)
		r.checkMaximumAmount(c, lc, above)
	}
	r.checkOneMode(c)
	r.listUnread(c)
	return c
}

func (r *resolver) labelsOf(q *queue.Queue) []string {
	switch {
	case !r.Has(release.LabelCapacities):
		return nil
	case q.Parent == nil && r.Has(release.RootHasEveryLabel):
		return slices.Sorted(maps.Keys(r.rootLabels))
	}
	return queue.Internal(q).ConfiguredLabels
}

// labelsOfAllKeys returns the first key that names each label, whether or not its queue exists.
func labelsOfAllKeys(settings *conf.Conf) map[string]string {
	labels := map[string]string{}
	for _, key := range settings.Keys() {
		_, rest, _ := strings.Cut(key, "accessible-node-labels.")
		label, _, closed := strings.Cut(rest, ".")
		if closed && label != "" && labels[label] == "" &&
			strings.HasPrefix(key, conf.SchedulerPrefix) && settings.Get(key).Origin != conf.Unset {
			labels[label] = key
		}
	}
	return labels
}

// isAbsolute reports whether the capacity makes its queue's capacityConfigType ABSOLUTE_RESOURCE.
func (r *resolver) isAbsolute(c *queueCapacities, lc *labelCapacity) bool {
	switch {
	case r.vectors:
		return lc.mode == queue.AbsoluteMode
	case r.Has(release.CapacityVectors):
		return lc.capacity.bracketed
	}
	return c.parent != nil && !resource.IsZero(lc.capacity.amount)
}
