package lint_test

import (
	"fmt"
	"slices"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/xmlconf"
)

func resolve(t *testing.T, in capacity.Input) *capacity.Model {
	t.Helper()
	in.Release = "3.3.6"
	m, err := capacity.Resolve(in)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// modelOf takes its items as conftest.Files does, which puts each file's first property on line 2.
func modelOf(t *testing.T, items ...string) *capacity.Model {
	t.Helper()
	return resolve(t, capacity.Input{Files: conftest.Files(items...)})
}

func yarnSite(text string) capacity.Files {
	return capacity.Files{capacity.YarnSite: xmlconf.Parse(capacity.YarnSite, []byte(text), xmlconf.Options{})}
}

func setting(m *capacity.Model, key string) capacity.Setting {
	return m.Conf(capacity.ResourceManager).Get(key)
}

// ruleOn returns a rule that reports each of the keys.
func ruleOn(id string, severity lint.Severity, keys ...string) lint.Rule {
	return lint.Rule{ID: id, Severity: severity, Check: func(p *lint.Pass) {
		for _, key := range keys {
			p.Report(lint.Finding{Setting: setting(p.Model, key)})
		}
	}}
}

func place(f lint.Finding) string {
	at := f.Span.Position()
	return fmt.Sprintf("%s:%d", at.File, at.Line)
}

// expect compares the findings with lines of the form "FILE:LINE SEVERITY RULE".
func expect(t *testing.T, findings []lint.Finding, want ...string) {
	t.Helper()
	var got []string
	for _, f := range findings {
		got = append(got, fmt.Sprint(place(f), " ", f.Severity, " ", f.Rule))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestReportFillsInOnlyWhatIsZero(t *testing.T) {
	rule := lint.Rule{ID: "own", Severity: lint.Warning, Check: func(p *lint.Pass) {
		p.Report(lint.Finding{Setting: setting(p.Model, "yarn.a")})
		p.Report(lint.Finding{Setting: setting(p.Model, "yarn.b"), Rule: "other", Severity: lint.Info})
		p.ReportRefusal(capacity.Refusal{Setting: setting(p.Model, "yarn.c"), Code: "refused"})
	}}
	expect(t, lint.Run(modelOf(t, "yarn.a=1", "yarn.b=1", "yarn.c=1"), []lint.Rule{rule}),
		"yarn-site.xml:2 warning own", "yarn-site.xml:3 info other", "yarn-site.xml:4 error refused")
}

func TestRefusalsNeedNoRule(t *testing.T) {
	m := modelOf(t, "root.queues=a", "root.a.capacity=90")
	expect(t, lint.Run(m, nil), "capacity-scheduler.xml:3 error capacity-sum")
}

func TestFileProblemsNeedTheirRule(t *testing.T) {
	worker := yarnSite("<configuration>\n\n<property><name>yarn.a</name></property></configuration>")
	m := resolve(t, capacity.Input{Files: conftest.Files(), Nodes: []capacity.Nodes{{Count: 1, Files: worker}}})
	expect(t, lint.Run(m, nil))
	expect(t, lint.Run(m, []lint.Rule{{ID: ruleid.IncompleteProperty, Severity: lint.Info}}), "yarn-site.xml:3 info incomplete-property")
}

func TestNoCheckRunsOnFilesThatDoNotLoad(t *testing.T) {
	m := resolve(t, capacity.Input{Files: yarnSite("<configuration>")})
	expect(t, lint.Run(m, []lint.Rule{ruleOn("check", lint.Warning, "yarn.a")}), "yarn-site.xml:1 error malformed-xml")
}

func TestFlagged(t *testing.T) {
	const refused = capacity.SchedulerPrefix + "root.a.capacity"
	m := modelOf(t, "root.queues=a", "root.a.capacity=90")
	fails, warns := ruleOn("fails", lint.Error, "failed"), ruleOn("warns", lint.Warning, "warned")
	notes, stranger := ruleOn("notes", lint.Info, "noted"), ruleOn("stranger", lint.Error, "strange")
	for severity, want := range map[lint.Severity][]string{
		lint.Info: {refused, "failed", "warned"}, lint.Warning: {refused, "failed", "warned"}, lint.Error: {refused, "failed"},
	} {
		var got []string
		observer := lint.Rule{ID: "observer", Severity: severity, GivesWayTo: []*lint.Rule{&fails, &warns, &notes}}
		observer.Check = func(p *lint.Pass) {
			p.Report(lint.Finding{Setting: setting(p.Model, "own")})
			keys := []string{refused, "failed", "warned", "noted", "own", "strange"}
			got = slices.DeleteFunc(keys, func(key string) bool { return !p.Flagged(key) })
		}
		for _, rules := range [][]lint.Rule{{stranger, fails, warns, notes, observer}, {observer, warns, fails}, {observer}} {
			found := lint.Run(m, rules)
			if !slices.Equal(got, want) || len(found) != len(rules)+1 {
				t.Errorf("%s among %d rules: %d findings, flagged %q, want %q", severity, len(rules), len(found), got, want)
			}
		}
	}
}

func TestSharedBuildsOncePerRunAndType(t *testing.T) {
	type first int
	type second int
	builds := 0
	var got []int
	rule := lint.Rule{ID: "shares", Check: func(p *lint.Pass) {
		a := lint.Shared(p, func(*capacity.Model) first { builds++; return first(builds) })
		b := lint.Shared(p, func(*capacity.Model) second { builds++; return second(builds) })
		got = append(got, int(a), int(b))
	}}
	m := modelOf(t)
	lint.Run(m, []lint.Rule{rule, rule})
	lint.Run(m, []lint.Rule{rule})
	if want := []int{1, 2, 1, 2, 3, 4}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestFindingsAreSortedWithoutRepeats(t *testing.T) {
	found := lint.Run(modelOf(t, "yarn.a=1", "yarn.b=1", "core=1"), []lint.Rule{
		ruleOn("b", lint.Warning, "yarn.b", "yarn.a", "yarn.a"),
		ruleOn("a", lint.Warning, "yarn.a"),
		ruleOn("z", lint.Error, "yarn.a"),
		ruleOn("c", lint.Info, "core"),
	})
	expect(t, found, "core-site.xml:2 info c",
		"yarn-site.xml:2 error z", "yarn-site.xml:2 warning a", "yarn-site.xml:2 warning b", "yarn-site.xml:3 warning b")
}

func TestLocate(t *testing.T) {
	m := modelOf(t, "yarn.a=one", "yarn.b=two", "mapreduce.c=three")
	a, b, unset := setting(m, "yarn.a"), setting(m, "yarn.b"), setting(m, "mapreduce.unset")
	for _, c := range []struct {
		name           string
		model          *capacity.Model
		finding        lint.Finding
		place, content string
	}{
		{"its own span", m, lint.Finding{Setting: a, Span: b.Property.NameSpan}, "yarn-site.xml:3", "yarn.b"},
		{"the setting's value", m, lint.Finding{Setting: a, Related: []capacity.Setting{b}}, "yarn-site.xml:2", "one"},
		{"a related setting", m, lint.Finding{Setting: unset, Related: []capacity.Setting{unset, b, a}}, "yarn-site.xml:3", "two"},
		{"the key's usual file", m, lint.Finding{Setting: unset}, "mapred-site.xml:1", ""},
		{"yarn-site.xml", modelOf(t, "core=1", "yarn.a=1"), lint.Finding{Setting: unset}, "yarn-site.xml:1", ""},
		{"any file", modelOf(t, "core=1"), lint.Finding{Setting: unset}, "core-site.xml:1", ""},
		{"no file", modelOf(t), lint.Finding{Setting: unset}, ":0", ""},
	} {
		f := lint.Locate(c.finding, c.model)
		if place(f) != c.place || f.Span.Content() != c.content {
			t.Errorf("%s: got %q at %s, want %q at %s", c.name, f.Span.Content(), place(f), c.content, c.place)
		}
	}
}

func TestIdentity(t *testing.T) {
	f := lint.Finding{Rule: "a", Setting: capacity.Setting{Key: "b"}, Subject: "c"}
	edited := f
	edited.Message, edited.Setting.Value, edited.Span = "reworded", "2", xmlconf.Span{Start: 7}
	if edited.Identity() != f.Identity() {
		t.Error("moving and rewording a finding changed its identity")
	}
	for _, other := range []lint.Finding{
		{Rule: "x", Setting: f.Setting, Subject: "c"},
		{Rule: "a", Setting: f.Setting, Subject: "x"},
		{Rule: "a", Subject: "c"},
		{Rule: "a", Subject: "bc"},
	} {
		if other.Identity() == f.Identity() {
			t.Errorf("%+v has the identity of another finding", other)
		}
	}
}
