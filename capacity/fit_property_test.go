package capacity

import (
	"math/rand/v2"
	"testing"

	"caplint/capacity/internal/fit"
	"caplint/capacity/internal/fittest"
)

// No count passes what the nodes or a count of applications allow, and all advice does what it says.
func TestFitKeepsWithinItsLimits(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	advised := 0
	for i := range 150 {
		input, job := fittest.Random(random)
		m, err := Resolve(input)
		if err != nil {
			t.Fatal(err)
		}
		f, err := m.Fit(job)
		if err != nil || f.Containers == nil {
			t.Fatalf("case %d on %s: %v, %+v", i, m.Release, err, f)
		}
		for _, count := range []string{CountContainers, CountOneUser, CountManyUsers} {
			n, _, limits := fit.Count(f, count)
			for _, l := range limits {
				// Borrowed nodes are outside the queue's limits, and 2.6 lets reservations stretch them.
				elastic := l.Name == LimitUser || l.Name == LimitQueueMaximum
				if l.Allows != nil && *n > *l.Allows && !elastic && (count != CountManyUsers || !l.PerUser) {
					t.Errorf("case %d on %s: %s is %d, above %+v", i, m.Release, count, *n, l)
				}
			}
		}
		for _, a := range f.Advice {
			advised++
			in := m.Input
			in.Overrides, in.Nodes = map[string]string{}, append([]Nodes{}, in.Nodes...)
			for _, c := range a.Changes {
				in.Overrides[c.Setting.Key] = c.Value
			}
			for g := range in.Nodes {
				if m.NodeGroups[g].Name == a.NodeGroup {
					in.Nodes[g].Count += a.MoreNodes
				}
			}
			changed, err := Resolve(in)
			if err != nil {
				t.Fatal(err)
			}
			after, _ := changed.Fit(job)
			before, _, _ := fit.Count(f, a.Count)
			if n, _, _ := fit.Count(after, a.Count); *n != a.Gives || *n <= *before {
				t.Errorf("case %d on %s: %+v gives %d, up from %d", i, m.Release, a, *n, *before)
			}
		}
	}
	if advised < 150 {
		t.Errorf("only %d pieces of advice were given", advised)
	}
}
