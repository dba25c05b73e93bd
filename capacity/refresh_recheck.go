package capacity

import (
	"fmt"
	"slices"

	"caplint/internal/jvm"
	"caplint/internal/phrase"
	"caplint/internal/ruleid"
)

// recheckChildren mirrors the second setChildQueues of AbstractParentQueue.reinitialize, in which
// each parent that lives on checks its children again.
func (r *refresher) recheckChildren() {
	view := r.view
	if !view.LegacyQueueMode() || view.Starts == No {
		return
	}
	shares := view.newShareResolver()
	for _, q := range view.Queues {
		old := r.running.queueAtPath(q.Path)
		if old == nil || !isPlainParent(old) || !isPlainParent(q) || q.incomplete {
			continue
		}
		if c := view.claimants[q]; len(q.Children) == 0 {
			r.recheckChildless(shares, c)
		} else if r.recheckModes(shares, old, c) {
			r.recheckZeroSum(shares, old, c)
		}
	}
}

// isPlainParent leaves out the parents that have a reinitialize of their own.
func isPlainParent(q *Queue) bool {
	return !q.Leaf && !q.Reservable && q.AutoCreation != ManagedCreation
}

// recheckModes takes the children in the order of a HashMap, as Hadoop's test for mixed modes hangs on the order.
func (r *refresher) recheckModes(shares *shareResolver, old *Queue, c *claimant) bool {
	if len(c.Children) < 2 {
		return true
	}
	var paths []string
	for _, child := range slices.Concat(old.Children, c.Children) {
		paths = append(paths, child.Path)
	}
	var children []*claimant
	for _, path := range jvm.HashOrder(paths) {
		if child := r.view.queueAtPath(path); child != nil {
			children = append(children, r.view.claimants[child])
		}
	}
	return shares.checkUnmixed(c, shares.tallyModes(c, children))
}

// recheckChildless checks a parent that parseQueue passes over. An empty list of children counts as weight mode.
func (r *refresher) recheckChildless(shares *shareResolver, c *claimant) {
	if c.parent == nil || c.modeFault {
		return
	}
	own := shares.tallyModes(c, []*claimant{c})
	if !shares.checkUnmixed(c, own) || own.mode() != AbsoluteMode {
		return
	}
	r.refuse(Refusal{Code: ruleid.MixedCapacityModes, Setting: *own.absolute.capacity.setting,
		Message: fmt.Sprintf("%s has absolute resources and no children, which a start accepts and a refresh does not", c.Path),
		Remedy:  shares.modeRemedy("Restart the ResourceManager; or give the queue a child with absolute resources"),
		Hadoop:  "Parent=" + c.Path + ": When absolute minResource is used, we must make sure both parent and child all use absolute minResource"})
}

// recheckZeroSum holds a parent to the allowZeroCapacitySum that it was constructed with, as the field is final.
func (r *refresher) recheckZeroSum(shares *shareResolver, old *Queue, c *claimant) {
	const suffix = "allow-zero-capacity-sum"
	was, now := old.Setting(suffix), c.Setting(suffix)
	if was.Needs != "" || was.Bool(false) || !now.Bool(false) || c.modeFault ||
		shares.tallyModes(c, []*claimant{c}).mode() != PercentMode || shares.tallyModes(c, c.children).mode() != PercentMode {
		return
	}
	members := c.members()
	for _, cl := range c.claims {
		if cl.capacity.faulty || anyFaulty(members[cl.label]) {
			continue
		}
		sum := sumOfFractions(members[cl.label])
		refusal := Refusal{Setting: now, Related: capacitySettings(members[cl.label]), Hadoop: shares.sumError(c, cl.label, sum),
			Remedy: "Restart the ResourceManager: a refresh does not apply " + suffix + " to a running parent."}
		switch {
		case !beyondTolerance(1-sum) && cl.capacity.relative == 0:
			refusal.Code, refusal.Hadoop = ruleid.CapacityUnderEmptyParent, refusal.Hadoop+". queue="+c.Name+" has zero capacity, but childqueues have positive capacities"
			refusal.Message = fmt.Sprintf("%s has no capacity%s while its children have some, which the running queue does not allow", c.Path, phrase.InPartition(cl.label))
		case !beyondTolerance(sum) && beyondTolerance(cl.capacity.relative):
			refusal.Code, refusal.Hadoop = ruleid.CapacitySum, refusal.Hadoop+". It is set to 0, but parent percent != 0, and doesn't allow children capacity to set to 0"
			refusal.Message = fmt.Sprintf("children of %s add up to 0%%%s, which the running queue does not allow", c.Path, phrase.InPartition(cl.label))
		default:
			continue
		}
		r.refuse(refusal)
		return
	}
}
