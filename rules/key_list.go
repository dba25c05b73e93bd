package rules

import (
	"caplint/internal/ruleid"
	"caplint/lint"
)

// keyRules judges each property's name, then its place, then its value, so that the first mistake is the one reported.
func keyRules() []lint.Rule {
	return []lint.Rule{
		{ID: "key-misspelt", Severity: lint.Warning, Check: checkMisspeltKeys},
		{ID: "key-of-mrv1", Severity: lint.Warning, Check: checkMRv1Keys},
		{ID: "key-removed", Severity: lint.Warning, Check: checkRemovedKeys},
		{ID: "key-too-new", Severity: lint.Warning, Check: checkTooNewKeys},
		{ID: "key-unknown", Severity: lint.Info, Check: checkUnknownKeys},
		{ID: "queue-unlisted", Severity: lint.Warning, Check: checkUnlistedQueues},
		{ID: "queue-path-wrong", Severity: lint.Warning, Check: checkQueuePaths},
		{ID: "key-in-wrong-file", Severity: lint.Warning, Check: checkIgnoredInFile},
		{ID: "key-works-by-accident", Severity: lint.Info, Check: checkAccidentalKeys},
		{ID: "key-deprecated", Severity: lint.Info, Check: checkDeprecatedKeys},

		{ID: "framework-name-invalid", Severity: lint.Error, Check: checkFrameworkName},
		{ID: "jobs-run-locally", Severity: lint.Warning, Check: checkLocalJobs},
		{ID: "aux-service-invalid", Severity: lint.Error, Check: checkAuxServices},
		{ID: "shuffle-service-missing", Severity: lint.Warning, Check: checkShuffleService},
		{ID: "aux-service-unlisted", Severity: lint.Info, Check: checkUnlistedAuxServices},
		{ID: "mapred-home-missing", Severity: lint.Warning, Check: checkMapredHome},
		{ID: "framework-not-on-classpath", Severity: lint.Error, Check: checkFrameworkArchive},

		{ID: ruleid.HighAvailabilityIncomplete, Severity: lint.Error},
		{ID: ruleid.ZooKeeperAddressMissing, Severity: lint.Error},
		{ID: ruleid.InvalidNumber, Severity: lint.Error, Check: reportFaults(ruleid.InvalidNumber)},
		{ID: ruleid.ValueOutOfRange, Severity: lint.Warning, Check: reportFaults(ruleid.ValueOutOfRange)},
		{ID: ruleid.ValueNotAllowed, Severity: lint.Warning, Check: reportFaults(ruleid.ValueNotAllowed)},
		{ID: ruleid.InvalidAddress, Severity: lint.Warning, Check: reportFaults(ruleid.InvalidAddress)},
		{ID: ruleid.ClassNotFound, Severity: lint.Warning, Check: reportFaults(ruleid.ClassNotFound)},
		{ID: "invalid-boolean", Severity: lint.Warning, Check: checkBooleans},
		{ID: "invalid-path", Severity: lint.Warning, Check: checkPaths},
		{ID: ruleid.ValuesOutOfOrder, Severity: lint.Warning, Check: checkOrderedPairs},
		{ID: "port-used-twice", Severity: lint.Warning, Check: checkPorts},

		{ID: "final-overridden", Severity: lint.Warning, Check: checkFinalKeys},
		{ID: "key-repeated", Severity: lint.Warning, Check: checkRepeatedKeys},
		{ID: "switch-off", Severity: lint.Info, Check: checkSwitches},
		{ID: "scheduler-not-in-use", Severity: lint.Warning, Check: checkOtherScheduler},
		{ID: "store-overrides-file", Severity: lint.Info, Check: checkConfigurationStore},
	}
}
