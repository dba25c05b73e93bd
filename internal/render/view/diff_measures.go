package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/compare"
	"caplint/internal/phrase"
	"caplint/internal/render/figure"
	"caplint/internal/render/printer"
)

// A role says when a measure is worth a reviewer's time.
type role uint8

const (
	// standsAlone is shown whenever it changes.
	standsAlone role = iota
	// leads is a row's main figure, which a row that comes or goes shows too.
	leads
	// follows moves with the main figures, and is shown where they stay.
	follows
)

// A measure is one thing that a reviewer reads: a field, a size in its resource types, or a share with its size.
type measure struct {
	title string
	// field is a whole field's name, and size the start of a size's fields.
	field, size string
	role        role
}

func clusterMeasures() []measure {
	return []measure{
		{"Nodes", "nodes", "", leads}, {"Total", "", "total_", leads},
		{"Map slots", "map_slots", "", leads}, {"Reduce slots", "reduce_slots", "", leads},
	}
}

func queueMeasures() []measure {
	return []measure{
		{"Guaranteed", "absolute_capacity", "guaranteed_", leads}, {"Maximum", "absolute_max_capacity", "maximum_", leads},
		{"Map slots", "map_slots", "", leads}, {"Reduce slots", "reduce_slots", "", leads},
		{"Weight", "weight", "", standsAlone}, {"Minimum", "", "fair_minimum_", standsAlone},
		{"Apps allowed", "max_running_apps", "", standsAlone},
		{"One user", "one_user_share", "one_user_", follows}, {"User factor", "user_limit_factor", "", standsAlone},
		{"Apps at once", "running_applications", "", standsAlone}, {"At once per user", "running_applications_per_user", "", follows},
		{"AM limit", "", "am_limit_", follows},
		{"Apps accepted", "max_applications", "", follows}, {"Accepted per user", "max_applications_per_user", "", follows},
		{"Largest container", "", "max_allocation_", standsAlone}, {"Who may submit", "submitters", "", standsAlone},
	}
}

func containerMeasures() []measure {
	return []measure{
		{"Per node", "per_node", "", leads}, {"Container", "", "container_", standsAlone}, {"Requested", "", "requested_", standsAlone},
		{"Node", "", "node_", standsAlone},
	}
}

func (m measure) covers(field string) bool {
	return field == m.field || m.size != "" && strings.HasPrefix(field, m.size)
}

// withOtherFields adds a measure for each field that has none, so that no change goes unseen.
func withOtherFields(measures []measure, rows []compare.Row) []measure {
	for _, r := range rows {
		for _, f := range r.Figures {
			if f.Changed() && !slices.ContainsFunc(measures, func(m measure) bool { return m.covers(f.Field) }) {
				measures = append(measures, measure{title: capitalized(strings.ReplaceAll(f.Field, "_", " ")), field: f.Field})
			}
		}
	}
	return measures
}

// amounts returns the changed figures of the measure's size, each with its resource type as its Field.
func (m measure) amounts(r compare.Row) (changed []compare.Figure) {
	for _, f := range r.Figures {
		nothing := cmp.Or(f.Old, any(int64(0))) == int64(0) && cmp.Or(f.New, any(int64(0))) == int64(0)
		if f.Field != m.field && m.covers(f.Field) && f.Changed() && (!nothing || f.Field == m.size+"mb") {
			f.Field = strings.TrimPrefix(f.Field, m.size)
			if f.Field == "mb" {
				f.Field = capacity.MemoryType
			}
			changed = append(changed, f)
		}
	}
	return changed
}

// text gives "40% → 36% (−347 GB)", "128 GB → 64 GB" or "28 → 37". It is "" if nothing changes. Exact keeps megabytes and vcores.
func (m measure) text(r compare.Row, exact bool) string {
	main, amounts := r.Figure(m.field), m.amounts(r)
	hasMain, oneSided := main.Old != nil || main.New != nil, r.Added || r.Removed
	if !main.Changed() && len(amounts) == 0 {
		return ""
	}
	if (hasMain || m.role == follows) && !exact && len(amounts) > 1 {
		amounts = slices.DeleteFunc(amounts, func(f compare.Figure) bool { return f.Field == capacity.VCoresType })
	}
	var parts []string
	for _, f := range amounts {
		old, hadOld := f.Old.(int64)
		next, hasNew := f.New.(int64)
		switch {
		case hasMain && hadOld && hasNew && next > old:
			parts = append(parts, "+"+changeAmount(f.Field, next-old, exact))
		case hasMain && hadOld && hasNew:
			parts = append(parts, minus+changeAmount(f.Field, old-next, exact))
		default:
			alike := hadOld && hasNew && phrase.Memory(old) == phrase.Memory(next)
			parts = append(parts, oneUnit(arrow(f, oneSided, func(v any) string { return changeAmount(f.Field, v, exact || alike) })))
		}
	}
	sizes := strings.Join(parts, ", ")
	if !hasMain {
		return sizes
	}
	text := arrow(main, oneSided, func(v any) string { return valueText(v, m.size != "") })
	if sizes != "" {
		text += " (" + sizes + ")"
	}
	return text
}

// arrow gives both sides of a figure, or one where the row has only that or both read the same.
func arrow(f compare.Figure, oneSided bool, text func(any) string) string {
	side := func(v any) string {
		if v == nil {
			return "-"
		}
		return text(v)
	}
	if oneSided || side(f.Old) == side(f.New) {
		return side(cmp.Or(f.New, f.Old))
	}
	return side(f.Old) + " → " + side(f.New)
}

// oneUnit makes "8 → 6 GB" of "8 GB → 6 GB".
func oneUnit(change string) string {
	old, next, _ := strings.Cut(change, " → ")
	if number, unit, _ := strings.Cut(old, " "); unit != "" && strings.HasSuffix(next, " "+unit) {
		return number + " → " + next
	}
	return change
}

func changeAmount(name string, value any, exact bool) string {
	amount, _ := value.(int64)
	switch {
	case figure.IsUnlimited(amount):
		return figure.NoLimit
	case exact && name == capacity.MemoryType:
		return figure.Number(amount) + " MB"
	}
	return amountText(name, amount)
}

func valueText(v any, isShare bool) string {
	switch v := v.(type) {
	case float32:
		if isShare {
			return figure.Percent(v)
		}
	case int64:
		return figure.Limit(v)
	case bool:
		if v {
			return "yes"
		}
		return "no"
	}
	return fmt.Sprint(v)
}

// tone tells a gain from a loss.
func (m measure) tone(r compare.Row) printer.Tone {
	f := r.Figure(m.field)
	if amounts := m.amounts(r); len(amounts) > 0 {
		f = amounts[0]
	}
	number := func(v any) float64 {
		whole, _ := v.(int64)
		share, _ := v.(float32)
		return float64(whole) + float64(share)
	}
	if number(f.New) > number(f.Old) {
		return printer.Good
	}
	return printer.Caution
}
