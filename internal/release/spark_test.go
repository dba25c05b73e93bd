package release

import "testing"

func TestLookupSpark(t *testing.T) {
	for name, want := range map[string]string{
		"": "3.5", "3": "3.5", "4": "4.3", "3.3.2": "3.3", "2.4.0-cdh6.3.2": "2.4", "v4.0.x": "4.0", "2.3": "", "3.10": "", "new": "",
	} {
		if got, err := LookupSpark(name); (err != nil) != (want == "") || err == nil && got.String() != want {
			t.Errorf("%q: got %v and %v, want %q", name, got, err, want)
		}
	}
}
