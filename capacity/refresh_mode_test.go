package capacity

import (
	"slices"
	"testing"

	"caplint/capacity/internal/queue"
	"caplint/internal/conftest"
)

func TestRefreshOutOfLegacyMode(t *testing.T) {
	size := Resource{MemoryMB: 8192, VCores: 8}
	plain, fast := []Nodes{{Count: 3, Size: size}}, []Nodes{{Count: 3, Size: size}, {Count: 1, Size: size, Label: "fast"}}
	label := []string{"root.accessible-node-labels.fast.capacity=100", "root.etl.accessible-node-labels.fast.capacity=100"}
	off := []string{queue.LegacyModeKey + "=false"}
	both := slices.Concat(label, off)
	for name, c := range map[string]struct {
		old, next []string
		nodes     []Nodes
		want      Verdict
	}{
		"label that the cluster lacks": {label, both, plain, No},
		"label with nodes":             {label, both, fast, Yes},
		"nodes unknown":                {label, both, nil, Unknown},
		"label is new":                 {nil, both, plain, Yes},
		"label is dropped":             {label, off, plain, Yes},
		"mode was off":                 {both, both, plain, Yes},
		"mode stays on":                {label, label, plain, Yes},
	} {
		model := func(pairs []string) *Model {
			files := conftest.Files(append(refreshTree(pairs...), "yarn.node-labels.enabled=true")...)
			m, err := Resolve(Input{Release: "3.5.0", Files: files, Nodes: c.nodes})
			if err != nil {
				t.Fatal(err)
			}
			return m
		}
		if plan := model(c.old).PlanRefresh(model(c.next)); plan.Accepted != c.want || plan.Restart != (c.want == No) {
			t.Errorf("%s: got %v, restart %v, refusals %q; want %v", name, plan.Accepted, plan.Restart, refusalCodes(plan.Refusals), c.want)
		}
	}
}
