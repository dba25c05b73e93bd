package caplint.conformance;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.Paths;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.util.StringUtils;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;

/**
 * Asks the ResourceManager on the class path what it makes of config directories: one JSON
 * question per line of input, one JSON answer per line of output.
 *
 * <p>Usage: Harness SCRATCH_DIR [whole-defaults]
 */
public final class Harness {
  static final Gson GSON = new GsonBuilder().setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES).disableHtmlEscaping().create();

  private Harness() {}

  public static void main(String[] args) {
    // Hadoop leaves threads that nothing stops, which would keep the JVM up after any way out of here.
    try {
      serve(args);
      Runtime.getRuntime().halt(0);
    } catch (Throwable e) {
      e.printStackTrace();
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  private static void serve(String[] args) throws Exception {
    PrintStream out = new PrintStream(System.out, true, "UTF-8");
    System.setOut(System.err);
    LogManager.getLoggerRepository().setThreshold(Level.OFF);
    // As in a stock daemon, where ReflectionUtils initialises JobConf and so brings in mapred-site.xml.
    Class.forName(YarnConfiguration.class.getName());
    Class.forName(JobConf.class.getName());
    Path scratch = Paths.get(args[0]).toAbsolutePath();
    ConfigPath configs = new ConfigPath(scratch, args.length > 1);
    Thread.currentThread().setContextClassLoader(configs);
    Seal.process();

    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      Answer answer;
      try {
        answer = new Session(GSON.fromJson(line, Question.class), configs, scratch).run();
      } catch (Exception | HarnessError | LinkageError e) {
        answer = new Answer().with("harness_failed", StringUtils.stringifyException(e));
      }
      out.println(GSON.toJson(answer));
    }
  }
}
