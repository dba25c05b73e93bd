package input

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/internal/input/properties"
)

func loadText(t *testing.T, text string) Config {
	t.Helper()
	return loadOne(t, "-", Options{Stdin: strings.NewReader(text)})
}

// embeddedSamples returns files that all hold the same two queues and node size.
func embeddedSamples(t testing.TB) map[string]string {
	t.Helper()
	paths, _ := filepath.Glob("testdata/embedded/*")
	samples := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		samples[filepath.Base(path)] = string(data)
	}
	if len(samples) == 0 {
		t.Fatal("no samples")
	}
	return samples
}

// settings lists a configuration's values as they stand in the file, so that a wrong position shows.
func settings(c Config) (lines []string) {
	for file, d := range c.Files {
		for _, p := range d.Problems {
			lines = append(lines, p.Message)
		}
		for _, p := range d.Properties {
			if p.HasValue {
				lines = append(lines, fmt.Sprint(file, " ", p.Name, "=", p.Value, " at ", p.ValueSpan.Content()))
			}
		}
	}
	slices.Sort(lines)
	return lines
}

func TestEmbeddedConfigs(t *testing.T) {
	want := []string{
		"capacity-scheduler.xml yarn.scheduler.capacity.root.adhoc.capacity=40 at 40",
		"capacity-scheduler.xml yarn.scheduler.capacity.root.etl.capacity=60 at 60",
		"capacity-scheduler.xml yarn.scheduler.capacity.root.queues=etl,adhoc at etl,adhoc",
		"yarn-site.xml yarn.nodemanager.resource.memory-mb=12288 at 12288",
	}
	for name, text := range embeddedSamples(t) {
		windows := strings.ReplaceAll(text, "\n", "\r\n")
		forms := map[string]string{"as it is": text, "CRLF and BOM": "\ufeff" + windows, "no last line end": strings.TrimSpace(text)}
		if !strings.HasSuffix(name, ".xml") {
			forms["UTF-16"], _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(windows)
		}
		for form, text := range forms {
			if got := settings(loadText(t, text)); !slices.Equal(got, want) {
				t.Errorf("%s, %s: got %q", name, form, got)
			}
		}
		if got := settings(loadOne(t, filepath.Join("testdata", "embedded", name), Options{})); !slices.Equal(got, want) {
			t.Errorf("%s, by name: got %q", name, got)
		}
	}
}

func TestSeveralConfigurations(t *testing.T) {
	configMap := func(name, file string) string {
		return "---\nkind: ConfigMap\nmetadata: {name: " + name + "}\ndata:\n  # caplint:ignore " + name +
			"\n  " + file + ": '" + property + "'\n"
	}
	text := configMap("prod", "yarn-site.xml") + configMap("test", "yarn-site.xml") + configMap("hive", "core-site.xml")
	configs, err := Load("-", Options{Stdin: strings.NewReader(text)})
	var got []string
	for _, c := range configs {
		got = append(got, c.Path+c.Files[capacity.YarnSite].Comments[0].Text)
	}
	if want := []string{"-#prod caplint:ignore prod", "-#test caplint:ignore test"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

const property = "<property><name>yarn.a</name><value>1</value></property>"

func TestStandaloneFile(t *testing.T) {
	mostlyQueues := conftest.XML("yarn.scheduler.capacity.root.queues=a", "yarn.scheduler.capacity.root.a.capacity=1", "yarn.a=1")
	if c := loadText(t, mostlyQueues); len(c.Files) != 1 || c.Files[capacity.CapacityScheduler] == nil {
		t.Errorf("a scheduler's file became %v", c.Files)
	}
	if c := loadText(t, "# Spark\nspark.executor.memory 4g\n"); c.Files[capacity.SparkDefaults] == nil {
		t.Errorf("Spark's file became %v", c.Files)
	}
	dir := tree(t, map[string]string{"yarn-site.xml.new": conftest.XML("mapreduce.a=1"), "mapred-site.xml": conftest.XML()})
	if c := loadOne(t, filepath.Join(dir, "yarn-site.xml.new"), Options{}); len(c.Files) != 1 || !c.Files[capacity.YarnSite].Editable {
		t.Errorf("a renamed file became %v", c.Files)
	}
}

func TestValuesThatADeploymentFillsIn(t *testing.T) {
	for text, known := range map[string]bool{
		"- {Classification: yarn-site, Properties: {yarn.a: !Ref Size}}":                  false,
		"- {Classification: yarn-site, Properties: {yarn.a: !Sub '1'}}":                   true,
		`[{"Classification": "yarn-site", "Properties": {"yarn.a": {"Ref": "Size"}}}]`:    false,
		`{"yarn-site": {"yarn.a": "%HOSTGROUP::master%:8030"}}`:                           false,
		`{"yarn-site": {"yarn.a": "{{log_dir}}/yarn"}}`:                                   false,
		"YARN_CONF_yarn_a=${SIZE:-1}":                                                     false,
		"export YARN_CONF_yarn_a=\"${yarn.b}\" # a note":                                  true,
		"env:\n- {name: YARN_CONF_yarn_a, valueFrom: {fieldRef: {fieldPath: a}}}":         false,
		"base: &base {yarn.a: !Ref Size}\nx:\n  yarn-site:\n    <<: [*base, {yarn.b: 1}]": false,
	} {
		properties := loadText(t, text).Files[capacity.YarnSite].Properties
		if p := properties[len(properties)-1]; p.Name != "yarn.a" || (p.Needs == "") != known {
			t.Errorf("%s: got %+v", text, p)
		}
	}
}

func TestMalformedFiles(t *testing.T) {
	aliases := "a0: &a0 [yarn.]\n"
	for i := 1; i < 10; i++ {
		aliases += fmt.Sprintf("a%d: &a%d [%s]\n", i, i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 10))
	}
	for text, want := range map[string]string{
		"{\"yarn-site\": {\n\"a\": 1,\n}}":                                  "malformed-input 2 no comma",
		"{\"yarn-site\": {\n\"a\": 1":                                       "malformed-input 2 ends too soon",
		"data:\n\tyarn-site.xml: x":                                         "malformed-input 2 tabs",
		"yarn-site: &a [*a]":                                                "malformed-input 1 its own anchor",
		"A=1\nYARN_CONF_a=\"1\n":                                            "malformed-input 2 quote",
		"data:\n{{- if .x }}\n  yarn-site.xml: {{ .y }} z\n":                "unrendered-template 2 template",
		"data:\n  yarn-site.xml: |\n    <c>\n      <a>&</a>\n":              "malformed-xml 4 bare &",
		"data:\n  yarn-site.xml: <include href='/etc/yarn.xml'/>":           "file-not-followed 2 not part of the input",
		"```yaml\nyarn-site: {}\n```":                                       "malformed-input 1 Markdown",
		aliases:                                                             "input-limit 7 aliases",
		`{"yarn-site":` + strings.Repeat("[", 200):                          "input-limit 1 nesting",
		"yarn-site: " + strings.Repeat("[", 200) + strings.Repeat("]", 200): "input-limit 1 nesting",
		"yarn-site: [" + strings.Repeat("1,", 500_001):                      "input-limit 1 items",
	} {
		parts := strings.SplitN(want, " ", 3)
		p := loadText(t, text).Files[capacity.YarnSite].Failure()
		if p == nil || p.Code != parts[0] || fmt.Sprint(p.Span.Position().Line) != parts[1] || !strings.Contains(p.Message, parts[2]) {
			t.Errorf("%.60q: got %v at %v, want %s", text, p, p.Span.Position(), want)
		}
	}
}

const (
	nodesJSON = `{"nodes": {"node": [
		{"state": "RUNNING", "usedMemoryMB": 1024, "availMemoryMB": 7168, "usedVirtualCores": 9, "availableVirtualCores": -1},
		{"state": "LOST", "usedMemoryMB": 0, "availMemoryMB": 0},
		{"state": "RUNNING", "nodeLabels": ["gpu"], "totalResource": {"memory": 4096, "vCores": 2,
			"resourceInformations": {"resourceInformation": [{"name": "vcores", "value": 2}, {"name": "yarn.io/gpu", "value": 4}]}}},
		{"state": "RUNNING", "totalResource": {"memory": 8192, "vCores": 8}}]}}`
	nodesXML = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?><nodes>
		<node><state>RUNNING</state><totalResource><memory>8192</memory><vCores>8</vCores></totalResource></node>
		<node><state>RUNNING</state><totalResource><memory>8192</memory><vCores>8</vCores></totalResource></node>
		<node><state>RUNNING</state><nodeLabels>gpu</nodeLabels><totalResource><memory>4096</memory><vCores>2</vCores><resourceInformations>
		<resourceInformation><name>yarn.io/gpu</name><value>4</value></resourceInformation>
		</resourceInformations></totalResource></node></nodes>`
)

func TestLoadNodes(t *testing.T) {
	for _, text := range []string{nodesJSON, nodesXML} {
		groups, err := LoadNodes("-", Options{Stdin: strings.NewReader(text)})
		got := ""
		for _, g := range groups {
			got += fmt.Sprintln(g.Count, g.Size.MemoryMB, g.Size.VCores, g.Size.Get("yarn.io/gpu"), g.Label)
		}
		if want := "2 8192 8 0 \n1 4096 2 4 gpu\n"; err != nil || got != want {
			t.Errorf("got %q (%v), want %q", got, err, want)
		}
	}
	for _, text := range []string{`{"nodes": null}`, `{"node": {"state": "RUNNING"}}`, `{"node": {"availMemoryMB": "a"}}`, `{"nodes"`} {
		if _, err := LoadNodes("-", Options{Stdin: strings.NewReader(text)}); err == nil {
			t.Errorf("%s is taken for nodes", text)
		}
	}
}

func FuzzLoad(f *testing.F) {
	for _, text := range embeddedSamples(f) {
		f.Add(text)
	}
	f.Add("spark.a = x\\\n y\\u0041\n# caplint:ignore a")
	f.Add("export YARN_CONF_a=\"1\\\"\" # b\nYARN_SITE.XML_b='${C}'")
	f.Add("data:\n{{- if .x }}\n  yarn-site.xml: |\n    <c>{{ .y }}</c>\n{{- end }}\n  spark-defaults.conf: spark.a {{ .z }}")
	f.Add("ReleaseLabel: emr-6.1.0\nCoreInstanceGroup: {Configurations: [{Classification: yarn-site, Properties: {yarn.a: $b}}]}")
	f.Add("a: {env_file: b, environment: [YARN_CONF_a=$$b]}")
	f.Add(nodesJSON)
	f.Add(nodesXML)
	f.Fuzz(func(t *testing.T, text string) {
		if groups, err := LoadNodes("-", Options{Stdin: strings.NewReader(text)}); err == nil && groups[0].Count < 1 {
			t.Errorf("an empty group: %+v", groups)
		}
		configs, _ := Load("-", Options{Stdin: strings.NewReader(text)})
		configs = append(configs, Config{Files: capacity.Files{capacity.SparkDefaults: properties.ParseSparkDefaults("f", []byte(text))}})
		for _, c := range configs {
			for _, d := range c.Files {
				for _, p := range d.Properties {
					if len(p.NameSpan.Content())+len(p.ValueSpan.Content()) > 2*len(p.Span.Content()) {
						t.Errorf("the spans of %q are out of place", p.Name)
					}
				}
				for _, p := range d.Problems {
					if p.Span.Position().Line < 1 || len(p.Span.Content()) > len(p.Span.Source.Text) {
						t.Errorf("%+v has no place", p)
					}
				}
			}
		}
	})
}
