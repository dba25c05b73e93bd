package play

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caplint/internal/input/ansible/repo"
	"caplint/internal/jinja"
)

// loop calls body for each item of a task's loop, or once if it has none. For an unknown list that is once, in doubt.
func (s scope) loop(task jinja.Value, body func(scope)) {
	var kind string
	var over jinja.Value
	for key, v := range task.Dict().All {
		if key.Text() == "loop" || strings.HasPrefix(key.Text(), "with_") {
			kind, over = key.Text(), v
		}
	}
	if kind == "" {
		body(s)
		return
	}
	control := task.Field("loop_control")
	items, needs := s.loopItems(kind, s.Engine.Evaluate(over, s.vars()))
	for i, item := range items {
		if s.Engine.Charge(10) != nil {
			return
		}
		vars := &jinja.Dict{}
		vars.Set(jinja.Of(cmp.Or(control.Field("loop_var").Text(), "item")), item)
		vars.Set(jinja.Of(control.Field("index_var").Text()), jinja.Of(int64(i)))
		inner := s
		inner.loopVars = append(slices.Clip(s.loopVars), layer{vars: vars})
		if needs != "" {
			inner = inner.inDoubt(doubt{fmt.Sprint(over.At.Position(), i), needs})
		}
		body(inner)
	}
}

// loopItems also returns what is needed to know which of the items the loop has.
func (s scope) loopItems(kind string, over jinja.Value) (items []jinja.Value, needs string) {
	switch kind {
	case "loop", "with_list":
		items = asList(over)
	case "with_items":
		for _, item := range asList(over) {
			items = append(items, asList(item)...)
		}
	case "with_dict":
		for _, d := range asList(over) {
			items = append(items, s.filtered(d, "{{ terms | dict2items }}")...)
		}
	case "with_nested", "with_cartesian":
		items = s.filtered(over, "{{ terms[0] | product(terms[1]) if terms | length == 2 else undef() }}")
	case "with_fileglob":
		for _, pattern := range asList(over) {
			if strings.Contains(pattern.Text(), jinja.Hole) {
				items = append(items, jinja.Needing(pattern.Needs()))
				continue
			}
			for _, f := range s.glob(strings.ReplaceAll(pattern.Text(), "*", jinja.Hole), "files") {
				items = append(items, jinja.Of(inRepo+f.Path))
			}
		}
	case "with_first_found":
		return s.firstFound(over)
	default:
		items = []jinja.Value{jinja.Needing("support for " + kind)}
	}
	for _, item := range items {
		// An item of which some text is known is no list.
		if item.Text() == jinja.Hole && (kind != "loop" || over.Items() == nil) {
			needs = item.Needs()
		}
	}
	return items, needs
}

// filtered returns the list that a template makes of the terms of a loop.
func (s scope) filtered(terms jinja.Value, template jinja.Template) []jinja.Value {
	return asList(s.Engine.Evaluate(jinja.Of(template), func(name string) jinja.Value {
		if name == "terms" {
			return terms
		}
		return jinja.Of(jinja.Undefined(name))
	}))
}

// firstFound returns the first file that exists, and before it those that a name which is unknown could stand for.
func (s scope) firstFound(terms jinja.Value) (items []jinja.Value, needs string) {
	for _, term := range asList(terms) {
		names := asList(term)
		if term.Dict() != nil {
			names = asList(term.Field("files"))
		}
		for _, name := range names {
			for _, dir := range append(asList(term.Field("paths")), jinja.Of("")) {
				path := strings.TrimPrefix(dir.Text()+"/", "/") + name.Text()
				var files []*repo.File
				for _, kind := range []string{"vars", "templates", "files", "tasks"} {
					if files == nil {
						files = s.glob(path, kind)
					}
				}
				for _, f := range files {
					items = append(items, jinja.Of(inRepo+f.Path))
				}
				if files != nil && !strings.Contains(path, jinja.Hole) {
					return items, needs
				}
				if files != nil {
					needs = cmp.Or(needs, name.Needs(), dir.Needs())
				}
			}
		}
	}
	return items, needs
}
