package jinja

import (
	"slices"
	"strings"
)

// orderFilter has the filters that compare items. Most do so without regard to case.
func orderFilter(c *call, name string) (Value, bool) {
	switch name {
	case "sort":
		reverse, items := c.flag(0, "reverse"), c.members(c.in)
		return ListOf(c.sorted(items, c.sortKeys(items, c.flag(1, "case_sensitive"), c.optional(2, "attribute", nil)), reverse)...), true
	case "dictsort":
		items, caseSensitive := c.pairs(c.in), c.flag(0, "case_sensitive")
		by := Of(int64(slices.Index([]string{"key", "value"}, c.str(c.optional(1, "by", "key")))))
		return ListOf(c.sorted(items, c.sortKeys(items, caseSensitive, by), c.flag(2, "reverse"))...), true
	case "min", "max":
		items := c.members(c.in)
		keys := c.sortKeys(items, c.flag(0, "case_sensitive"), c.optional(1, "attribute", nil))
		return c.index(ListOf(c.sorted(items, keys, name == "max")...), 0), true
	case "reverse":
		items := c.items(c.in)
		slices.Reverse(items)
		if _, isText := c.in.Data.(string); isText {
			return Of(c.join(items, "")), true
		}
		return ListOf(items...), true
	case "unique":
		items := c.members(c.in)
		return c.inOrderOfInput(c.unique(items, c.sortKeys(items, c.flag(0, "case_sensitive"), c.optional(1, "attribute", nil)))), true
	case "union", "intersect", "difference":
		items, others, index := c.members(c.in), c.members(c.arg(0, "b")), &Dict{}
		if name == "union" {
			items, others = append(items, others...), nil
		}
		for _, other := range others {
			index.Set(other, other)
		}
		items = slices.DeleteFunc(items, func(item Value) bool { return c.contains(Of(index), item) != (name == "intersect") })
		return Of(&List{Items: c.unique(items, items), unordered: true}), true
	}
	return Value{}, false
}

func (c *call) sortKeys(items []Value, caseSensitive bool, attribute Value) []Value {
	if strings.Contains(attribute.Text(), ",") {
		panic(unsupported("sorting by several attributes"))
	}
	keys := slices.Clone(c.attributes(items, attribute))
	for i, key := range keys {
		if _, isText := known(key).(string); isText && !caseSensitive {
			keys[i] = Of(strings.ToLower(c.str(key)))
		}
	}
	// Items with one key stay in their order, which a set does not have.
	if list, ok := c.in.Data.(*List); ok && list.unordered && len(c.unique(items, keys)) < len(c.unique(items, items)) {
		c.items(c.in)
	}
	return keys
}

// sorted keeps items with equal keys in their order, even in reverse.
func (c *call) sorted(items, keys []Value, reverse bool) []Value {
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		if reverse {
			a, b = b, a
		}
		return c.compare(keys[a], keys[b])
	})
	sorted := make([]Value, len(items))
	for i, from := range order {
		sorted[i] = items[from]
	}
	return sorted
}

func (c *call) unique(items, keys []Value) []Value {
	seen := &Dict{}
	for i, key := range keys {
		if _, found := seen.Get(key.Data); !found {
			seen.Set(key, items[i])
		}
	}
	return c.dict(Of(seen)).Values
}
