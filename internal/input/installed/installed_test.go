package installed

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestStatements(t *testing.T) {
	for text, want := range map[string]string{
		"hadoop_version: '3.3.6'":                              "hadoop 3.3.6",
		"\uFEFFARG HADOOP_VERSION=3.3.6\r\n":                   "hadoop 3.3.6",
		"ENV SPARK_VERSION 3.5.1":                              "spark 3.5.1",
		"hadoopVersion: 2.9.0 # or hadoop-3.3.6":               "hadoop 2.9.0",
		"V=${HADOOP_VERSION:-3.4.1}":                           "hadoop 3.4.1",
		"wget https://host/hadoop-2.6.0-cdh5.16.2.tar.gz":      "hadoop 2.6.0-cdh5.16.2",
		"tar xf spark-3.0.0-bin-hadoop3.2.1.tgz":               "spark 3.0.0",
		"image: apache/hadoop:3.3.6":                           "hadoop 3.3.6",
		"image: a/hadoop-namenode:2.0.0-hadoop3.2.1-java8":     "hadoop 3.2.1",
		"image:\n  repository: \"a/hadoop\"\n  tag: \"3.3.2\"": "hadoop 3.3.2",
		"hadoop:\n  version: 2.10.2":                           "hadoop 2.10.2",
		"name: hadoop\nversion: 1.2.0":                         "",
		"image: a/hadoop:1.0.0":                                "",
		"HADOOP_VERSION=2.7":                                   "",
		"SPARK_HADOOP_VERSION=2.7.3":                           "",
		"[ $HADOOP_VERSION = 2.7.3 ]":                          "",
		"when: hadoop_version == '2.7.3'":                      "",
		"cp elasticsearch-hadoop-2.4.0.zip hadoop-2.7.3.jar .": "",
	} {
		var got []string
		for _, s := range statementsIn("f", text) {
			got = append(got, s.product+" "+s.Version)
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestOwnProject(t *testing.T) {
	type files map[string]string
	const old, recent = "HADOOP_VERSION=2.7.7", "HADOOP_VERSION=3.3.6"
	for _, c := range []struct {
		name, dir string
		files     files
		want      string
	}{
		{"in a usual folder", "conf", files{"docker/base/Dockerfile": old}, "2.7.7"},
		{"in another project", "a/conf", files{"b/Dockerfile": old}, ""},
		{"the nearest", "a/conf", files{"Dockerfile": old, "a/Dockerfile": recent}, "3.3.6"},
		{"two", "conf", files{"Dockerfile": old, "install.sh": recent}, ""},
		{"two hide one further up", "a", files{"Dockerfile": old, "a/Dockerfile": old, "a/install.sh": recent}, ""},
		{"two of one line", "conf", files{"Dockerfile": old, "install.sh": "hadoop-2.7.3.tgz"}, "2.7.7"},
		{"not modelled", "conf", files{"Dockerfile": "HADOOP_VERSION=2.0.5"}, ""},
		{"prose and CI", "conf", files{"README.md": old, ".travis.yml": old}, ""},
		{"a directory's name", "hadoop-2.7.3/etc/hadoop", files{"Dockerfile": recent}, "2.7.3"},
		{"a directory that its files belie", "hadoop-2.7.3/conf", files{"hadoop-2.7.3/Dockerfile": recent}, ""},
	} {
		top := t.TempDir()
		tree := NewTree(top)
		for _, name := range slices.Sorted(maps.Keys(c.files)) {
			path := filepath.Join(top, name)
			if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
				t.Fatal(err)
			}
			if err := os.WriteFile(path, []byte(c.files[name]), 0o600); err != nil {
				t.Fatal(err)
			}
			tree.Add(filepath.Dir(path), filepath.Base(path))
		}
		if got := tree.For(filepath.Join(top, c.dir)).Hadoop.Version; got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func FuzzStatements(f *testing.F) {
	f.Add("repository: a/hadoop\ntag: 3.3.6\nENV SPARK_VERSION 1.6.0")
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range statementsIn("f", text) {
			if !strings.Contains(strings.ToLower(text), s.Version) || !strings.HasSuffix(s.Why(), s.Where) {
				t.Errorf("%+v is not in %q", s, text)
			}
		}
	})
}
