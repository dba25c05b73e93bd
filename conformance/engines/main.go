// Command engines compares caplint's model with the released jars of Spark, Hive and Tez. See docs/engines.md.
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"
)

// hive is the name under which Hive 3.1.3 on Tez 0.10.4 is tried. Any other is a release of Spark.
const hive = "hive"

// A trial is one generated configuration, and what the engine made of it.
type trial struct {
	Files  files  `json:"files"`
	Answer answer `json:"answer"`
}

type batch struct {
	work, jdk8, record string
	seed               uint64
	count              int
}

func main() {
	var b batch
	cmd := &cobra.Command{
		Use:          "engines RELEASE...",
		Short:        "Compare caplint with releases of Spark, such as 3.5.10, or with hive",
		Args:         cobra.MinimumNArgs(1),
		SilenceUsage: true,
		RunE: func(_ *cobra.Command, releases []string) (err error) {
			b.work, err = filepath.Abs(b.work)
			for _, release := range releases {
				err = errors.Join(err, b.run(release))
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&b.work, "work", cmp.Or(os.Getenv("CONFORMANCE_WORK"), "conformance/.work"),
		"directory of jars and build output ($CONFORMANCE_WORK)")
	flags.StringVar(&b.jdk8, "jdk8", os.Getenv("JDK8_HOME"), "home of the JDK for Spark before 4.0 ($JDK8_HOME)")
	flags.StringVar(&b.record, "record", "", "write the answers to this directory, for go test to replay")
	flags.Uint64Var(&b.seed, "seed", 1, "seed of the generator")
	flags.IntVar(&b.count, "count", 1000, "configurations for each release")
	if cmd.Execute() != nil {
		os.Exit(1)
	}
}

// run prints each configuration on which caplint differs from the release, and then a summary.
func (b batch) run(release string) error {
	start, generate := b.startSpark, generateSpark
	if release == hive {
		start, generate = b.startHive, generateHive
	}
	h, err := start(release)
	if err != nil {
		return err
	}
	var trials []trial
	refused, differing := 0, 0
	for i := range b.count {
		t := trial{Files: generate(draw{rand.New(rand.NewPCG(b.seed, uint64(i)))})}
		if t.Answer, err = h.ask(t.Files); err != nil {
			break
		}
		trials = append(trials, t)
		if t.Answer[refusedKey] != "" {
			refused++
		}
		if ours := predict(release, t.Files); !agree(ours, t.Answer) {
			differing++
			fmt.Printf("%s #%d: %q\n  %s: %v\n  caplint: %v\n", release, i, t.Files, release, t.Answer, ours)
		}
	}
	fmt.Printf("%s: %d configurations, %d refused, %d differ\n", release, len(trials), refused, differing)
	err = errors.Join(err, h.stop())
	if err == nil && b.record != "" {
		err = writeRecording(filepath.Join(b.record, release+".json.gz"), trials)
	}
	if differing > 0 {
		err = errors.Join(err, fmt.Errorf("caplint differs from %s", release))
	}
	return err
}

// agree holds where both refuse, in whatever words, or give the same figures.
func agree(a, b answer) bool { return a[refusedKey] != "" && b[refusedKey] != "" || maps.Equal(a, b) }

func writeRecording(file string, trials []trial) error {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	if err := errors.Join(json.NewEncoder(packer).Encode(trials), packer.Close()); err != nil {
		return err
	}
	return os.WriteFile(file, packed.Bytes(), 0o644)
}
