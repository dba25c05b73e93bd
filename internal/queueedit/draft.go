package queueedit

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"caplint/capacity"
	"caplint/internal/edit"
	"caplint/xmlconf"
)

// The last parts of a queue's keys.
const (
	queuesKey   = "queues"
	capacityKey = "capacity"
	maximumKey  = "maximum-capacity"
	orderingKey = "ordering-policy"
	labelsKey   = "accessible-node-labels"
)

// A draft is a configuration with some of the scheduler's keys changed.
type draft struct {
	before *capacity.Model
	// model is the draft as of the last call of resolve.
	model *capacity.Model
	// values has "" for a key that is removed. keys has their order.
	values map[string]string
	keys   []string
	notes  []string
}

func (d *draft) conf() *capacity.Conf { return d.model.Conf(capacity.QueueScheduler) }

func keyOf(path, label, suffix string) string {
	if label != "" {
		suffix = labelsKey + "." + label + "." + suffix
	}
	return capacity.SchedulerPrefix + path + "." + suffix
}

func (d *draft) set(key, value string) {
	if _, seen := d.values[key]; !seen {
		d.keys = append(d.keys, key)
	}
	d.values[key] = value
}

func (d *draft) remove(key string) { d.set(key, "") }

func (d *draft) note(format string, args ...any) {
	d.notes = append(d.notes, fmt.Sprintf(format, args...))
}

// written returns the decimal that a float32 was read from.
func written(f float32) float64 {
	x, _ := strconv.ParseFloat(strconv.FormatFloat(float64(f), 'g', 6, 32), 64) // What FormatFloat writes always parses.
	return x
}

// changes returns the draft as changes to the first configuration.
func (d *draft) changes() []capacity.Change {
	var changes []capacity.Change
	for _, key := range d.keys {
		s, value := d.before.Conf(capacity.QueueScheduler).Get(key), d.values[key]
		switch {
		case value != "" && value != s.Value:
			changes = append(changes, capacity.Change{Setting: s, Value: value})
		case value == "" && s.IsSet():
			changes = append(changes, capacity.Change{Setting: s, Remove: true})
		}
	}
	return edit.WithRepeats(changes)
}

// noteVariables tells where a plain value takes the place of a variable, which something else may go on setting.
func (d *draft) noteVariables() {
	for _, c := range d.changes() {
		if p := c.Setting.Property; p != nil && !c.Remove && strings.Contains(p.Value, "${") {
			d.note("%s (%s) no longer takes its value from a variable.", c.Setting.Key, c.Setting.Where())
		}
	}
}

// resolve makes the changes in the documents' properties, which works for an input whose bytes cannot be edited too.
func (d *draft) resolve() (err error) {
	changed := map[*xmlconf.Property]capacity.Change{}
	var added []xmlconf.Property
	for _, c := range d.changes() {
		if c.Setting.Property != nil {
			changed[c.Setting.Property] = c
		} else {
			added = append(added, xmlconf.Property{Name: c.Setting.Key, Value: c.Value, HasValue: true})
		}
	}
	in := d.before.Input
	in.Files = maps.Clone(in.Files)
	for name, document := range in.Files {
		in.Files[name] = withChanges(document, changed)
	}
	if in.Files[capacity.CapacityScheduler] == nil {
		in.Files[capacity.CapacityScheduler] = &xmlconf.Document{Source: &xmlconf.Source{Path: capacity.CapacityScheduler}, Partial: true}
	}
	scheduler := in.Files[capacity.CapacityScheduler]
	for _, p := range added {
		at := xmlconf.Span{Source: scheduler.Source}
		p.Span, p.NameSpan, p.ValueSpan = at, at, at
		scheduler.Properties = append(scheduler.Properties, p)
	}
	d.model, err = capacity.Resolve(in)
	return err
}

func withChanges(document *xmlconf.Document, changed map[*xmlconf.Property]capacity.Change) *xmlconf.Document {
	if document == nil {
		return nil
	}
	edited := *document
	edited.Properties = slices.Grow([]xmlconf.Property(nil), len(document.Properties))
	for i, p := range document.Properties {
		c, isChanged := changed[&document.Properties[i]]
		if isChanged {
			p.Value, p.Needs, p.Templated = c.Value, "", false
		}
		if !c.Remove {
			edited.Properties = append(edited.Properties, p)
		}
	}
	return &edited
}
