package refresh

import (
	"fmt"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/refusal"
	"caplint/internal/ruleid"
)

// checkModeSwitch finds a label that keeps a refresh from turning legacy queue mode off. In that mode, root's
// part of a label that the cluster lacks is a constant (AbstractParentQueue.calculateEffectiveResourcesAndCapacity),
// which RootCalculationDriver.calculateResources then tries to write to. It reports whether the outcome is known.
func (r *refresher) checkModeSwitch() bool {
	if !r.running.Tree().LegacyQueueMode() || r.view.Tree().LegacyQueueMode() {
		return true
	}
	label, key := r.running.Capacity().Shares.LabelWithoutNodes(r.view.Capacity().Shares)
	if label == "" {
		return true
	}
	if r.running.Conf(conf.ResourceManager).Get("yarn.node-labels.enabled").Bool(false) {
		if r.running.Total() == nil {
			r.note("Turning legacy queue mode off needs a restart unless the cluster has every label that the queues name, such as %s.",
				label)
			return false
		}
		r.note("No node has the label %s, so it is assumed that yarn cluster --list-node-labels does not list it.", label)
	}
	settings := r.view.Conf(conf.QueueScheduler)
	r.Restart = true
	r.refuse(refusal.Refusal{Code: ruleid.RefreshQueueConverted,
		Setting: settings.Get(queue.LegacyModeKey), Related: []conf.Setting{settings.Get(key)},
		Message: fmt.Sprintf("root leaves legacy queue mode while the queues name the label %s, which the cluster does not have", label),
		Remedy:  "Restart the ResourceManager.", Hadoop: "NONE cannot be modified!"})
	return true
}
