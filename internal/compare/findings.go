package compare

import (
	"slices"

	"caplint/capacity"
	"caplint/internal/phrase"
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

// A cause is a rule and the change that set it off: a key, or else the path of an edited queue, or else nothing.
type cause struct {
	rule     string
	severity lint.Severity
	change   string
}

// ByCause joins the findings that one change gives on several queues into the first of them, which then names the others.
func (r Result) ByCause(findings []lint.Finding, next *capacity.Model) (joined []lint.Finding) {
	queues, changed := map[string]*capacity.Queue{}, map[string]bool{}
	for _, q := range next.Queues {
		queues[q.Path] = q
	}
	isQueue := func(path string) bool { return queues[path] != nil }
	for _, s := range r.Settings {
		changed[s.Key], changed[queueOfKey(s.Key, isQueue)] = true, true
	}
	first, paths := map[cause]int{}, map[int][]string{}
	for _, f := range findings {
		q := queues[f.Subject]
		if q == nil {
			q = queues[queueOfKey(f.Setting.Key, isQueue)]
		}
		if q == nil {
			joined = append(joined, f)
			continue
		}
		c := cause{f.Rule, f.Severity, changeBehind(f, q, changed)}
		i, seen := first[c]
		if !seen || paths[i][0] == q.Path {
			first[c], paths[len(joined)], joined = len(joined), []string{q.Path}, append(joined, f)
			continue
		}
		if paths[i][len(paths[i])-1] != q.Path {
			paths[i] = append(paths[i], q.Path)
		}
		if len(paths[i]) == 2 { // The list may be the model's own.
			joined[i].Related = slices.Clone(joined[i].Related)
		}
		if f.Setting.Key != joined[i].Setting.Key {
			joined[i].Related = append(joined[i].Related, f.Setting)
		}
	}
	for i, all := range paths {
		if len(all) > 1 {
			joined[i].Message += "; the same goes for " + phrase.Some(all[1:], 3)
		}
	}
	return joined
}

// changeBehind picks the changed key that a finding cites, or else the nearest edited queue at or above its own.
func changeBehind(f lint.Finding, q *capacity.Queue, changed map[string]bool) string {
	for _, s := range append([]capacity.Setting{f.Setting}, f.Related...) {
		if s.Key != "" && changed[s.Key] {
			return s.Key
		}
	}
	if f.Severity == lint.Error && f.Effect == capacity.StopsStart {
		return f.Setting.Key // Each has to be mended.
	}
	for ; q != nil; q = q.Parent {
		if changed[q.Path] {
			return q.Path
		}
	}
	return ""
}
