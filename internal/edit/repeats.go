package edit

import "caplint/capacity"

// WithRepeats carries each change over to the properties that the setting overrides. A removal takes them all, or one would come
// back to life. A new value goes to those that had the same one, or they would begin to disagree.
func WithRepeats(changes []capacity.Change) []capacity.Change {
	var all []capacity.Change
	for _, c := range changes {
		all = append(all, c)
		for _, p := range c.Setting.Shadowed {
			if c.Remove || c.Setting.Property != nil && p.Value == c.Setting.Property.Value {
				repeat := capacity.Setting{Key: c.Setting.Key, Property: p}
				all = append(all, capacity.Change{Setting: repeat, Value: c.Value, Remove: c.Remove})
			}
		}
	}
	return all
}
