import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Starts a real JVM with the options of a command that Spark has built, to learn whether it takes them. */
final class Jvm {
  private static final Pattern HEAP = Pattern.compile("-Xmx(\\d+)([kmgtKMGT]?)");
  /** What Spark adds to every command, and no JVM refuses. */
  private static final Pattern SPARKS_OWN = Pattern.compile(
      "-D.*|--add-.*|--enable-native.*|--sun-misc.*|-server|-XX:OnOutOfMemoryError=.*|-XX:\\+IgnoreUnrecognizedVMOptions");
  private static final Map<List<String>, String> ERRORS = new HashMap<>();

  private Jvm() {}

  /** Has a shell split a container's command, as its launch script would. */
  static long startThroughShell(List<String> command) throws Exception {
    String line = String.join(" ", command).replace("<LOG_DIR>", "logs");
    line = line.substring(line.indexOf("bin/java"), line.lastIndexOf(" org.apache.spark.")) + " org.apache.spark.Main";
    return start(Arrays.asList(run("bash", "-c", "printf '%s\\n' " + line).split("\n")));
  }

  /** Returns the JVM's heap in bytes, or throws what it says as it refuses. */
  static long start(List<String> command) throws Exception {
    List<String> options = new ArrayList<>();
    long heap = 0;
    boolean unusual = false;
    for (int i = 1; !command.get(i).startsWith("org.apache.spark."); i++) {
      String option = command.get(i);
      Matcher size = HEAP.matcher(option);
      if (option.equals("-cp")) {
        i++;
        continue;
      } else if (size.matches()) {
        heap = Long.parseLong(size.group(1)) << 10 * (size.group(2).isEmpty() ? 0 : 1 + "kmgt".indexOf(size.group(2).toLowerCase()));
        unusual |= heap < 64 << 20;
      } else {
        unusual |= !SPARKS_OWN.matcher(option).matches();
      }
      if (!option.startsWith("-D")) {
        options.add(option);
      }
    }
    if (unusual && !ERRORS.containsKey(options)) {
      List<String> trial = new ArrayList<>(options);
      trial.add(0, Paths.get(System.getProperty("java.home"), "bin", "java").toString());
      trial.add("-version");
      String said = run(trial.toArray(new String[0]));
      ERRORS.put(options, said.contains("Runtime Environment (") ? "" : said);
    }
    if (unusual && !ERRORS.get(options).isEmpty()) {
      throw new IllegalArgumentException("the JVM does not start: " + ERRORS.get(options));
    }
    return heap;
  }

  private static String run(String... command) throws Exception {
    Path output = Paths.get("output");
    new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile()).start().waitFor();
    return new String(Files.readAllBytes(output), StandardCharsets.UTF_8);
  }
}
