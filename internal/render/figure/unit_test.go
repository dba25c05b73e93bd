package figure

import (
	"math"
	"strings"
	"testing"
)

func TestAColumnHasOneUnit(t *testing.T) {
	for want, amounts := range map[string][]int64{
		"GB: 3469, 8672, 0":     {3552051, 8880128, 0},
		"GB: 1.4, 8672":         {1433, 8880128},
		"GB: <0.01, 0.25, 8672": {3, 256, 8880128},
		"MB: 384, 768":          {384, 768},
		"TB: 2.5, 128":          {2621440, 134217728},
		"GB: 64, no limit":      {65536, math.MaxInt64},
	} {
		unit := UnitFor(amounts)
		var cells []string
		for _, mb := range amounts {
			cells = append(cells, unit.Number(mb))
		}
		if got := unit.Name + ": " + strings.Join(cells, ", "); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
