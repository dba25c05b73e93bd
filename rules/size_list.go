package rules

import (
	"strings"

	"caplint/capacity"
	"caplint/internal/ruleid"
	"caplint/lint"
)

func sizeRules() []lint.Rule {
	return []lint.Rule{
		{ID: ruleid.RequestAboveNode, Severity: lint.Error, Check: checkRequestAboveNode},
		{ID: ruleid.InvalidJVMOption, Severity: lint.Error, Check: checkJVMOptions},
		{ID: "heap-exceeds-container", Severity: lint.Warning, Check: checkHeapExceeds},
		{ID: "heap-fills-container", Severity: lint.Warning, Check: checkHeapFills, GivesWayTo: givesWayTo("heap-exceeds-container")},
		{
			ID: "heap-far-below-container", Severity: lint.Info, Check: on(yarn, checkHeapFarBelow),
			GivesWayTo: givesWayTo("heap-exceeds-container", "heap-fills-container"),
		},
		{ID: "sort-buffer-too-large", Severity: lint.Error, Check: each(on(yarn, checkSortBuffers), on(mrv1, checkMRv1SortBuffer))},
		{
			ID: "virtual-memory-kill", Severity: lint.Info, Check: on(yarn2, checkVirtualMemory),
			GivesWayTo: givesWayTo("heap-exceeds-container", "heap-fills-container"),
		},
		{ID: "vcores-ignored", Severity: lint.Warning, Check: on(yarn.except(dominantCalculator), checkVCoresIgnored)},
		{
			ID: "request-rounded-up", Severity: lint.Info, Check: each(on(yarn, checkContainerRounding), on(mrv1, checkSlotRounding)),
			GivesWayTo: givesWayTo("heap-exceeds-container", "heap-fills-container"),
		},
		{ID: "node-memory-stranded", Severity: lint.Info, Check: checkStrandedMemory},
		{ID: "node-vcores-stranded", Severity: lint.Info, Check: on(dominantCalculator, checkStrandedVCores)},
		{ID: "node-size-default", Severity: lint.Info, Check: each(on(yarn, checkDefaultSize), on(mrv1, checkDefaultSlots))},
	}
}

// A jobRequests holds the configured requests, and by kind the container that each is rounded to.
type jobRequests struct {
	requests   []capacity.Request
	containers map[string]*capacity.Resource
}

func newJobRequests(m *capacity.Model) jobRequests {
	s := jobRequests{m.Requests(), map[string]*capacity.Resource{}}
	for _, r := range s.requests {
		s.containers[r.Kind] = m.Container(r)
	}
	return s
}

func requestsOf(p *lint.Pass) []capacity.Request { return lint.Shared(p, newJobRequests).requests }

// containerOf returns the container of one of requestsOf, or nil if it has none.
func containerOf(p *lint.Pass, r capacity.Request) *capacity.Resource {
	return lint.Shared(p, newJobRequests).containers[r.Kind]
}

// packingsOf returns how the request fills a node of each group.
func packingsOf(m *capacity.Model, r capacity.Request) []capacity.Packing {
	packings, _ := m.Pack(r, "") // Pack fails only over a queue's name.
	return packings
}

func isSpark(r capacity.Request) bool { return strings.HasPrefix(r.Kind, "spark-") }

func isTez(r capacity.Request) bool { return strings.HasPrefix(r.Kind, "tez-") }

// reportForJob reports a finding about a request's job. It is an error only if such jobs do run on the cluster.
func reportForJob(p *lint.Pass, r capacity.Request, f lint.Finding) {
	if f.Severity != lint.Info && yarn(p.Model) && isMapReduceKind(r.Kind) && !submitsMapReduceToYARN(p.Model) {
		f.Severity = lint.Warning
	}
	p.Report(f)
}

// rankSettings orders settings so that a finding stands at the first that the user wrote. It drops those with no key.
func rankSettings(settings ...capacity.Setting) (first capacity.Setting, related []capacity.Setting) {
	for _, wanted := range []bool{true, false} {
		for _, s := range settings {
			switch {
			case s.Key == "" || s.IsSet() != wanted || s.Key == first.Key:
			case first.Key == "":
				first = s
			default:
				related = append(related, s)
			}
		}
	}
	return first, related
}

// replacing returns the change that replaces text in a setting as it is written, so that its variables stay.
func replacing(s capacity.Setting, old, replacement string) []capacity.Change {
	raw := s.Value
	if s.Property != nil {
		raw = s.Property.Value
	}
	at := strings.LastIndex(raw, old)
	if at < 0 || old == "" || replacement == "" {
		return nil
	}
	return []capacity.Change{{Setting: s, Value: raw[:at] + replacement + raw[at+len(old):]}}
}

// settingTo returns the change that gives a setting a value, in the file where it stands or else belongs.
func settingTo(s capacity.Setting, file, value string) []capacity.Change {
	if s.Property != nil {
		file = ""
	}
	return []capacity.Change{{Setting: s, File: file, Value: value}}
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
