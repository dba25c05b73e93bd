package baseline

import (
	"testing"

	"caplint/capacity"
	"caplint/lint"
)

func TestAFindingThatMovedToAnotherSettingIsHeld(t *testing.T) {
	accepted := finding("rule", "memory", "executor", lint.Error)
	moved := finding("rule", "overhead", "executor", lint.Error)
	moved.Related = []capacity.Setting{{Key: "maximum"}, {Key: "memory"}}
	b := New("baseline.json")
	b.Accept("prod", []lint.Finding{accepted})
	if left := b.Filter("prod", []lint.Finding{moved, moved}); len(left) != 1 {
		t.Errorf("one entry left %d of two moved findings", len(left))
	}
	if left := b.Filter("prod", []lint.Finding{moved, accepted}); len(left) != 1 || left[0].Setting.Key != "overhead" {
		t.Errorf("the exact match did not go first: left %v", left)
	}
}
