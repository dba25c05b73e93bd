import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.yarn.api.records.ApplicationAttemptId;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.impl.pb.ResourcePBImpl;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.deploy.SparkSubmit;
import org.apache.spark.deploy.SparkSubmitArguments;
import org.apache.spark.deploy.yarn.ClientArguments;
import org.apache.spark.scheduler.cluster.SchedulerBackendUtils;
import org.apache.spark.util.SystemClock;
import scala.Option;

/**
 * Takes spark-defaults.conf in the working directory through Spark's own classes, from the launcher to an executor's command,
 * once for each line of input. Only YARN is a stand-in. Each answer is a line of tab-separated NAME=VALUE.
 */
public final class SparkHarness {
  private static final List<String> ARGUMENTS =
      Arrays.asList("--properties-file", "spark-defaults.conf", "--name", "job", "--class", "Job", "local:/job.jar");
  private static final Object NO_ENTRIES = scala.collection.immutable.Map$.MODULE$.empty();
  private static final String YARN = "org.apache.spark.deploy.yarn.";

  private final Map<String, Object> answer = new TreeMap<>();

  public static void main(String[] args) throws Exception {
    PrintStream out = System.out;
    System.setOut(System.err);
    Thread.currentThread().setContextClassLoader(StandIns.hidingYarnClusterManager());
    for (BufferedReader in = new BufferedReader(new InputStreamReader(System.in)); in.readLine() != null; ) {
      SparkHarness harness = new SparkHarness();
      try {
        harness.submit();
      } catch (Throwable thrown) {
        while (thrown instanceof InvocationTargetException) {
          thrown = thrown.getCause();
        }
        if (thrown instanceof ReflectiveOperationException || thrown instanceof LinkageError) {
          throw new IllegalStateException("the harness does not fit this release", thrown);
        }
        harness.answer.clear();
        harness.answer.put("refused", thrown.toString().replaceAll("\\s+", " "));
      }
      harness.answer.forEach((name, value) -> out.print(name + "=" + value + "\t"));
      out.println();
    }
    Runtime.getRuntime().halt(0);
  }

  private void submit() throws Exception {
    Object launcher = Reflect.make("org.apache.spark.launcher.SparkSubmitCommandBuilder", ARGUMENTS);
    @SuppressWarnings("unchecked")
    long clientHeap = Jvm.start((List<String>) Reflect.call(launcher, "buildCommand", new HashMap<String, String>()));

    Object arguments = Reflect.make(SparkSubmitArguments.class.getName(), sequence(ARGUMENTS),
        SparkSubmitArguments.$lessinit$greater$default$2());
    scala.Tuple4<?, ?, ?, ?> prepared =
        (scala.Tuple4<?, ?, ?, ?>) Reflect.call(new SparkSubmit(), "prepareSubmitEnvironment", arguments, Option.empty());
    SparkConf conf = seal((SparkConf) prepared._3());
    boolean clusterMode = prepared._4().toString().endsWith("YarnClusterApplication");
    long driverHeap = clusterMode ? submitApplication(conf, "--class", "Job", "--jar", "local:/job.jar") : clientHeap;

    SparkContext context = null;
    try {
      context = new SparkContext(conf.set("spark.testing.memory", "" + driverHeap).set("spark.yarn.app.id", "application_1_0001"));
      SchedulerBackendUtils.getInitialTargetExecutorNumber(context.conf(), 2);
      if (!clusterMode) {
        submitApplication(context.conf(), "--arg", "127.0.0.1:1");
      }
      startExecutor(context);
    } finally {
      if (context != null) {
        context.stop();
      }
      Reflect.callIfPresent("org.apache.spark.resource.ResourceProfile$", "clearDefaultProfile");
    }
  }

  /** Keeps Spark on this machine's loopback address and in the working directory. */
  private static SparkConf seal(SparkConf conf) {
    String here = Paths.get("").toAbsolutePath().toUri().toString();
    return conf.set("spark.driver.host", "127.0.0.1").set("spark.driver.bindAddress", "127.0.0.1").set("spark.ui.enabled", "false")
        .set("spark.yarn.jars", "local:/spark.jar").set("spark.yarn.stagingDir", here + "staging").set("spark.local.dir", "local")
        .set("spark.hadoop.fs.defaultFS", "file:///").set("spark.security.credentials.hive.enabled", "false")
        .set("spark.security.credentials.hbase.enabled", "false").set("spark.hadoop.fs.file.impl", StandIns.Files.class.getName())
        .set("spark.hadoop.fs.file.impl.disable.cache", "true");
  }

  /** Runs Spark's YARN client, starts the ApplicationMaster's JVM, and returns its heap. */
  private long submitApplication(SparkConf conf, String... arguments) throws Exception {
    Object client = Reflect.make(YARN + "Client", new ClientArguments(arguments), conf, null);
    StandIns.Yarn yarn = new StandIns.Yarn();
    Reflect.field(client, "yarnClient").set(client, yarn);
    Reflect.call(client, "submitApplication");
    ApplicationSubmissionContext submitted = yarn.submitted;
    answer.put("queue", submitted.getQueue());
    if (submitted.getUnmanagedAM()) {
      answer.put("am", "unmanaged");
      return 0;
    }
    answer.put("am", size(submitted.getResource()));
    return Jvm.startThroughShell(submitted.getAMContainerSpec().getCommands());
  }

  private void startExecutor(SparkContext context) throws Exception {
    SparkConf conf = context.conf();
    YarnConfiguration yarn = new YarnConfiguration();
    Object security = context.env().securityManager();
    Object allocator = Reflect.make(YARN + "YarnAllocator", "spark://driver", new StandIns.Driver(conf), yarn, conf,
        AMRMClient.createAMRMClient(), ApplicationAttemptId.newInstance(StandIns.Yarn.ID, 1), security, NO_ENTRIES, null, new SystemClock());
    Object resource = Reflect.has(allocator, "rpIdToYarnResource")
        ? ((Map<?, ?>) Reflect.call(allocator, "rpIdToYarnResource")).get(0) : Reflect.call(allocator, "resource");
    answer.put("executor", size((Resource) resource));

    int heap = (int) conf.getSizeAsMb("spark.executor.memory", "1g");
    Object runnable = Reflect.make(YARN + "ExecutorRunnable", Option.empty(), yarn, conf, "spark://driver", "1", "node", heap, 1,
        "application_1_0001", security, NO_ENTRIES, 0);
    String command = ((scala.collection.immutable.List<?>) Reflect.call(runnable, "prepareCommand")).mkString(" ");
    Jvm.startThroughShell(Collections.singletonList(command));
    // The one setting in question that only an Executor's constructor reads.
    Reflect.call(conf, "get", Reflect.call(Class.forName("org.apache.spark.internal.config.package$").getField("MODULE$").get(null),
        "MAX_RESULT_SIZE"));
    Reflect.callIfPresent("org.apache.spark.resource.ResourceUtils$", "getOrDiscoverAllResources", conf, "spark.executor", Option.empty());
  }

  /** Words a request as the ResourceManager reads it from the wire, which converts each amount to its type's unit. */
  private static String size(Resource sent) throws Exception {
    Resource read = new ResourcePBImpl(((ResourcePBImpl) StandIns.asRecord(sent)).getProto());
    if (read.getMemory() < 0 || read.getVirtualCores() < 0) {
      throw new IllegalArgumentException("YARN refuses a negative request");
    }
    StringBuilder size = new StringBuilder(read.getMemory() + "," + read.getVirtualCores());
    for (String type : new String[] {"yarn.io/gpu", "disk"}) {
      size.append(",").append(Reflect.has(read, "getResourceValue") ? Reflect.call(read, "getResourceValue", type) : 0);
    }
    return size.toString();
  }

  private static Object sequence(List<String> items) {
    return scala.collection.JavaConverters.asScalaBufferConverter(items).asScala().toList();
  }
}
