package rules

import (
	"slices"
	"testing"

	"caplint/lint"
)

// Each mistake is still found beside any other, though Hadoop would stop at the first.
func TestNoMistakeHidesAnUnrelatedOne(t *testing.T) {
	const scheduler, rm = "yarn.scheduler.capacity.", "yarn.resourcemanager."
	sound := []string{
		"root.queues=default,p,q,r", "root.default.capacity=25", "root.p.capacity=25", "root.q.capacity=25", "root.r.capacity=25",
		"root.p.queues=a,b", "root.p.a.capacity=50", "root.p.b.capacity=50",
		"root.q.queues=c,d", "root.q.c.capacity=50", "root.q.d.capacity=50",
		"root.r.queues=e", "root.r.e.capacity=100",
		"mapreduce.framework.name=yarn", "yarn.nodemanager.resource.memory-mb=16384", "yarn.node-labels.enabled=true",
	}
	mistakes := []struct {
		rule  string
		items []string
	}{
		{"capacity-sum", []string{"root.p.a.capacity=60"}},
		{"capacity-out-of-range", []string{"root.r.e.capacity=150"}},
		{"invalid-queue-state", []string{"root.p.b.state=PAUSED"}},
		{"mapping-target", []string{scheduler + "queue-mappings=g:x:gone"}},
		{"invalid-number", []string{scheduler + "node-locality-delay=soon"}},
		{"high-availability-incomplete", []string{rm + "ha.enabled=true"}},
		{"job-queue-missing", []string{"mapreduce.job.queuename=nosuch"}},
		{"request-above-maximum", []string{"mapreduce.reduce.memory.mb=9000"}},
		{"invalid-jvm-option", []string{"yarn.app.mapreduce.am.command-opts=-Xmx1GB"}},
		{"am-share-above-one", []string{"root.p.a.maximum-am-resource-percent=20"}},
		{"queue-below-one-container", []string{"root.q.c.capacity=99", "root.q.d.capacity=1"}},
		{"label-without-capacity", []string{"root.default.accessible-node-labels=gpu"}},
		{"preemption-cannot-act", []string{rm + "scheduler.monitor.enable=true", preemptionPrefix + "total_preemption_per_round=0"}},
		{"acl-misread", []string{"root.p.acl_submit_applications=ann, bob"}},
		{"key-misspelt", []string{"yarn.nodemanager.resource.cpu-vcore=4"}},
	}
	for _, hadoop := range []string{"2.10", "3.4.1"} {
		for i, a := range mistakes {
			for _, b := range mistakes[:i] {
				found := lint.Run(modelOf(t, hadoop, slices.Concat(sound, a.items, b.items)...), All())
				for _, rule := range []string{a.rule, b.rule} {
					if !slices.ContainsFunc(found, func(f lint.Finding) bool { return f.Rule == rule }) {
						t.Errorf("on %s, with %s and %s, %s is not reported", hadoop, a.rule, b.rule, rule)
					}
				}
			}
		}
	}
}
