package cli

import (
	"caplint/capacity"
	"caplint/internal/fix"
	"caplint/internal/project"
	"caplint/lint"
	"caplint/rules"
)

// findings lints the cluster at the project's rule levels.
func (c *cluster) findings() []lint.Finding { return findingsOf(c.Model, c.settings) }

func findingsOf(m *capacity.Model, settings *project.Settings) []lint.Finding {
	findings := lint.Relevel(lint.Run(m, rules.All()), settings.Rules)
	fix.Prune(findings, m)
	return findings
}
