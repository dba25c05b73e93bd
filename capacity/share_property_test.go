package capacity

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"caplint/capacity/internal/resource"
)

// randomShareTree returns a tree of up to three levels whose capacities come from capacity.
func randomShareTree(random *rand.Rand, capacity func() string) []string {
	var settings []string
	count := 0
	var grow func(path string, depth int)
	grow = func(path string, depth int) {
		names := make([]string, 1+random.IntN(6))
		for i := range names {
			count++
			names[i] = fmt.Sprint("q", count)
			settings = append(settings, path+"."+names[i]+".capacity="+capacity())
			if depth < 2 && random.IntN(3) == 0 {
				grow(path+"."+names[i], depth+1)
			}
		}
		settings = append(settings, path+".queues="+strings.Join(names, ","))
	}
	grow("root", 0)
	return settings
}

func TestRescaledCapacitiesAreAccepted(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	releases := []string{"2.5.2", "2.7.7", "2.10.2", "3.3.6", "3.5.0"}
	mended := 0
	for i := range 200 {
		settings := randomShareTree(random, func() string { return fmt.Sprint(float64(1+random.IntN(100000)) / 1000) })
		in := shareInput(releases[i%len(releases)], shareNodes(), settings...)
		before := resolveShareInput(t, in)
		in.Overrides = map[string]string{}
		for _, r := range before.Refusals {
			for _, change := range r.Changes {
				in.Overrides[change.Setting.Key] = change.Value
			}
		}
		mended += len(before.Refusals)
		if after := resolveShareInput(t, in); after.Starts != Yes {
			t.Fatalf("%s refuses %v after %v: %+v", in.Release, settings, in.Overrides, after.Refusals)
		}
	}
	if mended < 200 {
		t.Errorf("only %d sums were wrong", mended)
	}
}

func TestVectorsNeverHandOutMoreThanTheParentHas(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	entry := func(most int) string {
		return []string{fmt.Sprint(random.IntN(90), "%"), fmt.Sprint(random.IntN(5), "w"), fmt.Sprint(random.IntN(most))}[random.IntN(3)]
	}
	for range 200 {
		settings := randomShareTree(random, func() string { return "[memory=" + entry(20000) + ",vcores=" + entry(20) + "]" })
		m := resolveShareInput(t, shareInput("3.5.0", shareNodes(), append(settings, "legacy-queue-mode.enabled=false")...))
		for _, q := range m.Queues {
			var sum Resource
			for _, child := range q.Children {
				sum = resource.Add(sum, *child.Shares[0].Guaranteed)
			}
			if s := q.Shares[0]; m.Starts != Yes || !resource.FitsIn(sum, *s.Guaranteed) || !resource.FitsIn(*s.Guaranteed, *s.Maximum) {
				t.Fatalf("%s has %s up to %s, and its children %s, in %v", q.Path, s.Guaranteed, s.Maximum, sum, settings)
			}
		}
	}
}

// Whatever the values, resolving ends, and a refusal says what to do about it.
func TestAnyCapacitiesGiveAnAnswer(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	values := []string{
		"50", "100", "0", "-1", "NaN", "Infinity", "1e-40", "2w", "0w", "NaNw", "w", "x", "${env.X}", "[]", "[memory=0]", "[memory=-5]",
		"[memory=4096,vcores=2]", "[memory=9223372036854775807]", "[memory=9999999999Pi]", "[memory=50%,vcores=2w]", "[memory=1,a=2]",
	}
	switches := []string{"reservable=true", "auto-create-child-queue.enabled=true",
		"auto-queue-creation-v2.enabled=true", "queues=${env.Q}"}
	keys := []string{
		"maximum-capacity", "accessible-node-labels.x.capacity", "accessible-node-labels.y.maximum-capacity",
		"leaf-queue-template.capacity", "auto-queue-creation-v2.template.capacity",
	}
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	for range 600 {
		usual := pick(values)
		settings := randomShareTree(random, func() string { return pick([]string{usual, usual, pick(values)}) })
		for range 4 {
			path := pick([]string{"root.", "root.q1.", "root.q2.", "root.q1.q2."})
			settings = append(settings,
				path+pick([]string{pick(switches), pick(keys) + "=" + pick(values), pick(keys) + "=" + pick(values)}))
		}
		settings = append(settings, "legacy-queue-mode.enabled="+pick([]string{"true", "false"}))
		hadoop := pick([]string{"2.2.0", "2.7.7", "2.10.2", "3.1.4", "3.3.6", "3.4.1", "3.5.0"})
		m := resolveShareInput(t, shareInput(hadoop, shareNodes()[:random.IntN(3)], settings...))
		m.withDynamicQueue("root.q1.new")
		for _, r := range m.Refusals {
			if r.Message == "" || r.Remedy == "" {
				t.Fatalf("%s gives %+v for %v", hadoop, r, settings)
			}
		}
	}
}
