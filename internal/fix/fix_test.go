package fix

import (
	"errors"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/internal/edit"
	"caplint/lint"
	"caplint/xmlconf"
)

const (
	minimum = "yarn.scheduler.minimum-allocation-mb"
	maximum = "yarn.scheduler.maximum-allocation-mb"
	// obsolete is read by MRv1 alone.
	obsolete = "mapred.capacity-scheduler.init-poll-interval"
)

// A proposal stands in for a rule: while the key has the value, it asks for the change.
type proposal struct {
	key, value string
	change     capacity.Change
}

// newFixer returns a Fixer of a yarn-site.xml that holds the pairs, and the model of that file.
func newFixer(t *testing.T, pairs []string, proposals ...proposal) (Fixer, *capacity.Model) {
	t.Helper()
	f := Fixer{
		Dir: ".",
		Resolve: func(release string, edited edit.Contents) (*capacity.Model, error) {
			data, ok := edited[capacity.YarnSite]
			if !ok {
				data = []byte(conftest.XML(pairs...))
			}
			d := xmlconf.Parse(capacity.YarnSite, data, xmlconf.Options{})
			return capacity.Resolve(capacity.Input{Release: release, Files: capacity.Files{capacity.YarnSite: d}})
		},
		Lint: func(m *capacity.Model) (findings []lint.Finding) {
			for _, p := range proposals {
				if s := m.Conf(capacity.ResourceManager).Get(p.key); s.IsSet() && s.Value == p.value {
					p.change.Setting = s
					changes := []capacity.Change{p.change}
					findings = append(findings, lint.Finding{Rule: "test", Message: p.value, Setting: s, Changes: changes})
				}
			}
			return findings
		},
	}
	m, err := f.Resolve("3.3.6", nil)
	if err != nil {
		t.Fatal(err)
	}
	return f, m
}

func TestRun(t *testing.T) {
	set := func(key, from, to string) proposal { return proposal{key, from, capacity.Change{Value: to}} }
	remove := func(key, value string) proposal { return proposal{key, value, capacity.Change{Remove: true}} }
	for name, c := range map[string]struct {
		before, after   []string
		proposals       []proposal
		unsafe          bool
		fixed, withheld int
	}{
		"the safe fix is picked out": {
			before:    []string{minimum + "=512", maximum + "=8192"},
			proposals: []proposal{remove(minimum, "512"), remove(maximum, "8192")},
			after:     []string{minimum + "=512"}, fixed: 1, withheld: 1,
		},
		"removing a default is safe": {
			before:    []string{minimum + "=1024", maximum + "=4096"},
			proposals: []proposal{remove(minimum, "1024")},
			after:     []string{maximum + "=4096"}, fixed: 1,
		},
		"a plug-in may read an unknown key": {
			before:    []string{"com.example.key=1"},
			proposals: []proposal{remove("com.example.key", "1")},
			withheld:  1,
		},
		"another release may read a key": {
			before:    []string{obsolete + "=1"},
			proposals: []proposal{remove(obsolete, "1")},
			withheld:  1,
		},
		"a fix that leaves its finding is not made": {
			before:    []string{minimum + "=128", minimum + "=128"},
			proposals: []proposal{remove(minimum, "128")}, unsafe: true,
			withheld: 1,
		},
		"one fix uncovers another": {
			before:    []string{minimum + "=128"},
			proposals: []proposal{set(minimum, "256", "512"), set(minimum, "128", "256")}, unsafe: true,
			after: []string{minimum + "=512"}, fixed: 1,
		},
		"fixes that undo each other end": {
			before:    []string{minimum + "=128"},
			proposals: []proposal{set(minimum, "128", "256"), set(minimum, "256", "128")}, unsafe: true,
			after: []string{minimum + "=128"}, withheld: 1,
		},
		"a rename goes before a new value": {
			before:    []string{"typo=512"},
			proposals: []proposal{set("typo", "512", "1"), {"typo", "512", capacity.Change{Key: minimum}}}, unsafe: true,
			after: []string{minimum + "=512"}, fixed: 2,
		},
	} {
		f, m := newFixer(t, c.before, c.proposals...)
		f.Unsafe = c.unsafe
		out, err := f.Run(m)
		if err != nil || out.Fixed != c.fixed || out.Left != c.withheld {
			t.Errorf("%s: fixed %d and withheld %d (%v), want %d and %d", name, out.Fixed, out.Left, err, c.fixed, c.withheld)
		}
		var want [2]string
		if c.after != nil {
			want = [2]string{conftest.XML(c.before...), conftest.XML(c.after...)}
		}
		if got := [2]string{string(out.Before[capacity.YarnSite]), string(out.After[capacity.YarnSite])}; got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestRunReportsAFailureToResolve(t *testing.T) {
	f, m := newFixer(t, []string{obsolete + "=1"}, proposal{obsolete, "1", capacity.Change{Remove: true}})
	failure := errors.New("unreadable")
	f.Resolve = func(string, edit.Contents) (*capacity.Model, error) { return nil, failure }
	if out, err := f.Run(m); !errors.Is(err, failure) || len(out.After) > 0 {
		t.Errorf("got %q (%v)", out.After, err)
	}
}

func TestPrune(t *testing.T) {
	for name, c := range map[string]struct {
		change    capacity.Change
		overrides map[string]string
		kept      bool
	}{
		"possible":      {change: capacity.Change{Value: "256"}, kept: true},
		"no difference": {change: capacity.Change{Value: "512"}},
		"impossible":    {change: capacity.Change{File: capacity.SparkDefaults}},
		"under -D":      {change: capacity.Change{Value: "256"}, overrides: map[string]string{maximum: "4096"}},
	} {
		f, m := newFixer(t, []string{minimum + "=512"}, proposal{minimum, "512", c.change})
		m.Input.Overrides = c.overrides
		findings := f.Lint(m)
		Prune(findings, m)
		if kept := len(findings[0].Changes) > 0; kept != c.kept {
			t.Errorf("%s: kept is %v", name, kept)
		}
	}
}
