package compare

import (
	"caplint/capacity"
	"caplint/lint"
)

// A finding's identity leaves out its line and its numbers, which an edit moves without making it new.
type identity struct {
	finding  string
	severity lint.Severity
}

func identify(f lint.Finding) identity { return identity{f.Identity(), f.Severity} }

// Findings returns those of next that old lacks, and counts those of old that are gone.
func Findings(old, next []lint.Finding) (added []lint.Finding, gone int) {
	unmatched := map[identity]int{}
	for _, f := range old {
		unmatched[identify(f)]++
	}
	for _, f := range next {
		if id := identify(f); unmatched[id] > 0 {
			unmatched[id]--
		} else {
			added = append(added, f)
		}
	}
	return added, len(old) - (len(next) - len(added))
}

// RefreshFindings returns the reasons for which the refresh fails, but for those that also stop next from starting.
func RefreshFindings(plan capacity.RefreshPlan, next *capacity.Model) []lint.Finding {
	atStartup := map[identity]bool{}
	for _, r := range next.Refusals {
		atStartup[identify(lint.FromRefusal(r))] = true
	}
	var findings []lint.Finding
	for _, r := range plan.Refusals {
		if f := lint.FromRefusal(r); !atStartup[identify(f)] {
			findings = append(findings, lint.Locate(f, next))
		}
	}
	return findings
}
