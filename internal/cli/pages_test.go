package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"caplint/internal/conftest"
	"caplint/rules"
)

type reported struct {
	Rule, Severity, Message string
	Fixable                 bool
}

// TestRulePages runs each page's examples: the rule fires on the bad one and is silent on the good one.
func TestRulePages(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			page, ok := rules.PageOf(rule.ID)
			if !ok {
				t.Fatal("the rule has no page")
			}
			text, examples, _ := strings.Cut(page.Markdown, "\n## Bad\n")
			bad, good, ok := strings.Cut(examples, "\n## Good\n")
			if !ok || !strings.HasPrefix(text, "# "+rule.ID+"\n\n") || !strings.Contains(text, "\nReleases: ") {
				t.Fatal("the page lacks its title, its releases, or a Bad and a Good example")
			}
			fired := false
			findings := runExample(t, bad)
			for _, f := range findings {
				fired = fired || f.Rule == rule.ID
				if _, known := rules.PageOf(f.Rule); !known {
					t.Errorf("a finding has the code %s, which is no rule", f.Rule)
				}
			}
			if !fired {
				t.Errorf("the bad example does not fire the rule; it gives %+v", findings)
			}
			for _, f := range runExample(t, good) {
				if f.Rule == rule.ID || f.Severity == "error" {
					t.Errorf("the good example gives %+v", f)
				}
			}
		})
	}
}

func TestEveryPageHasOneRule(t *testing.T) {
	listed := map[string]int{}
	for _, rule := range rules.All() {
		listed[rule.ID]++
	}
	pages, err := filepath.Glob("../../rules/pages/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatal("no pages: ", err)
	}
	for _, page := range pages {
		if id := strings.TrimSuffix(filepath.Base(page), ".md"); listed[id] != 1 {
			t.Errorf("%s is listed %d times", id, listed[id])
		}
	}
}

var fence = regexp.MustCompile("(?ms)^```(\\w+) ?([^\n]*)\n(.*?)^```")

// writeExample enters a new directory that holds the example's files, and returns its command's arguments.
func writeExample(t *testing.T, markdown string) []string {
	t.Helper()
	t.Chdir(t.TempDir())
	t.Setenv("HADOOP_CONF_DIR", "")
	command := "caplint lint --hadoop 3.4.1"
	for _, block := range fence.FindAllStringSubmatch(markdown, -1) {
		language, file, content := block[1], block[2], block[3]
		if language == "sh" {
			command = content
			continue
		}
		if language == "properties" && strings.HasSuffix(file, ".xml") {
			content = conftest.XML(strings.FieldsFunc(content, func(r rune) bool { return r == '\n' })...)
		}
		writeFile(t, file, content)
	}
	return strings.Fields(command)[1:]
}

func runExample(t *testing.T, markdown string) []reported {
	t.Helper()
	return findingsFrom(t, writeExample(t, markdown))
}

func findingsFrom(t *testing.T, args []string) []reported {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if Run(append(args, "--format", "json"), nil, &stdout, &stderr) == exitFailed {
		t.Fatalf("%v failed: %s", args, &stderr)
	}
	var answer struct {
		Findings, Refusals []reported
		Job                struct{ Refusal *reported }
	}
	if err := json.Unmarshal(stdout.Bytes(), &answer); err != nil {
		t.Fatal(err)
	}
	if answer.Job.Refusal != nil {
		answer.Refusals = append(answer.Refusals, *answer.Job.Refusal)
	}
	return append(answer.Findings, answer.Refusals...)
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(content), 0o666)); err != nil {
		t.Fatal(err)
	}
}

// TestFixesOnRulePages mends each bad example that has a fix: the finding goes, no error comes, and a second run finds nothing to do.
func TestFixesOnRulePages(t *testing.T) {
	for _, rule := range rules.All() {
		t.Run(rule.ID, func(t *testing.T) {
			page, _ := rules.PageOf(rule.ID)
			_, examples, _ := strings.Cut(page.Markdown, "\n## Bad\n")
			bad, _, _ := strings.Cut(examples, "\n## Good\n")
			args := slices.Clip(writeExample(t, bad))
			before := findingsFrom(t, args)
			fixable := func(f reported) bool { return f.Rule == rule.ID && f.Fixable }
			if args[0] != "lint" || !slices.ContainsFunc(before, fixable) {
				return
			}
			for _, f := range findingsFrom(t, append(args, "--fix", "--unsafe-fixes")) {
				if fixable(f) || f.Severity == "error" && !slices.Contains(before, f) {
					t.Errorf("after the fix: %+v", f)
				}
			}
			var patch bytes.Buffer
			Run(append(args, "--diff", "--unsafe-fixes"), nil, &patch, io.Discard)
			if patch.Len() > 0 {
				t.Errorf("a second run would change more:\n%s", &patch)
			}
		})
	}
}
