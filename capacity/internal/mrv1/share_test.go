package mrv1

import "testing"

func TestSlotsTruncateInSinglePrecision(t *testing.T) {
	if a, b := truncatedSlots(65.2, 250), truncatedSlots(10.4, 125); a != 162 || b != 13 {
		t.Errorf("single precision gives %d and %d, want 162 and 13", a, b)
	}
}
