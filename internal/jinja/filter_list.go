package jinja

import (
	"slices"
	"strconv"
	"strings"
)

func listFilter(c *call, name string) (Value, bool) {
	switch name {
	case "length", "count":
		if list, ok := known(c.in).(*List); ok {
			return Of(int64(len(list.Items))), true
		}
		return Of(int64(len(c.members(c.in)))), true
	case "list":
		return c.inOrderOfInput(c.members(c.in)), true
	case "first":
		return c.index(ListOf(c.items(c.in)...), 0), true
	case "last":
		return c.index(ListOf(c.items(c.in)...), -1), true
	case "join":
		separator := c.text(c.optional(0, "d", ""))
		return Of(c.join(c.attributes(c.items(c.in), c.optional(1, "attribute", nil)), separator)), true
	case "sum":
		items, total := c.attributes(c.items(c.in), c.optional(0, "attribute", nil)), c.optional(1, "start", int64(0))
		return c.sum(total, items), true
	case "map":
		return c.inOrderOfInput(c.mapped()), true
	case "select", "reject", "selectattr", "rejectattr":
		return c.inOrderOfInput(c.selected(strings.HasSuffix(name, "attr"), strings.HasPrefix(name, "select"))), true
	case "flatten":
		return ListOf(c.flatten(c.in, c.integer(c.optional(0, "levels", int64(maxDepth))))...), true
	case "zip", "product":
		return c.pairUp(c.items(c.in), c.items(c.arg(0, "")), name == "product"), true
	case "zip_longest":
		left, right, fill := c.items(c.in), c.items(c.arg(0, "")), []Value{c.optional(byName, "fillvalue", nil)}
		left = append(left, slices.Repeat(fill, max(len(right)-len(left), 0))...)
		return c.pairUp(left, append(right, slices.Repeat(fill, len(left)-len(right))...), false), true
	case "extract":
		v := c.item(c.arg(0, "container"), c.in)
		if more := c.optional(1, "morekeys", nil); more.Data != nil {
			for _, key := range c.flatten(ListOf(more), 1) {
				v = c.item(v, key)
			}
		}
		return v, true
	}
	return Value{}, false
}

func (c *call) inOrderOfInput(items []Value) Value {
	list, _ := c.in.Data.(*List)
	return Of(&List{Items: items, unordered: list != nil && list.unordered})
}

// sum leaves floats unknown where the order of rounding shows, since Python 3.12 began to compensate for it.
func (c *call) sum(total Value, items []Value) Value {
	rounded := 0
	for _, item := range items {
		before := total
		total = c.binary("+", total, item)
		if f, isFloat := total.Data.(float64); isFloat && (f-c.float(before) != c.float(item) || f-c.float(item) != c.float(before)) {
			rounded++
		}
	}
	if rounded > 0 && len(items) > 2 {
		panic(unsupported("a sum of fractions, which differs between releases of Python"))
	}
	return total
}

// attributes returns the attribute of each item, by a path such as "a.0.b". With None for the path, it returns the items.
func (c *call) attributes(items []Value, path Value) []Value {
	if known(path) == nil {
		return items
	}
	items = slices.Clone(items)
	for part := range strings.SplitSeq(c.text(path), ".") {
		key := Of(part)
		if index, err := strconv.ParseUint(part, 10, 31); err == nil {
			key = Of(int64(index))
		}
		c.spend(len(items))
		for i, item := range items {
			items[i] = attempt(func() Value { return c.item(item, key) })
		}
	}
	return items
}

// each returns the call that map or select makes for an item, with the arguments from a position on.
func (c *call) each(item Value, position int) *call {
	c.spend(4 + len(c.args))
	return &call{run: c.run, in: item, args: slices.Clone(c.args[position:]), named: c.named}
}

func (c *call) mapped() []Value {
	items := c.members(c.in)
	if len(c.args) == 0 {
		items = c.attributes(items, c.arg(byName, "attribute"))
		fallback := c.optional(byName, "default", nil)
		for i, item := range items {
			if fallback.Data != nil && isUndefined(item) {
				items[i] = fallback
			}
		}
		return items
	}
	c.enter()
	defer c.leave()
	c.taken = c.count()
	for i, item := range items {
		items[i] = c.each(item, 1).filter(c.str(c.args[0]))
	}
	return items
}

func (c *call) selected(byAttribute, wanted bool) (kept []Value) {
	items := c.members(c.in)
	tested, position := items, 0
	if byAttribute {
		tested, position = c.attributes(items, c.arg(0, "")), 1
	}
	c.taken = c.count()
	for i, v := range tested {
		if position < len(c.args) {
			v = c.each(v, position+1).test(c.str(c.args[position]))
		}
		if c.truth(v) == wanted {
			kept = append(kept, items[i])
		}
	}
	return kept
}

// flatten drops None, and the words for it, as Ansible's does.
func (r *run) flatten(v Value, levels int) (flat []Value) {
	r.enter()
	defer r.leave()
	for _, item := range r.items(v) {
		_, isList := known(item).(*List)
		switch text := item.Text(); {
		case item.Data == nil || text == "None" || text == "null":
		case isList && levels > 0:
			flat = append(flat, r.flatten(item, levels-1)...)
		default:
			flat = append(flat, item)
		}
	}
	return flat
}

func (r *run) pairUp(left, right []Value, everyPair bool) Value {
	var pairs []Value
	for i, a := range left {
		partners := right
		if !everyPair {
			partners = right[min(i, len(right)):min(i+1, len(right))]
		}
		for _, b := range partners {
			r.spend(8)
			pairs = append(pairs, tupleOf(a, b))
		}
	}
	return ListOf(pairs...)
}
