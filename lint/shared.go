package lint

import (
	"reflect"

	"caplint/capacity"
)

// Shared returns what build makes of the model, so that several rules can use one analysis of it.
// It calls build once in a run for each type T.
func Shared[T any](p *Pass, build func(*capacity.Model) T) T {
	kind := reflect.TypeFor[T]()
	value, ok := p.run.shared[kind].(T)
	if !ok {
		value = build(p.Model)
		if p.run.shared == nil {
			p.run.shared = map[reflect.Type]any{}
		}
		p.run.shared[kind] = value
	}
	return value
}
