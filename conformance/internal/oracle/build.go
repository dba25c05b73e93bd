package oracle

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// Tools says where the harness's sources, its work files and Java are.
type Tools struct {
	// Sources holds pom.xml and the src directory beside it.
	Sources fs.FS
	// Work is the directory of compiled classes, class paths and Hadoop's answers. Runs may share it.
	Work string
	// JDK8 is the home of the JDK for releases before 3.3. If it is empty they get the java on the path.
	JDK8 string
}

// building lets one Maven run at a time, since they share a project directory.
var building sync.Mutex

// Java returns the command that runs java on the release's jars, with first ahead of them on the class path.
// With daemon set, the jars include those that only a real daemon needs.
func (t Tools) Java(release, first string, daemon bool, args ...string) (*exec.Cmd, error) {
	jars, err := t.classPath(release, daemon)
	if err != nil {
		return nil, err
	}
	java := "java"
	options := []string{
		"-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData", "-Xmx3g", "-Xmn128m", "-Djava.security.egd=file:/dev/./urandom",
	}
	needsJDK8 := slices.ContainsFunc([]string{"2.", "3.0.", "3.1.", "3.2."}, func(line string) bool {
		return strings.HasPrefix(release, line)
	})
	if t.JDK8 != "" && needsJDK8 {
		java = filepath.Join(t.JDK8, "bin", "java")
	} else {
		options = append(options, "--add-opens=java.base/java.lang=ALL-UNNAMED")
	}
	cmd := exec.Command(java, slices.Concat(options, []string{"-cp", first + string(os.PathListSeparator) + jars}, args)...)
	tether(cmd)
	return cmd, nil
}

// SourcesJar has Maven fetch the sources of one of a release's artifacts, once.
func (t Tools) SourcesJar(artifact, release string) (string, error) {
	jar := filepath.Join(t.Work, "sources", artifact+"-"+release+"-sources.jar")
	return jar, t.makeOnce(jar, "dependency:copy", "-Dartifact=org.apache.hadoop:"+artifact+":"+release+":jar:sources",
		"-DoutputDirectory="+filepath.Dir(jar))
}

// makeOnce runs Maven, unless the file that it would make is there.
func (t Tools) makeOnce(file string, args ...string) error {
	building.Lock()
	defer building.Unlock()
	if _, err := os.Stat(file); err == nil {
		return nil
	}
	project, err := t.project()
	if err != nil {
		return err
	}
	return maven(project, args...)
}

// Classes compiles the harness, unless these very sources have been compiled before.
func (t Tools) Classes() (string, error) {
	building.Lock()
	defer building.Unlock()
	project, err := t.project()
	if err != nil {
		return "", err
	}
	done := filepath.Join(project, "compiled")
	if _, err := os.Stat(done); err != nil {
		if err := maven(project, "compile"); err != nil {
			return "", err
		}
		if err := os.WriteFile(done, nil, 0o644); err != nil {
			return "", err
		}
	}
	return filepath.Join(project, "target", "classes"), nil
}

// classPath has Maven fetch a release's jars, once.
func (t Tools) classPath(release string, daemon bool) (string, error) {
	name, args := "classpath-", []string{"dependency:build-classpath", "-Dhadoop.version=" + release}
	if daemon {
		name, args = "classpath-daemon-", append(args, "--activate-profiles=daemon")
	}
	file := filepath.Join(t.Work, name+release+".txt")
	if err := t.makeOnce(file, append(args, "-Dmdep.outputFile="+file)...); err != nil {
		return "", err
	}
	jars, err := os.ReadFile(file)
	return string(jars), err
}

// project copies the sources to a directory that is named after their content.
func (t Tools) project() (string, error) {
	hash := sha256.New()
	err := fs.WalkDir(t.Sources, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(t.Sources, path)
		hash.Write(data)
		return err
	})
	if err != nil {
		return "", err
	}
	dir := filepath.Join(t.Work, fmt.Sprintf("harness-%x", hash.Sum(nil)[:6]))
	if err := os.CopyFS(dir, t.Sources); err != nil && !errors.Is(err, fs.ErrExist) {
		return "", err
	}
	return dir, nil
}

func maven(project string, args ...string) error {
	cmd := exec.Command("mvn", append([]string{"--quiet", "--batch-mode"}, args...)...)
	cmd.Dir = project
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("mvn %s: %w\n%s", strings.Join(args, " "), err, output)
	}
	return nil
}
