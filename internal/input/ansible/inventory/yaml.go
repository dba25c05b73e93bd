package inventory

import (
	"fmt"

	"caplint/internal/jinja"
)

func (inv *Inventory) readYAML(top jinja.Value) error {
	if top.Field("plugin").Data != nil {
		return ErrDynamic
	}
	for name, body := range top.Dict().All {
		if err := inv.readGroup(inv.group(name.Text()), body); err != nil {
			return err
		}
	}
	return nil
}

func (inv *Inventory) readGroup(g *Group, body jinja.Value) error {
	for section, entries := range body.Dict().All {
		if name, ok := entries.Data.(string); ok {
			entries.Data = &jinja.Dict{}
			entries.Dict().Set(jinja.Of(name), jinja.Value{})
		}
		if entries.Data != nil && entries.Dict() == nil {
			return fmt.Errorf("line %d: %s must be a dictionary", section.At.Position().Line, section.Text())
		}
		for name, v := range entries.Dict().All {
			var err error
			switch section.Text() {
			case "vars":
				g.Vars.Set(name, v)
			case "children":
				child := inv.group(name.Text())
				g.children = append(g.children, child)
				err = inv.readGroup(child, v)
			case "hosts":
				err = inv.addHosts(g, name.Text(), v.Dict())
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}
