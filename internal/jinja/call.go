package jinja

import (
	"slices"
	"strings"
)

// A call is one use of a filter, test, method or function. in is what stands before the |, "is" or dot.
type call struct {
	*run
	in    Value
	args  []Value
	named *Dict
	// taken counts the arguments that have been read. One that is left over would have changed the result.
	taken int
}

// given returns the argument at a position, or of that name. It is called once for each.
func (c *call) given(position int, name string) (v Value, ok bool) {
	if position < len(c.args) {
		v, ok = c.args[position], true
	} else {
		v, ok = c.named.Get(name)
	}
	if ok {
		c.taken++
	}
	return v, ok
}

func (c *call) arg(position int, name string) Value {
	v, ok := c.given(position, name)
	if !ok {
		panic(invalid())
	}
	return v
}

func (c *call) optional(position int, name string, fallback any) Value {
	if v, ok := c.given(position, name); ok {
		return v
	}
	return Of(fallback)
}

func (c *call) flag(position int, name string) bool {
	return c.truth(c.optional(position, name, false))
}

// byName is the position of an argument that can only be named.
const byName = 1 << 20

// rest returns the arguments from a position on.
func (c *call) rest(position int) []Value {
	rest := c.args[min(position, len(c.args)):]
	c.taken += len(rest)
	return rest
}

func (c *call) count() int {
	if c.named == nil {
		return len(c.args)
	}
	return len(c.args) + len(c.named.Keys)
}

// firstOf returns the answer of the first family of functions that has the name.
func (c *call) firstOf(kind, name string, families ...func(*call, string) (Value, bool)) Value {
	return attempt(func() Value {
		for _, family := range families {
			v, ok := family(c, builtin(name))
			if ok && c.taken < c.count() {
				panic(unsupported("these arguments of %s", name))
			}
			if ok {
				return v
			}
		}
		known(c.in)
		panic(unsupported("the %s %s", kind, name))
	})
}

func builtin(name string) string {
	return strings.TrimPrefix(strings.TrimPrefix(name, "ansible.builtin."), "ansible.legacy.")
}

// filter gives its input's place to a result that has none, unless that is a default which the template holds.
func (c *call) filter(name string) Value {
	// Ansible evaluates every argument, even one that the filter then leaves aside.
	if failed := invalid().Value; slices.ContainsFunc(c.args, func(arg Value) bool { return arg.Needs() == failed.Needs() }) {
		return failed
	}
	v := c.firstOf("filter", name, choiceFilter, numberFilter, textFilter, regexFilter, listFilter, orderFilter, dictFilter)
	if name == "default" || name == "d" {
		return v
	}
	return v.from(c.in)
}

func (c *call) test(name string) Value {
	return c.firstOf("test", name, typeTest, valueTest).from(c.in)
}

func (c *call) method(name string) Value {
	if c.in.Dict() != nil {
		return c.firstOf("method", name, dictMethod)
	}
	if _, isList := c.in.Data.(*List); isList {
		return c.firstOf("method", name, listMethod).from(c.in)
	}
	return c.firstOf("method", name, textMethod).from(c.in)
}

func dictMethod(c *call, name string) (Value, bool) {
	d := c.dict(c.in)
	switch name {
	case "get":
		key, fallback := known(c.arg(0, "")), c.optional(1, "", nil)
		if v, found := d.Get(key); found {
			return v, true
		}
		return fallback, true
	case "keys":
		return tupleOf(slices.Clone(d.Keys)...).from(c.in), true
	case "values":
		return tupleOf(slices.Clone(d.Values)...).from(c.in), true
	case "items":
		return tupleOf(c.pairs(c.in)...).from(c.in), true
	case "copy":
		return c.merge(Of(&Dict{}), c.in, false, "replace"), true
	}
	return Value{}, false
}

func (r *run) pairs(v Value) (pairs []Value) {
	for key, item := range r.dict(v).All {
		r.spend(4)
		pairs = append(pairs, tupleOf(key, item))
	}
	return pairs
}

func listMethod(c *call, name string) (Value, bool) {
	if name != "index" {
		return Value{}, false
	}
	wanted := c.arg(0, "")
	i := slices.IndexFunc(c.items(c.in), func(item Value) bool { return c.equal(item, wanted) })
	if i < 0 {
		panic(invalid())
	}
	return Of(int64(i)), true
}

func isMutator(name string) bool {
	return slices.Contains([]string{
		"append", "extend", "insert", "pop", "popitem", "remove", "clear", "sort", "reverse", "update", "setdefault",
	}, name) || strings.HasPrefix(name, "__")
}

func (c *call) mutate(name string) Value {
	list, isList := known(c.in).(*List)
	switch {
	case isList && name == "append" && c.count() == 1:
		list.Items = append(list.Items, c.arg(0, ""))
	case isList && name == "extend" && c.count() == 1:
		list.Items = append(list.Items, c.items(c.arg(0, ""))...)
	case !isList && name == "update":
		c.update(c.dict(c.in))
	default:
		panic(unsupported("the method %s", name))
	}
	return Value{}
}

// update is dict.update, with a dictionary, pairs or names.
func (c *call) update(d *Dict) {
	for _, from := range c.args {
		if from.Dict() != nil {
			from = ListOf(c.pairs(from)...)
		}
		for _, item := range c.items(from) {
			pair := c.items(item)
			if len(pair) != 2 {
				panic(invalid())
			}
			d.Set(pair[0], pair[1])
		}
	}
	for key, v := range c.named.All {
		d.Set(key, v)
	}
}
