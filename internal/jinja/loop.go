package jinja

import (
	"cmp"
	"slices"

	"caplint/internal/jinja/syntax"
)

// A loopState is Jinja's loop variable.
type loopState struct {
	items        []Value
	index, depth int
	// needs is set where it is unknown which items the loop has.
	needs   string
	recurse function
}

func (r *run) loop(n *syntax.Node, over Value, outer *scope, depth int) {
	state := loopState{depth: depth}
	all := attempt(func() Value { return ListOf(r.items(over)...) })
	items := all.Items()
	state.needs = all.Needs()
	if state.needs != "" {
		items = []Value{Needing(state.needs)}
	}
	doubts := make([]string, 0, len(items))
	for _, item := range items {
		r.inScope(outer, func() {
			r.assign(n.Args[0], item)
			keep := func() { state.items, doubts = append(state.items, item), append(doubts, cmp.Or(all.Needs(), r.doubt)) }
			state.needs = cmp.Or(state.needs, r.branch(n.Args[2], keep, func() {}))
		})
	}
	if n.Name == "recursive" {
		state.recurse = func(c *call) Value {
			if all.Needs() != "" {
				return all
			}
			return r.capture(func() { r.loop(n, c.arg(0, "iterable"), outer, depth+1) })
		}
	}
	for state.index = range state.items {
		r.perhaps(doubts[state.index], func() {
			r.inScope(outer, func() {
				r.assign(n.Args[0], state.items[state.index])
				r.define("loop", Of(state))
				r.execute(n.Body)
			})
		})
	}
	if len(state.items) == 0 || state.needs != "" {
		r.perhaps(state.needs, func() { r.inScope(outer, func() { r.execute(n.Else) }) })
	}
}

func (l loopState) attribute(name string) Value {
	if l.needs != "" {
		return Needing(l.needs)
	}
	left := len(l.items) - l.index
	names := []string{"index0", "index", "revindex0", "revindex", "length", "depth0", "depth"}
	switch i := slices.Index(names, name); {
	case i >= 0:
		return Of(int64([...]int{l.index, l.index + 1, left - 1, left, len(l.items), l.depth - 1, l.depth}[i]))
	case name == "first":
		return Of(l.index == 0)
	case name == "last":
		return Of(left == 1)
	}
	panic(unsupported("loop.%s", name))
}
