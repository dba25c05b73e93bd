//go:build unix

// Command bench times whole caplint processes beside other tools and beside itself, and prints
// the ratios as the table of docs/speed.md. It exits 1 if a goal is missed.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"

	"caplint/internal/conftest"
)

var (
	caplint = flag.String("caplint", "bin/caplint", "the binary to time")
	jars    = flag.String("jars", "bench/target/dependency", "the directory of hadoop-common's jars")
	write   = flag.Bool("write", false, "only write the inputs, into the directory given")
	missed  bool
)

func main() {
	flag.Parse()
	if *write {
		writeInputs(flag.Arg(0))
		return
	}
	dir, err := os.MkdirTemp("", "caplint-bench")
	check(err)
	// In a process of its own, since a child's peak memory starts from its parent's.
	check(exec.Command(os.Args[0], "-write", dir).Run())
	fmt.Printf("%s/%s, %d cores\n\n| Measure | Times or sizes | Ratio | Goal |\n| --- | --- | --: | --- |\n",
		runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	compare(func(name string) string { return filepath.Join(dir, name) })
	check(os.RemoveAll(dir))
	if missed {
		os.Exit(1)
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func writeInputs(dir string) {
	for _, n := range []int{10, 1000, 10000} {
		check(conftest.WriteBig(filepath.Join(dir, fmt.Sprint("queues", n)), n, 0))
		check(conftest.WriteBig(filepath.Join(dir, fmt.Sprint("findings", n)), 100, n))
	}
	check(conftest.WriteBigFair(filepath.Join(dir, "fair10000"), 10000))
	for _, n := range []int{1000, 10000} {
		check(conftest.WriteOneLine(filepath.Join(dir, fmt.Sprint("line", n)), n))
	}
	for _, n := range []int{100, 1000} {
		check(conftest.WriteLabelled(filepath.Join(dir, fmt.Sprint("labels", n), "old"), n, 50))
		check(conftest.WriteLabelled(filepath.Join(dir, fmt.Sprint("labels", n), "new"), n, 60))
		for i := range n {
			check(conftest.WriteBig(filepath.Join(dir, fmt.Sprint("dirs", n), strconv.Itoa(i)), 10, 0))
		}
	}
}

func compare(input func(name string) string) {
	lint := func(name string) job { return job{{*caplint, "lint", input(name), "--nodes", "100"}} }
	files := func(name string) []string {
		paths, err := filepath.Glob(filepath.Join(input(name), "*.xml"))
		check(err)
		return paths
	}
	conftest := []string{"java", "-cp", filepath.Join(*jars, "*"), "org.apache.hadoop.util.ConfTest"}
	for _, file := range files("queues10") {
		conftest = append(conftest, "-conffile", file)
	}
	m := sideBySide(21, job{conftest}, lint("queues10"))
	row("10 queues: `hadoop conftest` over `lint`", times(m[0], m[1]), m[0].seconds/m[1].seconds, atLeast, 50)

	m = sideBySide(11, job{append([]string{"xmllint", "--noout"}, files("queues10000")...)},
		lint("queues10000"), job{{*caplint, "queues", input("queues10000"), "--nodes", "100", "--format", "json"}})
	for i, command := range []string{"`lint`", "`queues --format json`"} {
		row("10,000 queues: "+command+" over `xmllint --noout`", times(m[i+1], m[0]), m[i+1].seconds/m[0].seconds, atMost, 4)
		row("10,000 queues: "+command+", memory over 150 MB", sizes(m[i+1], measure{megabytes: 150}), m[i+1].megabytes/150, atMost, 1)
	}

	m = sideBySide(11, lint("fair10000"), lint("queues10000"))
	row("10,000 queues: `lint` under the Fair over the Capacity Scheduler", times(m[0], m[1]), m[0].seconds/m[1].seconds, atMost, 1)

	groups := func(command string, n int) job {
		args := []string{*caplint, command, input("queues10")}
		for i := range n {
			args = append(args, "--nodes", fmt.Sprintf("1,memory=%d", 16384+1024*i))
		}
		return job{args}
	}
	diff := func(labels int) job {
		dir := input(fmt.Sprint("labels", labels))
		args := []string{*caplint, "diff", filepath.Join(dir, "old"), filepath.Join(dir, "new")}
		for i := range labels {
			args = append(args, "--nodes", fmt.Sprint("1,label=l", i))
		}
		return job{args}
	}
	for _, scale := range []struct {
		name         string
		large, small job
	}{
		{"10,000 over 1,000 queues", lint("queues10000"), lint("queues1000")},
		{"1,000 over 100 directories", lint("dirs1000"), lint("dirs100")},
		{"10,000 over 1,000 misspelt keys", lint("findings10000"), lint("findings1000")},
		{"10,000 over 1,000 queues on one line, a finding each", lint("line10000"), lint("line1000")},
		{"`containers`, 1,000 over 100 node groups", groups("containers", 1000), groups("containers", 100)},
		{"`report`, 1,000 over 100 node groups", groups("report", 1000), groups("report", 100)},
		{"`diff`, 1,000 over 100 labels", diff(1000), diff(100)},
	} {
		m = sideBySide(9, scale.large, scale.small)
		row(scale.name+", time", times(m[0], m[1]), m[0].seconds/m[1].seconds, atMost, 12)
		row(scale.name+", memory", sizes(m[0], m[1]), m[0].megabytes/m[1].megabytes, atMost, 12)
	}

	var apart job
	for i := range 1000 {
		apart = append(apart, lint(filepath.Join("dirs1000", strconv.Itoa(i)))...)
	}
	m = sideBySide(3, apart, lint("dirs1000"))
	row("1,000 directories: 1,000 runs over one", times(m[0], m[1]), m[0].seconds/m[1].seconds, atLeast, 5)
}

const atLeast, atMost = "at least", "at most"

func row(name, figures string, ratio float64, bound string, goal float64) {
	verdict := ""
	if bound == atLeast && ratio < goal || bound == atMost && ratio > goal {
		verdict, missed = ": **missed**", true
	}
	fmt.Printf("| %s | %s | %.1f | %s %g%s |\n", name, figures, ratio, bound, goal, verdict)
}

func times(a, b measure) string {
	return fmt.Sprintf("%.1f ms / %.1f ms", a.seconds*1000, b.seconds*1000)
}

func sizes(a, b measure) string { return fmt.Sprintf("%.0f MB / %.0f MB", a.megabytes, b.megabytes) }
