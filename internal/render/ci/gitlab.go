package ci

import (
	"caplint/internal/render/view"
	"caplint/lint"
)

// CodeQuality returns the JSON value of GitLab's report, a subset of the Code Climate format.
func CodeQuality(l view.Lint) any {
	type issue struct {
		Description string `json:"description"`
		CheckName   string `json:"check_name"`
		Fingerprint string `json:"fingerprint"`
		Severity    string `json:"severity"`
		Location    struct {
			Path  string `json:"path"`
			Lines struct {
				Begin int `json:"begin"`
			} `json:"lines"`
		} `json:"location"`
	}
	severities := [...]string{lint.Info: "info", lint.Warning: "major", lint.Error: "blocker"}
	issues, seen, paths := []issue{}, fingerprints{}, repositoryPaths{}
	for s, f := range l.All {
		at := s.Position(f)
		next := issue{Description: s.FullMessage(f), CheckName: f.Rule, Fingerprint: seen.next(s, f), Severity: severities[f.Severity]}
		next.Location.Path, next.Location.Lines.Begin = paths.of(at.File), at.Line
		issues = append(issues, next)
	}
	return issues
}
