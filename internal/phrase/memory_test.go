package phrase

import "testing"

func TestMemory(t *testing.T) {
	for mb, want := range map[int64]string{
		0: "0 GB", 768: "768 MB", 1280: "1.25 GB", 18022: "17.6 GB", 355205: "347 GB", 8880128: "8672 GB", 130023424: "124 TB",
	} {
		if got := Memory(mb); got != want {
			t.Errorf("%d MB reads %s, want %s", mb, got, want)
		}
	}
}
