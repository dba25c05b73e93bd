package release

import (
	"fmt"
	"strconv"
	"strings"
)

// Named returns the release whose String is name, such as a model's Release. Use Lookup for a name that a user typed.
func Named(name string) Release {
	for r := range count {
		if lineage[r].name == name {
			return r
		}
	}
	return count
}

// Lookup returns the modelled release nearest to a release ("3.3.4") or the newest of a line ("3.3", "3.3.x", "3").
// It ignores what vendors add, as in "2.6.0-cdh5.16.2" and "3.1.1.3.1.4.0-315", and a leading "v" or "hadoop-".
func Lookup(name string) (Release, error) {
	if r := Named(name); r != count {
		return r, nil
	}
	want := numbers(name)
	if isSecurityLine(want) {
		return V1_2_1, nil
	}
	best, bestDistance := count, 0
	for r := range count {
		have := numbers(r.String())
		if !isOnLine(have, want) {
			continue
		}
		distance := 0
		if len(want) == 3 {
			distance = max(want[2]-have[2], have[2]-want[2])
		}
		if best == count || distance <= bestDistance {
			best, bestDistance = r, distance
		}
	}
	if best == count {
		return 0, fmt.Errorf("unknown Hadoop release %q: the lines modelled are 0.20, 0.23, 1.0 to 1.2, 2.2 to 2.10 and 3.0 to 3.5", name)
	}
	return best, nil
}

// IsVendorBuild reports whether a version that Lookup accepts has more after its patch number, as vendors' have.
func IsVendorBuild(name string) bool {
	parts := strings.SplitN(strings.TrimSpace(name), ".", 3)
	return len(parts) == 3 && strings.ContainsAny(parts[2], ".-+_") && !strings.HasSuffix(parts[2], "-SNAPSHOT")
}

// isSecurityLine reports whether a version is 0.20.203 or a later MRv1 one: 0.20.205 was renamed 1.0.
func isSecurityLine(v []int) bool {
	return len(v) == 3 && v[0] == 0 && v[1] == 20 && v[2] >= 203 ||
		len(v) > 1 && v[0] == 1 && v[1] <= 2
}

func isOnLine(have, want []int) bool {
	if len(want) == 1 {
		return want[0] > 0 && want[0] == have[0]
	}
	return len(want) > 1 && want[0] == have[0] && want[1] == have[1]
}

// numbers returns up to three leading numbers of a version, or nil if it is none.
func numbers(name string) []int {
	rest := strings.ToLower(strings.TrimSpace(name))
	rest = strings.TrimPrefix(strings.TrimPrefix(rest, "hadoop-"), "hadoop ")
	rest = strings.TrimPrefix(rest, "v")
	if suffix := strings.IndexAny(rest, "-+_"); suffix >= 0 {
		rest = rest[:suffix]
	}
	var parts []int
	for part := range strings.SplitSeq(strings.TrimSuffix(rest, ".x"), ".") {
		n, err := strconv.Atoi(part)
		if err != nil {
			return nil
		}
		parts = append(parts, n)
		if len(parts) == 3 {
			break
		}
	}
	return parts
}
