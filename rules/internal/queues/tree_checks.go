package queues

import (
	"fmt"
	"strings"

	"caplint/capacity"
	"caplint/internal/ruleid"
	"caplint/lint"
)

// warnOfRefusal reports what Hadoop refuses only later, if ever.
func warnOfRefusal(p *lint.Pass, r capacity.Refusal) {
	f := lint.FromRefusal(r)
	f.Severity, f.Effect = lint.Warning, capacity.StopsJob
	p.Report(f)
}

func checkQueueLists(p *lint.Pass) {
	for _, q := range p.Model.Queues {
		if fault := q.ListFault(); fault != nil && !p.FlaggedAtLeast(fault.Setting.Key, lint.Warning) {
			warnOfRefusal(p, *fault)
		}
	}
}

func checkAutoCreation(p *lint.Pass) {
	for _, r := range p.Model.CreationRefusals() {
		if p.Flagged(r.Setting.Key) {
			continue
		}
		if r.Code != ruleid.AutoCreationFails {
			r.Message = "no queue can be created: " + r.Message
		}
		warnOfRefusal(p, r)
	}
}

func checkQueueAllocations(p *lint.Pass) {
	m := p.Model
	reported := map[string]bool{}
	for _, q := range m.Queues {
		if !q.Leaf || q.MaxAllocation == nil || q.MaxAllocation.MemoryMB > 0 && q.MaxAllocation.VCores > 0 {
			continue
		}
		resource, what := capacity.MemoryType, "memory"
		if q.MaxAllocation.MemoryMB > 0 {
			resource, what = capacity.VCoresType, "vcores"
		}
		s := m.MaxAllocationSetting(q, resource)
		if !strings.HasPrefix(s.Key, capacity.SchedulerPrefix) || reported[s.Key] || p.Flagged(s.Key) {
			continue
		}
		reported[s.Key] = true
		remedy := "Give an amount above 0, or -1 for no limit of the queue's own."
		if strings.HasSuffix(s.Key, "maximum-allocation") {
			remedy = "Name both, as in memory-mb=4096,vcores=4: what is left out is 0, and memory with no unit is in bytes."
		}
		p.Report(lint.Finding{
			Setting: s, Remedy: remedy,
			Message: fmt.Sprintf("the largest container in %s is %s, so every request for %s is refused", q.Path, q.MaxAllocation, what),
		})
	}
}
