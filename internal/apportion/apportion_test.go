package apportion

import (
	"slices"
	"testing"
)

func TestScale(t *testing.T) {
	for _, c := range []struct {
		parts []float64
		total float64
		want  []float64
	}{
		{[]float64{40, 60}, 90, []float64{36, 54}},
		{[]float64{1, 1, 1}, 100, []float64{33.34, 33.33, 33.33}},
		{[]float64{1, 0, 1}, 66.667, []float64{33.334, 0, 33.333}},
		{[]float64{0.001, 99.999}, 50, []float64{0.0005, 49.9995}},
	} {
		if got := Scale(c.parts, c.total, 2); !slices.Equal(got, c.want) {
			t.Errorf("Scale(%v, %v) = %v, want %v", c.parts, c.total, got, c.want)
		}
	}
}
