package capacity

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"caplint/capacity/internal/conf"
	"caplint/xmlconf"
)

// Unread says what the model lacks of its files, a phrase for each: one was skipped, or may set more than we see, or has values
// that are unknown. Only if there is none can two models that look alike be called the same.
func (m *Model) Unread() []string {
	var lacks []string
	for _, s := range m.Skipped {
		lacks = append(lacks, fmt.Sprintf("%s was not read (%s)", s.File, s.Reason))
	}
	for _, name := range slices.Sorted(maps.Keys(m.Input.Files)) {
		switch d := m.Input.Files[name]; {
		case d == nil:
		case d.Needs != "":
			lacks = append(lacks, fmt.Sprintf("what else %s sets is unknown without %s", name, d.Needs))
		case conf.IsOpen(d):
			needs := cmp.Or(d.PatternsNeed, xmlconf.TemplateVariables)
			lacks = append(lacks, fmt.Sprintf("some keys of %s are unknown without %s", name, needs))
		case len(d.Placeholders) > 0:
			lacks = append(lacks, name+" still holds placeholders")
		default:
			for i := range d.Properties {
				if needs := d.Properties[i].Needs; needs != "" {
					lacks = append(lacks, fmt.Sprintf("some values in %s are unknown without %s", name, needs))
					break
				}
			}
		}
	}
	return lacks
}
