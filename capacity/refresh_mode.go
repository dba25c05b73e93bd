package capacity

import (
	"fmt"
	"slices"

	"caplint/internal/ruleid"
)

// checkModeSwitch finds a label that keeps a refresh from turning legacy queue mode off. In that mode, root's
// part of a label that the cluster lacks is a constant (AbstractParentQueue.calculateEffectiveResourcesAndCapacity),
// which RootCalculationDriver.calculateResources then tries to write to. It reports whether the outcome is known.
func (r *refresher) checkModeSwitch() bool {
	if !r.running.LegacyQueueMode() || r.view.LegacyQueueMode() {
		return true
	}
	before, after := r.running.newShareResolver(), r.view.newShareResolver()
	var lacking []string
	for label := range after.rootLabels {
		if _, hasNodes := before.totals[label]; !hasNodes && before.rootLabels[label] != "" {
			lacking = append(lacking, label)
		}
	}
	if len(lacking) == 0 {
		return true
	}
	label := slices.Min(lacking)
	if r.running.Conf(ResourceManager).Get("yarn.node-labels.enabled").Bool(false) {
		if before.cluster == nil {
			r.note("Turning legacy queue mode off needs a restart unless the cluster has every label that the queues name, such as %s.", label)
			return false
		}
		r.note("No node has the label %s, so it is assumed that yarn cluster --list-node-labels does not list it.", label)
	}
	conf := r.view.Conf(QueueScheduler)
	r.Restart = true
	r.refuse(Refusal{Code: ruleid.RefreshQueueConverted, Setting: conf.Get(legacyModeKey), Related: []Setting{conf.Get(after.rootLabels[label])},
		Message: fmt.Sprintf("root leaves legacy queue mode while the queues name the label %s, which the cluster does not have", label),
		Remedy:  "Restart the ResourceManager.", Hadoop: "NONE cannot be modified!"})
	return true
}
