package check

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/lint"
)

func TestChecksRunInTheirScopesOnly(t *testing.T) {
	const fair = "yarn.resourcemanager.scheduler.class=org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.FairScheduler"
	scopes := map[string]Scope{
		"mrv1": MRv1, "yarn": YARN, "yarn2": YARN2, "capacity2": CapacityScheduler2,
		"either": MRv1.Or(CapacityScheduler), "stores": ReleasesWithKey("yarn.scheduler.configuration.store.class"),
	}
	for _, c := range []struct{ hadoop, items, want string }{
		{"1.2.1", "", "either mrv1"},
		{"0.23.1", "", "yarn"},
		{"2.7", "", "capacity2 either yarn yarn2"},
		{"3.3", fair, "stores yarn yarn2"},
	} {
		m, err := capacity.Resolve(capacity.Input{Release: c.hadoop, Files: conftest.Files(strings.Fields(c.items)...)})
		if err != nil {
			t.Fatal(err)
		}
		var ran []string
		for _, name := range slices.Sorted(maps.Keys(scopes)) {
			rule := lint.Rule{ID: name, Check: func(*lint.Pass) { ran = append(ran, name) }}
			lint.Run(m, AllOn(scopes[name], []lint.Rule{{ID: "without-check"}, rule}))
		}
		if !slices.Equal(ran, strings.Fields(c.want)) {
			t.Errorf("%s %s: ran %q, want %q", c.hadoop, c.items, ran, c.want)
		}
	}
}
