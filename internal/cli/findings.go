package cli

import (
	"caplint/capacity"
	"caplint/internal/findings"
	"caplint/internal/fix"
	"caplint/internal/project"
	"caplint/lint"
)

// findings lints the cluster at the project's rule levels.
func (c *cluster) findings() []lint.Finding { return c.findingsToShow(lint.Info) }

// findingsToShow is findings for a reader who sees none below the given severity, so that they need not say on which releases they hold.
func (c *cluster) findingsToShow(least lint.Severity) []lint.Finding {
	return c.findingsIn(c.Model, least)
}

// findingsIn is findingsToShow for a changed model of the cluster.
func (c *cluster) findingsIn(m *capacity.Model, least lint.Severity) []lint.Finding {
	if !c.guessedRelease || m.Release != c.Model.Release {
		return findingsOf(m, c.settings)
	}
	if len(c.settings.Rules) > 0 {
		least = lint.Info // The project may raise any.
	}
	return atLevels(findings.OnGuessedRelease(m, least), m, c.settings)
}

func findingsOf(m *capacity.Model, settings *project.Settings) []lint.Finding {
	return atLevels(findings.Of(m), m, settings)
}

func atLevels(found []lint.Finding, m *capacity.Model, settings *project.Settings) []lint.Finding {
	found = lint.Relevel(found, settings.Rules)
	fix.Prune(found, m)
	return found
}
