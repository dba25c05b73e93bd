package caplint.engines;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.exec.tez.DagUtils;
import org.apache.hadoop.hive.ql.exec.tez.TezSessionState;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.util.resource.DefaultResourceCalculator;
import org.apache.tez.client.TezClientUtils;
import org.apache.tez.dag.api.TezConfiguration;

/**
 * Has Hive and Tez size the containers of the site files in the working directory, once for each line of input.
 * Each answer is a line of tab-separated NAME=VALUE. No session is opened.
 */
public final class HiveHarness {
  private HiveHarness() {}

  public static void main(String[] args) throws Exception {
    for (BufferedReader in = new BufferedReader(new InputStreamReader(System.in)); in.readLine() != null; ) {
      try {
        System.out.println(answer());
      } catch (NumberFormatException refused) {
        System.out.println("refused=" + refused);
      }
    }
  }

  private static String answer() throws Exception {
    HiveConf hive = new HiveConf();
    TezConfiguration session = new TezConfiguration(true);
    session.addResource(hive);
    call(new TezSessionState(DagUtils.getInstance(), hive), TezSessionState.class, "setupTezParamsBasedOnMR", session);

    Configuration query = DagUtils.getInstance().createConfiguration(hive);
    String hiveOptions = (String) call(null, DagUtils.class, "getContainerJavaOpts", query);
    TezConfiguration tez = new TezConfiguration();
    Resource tezTask = Resource.newInstance(
        tez.getInt(TezConfiguration.TEZ_TASK_RESOURCE_MEMORY_MB, TezConfiguration.TEZ_TASK_RESOURCE_MEMORY_MB_DEFAULT),
        tez.getInt(TezConfiguration.TEZ_TASK_RESOURCE_CPU_VCORES, TezConfiguration.TEZ_TASK_RESOURCE_CPU_VCORES_DEFAULT));
    return "hive-am=" + master(session) + "\thive-task=" + task(DagUtils.getContainerResource(query), hiveOptions, session)
        + "\ttez-am=" + master(tez) + "\ttez-task=" + task(tezTask, "", tez) + "\tqueue=" + session.get(TezConfiguration.TEZ_QUEUE_NAME);
  }

  private static String master(TezConfiguration conf) throws Exception {
    Resource size = Resource.newInstance(
        conf.getInt(TezConfiguration.TEZ_AM_RESOURCE_MEMORY_MB, TezConfiguration.TEZ_AM_RESOURCE_MEMORY_MB_DEFAULT),
        conf.getInt(TezConfiguration.TEZ_AM_RESOURCE_CPU_VCORES, TezConfiguration.TEZ_AM_RESOURCE_CPU_VCORES_DEFAULT));
    return describe(size, (String) call(null, TezClientUtils.class, "constructAMLaunchOpts", conf, size));
  }

  /** Works out the heap as AMContainerHelpers does, from the container to which YARN's calculator rounds the request. */
  private static String task(Resource asked, String vertexOptions, TezConfiguration conf) throws Exception {
    if (asked.getMemorySize() < 0) {
      return "negative";
    }
    Resource step = Resource.newInstance(conf.getInt("yarn.scheduler.minimum-allocation-mb", 0), 1);
    Resource most = Resource.newInstance(conf.getInt("yarn.scheduler.maximum-allocation-mb", 0), 1);
    Resource given = new DefaultResourceCalculator().normalize(asked, step, most, step);
    double fraction = conf.getDouble(TezConfiguration.TEZ_CONTAINER_MAX_JAVA_HEAP_FRACTION,
        TezConfiguration.TEZ_CONTAINER_MAX_JAVA_HEAP_FRACTION_DEFAULT);
    String options = TezClientUtils.addDefaultsToTaskLaunchCmdOpts(vertexOptions, conf);
    return describe(asked, TezClientUtils.maybeAddDefaultMemoryJavaOpts(options, given, fraction));
  }

  /** Gives memory, vcores and the last -Xmx, which the generator writes in megabytes. */
  private static String describe(Resource size, String options) {
    String heap = "none";
    for (Matcher option = Pattern.compile("-Xmx(\\d+)m").matcher(options); option.find(); ) {
      heap = option.group(1);
    }
    return size.getMemorySize() + "," + size.getVirtualCores() + "," + heap;
  }

  private static Object call(Object target, Class<?> type, String name, Object... arguments) throws Exception {
    for (Method method : type.getDeclaredMethods()) {
      if (method.getName().equals(name)) {
        method.setAccessible(true);
        try {
          return method.invoke(target, arguments);
        } catch (InvocationTargetException thrown) {
          throw thrown.getCause() instanceof NumberFormatException ? (NumberFormatException) thrown.getCause() : thrown;
        }
      }
    }
    throw new NoSuchMethodException(name);
  }
}
