package jinja

import (
	"cmp"
	"slices"
	"strings"

	"caplint/internal/jinja/syntax"
	"caplint/xmlconf"
)

// An output collects what statements write. Where that is one value, Ansible keeps its type.
type output struct {
	pieces []Piece
	values int
	last   Value
}

func (r *run) span(n *syntax.Node) xmlconf.Span {
	if r.within.Source != nil {
		return r.within
	}
	return xmlconf.Span{Source: r.source, Start: n.Start, End: n.End}
}

func (r *run) add(p Piece) {
	r.spend(4 + len(p.Text)/bytesPerStep)
	p.Doubt = cmp.Or(p.Doubt, r.doubt)
	r.out.pieces = append(r.out.pieces, p)
}

func (r *run) write(v Value, at xmlconf.Span) {
	if v.Data == nil && v.pieces == nil {
		return
	}
	r.out.values, r.out.last = r.out.values+1, v
	for _, p := range v.pieces {
		p.Span = cmp.Or(p.Span, at)
		r.add(p)
	}
	if v.pieces == nil {
		text := v
		if _, unknown := v.Data.(Unknown); !unknown {
			text = attempt(func() Value { return Of(r.text(v)) })
		}
		r.add(Piece{Text: text.Text(), Span: at, From: v.At, Needs: text.Needs()})
	}
}

// capture returns what body writes: None for nothing, a lone value as it is, and otherwise the text.
func (r *run) capture(body func()) Value {
	defer func(was *output) { r.out = was }(r.out)
	r.out = &output{}
	body()
	var text strings.Builder
	var needs string
	v := Value{pieces: r.out.pieces}
	for _, p := range v.pieces {
		doubt := p.Doubt
		if doubt == r.doubt {
			doubt = ""
		}
		switch {
		case p.Comment:
			continue
		case doubt != "":
			text.WriteString(Hole)
			r.out.values++
		default:
			text.WriteString(p.Text)
		}
		needs, v.At = cmp.Or(needs, doubt, p.Needs), cmp.Or(v.At, p.From)
	}
	switch {
	case r.out.values == 0:
	case r.out.values == 1:
		v.Data = r.out.last.Data
	case needs != "":
		v.Data = Unknown{needs, text.String()}
	default:
		v.Data = text.String()
	}
	return v
}

func (r *run) execute(body []*syntax.Node) {
	r.enter()
	defer r.leave()
	for _, n := range body {
		// What stops a statement makes its output unknown, and no more.
		stopped := attempt(func() Value {
			r.statement(n)
			return Value{}
		})
		r.write(stopped, r.span(n))
	}
}

func (r *run) statement(n *syntax.Node) {
	r.spend(1)
	switch n.Kind {
	case syntax.Text:
		r.out.values, r.out.last = r.out.values+1, Of(n.Name)
		r.add(Piece{Text: n.Name, Span: r.span(n), Literal: r.within.Source == nil})
	case syntax.Comment:
		r.add(Piece{Text: n.Name, Span: r.span(n), Comment: true})
	case syntax.Output:
		r.write(r.evaluate(n.Args[0]), r.span(n))
	case syntax.If:
		r.branch(n.Args[0], func() { r.execute(n.Body) }, func() { r.execute(n.Else) })
	case syntax.For:
		r.loop(n, r.operand(n.Args[1]), r.scope, 1)
	case syntax.Set:
		r.assign(n.Args[0], r.operand(n.Args[1]))
	case syntax.With:
		values := r.keywords(n)
		r.inScope(r.scope, func() {
			for name, v := range values.All {
				r.define(name.Text(), v)
			}
			r.execute(n.Body)
		})
	case syntax.Macro:
		r.define(n.Name, Of(r.macro(n)))
	default:
		r.otherTemplate(n)
	}
}

// branch runs one of the two by the condition. If that is unknown it runs both in doubt, and returns what it needs.
func (r *run) branch(condition *syntax.Node, then, otherwise func()) (needs string) {
	holds := attempt(func() Value { return Of(r.truth(r.evaluate(condition))) })
	switch holds.Data {
	case true:
		then()
	case false:
		otherwise()
	default:
		r.inDoubt(holds.Needs(), then)
		r.inDoubt(holds.Needs(), otherwise)
	}
	return holds.Needs()
}

func (r *run) assign(target *syntax.Node, v Value) {
	switch target.Kind {
	case syntax.Name:
		r.define(target.Name, v)
	case syntax.Tuple:
		for i, part := range target.Args {
			r.assign(part, attempt(func() Value {
				items := r.items(v)
				if len(items) != len(target.Args) {
					panic(invalid())
				}
				return items[i]
			}))
		}
	case syntax.Attribute:
		namespace := r.dict(r.evaluate(target.Args[0]))
		if r.doubt != "" {
			v = Needing(r.doubt)
		}
		namespace.Set(Of(target.Name), v)
	default:
		panic(invalid())
	}
}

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
	if state.needs = all.Needs(); state.needs != "" {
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

// perhaps runs body, in doubt if something is needed.
func (r *run) perhaps(needs string, body func()) {
	if needs == "" {
		body()
	} else {
		r.inDoubt(needs, body)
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
