package capacity

import (
	"slices"
	"testing"

	"caplint/capacity/internal/queue"
	"caplint/internal/conftest"
	"caplint/internal/ruleid"
)

func TestRefreshRechecksRunningParents(t *testing.T) {
	type pairs = []string
	const allow, amount = "root.etl.allow-zero-capacity-sum=true", "[memory=4096,vcores=2]"
	const flexible = "root.etl.auto-queue-creation-v2.enabled=true"
	family := func(parent, child string, more ...string) pairs {
		return append(pairs{"root.queues=etl", "root.etl.capacity=" + parent,
			"root.etl.queues=nightly", "root.etl.nightly.capacity=" + child}, more...)
	}
	childless := func(capacity string, more ...string) pairs {
		return append(pairs{"root.queues=etl", "root.etl.capacity=" + capacity}, more...)
	}
	managed := childless(amount, "root.etl.auto-create-child-queue.enabled=true", "root.etl.leaf-queue-template.capacity="+amount)
	for name, c := range map[string]struct {
		old, next pairs
		want      pairs
	}{
		"zero sum newly allowed":   {family("100", "100"), family("100", "0", allow), pairs{ruleid.CapacitySum}},
		"zero sum allowed before":  {family("100", "100", allow), family("100", "0", allow), nil},
		"zero sum allowed, unused": {family("100", "100"), family("100", "100", allow), nil},
		"zero sum under a weight":  {family("100", "100"), family("1w", "0", allow), nil},
		"zero sum in a new parent": {childless("100", "root.etl.state=STOPPED"), family("100", "0", allow), nil},
		"empty parent newly allowed": {family("100", "100"),
			family("0", "100", allow, "root.queues=etl,web", "root.web.capacity=100"), pairs{ruleid.CapacityUnderEmptyParent}},
		"childless and absolute":     {childless("1w", flexible), childless(amount, flexible), pairs{ruleid.MixedCapacityModes}},
		"childless with a weight":    {childless("1w", flexible), childless("2w", flexible), nil},
		"childless, legacy mode off": {childless("1w", flexible), childless(amount, flexible, queue.LegacyModeKey+"=false"), nil},
		"childless and managed":      {managed, managed, nil},
	} {
		model := func(settings pairs) *Model {
			m, err := Resolve(Input{Release: "3.5.0", Files: conftest.Files(settings...),
				Nodes: []Nodes{{Count: 3, Size: Resource{MemoryMB: 8192, VCores: 8}}}})
			if err != nil || m.Starts == No {
				t.Fatalf("%s: %q does not start: %v", name, settings, err)
			}
			return m
		}
		plan := model(c.old).PlanRefresh(model(c.next))
		var got pairs
		for _, refusal := range plan.Refusals {
			got = append(got, refusal.Code)
		}
		if !slices.Equal(got, c.want) || plan.Restart != (c.want != nil) {
			t.Errorf("%s: got %q, restart %v; want %q", name, got, plan.Restart, c.want)
		}
	}
}
