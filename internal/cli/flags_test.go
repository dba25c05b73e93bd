package cli

import (
	"errors"
	"strconv"
	"testing"
)

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int64{"768": 768, "768m": 768, "4g": 4096, "1.5GB": 1536, "2 TiB": 2 << 20, "0": 0, "-1": -1} {
		if got, err := parseSize(text); err != nil || got != want {
			t.Errorf("parseSize(%q) = %d, %v; want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "g", "4k", "1e3", "0x10", "inf", "nan", "1_0", "0.1g", "4096t", "1,024"} {
		if got, err := parseSize(text); err == nil {
			t.Errorf("parseSize(%q) = %d, want an error", text, got)
		}
	}
}

func FuzzNodes(f *testing.F) {
	f.Add("10,memory=64g,vcores=16,yarn.io/gpu=4,label=gpu,exclusive=false,name=big")
	f.Fuzz(func(t *testing.T, spec string) {
		reader := nodesReader{locate: func(string) (string, error) { return "", errors.New("no files here") }}
		groups, err := reader.read(spec)
		if err != nil {
			return
		}
		g := groups[0]
		again, err := parseSize(strconv.FormatInt(g.Size.MemoryMB, 10))
		if g.Count < 1 || g.Size.MemoryMB < 0 || g.Size.VCores < 0 || err != nil || again != g.Size.MemoryMB {
			t.Errorf("%q gives %+v", spec, g)
		}
	})
}
