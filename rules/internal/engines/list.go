// Package engines has the rules on Spark, Tez and Hive.
package engines

import (
	"caplint/internal/release"
	"caplint/internal/ruleid"
	"caplint/lint"
	"caplint/rules/internal/check"
	"caplint/rules/internal/keys"
)

// Rules returns the package's rules.
func Rules() []lint.Rule {
	return check.AllOn(check.ReleasesWith(release.RunsSparkAndTez), []lint.Rule{
		{ID: ruleid.SparkHeapTooSmall, Severity: lint.Error},
		{ID: ruleid.SparkTaskTooLarge, Severity: lint.Error, Check: checkSparkTaskCores},
		{ID: ruleid.SparkShuffleNotKept, Severity: lint.Error},
		{ID: "spark-key-misspelt", Severity: lint.Warning, Check: checkSparkKeys},
		{ID: "spark-setting-ignored", Severity: lint.Info, Check: checkIgnoredSparkSettings},
		{ID: "spark-shuffle-mismatch", Severity: lint.Warning, Check: checkSparkShuffleService},
		{ID: "tez-shuffle-missing", Severity: lint.Warning, Check: checkTezShuffleService},
		{ID: "job-limit-capped", Severity: lint.Warning, Check: checkCappedLimits},
		{ID: ruleid.HiveContainerUnsized, Severity: lint.Warning, Check: checkHiveContainerSize},
		{ID: "hive-options-ignored", Severity: lint.Warning, Check: checkHiveOptions},
		{ID: "hive-threshold-above-heap", Severity: lint.Warning, Check: checkHiveThresholds},
		{ID: "hive-session-queue", Severity: lint.Warning, Check: checkHiveSessions},
		{ID: "am-too-small", Severity: lint.Warning, Check: checkAMHeaps},
		{ID: "class-not-in-release", Severity: lint.Warning, Check: keys.CheckShippedClasses},
		{ID: "log-format-invalid", Severity: lint.Error, Check: check.On(check.ReleasesWithKey(keys.LogFormatsKey), keys.CheckLogFormats)},
	})
}
