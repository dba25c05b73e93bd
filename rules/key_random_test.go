package rules

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"caplint/capacity"
	"caplint/internal/conftest"
	"caplint/internal/release"
	"caplint/lint"
	"caplint/rules/internal/keys"
)

func TestEveryKeyWithALetterDoubledIsMisspelt(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	want := map[string]bool{}
	var items []string
	for name := range release.Newest.Keys() {
		at := random.IntN(len(name))
		typo := name[:at+1] + name[at:]
		_, known := release.Newest.Key(typo)
		if known || strings.Contains(name, "*") || strings.HasPrefix(name, "hadoop.") || keys.IsThirdPartyKey(name) ||
			keys.IsMRv1Key(release.Newest, name) || keys.IsMRv1Key(release.Newest, typo) ||
			strings.HasPrefix(name, "yarn.scheduler.fair.") || release.ReleasesWith(typo) != 0 {
			continue
		}
		want[typo], items = true, append(items, typo+"=1")
	}
	for _, f := range keyFindings(t, capacity.Input{Release: release.Newest.String(), Files: conftest.Files(items...)}) {
		if f.Rule == "key-misspelt" && release.ReleasesWith(f.Changes[0].Key) != 0 {
			delete(want, f.Setting.Key)
		}
	}
	if len(items) < 1000 || len(want) > 0 {
		t.Errorf("of %d typos, these were missed: %v", len(items), want)
	}
}

// Odd names and values must give findings that can be printed, and no panic.
func TestOddKeysAndValues(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	pieces := strings.Split(`. .. * root default capacity : :// [ ] @ , - 0 -1 1e99 NaN ${ } ${x} ~ $ file hdfs é s # yarn `+
		"\u212a \t", " ")
	odd := func() string {
		var b strings.Builder
		for range 1 + random.IntN(4) {
			b.WriteString(pieces[random.IntN(len(pieces))])
		}
		return b.String()
	}
	for _, r := range []release.Release{release.V1_2_1, release.V0_23_1, release.V2_7, release.Newest} {
		var items []string
		for name := range r.Keys() {
			if !strings.HasSuffix(name, "cheduler.class") && !strings.HasSuffix(name, "taskScheduler") {
				items = append(items, strings.ReplaceAll(name, "*", odd())+"="+odd())
			}
		}
		for range 300 {
			items = append(items, "root."+odd()+"=1", capacity.SchedulerPrefix+odd()+"=1", "root.default."+odd()+"=1", odd()+"=1")
		}
		found := keyFindings(t, capacity.Input{Release: r.String(), Files: conftest.Files(withTree(items...)...)})
		i := slices.IndexFunc(found, func(f lint.Finding) bool { return f.Message == "" || f.Remedy == "" || f.Setting.Key == "" })
		if i >= 0 || len(found) < 100 {
			t.Errorf("%v: %d findings, and the incomplete one is at %d", r, len(found), i)
		}
	}
}
