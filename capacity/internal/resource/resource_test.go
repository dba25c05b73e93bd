package resource

import (
	"testing"

	"caplint/internal/release"
)

func TestDominantCompare(t *testing.T) {
	size := func(mb, vcores, gpus int64) Resource {
		return Resource{mb, vcores, map[string]int64{"yarn.io/gpu": gpus}}
	}
	for _, c := range []struct {
		name          string
		release       release.Release
		cluster, a, b Resource
		want          int
	}{
		{"the largest share decides", release.V3_3, size(1000, 10, 1), size(100, 5, 0), size(400, 1, 0), 1},
		{"then the next", release.V3_3, size(1000, 10, 1), size(500, 1, 0), size(200, 5, 0), -1},
		{"a type that the cluster lacks is skipped", release.V3_3, size(1000, 10, 0), size(100, 5, 0), size(400, 1, 0), 1},
		{"but in 3.0 it ends all shares", release.V3_0, size(1000, 10, 0), size(100, 5, 0), size(400, 1, 0), 0},
		{"an empty cluster compares type by type", release.V3_3, Resource{}, size(100, 1, 0), size(400, 1, 0), -1},
		{"except before 2.6", release.V2_5, Resource{}, size(100, 1, 0), size(400, 1, 0), 0},
		{"float shares cannot tell these apart", release.V2_9, size(1<<30, 1, 0), size(1<<25, 0, 0), size(1<<25+1, 0, 0), 0},
		{"double shares can", release.V2_10, size(1<<30, 1, 0), size(1<<25, 0, 0), size(1<<25+1, 0, 0), -1},
	} {
		calc := Calculator{Dominant: true, Release: c.release}
		if c.release.Has(release.ResourceTypes) {
			calc.Other = []string{"yarn.io/gpu"}
		}
		if got := calc.Compare(c.cluster, c.a, c.b); got != c.want {
			t.Errorf("%s: got %d, want %d", c.name, got, c.want)
		}
	}
}

// 0.1f is a little above a tenth, which only the dominant calculator of 2.7 and older lets show.
func TestScaleUpByATenth(t *testing.T) {
	for _, c := range []struct {
		calc Calculator
		want string
	}{
		{Calculator{Release: release.V2_7}, "1024 MB, 1 vcore"},
		{Calculator{Release: release.V2_7, Dominant: true}, "2048 MB, 3 vcores"},
		{Calculator{Release: release.V2_8, Dominant: true}, "1024 MB, 2 vcores"},
	} {
		got := c.calc.ScaleUp(Resource{MemoryMB: 10240, VCores: 20}, float64(float32(0.1)), Resource{MemoryMB: 1024, VCores: 1})
		if got.String() != c.want {
			t.Errorf("%+v: got %s, want %s", c.calc, got, c.want)
		}
	}
}

func TestParseQuantity(t *testing.T) {
	for text, want := range map[string]int64{"512": 512, "4Gi": 4096, "4 Gi": 4096, "4G": 3814, "2048M": 1953, "2048m": 0} {
		if got, err := ParseQuantity(text, "Mi"); err != nil || got != want {
			t.Errorf("%q: got %d, %v, want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "4g", "4GB", " 4", "4  Gi", "-1", "1.5Gi", "0x400", "99999999999999999999", "9999999999999Pi"} {
		if got, err := ParseQuantity(text, "Mi"); err == nil {
			t.Errorf("%q: got %d, want an error", text, got)
		}
	}
}
