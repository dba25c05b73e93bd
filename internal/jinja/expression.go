package jinja

import (
	"cmp"
	"slices"
	"strings"

	"caplint/internal/jinja/syntax"
)

// operand evaluates an expression whose value is kept or passed on, so that being unknown stops nothing yet.
func (r *run) operand(n *syntax.Node) Value {
	finished := false
	v := attempt(func() Value {
		v := r.evaluate(n)
		finished = true
		return v
	})
	// Ansible fails on an operator with an undefined operand, whatever default follows.
	if !finished {
		v.Data = Unknown{Needs: v.Needs()}
	}
	return v
}

func (r *run) operands(nodes []*syntax.Node) []Value {
	values := make([]Value, len(nodes))
	for i, n := range nodes {
		values[i] = r.operand(n)
	}
	return values
}

func (r *run) keywords(n *syntax.Node) (d *Dict) {
	if n.Keywords != nil {
		d = &Dict{}
	}
	for _, keyword := range n.Keywords {
		d.Set(Of(keyword.Name), r.operand(keyword.Value))
	}
	return d
}

func (r *run) evaluate(n *syntax.Node) Value {
	r.enter()
	defer r.leave()
	v := r.compute(n)
	r.spendHandling(v)
	return v
}

func (r *run) compute(n *syntax.Node) (v Value) {
	switch n.Kind {
	case syntax.Constant:
		return Of(n.Value)
	case syntax.Name:
		return r.name(n.Name)
	case syntax.List, syntax.Tuple:
		return Of(&List{Items: r.operands(n.Args), tuple: n.Kind == syntax.Tuple})
	case syntax.Dict:
		d := &Dict{}
		for pair := range slices.Chunk(r.operands(n.Args), 2) {
			d.Set(pair[0], pair[1])
		}
		return Of(d)
	case syntax.Attribute:
		return r.attribute(r.evaluate(n.Args[0]), n.Name)
	case syntax.Item:
		return r.item(r.evaluate(n.Args[0]), r.evaluate(n.Args[1]))
	case syntax.Slice:
		return r.slice(r.operands(n.Args))
	case syntax.Call:
		return r.call(n)
	case syntax.Filter, syntax.Test:
		c := &call{run: r, in: r.operand(n.Args[0]), args: r.operands(n.Args[1:]), named: r.keywords(n)}
		if n.Kind == syntax.Test {
			return c.test(n.Name)
		}
		return c.filter(n.Name)
	case syntax.Not:
		return Of(!r.truth(r.evaluate(n.Args[0])))
	case syntax.Logical:
		return r.logical(n)
	case syntax.Sign:
		v = r.evaluate(n.Args[0])
		return r.arithmetic("*", v, Of(map[string]int64{"+": 1, "-": -1}[n.Name])).from(v)
	case syntax.Binary:
		left, right := r.evaluate(n.Args[0]), r.evaluate(n.Args[1])
		return r.binary(n.Name, left, right).from(left, right)
	case syntax.Conditional:
		// With no else, Jinja gives an undefined value that prints as nothing.
		v = Value{Data: Unknown{Needs: "support for an if with no else"}, pieces: []Piece{{}}}
		needs := r.branch(n.Args[0], func() { v = r.operand(n.Args[1]) }, func() {
			if len(n.Args) > 2 {
				v = r.operand(n.Args[2])
			}
		})
		if needs != "" {
			return Needing(needs)
		}
		return v
	}
	r.inScope(r.scope, func() { v = r.capture(func() { r.execute(n.Body) }) })
	return v
}

// logical runs the right side in doubt if the left is unknown, as it may change a list.
func (r *run) logical(n *syntax.Node) Value {
	left := r.operand(n.Args[0])
	holds := attempt(func() Value { return Of(r.truth(left)) })
	decides := n.Name == "or"
	switch holds.Data {
	case decides:
		return left
	case !decides:
		return r.evaluate(n.Args[1])
	}
	r.inDoubt(holds.Needs(), func() { r.operand(n.Args[1]) })
	return Needing(holds.Needs())
}

func (r *run) call(n *syntax.Node) Value {
	callee := n.Args[0]
	c := &call{run: r}
	var f Value
	if callee.Kind == syntax.Attribute {
		c.in = r.operand(callee.Args[0])
	} else {
		f = r.operand(callee)
	}
	c.args, c.named = r.operands(n.Args[1:]), r.keywords(n)
	if _, isObject := c.in.Data.(Object); isObject {
		f = r.attribute(c.in, callee.Name)
	} else if callee.Kind == syntax.Attribute {
		return r.callMethod(c, callee)
	}
	switch f := known(f).(type) {
	case function:
		return f(c)
	case loopState:
		if f.recurse != nil {
			return f.recurse(c)
		}
	}
	panic(invalid())
}

func (r *run) callMethod(c *call, callee *syntax.Node) Value {
	if !isMutator(callee.Name) {
		return c.method(callee.Name)
	}
	v := attempt(func() Value { return c.mutate(callee.Name) })
	if needs := cmp.Or(r.doubt, v.Needs()); needs != "" {
		// Whatever holds the receiver may have changed.
		holder := c.in
		for n := callee.Args[0]; holder.Needs() != "" && len(n.Args) > 0; n = n.Args[0] {
			holder = r.operand(n.Args[0])
		}
		r.inDoubt(needs, func() { r.taint(holder) })
	}
	return v
}

// attribute prefers Python's attribute to an item of that name, as Jinja does.
func (r *run) attribute(v Value, name string) Value {
	if state, ok := v.Data.(loopState); ok {
		return state.attribute(name)
	}
	if v.Dict() != nil && isDictMethod(name) {
		panic(unsupported("the method %s as a value", name))
	}
	return r.item(v, Of(name))
}

func isDictMethod(name string) bool {
	return strings.HasPrefix(name, "__") ||
		slices.Contains([]string{"items", "keys", "values", "get", "copy", "pop", "popitem", "update", "clear", "setdefault"}, name)
}

func (r *run) item(v, key Value) Value {
	if isUndefined(v) {
		return v
	}
	name, isName := known(key).(string)
	switch data := known(v).(type) {
	case Object:
		if isName {
			return data(name)
		}
	case *Dict:
		if item, found := data.Get(key.Data); found {
			return item
		}
		if !isDictMethod(name) {
			return Of(Undefined("the key " + r.repr(key)))
		}
	case *List, string:
		if index, ok := key.Data.(int64); ok {
			return r.index(v, index)
		}
		if isName && !isSequenceAttribute(name) {
			return Of(Undefined("the key " + r.repr(key)))
		}
	case nil:
		return Of(Undefined("the key " + r.repr(key)))
	}
	panic(unsupported("the attribute %s of such a value", r.repr(key)))
}

// isSequenceAttribute errs towards Python's str or list having an attribute of that name.
func isSequenceAttribute(name string) bool {
	const names = " append capitalize casefold center clear copy count encode endswith expandtabs extend find format format_map index" +
		" insert join ljust lower lstrip maketrans partition pop remove removeprefix removesuffix replace reverse rfind rindex rjust" +
		" rpartition rsplit rstrip sort split splitlines start startswith step stop strip swapcase title translate upper zfill "
	return strings.HasPrefix(name, "_") || strings.HasPrefix(name, "is") || strings.Contains(names, " "+name+" ")
}

func (r *run) index(v Value, index int64) Value {
	items := v.Items()
	if list, ok := v.Data.(*List); !ok || list.unordered {
		items = r.items(v)
	}
	if index < 0 {
		index += int64(len(items))
	}
	if index < 0 || index >= int64(len(items)) {
		return Of(Undefined("a longer list"))
	}
	return force(&items[index]).from(v)
}

// slice takes the sequence, the start, the end and the step.
func (r *run) slice(parts []Value) Value {
	items, step := r.items(parts[0]), 1
	if parts[3].Data != nil {
		step = max(min(r.integer(parts[3]), maxSteps), -maxSteps)
	}
	if step == 0 || parts[0].Dict() != nil {
		panic(invalid())
	}
	low, high := 0, len(items)
	bounds := []int{low, high}
	if step < 0 {
		low, high = -1, high-1
		bounds = []int{high, low}
	}
	for i, bound := range parts[1:3] {
		if bound.Data != nil {
			at := r.integer(bound)
			if at < 0 {
				at += len(items)
			}
			bounds[i] = min(max(at, low), high)
		}
	}
	var picked []Value
	for i := bounds[0]; step > 0 && i < bounds[1] || step < 0 && i > bounds[1]; i += step {
		picked = append(picked, items[i])
	}
	if list, ok := parts[0].Data.(*List); ok {
		return Of(&List{Items: picked, tuple: list.tuple}).from(parts[0])
	}
	return Of(r.join(picked, "")).from(parts[0])
}
