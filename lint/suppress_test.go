package lint_test

import (
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/lint"
)

const (
	propertyA = "<property><name>a</name><value>1</value></property>"
	propertyB = "<property><name>b</name><value>1</value></property>"
)

var (
	staleRule       = lint.Rule{ID: lint.StaleSuppression, Severity: lint.Warning}
	suppressedRules = []lint.Rule{ruleOn("x", lint.Warning, "a", "b", "unset"), ruleOn("y", lint.Error, "a"), {ID: "quiet"}, staleRule}
)

func siteOf(t *testing.T, body string) *capacity.Model {
	t.Helper()
	return resolve(t, capacity.Input{Files: yarnSite("<configuration>" + body + "</configuration>")})
}

func TestSuppression(t *testing.T) {
	for _, c := range []struct{ name, body, want string }{
		{"no comment", propertyA + propertyB, "x:unset y:a x:a x:b"},
		{"the next property", "<!-- caplint:ignore x a reason -->" + propertyA + propertyB, "x:unset y:a x:b"},
		{"not the one before", propertyA + "<!-- caplint:ignore x -->" + propertyB, "x:unset y:a x:a"},
		{"the property around it", strings.Replace(propertyA, "<value>", "<!-- caplint:ignore y --><value>", 1), "x:b x:unset x:a"},
		{"several rules", "<!-- caplint:ignore x, y: a reason -->" + propertyA + propertyB, "x:unset x:b"},
		{"the whole file", propertyA + propertyB + "<!-- caplint:ignore-file x -->", "y:a"},
		{"a mere mention", "<!-- do not write caplint:ignore x -->" + propertyA + propertyB, "x:unset y:a x:a x:b"},
	} {
		var got []string
		for _, f := range lint.Run(siteOf(t, c.body), suppressedRules) {
			got = append(got, f.Rule+":"+f.Setting.Key)
		}
		if !slices.Equal(got, strings.Fields(c.want)) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestStaleSuppression(t *testing.T) {
	for body, want := range map[string]string{
		"<!-- caplint:ignore -->" + propertyA:         "names no rule",
		"<!-- caplint:ignore z -->" + propertyA:       `there is no rule "z"`,
		propertyA + "<!-- caplint:ignore x -->":       "no property follows",
		"<!-- caplint:ignore-file quiet -->":          "quiet finds nothing in this file",
		"<!-- caplint:ignore x,quiet -->" + propertyA: "quiet finds nothing on a",
	} {
		stale := slices.DeleteFunc(lint.Run(siteOf(t, body), suppressedRules), func(f lint.Finding) bool { return f.Rule != staleRule.ID })
		if len(stale) != 1 || !strings.Contains(stale[0].Message, want) || !strings.HasPrefix(stale[0].Span.Content(), "<!--") {
			t.Errorf("%s: got %+v, want one finding on the comment that says %q", body, stale, want)
		}
	}
}

func TestStaleSuppressionNeedsItsRuleAndFilesThatLoad(t *testing.T) {
	const comment = "<!-- caplint:ignore-file x -->"
	expect(t, lint.Run(siteOf(t, comment), nil))
	expect(t, lint.Run(siteOf(t, comment+"<property>"), suppressedRules), "yarn-site.xml:1 error malformed-xml")
}

// A comment can silence only the rules that it names.
func FuzzSuppression(f *testing.F) {
	f.Add("caplint:ignore x, y: a reason")
	f.Add("caplint:ignore-file ,x")
	f.Add("caplint:ignore")
	f.Fuzz(func(t *testing.T, comment string) {
		if strings.Contains(comment, "--") {
			t.Skip("the text would end the comment")
		}
		m := siteOf(t, "<!-- "+comment+" -->"+propertyA)
		found := slices.ContainsFunc(lint.Run(m, suppressedRules), func(f lint.Finding) bool { return f.Rule == "y" })
		named := strings.Contains(comment, "caplint:ignore") && strings.Contains(comment, "y")
		if m.Loads && !found && !named {
			t.Errorf("%q silences y", comment)
		}
	})
}
