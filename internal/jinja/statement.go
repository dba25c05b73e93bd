package jinja

import (
	"cmp"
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
	holds := r.holds(condition)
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

// holds returns true, false or an unknown value. One side may decide "and" or "or" though the other is unknown.
func (r *run) holds(n *syntax.Node) Value {
	if n.Kind != syntax.Logical {
		return attempt(func() Value { return Of(r.truth(r.evaluate(n))) })
	}
	r.enter()
	defer r.leave()
	left, decides := r.holds(n.Args[0]), n.Name == "or"
	right := left
	if left.Data != decides {
		r.perhaps(left.Needs(), func() { right = r.holds(n.Args[1]) })
	}
	if left.Data == !decides || right.Data == decides && !isUndefined(left) {
		return right
	}
	return left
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

// perhaps runs body, in doubt if something is needed.
func (r *run) perhaps(needs string, body func()) {
	if needs == "" {
		body()
	} else {
		r.inDoubt(needs, body)
	}
}
