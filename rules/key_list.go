package rules

import (
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/lint"
)

// keyRules judges each property's name, its place and its value.
func keyRules() []lint.Rule {
	whitelistOnly := mapReduceOnYARN.and(releasesWith(release.ContainersGetWhitelistOnly))
	frameworkArchives := mapReduceOnYARN.and(releasesWithKey(frameworkPathKey))
	schedulerStores := capacityScheduler.and(releasesWithKey(schedulerStoreKey))
	return []lint.Rule{
		{ID: "key-misspelt", Severity: lint.Warning, Check: checkMisspeltKeys},
		{ID: "key-of-mrv1", Severity: lint.Warning, Check: on(yarn, checkMRv1Keys)},
		{ID: "key-removed", Severity: lint.Warning, Check: checkRemovedKeys},
		{ID: "key-too-new", Severity: lint.Warning, Check: checkTooNewKeys},
		{ID: "key-unknown", Severity: lint.Info, Check: checkUnknownKeys},
		{ID: "queue-unlisted", Severity: lint.Warning, Check: each(on(yarn, checkUnlistedQueues), on(mrv1, checkUnlistedMRv1Queues))},
		{ID: "queue-path-wrong", Severity: lint.Warning, Check: on(yarn, checkQueuePaths)},
		{ID: "key-in-wrong-file", Severity: lint.Warning, Check: checkIgnoredInFile},
		{ID: "key-works-by-accident", Severity: lint.Info, Check: checkAccidentalKeys},
		{ID: "key-deprecated", Severity: lint.Info, Check: checkDeprecatedKeys},

		{ID: "framework-name-invalid", Severity: lint.Error, Check: on(yarn, checkFrameworkName)},
		{ID: "jobs-run-locally", Severity: lint.Warning, Check: each(on(yarn, checkLocalFramework), on(mrv1, checkLocalJobTracker))},
		{ID: "aux-service-invalid", Severity: lint.Error, Check: on(yarn, checkAuxServices)},
		{ID: "shuffle-service-missing", Severity: lint.Warning, Check: on(mapReduceOnYARN, checkShuffleService)},
		{
			ID: "aux-service-unlisted", Severity: lint.Info, Check: on(yarn, checkUnlistedAuxServices),
			GivesWayTo: givesWayTo("shuffle-service-missing"),
		},
		{ID: "mapred-home-missing", Severity: lint.Warning, Check: on(whitelistOnly, checkMapredHome)},
		{ID: "framework-not-on-classpath", Severity: lint.Error, Check: on(frameworkArchives, checkFrameworkArchive)},

		{ID: ruleid.HighAvailabilityIncomplete, Severity: lint.Error},
		{ID: ruleid.ZooKeeperAddressMissing, Severity: lint.Error},
		{ID: ruleid.InvalidNumber, Severity: lint.Error, Check: checkValues(ruleid.InvalidNumber)},
		{ID: ruleid.ValueOutOfRange, Severity: lint.Warning, Check: checkValues(ruleid.ValueOutOfRange)},
		{ID: ruleid.ValueNotAllowed, Severity: lint.Warning, Check: checkValues(ruleid.ValueNotAllowed)},
		{ID: ruleid.InvalidAddress, Severity: lint.Warning, Check: checkValues(ruleid.InvalidAddress)},
		{ID: ruleid.ClassNotFound, Severity: lint.Warning, Check: checkValues(ruleid.ClassNotFound)},
		{ID: "invalid-boolean", Severity: lint.Warning, Check: checkBooleans},
		{ID: "invalid-path", Severity: lint.Warning, Check: checkPaths},
		{ID: ruleid.ValuesOutOfOrder, Severity: lint.Warning, Check: checkOrderedPairs},
		{ID: "port-used-twice", Severity: lint.Warning, Check: each(on(yarn, checkYARNPorts), on(mrv1, checkJobTrackerPorts))},

		{ID: "final-overridden", Severity: lint.Warning, Check: checkFinalKeys},
		{ID: "key-repeated", Severity: lint.Warning, Check: checkRepeatedKeys},
		{ID: "switch-off", Severity: lint.Info, Check: checkSwitches},
		{ID: "scheduler-not-in-use", Severity: lint.Warning, Check: checkOtherScheduler},
		{ID: "store-overrides-file", Severity: lint.Info, Check: on(schedulerStores, checkConfigurationStore)},
	}
}
