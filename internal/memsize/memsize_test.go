package memsize

import "testing"

func TestParse(t *testing.T) {
	for _, c := range []struct {
		text      string
		megabytes float64
		unit      Unit
	}{
		{"8g", 8192, GB}, {"8 GB", 8192, GB}, {"8GiB", 8192, GB}, {" 8Gi ", 8192, GB}, {"1.5g", 1536, GB},
		{"512m", 512, MB}, {"0.5m", 0.5, MB}, {"2T", 2 * 1024 * 1024, TB}, {"768", 768, None}, {"-1", -1, None},
	} {
		if megabytes, unit, ok := Parse(c.text); !ok || megabytes != c.megabytes || unit != c.unit {
			t.Errorf("Parse(%q) = %v, %v, %v; want %v, %v", c.text, megabytes, unit, ok, c.megabytes, c.unit)
		}
	}
	for _, text := range []string{"", "g", ".g", "4k", "4b", "4gg", "4 g b", "+4g", "1e3", "0x10", "inf", "nan", "1_0", "1,024", "1.2.3m"} {
		if megabytes, _, ok := Parse(text); ok {
			t.Errorf("Parse(%q) = %v, want no size", text, megabytes)
		}
	}
}
