// Package conftest writes configuration files for tests. It does not import capacity, so that package's own tests can use it.
package conftest

import (
	"strings"

	"caplint/xmlconf"
)

// XML returns a site file with one key=value pair a line, the first on line 2.
func XML(pairs ...string) string {
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	var b strings.Builder
	b.WriteString("<configuration>\n")
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		b.WriteString("  <property><name>" + escape(key) + "</name><value>" + escape(value) + "</value></property>\n")
	}
	b.WriteString("</configuration>\n")
	return b.String()
}

// Files puts each key=value pair in the file where its key belongs, and returns the documents by name.
// A key that starts with "root." gets the capacity scheduler's prefix. An item with no "=" is a file name:
// it takes the pairs that follow, whatever their keys.
func Files(items ...string) map[string]*xmlconf.Document {
	pairs := map[string][]string{}
	chosen := ""
	for _, item := range items {
		if !strings.Contains(item, "=") {
			chosen = item
			pairs[chosen] = append(pairs[chosen], nil...)
			continue
		}
		if strings.HasPrefix(item, "root.") {
			item = "yarn.scheduler.capacity." + item
		}
		file := chosen
		if file == "" {
			file = expectedFile(item)
		}
		pairs[file] = append(pairs[file], item)
	}
	files := map[string]*xmlconf.Document{}
	for name, list := range pairs {
		files[name] = xmlconf.Parse(name, []byte(XML(list...)), xmlconf.Options{})
	}
	return files
}

func expectedFile(key string) string {
	for _, expected := range [][2]string{
		{"yarn.scheduler.capacity.", "capacity-scheduler.xml"},
		{"mapred.capacity-scheduler.", "capacity-scheduler.xml"},
		{"yarn.resource-types", "resource-types.xml"},
		{"yarn.app.mapreduce.", "mapred-site.xml"},
		{"yarn.", "yarn-site.xml"},
		{"mapred", "mapred-site.xml"},
		{"tez.", "tez-site.xml"},
		{"spark.", "spark-defaults.conf"},
	} {
		if strings.HasPrefix(key, expected[0]) {
			return expected[1]
		}
	}
	return "core-site.xml"
}
