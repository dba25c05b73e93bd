package main

import (
	"bufio"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"caplint/conformance/internal/oracle"
	"caplint/internal/release"
)

//go:embed spark hive
var javaSources embed.FS

// A harness is one JVM, which answers for the files in its working directory each time that it is sent a line.
type harness struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out *bufio.Reader
}

// startSpark compiles the harness against the jars of PyPI's pyspark, which are those of Spark's own distribution.
func (b batch) startSpark(version string) (*harness, error) {
	line, err := release.LookupSpark(version)
	if err != nil {
		return nil, err
	}
	home, err := b.sparkHome(version)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "engines")
	if err != nil {
		return nil, err
	}
	javac, java, options := "javac", "java", []string{"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xmx2g", "-Djava.io.tmpdir=" + dir}
	if line.Has(release.SparkNeedsJava17) {
		options = append(options, "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED", "--add-opens=java.base/java.nio=ALL-UNNAMED")
	} else {
		javac, java = filepath.Join(b.jdk8, "bin", javac), filepath.Join(b.jdk8, "bin", java)
	}
	classPath := dir + string(os.PathListSeparator) + filepath.Join(home, "jars", "*")
	sources, _ := fs.Sub(javaSources, "spark") // The name is valid.
	err = errors.Join(os.CopyFS(dir, sources), os.Chmod(filepath.Join(dir, "addresses.sh"), 0o755),
		os.Mkdir(filepath.Join(dir, "conf"), 0o755))
	if err == nil {
		err = run(dir, javac, "-nowarn", "-proc:none", "-cp", classPath, "SparkHarness.java")
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	cmd := exec.Command(java, append(options, "-cp", classPath, "SparkHarness")...)
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "SPARK_HOME=" + home, "SPARK_SCALA_VERSION=any", "SPARK_LOCAL_IP=127.0.0.1",
		"SPARK_LOCAL_HOSTNAME=localhost", "HADOOP_CONF_DIR=" + filepath.Join(dir, "conf"), givenVariable + "=" + givenValue,
	}
	return start(cmd, dir)
}

// sparkHome unpacks a release's jars, once. The old ones cannot be installed, nor be fetched with pip's build isolation.
func (b batch) sparkHome(version string) (string, error) {
	name := "pyspark-" + version
	home, pip := filepath.Join(b.work, name, "deps"), filepath.Join(b.work, "venv", "bin", "pip")
	if _, err := os.Stat(home); err == nil {
		return home, nil
	}
	for _, command := range [][]string{
		{"python3", "-m", "venv", filepath.Join(b.work, "venv")},
		{pip, "install", "--quiet", "--upgrade", "setuptools", "wheel"},
		{pip, "download", "--quiet", "--no-deps", "--no-build-isolation", "--dest", b.work, "pyspark==" + version},
		{"tar", "-xzf", filepath.Join(b.work, name+".tar.gz"), "-C", b.work, name + "/deps/jars"},
	} {
		if err := run("", command[0], command[1:]...); err != nil {
			return "", err
		}
	}
	return home, nil
}

func (b batch) startHive(string) (*harness, error) {
	sources, _ := fs.Sub(javaSources, "hive") // The name is valid.
	tools := oracle.Tools{Sources: sources, Work: filepath.Join(b.work, "hive")}
	classes, err := tools.Classes()
	if err != nil {
		return nil, err
	}
	cmd, err := tools.Java(hadoop, "."+string(os.PathListSeparator)+classes, false, "caplint.engines.HiveHarness")
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "engines")
	if err != nil {
		return nil, err
	}
	return start(cmd, dir)
}

func run(dir, program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.Dir = dir
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", program, err, output)
	}
	return nil
}

func start(cmd *exec.Cmd, dir string) (*harness, error) {
	log, err := os.Create(filepath.Join(dir, "stderr"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Dir, cmd.Stderr = dir, log
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &harness{cmd: cmd, in: in, out: bufio.NewReader(out)}, cmd.Start()
}

func (h *harness) ask(f files) (answer, error) {
	for name, text := range f.texts() {
		if err := os.WriteFile(filepath.Join(h.cmd.Dir, name), []byte(text), 0o644); err != nil {
			return nil, err
		}
	}
	if _, err := io.WriteString(h.in, "\n"); err != nil {
		return nil, err
	}
	line, err := h.out.ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("the harness ended without an answer: %w", err)
	}
	a := answer{}
	for field := range strings.SplitSeq(strings.TrimSpace(line), "\t") {
		name, value, _ := strings.Cut(field, "=")
		a[name] = strings.ReplaceAll(value, h.cmd.Dir, ".")
	}
	return a, nil
}

// stop keeps the working directory of a harness that failed.
func (h *harness) stop() error {
	if err := errors.Join(h.in.Close(), h.cmd.Wait()); err != nil {
		return fmt.Errorf("%w: see %s", err, filepath.Join(h.cmd.Dir, "stderr"))
	}
	return os.RemoveAll(h.cmd.Dir)
}
