package jinja

import "slices"

func dictFilter(c *call, name string) (Value, bool) {
	switch name {
	case "items":
		if isUndefined(c.in) {
			panic(unsupported("the items of an undefined value"))
		}
		return ListOf(c.pairs(c.in)...), true
	case "dict2items":
		keyName, valueName := c.optional(0, "key_name", "key"), c.optional(1, "value_name", "value")
		items := c.pairs(c.in)
		for i, pair := range items {
			entry := &Dict{}
			entry.Set(keyName, pair.Items()[0])
			entry.Set(valueName, pair.Items()[1])
			items[i] = Of(entry)
		}
		return ListOf(items...), true
	case "items2dict":
		keyName, valueName, d := c.optional(0, "key_name", "key"), c.optional(1, "value_name", "value"), &Dict{}
		for _, entry := range c.items(c.in) {
			v := c.item(entry, valueName)
			if isUndefined(v) {
				panic(invalid())
			}
			d.Set(c.item(entry, keyName), v)
		}
		return Of(d), true
	case "combine":
		recursive, lists := c.flag(byName, "recursive"), c.str(c.optional(byName, "list_merge", "replace"))
		merged := Of(&Dict{})
		for _, lower := range slices.Backward(c.flatten(ListOf(append([]Value{c.in}, c.rest(0)...)...), 1)) {
			merged = c.merge(lower, merged, recursive, lists)
		}
		return merged, true
	}
	return Value{}, false
}

// merge is Ansible's merge_hash: it lays one dictionary over another.
func (r *run) merge(lower, upper Value, recursive bool, lists string) Value {
	r.enter()
	defer r.leave()
	// Of two that are equal Ansible takes the upper whole, with its order of keys.
	if attempt(func() Value { return Of(r.equal(lower, upper)) }).Data == true {
		lower = Of(&Dict{})
	}
	merged := &Dict{}
	for key, v := range r.dict(lower).All {
		merged.Set(key, v)
	}
	for key, v := range r.dict(upper).All {
		old, found := merged.Get(key.Data)
		_, isList := v.Data.(*List)
		_, wasList := old.Data.(*List)
		mayMerge := recursive && v.Dict() != nil || lists != "replace" && isList
		switch {
		case !found || !mayMerge:
		case old.Needs() != "":
			v = Needing(old.Needs())
		case v.Dict() != nil && old.Dict() != nil:
			v = r.merge(old, v, recursive, lists)
		case !isList || !wasList:
		case lists == "append":
			v = r.binary("+", old, v).from(v)
		case lists == "prepend":
			v = r.binary("+", v, old).from(v)
		case lists == "keep":
			v = old
		default:
			panic(unsupported("list_merge=%s", lists))
		}
		merged.Set(key, v)
	}
	return Of(merged).from(upper, lower)
}

// Merge lays one variable's value over another's as hash_behaviour=merge does, which renders neither.
func (e *Engine) Merge(lower, upper Value) Value {
	if lower.Dict() == nil || upper.Dict() == nil || e.Charge(len(lower.Dict().Keys)+len(upper.Dict().Keys)) != nil {
		if _, unknown := lower.Data.(Unknown); unknown && upper.Dict() != nil {
			return lower
		}
		return upper
	}
	merged := &Dict{}
	for key, v := range lower.Dict().All {
		merged.Set(key, v)
	}
	for key, v := range upper.Dict().All {
		old, _ := merged.Get(key.Data)
		merged.Set(key, e.Merge(old, v))
	}
	return Of(merged).from(upper)
}
