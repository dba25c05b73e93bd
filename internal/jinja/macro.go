package jinja

import (
	"slices"

	"caplint/internal/jinja/syntax"
	"caplint/xmlconf"
)

func (r *run) macro(n *syntax.Node) function {
	outer, source, doubtfulCalls := r.scope, r.source, 0
	return func(c *call) (result Value) {
		if c.run != r {
			panic(unsupported("a macro that is kept in a variable"))
		}
		// Recursion over an unknown value would never end.
		if r.doubt != "" {
			if doubtfulCalls > 1 {
				return Needing(r.doubt)
			}
			doubtfulCalls++
			defer func() { doubtfulCalls-- }()
		}
		r.inScope(outer, func() {
			for i, parameter := range n.Keywords {
				r.define(parameter.Name, Of(Undefined(parameter.Name)))
				v, given := c.given(i, parameter.Name)
				if given {
					r.define(parameter.Name, v)
				} else if parameter.Value != nil {
					r.define(parameter.Name, r.operand(parameter.Value))
				}
			}
			result = r.capture(func() { r.executeFrom(source, n.Body) })
		})
		return result
	}
}

func (r *run) executeFrom(source *xmlconf.Source, body []*syntax.Node) {
	defer func(was *xmlconf.Source) { r.source = was }(r.source)
	r.source = source
	r.execute(body)
}

// otherTemplate runs an include or an import.
func (r *run) otherTemplate(n *syntax.Node) {
	var module *scope
	stopped := attempt(func() Value {
		name := r.str(r.evaluate(n.Args[0]))
		if r.options.Open == nil {
			panic(unsupported("an include in a variable"))
		}
		source := r.options.Open(name)
		if source == nil && n.Name == "ignore missing" {
			return Value{}
		}
		if source == nil {
			return Needing("the template " + name)
		}
		body, failure := r.parseFile(source)
		if failure != nil {
			panic(unsupported("the template %s", name))
		}
		r.inScope(&scope{outer: r.scope, sealed: n.Value == false}, func() {
			module = r.scope
			if n.Kind == syntax.Include {
				r.executeFrom(source, body)
			} else {
				r.capture(func() { r.executeFrom(source, body) })
			}
		})
		return Value{}
	})
	if n.Kind == syntax.Include {
		r.write(stopped, r.span(n))
		return
	}
	exported := Object(func(name string) Value {
		if module == nil {
			return stopped
		}
		if v, ok := module.names[name]; ok {
			return v
		}
		return Of(Undefined(name))
	})
	if n.Name != "" {
		r.define(n.Name, Of(exported))
	}
	for _, imported := range n.Keywords {
		r.define(imported.Name, exported(imported.Value.Name))
	}
}

// global returns one of Jinja's or Ansible's functions, or nil.
func global(name string) function {
	switch name {
	case "range":
		return callRange
	case "dict", "namespace":
		return func(c *call) Value {
			d := &Dict{}
			c.update(d)
			return Of(d)
		}
	case "lookup", "query", "q":
		return func(c *call) Value {
			plugin := builtin(c.str(c.arg(0, "")))
			if plugin != "vars" || name != "lookup" || len(c.args) != 2 {
				panic(unsupported("the lookup %s", plugin))
			}
			v := c.variable(c.str(c.args[1]))
			if fallback, given := c.given(2, "default"); given && isUndefined(v) {
				return fallback
			}
			return v
		}
	case "now", "undef", "cycler", "joiner", "lipsum", "caller", "varargs", "kwargs":
		return func(*call) Value { panic(unsupported("%s()", name)) }
	}
	return nil
}

func callRange(c *call) Value {
	bounds := []int{0, c.integer(c.arg(0, "")), 1}
	if len(c.args) > 1 {
		bounds = []int{bounds[1], c.integer(c.args[1]), c.integer(c.optional(2, "", int64(1)))}
	}
	if bounds[2] == 0 || slices.ContainsFunc(bounds, func(n int) bool { return n > 1<<30 || n < -1<<30 }) {
		panic(unsupported("such a range"))
	}
	var items []Value
	c.spend(max((bounds[1]-bounds[0])/bounds[2], 0) * 4)
	for i := bounds[0]; bounds[2] > 0 && i < bounds[1] || bounds[2] < 0 && i > bounds[1]; i += bounds[2] {
		items = append(items, Of(int64(i)))
	}
	return tupleOf(items...)
}
