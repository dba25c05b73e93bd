package caplint.conformance;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/**
 * Runs Hadoop's own converter on many directories in one JVM. The arguments are pairs of a directory and its cluster's
 * resources. Each result goes to the directory's "out", which stays empty where the converter fails.
 */
public final class Fs2cs {
  private static final String HANDLER =
      "org.apache.hadoop.yarn.server.resourcemanager.scheduler.fair.converter.FSConfigToCSConfigArgumentHandler";

  private Fs2cs() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    Class<?> handler = Class.forName(HANDLER);
    Method convert = handler.getDeclaredMethod("parseAndConvert", String[].class);
    convert.setAccessible(true);
    for (int i = 0; i < args.length; i += 2) {
      String dir = args[i];
      String[] options = {
        "--yarnsiteconfig", dir + "/yarn-site.xml", "--fsconfig", dir + "/fair-scheduler.xml", "--output-directory", dir + "/out",
        "--cluster-resource", args[i + 1], "--skip-verification", "--no-terminal-rule-check",
      };
      Statics.reset(new YarnConfiguration());
      try {
        convert.invoke(handler.getConstructor().newInstance(), (Object) options);
      } catch (InvocationTargetException e) {
        e.getCause().printStackTrace();
      }
    }
    // Its schedulers leave threads behind.
    Runtime.getRuntime().halt(0);
  }
}
