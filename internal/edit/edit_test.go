package edit

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/xmlconf"
)

// parse reads the site files among the texts, which may include the others.
func parse(texts map[string]string) capacity.Files {
	open := func(path string) ([]byte, error) {
		if text, ok := texts[path]; ok {
			return []byte(text), nil
		}
		return nil, fs.ErrNotExist
	}
	files := capacity.Files{}
	for name, text := range texts {
		if strings.HasSuffix(name, "-site.xml") {
			files[name] = xmlconf.Parse(name, []byte(text), xmlconf.Options{Open: open})
		}
	}
	return files
}

func first(d *xmlconf.Document) capacity.Setting {
	p := &d.Properties[0]
	return capacity.Setting{Key: p.Name, Value: p.Value, Origin: capacity.FromFile, Property: p}
}

func apply(files capacity.Files, changes ...capacity.Change) (Result, error) {
	plan, err := NewPlanner("", files).Plan(changes)
	if err != nil {
		return Result{}, err
	}
	return Apply(plan)
}

func texts(contents Contents) map[string]string {
	all := map[string]string{}
	for path, data := range contents {
		all[path] = string(data)
	}
	return all
}

func TestChanges(t *testing.T) {
	const yarn, mapred = capacity.YarnSite, capacity.MapredSite
	xml := conftest.XML
	before := map[string]string{yarn: xml("yarn.a=1", "yarn.b=2"), mapred: xml("mapreduce.a=3")}
	files := parse(before)
	a := first(files[yarn])
	type want = map[string]string
	for name, c := range map[string]struct {
		change capacity.Change
		want   want
	}{
		"set":            {capacity.Change{Setting: a, Value: "<5"}, want{yarn: xml("yarn.a=<5", "yarn.b=2")}},
		"rename and set": {capacity.Change{Setting: a, Key: "yarn.c", Value: "5"}, want{yarn: xml("yarn.c=5", "yarn.b=2")}},
		"remove":         {capacity.Change{Setting: a, Remove: true}, want{yarn: xml("yarn.b=2")}},
		"move": {
			capacity.Change{Setting: a, File: mapred},
			want{yarn: xml("yarn.b=2"), mapred: xml("mapreduce.a=3", "yarn.a=1")},
		},
		"add":          {capacity.Change{Key: "mapreduce.b", Value: "4"}, want{mapred: xml("mapreduce.a=3", "mapreduce.b=4")}},
		"same value":   {capacity.Change{Setting: a, Value: "1"}, nil},
		"remove unset": {capacity.Change{Key: "yarn.z", Remove: true}, nil},
		"new file": {
			capacity.Change{Key: "tez.a", Value: "1"},
			want{capacity.TezSite: string(xmlconf.NewFile(xmlconf.Pair{Name: "tez.a", Value: "1"}))},
		},
	} {
		result, err := apply(files, c.change)
		if got := texts(result.After); err != nil || !maps.Equal(got, c.want) {
			t.Errorf("%s: got %q (%v), want %q", name, got, err, c.want)
		}
		for path := range result.After {
			if got := string(result.Before[path]); got != before[path] {
				t.Errorf("%s: %s was %q, want %q", name, path, got, before[path])
			}
		}
	}
}

func TestOtherBytesStay(t *testing.T) {
	text := "\ufeff<configuration>\r\n\t<!-- why -->\r\n\t<property ><value>1</value><name>yarn.a</name></property></configuration>"
	files := parse(map[string]string{capacity.YarnSite: text})
	result, err := apply(files, capacity.Change{Setting: first(files[capacity.YarnSite]), Value: "22"})
	if got, want := string(result.After[capacity.YarnSite]), strings.Replace(text, ">1<", ">22<", 1); err != nil || got != want {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

func TestIncludedFile(t *testing.T) {
	include := `<configuration xmlns:xi="http://www.w3.org/2001/XInclude"><xi:include href="part.xml"/></configuration>`
	files := parse(map[string]string{capacity.YarnSite: include, capacity.MapredSite: include, "part.xml": conftest.XML("a=1")})
	fromYarn := capacity.Change{Setting: first(files[capacity.YarnSite]), Value: "2"}
	result, err := apply(files, fromYarn)
	if got := texts(result.After); err != nil || !maps.Equal(got, map[string]string{"part.xml": conftest.XML("a=2")}) {
		t.Errorf("got %q (%v)", got, err)
	}
	fromMapred := capacity.Change{Setting: first(files[capacity.MapredSite]), Value: "3"}
	if _, err := apply(files, fromYarn, fromMapred); err == nil {
		t.Error("one file was edited through two includes")
	}
}

func TestChangesThatCannotBeMade(t *testing.T) {
	files := parse(map[string]string{
		capacity.YarnSite:   "<configuration><property><name>yarn.a</name><value>1</value><final>true</final></property></configuration>",
		capacity.MapredSite: conftest.XML("mapreduce.a=1"),
	})
	files[capacity.MapredSite].Editable = false
	for _, c := range []struct {
		change capacity.Change
		want   string
	}{
		{capacity.Change{Setting: first(files[capacity.YarnSite]), File: capacity.CoreSite}, "final flag"},
		{capacity.Change{Key: capacity.SchedulerPrefix + "root.queues", Value: "a"}, "the one that Hadoop ships"},
		{capacity.Change{Key: "spark.executor.cores", Value: "2"}, "only the XML files"},
		{capacity.Change{Setting: first(files[capacity.MapredSite]), Value: "2"}, "only the XML files"},
		{capacity.Change{Key: "mapreduce.b", Value: "2"}, "only the XML files"},
	} {
		possible := capacity.Change{Key: "yarn.b", Value: "1"}
		if _, err := apply(files, possible, c.change); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v, want %q", c.change, err, c.want)
		}
	}
}

func TestWrite(t *testing.T) {
	result := Result{Before: Contents{"old": []byte("1")}, After: Contents{"old": []byte("2"), "new": []byte("3")}}
	for name, c := range map[string]struct {
		onDisk map[string]string
		writes bool
	}{
		"as read":        {map[string]string{"old": "1"}, true},
		"changed since":  {map[string]string{"old": "theirs"}, false},
		"appeared since": {map[string]string{"old": "1", "new": "theirs"}, false},
		"removed since":  {nil, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for path, text := range c.onDisk {
				if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			err := result.Write()
			want := c.onDisk
			if c.writes {
				want = texts(result.After)
			}
			got := Contents{}
			paths, _ := filepath.Glob("*")
			for _, path := range paths {
				got[path], _ = os.ReadFile(path)
			}
			if (err == nil) != c.writes || !maps.Equal(texts(got), want) {
				t.Errorf("got %q (%v), want %q", got, err, want)
			}
		})
	}
}
