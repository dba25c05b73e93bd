package input

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/internal/input/discovery"
	"caplint/xmlconf"
)

// tree writes files into a new directory. A text that starts with "-> " makes a link.
func tree(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o750)
		if target, isLink := strings.CutPrefix(text, "-> "); isLink && err == nil {
			err = os.Symlink(target, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(text), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func loadOne(t *testing.T, path string, options Options) Config {
	t.Helper()
	configs, err := Load(path, options)
	if err != nil || len(configs) != 1 {
		t.Fatalf("%d configurations, %v", len(configs), err)
	}
	return configs[0]
}

// A recordedCase holds files, with a character for each byte, and what Hadoop's own Configuration made of them.
type recordedCase struct {
	Name    string
	Files   map[string]string
	Answers []struct {
		Releases []string
		Loads    bool
		Values   map[string]*string
	}
}

func TestRecordedAnswers(t *testing.T) {
	data, err := os.ReadFile("testdata/recorded.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var c recordedCase
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		t.Run(c.Name, c.check)
	}
}

func (c recordedCase) check(t *testing.T) {
	read := func(path string) (data []byte, err error) {
		text, ok := c.Files[filepath.ToSlash(path)]
		if !ok {
			return nil, os.ErrNotExist
		}
		for _, r := range text {
			data = append(data, byte(r))
		}
		return data, nil
	}
	for _, answer := range c.Answers {
		for _, release := range answer.Releases {
			config, err := LoadFrom(".", read, Options{Release: release})
			if err != nil {
				t.Fatal(err)
			}
			m, err := capacity.Resolve(capacity.Input{Release: release, Files: config.Files})
			if err != nil || m.Loads != answer.Loads || m.Starts == capacity.Unknown {
				t.Fatalf("%s: %v, with refusals %+v", release, err, m.Refusals)
			}
			for key, want := range answer.Values {
				if s := m.Conf(capacity.ResourceManager).Get(key); s.Exists() != (want != nil) || want != nil && s.Value != *want {
					t.Errorf("%s: %s is %+v", release, key, s)
				}
			}
		}
	}
}

func TestDefaultRelease(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"1.2.1": {"mapred-site.xml": conftest.XML("mapred.job.tracker=a:1")},
		"3.5.0": {"mapred-site.xml": conftest.XML("mapred.job.tracker=a:1", "mapreduce.framework.name=yarn")},
	} {
		if c := loadOne(t, tree(t, files), Options{}); c.Release != want || c.ReleaseWhy == "" {
			t.Errorf("got %s (%s), want %s", c.Release, c.ReleaseWhy, want)
		}
	}
}

func TestWorkers(t *testing.T) {
	dir := tree(t, map[string]string{"yarn-site.xml": conftest.XML(), "workers": "\ufeffa\r\n# b\r\n\r\nc d # e\nA", "slaves": "a"})
	for release, want := range map[string]int{"3.3": 3, "2.7": 1} {
		if got := loadOne(t, dir, Options{Release: release}).Workers; got != want {
			t.Errorf("%s: %d workers, want %d", release, got, want)
		}
	}
}

func TestNoConfiguration(t *testing.T) {
	dir := tree(t, map[string]string{"README": "words", "pom.xml": "<project><configuration/></project>", "empty.yaml": ""})
	for _, name := range []string{".", "README", "pom.xml", "empty.yaml", "missing"} {
		if _, err := Load(filepath.Join(dir, name), Options{}); err == nil || !strings.Contains(err.Error(), filepath.Join(dir, name)) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestStaysWithinTheDirectory(t *testing.T) {
	include := func(href string) string { return `<c><include href="` + href + `"><fallback/></include></c>` }
	dir := tree(t, map[string]string{
		"outside.xml":              conftest.XML("k=1"),
		"include/yarn-site.xml":    include("../outside.xml"),
		"entity/yarn-site.xml":     `<!DOCTYPE c [<!ENTITY e SYSTEM "../outside.xml">]><c>&e;</c>`,
		"link/yarn-site.xml":       "-> ../outside.xml",
		"through/yarn-site.xml":    include("up/outside.xml"),
		"through/up":               "-> ..",
		"absent/yarn-site.xml":     include("../absent.xml"),
		"mount/yarn-site.xml":      "-> ..data/yarn-site.xml",
		"mount/..data":             "-> ..1",
		"mount/..1/yarn-site.xml":  conftest.XML("k=1"),
		"directory/yarn-site.xml":  include("sub"),
		"directory/sub/unread.xml": "",
		"loop/yarn-site.xml":       "-> yarn-site.xml",
	})
	// The numbers of properties read without and with the include root; -1 is our refusal.
	for name, want := range map[string][2]int{
		"include": {-1, 1}, "entity": {-1, 1}, "link": {-1, 1}, "through": {-1, 1}, "absent": {-1, 0},
		"mount": {1, 1}, "directory": {-1, -1}, "loop": {-1, -1},
	} {
		for i, root := range []string{"", dir} {
			d := loadOne(t, filepath.Join(dir, name), Options{IncludeRoot: root}).Files[capacity.YarnSite]
			got := len(d.Properties)
			if p := d.Failure(); p != nil && p.Ours && p.Code == "file-not-followed" {
				got = -1
			}
			if got != want[i] {
				t.Errorf("%s with root %q: got %d, want %d (%v)", name, root, got, want[i], d.Problems)
			}
		}
	}
}

func TestFileSizeLimit(t *testing.T) {
	dir := tree(t, map[string]string{"yarn-site.xml": ""})
	if err := os.Truncate(filepath.Join(dir, "yarn-site.xml"), xmlconf.MaxBytes+1); err != nil {
		t.Fatal(err)
	}
	p := loadOne(t, dir, Options{}).Files[capacity.YarnSite].Failure()
	if p == nil || p.Code != "input-limit" || !strings.Contains(p.Message, "64 MiB") {
		t.Errorf("got %+v", p)
	}
}

func TestDiscover(t *testing.T) {
	t.Chdir(tree(t, map[string]string{
		"a/yarn-site.xml": `<c><include href="part.xml"/></c>`, "a/part.xml": "", "a/hdfs-site.xml": "",
		"a/yarn-site.xml.new": "", "a/map.yaml": "",
		"a/inner/core-site.xml": "", "b/c/mapred-site.xml": "", "skip/yarn-site.xml": "", ".git/yarn-site.xml": "", "link": "-> a",
	}))
	for _, c := range []struct {
		paths     string
		recursive bool
		want      string
	}{
		{".", false, "a b/c"},
		{". ./a", true, "a a/inner b/c"},
		{"a/yarn-site.xml a/part.xml a/hdfs-site.xml skip/yarn-site.xml", false, "a"},
		{"a/yarn-site.xml.new a/map.yaml link -", false, "- a/map.yaml a/yarn-site.xml.new link"},
	} {
		places, err := discovery.Find(strings.Fields(c.paths), c.recursive, func(path string) bool { return path == "skip" })
		var got []string
		for _, p := range places {
			if p.Below == "" {
				got = append(got, p.Path)
			}
		}
		if want := strings.Fields(filepath.FromSlash(c.want)); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %v (%v), want %v", c.paths, got, err, want)
		}
	}
}
