package ruleid

// The refusals of Spark, Tez and Hive, and of the JVMs that they start.
const (
	HiveContainerUnsized = "hive-container-unsized"
	InvalidBoolean       = "invalid-boolean"
	InvalidJVMOption     = "invalid-jvm-option"
	SparkHeapTooSmall    = "spark-heap-too-small"
	SparkShuffleNotKept  = "spark-shuffle-not-kept"
	SparkTaskTooLarge    = "spark-task-too-large"
)
