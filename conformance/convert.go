package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"

	"github.com/spf13/cobra"

	"caplint/conformance/internal/conversions"
	"caplint/conformance/internal/oracle"
	"caplint/conformance/internal/question"
)

// A convertRun has caplint, and fs2cs if asked, convert the same configs, and starts Hadoop on each result.
type convertRun struct {
	seed  uint64
	count int
	fs2cs bool
}

// A convertScore counts one converter's results. memory and vcores count among the sound configs, which promise no more than there is.
type convertScore struct {
	starts, sound, memory, vcores int
	// failure tells of one result that does not start.
	failure string
}

func convertCommand(tools *oracle.Tools) *cobra.Command {
	var r convertRun
	var names []string
	cmd := &cobra.Command{
		Use:   "convert",
		Short: "Start Hadoop on what caplint convert makes of generated Fair Scheduler configs, and compare the shares",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			for _, release := range names {
				err = errors.Join(err, r.measure(*tools, cmd.OutOrStdout(), release))
			}
			return err
		},
	}
	cmd.Flags().Uint64Var(&r.seed, "seed", 1, "the generator's seed")
	cmd.Flags().IntVar(&r.count, "count", 200, "configs for each release")
	cmd.Flags().StringSliceVar(&names, "hadoop", []string{"3.4.1"}, "releases to ask")
	cmd.Flags().BoolVar(&r.fs2cs, "fs2cs", false, "also run Hadoop's own converter, which 3.3 and later have")
	return cmd
}

func (r convertRun) measure(tools oracle.Tools, out io.Writer, release string) (err error) {
	var drawn []conversions.Conversion
	for index := 0; len(drawn) < r.count; index++ {
		// fs2cs takes resource types from its own class path, not from the files that it is given.
		c, ok := conversions.Draw(release, r.seed, index)
		if ok && (!r.fs2cs || c.Question.Files.ResourceTypes() == 0) {
			drawn = append(drawn, c)
		}
	}
	results := map[string][]question.Files{}
	for _, c := range drawn {
		results["caplint"] = append(results["caplint"], conversions.Overlay(nil, c.Result.Files))
	}
	if r.fs2cs {
		results["fs2cs"], err = runFs2cs(tools, release, drawn)
		if err != nil {
			return err
		}
	}
	hadoop, err := oracle.Open(tools, release)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, hadoop.Close()) }()
	var faults []error
	for _, converter := range []string{"caplint", "fs2cs"}[:len(results)] {
		score, err := scoreConversions(hadoop, drawn, results[converter])
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(out, "%s %s: %d of %d start; of %d that promise no more than there is, %d keep memory, and %d vcores too\n",
			release, converter, score.starts, len(drawn), score.sound, score.memory, score.vcores)
		if err == nil && converter == "caplint" && score.failure != "" {
			err = fmt.Errorf("%s, %s", release, score.failure)
		}
		faults = append(faults, err)
	}
	return errors.Join(faults...)
}

func scoreConversions(hadoop *oracle.Oracle, drawn []conversions.Conversion, results []question.Files) (s convertScore, err error) {
	for i, c := range drawn {
		fair, err := hadoop.Ask(c.Question)
		var after question.Answer
		if err == nil && len(results[i]) > 0 {
			after, err = hadoop.Ask(question.Question{Kind: question.Config, Files: results[i], Nodes: c.Question.Nodes})
		}
		if err != nil {
			return s, err
		}
		if after.Starts && !after.Crashes {
			s.starts++
		} else {
			s.failure = fmt.Sprintf("config %d: %s", c.Index, cmp.Or(after.Error, fmt.Sprint("no result; caplint: ", c.Err)))
		}
		if !fair.Starts || conversions.OverPromises(fair) {
			continue
		}
		s.sound++
		renamed := map[string]string{}
		for _, l := range c.Result.Leaves {
			renamed[l.Before.Path] = l.After.Path
		}
		memory, vcores := conversions.Keeps(fair, after, renamed)
		if memory {
			s.memory++
		}
		if vcores {
			s.vcores++
		}
	}
	return s, nil
}

// runFs2cs returns each config with fs2cs's files laid over it, as its manual says to, or nil where it wrote none.
func runFs2cs(tools oracle.Tools, release string, drawn []conversions.Conversion) (results []question.Files, err error) {
	scratch, err := os.MkdirTemp("", "fs2cs")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	args := []string{"caplint.conformance.Fs2cs"}
	for i, c := range drawn {
		dir, size := filepath.Join(scratch, strconv.Itoa(i)), c.Fair.Cluster()
		if err := errors.Join(c.Question.Files.Write(dir), os.Mkdir(filepath.Join(dir, "out"), 0o755)); err != nil {
			return nil, err
		}
		args = append(args, dir, fmt.Sprintf("memory-mb=%d,vcores=%d", size.MemoryMB, size.VCores))
	}
	classes, err := tools.Classes()
	if err != nil {
		return nil, err
	}
	cmd, err := tools.Java(release, classes, false, args...)
	if err != nil {
		return nil, err
	}
	if output, err := cmd.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("fs2cs: %w\n%s", err, output[max(0, len(output)-2000):])
	}
	results = make([]question.Files, len(drawn))
	for i, c := range drawn {
		dir := filepath.Join(scratch, strconv.Itoa(i), "out")
		scheduler, errScheduler := os.ReadFile(filepath.Join(dir, "capacity-scheduler.xml"))
		site, errSite := os.ReadFile(filepath.Join(dir, "yarn-site.xml"))
		if errScheduler == nil && errSite == nil && len(scheduler) > 0 {
			written := map[string][]byte{"capacity-scheduler.xml": scheduler, "yarn-site.xml": site}
			results[i] = conversions.Overlay(c.Question.Files, written)
		}
	}
	return results, nil
}
