package view

import (
	"math"

	"caplint/capacity"
)

// schemaVersion is the "schema" of all JSON output. It changes only if a field's meaning does.
const schemaVersion = 1

// header starts every JSON answer.
type header struct {
	Schema int `json:"schema"`
}

func newHeader() header { return header{Schema: schemaVersion} }

type sizeJSON struct {
	MemoryMB  int64            `json:"memory_mb"`
	VCores    int64            `json:"vcores"`
	Resources map[string]int64 `json:"resources,omitempty"`
}

func jsonSize(r *capacity.Resource) *sizeJSON {
	if r == nil {
		return nil
	}
	return &sizeJSON{r.MemoryMB, r.VCores, r.Other}
}

func jsonVerdict(v capacity.Verdict) *bool {
	if v == capacity.Unknown {
		return nil
	}
	return new(v == capacity.Yes)
}

// jsonFraction is null for NaN, which is unknown, and for an infinity, which JSON cannot hold.
func jsonFraction(f float32) *float32 {
	if math.IsNaN(float64(f)) || math.IsInf(float64(f), 0) {
		return nil
	}
	return &f
}

// orNull is null for the zero value.
func orNull[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// orEmpty keeps a list from being null.
func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}
