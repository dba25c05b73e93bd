package confdir

import (
	"os"
	"path/filepath"
	"testing"

	"caplint/internal/input/confined"
	"caplint/internal/release"
)

func TestSparksFileInUTF16IsNamedAsNotRead(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "spark-defaults.conf")
	if err := os.WriteFile(file, []byte("\xff\xfea\x00 \x001\x00"), 0o600); err != nil {
		t.Fatal(err)
	}
	tree, err := confined.New(dir, "")
	if err != nil {
		t.Fatal(err)
	}
	d, err := Read(dir, tree, release.Named("3.3.6"))
	if err != nil || len(d.Skipped) != 1 || d.Skipped[0].File != file {
		t.Errorf("skipped %v, error %v", d.Skipped, err)
	}
}
