package view

import (
	"fmt"
	"strconv"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/render/escape"
	"caplint/internal/render/printer"
	"caplint/internal/secret"
)

// Config is the answer of caplint config.
type Config struct {
	Subject
	Values []Value
}

// A Value is a key's setting in one process.
type Value struct {
	// Key is as the user asked for it, which may be an old name.
	Key     string
	Process capacity.Process
	Setting capacity.Setting
	// Elsewhere are the settings of the processes that see another value.
	Elsewhere []Value
}

// name is the key as it may be shown: a slip can put all of key=value into <name>.
func (v Value) name() string { return secret.Name(v.Key) }

var originNames = [...]string{
	capacity.Unset: "unset", capacity.FromDefaults: "default", capacity.FromFile: "file", capacity.FromOverride: "override",
}

// value is nil where the key is unset or its value is unknown.
func (v Config) value(s capacity.Setting) *string {
	if !s.Exists() || !s.Known() {
		return nil
	}
	return new(v.masker().Value(s))
}

// valueText quotes a value whose edges would not show.
func (v Config) valueText(s capacity.Setting) string {
	text := v.masker().Value(s)
	switch {
	case !s.Exists():
		return "(unset)"
	case s.TooDeep:
		return text + " (its variables loop or nest too deep, so reading it throws)"
	case !s.Known():
		return fmt.Sprintf("%s (unknown without %s)", text, s.Needs)
	case text == "" || s.Value != s.Text(""):
		return strconv.Quote(text)
	}
	return text
}

// origin says which line set the value, and which lines it overrides.
func (v Config) origin(value Value) []string {
	s := value.Setting
	lines := []string{"from " + s.Where()}
	switch {
	case !s.Exists():
		lines = nil
	case s.Origin == capacity.FromDefaults:
		lines[0] = "Hadoop's default"
	case s.Property != nil && s.Property.Name != value.Key:
		lines[0] += ", as " + s.Property.Name
	}
	if s.Property != nil && s.Property.Final {
		lines[0] += ", final"
	}
	for _, property := range s.Shadowed {
		overridden := capacity.Setting{Key: property.Name, Value: property.Value, Origin: capacity.FromFile, Property: property}
		lines = append(lines, fmt.Sprintf("overrides %s from %s", v.masker().Value(overridden), overridden.Where()))
	}
	var views []string
	processes := map[string][]string{}
	for _, other := range value.Elsewhere {
		view := fmt.Sprintf("%s (%s)", v.valueText(other.Setting), other.Setting.Where())
		if processes[view] == nil {
			views = append(views, view)
		}
		processes[view] = append(processes[view], string(other.Process))
	}
	for _, view := range views {
		lines = append(lines, fmt.Sprintf("that is for the %s; it is %s for: %s", value.Process, view, strings.Join(processes[view], ", ")))
	}
	return lines
}

// longestValue is the length in bytes past which only --wide shows all of a value. It leaves room for a class path.
const longestValue = 4096

func (v Config) Prose(p *printer.Printer) {
	printOpening(p, v.Subject)
	shown := func(text string) string {
		if p.Style.Wide || len(text) <= longestValue {
			return text
		}
		return phrase.Abridge(text)
	}
	if p.Markdown {
		t := printer.NewTable("Key", "Value", "Origin")
		for _, value := range v.Values {
			t.Add(shown(value.name()), shown(v.valueText(value.Setting)), value.Setting.Where())
		}
		p.Table(t)
		return
	}
	if len(v.Values) > 0 {
		p.Gap()
	}
	for _, value := range v.Values {
		p.Raw(p.Paint(printer.Strong, escape.Plain(shown(value.name()))) + " = " + escape.Plain(shown(v.valueText(value.Setting))))
		p.List(printer.Faint, "    ", escape.All(v.origin(value), shown))
	}
	printNotes(p, v.Model.Notes)
}

type valueJSON struct {
	Value    *string       `json:"value"`
	File     *string       `json:"file"`
	Line     *int          `json:"line"`
	Column   *int          `json:"column"`
	Origin   string        `json:"origin"`
	Process  string        `json:"process"`
	Needs    *string       `json:"needs"`
	Shadowed []relatedJSON `json:"shadowed"`
}

func (v Config) JSON() any {
	properties := make(map[string]valueJSON, len(v.Values))
	for _, value := range v.Values {
		s := value.Setting
		shadowed := []relatedJSON{}
		for _, property := range s.Shadowed {
			at := propertyPosition(property)
			shadowed = append(shadowed, relatedJSON{secret.Name(property.Name), orNull(at.File), orNull(at.Line)})
		}
		at := SettingPosition(s)
		properties[value.name()] = valueJSON{
			v.value(s), orNull(at.File), orNull(at.Line), orNull(at.Column),
			originNames[s.Origin], string(value.Process), orNull(s.Needs), shadowed,
		}
	}
	loads := &v.Model.Loads
	if !v.Model.Loads && v.Model.Starts == capacity.Unknown {
		loads = nil // It was caplint that declined to read a file.
	}
	return struct {
		header
		subjectJSON
		Loads      *bool                `json:"loads"`
		Refusals   []findingJSON        `json:"refusals"`
		Properties map[string]valueJSON `json:"properties"`
	}{newHeader(), v.subjectJSON(), loads, v.refusalsJSON(), properties}
}

func (v Config) CSV() printer.Table {
	t := printer.NewTable("key", "value", "origin", "file", "line", "process")
	for _, value := range v.Values {
		at, text := SettingPosition(value.Setting), ""
		if known := v.value(value.Setting); known != nil {
			text = *known
		}
		t.Add(value.name(), text, originNames[value.Setting.Origin], at.File, csvCount(orNull(at.Line)), string(value.Process))
	}
	return t
}
