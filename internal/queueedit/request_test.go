package queueedit

import (
	"math"
	"testing"

	"caplint/capacity"
	"caplint/internal/apportion"
)

// FuzzParseTarget holds that a share which is taken is one that Hadoop could be given.
func FuzzParseTarget(f *testing.F) {
	for _, share := range []string{"10%", "3W", "-0", "1e9w", "NaN", "infw", "512g", "0x1p4", "[memory=1t,vcores=8]", "memory=1,=2", ""} {
		f.Add("root.a=" + share)
	}
	f.Fuzz(func(t *testing.T, text string) {
		target, err := ParseTarget(text)
		if err != nil {
			return
		}
		s := target.Share
		valid := target.Queue != "" && !math.Signbit(s.Number)
		switch s.Mode {
		case capacity.PercentMode:
			valid = valid && s.Number <= 100
		case capacity.WeightMode:
			valid = valid && s.Number <= apportion.MostWeight
		default:
			valid = valid && s.Amount[capacity.MemoryType] > 0
		}
		for name, n := range s.Amount {
			valid = valid && name != "" && n >= 0
		}
		if !valid {
			t.Errorf("%q gives %+v", text, target)
		}
	})
}
