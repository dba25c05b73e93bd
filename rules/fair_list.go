package rules

import "caplint/lint"

func fairRules() []lint.Rule { return nil }
