// Package conversions converts generated Fair Scheduler configs, and judges a result by Hadoop's figures.
package conversions

import (
	"math"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/conformance/internal/compare"
	"caplint/conformance/internal/generate"
	"caplint/conformance/internal/question"
	"caplint/internal/convert"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// A Conversion is a generated config and what caplint makes of it.
type Conversion struct {
	Index    int
	Question question.Question
	Fair     *capacity.Model
	Result   convert.Result
	Err      error
}

// Draw makes conversion number index. It reports false where the Fair Scheduler does not start, or has no leaf or no node.
func Draw(name string, seed uint64, index int) (Conversion, bool) {
	c := Conversion{Index: index, Question: generate.Question(name, question.FairConfig, seed, index)}
	m, err := compare.Resolve(name, c.Question.Files, c.Question.Nodes)
	if err != nil || m.Starts != capacity.Yes || m.Cluster() == nil || m.Cluster().MemoryMB == 0 ||
		!slices.ContainsFunc(m.Queues, func(q *capacity.Queue) bool { return q.Leaf }) {
		return c, false
	}
	c.Fair = m
	c.Result, c.Err = convert.Convert(convert.Source{Model: m}, release.Named(name), "new")
	return c, true
}

// Overlay lays site files over a copy of the base, and leaves the allocation file out.
func Overlay(base question.Files, files map[string][]byte) question.Files {
	all := question.Files{}
	for name, properties := range base {
		for key, value := range properties {
			all.Set(name, key, value)
		}
	}
	for name, data := range files {
		for _, p := range xmlconf.Parse(name, data, xmlconf.Options{}).Properties {
			all.Set(name, p.Name, p.Value)
		}
	}
	delete(all, question.AllocationFile)
	return all
}

// A leaf has its guarantee in MB, and the least of its own maximum and its ancestors'.
type leaf struct{ guaranteed, maximum, vcores float64 }

func leavesOf(a question.Answer) map[string]leaf {
	all, leaves := map[string]leaf{}, map[string]leaf{}
	for _, q := range a.Queues {
		s, memory, vcores := q.Shares[0], float64(a.Cluster.MemoryMB), float64(a.Cluster.VCores)
		var l leaf
		if s.Guaranteed != nil && s.Maximum != nil {
			l = leaf{float64(s.Guaranteed.MemoryMB), float64(s.Maximum.MemoryMB), float64(s.Maximum.VCores)}
		} else {
			most := float64(*s.AbsoluteMaxCapacity)
			l = leaf{float64(*s.AbsoluteCapacity) * memory, most * memory, math.Floor(most * vcores)}
		}
		all[q.Path] = l
	}
	for _, q := range a.Queues {
		l := all[q.Path]
		for path, above := range all {
			if strings.HasPrefix(q.Path, path+".") {
				l.maximum, l.vcores = min(l.maximum, above.maximum), min(l.vcores, above.vcores)
			}
		}
		if q.Leaf {
			leaves[q.Path] = l
		}
	}
	return leaves
}

// OverPromises reports whether the Fair Scheduler's shares at and below some queue add up to more than it can have.
func OverPromises(fair question.Answer) bool {
	leaves := leavesOf(fair)
	for _, q := range fair.Queues {
		sum := 0.0
		for path, l := range leaves {
			if path == q.Path || strings.HasPrefix(path, q.Path+".") {
				sum += l.guaranteed
			}
		}
		if sum > float64(min(q.Shares[0].Maximum.MemoryMB, fair.Cluster.MemoryMB))*1.01 {
			return true
		}
	}
	return false
}

// Keeps reports whether every leaf has kept its guaranteed and its maximum memory within 1%, and whether its maximum vcores too.
// renamed gives the new path of a leaf that has another.
func Keeps(fair, result question.Answer, renamed map[string]string) (memory, vcores bool) {
	if !result.Starts || result.Crashes {
		return false, false
	}
	memory, vcores = true, true
	after := leavesOf(result)
	for path, was := range leavesOf(fair) {
		if other, ok := renamed[path]; ok {
			path = other
		}
		now, ok := after[path]
		memory = memory && ok && convert.Keeps(int64(was.guaranteed), int64(now.guaranteed)) &&
			convert.Keeps(int64(was.maximum), int64(now.maximum))
		vcores = vcores && math.Abs(now.vcores-max(was.vcores, 0)) <= was.vcores/100
	}
	return memory, memory && vcores
}
