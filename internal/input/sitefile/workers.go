package sitefile

import (
	"strings"

	"caplint/internal/release"
)

// WorkerFiles names the lists of workers, the one that the release reads first.
func WorkerFiles(r release.Release) []string {
	if r.Has(release.WorkersFile) {
		return []string{"workers", "slaves"}
	}
	return []string{"slaves", "workers"}
}

// CountHosts counts the distinct words outside # comments, as Hadoop's start scripts read them.
// A template lists an unknown number.
func CountHosts(text string) int {
	hosts := map[string]bool{}
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = strings.Cut(line, "#")
		if strings.ContainsAny(line, "{<$\x00") {
			return 0
		}
		for host := range strings.FieldsSeq(line) {
			hosts[strings.ToLower(host)] = true
		}
	}
	return len(hosts)
}
