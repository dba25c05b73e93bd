package release

import "testing"

func TestLookup(t *testing.T) {
	for name, want := range map[string]Release{
		"3.3.6": V3_3, "3.3.0": V3_3, "3.3": V3_3, "v3.3": V3_3, "3.3.x": V3_3, "hadoop-3.3.4": V3_3, " 3.3.6\n": V3_3,
		"3.4.0": V3_4_1, "3.4.1": V3_4_1, "3.4.2": V3_4_3, "3.4": V3_4_3, "3.4.9": V3_4_3, "3": V3_5, "2": V2_10,
		"2.6.0-cdh5.16.2": V2_6, "3.1.1.3.1.4.0-315": V3_1, "3.3.6-amzn-1": V3_3, "3.5.0-SNAPSHOT": V3_5,
		"2.10.1": V2_10, "2.7.3": V2_7,
		"0.20": V0_20_2, "0.20.1": V0_20_2, "0.20.2-cdh3u6": V0_20_2,
		"0.20.203.0": V1_2_1, "0.20.205": V1_2_1, "1.0.4": V1_2_1, "1.1": V1_2_1, "1": V1_2_1,
		"0.23.0": V0_23_0, "0.23": V0_23_1, "0.23.11": V0_23_1,
	} {
		if got, err := Lookup(name); err != nil || got != want {
			t.Errorf("Lookup(%q) = %v, %v; want %v", name, got, err, want)
		}
	}
	for _, name := range []string{"", "latest", "0", "4", "3.9", "2.1.0", "1.3", "0.21.0", "3..1", "3.three"} {
		if got, err := Lookup(name); err == nil {
			t.Errorf("Lookup(%q) = %v; want an error", name, got)
		}
	}
}

func TestIsVendorBuild(t *testing.T) {
	for name, want := range map[string]bool{
		"2.6.0-cdh5.16.2": true, "3.1.1.3.1.4.0-315": true, "hadoop-3.3.6": false, "3.3": false, "3.5.0-SNAPSHOT": false,
	} {
		if IsVendorBuild(name) != want {
			t.Errorf("IsVendorBuild(%q) = %v", name, !want)
		}
	}
}

func TestTraitsFollowTheLineage(t *testing.T) {
	backported := since(V2_10, V3_1)
	for r, want := range map[Release]bool{V2_9: false, V2_10: true, V3_0: false, V3_1: true, V3_5: true, V1_2_1: false} {
		if r.Has(backported) != want {
			t.Errorf("%v has the trait: %v, want %v", r, !want, want)
		}
	}
	if lost := backported.lostIn(V3_4_1); !V3_3.Has(lost) || V3_5.Has(lost) {
		t.Errorf("lostIn(3.4.1) = %b", lost)
	}
}

func FuzzLookup(f *testing.F) {
	f.Add("hadoop-3.3.x")
	f.Add("2.6.0-cdh5.16.2")
	f.Add("0.20.205")
	f.Fuzz(func(t *testing.T, name string) {
		r, err := Lookup(name)
		if err != nil {
			return
		}
		if r >= count || r != V1_2_1 && !isOnLine(numbers(r.String()), numbers(name)) {
			t.Errorf("Lookup(%q) = release %d, which is not on that line", name, r)
		}
	})
}
