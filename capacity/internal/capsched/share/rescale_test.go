package share

import (
	"testing"

	"caplint/internal/apportion"
)

func TestRescaledSumHoldsForManySiblings(t *testing.T) {
	for _, n := range []int{3, 7, 999, 10000, 30000} {
		parts := make([]float64, n)
		for i := range parts {
			parts[i] = 1
		}
		var sum float32
		for _, percent := range apportion.Scale(parts, 100, 2) {
			if percent <= 0 {
				t.Fatalf("one of %d siblings is left with nothing", n)
			}
			sum += float32(percent) / 100
		}
		if beyondTolerance(1 - sum) {
			t.Errorf("%d siblings add up to %v", n, sum)
		}
	}
}
