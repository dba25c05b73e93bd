package allocfile

import (
	"maps"
	"slices"
	"strings"

	"caplint/xmlconf"
)

// OverrideKey returns the key by which an override reaches a queue's element, such as root.etl.weight.
// A default is reached by the element's name alone.
func OverrideKey(path, element string) string { return path + "." + element }

// IsOverrideKey reports whether an override of the key is an edit to the allocation file.
func IsOverrideKey(key string) bool {
	return strings.HasPrefix(key, Root+".") || slices.ContainsFunc(DefaultSpecs(), func(s Spec) bool { return s.Name == key })
}

// applyOverrides sets the values of defaults and of the queues that the file or the release has. An empty one removes the element.
func (r *reader) applyOverrides() {
	for _, key := range slices.Sorted(maps.Keys(r.Input.Overrides)) {
		dot, text := strings.LastIndexByte(key, '.'), r.Input.Overrides[key]
		path, e := key[:max(dot, 0)], &xmlconf.Element{Property: xmlconf.Property{Name: key[dot+1:], Value: text, HasValue: true}}
		values, spec := &r.Defaults, r.specOf(e, DefaultSpecs())
		if path != "" {
			spec = r.specOf(e, r.queueSpecs)
		}
		if spec == nil || path != "" && path != Root && r.Queues[path] == nil {
			continue
		}
		if path != "" {
			if r.Queues[path] == nil {
				r.declare(path, nil)
			}
			values = &r.Queues[path].Values
		}
		*values = slices.DeleteFunc(*values, func(v *Value) bool { return v.Sets == spec.Sets })
		if text != "" {
			*values = append(*values, r.value(e, spec, path))
		}
	}
}
