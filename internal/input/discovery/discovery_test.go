package discovery

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestHome(t *testing.T) {
	for pair, same := range map[[2]string]bool{
		{"etc/hadoop/conf", "etc/spark/conf"}:                         true,
		{"hadoop-3.3.6/etc/hadoop", "spark-3.5.3-bin-hadoop3/conf"}:   true,
		{"hadoop/prod", "spark/prod"}:                                 true,
		{"roles/h/templates", "roles/h/files"}:                        true,
		{"hadoop-prod", "spark-test"}:                                 false,
		{"clusters/1/hadoop", "clusters/2/spark"}:                     false,
		{"clusters/east/hadoop/conf", "clusters/west/hadoop/conf/.."}: false,
	} {
		if a, b := Home(pair[0]), Home(pair[1]); (a == b) != same {
			t.Errorf("%q have the homes %s and %s", pair, a, b)
		}
	}
}

// BenchmarkFind searches 5,000 unrelated files, of which three in ten are YAML or JSON, beside a bare walk of them.
func BenchmarkFind(b *testing.B) {
	top, text := b.TempDir(), []byte(strings.Repeat("name: my-service\nspec:\n  some_key: some-value\n", 50))
	extensions := []string{".java", ".py", ".md", ".json", ".yaml", ".xml", ".go", ".js", ".txt", ".yml"}
	for i := range 5000 {
		path := filepath.Join(top, fmt.Sprint(i/len(extensions)), "file"+extensions[i%len(extensions)])
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			b.Fatal(err)
		}
		if err := os.WriteFile(path, text, 0o600); err != nil {
			b.Fatal(err)
		}
	}
	b.Run("walk", func(b *testing.B) {
		for b.Loop() {
			if err := filepath.WalkDir(top, func(_ string, _ fs.DirEntry, err error) error { return err }); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("find", func(b *testing.B) {
		for b.Loop() {
			if places, err := Find([]string{top}, false, func(string) bool { return false }); err != nil || len(places) > 0 {
				b.Fatal(places, err)
			}
		}
	})
}
