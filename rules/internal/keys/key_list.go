// Package keys has the rules on files, keys and values, whatever they are for.
package keys

import (
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
)

// KeyRules judges each property's name, its place and its value.
func KeyRules() []lint.Rule {
	whitelistOnly := check.MapReduceOnYARN.And(check.ReleasesWith(release.ContainersGetWhitelistOnly))
	frameworkArchives := check.MapReduceOnYARN.And(check.ReleasesWithKey(check.FrameworkPathKey))
	schedulerStores := check.CapacityScheduler.And(check.ReleasesWithKey(schedulerStoreKey))
	return []lint.Rule{
		{ID: "key-misspelt", Severity: lint.Warning, Check: checkMisspeltKeys},
		{ID: "key-of-mrv1", Severity: lint.Warning, Check: check.On(check.YARN, checkMRv1Keys)},
		{ID: "key-removed", Severity: lint.Warning, Check: checkRemovedKeys},
		{ID: "key-too-new", Severity: lint.Warning, Check: checkTooNewKeys},
		{ID: "key-unknown", Severity: lint.Info, Check: checkUnknownKeys},
		{
			ID: "queue-unlisted", Severity: lint.Warning,
			Check: check.Each(check.On(check.YARN, checkUnlistedQueues), check.On(check.MRv1, checkUnlistedMRv1Queues)),
		},
		{ID: "queue-path-wrong", Severity: lint.Warning, Check: check.On(check.YARN, checkQueuePaths)},
		{ID: "key-in-wrong-file", Severity: lint.Warning, Check: checkIgnoredInFile},
		{ID: "key-works-by-accident", Severity: lint.Info, Check: checkAccidentalKeys},
		{ID: "key-deprecated", Severity: lint.Info, Check: checkDeprecatedKeys},

		{ID: "framework-name-invalid", Severity: lint.Error, Check: check.On(check.YARN, checkFrameworkName)},
		{
			ID: "jobs-run-locally", Severity: lint.Warning,
			Check: check.Each(check.On(check.YARN, checkLocalFramework), check.On(check.MRv1, checkLocalJobTracker)),
		},
		{ID: "aux-service-invalid", Severity: lint.Error, Check: check.On(check.YARN, checkAuxServices)},
		{ID: "shuffle-service-missing", Severity: lint.Warning, Check: check.On(check.MapReduceOnYARN, checkShuffleService)},
		{
			ID: "aux-service-unlisted", Severity: lint.Info, Check: check.On(check.YARN, checkUnlistedAuxServices),
			GivesWayTo: check.GivesWayTo("shuffle-service-missing"),
		},
		{ID: "mapred-home-missing", Severity: lint.Warning, Check: check.On(whitelistOnly, checkMapredHome)},
		{ID: "framework-not-on-classpath", Severity: lint.Error, Check: check.On(frameworkArchives, checkFrameworkArchive)},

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
		{
			ID: "port-used-twice", Severity: lint.Warning,
			Check: check.Each(check.On(check.YARN, checkYARNPorts), check.On(check.MRv1, checkJobTrackerPorts)),
		},

		{ID: "final-overridden", Severity: lint.Warning, Check: checkFinalKeys},
		{ID: "key-repeated", Severity: lint.Warning, Check: checkRepeatedKeys},
		{ID: "switch-off", Severity: lint.Info, Check: checkSwitches},
		{ID: "scheduler-not-in-use", Severity: lint.Warning, Check: checkOtherScheduler},
		{ID: "store-overrides-file", Severity: lint.Info, Check: check.On(schedulerStores, checkConfigurationStore)},
	}
}
