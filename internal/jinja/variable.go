package jinja

import (
	"slices"
	"strings"

	"caplint/internal/jinja/syntax"
	"caplint/xmlconf"
)

// A run is the rendering of one template: a file, or the value of a variable.
type run struct {
	*Engine
	vars    Vars
	options Options
	// source holds the statements that are running. If they are a string in it, within is its place.
	source *xmlconf.Source
	within xmlconf.Span
	scope  *scope
	out    *output
	// doubt is what is needed to know whether the present statement runs. doubts counts the branches of that kind around it.
	doubt  string
	doubts int
	// used holds the variables that have been looked up, and open names those whose values this run is a part of.
	used map[string]Value
	open []string
}

// A scope holds the names that a template sets.
type scope struct {
	outer *scope
	names map[string]Value
	// doubts is run.doubts where the scope began. What is set under more is unknown afterwards.
	doubts int
	// sealed is set for a template that is imported without context.
	sealed bool
}

func (e *Engine) newRun(vars Vars) *run {
	return &run{Engine: e, vars: vars, scope: &scope{}, out: &output{}}
}

// inScope runs body with a new scope within outer.
func (r *run) inScope(outer *scope, body func()) {
	defer func(was *scope) { r.scope = was }(r.scope)
	r.scope = &scope{outer: outer, doubts: r.doubts}
	body()
}

// inDoubt runs a body that Ansible may or may not run.
func (r *run) inDoubt(needs string, body func()) {
	defer func(doubt string) { r.doubt, r.doubts = doubt, r.doubts-1 }(r.doubt)
	r.doubt, r.doubts = needs, r.doubts+1
	body()
}

func (r *run) define(name string, v Value) {
	if r.scope.names == nil {
		r.scope.names = map[string]Value{}
	}
	if r.doubts > r.scope.doubts {
		r.taint(v)
		v = Needing(r.doubt)
	}
	r.scope.names[name] = v
}

// taint makes the content of a list or a dictionary unknown, as it may be changed unseen.
func (r *run) taint(v Value) {
	switch data := v.Data.(type) {
	case *List:
		data.needs = r.doubt
	case *Dict:
		data.needs = r.doubt
	}
}

func (r *run) name(name string) Value {
	for s := r.scope; s != nil; s = s.outer {
		if v, ok := s.names[name]; ok {
			return v
		}
		if s.sealed && global(name) == nil {
			return Needing(`an import "with context"`)
		}
	}
	v := r.variable(name)
	if f := global(name); f != nil && v.Needs() == name {
		return Of(f)
	}
	return v
}

func (r *run) variable(name string) Value {
	v, ok := r.used[name]
	if ok {
		return v
	}
	if slices.Contains(r.open, name) {
		return Needing(name) // It refers to itself, so only a value from outside would do.
	}
	v = r.vars(name)
	if _, isTemplate := v.Data.(Template); isTemplate {
		v = r.render(v, append(slices.Clip(r.open), name))
	} else {
		v = r.bind(v)
	}
	if r.used == nil {
		r.used = map[string]Value{}
	}
	r.used[name] = v
	return v
}

// bind renders a Template, and copies a container so that its items are rendered when they are used.
func (r *run) bind(v Value) Value {
	r.enter()
	defer r.leave()
	switch data := v.Data.(type) {
	case Template:
		return r.render(v, r.open)
	case *List:
		list := *data
		list.Items = r.bindLater(data.Items)
		v.Data = &list
	case *Dict:
		d := &Dict{needs: data.needs}
		for i, item := range r.bindLater(data.Values) {
			d.Set(data.Keys[i], item)
		}
		v.Data = d
	}
	return v
}

func (r *run) bindLater(items []Value) []Value {
	r.spend(len(items))
	items = slices.Clone(items)
	for i, item := range items {
		switch item.Data.(type) {
		case Template, *List, *Dict:
			items[i].Data = lazy(func() Value { return r.bind(item) })
		}
	}
	return items
}

// render gives the value of a Template. Its place is that of the variable that it only passes on, or else its own.
func (r *run) render(template Value, open []string) Value {
	inner, text := r.newRun(r.vars), template.Text()
	inner.open = open
	var body []*syntax.Node
	v := inner.capture(func() { body = inner.executeText(text) })
	v.pieces = nil
	if result, ok := v.Data.(string); ok {
		missing := trailingNewlines(text) - trailingNewlines(result)
		v.Data = result + strings.Repeat("\n", max(missing, 0))
	}
	if len(body) != 1 || body[0].Kind != syntax.Output || !isReference(body[0].Args[0]) {
		v.At = template.At
	}
	return v.from(template)
}

func (r *run) executeText(text string) []*syntax.Node {
	body, failure := r.parse(text, syntax.Options{TrimBlocks: true, RawStrings: true})
	if failure != nil {
		r.write(invalid().Value, r.within)
	}
	r.execute(body)
	return body
}

func trailingNewlines(text string) int { return len(text) - len(strings.TrimRight(text, "\n")) }

func isReference(n *syntax.Node) bool {
	for n.Kind == syntax.Filter || n.Kind == syntax.Attribute || n.Kind == syntax.Item {
		n = n.Args[0]
	}
	return n.Kind == syntax.Name
}

// final returns a copy of the value with nothing left to render.
func (r *run) final(v Value) Value {
	r.enter()
	defer r.leave()
	switch data := v.Data.(type) {
	case *List:
		r.spend(len(data.Items))
		list := &List{needs: data.needs, unordered: data.unordered, Items: make([]Value, len(data.Items))}
		for i := range list.Items {
			list.Items[i] = r.final(force(&data.Items[i]))
		}
		v.Data = list
	case *Dict:
		d := &Dict{needs: data.needs}
		for key, item := range data.All {
			d.Set(key, r.final(item))
		}
		v.Data = d
	}
	return v
}
