package view

import (
	"maps"
	"slices"
	"strings"

	"caplint/capacity"
	"caplint/internal/phrase"
	"caplint/internal/release"
	"caplint/internal/render/figure"
)

// typeName is the everyday name of a resource type, in the singular.
func typeName(name string) string {
	switch name {
	case capacity.VCoresType:
		return "vcore"
	case "yarn.io/gpu":
		return "GPU"
	case "yarn.io/fpga":
		return "FPGA"
	}
	return name
}

// typeTitle is typeName in the plural.
func typeTitle(name string) string {
	if short := typeName(name); short != name {
		return short + "s"
	}
	return name
}

// amountText gives "17.6 GB", "4 vcores" or "1 GPU".
func amountText(name string, amount int64) string {
	switch {
	case name == capacity.MemoryType:
		return phrase.Memory(amount)
	case amount == 1:
		return "1 " + typeName(name)
	}
	return figure.Number(amount) + " " + typeTitle(name)
}

// Amounts lists a size for reading. It leaves out vcores where the release has none, and other types that are 0 or without limit.
func (s Subject) Amounts(r capacity.Resource) []string {
	parts := []string{phrase.Memory(r.MemoryMB)}
	if !s.has(release.EarlyYARN) && !s.IsMRv1() {
		parts = append(parts, amountText(capacity.VCoresType, r.VCores))
	}
	for _, name := range slices.Sorted(maps.Keys(r.Other)) {
		if n := r.Other[name]; n != 0 && !figure.IsUnlimited(n) {
			parts = append(parts, amountText(name, n))
		}
	}
	return parts
}

// ReadableSize gives "17.6 GB, 4 vcores", where SizeText has exact megabytes.
func (s Subject) ReadableSize(r *capacity.Resource) string {
	if r == nil {
		return figure.Unknown
	}
	return strings.Join(s.Amounts(*r), ", ")
}

// OtherPairs gives "12 / 16 GPUs" for each type beyond memory and vcores that the share can reach.
func (s Subject) OtherPairs(share *capacity.Share) (pairs []string) {
	if share.Guaranteed == nil || share.Maximum == nil {
		return nil
	}
	for _, name := range s.Model.Allocation.Types {
		if most := share.Maximum.Get(name); most > 0 {
			pairs = append(pairs, figure.Number(share.Guaranteed.Get(name))+" / "+figure.Limit(most)+" "+typeTitle(name))
		}
	}
	return pairs
}

// andList gives "a, b and c".
func andList(items []string) string { return phrase.Some(items, len(items)) }

func capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
