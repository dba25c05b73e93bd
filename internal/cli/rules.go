package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"caplint/internal/render/view"
	"caplint/lint"
	"caplint/rules"
)

func sortedRules() []lint.Rule {
	return slices.SortedFunc(slices.Values(rules.All()), func(a, b lint.Rule) int { return strings.Compare(a.ID, b.ID) })
}

// rulesLike returns the IDs that contain the text.
func rulesLike(text string) []string {
	var ids []string
	for _, r := range sortedRules() {
		if strings.Contains(r.ID, strings.ToLower(text)) {
			ids = append(ids, r.ID)
		}
	}
	return ids
}

func newRulesCommand() *cobra.Command {
	var output outputFlags
	cmd := &cobra.Command{
		Use:     "rules",
		Short:   "List what lint checks",
		Example: "  caplint rules\n  caplint rules --format json",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return output.write(cmd, view.Rules(sortedRules())) },
	}
	output.register(cmd)
	return cmd
}

func newExplainCommand() *cobra.Command {
	var output outputFlags
	cmd := &cobra.Command{
		Use:     "explain RULE",
		Short:   "Say why a rule exists, with a bad and a good example",
		Example: "  caplint explain capacity-sum",
		Args:    cobra.ExactArgs(1),
		ValidArgsFunction: func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
			return rulesLike(typed), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			id := strings.Trim(args[0], "[]") // As copied from a finding.
			for _, r := range rules.All() {
				if r.ID == id {
					return output.write(cmd, view.Explain{Rule: r})
				}
			}
			if like := rulesLike(id); len(like) > 0 {
				return fmt.Errorf("unknown rule %q; did you mean %s?", id, strings.Join(like, ", "))
			}
			return fmt.Errorf("unknown rule %q: caplint rules lists them", id)
		},
	}
	output.register(cmd)
	return cmd
}
