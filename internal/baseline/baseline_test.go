package baseline

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/lint"
)

func finding(rule, key, subject string, severity lint.Severity) lint.Finding {
	return lint.Finding{Rule: rule, Setting: capacity.Setting{Key: key}, Subject: subject, Severity: severity}
}

func TestFilter(t *testing.T) {
	accepted := finding("rule", "key", "subject", lint.Warning)
	reworded := accepted
	reworded.Message = "other numbers"
	b := New("baseline.json")
	b.Accept("prod", []lint.Finding{accepted})
	for name, c := range map[string]struct {
		config   string
		findings []lint.Finding
		left     int
	}{
		"accepted":        {"prod", []lint.Finding{accepted}, 0},
		"reworded":        {"./prod/", []lint.Finding{reworded}, 0},
		"less severe":     {"prod", []lint.Finding{finding("rule", "key", "subject", lint.Info)}, 0},
		"more severe":     {"prod", []lint.Finding{finding("rule", "key", "subject", lint.Error)}, 1},
		"once more":       {"prod", []lint.Finding{accepted, accepted}, 1},
		"another rule":    {"prod", []lint.Finding{finding("other", "key", "subject", lint.Warning)}, 1},
		"another key":     {"prod", []lint.Finding{finding("rule", "other", "subject", lint.Warning)}, 1},
		"another subject": {"prod", []lint.Finding{finding("rule", "key", "other", lint.Warning)}, 1},
		"another config":  {"test", []lint.Finding{accepted}, 1},
	} {
		if left := b.Filter(c.config, c.findings); len(left) != c.left {
			t.Errorf("%s: %d findings are left, want %d", name, len(left), c.left)
		}
	}
}

func TestAcceptReplacesOneConfig(t *testing.T) {
	findings := []lint.Finding{finding("rule", "key", "", lint.Error)}
	b := New("baseline.json")
	b.Accept("prod", findings)
	b.Accept("test", findings)
	b.Accept("prod", nil)
	if prod, test := b.Filter("prod", findings), b.Filter("test", findings); len(prod) != 1 || len(test) != 0 {
		t.Errorf("left %d in prod and %d in test, want 1 and 0", len(prod), len(test))
	}
}

func TestSaveAndRead(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "baseline.json")
	repeated := finding("b", "key", "", lint.Error)
	findings := []lint.Finding{repeated, finding("a", "", "-Dpassword=hunter2", lint.Info), repeated}
	b := New(path)
	b.Accept(filepath.Join(dir, "sites", "prod"), findings)
	if err := b.Save(); err != nil {
		t.Fatal(err)
	}
	data, err := os.ReadFile(path)
	want := `{"version":1,"findings":[` +
		`{"config":"sites/prod","rule":"a","subject":"-Dpassword=********","severity":"info","count":1},` +
		`{"config":"sites/prod","rule":"b","property":"key","severity":"error","count":2}]}`
	if got := strings.Join(strings.Fields(string(data)), ""); err != nil || got != want {
		t.Errorf("got %s (%v), want %s", got, err, want)
	}

	t.Chdir(dir)
	again, err := Read("baseline.json")
	if err != nil {
		t.Fatal(err)
	}
	if left := again.Filter("sites/prod", findings); len(left) != 0 {
		t.Errorf("from another directory, %+v are left", left)
	}
}

func TestRead(t *testing.T) {
	t.Chdir(t.TempDir())
	read := func(text string) (*Baseline, error) {
		if err := os.WriteFile("baseline.json", []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return Read("baseline.json")
	}
	b, err := read("\ufeff" + `{"version": 1, "findings": [{"config": "-", "rule": "a", "severity": "error"}]}`)
	if err != nil || len(b.Filter("-", []lint.Finding{finding("a", "", "", lint.Error)})) != 0 {
		t.Errorf("an entry with no count, after a byte order mark, hides nothing (%v)", err)
	}
	for text, want := range map[string]string{
		"": "not a caplint baseline", "{}": "its version is 0", `{"version": 2}`: "its version is 2",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
	if _, err := Read("."); err == nil || !strings.Contains(err.Error(), "not a plain file") {
		t.Errorf("a directory: %v", err)
	}
	if _, err := Read("missing.json"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file: %v", err)
	}
}

func TestAHugeListIsRefusedAtItsFirstBadEntry(t *testing.T) {
	data := []byte(`{"version": 1, "findings": [` + strings.Repeat("{},", 300_000) + "{}]}")
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	_, err := parse("b.json", data)
	runtime.ReadMemStats(&after)
	used := after.TotalAlloc - before.TotalAlloc
	if err == nil || !strings.Contains(err.Error(), "finding 1 names no rule") || used > 5*uint64(len(data)) {
		t.Errorf("got %v, with %d bytes allocated for %d", err, used, len(data))
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(`{"version": 1, "findings": [{"config": ".", "rule": "a", "severity": "error", "count": 9223372036854775807}]}`))
	f.Add([]byte(`{"version": 1, "findings": null}`))
	f.Add([]byte(`{"version": 1, "findings": {"rule": [1]}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		b, err := parse("b.json", data)
		if err != nil {
			return
		}
		for _, counts := range b.configs {
			for k, count := range counts {
				if k.Rule == "" || count < 1 {
					t.Errorf("%q gives %v %d times", data, k, count)
				}
			}
		}
	})
}
