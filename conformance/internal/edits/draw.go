// Package edits puts seeded requests to caplint edit on generated trees, and checks what comes of them.
package edits

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"caplint/capacity"
	"caplint/conformance/internal/compare"
	"caplint/conformance/internal/generate"
	"caplint/conformance/internal/question"
	"caplint/internal/edit"
	"caplint/internal/queueedit"
	"caplint/internal/release"
	"caplint/xmlconf"
)

// An Edit is a request with the files before and after it.
type Edit struct {
	Release       string
	Request       queueedit.Request
	Nodes         []question.Nodes
	Before, After question.Files
	// Refused is why caplint makes no such edit.
	Refused error
}

// Draw makes edit number index. It reports false where the generated tree does not start, or a node is turned away.
func Draw(name string, seed uint64, index int) (Edit, bool) {
	q := generate.Question(name, question.Refresh, seed, index)
	m, err := compare.Resolve(name, q.Files, q.Nodes)
	isRefused := func(g capacity.NodeGroup) bool { return !g.Registers }
	if err != nil || m.Starts != capacity.Yes || slices.ContainsFunc(m.NodeGroups, isRefused) {
		return Edit{}, false
	}
	e := Edit{Release: name, Request: drawRequest(rand.New(rand.NewPCG(seed, uint64(index))), m), Nodes: q.Nodes, Before: q.Files}
	e.After, e.Refused = apply(m, q.Clone().Files, e.Request)
	return e, true
}

func drawRequest(random *rand.Rand, m *capacity.Model) (r queueedit.Request) {
	listed := slices.DeleteFunc(slices.Clone(m.Queues[1:]), func(q *capacity.Queue) bool { return q.Dynamic })
	q := listed[random.IntN(len(listed))]
	share := q.Shares[random.IntN(len(q.Shares))]
	if share.AbsoluteCapacity == 0 {
		share = q.Shares[0]
	}
	target := queueedit.Target{Queue: q.Path, Share: queueedit.Share{Number: float64(1+random.IntN(120)) / 2}}
	whole := m.LabelShare(q.Parent, share.Partition).Guaranteed
	switch kind := random.IntN(4); {
	case kind == 0 && share.Mode == capacity.WeightMode:
		target.Share.Mode = capacity.WeightMode
	case kind == 1 && whole != nil && whole.MemoryMB > 100:
		size := map[string]int64{capacity.MemoryType: int64(float64(whole.MemoryMB)*target.Share.Number/100) + 1}
		target.Share = queueedit.Share{Mode: capacity.AbsoluteMode, Amount: size}
	}
	switch kind := random.IntN(8); {
	case kind < 2:
		r.Set, r.Label = append(r.Set, target), share.Partition
	case kind < 4:
		r.Remove = append(r.Remove, q.Path)
	case kind == 4 && share.Mode != capacity.PercentMode:
		return queueedit.Request{To: new(capacity.PercentMode)}
	case kind == 4 && release.Named(m.Release).Has(release.CapacityVectors):
		return queueedit.Request{To: new(capacity.WeightMode)}
	case kind == 5 && q.Leaf:
		return queueedit.Request{Add: []queueedit.Target{
			{Queue: q.Path + ".day", Share: queueedit.Share{Number: 70}}, {Queue: q.Path + ".night", Share: queueedit.Share{Number: 30}},
		}}
	default:
		target.Queue = q.Parent.Path + ".growth"
		r.Add, r.Label = append(r.Add, target), share.Partition
	}
	siblings := q.Parent.Children
	if kept := siblings[random.IntN(len(siblings))]; kept != q && len(siblings) > 2 {
		r.Keep = append(r.Keep, kept.Path)
	}
	return r
}

// apply edits the files' bytes, as caplint edit does, and reads them back.
func apply(m *capacity.Model, files question.Files, r queueedit.Request) (question.Files, error) {
	result, err := queueedit.Plan(m, r)
	if err != nil {
		return nil, err
	}
	if result.Model.Starts == capacity.No {
		return nil, fmt.Errorf("it would not start: %s: %s", result.Model.Refusals[0].Code, result.Model.Refusals[0].Message)
	}
	plan, err := edit.NewPlanner("", m.Input.Files).Plan(result.Changes)
	edited, errApply := edit.Apply(plan)
	for name, data := range edited.After {
		delete(files, name)
		for _, p := range xmlconf.Parse(name, data, xmlconf.Options{}).Properties {
			files.Set(name, p.Name, p.Value)
		}
	}
	return files, errors.Join(err, errApply)
}
