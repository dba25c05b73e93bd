package spell

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	s := New(slices.Values([]string{"capacity", "maximum-capacity", "state",
		"yarn.nodemanager.vmem-check-enabled", "yarn.nodemanager.pmem-check-enabled"}))
	for text, want := range map[string]string{
		"capcity": "capacity", "capaicty": "capacity", "Maximum_Capacity": "maximum-capacity", "maximun.capacity": "maximum-capacity",
		"yarn.nodemanager.vmeme-check-enabled":     "yarn.nodemanager.vmem-check-enabled",
		"yarn.nodemanger.pmem-check-enable":        "yarn.nodemanager.pmem-check-enabled",
		"yarn.nodemanager.vmem\u2013check-enabled": "yarn.nodemanager.vmem-check-enabled",
		"minimum-capacity":                         "", "status": "", "": "", "yarn.nodemanager.disk-check-enabled": "",
	} {
		if got, _ := s.Nearest(text); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTwoTyposInALongNameAreAlwaysFound(t *testing.T) {
	const name = "yarnresourcemanagerschedulerclass"
	s, random := New(slices.Values([]string{name})), rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		text := []byte(name)
		for _, at := range []int{18 + random.IntN(12), random.IntN(15)} {
			letter := byte('a' + random.IntN(26))
			switch random.IntN(4) {
			case 0:
				text[at] = letter
			case 1:
				text = slices.Insert(text, at, letter)
			case 2:
				text = slices.Delete(text, at, at+1)
			default:
				text[at], text[at+1] = text[at+1], text[at]
			}
		}
		if got, _ := s.Nearest(string(text)); got != name || !Near(string(text), name) {
			t.Fatalf("%s is not taken for %s", text, name)
		}
	}
}
