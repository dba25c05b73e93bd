package capacity

import (
	"fmt"
	"strconv"
	"strings"

	"caplint/internal/phrase"
)

// mostListed bounds how many siblings a message names.
const mostListed = 12

func plainFloat(f float32) string { return strconv.FormatFloat(float64(f), 'f', -1, 32) }

// percentText gives a fraction as the percentage that was written, without float32's noise.
func percentText(fraction float32) string { return phrase.Percent(fraction, 6) }

// absoluteText gives a resource as a capacity is written.
func absoluteText(r Resource) string {
	var text strings.Builder
	fmt.Fprintf(&text, "[memory=%d,vcores=%d", r.MemoryMB, r.VCores)
	for _, name := range r.otherNames() {
		fmt.Fprintf(&text, ",%s=%d", name, r.Get(name))
	}
	return text.String() + "]"
}

func (cl *claim) modeText() string {
	switch {
	case cl.weight >= 0:
		return "a weight"
	case !cl.capacity.amount.isZero():
		return "absolute resources"
	case cl.capacity.bracketed:
		return "absolute resources that come to nothing"
	case cl.capacity.setting == nil || cl.capacity.setting.Origin == Unset:
		return "no capacity"
	case strings.Contains(cl.capacity.setting.Value, "["):
		return "a capacity vector"
	}
	return "a percentage"
}

func capacitySettings(members []member) []Setting {
	settings := make([]Setting, 0, len(members))
	for _, m := range members {
		settings = append(settings, m.LabelSetting(m.label, capacitySuffix))
	}
	return settings
}

// childSettings returns each child's capacity in a partition, set or not.
func (c *claimant) childSettings(label string) []Setting {
	settings := make([]Setting, len(c.children))
	for i, child := range c.children {
		settings[i] = child.LabelSetting(label, capacitySuffix)
	}
	return settings
}

// labelSettings returns all of the queue's keys that name the label.
func (c *claimant) labelSettings(label string) []Setting {
	return c.conf.WithPrefix(c.Key("accessible-node-labels." + label + "."))
}
