package rules

import (
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/lint"
	"caplint/rules/internal/queues"
)

func TestShareWarnings(t *testing.T) {
	const (
		vectors = "yarn.scheduler.capacity.legacy-queue-mode.enabled=false "
		nested  = " root.b.queues=c root.b.c.capacity=[memory=30000,vcores=2]"
	)
	for _, c := range []struct{ hadoop, settings, want string }{
		{"3.3.6", "root.a.capacity=50 root.b.capacity=50 root.b.maximum-capacity=200", "capacity-out-of-range"},
		{"3.4.1", "root.a.capacity=50 root.b.capacity=50 root.b.maximum-capacity=-5", "capacity-out-of-range"},
		{"3.4.1", "root.a.capacity=50 root.b.capacity=50 root.b.maximum-capacity=-1", ""},
		{"3.3.6", "root.a.capacity=80 root.b.capacity=[memory=8192,vcores=2]", "capacity-sum-unchecked"},
		{"3.3.6", "root.a.capacity=50 root.b.capacity=[memory=8192,vcores=2]", ""},
		{"3.4.1", vectors + "root.a.capacity=50 root.b.capacity=40", "capacity-sum-unchecked"},
		{"3.4.1", vectors + "root.a.capacity=50 root.b.capacity=1w", ""},
		{"3.4.1", vectors + "root.a.capacity=100 root.b.capacity=[memory=8192,vcores=2]", ""},
		{"3.4.1", vectors + "root.a.capacity=50 root.b.capacity=5e1", "capacity-ignored"},
		{"3.4.1", "root.a.capacity=[memory=1024,vcores=1] root.b.capacity=[memory=30000,vcores=2]" + nested, "guarantees-scaled-down"},
		{"3.4.1", "root.a.capacity=[memory=1024,vcores=100] root.b.capacity=[memory=1024,vcores=100]", ""},
	} {
		m, err := capacity.Resolve(capacity.Input{
			Release: c.hadoop, Files: conftest.Files(strings.Fields("root.queues=a,b " + c.settings)...),
			Nodes: []capacity.Nodes{{Count: 2, Size: capacity.Resource{MemoryMB: 8192, VCores: 8}}},
		})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range lint.Run(m, linked(queues.ShareRules())) {
			if f.Severity != lint.Warning {
				t.Errorf("%s: %s is not a warning", c.settings, f.Message)
			}
			got = append(got, f.Rule)
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s on %s: got %v, want %q", c.settings, c.hadoop, got, c.want)
		}
	}
}
