package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"

	"caplint/internal/cli"
)

var (
	consoleBlock = regexp.MustCompile("(?ms)^```console\n(.*?)^```")
	relativeLink = regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
)

func output(args ...string) string {
	var both bytes.Buffer
	cli.Run(args, strings.NewReader(""), &both, &both)
	return both.String()
}

// TestDocs runs each "$ caplint" line of a console block from the repository's root, and wants the output shown below it.
func TestDocs(t *testing.T) {
	t.Chdir("../..")
	pages, err := filepath.Glob("docs/*.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, page := range append(pages, "README.md") {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		keepCurrent(t, page, consoleBlock.ReplaceAllStringFunc(string(text), func(block string) string {
			current := "```console\n"
			for line := range strings.Lines(block) {
				if args, ok := strings.CutPrefix(line, "$ caplint "); ok {
					current += line + output(strings.Fields(args)...)
				} else if strings.HasPrefix(line, "$ ") {
					t.Errorf("%s: a console block may run caplint only, not %s", page, line)
				}
			}
			return current + "```"
		}))
		for _, link := range relativeLink.FindAllStringSubmatch(string(text), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(page), link[1])); err != nil {
				t.Errorf("%s: broken link: %v", page, err)
			}
		}
	}
}

func TestRuleIndex(t *testing.T) {
	ruleCell := regexp.MustCompile("(?m)^\\| `([\\w-]+)`")
	table := ruleCell.ReplaceAllString(output("rules", "--format", "markdown"), "| [$1](../rules/pages/$1.md)")
	keepCurrent(t, "../../docs/rules.md", `# Rules

Each rule's page says why it exists and for which releases, with a bad and a good example that the tests run.
`+"`caplint explain RULE` prints the same page, and `make docs` writes this list."+` The level is the usual one:
a rule may report a milder or a graver case at another.

`+table)
}

func keepCurrent(t *testing.T, path, want string) {
	t.Helper()
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	have, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if string(have) != want {
		t.Errorf("%s is out of date; run make docs\n%s", path, udiff.Unified(path, "now", string(have), want))
	}
}
