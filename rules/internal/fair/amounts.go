package fair

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
	"caplint/rules/internal/containers"
	"caplint/xmlconf"
)

// memoryAndVCores lists the resource types that every container needs.
func memoryAndVCores() []string { return []string{capacity.MemoryType, capacity.VCoresType} }

func fairAmount(name string, amount int64) string {
	if name == capacity.MemoryType {
		return phrase.Memory(amount)
	}
	return phrase.Count(int(amount), "vcore")
}

// byElement gives one finding for an element, however many queues take it from a default or inherit it.
type byElement struct {
	findings []lint.Finding
	paths    [][]string
	index    map[elementID]int
}

type elementID struct {
	name     string
	property *xmlconf.Property
}

// theQueues stands in a finding's message where the queues are to be named.
const theQueues = "\x00"

func (b *byElement) add(q *capacity.Queue, f lint.Finding) {
	id := elementID{f.Setting.Key, f.Setting.Property}
	i, seen := b.index[id]
	if !seen {
		if b.index == nil {
			b.index = map[elementID]int{}
		}
		i, f.Subject = len(b.findings), q.Path
		b.index[id], b.findings, b.paths = i, append(b.findings, f), append(b.paths, nil)
		if f.Setting.Property == nil && q.Fair.Element != nil {
			b.findings[i].Span = q.Fair.Element.Tag
		}
	}
	b.paths[i] = append(b.paths[i], q.Path)
}

func (b *byElement) report(p *lint.Pass) {
	for i, f := range b.findings {
		f.Message = strings.Replace(f.Message, theQueues, phrase.Some(b.paths[i], 3), 1)
		p.Report(f)
	}
}

// checkFairEmptyMaximums gives an error where the maximum has a configured job refused.
func checkFairEmptyMaximums(p *lint.Pass) {
	empty := lint.Shared(p, check.EmptyMaximums)
	if len(empty) == 0 {
		return
	}
	refused := containers.RefusedRequests(p.Model, ruleid.RequestAboveMaximum)
	var found byElement
	for _, e := range empty {
		s := e.Setting
		f := lint.Finding{
			Message: fmt.Sprintf("%s allows no %s, so no container runs in %s", s.Key, strings.TrimSuffix(e.Type, "-mb"), theQueues),
			Remedy:  "Give it an amount above 0 of memory and of vcores. Zero does not mean no limit.", Setting: s,
		}
		if strings.Contains(s.Value, "=") && !strings.Contains(s.Value, e.Type) {
			f.Message = fmt.Sprintf("%s names no vcores, which Hadoop takes as -1, not as no limit, so no container runs in %s", s.Key,
				theQueues)
			f.Remedy = "Add vcores=N, if need be all that the cluster has."
		}
		if i := slices.IndexFunc(refused, func(r lint.Finding) bool { return r.Severity == lint.Error && e.Causes(r) }); i >= 0 {
			f.Severity, f.Effect, f.Hadoop = lint.Error, refused[i].Effect, refused[i].Hadoop
		}
		found.add(e.Queue, f)
	}
	found.report(p)
}

func checkFairMinimumAboveMaximum(p *lint.Pass) {
	effect := "so the minimum is never reached"
	if release.Named(p.Model.Release).Has(release.FairMinimumLiftsMaximum) {
		effect = "so Hadoop raises the maximum to it"
	}
	for _, q := range p.Model.Queues {
		least, most := q.Fair.Minimum, q.Shares[0].ConfiguredMax
		if least == nil || most == nil || check.EmptyType(q.Fair.Maximum) != "" {
			continue
		}
		for _, name := range memoryAndVCores() {
			if maximum := q.Fair.Setting(capacity.FairMaximum); least.Get(name) > most.Get(name) && most.Get(name) >= 0 {
				p.Report(lint.Finding{
					Message: fmt.Sprintf("the minimum of %s, %s, is above its %s of %s (%s), %s",
						q.Path, fairAmount(name, least.Get(name)), maximum.Key, fairAmount(name, most.Get(name)), maximum.Where(), effect),
					Remedy:  "Lower the minimum, or raise the maximum.",
					Setting: q.Fair.Setting(capacity.FairMinimum), Related: []capacity.Setting{maximum}, Subject: q.Path,
				})
				break
			}
		}
	}
}

// checkFairMinimums holds the minimums of siblings against the most that their parent can ever have.
func checkFairMinimums(p *lint.Pass) {
	for _, parent := range p.Model.Queues {
		has, whose := parent.Fair.Maximum, parent.Path+" may hold"
		if total := p.Model.Cluster(); total != nil && total.MemoryMB > 0 && (has == nil || has.MemoryMB >= total.MemoryMB) {
			has, whose = parent.Shares[0].Maximum, "the cluster has"
		}
		if has == nil || check.EmptyType(has) != "" {
			continue
		}
		for _, name := range memoryAndVCores() {
			sum, largest := sumOfMinimums(parent, name)
			if sum > has.Get(name) && (name == capacity.MemoryType || largest.Fair.DividesVCores) {
				p.Report(lint.Finding{
					Message: fmt.Sprintf("the minimums in %s promise %s, and %s %s",
						parent.Path, fairAmount(name, sum), whose, fairAmount(name, has.Get(name))),
					Remedy:  "Lower them until they fit. Until then, not all can be met at once, and the weights count for little.",
					Setting: largest.Fair.Setting(capacity.FairMinimum), Subject: parent.Path,
				})
				break
			}
		}
	}
}

func sumOfMinimums(parent *capacity.Queue, name string) (sum int64, largest *capacity.Queue) {
	for _, q := range parent.Children {
		if q.Fair.Minimum == nil || q.Fair.Maximum == nil {
			continue
		}
		sum += min(q.Fair.Minimum.Get(name), q.Fair.Maximum.Get(name), math.MaxInt32)
		if largest == nil || q.Fair.Minimum.Get(name) > largest.Fair.Minimum.Get(name) {
			largest = q
		}
	}
	return sum, largest
}

// checkFairDefaults looks for a default for each queue that root takes too.
func checkFairDefaults(p *lint.Pass) {
	root := p.Model.Queues[0]
	report := func(s capacity.Setting, limit, own string) {
		p.Report(lint.Finding{
			Message: fmt.Sprintf("%s applies to root too, so the whole cluster %s", s.Key, limit), Setting: s,
			Remedy: fmt.Sprintf(`If it is meant for each queue, put the queues within <queue name="root">, and give that a larger %s.`,
				own),
		})
	}
	if s, n := root.Fair.Setting(capacity.FairRunningApps), root.MaxParallelApps; s.Key != capacity.FairRunningApps && n != nil && *n > 0 {
		report(s, "runs at most "+phrase.Count(*n, "application"), capacity.FairRunningApps)
	}
	s, most, total := root.Fair.Setting(capacity.FairMaximum), root.Fair.Maximum, p.Model.Cluster()
	switch {
	case s.Key == capacity.FairMaximum || check.EmptyType(most) != "":
	case most != nil && (total == nil || most.MemoryMB < total.MemoryMB || most.VCores < total.VCores):
		report(s, "hands out at most "+fairAmount(capacity.MemoryType, most.MemoryMB)+" and "+fairAmount(capacity.VCoresType, most.VCores),
			capacity.FairMaximum)
	case root.Shares[0].AbsoluteMaxCapacity < 1:
		report(s, "hands out at most "+phrase.Percent(root.Shares[0].AbsoluteMaxCapacity, 3)+" of its memory", capacity.FairMaximum)
	}
}
