package edit

import "caplint/xmlconf"

// Splice plans edits to a file that has elements in place of properties.
func (p *Planner) Splice(edits []xmlconf.Edit) (Plan, error) {
	for _, e := range edits {
		if _, editable := p.siteFiles()[e.Span.Source]; !editable {
			return Plan{}, errNotEditable
		}
	}
	return Plan{edits: edits}, nil
}
