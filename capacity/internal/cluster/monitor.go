package cluster

import (
	"caplint/capacity/internal/conf"
	"caplint/internal/jvm"
)

// VirtualMemoryLimit returns the virtual memory, in MB, at which a NodeManager kills a container of the given size
// (ContainersMonitorImpl). It reports false if that is not checked, or if a setting is invalid or unknown.
func VirtualMemoryLimit(nodeManager *conf.Conf, containerMB int64) (mb int64, enforced bool) {
	check := nodeManager.Get("yarn.nodemanager.vmem-check-enabled")
	polls := nodeManager.Get("yarn.nodemanager.container-monitor.enabled").Bool(true) &&
		!nodeManager.Get("yarn.nodemanager.elastic-memory-control.enabled").Bool(false)
	ratio, err := nodeManager.Get("yarn.nodemanager.vmem-pmem-ratio").Float(2.1)
	validRatio := err == nil && ratio >= 1
	if !validRatio || !check.Known() || !check.Bool(true) || !polls {
		return 0, false
	}
	return jvm.Long(float32(float32(containerMB) * ratio)), true
}
