package engines

import (
	"fmt"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/lint"
	"caplint/rules/internal/check"
	"caplint/rules/internal/containers"
)

// leastAMHeapMB is what an ApplicationMaster needs to follow more than a handful of tasks. The rule's page has the evidence.
const leastAMHeapMB = 200

func checkAMHeaps(p *lint.Pass) {
	for _, r := range check.RequestsOf(p) {
		if !r.IsAM() || r.HeapMB == nil || *r.HeapMB >= leastAMHeapMB || containers.IsSizedAsMapReduce(r) ||
			p.Flagged(r.Memory.Key) || p.Flagged(r.Opts.Key) {
			continue
		}
		f := lint.Finding{
			Subject: r.Kind, Message: fmt.Sprintf("%s has a heap of only %d MB, which all but the smallest jobs fill",
				r.Subject(), *r.HeapMB),
			Remedy: fmt.Sprintf("Set %s to 512 or more, and any -Xmx in %s to 409m.", r.Memory.Key, r.Opts.Key),
		}
		f.Setting, f.Related = check.RankSettings(r.Memory, r.Opts)
		switch option := jvm.LastOption(r.Opts.Value, "-Xmx"); {
		case check.IsSpark(r):
			f.Remedy, f.Changes = fmt.Sprintf("Set %s to 512m or more.", r.Memory.Key), check.SettingTo(r.Memory, "", "512m")
		case option == "":
			f.Remedy, f.Changes = fmt.Sprintf("Set %s to 512 or more.", r.Memory.Key), check.SettingTo(r.Memory, capacity.TezSite, "512")
		case r.Size.MemoryMB >= 512:
			f.Setting, f.Related = check.RankSettings(r.Opts, r.Memory)
			better := fmt.Sprintf("-Xmx%dm", containers.FittingHeap(r.Size.MemoryMB))
			f.Remedy, f.Changes = fmt.Sprintf("Use %s in %s.", better, r.Opts.Key), check.Replacing(r.Opts, option, better)
		}
		p.Report(f)
	}
}
