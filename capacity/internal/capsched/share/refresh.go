package share

import (
	"fmt"
	"maps"
	"slices"

	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/jvm"
	"caplint/internal/phrase"
	"caplint/internal/ruleid"
)

// A rechecker is the second look that a running parent takes at its children.
type rechecker struct {
	*resolver
	// refusals are those that no start would meet.
	refusals []refusal.Refusal
}

// RecheckChildren mirrors the second setChildQueues of AbstractParentQueue.reinitialize, in which each parent that
// lives on from the running tree checks its children again. It records in the log what a start could also refuse,
// and returns what only a refresh does.
func (sh *Shares) RecheckChildren(running *queue.Tree, log *refusal.Log) []refusal.Refusal {
	if !sh.Tree.LegacyQueueMode() {
		return nil
	}
	r := &rechecker{resolver: sh.newResolver(log)}
	for _, q := range sh.Tree.Queues {
		old := running.AtPath(q.Path)
		if old == nil || !isPlainParent(old) || !isPlainParent(q) || queue.Internal(q).Incomplete {
			continue
		}
		c := sh.queues[q]
		if len(q.Children) == 0 {
			r.recheckChildless(c)
		} else if r.recheckModes(old, c) {
			r.recheckZeroSum(old, c)
		}
	}
	return r.refusals
}

// LabelWithoutNodes returns the first label that the keys of both configurations name and that no running node has,
// with the key of next that names it. The label is "" if there is none.
func (sh *Shares) LabelWithoutNodes(next *Shares) (label, key string) {
	before, after := sh.newResolver(nil), next.newResolver(nil)
	for _, label := range slices.Sorted(maps.Keys(after.rootLabels)) {
		if _, hasNodes := before.totals[label]; !hasNodes && before.rootLabels[label] != "" {
			return label, after.rootLabels[label]
		}
	}
	return "", ""
}

// isPlainParent leaves out the parents that have a reinitialize of their own.
func isPlainParent(q *queue.Queue) bool {
	return !q.Leaf && !q.Reservable && q.AutoCreation != queue.ManagedCreation
}

// recheckModes takes the children in the order of a HashMap, as Hadoop's test for mixed modes depends on the order.
func (r *rechecker) recheckModes(old *queue.Queue, c *queueCapacities) bool {
	if len(c.Children) < 2 {
		return true
	}
	var paths []string
	for _, child := range slices.Concat(old.Children, c.Children) {
		paths = append(paths, child.Path)
	}
	var children []*queueCapacities
	for _, path := range jvm.HashOrder(paths) {
		if child := r.Tree.AtPath(path); child != nil {
			children = append(children, r.queues[child])
		}
	}
	return r.checkUnmixed(c, r.tallyModes(c, children))
}

// recheckChildless checks a parent that parseQueue passes over. An empty list of children counts as weight mode.
func (r *rechecker) recheckChildless(c *queueCapacities) {
	if c.parent == nil || c.modeFault {
		return
	}
	own := r.tallyModes(c, []*queueCapacities{c})
	if !r.checkUnmixed(c, own) || own.mode() != queue.AbsoluteMode {
		return
	}
	r.refusals = append(r.refusals, refusal.Refusal{Code: ruleid.MixedCapacityModes, Setting: *own.absolute.capacity.setting,
		Message: fmt.Sprintf("%s has absolute resources and no children, which a start accepts and a refresh does not", c.Path),
		Remedy:  r.modeRemedy("Restart the ResourceManager; or give the queue a child with absolute resources"),
		Hadoop: "Parent=" + c.Path +
			": When absolute minResource is used, we must make sure both parent and child all use absolute minResource"})
}

// recheckZeroSum holds a parent to the allowZeroCapacitySum that it was constructed with, as the field is final.
func (r *rechecker) recheckZeroSum(old *queue.Queue, c *queueCapacities) {
	const suffix = "allow-zero-capacity-sum"
	was, now := old.Setting(suffix), c.Setting(suffix)
	if was.Needs != "" || was.Bool(false) || !now.Bool(false) || c.modeFault ||
		r.tallyModes(c, []*queueCapacities{c}).mode() != queue.PercentMode || r.tallyModes(c, c.children).mode() != queue.PercentMode {
		return
	}
	children := c.childrenByLabel()
	for _, lc := range c.labels {
		if lc.capacity.faulty || anyFaulty(children[lc.label]) {
			continue
		}
		sum := sumOfFractions(children[lc.label])
		refused := refusal.Refusal{Setting: now, Related: capacitySettings(children[lc.label]), Hadoop: r.sumError(c, lc.label, sum),
			Remedy: "Restart the ResourceManager: a refresh does not apply " + suffix + " to a running parent."}
		switch {
		case !beyondTolerance(1-sum) && lc.capacity.relative == 0:
			refused.Code, refused.Hadoop = ruleid.CapacityUnderEmptyParent,
				refused.Hadoop+". queue="+c.Name+" has zero capacity, but childqueues have positive capacities"
			refused.Message = fmt.Sprintf("%s has no capacity%s while its children have some, which the running queue does not allow",
				c.Path, phrase.InPartition(lc.label))
		case !beyondTolerance(sum) && beyondTolerance(lc.capacity.relative):
			refused.Code, refused.Hadoop = ruleid.CapacitySum,
				refused.Hadoop+". It is set to 0, but parent percent != 0, and doesn't allow children capacity to set to 0"
			refused.Message = fmt.Sprintf("children of %s add up to 0%%%s, which the running queue does not allow",
				c.Path, phrase.InPartition(lc.label))
		default:
			continue
		}
		r.refusals = append(r.refusals, refused)
		return
	}
}
