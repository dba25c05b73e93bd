package release

import "fmt"

// A Spark is a modelled line of Spark's releases. It behaves as the line's last release does.
type Spark uint8

// The modelled lines, oldest first.
const (
	Spark2_4 Spark = iota
	Spark3_0
	Spark3_1
	Spark3_2
	Spark3_3
	Spark3_4
	Spark3_5
	Spark4_0
	Spark4_1
	Spark4_2
	Spark4_3
	sparkCount
)

// DefaultSpark is the line that is assumed where none is named.
const DefaultSpark = Spark3_5

var sparkNames = [sparkCount]string{"2.4", "3.0", "3.1", "3.2", "3.3", "3.4", "3.5", "4.0", "4.1", "4.2", "4.3"}

func (s Spark) String() string { return sparkNames[s] }

// LookupSpark returns the line of a release ("3.5.3", "2.4.0-cdh6.3.2"), or the newest line of a major version ("4").
// An empty name gives DefaultSpark.
func LookupSpark(name string) (Spark, error) {
	if name == "" {
		return DefaultSpark, nil
	}
	want := numbers(name)
	for s := sparkCount; s > 0; s-- {
		if isOnLine(numbers(sparkNames[s-1]), want) {
			return s - 1, nil
		}
	}
	return 0, fmt.Errorf("unknown Spark release %q: the lines modelled are 2.4, 3.0 to 3.5 and 4.0 to %s", name, sparkCount-1)
}

// A SparkTrait is a behaviour that some lines of Spark have, with one bit for each line.
type SparkTrait uint32

// Has reports whether the line has the trait.
func (s Spark) Has(t SparkTrait) bool { return t&(1<<s) != 0 }

// EverySpark is the trait that all lines have.
const EverySpark SparkTrait = 1<<sparkCount - 1

const (
	sinceSpark3_0 = EverySpark >> Spark3_0 << Spark3_0
	sinceSpark3_1 = EverySpark >> Spark3_1 << Spark3_1
	sinceSpark3_2 = EverySpark >> Spark3_2 << Spark3_2
	sinceSpark3_3 = EverySpark >> Spark3_3 << Spark3_3
	sinceSpark3_4 = EverySpark >> Spark3_4 << Spark3_4
	sinceSpark4_0 = EverySpark >> Spark4_0 << Spark4_0
	sinceSpark4_2 = EverySpark >> Spark4_2 << Spark4_2
	sinceSpark4_3 = EverySpark >> Spark4_3 << Spark4_3
)

// What spark-submit takes.
const (
	// SparkModeInMaster lines take yarn-client and yarn-cluster for a master (SparkSubmit.prepareSubmitEnvironment).
	SparkModeInMaster = EverySpark &^ sinceSpark3_0
	// SparkOnMesos lines take a master that starts with mesos (SparkSubmit.prepareSubmitEnvironment).
	SparkOnMesos = EverySpark &^ sinceSpark4_0
	// SparkChecksDriverCores lines refuse driver cores below 1 in either mode (SparkSubmitArguments.validateSubmitArguments).
	SparkChecksDriverCores = sinceSpark3_2
	// SparkPriority lines pass spark.yarn.priority to YARN (Client.createApplicationSubmissionContext).
	SparkPriority = sinceSpark3_0
	// SparkBinaryUnits lines also take Gi and GiB for g, and so on (JavaUtils.byteStringAs).
	SparkBinaryUnits = sinceSpark4_2
	// SparkUntypedKeys lines read many keys with SparkConf's plain getters, which expand no variable.
	SparkUntypedKeys = EverySpark &^ sinceSpark3_0
)

// What goes into a container's size.
const (
	// SparkRequestsOffHeap lines add off-heap memory to an executor's container (YarnAllocator.resource).
	SparkRequestsOffHeap = sinceSpark3_0
	// SparkResources lines ask for other resource types (ResourceRequestHelper).
	SparkResources = sinceSpark3_0
	// SparkUnmanagedAM lines can run the ApplicationMaster inside the client (Client.isClientUnmanagedAMEnabled).
	SparkUnmanagedAM = sinceSpark3_0
	// SparkProfiles lines size executors through a ResourceProfile, which parses each size again.
	SparkProfiles = sinceSpark3_1
	// SparkDeviceNames lines let YARN's names for GPUs and FPGAs be set (ResourceRequestHelper.getResourceNameMapping).
	SparkDeviceNames = sinceSpark3_2
	// SparkOverheadFactor lines let the overhead's share of the heap be set (EXECUTOR_MEMORY_OVERHEAD_FACTOR).
	SparkOverheadFactor = sinceSpark3_3
	// SparkLeastOverhead lines let the overhead's floor of 384 MB be set (EXECUTOR_MIN_MEMORY_OVERHEAD).
	SparkLeastOverhead = sinceSpark4_0
)

// What a SparkContext checks as it starts.
const (
	// SparkChecksTaskCores lines refuse a task with more cores than its executor, also without dynamic allocation
	// (ResourceUtils.validateTaskCpusLargeEnough).
	SparkChecksTaskCores = sinceSpark3_0
	// SparkCoresMustLimit lines refuse a resource that allows fewer tasks than the cores do (SparkContext.createTaskScheduler).
	SparkCoresMustLimit = sinceSpark3_0 &^ sinceSpark3_1
	// SparkFractionalTaskCores lines take a fraction for spark.task.cpus (CPUS_PER_TASK).
	SparkFractionalTaskCores = sinceSpark4_3
	// SparkNeedsExecutionMemory lines refuse fractions that leave tasks no memory (MemoryManager, MEMORY_STORAGE_FRACTION).
	SparkNeedsExecutionMemory = sinceSpark3_0
	// SparkChecksTimeoutInterval lines want the network timeout to be at least its check interval (HeartbeatReceiver).
	SparkChecksTimeoutInterval = sinceSpark3_0
	// SparkTracksShuffles lines can allocate dynamically with no shuffle service, and SparkTracksByDefault lines do
	// (ExecutorAllocationManager.validateSettings).
	SparkTracksShuffles  = sinceSpark3_0
	SparkTracksByDefault = sinceSpark3_4
	// SparkAlwaysReadsTracking lines read that switch even where the shuffle service is on.
	SparkAlwaysReadsTracking = sinceSpark4_0
	// SparkMovesShuffles lines also can where a leaving executor hands its shuffle files on, and SparkMovesByDefault
	// lines need only spark.decommission.enabled for that.
	SparkMovesShuffles  = sinceSpark3_1
	SparkMovesByDefault = sinceSpark3_4
	// SparkNamesShuffleService lines let the auxiliary service's name be set (ExecutorRunnable.startContainer).
	SparkNamesShuffleService = sinceSpark3_2
)

// What becomes of JVM options.
const (
	// SparkDefaultOptions lines put defaultJavaOptions before extraJavaOptions.
	SparkDefaultOptions = sinceSpark3_0
	// SparkChecksDefaultOptions lines refuse -Xmx and -Dspark in an executor's default options too (SparkConf.validateSettings).
	SparkChecksDefaultOptions = sinceSpark4_0
	// SparkSplitsDriverOptions lines look for an option that starts with -Xmx, not for Xmx anywhere
	// (SparkSubmitCommandBuilder.checkJavaOptions).
	SparkSplitsDriverOptions = sinceSpark4_0
	// SparkIgnoresUnknownOptions lines give every JVM -XX:+IgnoreUnrecognizedVMOptions (JavaModuleOptions).
	SparkIgnoresUnknownOptions = sinceSpark3_3
	// SparkNeedsJava17 lines run on no older Java.
	SparkNeedsJava17 = sinceSpark4_0
)
