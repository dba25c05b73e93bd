package rules

import "caplint/lint"

func preemptionRules() []lint.Rule { return nil }
