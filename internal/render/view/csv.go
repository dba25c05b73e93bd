package view

import (
	"strconv"

	"caplint/capacity"
	"caplint/internal/render/figure"
)

// The csv functions leave what is unknown empty.

func csvCount(n *int) string {
	if n == nil {
		return ""
	}
	return figure.Number(*n)
}

func csvFraction(f float32) string {
	if jsonFraction(f) == nil {
		return ""
	}
	return strconv.FormatFloat(float64(f), 'f', -1, 32)
}

func csvAmount(r *capacity.Resource, resourceType string) string {
	if r == nil {
		return ""
	}
	return figure.Number(r.Get(resourceType))
}

func csvVerdict(v capacity.Verdict) string {
	if v == capacity.Unknown {
		return ""
	}
	return strconv.FormatBool(v == capacity.Yes)
}

// csvSizes gives the memory and the vcores of each size.
func csvSizes(sizes ...*capacity.Resource) []string {
	var cells []string
	for _, r := range sizes {
		cells = append(cells, csvAmount(r, capacity.MemoryType), csvAmount(r, capacity.VCoresType))
	}
	return cells
}
