package rules

import "caplint/lint"

func engineRules() []lint.Rule { return nil }
