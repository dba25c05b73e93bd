package rules

import (
	"fmt"
	"slices"

	"caplint/capacity"
	"caplint/internal/jvm"
	"caplint/internal/ruleid"
	"caplint/lint"
)

// engineFaults returns the bad values of Spark, Tez and Hive, whether or not the feature that reads them is on.
func engineFaults(m *capacity.Model) (faults []capacity.Refusal) {
	for _, key := range m.Conf(capacity.SparkClient).KeysWithPrefix("spark.") {
		fault, found := m.SparkFault(key)
		if fault.Code == ruleid.RequestInvalid {
			fault.Code = ruleid.InvalidNumber // No request is made of it.
		}
		if found {
			faults = append(faults, fault)
		}
	}
	query := m.Conf(capacity.HiveQuery)
	for _, key := range slices.Concat(query.KeysWithPrefix("hive."), query.KeysWithPrefix("tez.")) {
		if fault, found := m.ValueFault(query.Get(key)); found {
			faults = append(faults, fault)
		}
	}
	return faults
}

// leastAMHeapMB is what an ApplicationMaster needs to follow more than a handful of tasks. The rule's page has the evidence.
const leastAMHeapMB = 200

func checkAMHeaps(p *lint.Pass) {
	for _, r := range requestsOf(p) {
		if !r.IsAM() || r.HeapMB == nil || *r.HeapMB >= leastAMHeapMB || isSizedAsMapReduce(r) ||
			p.Flagged(r.Memory.Key) || p.Flagged(r.Opts.Key) {
			continue
		}
		f := lint.Finding{
			Subject: r.Kind, Message: fmt.Sprintf("%s has a heap of only %d MB, which all but the smallest jobs fill",
				r.Subject(), *r.HeapMB),
			Remedy: fmt.Sprintf("Set %s to 512 or more, and any -Xmx in %s to 409m.", r.Memory.Key, r.Opts.Key),
		}
		f.Setting, f.Related = rankSettings(r.Memory, r.Opts)
		switch option := jvm.LastOption(r.Opts.Value, "-Xmx"); {
		case isSpark(r):
			f.Remedy, f.Changes = fmt.Sprintf("Set %s to 512m or more.", r.Memory.Key), settingTo(r.Memory, "", "512m")
		case option == "":
			f.Remedy, f.Changes = fmt.Sprintf("Set %s to 512 or more.", r.Memory.Key), settingTo(r.Memory, capacity.TezSite, "512")
		case r.Size.MemoryMB >= 512:
			f.Setting, f.Related = rankSettings(r.Opts, r.Memory)
			better := fmt.Sprintf("-Xmx%dm", fittingHeap(r.Size.MemoryMB))
			f.Remedy, f.Changes = fmt.Sprintf("Use %s in %s.", better, r.Opts.Key), replacing(r.Opts, option, better)
		}
		p.Report(f)
	}
}
