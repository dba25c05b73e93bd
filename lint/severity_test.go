package lint_test

import (
	"testing"

	"caplint/lint"
)

func TestParseSeverity(t *testing.T) {
	for name, want := range map[string]lint.Severity{"info": lint.Info, "warning": lint.Warning, "error": lint.Error, "off": lint.Off} {
		if got, err := lint.ParseSeverity(name); err != nil || got != want || got.String() != name {
			t.Errorf("ParseSeverity(%q) = %v, %v", name, got, err)
		}
	}
	for _, name := range []string{"", "Error", "fatal"} {
		if got, err := lint.ParseSeverity(name); err == nil {
			t.Errorf("ParseSeverity(%q) = %v, want an error", name, got)
		}
	}
}

func TestRelevel(t *testing.T) {
	found := lint.Run(modelOf(t, "yarn.a=1"), []lint.Rule{
		ruleOn("kept", lint.Warning, "yarn.a"), ruleOn("raised", lint.Info, "yarn.a"), ruleOn("silenced", lint.Error, "yarn.a"),
	})
	expect(t, lint.Relevel(found, map[string]lint.Severity{"raised": lint.Error, "silenced": lint.Off}),
		"yarn-site.xml:2 warning kept", "yarn-site.xml:2 error raised")
	expect(t, lint.Relevel(found, nil), "yarn-site.xml:2 error silenced", "yarn-site.xml:2 warning kept", "yarn-site.xml:2 info raised")
}
