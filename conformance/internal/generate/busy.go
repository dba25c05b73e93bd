package generate

import (
	"fmt"
	"maps"
	"strings"

	"caplint/conformance/internal/question"
)

const preemptionPrefix = "yarn.resourcemanager.monitor.capacity.preemption."

// busy makes a cluster whose queues lend to each other, and jobs that together want more than it has.
func (d *draft) busy() {
	d.cluster(10)
	d.tree(0)
	if d.chance(90) {
		// These refuse jobs outright, which other questions cover.
		d.yarn("yarn.scheduler.maximum-allocation-mb", 40*d.minimumMB)
		d.yarn("yarn.scheduler.maximum-allocation-vcores", 32)
		delete(d.Files[yarnFile], "yarn.scheduler.minimum-allocation-vcores")
		delete(d.Files[schedulerFile], prefix+"maximum-applications")
		for _, q := range d.root.all() {
			maps.DeleteFunc(q.settings, func(key, _ string) bool { return strings.HasPrefix(key, "maximum-allocation") })
		}
	}
	if d.chance(85) {
		d.scheduler("maximum-am-resource-percent", pick(d, "0.3", "0.5", "1"))
	}
	for _, q := range d.root.all()[1:] {
		if len(q.children) > 0 {
			continue
		}
		if d.chance(70) {
			q.set("user-limit-factor", pick(d, 2, 4, 10, 100))
		}
		if d.chance(25) {
			q.set("ordering-policy", "fair")
			if d.chance(20) {
				q.set("ordering-policy.fair.enable-size-based-weight", true)
			}
		}
		if d.chance(25) {
			q.set("minimum-user-limit-percent", pick(d, 20, 25, 33, 50))
		}
	}
	if d.Kind == question.Preemption {
		d.preemption()
	}
	leaf := d.anyLeaf()
	for range d.between(2, 7) {
		if d.chance(70) {
			leaf = d.anyLeaf()
		}
		d.Jobs = append(d.Jobs, d.busyJob(leaf))
	}
	d.Together = d.chance(25)
	d.root.write(d.Files)
}

func (d *draft) busyJob(leaf *queue) question.BusyJob {
	job := question.BusyJob{Queue: d.exactly(leaf), User: fmt.Sprint("u", d.IntN(4)), AM: d.size(2), Task: d.taskSize()}
	job.AM.VCores = 1
	if len(leaf.labels) > 0 && d.chance(40) {
		job.Label = pick(d, leaf.labels...)
	}
	fillsCluster := int(d.total(job.Label).MemoryMB / max(job.Task.MemoryMB, d.minimumMB))
	job.Containers = 1 + fillsCluster*pick(d, 10, 25, 50, 100, 200)/100
	return job
}

func (d *draft) preemption() {
	d.yarn("yarn.resourcemanager.scheduler.monitor.enable", true)
	set := func(percent int, suffix string, value any) {
		if d.chance(percent) {
			d.yarn(preemptionPrefix+suffix, value)
		}
	}
	set(55, "total_preemption_per_round", pick(d, "0.05", "0.25", "0.25", "0.5", "1"))
	set(35, "natural_termination_factor", pick(d, "0.5", "1"))
	set(30, "max_ignored_over_capacity", pick(d, "0", "0.05", "0.2"))
	set(15, "max_wait_before_kill", pick(d, 0, 5000, 10000, 45000))
	set(8, "monitoring_interval", pick(d, 1000, 5000))
	set(25, "intra-queue-preemption.enabled", true)
	set(15, "intra-queue-preemption.max-allowable-limit", pick(d, "0.5", "1"))
	set(10, "intra-queue-preemption.preemption-order-policy", "priority_first")
	set(10, "select_based_on_reserved_containers", true)
	set(8, "additional_res_balance_based_on_reserved_containers", true)
	set(6, "preemption-to-balance-queue-after-satisfied.enabled", true)
	set(100, "preemption-to-balance-queue-after-satisfied.max-wait-before-kill", 9000)
	set(5, "conservative-drf", true)
	for _, q := range d.root.all()[1:] {
		if d.chance(6) {
			q.set("disable_preemption", true)
		}
	}
}
