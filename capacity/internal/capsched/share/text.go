package share

import (
	"fmt"
	"strconv"
	"strings"

	"caplint/capacity/internal/conf"
	"caplint/capacity/internal/queue"
	"caplint/capacity/internal/resource"
	"caplint/internal/phrase"
)

func plainFloat(f float32) string { return strconv.FormatFloat(float64(f), 'f', -1, 32) }

// absoluteText gives a resource as a capacity is written.
func absoluteText(r resource.Resource) string {
	var text strings.Builder
	fmt.Fprintf(&text, "[memory=%d,vcores=%d", r.MemoryMB, r.VCores)
	for _, name := range resource.OtherNames(r) {
		fmt.Fprintf(&text, ",%s=%d", name, r.Get(name))
	}
	return text.String() + "]"
}

func (lc *labelCapacity) modeText() string {
	switch {
	case lc.weight >= 0:
		return "a weight"
	case !resource.IsZero(lc.capacity.amount):
		return "absolute resources"
	case lc.capacity.bracketed:
		return "absolute resources that come to nothing"
	case lc.capacity.setting == nil || lc.capacity.setting.Origin == conf.Unset:
		return "no capacity"
	case strings.Contains(lc.capacity.setting.Value, "["):
		return "a capacity vector"
	}
	return "a percentage"
}

func capacitySettings(children []childCapacity) []conf.Setting {
	settings := make([]conf.Setting, 0, len(children))
	for _, cc := range children {
		settings = append(settings, cc.LabelSetting(cc.label, queue.CapacityKey))
	}
	return settings
}

// childSettings returns each child's capacity in a partition, set or not.
func (c *queueCapacities) childSettings(label string) []conf.Setting {
	settings := make([]conf.Setting, len(c.children))
	for i, child := range c.children {
		settings[i] = child.LabelSetting(label, queue.CapacityKey)
	}
	return settings
}

// percentText gives a fraction as the percentage that was written, without float32's noise.
func percentText(fraction float32) string { return phrase.Percent(fraction, 6) }
