package preempt

import (
	"fmt"
	"strings"

	"caplint/capacity/internal/cluster"
	"caplint/capacity/internal/conf"
)

// Enabled reports whether the monitor runs the preemption policy, and lets it act. It fails, with a sentence, where that is unknown.
func Enabled(c *cluster.Cluster) (bool, error) {
	r := reader{Conf: c.Conf(conf.QueueScheduler)}
	master := c.Conf(conf.ResourceManager)
	if !r.known(master.Get(switchKey)).Bool(false) {
		return false, r.err
	}
	policies := r.known(master.Get(policiesKey))
	for _, class := range policies.TrimmedStrings() {
		if !strings.HasPrefix(class, "org.apache.hadoop.") {
			return false, fmt.Errorf("the monitor's policy %s (%s) is not modelled", class, policies.Where())
		}
	}
	listed := !policies.Exists() || strings.Contains(policies.Value, "ProportionalCapacityPreemptionPolicy")
	enabled := listed && !r.flag("observe_only", false)
	return enabled, r.err
}
