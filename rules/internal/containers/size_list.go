// Package containers has the rules on requests, heaps, nodes and slots.
package containers

import (
	"strings"

	"caplint/capacity"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// SizeRules returns the rules on heaps, containers and nodes.
func SizeRules() []lint.Rule {
	return []lint.Rule{
		{ID: ruleid.RequestAboveNode, Severity: lint.Error, Check: checkRequestAboveNode},
		{ID: ruleid.InvalidJVMOption, Severity: lint.Error, Check: checkJVMOptions},
		{ID: "heap-exceeds-container", Severity: lint.Warning, Check: checkHeapExceeds},
		{ID: "heap-fills-container", Severity: lint.Warning, Check: checkHeapFills, GivesWayTo: check.GivesWayTo("heap-exceeds-container")},
		{
			ID: "heap-far-below-container", Severity: lint.Info, Check: check.On(check.YARN, checkHeapFarBelow),
			GivesWayTo: check.GivesWayTo("heap-exceeds-container", "heap-fills-container"),
		},
		{
			ID: "sort-buffer-too-large", Severity: lint.Error,
			Check: check.Each(check.On(check.YARN, checkSortBuffers), check.On(check.MRv1, checkMRv1SortBuffer)),
		},
		{
			ID: "virtual-memory-kill", Severity: lint.Info, Check: check.On(check.YARN2, checkVirtualMemory),
			GivesWayTo: check.GivesWayTo("heap-exceeds-container", "heap-fills-container"),
		},
		{ID: "vcores-ignored", Severity: lint.Warning, Check: check.On(check.YARN.Except(check.DominantCalculator), checkVCoresIgnored)},
		{
			ID: "request-rounded-up", Severity: lint.Info,
			Check:      check.Each(check.On(check.YARN, checkContainerRounding), check.On(check.MRv1, checkSlotRounding)),
			GivesWayTo: check.GivesWayTo("heap-exceeds-container", "heap-fills-container"),
		},
		{ID: "node-memory-stranded", Severity: lint.Info, Check: checkStrandedMemory},
		{ID: "node-vcores-stranded", Severity: lint.Info, Check: check.On(check.DominantCalculator, checkStrandedVCores)},
		{
			ID: "node-size-default", Severity: lint.Info,
			Check: check.Each(check.On(check.YARN, checkDefaultSize), check.On(check.MRv1, checkDefaultSlots)),
		},
	}
}

func isTez(r capacity.Request) bool { return strings.HasPrefix(r.Kind, "tez-") }

// reportForJob reports a finding about a request's job. It is an error only if such jobs do run on the cluster.
func reportForJob(p *lint.Pass, r capacity.Request, f lint.Finding) {
	if f.Severity != lint.Info && check.YARN(p.Model) && check.IsMapReduceKind(r.Kind) && !check.SubmitsMapReduceToYARN(p.Model) {
		f.Severity = lint.Warning
	}
	p.Report(f)
}

// workerConfs returns each distinct configuration of the workers that join the cluster.
func workerConfs(m *capacity.Model) []*capacity.Conf {
	var confs []*capacity.Conf
	seen := map[*capacity.Conf]bool{}
	for _, g := range m.NodeGroups {
		if g.Registers && !seen[g.Conf] {
			seen[g.Conf] = true
			confs = append(confs, g.Conf)
		}
	}
	return confs
}
